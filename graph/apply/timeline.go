package apply

import (
	"sort"
	"time"
)

// Timeline is one possible schedule of an apply, or a real one, worked out in full. It is never altered.
type Timeline struct {
	// Runs has an entry for each operation, joins too, under the operation's Index.
	Runs []Run
	// Events are in the order in which they happen. A step is a number of events that have happened: 0 to len(Events).
	Events []Event
	// Parallelism is the number of slots or, in a replay, the most that were in use.
	Parallelism int
	Total       time.Duration
	// Guessed says that Total rests on a guess.
	Guessed bool
	// Replayed says that this is what a log recorded.
	Replayed bool
	// CriticalPath is a chain from the start to the end in which each operation was released by the one before it,
	// by ending or by giving up its slot. It has no joins.
	CriticalPath []*Operation
	// Notices include those of the order.
	Notices []string

	// sequence lists the runs so that each comes after all that it waited for.
	sequence []int
	// last is the run that the critical path ends in.
	last int
	// totalOnly says that it is scheduled for its Total, and keeps no events.
	totalOnly bool
}

// Status is the state of an operation or a provisioner.
type Status uint8

// Waiting is for operations, and Queued for a slot. A run ends in one of the last four; Unknown is past the end of a log.
const (
	Waiting Status = iota
	Queued
	Running
	Done
	Failed
	Skipped
	Unknown
)

func (s Status) String() string {
	return [...]string{"waiting", "queued", "running", "done", "failed", "skipped", "unknown"}[s]
}

// Run is what becomes of one operation. One that never starts has Start and End at the time when that is settled.
type Run struct {
	*Operation
	Status Status
	// Ready is when all that it waits for has ended.
	Ready, Start, End time.Duration
	// Segments are the provider's part and the provisioners that run, in order.
	Segments []Segment
	// Slack is how much longer it could take without moving the end of this schedule.
	Slack    time.Duration
	Critical bool
	// StoppedBy is the failed operation that this one is skipped for. It is nil behind a cycle.
	StoppedBy *Operation

	started bool
	// releasedBy is the run whose end let it start, or -1. It lent its slot if forSlot is set.
	releasedBy                    int
	forSlot                       bool
	readyStep, startStep, endStep int
}

// Segment is a stretch of a run. Those after a failure are Skipped, and take no time.
type Segment struct {
	// Provisioner is nil for the provider's part.
	Provisioner *Provisioner
	Start, End  time.Duration
	Source      Source
	Status      Status
}

// Guessed reports whether the run's length rests on a guess.
func (r *Run) Guessed() bool {
	for _, segment := range r.Segments {
		if segment.Source.Guess() && segment.Status != Skipped {
			return true
		}
	}
	return false
}

// Event is a run starting, coming to a provisioner, ending or being skipped. Joins have none.
type Event struct {
	at  time.Duration
	Run *Run
	// Status is the run's from here on.
	Status Status
	// Provisioner is set where one starts.
	Provisioner *Provisioner
}

// StatusAfter is the run's state once a number of events have happened.
func (r *Run) StatusAfter(step int) Status {
	switch {
	case step >= r.endStep:
		return r.Status
	case !r.started || step < r.readyStep:
		return Waiting
	case step < r.startStep:
		return Queued
	}
	return Running
}

// StepAt is the number of events that happen up to and at a time.
func (t *Timeline) StepAt(at time.Duration) int {
	return sort.Search(len(t.Events), func(i int) bool { return t.Events[i].at > at })
}

// TimeAt is the clock once a number of events have happened.
func (t *Timeline) TimeAt(step int) time.Duration {
	if step = min(step, len(t.Events)); step <= 0 {
		return 0
	}
	return t.Events[step-1].at
}

// note adds an event, and returns the step that it completes.
func (t *Timeline) note(event Event) int {
	if !t.totalOnly && !event.Run.IsJoin() {
		t.Events = append(t.Events, event)
	}
	return len(t.Events)
}
