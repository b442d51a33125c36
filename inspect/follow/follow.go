// Package follow keeps track of an apply that is under way, from the lines that it prints.
//
// A line costs the same however large the plan is. The whole timeline is worked out from a copy, by whoever wants to show it.
// Nothing here may stop the reading: a pipe that is closed on Terraform kills it, perhaps before it has saved its state.
package follow

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/loader/applylog"
	"planwalk/model"
)

// Apply is one apply of a plan. It is safe for concurrent use.
type Apply struct {
	analysis *analysis.Analysis
	scenario schedule.Scenario
	planned  *apply.Timeline

	mu       sync.Mutex
	parser   applylog.Parser
	recorder *applylog.Recorder
	ledger   *ledger
	// unstarted lists the plan's operations by what a log calls them, and placed holds the one that each running entry is.
	unstarted map[operationName][]int
	placed    map[*applylog.Entry]int
	estimate  *estimate
	kept      kept
	// ticked is when the log's clock last moved. It is zero before the first operation.
	ticked time.Time
	// fault is why the lines are no longer kept track of.
	fault                     error
	ended, failed, hasError   bool
	closed, hasJSON, hasPlain bool
	// errorStands says that an error has named its place in the configuration. Unlike a stray "Error: ", that is Terraform's own,
	// so any "Apply complete!" below it is a quotation.
	errorStands bool
	// otherPlan says that the log has ended, and does not fit the plan.
	otherPlan bool
}

type operationName struct {
	action  model.Action
	address model.Instance
}

// New starts to follow. The name is the log's, for messages.
func New(a *analysis.Analysis, name string, scenario schedule.Scenario) *Apply {
	order := a.Order()
	f := &Apply{
		analysis: a, scenario: scenario, recorder: applylog.NewRecorder(name), unstarted: map[operationName][]int{}, placed: map[*applylog.Entry]int{},
		planned: apply.Simulate(order, apply.Options{Parallelism: scenario.Parallelism, Durations: scenario.Durations}),
	}
	for _, op := range order.Operations {
		if !op.IsJoin() {
			name := operationName{op.Action, op.Change.Address}
			f.unstarted[name] = append(f.unstarted[name], op.Index)
		}
	}
	f.estimate, f.ledger = newEstimate(f.planned), newLedger(order)
	return f
}

// Report is what there is to say of one line of the log. Its text is fit to show.
type Report struct {
	Lines []string
	// Tracked says that the Apply view shows as much, or that it is said again at the end.
	Tracked bool
}

// Read takes the next line. If that is past a limit or meets a bug, this and all later lines are only passed on.
func (f *Apply) Read(line string) (report Report) {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer func() {
		if bug := recover(); bug != nil {
			f.fault = fmt.Errorf("planwalk lost track of the apply, which is a bug. Please report it: %s", f.analysis.Text(fmt.Sprint(bug)))
			report = Report{Lines: f.shown(line)}
		}
	}()
	e := f.parser.Parse(line)
	if e.Kind == applylog.ApplyEnded && f.errorStands {
		e.Kind = applylog.Text
	}
	if f.fault != nil {
		return Report{Lines: f.shown(Relayed(line))}
	}
	if e.Kind >= applylog.Started {
		f.hasJSON, f.hasPlain = f.hasJSON || e.IsJSON, f.hasPlain || !e.IsJSON
	}
	was := f.recorder.Now()
	entry, err := f.recorder.Record(e)
	if err != nil {
		f.fault = err
		return Report{Lines: append([]string{"The apply is " + err.Error() + ", so the rest of it is only passed on."}, f.shown(Relayed(line))...)}
	}
	if entry != nil && (f.ticked.IsZero() || f.recorder.Now() != was) {
		f.ticked = time.Now()
	}
	if e.Kind != applylog.Text {
		f.kept.open = false
	}
	if entry != nil {
		if e.Kind == applylog.Finished {
			f.ledger.finish(entry)
		} else if e.Kind == applylog.Started && f.ledger.plans(entry) { // It is tried again.
			f.ended, f.errorStands = false, false
		}
		return Report{f.readOperation(e, entry), true}
	}
	return f.readOther(e)
}

