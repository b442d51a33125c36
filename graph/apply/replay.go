package apply

import (
	"cmp"
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/loader/applylog"
	"planwalk/loader/config"
	"planwalk/model"
)

// Replay is the timeline of what a log recorded. The order, which may be nil, supplies the waits and provisioners.
// Operations that only the log has come after the order's in Runs.
func Replay(order *Order, log *applylog.Log) *Timeline {
	if order == nil {
		order = &Order{}
	}
	t := &Timeline{Replayed: true, Guessed: !log.Timestamped, last: -1}
	strangers := t.place(order, log)
	t.settleUnlogged(log)
	t.replayEvents()
	t.findCriticalPath()

	if log.CutShort {
		t.Notices = append(t.Notices, cutShort(log))
	}
	if strangers > 0 && len(order.Operations) > 0 {
		t.Notices = append(t.Notices, ofAnotherPlan(log, strangers))
	}
	if !log.Timestamped {
		t.Notices = append(t.Notices, log.Name+" has no usable timestamps, so its times are pieced together from whole seconds.")
	}
	return t
}

func ofAnotherPlan(log *applylog.Log, strangers int) string {
	return fmt.Sprintf("%s may be from another plan: this one lacks %d of its %s.", log.Name, strangers, display.Count(len(log.Entries), "operation"))
}

var loggedStatus = [...]Status{applylog.Unfinished: Unknown, applylog.Completed: Done, applylog.Errored: Failed}

// place makes a run of each operation, gives each entry to its run, and returns how many had none.
func (t *Timeline) place(order *Order, log *applylog.Log) (strangers int) {
	unplaced := make(map[measured][]int, len(order.Operations))
	t.Runs = make([]Run, len(order.Operations))
	for i, op := range order.Operations {
		if t.Runs[i] = (Run{Operation: op, releasedBy: -1}); !op.IsJoin() {
			key := measured{action: op.Action, address: op.Change.Address}
			unplaced[key] = append(unplaced[key], i)
		}
	}
	for _, entry := range log.Entries {
		key, index := measured{action: entry.Action, address: entry.Address}, len(t.Runs)
		if candidates := unplaced[key]; len(candidates) > 0 {
			at := max(0, slices.IndexFunc(candidates, func(i int) bool { return t.Runs[i].Change.Deposed == entry.Deposed }))
			index = candidates[at]
			unplaced[key] = slices.Delete(candidates, at, at+1)
		} else {
			change := &model.Change{Address: entry.Address, Deposed: entry.Deposed, Actions: model.Actions{entry.Action}}
			op := &Operation{Index: index, ID: operationID(entry.Action, change), Action: entry.Action, Change: change}
			t.Runs = append(t.Runs, Run{Operation: op, releasedBy: -1})
			strangers++
		}
		run := &t.Runs[index]
		run.Start, run.End, run.Status, run.started = entry.Start, entry.End, loggedStatus[entry.Outcome], true
		run.Segments = loggedSegments(run.Operation, entry)
		t.Total = max(t.Total, run.End)
	}
	return strangers
}

func loggedSegments(op *Operation, entry *applylog.Entry) []Segment {
	own := Segment{Start: entry.Start, End: entry.End, Status: loggedStatus[entry.Outcome]}
	var segments []Segment
	planned := op.running()
	for nth, logged := range entry.Provisioners {
		p := &Provisioner{Provisioner: &config.Provisioner{Type: logged.Type}, Runs: true, Certain: true, Why: "the log shows it"}
		if nth < len(planned) && planned[nth].Type == logged.Type {
			p = planned[nth]
		}
		segments = append(segments, Segment{Provisioner: p, Start: logged.Start, End: logged.End, Status: loggedStatus[logged.Outcome]})
	}
	if len(segments) == 0 {
		return []Segment{own}
	}
	if op.Action != model.Delete {
		own.End, own.Status = segments[0].Start, Done
		return append([]Segment{own}, segments...)
	}
	last := segments[len(segments)-1]
	if own.Start = last.End; last.stops() && own.Status == Failed {
		own.Status = Skipped
	}
	return append(segments, own)
}

// settleUnlogged works out, in the order of the waits, when each run was ready and what became of those not in the log.
func (t *Timeline) settleUnlogged(log *applylog.Log) {
	operations := make([]*Operation, len(t.Runs))
	for i := range t.Runs {
		operations[i] = t.Runs[i].Operation
	}
	settled := make([]bool, len(t.Runs))
	sorted, _ := earliestFirst(operations)
	for _, op := range sorted {
		run, reached := &t.Runs[op.Index], true
		for _, wait := range op.WaitsFor {
			earlier := &t.Runs[wait.On.Index]
			reached = reached && earlier.Status == Done
			if earlier.Status == Failed {
				run.StoppedBy = earlier.Operation
			}
			run.StoppedBy = cmp.Or(run.StoppedBy, earlier.StoppedBy)
			if settled[earlier.Index] && earlier.started && earlier.End >= run.Ready && (!run.started || earlier.End <= run.Start) {
				run.Ready, run.releasedBy = earlier.End, earlier.Index
			}
		}
		switch settled[op.Index] = true; {
		case run.started:
			run.StoppedBy = nil
		case reached && (op.IsJoin() || op.Action == model.Forget && !log.CutShort): // Neither is ever logged.
			run.Start, run.End, run.Status, run.started = run.Ready, run.Ready, Done, true
		case run.StoppedBy != nil:
			failedAt := t.Runs[run.StoppedBy.Index].End
			run.Ready, run.Start, run.End, run.Status = failedAt, failedAt, failedAt, Skipped
		default:
			run.Ready, run.Start, run.End, run.Status = t.Total, t.Total, t.Total, Unknown
		}
		if run.started {
			t.sequence = append(t.sequence, op.Index)
		}
	}
}

func (t *Timeline) replayEvents() {
	for _, i := range t.sequence {
		run := &t.Runs[i]
		t.note(Event{at: run.Start, Run: run, Status: Running})
		for _, segment := range run.Segments {
			if segment.Provisioner != nil {
				t.note(Event{segment.Start, run, Running, segment.Provisioner})
			}
		}
		t.note(Event{at: run.End, Run: run, Status: run.Status})
		if !run.IsJoin() && run.End == t.Total {
			t.last = i
		}
	}
	for i := range t.Runs {
		if run := &t.Runs[i]; !run.started {
			t.note(Event{at: run.End, Run: run, Status: run.Status})
		}
	}
	// What was already running ends ahead of what starts at the same instant.
	slices.SortStableFunc(t.Events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.Run.Start, b.Run.Start))
	})
	busy := 0
	for i, event := range t.Events {
		switch run := event.Run; {
		case event.Status != Running:
			if run.endStep = i + 1; run.started {
				busy--
			}
		case event.Provisioner == nil:
			run.readyStep, run.startStep, busy = min(t.StepAt(run.Ready), i), i+1, busy+1
			t.Parallelism = max(t.Parallelism, busy)
		}
	}
}
