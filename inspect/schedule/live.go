package schedule

import (
	"time"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/loader/applylog"
)

// Progress is how far an apply that is being followed has got. Its text is fit to show.
type Progress struct {
	Log *applylog.Log
	// Now is counted from the log's first operation.
	Now     time.Duration
	Outcome Outcome
	// Closed says that the log has been read to its end.
	Closed bool
	// Planned is the simulation from before the apply began.
	Planned *apply.Timeline
	// Output holds the last lines of each operation's provisioners, by the operation's index.
	Output      map[int][]string
	Diagnostics []Diagnostic
}

// Diagnostic is an error or a warning of the apply.
type Diagnostic struct {
	IsError bool
	Lines   []string
}

// Outcome is what has become of an apply.
type Outcome string

// The outcomes, as JSON spells them. An apply goes on after an operation has failed, and is Troubled until it ends.
const (
	Applying   Outcome = "running"
	Troubled   Outcome = "failing"
	Complete   Outcome = "complete"
	Failed     Outcome = "failed"
	EndedEarly Outcome = "ended_early"
	// OfAnotherPlan is an apply that ended well, and did not do what the plan says.
	OfAnotherPlan Outcome = "other_plan"
)

// Over reports whether no more is to come.
func (o Outcome) Over() bool { return o != Applying && o != Troubled }

// Words says it in a few.
func (o Outcome) Words() string {
	return map[Outcome]string{
		Applying: "applying", Troubled: "applying, with a failure", Complete: "apply complete", Failed: "apply failed",
		EndedEarly: "the log ends early", OfAnotherPlan: "another plan was applied",
	}[o]
}

// Step is the number of events that have happened: so far in an apply that is being followed, and otherwise all.
func (s *Schedule) Step() int {
	if s.Progress == nil {
		return len(s.Events)
	}
	return s.StepAt(s.Progress.Now)
}

// Left is how long a followed apply has yet to run.
func (s *Schedule) Left() time.Duration {
	return max(0, s.Total-s.Progress.Now).Round(time.Microsecond)
}

// StatusAt is how a run ends or, in an apply that is being followed, its state at a step, with waiting for a slot as plain waiting.
// A join has no events, so it goes by the clock.
func (s *Schedule) StatusAt(run *apply.Run, step int) apply.Status {
	if s.Progress == nil {
		return run.Status
	}
	status := run.StatusAfter(step)
	if status == apply.Queued || run.IsJoin() && run.End > s.Progress.Now {
		return apply.Waiting
	}
	return status
}

// SegmentStatusNow is how a segment ends or, in an apply that is being followed, how it stands.
func (s *Schedule) SegmentStatusNow(segment apply.Segment) apply.Status {
	switch {
	case s.Progress == nil || segment.End <= s.Progress.Now:
		return segment.Status
	case segment.Start <= s.Progress.Now:
		return apply.Running
	}
	return apply.Waiting
}

// Expected spells how long an operation was to take before the apply began. It is empty for one that the plan lacks.
func Expected(planned *apply.Timeline, index int) string {
	if index < 0 || index >= len(planned.Runs) {
		return ""
	}
	run := &planned.Runs[index]
	return roughly(run.End-run.Start, run.Guessed())
}

// Pace says how long a followed operation has run, against what was expected: "12s of ~45s". It is empty before it starts.
func (s *Schedule) Pace(run *apply.Run) string {
	if !Starts(run) || run.Start > s.Progress.Now {
		return ""
	}
	took, expected := display.Duration(min(run.End, s.Progress.Now)-run.Start), Expected(s.Progress.Planned, run.Index)
	if expected == "" {
		return took
	}
	return took + " of " + expected
}
