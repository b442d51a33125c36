package apply

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"planwalk/graph"
	"planwalk/model"
)

// DefaultParallelism is Terraform's.
const DefaultParallelism = 10

// Options are what a simulation may vary. The zero value is an apply that succeeds, with rough durations.
type Options struct {
	// Parallelism below 1 means DefaultParallelism.
	Parallelism int
	Durations   *Durations
	Fail        []Failure
}

// Simulate plays the apply. Terraform starts ready operations in no fixed order; here the one that was ready first goes first.
func Simulate(order *Order, options Options) *Timeline {
	failing := map[Failure]bool{}
	for _, failure := range options.Fail {
		failing[failure] = true
	}
	t := &Timeline{Runs: make([]Run, len(order.Operations)), Parallelism: options.Parallelism}
	if t.Parallelism < 1 {
		t.Parallelism = DefaultParallelism
	}
	for i, op := range order.Operations {
		t.Runs[i] = Run{Operation: op, Segments: segmentsOf(op, options.Durations, failing)}
	}
	t.Notices = slices.Concat(order.Notices, options.Durations.notices(order))
	t.schedule(t.waits(nil))
	t.findCriticalPath()
	return t
}

// segmentsOf lays an operation out from time zero. A failure comes at the end of the segment that fails.
func segmentsOf(op *Operation, durations *Durations, failing map[Failure]bool) []Segment {
	if op.IsJoin() {
		return nil
	}
	var segments []Segment
	var clock time.Duration
	stopped := false
	add := func(p *Provisioner, length estimate) {
		segment := Segment{Provisioner: p, Start: clock, Source: length.source, Status: Skipped}
		if !stopped {
			clock, segment.Status = clock+length.time, Done
			if failing[Failure{op, p}] {
				segment.Status = Failed
			}
			stopped = segment.stops()
		}
		segment.End = clock
		segments = append(segments, segment)
	}
	if op.Action != model.Delete {
		add(nil, durations.own(op))
	}
	for nth, p := range op.running() {
		add(p, durations.provisioner(op, p, nth))
	}
	if op.Action == model.Delete {
		add(nil, durations.own(op))
	}
	return segments
}

func (o *Operation) running() []*Provisioner {
	var running []*Provisioner
	for i := range o.Provisioners {
		if o.Provisioners[i].Runs {
			running = append(running, &o.Provisioners[i])
		}
	}
	return running
}

func (s Segment) stops() bool {
	return s.Status == Failed && (s.Provisioner == nil || !s.Provisioner.ContinueOnFailure)
}

type scheduler struct {
	*Timeline
	now        time.Duration
	dependents [][]int32
	// unmet counts the waits of each run that have not ended.
	unmet  []int32
	queue  []int
	alarms alarms
	busy   int
	// freed lists the runs that gave up a slot at this instant.
	freed []int
}

// waits says, by the index of a run, how many it waits for and which wait for it.
type waits struct {
	counts     []int32
	dependents [][]int32
}

// waits is worked out as if the edge without were not written.
func (t *Timeline) waits(without *graph.Edge) waits {
	w := waits{make([]int32, len(t.Runs)), make([][]int32, len(t.Runs))}
	for i := range t.Runs {
		for _, wait := range t.Runs[i].WaitsFor {
			if without == nil || wait.Edge != without {
				w.counts[i]++
				w.dependents[wait.On.Index] = append(w.dependents[wait.On.Index], int32(i))
			}
		}
	}
	return w
}

// schedule times runs whose segments start at zero.
func (t *Timeline) schedule(waits waits) {
	s := &scheduler{Timeline: t, dependents: waits.dependents, unmet: slices.Clone(waits.counts), queue: make([]int, 0, len(t.Runs))}
	if t.last = -1; !t.totalOnly {
		t.Events, t.sequence = make([]Event, 0, 2*len(t.Runs)), make([]int, 0, len(t.Runs))
	}
	var free []int
	for i := range t.Runs {
		if t.Runs[i].releasedBy = -1; s.unmet[i] == 0 {
			free = append(free, i)
		}
	}
	slices.SortStableFunc(free, func(a, b int) int { return cmp.Compare(t.Runs[b].Status, t.Runs[a].Status) }) // A forecast has some that run already.
	s.release(free)
	for s.fillSlots(); len(s.alarms) > 0; s.fillSlots() {
		s.now, s.freed = s.alarms[0].at, s.freed[:0]
		for len(s.alarms) > 0 && s.alarms[0].at == s.now {
			s.ring(s.alarms.takeFirst())
		}
	}
	t.Total = s.now
	for i := range t.Runs {
		if t.Runs[i].Status == Waiting {
			s.skip(&t.Runs[i], nil)
		}
	}
}

