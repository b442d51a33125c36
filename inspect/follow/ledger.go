package follow

import (
	"fmt"
	"strings"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/loader/applylog"
	"planwalk/model"
)

// ledger holds what a log has done against what the plan is to do, so that another plan's apply does not pass for this one's.
// Reads are left out, since an apply that plans first has more of them.
type ledger struct {
	operations []*apply.Operation
	// owed is how often each operation of the plan has yet to finish.
	owed map[operationName]int
	// strangers counts the operations that the plan lacks.
	strangers     int
	firstStranger operationName
}

func alters(action model.Action) bool {
	return action == model.Create || action == model.Update || action == model.Delete
}

func newLedger(order *apply.Order) *ledger {
	l := &ledger{owed: map[operationName]int{}}
	for _, op := range order.Operations {
		if alters(op.Action) {
			l.operations = append(l.operations, op)
			l.owed[operationName{op.Action, op.Change.Address}]++
		}
	}
	return l
}

func (l *ledger) plans(entry *applylog.Entry) bool {
	_, planned := l.owed[operationName{entry.Action, entry.Address}]
	return planned
}

func (l *ledger) finish(entry *applylog.Entry) {
	if name := (operationName{entry.Action, entry.Address}); l.plans(entry) {
		l.owed[name]--
	} else if alters(entry.Action) {
		if l.strangers++; l.strangers == 1 {
			l.firstStranger = name
		}
	}
}

// unpaid lists the operations that must be in a whole log, and are not.
func (l *ledger) unpaid() (missing []operationName) {
	for _, op := range l.operations {
		if name := (operationName{op.Action, op.Change.Address}); l.owed[name] > 0 && !mayVanish(op) {
			missing = append(missing, name)
		}
	}
	return missing
}

// mayVanish reports whether an apply may pass over an operation in silence, as it does an update whose unknown values turn out as they were.
func mayVanish(op *apply.Operation) bool {
	if !op.Change.Certain() || op.Action != model.Update {
		return !op.Change.Certain()
	}
	before, _ := op.Change.Before.Get().UnmarkDeep()
	after, _ := op.Change.After.Get().UnmarkDeep()
	return !after.IsWhollyKnown() || model.Same(before, after)
}

// Discrepancy says how a log that has ended is not the apply of this plan, or nothing if it is. The text is fit to show.
func (f *Apply) Discrepancy() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.discrepancy()
}

func (f *Apply) discrepancy() string {
	var parts []string
	add := func(format string, count int, first operationName) {
		parts = append(parts, fmt.Sprintf(format, display.Count(count, "operation"), first.action, f.analysis.Label(&model.Change{Address: first.address})))
	}
	if l := f.ledger; l.strangers > 0 && model.Hidden(f.analysis.Gaps) == 0 {
		add("it has %s that the plan lacks, first %s %s", l.strangers, l.firstStranger)
	}
	if missing := f.ledger.unpaid(); missing != nil {
		add("it lacks %s of the plan, first %s %s", len(missing), missing[0])
	}
	return strings.Join(parts, ", and ")
}
