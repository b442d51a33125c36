package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// paceHeap suits the garbage collector to many stacks, most of whose memory stays in use: it runs seldom while the heap is small,
// and keeps a large one within one and a half times what is live. The user's own settings win.
var paceHeap = sync.OnceFunc(func() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(300)
	var afterCollection func(struct{})
	afterCollection = func(struct{}) {
		const ample = 420 << 20
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetMemoryLimit(max(ample, int64(live[0].Value.Uint64())*3/2))
		runtime.AddCleanup(new(*int), afterCollection, struct{}{})
	}
	afterCollection(struct{}{})
})
