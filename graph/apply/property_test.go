package apply

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"planwalk/loader/applylog"
	"planwalk/loader/config"
	"planwalk/model"
)

// drawApply draws any DAG of operations and joins, with durations that often tie, and some failures.
func drawApply(t *rapid.T) (*Order, Options) {
	order, log := &Order{}, &applylog.Log{}
	options := Options{Parallelism: rapid.IntRange(1, 5).Draw(t, "parallelism")}
	for i := range rapid.IntRange(0, 25).Draw(t, "operations") {
		op := &Operation{Index: i, ID: fmt.Sprint("join ", i), Action: Join}
		if i > 0 {
			for _, on := range rapid.SliceOfNDistinct(rapid.IntRange(0, i-1), 0, min(3, i), rapid.ID).Draw(t, "waits") {
				op.wait(order.Operations[on], Wait{})
			}
		}
		order.Operations = append(order.Operations, op)
		kind := rapid.IntRange(0, 19).Draw(t, "kind")
		if kind > 15 {
			continue
		}
		op.Action, op.Change = model.Create, planned(fmt.Sprintf("create x_r.a[%d]", i)).Changes[0]
		op.ID = operationID(op.Action, op.Change)
		if kind > 12 {
			op.Provisioners = []Provisioner{{Provisioner: &config.Provisioner{Type: "file"}, Runs: true}}
		}
		if kind == 7 {
			options.Fail = append(options.Fail, Failure{Operation: op})
		}
		span := applylog.Span{End: time.Duration(kind%4) * time.Second, Outcome: applylog.Completed}
		log.Entries = append(log.Entries, &applylog.Entry{Span: span, Action: op.Action, Address: op.Change.Address})
	}
	options.Durations = NewDurations(log)
	return order, options
}

func check(t *testing.T, property func(*rapid.T, *Order, Options)) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		order, options := drawApply(t)
		property(t, order, options)
	})
}

func TestNothingStartsEarlyAndOnlyDependentsAreSkipped(t *testing.T) {
	check(t, func(t *rapid.T, order *Order, options Options) {
		timeline := Simulate(order, options)
		for _, run := range timeline.Runs {
			blocked := false
			for _, wait := range run.Blockers() {
				earlier := timeline.Runs[wait.On.Index]
				blocked = blocked || earlier.Status != Done
				if run.Status != Skipped && earlier.End > run.Start {
					t.Fatalf("%s starts before %s ends", run.ID, earlier.ID)
				}
			}
			if blocked != (run.Status == Skipped) {
				t.Fatalf("%s is %s", run.ID, run.Status)
			}
		}
	})
}

func TestSlotsAreNeverExceededOrLeftIdle(t *testing.T) {
	check(t, func(t *rapid.T, order *Order, options Options) {
		timeline := Simulate(order, options)
		for step := range len(timeline.Events) + 1 {
			counts := map[Status]int{}
			for _, run := range timeline.Runs {
				if !run.IsJoin() {
					counts[run.StatusAfter(step)]++
				}
			}
			timePasses := step == timeline.StepAt(timeline.TimeAt(step))
			if counts[Running] > options.Parallelism || timePasses && counts[Queued] > 0 && counts[Running] < options.Parallelism {
				t.Fatalf("step %d: %v", step, counts)
			}
		}
	})
}

// A state is a function of the step, so stepping back undoes stepping forward if each step does just what its event says.
func TestEachStepDoesWhatItsEventSays(t *testing.T) {
	check(t, func(t *rapid.T, order *Order, options Options) {
		simulated := Simulate(order, options)
		for _, timeline := range []*Timeline{simulated, Replay(order, logOf(simulated))} {
			for step, event := range timeline.Events {
				for i := range timeline.Runs {
					run := &timeline.Runs[i]
					before, after := run.StatusAfter(step), run.StatusAfter(step+1)
					if run == event.Run && after != event.Status || run != event.Run && !run.IsJoin() && after != before && after != Queued {
						t.Fatalf("step %d takes %s from %s to %s", step, run.ID, before, after)
					}
				}
			}
		}
	})
}

func logOf(timeline *Timeline) *applylog.Log {
	log := &applylog.Log{Timestamped: true}
	for _, run := range timeline.Runs {
		if !run.IsJoin() && run.Status != Skipped {
			span := applylog.Span{Start: run.Start, End: run.End, Outcome: applylog.Outcome(slices.Index(loggedStatus[:], run.Status))}
			log.Entries = append(log.Entries, &applylog.Entry{Span: span, Action: run.Action, Address: run.Change.Address})
		}
	}
	return log
}

func TestReplayOfASimulationIsTheSame(t *testing.T) {
	check(t, func(t *rapid.T, order *Order, options Options) {
		simulated := Simulate(order, options)
		for i, run := range Replay(order, logOf(simulated)).Runs {
			if want := simulated.Runs[i]; run.Status != want.Status || run.Status != Skipped && run.End != want.End {
				t.Fatalf("%s is %s at %s, not %s at %s", run.ID, run.Status, run.End, want.Status, want.End)
			}
		}
	})
}

func TestCriticalPathFillsTheTotal(t *testing.T) {
	check(t, func(t *rapid.T, order *Order, options Options) {
		timeline := Simulate(order, options)
		var clock time.Duration
		for _, op := range timeline.CriticalPath {
			if timeline.Runs[op.Index].Start != clock {
				t.Fatalf("a gap before %s", op.ID)
			}
			clock = timeline.Runs[op.Index].End
		}
		if again := timeline.rerunner()(options.Parallelism, timeline.waits(nil)); clock != timeline.Total || again != timeline.Total {
			t.Fatalf("the path takes %s and a second run %s, of %s", clock, again, timeline.Total)
		}
	})
}

func TestSlackIsExactWithSlotsToSpare(t *testing.T) {
	check(t, func(t *rapid.T, order *Order, options Options) {
		timeline := Simulate(order, Options{Parallelism: 100, Durations: options.Durations})
		for i := range timeline.Runs {
			if run := &timeline.Runs[i]; !run.IsJoin() {
				run.End += run.Slack + time.Second
				if total := timeline.rerunner()(100, timeline.waits(nil)); total != timeline.Total+time.Second {
					t.Fatalf("%s a second past its slack of %s gives %s, from %s", run.ID, run.Slack, total, timeline.Total)
				}
				run.End -= run.Slack + time.Second
			}
		}
	})
}
