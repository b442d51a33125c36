package schedule

import (
	"fmt"
	"slices"

	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Clashes lists the creates that do not wait for the delete of an object with the same name. That the schedule happens to
// run them in the right order is no help, since a real apply need not.
func (s *Schedule) Clashes() []risk.Pair { return s.clashes() }

func (s *Schedule) findClashes() []risk.Pair {
	if len(s.remade.SameNames) == 0 {
		return nil
	}
	runs, seen := s.runsByStep(), visits{in: make([]int, len(s.Runs))}
	return slices.DeleteFunc(slices.Clone(s.remade.SameNames), func(pair risk.Pair) bool {
		deleted, created := runs[step{pair.Old, model.Delete}], runs[step{pair.New, model.Create}]
		seen.search++
		return deleted == nil || created == nil || s.waitsFor(created, deleted, seen)
	})
}

// visits holds, for each run, the last search that came by.
type visits struct {
	in     []int
	search int
}

// waitsFor reports whether one run follows another in every schedule. Nothing that starts before the other ends can lead to it.
func (s *Schedule) waitsFor(run, other *apply.Run, seen visits) bool {
	if run == other || seen.in[run.Index] == seen.search || run.Status == apply.Done && other.Status == apply.Done && run.Start < other.End {
		return run == other
	}
	seen.in[run.Index] = seen.search
	return slices.ContainsFunc(run.WaitsFor, func(wait apply.Wait) bool { return s.waitsFor(&s.Runs[wait.On.Index], other, seen) })
}

// ClashWords has a sentence or two for the clashes of each block.
func (s *Schedule) ClashWords() (sentences []string) {
	type blocks struct {
		old, fresh model.Resource
		isOne      bool
	}
	for _, group := range memo.GroupBy(s.Clashes(), func(p risk.Pair) blocks { return blocks{p.Old.Address.Block(), p.New.Address.Block(), p.Old == p.New} }) {
		old := foldAll(s.stack, group, func(p risk.Pair) *model.Change { return p.Old })
		fresh := foldAll(s.stack, group, func(p risk.Pair) *model.Change { return p.New })
		if first := group[0]; first.Old == first.New {
			sentences = append(sentences, fresh+risk.ClashInReplacement(first))
		} else {
			sentences = append(sentences, fmt.Sprintf("%s has the same %s as %s, and its create does not wait for that delete. %s", fresh, first.Name(), old, risk.ClashOutcome))
		}
	}
	return sentences
}

// LossWords has a clause for each block that loses data.
func (s *Schedule) LossWords() (clauses []string) {
	type loss struct {
		block model.Resource
		words string
	}
	losing := slices.DeleteFunc(slices.Clone(s.stack.Plan.Changes), func(change *model.Change) bool { return !risk.LosesData(change) })
	for _, group := range memo.GroupBy(losing, func(change *model.Change) loss { return loss{change.Address.Block(), risk.DataWords(change)} }) {
		clauses = append(clauses, Fold(s.stack, group)+" "+risk.DataWords(group[0]))
	}
	return clauses
}
