package heap

import (
	"runtime"
	"runtime/metrics"
)

// Bound says when the heap has grown by more than some bytes since it was first asked. It is not safe for concurrent use.
type Bound struct {
	Growth uint64
	// most is the size that is allowed, and collectAt the one at which it is worth finding out how much is garbage.
	most, collectAt uint64
}

// IsPassed counts only what is in use. It takes microseconds, until the bound is near.
func (b *Bound) IsPassed() bool {
	if b.most == 0 {
		b.most = size() + b.Growth
		b.collectAt = b.most
	}
	if size() <= b.collectAt {
		return false
	}
	runtime.GC()
	inUse := size()
	b.collectAt = max(b.most, inUse+b.Growth/8)
	return inUse > b.most
}

// size includes garbage.
func size() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
