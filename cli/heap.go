package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// How large the heap may grow before the collector works to keep it small. A plan that is only listed is mostly text, which is
// cheap to collect around. An evaluation is mostly pointers, and keeps most of what it builds.
const (
	ampleForListing    = 80 << 20
	ampleForPlan       = 210 << 20
	ampleForEvaluation = 310 << 20
	ampleForStacks     = 420 << 20
)

var ampleHeap atomic.Int64

// paceHeap has the collector run seldom while the heap is under ample bytes, and keep a larger one within one and a half
// times what is live. The user's own settings win.
func paceHeap(ample int64) {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" || ample <= ampleHeap.Load() {
		return
	}
	if ampleHeap.Swap(ample) == 0 {
		debug.SetGCPercent(1600) // The first collection then comes at 64 MiB, which most runs never reach.
		runtime.AddCleanup(new(*int), afterCollection, struct{}{})
	}
	limitHeap()
}

func afterCollection(struct{}) {
	debug.SetGCPercent(400)
	limitHeap()
	runtime.AddCleanup(new(*int), afterCollection, struct{}{})
}

func limitHeap() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(ampleHeap.Load(), int64(live[0].Value.Uint64())*3/2))
}
