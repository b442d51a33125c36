package heap

import (
	"runtime"
	"testing"
)

func TestABoundCountsWhatIsKeptAndNoGarbage(t *testing.T) {
	const megabyte = 1 << 20
	runtime.GC()
	bound, kept := Bound{Growth: 16 * megabyte}, make([][]byte, 1)
	for range 64 {
		if kept[0] = make([]byte, megabyte); bound.IsPassed() {
			t.Fatal("garbage has passed the bound")
		}
	}
	for len(kept) < 64 && !bound.IsPassed() {
		kept = append(kept, make([]byte, megabyte))
	}
	if len(kept) < 15 || len(kept) > 22 {
		t.Errorf("a bound of 16 MiB was passed at %d MiB", len(kept))
	}
	runtime.KeepAlive(kept)
}
