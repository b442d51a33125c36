package printer

import (
	"runtime"
	"sync"
)

// mapInParallel converts a list on every core, keeping its order. The result is never nil.
func mapInParallel[From, To any](list []From, convert func(From) To) []To {
	results, cores := make([]To, len(list)), runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			for i := len(list) * core / cores; i < len(list)*(core+1)/cores; i++ {
				results[i] = convert(list[i])
			}
		})
	}
	workers.Wait()
	return results
}
