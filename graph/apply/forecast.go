package apply

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"planwalk/display"
	"planwalk/loader/applylog"
	"planwalk/model"
)

// Forecast is the timeline of an apply that is under way: what its log has recorded up to now, and a simulation of the rest.
// All that has happened is at or before now, and all else is later. Once the log has ended, what it lacks is skipped.
func Forecast(order *Order, log *applylog.Log, now time.Duration, options Options) *Timeline {
	t := &Timeline{Parallelism: cmp.Or(max(options.Parallelism, 0), DefaultParallelism), last: -1, Notices: slices.Clone(order.Notices)}
	if strangers := t.place(order, log); strangers > 0 {
		t.Notices = append(t.Notices, ofAnotherPlan(log, strangers))
	}
	var future *Timeline
	if log.CutShort {
		future = t.project(max(now, t.Total)+1, expectation{options.Durations, NewDurations(log)})
	}
	t.settleUnlogged(log)
	unlogged := 0
	for i := range t.Runs {
		switch run := &t.Runs[i]; {
		case run.Status == Unknown:
			if run.Status = Skipped; !run.IsJoin() {
				unlogged++
			}
		case future != nil && future.Runs[i].forSlot && run.Start > now:
			run.releasedBy, run.forSlot = future.Runs[i].releasedBy, true
		}
	}
	if unlogged > 0 && !log.CutShort {
		t.Notices = append(t.Notices, fmt.Sprintf("%s has ended without %s of the plan.", log.Name, display.Count(unlogged, "operation")))
	}
	slices.SortStableFunc(t.sequence, func(a, b int) int { return cmp.Compare(t.Runs[a].Start, t.Runs[b].Start) })
	t.replayEvents()
	t.findCriticalPath()
	return t
}

// expectation is what earlier logs measured, and what this apply has so far.
type expectation struct{ given, learned *Durations }

// segments takes each part of an operation from the better of the two sources.
func (e expectation) segments(op *Operation) []Segment {
	segments := segmentsOf(op, e.given, nil)
	if slices.ContainsFunc(segments, func(s Segment) bool { return s.Source > FromBlockLog }) {
		for i, learned := range segmentsOf(op, e.learned, nil) {
			if learned.Source < segments[i].Source {
				segments[i] = learned
			}
		}
	}
	return segments
}

// project gives times, from a moment on, to what still runs and to what is yet to start. It returns the schedule of those alone.
func (t *Timeline) project(from time.Duration, expect expectation) *Timeline {
	future := &Timeline{Runs: make([]Run, len(t.Runs)), Parallelism: max(t.Parallelism, t.mostAtOnce())}
	settled, spans := make([]Operation, len(t.Runs)), make([]Segment, len(t.Runs))
	for i := range t.Runs {
		run, stand := &t.Runs[i], &future.Runs[i]
		settled[i], spans[i] = Operation{Index: i, Action: run.Action}, Segment{Status: Done}
		stand.Operation, stand.Segments = &settled[i], spans[i:i+1]
		switch {
		case run.Status == Unknown:
			run.runOn(from, expect.segments(run.Operation))
			spans[i].End, stand.Status = run.End-from, Running
		case run.Status == Failed:
			spans[i].Status, stand.Status = Failed, Failed
		case run.started:
			settled[i].Action = Join
		case run.IsJoin() || run.Action == model.Forget: // No log tells of a forget.
			settled[i].Action, settled[i].WaitsFor = Join, run.WaitsFor
		default:
			stand.Operation, run.Segments = run.Operation, expect.segments(run.Operation)
			spans[i].End = layOut(run.Segments, 0)
		}
	}
	future.schedule(future.waits(nil))
	for i := range t.Runs {
		switch run, stand := &t.Runs[i], &future.Runs[i]; {
		case run.started || run.IsJoin():
		case stand.Status == Skipped:
			run.Segments = nil
		default:
			if run.Start = from + stand.Start; run.Action == model.Forget && stand.Start == 0 && from > 1 && run.follows(t, from) {
				run.Start = from - 1
			}
			run.End, run.Status, run.started = layOut(run.Segments, run.Start), Done, true
		}
		t.Total = max(t.Total, t.Runs[i].End)
	}
	return future
}

// follows reports whether all that a run waits for had ended before a moment.
func (r *Run) follows(t *Timeline, moment time.Duration) bool {
	return !slices.ContainsFunc(r.Blockers(), func(w Wait) bool { return !t.Runs[w.On.Index].started || t.Runs[w.On.Index].End >= moment })
}

// mostAtOnce is the most slots that the log shows in use, which tells of a -parallelism that planwalk was not given.
func (t *Timeline) mostAtOnce() (most int) {
	var starts, ends []time.Duration
	for i := range t.Runs {
		if run := &t.Runs[i]; run.Status == Unknown {
			starts = append(starts, run.Start)
		} else if run.started && run.End > run.Start {
			starts, ends = append(starts, run.Start), append(ends, run.End)
		}
	}
	slices.Sort(starts)
	slices.Sort(ends)
	ended := 0
	for begun, start := range starts {
		for ended < len(ends) && ends[ended] <= start {
			ended++
		}
		most = max(most, begun+1-ended)
	}
	return most
}

// runOn keeps the segments that have ended, and lets the rest take as long as expected. One that is overdue is given a tenth more.
func (r *Run) runOn(from time.Duration, expected []Segment) {
	past := slices.IndexFunc(r.Segments, func(s Segment) bool { return s.Status == Unknown })
	start := r.Segments[len(r.Segments)-1].End
	rest := []Segment{{Source: FromDefault, Status: Done}}
	if past < 0 { // It is between two provisioners, or after the last.
		past = len(r.Segments)
	} else {
		start, rest[0].Provisioner = r.Segments[past].Start, r.Segments[past].Provisioner
	}
	if past < len(expected) && (rest[0].Provisioner == nil || rest[0].Provisioner == expected[past].Provisioner) {
		rest = expected[past:]
	}
	if elapsed := from - start; rest[0].End-rest[0].Start < elapsed {
		rest[0].End, rest[0].Source = rest[0].Start+elapsed+elapsed/10, FromDefault
	}
	r.End, r.Status = layOut(rest, start), Done
	r.Segments = append(r.Segments[:past], rest...)
}

// layOut puts segments end to end from a moment, and returns when the last ends.
func layOut(segments []Segment, at time.Duration) time.Duration {
	for i := range segments {
		segment := &segments[i]
		segment.Start, segment.End = at, at+segment.End-segment.Start
		at = segment.End
	}
	return at
}
