package heap

import "testing"

func TestASmallHeapGrowsToTheFloorAndALargeOneDoubles(t *testing.T) {
	for live, want := range map[uint64]uint64{4 << 20: floor, 16 << 20: floor, 32 << 20: floor, 48 << 20: 96 << 20, 1 << 30: 2 << 30} {
		if got := live + live*uint64(percentFor(live))/100; got != want {
			t.Errorf("with %d MiB in use it is collected at %d MiB, want %d", live>>20, got>>20, want>>20)
		}
	}
}
