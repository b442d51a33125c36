// Package parallel spreads work over the cores. A panic in the work is raised again where its result is asked for.
package parallel

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Ahead starts work now, and gives a function that waits for its result.
func Ahead[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }() // result panics again for its next caller.
		result()
	}()
	return result
}

// OnNewStack does work on a goroutine of its own, and waits for it.
func OnNewStack(work func()) {
	once, ended := sync.OnceFunc(work), make(chan struct{})
	go func() {
		defer close(ended)
		defer func() { _ = recover() }() // once panics again below.
		once()
	}()
	<-ended
	once()
}

// Map converts each item, and keeps their order. A core takes a few at a time, since the costly ones tend to stand together.
func Map[From, To any](list []From, convert func(From) To) []To {
	const turnsPerCore = 32
	results, cores := make([]To, len(list)), min(len(list), runtime.GOMAXPROCS(0))
	var taken atomic.Int64
	var shares []func() bool
	for range cores {
		size := max(1, len(list)/(cores*turnsPerCore))
		shares = append(shares, Ahead(func() bool {
			for end := int(taken.Add(int64(size))); end-size < len(list); end = int(taken.Add(int64(size))) {
				for i := end - size; i < min(end, len(list)); i++ {
					results[i] = convert(list[i])
				}
			}
			return true
		}))
	}
	for _, wait := range shares {
		wait()
	}
	return results
}

// Stream converts a list batch by batch, a few batches ahead of whoever takes the results, so that few are held at a time.
func Stream[From, To any](list []From, convert func(batch []From) []To) iter.Seq[To] {
	const batchSize = 256
	return func(yield func(To) bool) {
		var waiting []func() []To
		for left := list; len(left) > 0 || len(waiting) > 0; waiting = waiting[1:] {
			for len(left) > 0 && len(waiting) < 2*runtime.GOMAXPROCS(0) {
				batch := left[:min(batchSize, len(left))]
				waiting, left = append(waiting, Ahead(func() []To { return convert(batch) })), left[len(batch):]
			}
			for _, result := range waiting[0]() {
				if !yield(result) {
					return
				}
			}
		}
	}
}