// release queues runs whose waits are over. A join ends there and then, and may release more.
func (s *scheduler) release(ready []int) {
	for ; len(ready) > 0; ready = ready[1:] {
		run := &s.Runs[ready[0]]
		run.Ready, run.readyStep = s.now, len(s.Events)
		if !run.IsJoin() {
			s.queue = append(s.queue, run.Index)
			continue
		}
		run.Start, run.started = s.now, true
		ready = s.end(run, Done, ready)
	}
}

func (s *scheduler) fillSlots() {
	for ; len(s.queue) > 0 && s.busy < s.Parallelism; s.queue = s.queue[1:] {
		run := &s.Runs[s.queue[0]]
		if run.Ready < s.now {
			run.releasedBy, run.forSlot, s.freed = s.freed[0], true, s.freed[1:]
		}
		s.busy++
		run.Start, run.started = s.now, true
		for i := range run.Segments {
			run.Segments[i].Start += s.now
			run.Segments[i].End += s.now
		}
		run.startStep = s.note(Event{s.now, run, Running, run.Segments[0].Provisioner})
		s.alarms.add(alarm{run.Segments[0].End, run.Index, 0})
	}
}

// ring ends a segment.
func (s *scheduler) ring(a alarm) {
	run := &s.Runs[a.run]
	stops := run.Segments[a.segment].stops()
	if next := a.segment + 1; !stops && next < len(run.Segments) {
		if p := run.Segments[next].Provisioner; p != nil {
			s.note(Event{s.now, run, Running, p})
		}
		s.alarms.add(alarm{run.Segments[next].End, a.run, next})
		return
	}
	s.busy--
	s.freed, s.last = append(s.freed, a.run), a.run
	if stops {
		s.end(run, Failed, nil)
	} else {
		s.release(s.end(run, Done, nil))
	}
}

// end appends to ready the runs that waited for this one last.
func (s *scheduler) end(run *Run, status Status, ready []int) []int {
	run.End, run.Status = s.now, status
	run.endStep = s.note(Event{at: s.now, Run: run, Status: status})
	if !s.totalOnly {
		s.sequence = append(s.sequence, run.Index)
	}
	if status == Failed {
		s.skipDependents(run)
		return ready
	}
	for _, dependent := range s.dependents[run.Index] {
		if s.unmet[dependent]--; s.unmet[dependent] == 0 {
			s.Runs[dependent].releasedBy, ready = run.Index, append(ready, int(dependent))
		}
	}
	return ready
}

func (s *scheduler) skipDependents(failed *Run) {
	for queue := slices.Clone(s.dependents[failed.Index]); len(queue) > 0; queue = queue[1:] {
		if run := &s.Runs[queue[0]]; run.Status == Waiting {
			s.skip(run, failed.Operation)
			queue = append(queue, s.dependents[run.Index]...)
		}
	}
}

func (s *scheduler) skip(run *Run, stoppedBy *Operation) {
	run.Ready, run.Start, run.End, run.Status, run.StoppedBy = s.now, s.now, s.now, Skipped, stoppedBy
	for i := range run.Segments {
		segment := &run.Segments[i]
		segment.Start, segment.End, segment.Status = s.now, s.now, Skipped
	}
	run.endStep = s.note(Event{at: s.now, Run: run, Status: Skipped})
}

// alarm is the end of a segment that is running.
type alarm struct {
	at           time.Duration
	run, segment int
}

type alarms []alarm

func (a alarms) Len() int      { return len(a) }
func (a alarms) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a alarms) Less(i, j int) bool {
	return a[i].at < a[j].at || a[i].at == a[j].at && a[i].run < a[j].run
}
func (a *alarms) Push(x any) { *a = append(*a, x.(alarm)) }
func (a *alarms) Pop() any   { *a = (*a)[:len(*a)-1]; return nil }

// add and takeFirst pass no alarm through package heap, which would allocate for each.
func (a *alarms) add(next alarm) {
	*a = append(*a, next)
	heap.Fix(a, len(*a)-1)
}

func (a *alarms) takeFirst() alarm {
	first := (*a)[0]
	heap.Pop(a)
	return first
}