func (f *Apply) readOther(e applylog.Event) Report {
	switch e.Kind {
	case applylog.Routine:
		return Report{}
	case applylog.ApplyBegan:
		if f.recorder.Now() == 0 {
			f.ticked = time.Time{}
		}
	case applylog.ApplyEnded:
		f.ended, f.otherPlan = true, f.discrepancy() != ""
		f.hasError = f.hasError && f.otherPlan
	case applylog.Outputs:
		return Report{Lines: outputLines(e.Outputs, f.analysis.Secrets)}
	case applylog.Error, applylog.Warning:
		f.hasError = f.hasError || e.Kind == applylog.Error
		lines := f.shown(withoutBox(e.Text))
		if f.kept.addDiagnostic(schedule.Diagnostic{IsError: e.Kind == applylog.Error, Lines: lines}, !e.IsJSON) {
			return Report{lines[:1], true}
		}
		return Report{Lines: lines}
	case applylog.Text:
		f.errorStands = f.errorStands || f.kept.isInError() && placeLine().MatchString(e.Text)
		if text := strings.TrimSpace(e.Text); strings.HasSuffix(text, "╷") || strings.HasSuffix(text, "╵") {
			f.kept.open = false
			return Report{}
		} else if f.kept.open && f.kept.continueDiagnostic(f.analysis.Text(withoutBox(e.Text))) || text == "" {
			return Report{}
		}
	}
	return Report{Lines: f.shown(e.Text)}
}

var placeLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`  on \S.* line \d+(, in .*)?:$`) })

// withoutBox drops the edge of the box around a diagnostic, and any prefix with it.
func withoutBox(line string) string {
	if before, inside, boxed := strings.Cut(line, "│"); boxed && !strings.Contains(before, "\n") && !strings.HasPrefix(before, "    ") {
		return strings.TrimPrefix(inside, " ")
	}
	return line
}

// shown makes text of any number of lines fit to show.
func (f *Apply) shown(text string) []string {
	return strings.Split(display.SafeLines(f.analysis.Secrets.Scrub(strings.TrimRight(text, "\n"))), "\n")
}

// operation is the index of the plan's operation that an entry is, or -1.
func (f *Apply) operation(entry *applylog.Entry) int {
	index, known := f.placed[entry]
	if name := (operationName{entry.Action, entry.Address}); !known {
		if index = -1; len(f.unstarted[name]) > 0 {
			at := max(0, slices.IndexFunc(f.unstarted[name], func(i int) bool { return f.planned.Runs[i].Change.Deposed == entry.Deposed }))
			index = f.unstarted[name][at]
			f.unstarted[name] = slices.Delete(f.unstarted[name], at, at+1)
			f.estimate.start(index, entry.Start)
		}
		f.placed[entry] = index
	}
	if entry.Outcome != applylog.Unfinished {
		delete(f.placed, entry)
	}
	return index
}

// Close says that no more lines will come.
func (f *Apply) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
}

// Concluded reports whether the log has had its last word, which only outputs and further errors may follow.
func (f *Apply) Concluded() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.ended || f.hasError
}

// Begun reports whether an operation has started.
func (f *Apply) Begun() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return !f.ticked.IsZero()
}

// Fault is why the apply is no longer kept track of, or nil.
func (f *Apply) Fault() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.fault
}

// MayLackErrors reports whether the log is plain text that stops with no last word, as when its errors went to standard error.
func (f *Apply) MayLackErrors() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.hasPlain && !f.hasJSON && !f.ended && !f.hasError
}

func (f *Apply) outcome() schedule.Outcome {
	switch {
	case f.hasError || f.failed && (f.closed || f.ended):
		return schedule.Failed
	case f.ended && f.otherPlan:
		return schedule.OfAnotherPlan
	case f.ended:
		return schedule.Complete
	case f.closed:
		return schedule.EndedEarly
	case f.failed:
		return schedule.Troubled
	}
	return schedule.Applying
}

// Scenario is the apply as of its last event.
func (f *Apply) Scenario() schedule.Scenario { return f.scenarioAt(false) }

// Live is the apply as of this moment, with the clock running on between events.
func (f *Apply) Live() schedule.Scenario { return f.scenarioAt(true) }

func (f *Apply) scenarioAt(thisMoment bool) schedule.Scenario {
	f.mu.Lock()
	recorder := f.recorder.Copy()
	progress := &schedule.Progress{Outcome: f.outcome(), Closed: f.closed, Planned: f.planned, Output: maps.Clone(f.kept.output), Diagnostics: slices.Clone(f.kept.diagnostics)}
	var since time.Duration
	if thisMoment && !f.ticked.IsZero() && !progress.Outcome.Over() {
		since = time.Since(f.ticked)
	}
	f.mu.Unlock()
	progress.Log = recorder.Finish()
	progress.Now = endOf(progress.Log) + since
	scenario := f.scenario
	scenario.Progress = progress
	return scenario
}
