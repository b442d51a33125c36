// Package heap paces the garbage collector for a program that mostly runs for less than a second.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// floor is the size below which the heap is not worth collecting. The runtime's own is 4 MiB at GOGC=100, and grows with GOGC.
	floor        = 64 << 20
	runtimeFloor = 4 << 20
)

// Pace keeps the collector idle while the heap is small. From then on the heap may double, as it does by default.
// A GOGC in the environment has the last word.
func Pace() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

func pace(live uint64) {
	debug.SetGCPercent(percentFor(live))
	// Nothing keeps this object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}

// percentFor is by how much a heap with so much in use may grow.
func percentFor(live uint64) int {
	return max(100, int(100*floor/max(live, runtimeFloor))-100)
}
