package follow

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"planwalk/graph/apply"
	"planwalk/model"
)

// estimate keeps counts and the time left up to date, at a cost for each event that does not grow with the plan.
// The time is the larger of two bounds: the longest chain that is left, and all the work that is left shared among the slots.
type estimate struct {
	runs   []apply.Run
	status []apply.Status
	// chain is the time from each operation's start to the end of all that waits for it.
	chain      []time.Duration
	dependents [][]int32
	// longest lists the operations by chain, and loses its head as those start.
	longest []int
	running finishes
	starts  []time.Duration
	// waiting is the expected length of all that is yet to start, and due the sum of the expected ends of what runs.
	waiting, due time.Duration
	busy, slots  int
	// These count what a log can tell of, which joins and forgets are not.
	all, done, unfinished int
}

func newEstimate(planned *apply.Timeline) *estimate {
	n := len(planned.Runs)
	e := &estimate{runs: planned.Runs, slots: planned.Parallelism, status: make([]apply.Status, n), starts: make([]time.Duration, n), dependents: make([][]int32, n)}
	for i := range e.runs {
		for _, wait := range e.runs[i].WaitsFor {
			e.dependents[wait.On.Index] = append(e.dependents[wait.On.Index], int32(i))
		}
		if e.isLogged(i) {
			e.all, e.waiting, e.longest = e.all+1, e.waiting+e.length(i), append(e.longest, i)
		}
	}
	e.unfinished, e.chain = e.all, e.chains()
	slices.SortFunc(e.longest, func(a, b int) int { return cmp.Compare(e.chain[b], e.chain[a]) })
	return e
}

func (e *estimate) isLogged(i int) bool {
	return !e.runs[i].IsJoin() && e.runs[i].Action != model.Forget
}

func (e *estimate) length(i int) time.Duration { return e.runs[i].End - e.runs[i].Start }

// chains works back from what nothing waits for.
func (e *estimate) chains() []time.Duration {
	chain, pending := make([]time.Duration, len(e.runs)), make([]int, len(e.runs))
	var ready []int
	for i := range e.runs {
		if pending[i] = len(e.dependents[i]); pending[i] == 0 {
			ready = append(ready, i)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		i := ready[0]
		chain[i] += e.length(i)
		for _, wait := range e.runs[i].WaitsFor {
			on := wait.On.Index
			if chain[on], pending[on] = max(chain[on], chain[i]), pending[on]-1; pending[on] == 0 {
				ready = append(ready, on)
			}
		}
	}
	return chain
}

func (e *estimate) start(i int, at time.Duration) {
	if !e.isLogged(i) {
		return
	}
	if e.status[i] == apply.Skipped { // The order was wrong about it.
		e.unfinished++
	} else {
		e.waiting -= e.length(i)
	}
	e.status[i], e.starts[i], e.due, e.busy = apply.Running, at, e.due+at+e.length(i), e.busy+1
	e.slots = max(e.slots, e.busy)
	heap.Push(&e.running, finish{at + e.chain[i], i})
}

func (e *estimate) stop(i int, status apply.Status) bool {
	if i < 0 || e.status[i] != apply.Running {
		return false
	}
	e.status[i], e.due, e.busy, e.unfinished = status, e.due-e.starts[i]-e.length(i), e.busy-1, e.unfinished-1
	return true
}

func (e *estimate) end(i int) {
	if e.stop(i, apply.Done) {
		e.done++
	}
}

// fail returns the number of operations that the failure skips.
func (e *estimate) fail(i int) (skipped int) {
	if !e.stop(i, apply.Failed) {
		return 0
	}
	for queue := slices.Clone(e.dependents[i]); len(queue) > 0; queue = queue[1:] {
		if next := int(queue[0]); e.status[next] == apply.Waiting {
			if e.status[next], queue = apply.Skipped, append(queue, e.dependents[next]...); e.isLogged(next) {
				e.waiting, e.unfinished, skipped = e.waiting-e.length(next), e.unfinished-1, skipped+1
			}
		}
	}
	return skipped
}

func (e *estimate) left(now time.Duration) time.Duration {
	for len(e.longest) > 0 && e.status[e.longest[0]] != apply.Waiting {
		e.longest = e.longest[1:]
	}
	for len(e.running) > 0 && e.status[e.running[0].run] != apply.Running {
		heap.Pop(&e.running)
	}
	left := (e.waiting + max(0, e.due-time.Duration(e.busy)*now)) / time.Duration(e.slots)
	if len(e.longest) > 0 {
		left = max(left, e.chain[e.longest[0]])
	}
	if len(e.running) > 0 {
		left = max(left, e.running[0].at-now)
	}
	return left
}

// finish is when all that waits for a running operation is expected to end.
type finish struct {
	at  time.Duration
	run int
}

// finishes is a heap with the latest first.
type finishes []finish

func (f finishes) Len() int           { return len(f) }
func (f finishes) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f finishes) Less(i, j int) bool { return f[i].at > f[j].at }
func (f *finishes) Push(x any)        { *f = append(*f, x.(finish)) }
func (f *finishes) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
