package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/graph/apply"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Blocker is the operations of one lane that another operation waits for, for one reason.
type Blocker struct {
	Runs []*apply.Run
	// Last is the run that ends last.
	Last *apply.Run
	// Why is a clause, with the line behind it where there is one.
	Why string
}

// Blockers lists what an operation waits for, what ends last first.
// It leaves out what lies beyond a block that is itself waited for.
func (s *Schedule) Blockers(op *apply.Operation) []Blocker {
	type reason struct {
		lane blockAction
		rule apply.Rule
	}
	groups := memo.GroupBy(op.Blockers(), func(w apply.Wait) reason { return reason{laneOf(w.On), w.Rule} })
	named := map[graph.Node]bool{}
	for _, waits := range groups {
		named[blockNode(waits[0].On)] = true
	}
	var blockers []Blocker
	for _, waits := range groups {
		if first := waits[0]; first.Edge != nil && first.Edge.To != blockNode(first.On) && named[first.Edge.To] {
			continue
		}
		runs := make([]*apply.Run, len(waits))
		for i, wait := range waits {
			runs[i] = &s.Runs[wait.On.Index]
		}
		last := slices.MaxFunc(runs, func(a, b *apply.Run) int { return cmp.Compare(a.End, b.End) })
		blockers = append(blockers, Blocker{runs, last, s.why(op, waits[0])})
	}
	slices.SortStableFunc(blockers, func(a, b Blocker) int { return cmp.Compare(b.Last.End, a.Last.End) })
	return blockers
}

// Pending names those of a blocker's operations that are not done once a number of events have happened:
// "create aws_instance.node[1..2]". It is empty if all are.
func (s *Schedule) Pending(blocker Blocker, step int) string {
	changes := make([]*model.Change, 0, len(blocker.Runs))
	for _, run := range blocker.Runs {
		if run.StatusAfter(step) != apply.Done {
			changes = append(changes, run.Change)
		}
	}
	if len(changes) == 0 {
		return ""
	}
	return s.stack.Text(string(blocker.Last.Action)) + " " + Fold(s.stack, changes)
}

func blockNode(op *apply.Operation) graph.Node { return graph.BlockNode(op.Change.Address.Resource) }

// why adds, to a rule about what depends on what, the line that ties the two blocks together, if they are still tied.
func (s *Schedule) why(op *apply.Operation, wait apply.Wait) string {
	from, to := blockNode(op), blockNode(wait.On)
	switch wait.Rule {
	case apply.DependentDeletedFirst, apply.DependentAppliedFirst:
		from, to = to, from
	case apply.DependencyDeletedFirst, apply.DependencyAppliedFirst:
	default:
		return s.stack.Text(wait.Why())
	}
	for _, edge := range s.stack.Graph().Needs(from) {
		if edge.To == to {
			return s.stack.Text(wait.Why() + ": " + edge.Explain())
		}
	}
	return s.stack.Text(wait.Why())
}

// Leg is a stretch of the critical path that lies in one lane.
type Leg struct {
	*Lane
	// Why says what held it until the leg before it had ended. It is empty for the first.
	Why string
}

// Legs gives the first legs of the critical path, up to a limit, and the number of operations after them.
func (s *Schedule) Legs(limit int) (legs []Leg, more int) {
	path := s.CriticalPath
	var previous *apply.Operation
	for len(path) > 0 && len(legs) < limit {
		var runs []*apply.Run
		for _, op := range path {
			if laneOf(op) != laneOf(path[0]) {
				break
			}
			runs = append(runs, &s.Runs[op.Index])
		}
		legs = append(legs, Leg{s.Lane(runs...), s.heldBy(runs[0], previous)})
		previous, path = path[len(runs)-1], path[len(runs):]
	}
	return legs, len(path)
}

func (s *Schedule) heldBy(run *apply.Run, previous *apply.Operation) string {
	if run.WaitedForSlot() {
		return "waits for a free slot"
	}
	for _, wait := range run.Blockers() {
		if wait.On == previous {
			return s.why(run.Operation, wait)
		}
	}
	return ""
}

// Bar is one line of the chart of total time against parallelism.
type Bar struct {
	Parallelism int
	// Blocks is the bar itself, padded to the chart's width.
	Blocks, Time string
	Current      bool
}

// Chart draws the points of the schedule's Curve as bars of up to width cells.
func (s *Schedule) Chart(points []apply.Point, width int) []Bar {
	longest := time.Duration(1)
	for _, point := range points {
		longest = max(longest, point.Total)
	}
	bars := make([]Bar, len(points))
	for i, point := range points {
		cells := max(1, int(float64(point.Total)/float64(longest)*float64(width)+0.5))
		// A replay at another parallelism never took place.
		estimate := s.Guessed || s.Replayed
		bars[i] = Bar{point.Parallelism, display.Pad(strings.Repeat("▇", cells), width), roughly(point.Total, estimate), point.Parallelism == s.Parallelism}
	}
	return bars
}

// Costs says, of each depends_on on the critical path, how much sooner the apply would end without it.
func (s *Schedule) Costs() []string {
	var sentences []string
	for _, cost := range s.DependsOnCosts() {
		saving := "the apply would end " + s.Time(cost.Time) + " sooner"
		if cost.Time == 0 {
			saving = "the apply would end no sooner"
		}
		sentences = append(sentences, s.stack.Text(fmt.Sprintf("%s: %s. Without it, %s.", cost.Edge.From, cost.Edge.Explain(), saving)))
	}
	return sentences
}

// Remains is the instances of one block that a failure leaves in the same state.
type Remains struct {
	Label string
	Fate  apply.Fate
	// Words are two sentences: what exists, and what the next plan does.
	Words string
}

// Aftermath lists what failures leave undone, the damage ahead of what was merely not reached.
func (s *Schedule) Aftermath() []Remains {
	type outcome struct {
		block      model.Resource
		left, next string
	}
	var all []Remains
	for _, group := range memo.GroupBy(s.Leftovers(), func(l apply.Leftover) outcome { return outcome{l.Change.Address.Block(), l.Left, l.Next} }) {
		label := foldAll(s.stack, group, func(l apply.Leftover) *model.Change { return l.Change })
		all = append(all, Remains{label, group[0].Fate, s.LeftoverWords(group[0])})
	}
	slices.SortStableFunc(all, func(a, b Remains) int { return cmp.Compare(b.Fate, a.Fate) })
	return all
}

// LeftoverWords says what exists of a change that is not finished, and what the next plan does about it.
func (s *Schedule) LeftoverWords(leftover apply.Leftover) string {
	return s.stack.Text(strings.ToUpper(leftover.Left[:1]) + leftover.Left[1:] + ". The next plan " + leftover.Next + ".")
}
