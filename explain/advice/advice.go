// Package advice says what can be done about a change, and warns of what it destroys. It never writes to the user's files.
package advice

import (
	"slices"
	"sync"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/edit"
	"planwalk/explain/facts"
	"planwalk/explain/shift"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Adviser advises on one plan.
type Adviser struct {
	*facts.Facts
	shifts   *shift.Finder
	prover   *cure.Prover
	source   *edit.Source
	clashing memo.Cache[model.Resource, bool]
	empty    memo.Cache[model.Module, bool]
	// takesAName has the changes whose new object is named as one that is deleted.
	takesAName func() map[*model.Change]bool
}

// New returns an adviser.
func New(known *facts.Facts, shifts *shift.Finder, prover *cure.Prover) *Adviser {
	return &Adviser{Facts: known, shifts: shifts, prover: prover, source: &edit.Source{Config: known.Now.Config}, takesAName: sync.OnceValue(func() map[*model.Change]bool {
		takers := map[*model.Change]bool{}
		for _, pair := range known.Remade().SameNames {
			takers[pair.New] = true
		}
		return takers
	})}
}

// proposal is advice that has not been tried yet.
type proposal struct {
	cause.Advice
	// to are the changes that it is shown with.
	to []*model.Change
	// moves are its moved blocks, one for each instance.
	moves []cause.Move
	// otherwise is what to say if it does not hold. It may be zero.
	otherwise cause.Advice
}

// Advise adds warnings, notes and advice to each explanation, and the moves to the report. Advice that has a cost is only for
// the changes that no other helps.
func (t *Adviser) Advise(report *cause.Report) {
	t.offer(report, slices.Concat(t.renames(report), t.rekeyings(report), t.needlessWaits(report)))
	helpless := slices.DeleteFunc(slices.Clone(report.Changes), func(e *cause.Explanation) bool {
		return len(e.Advice) > 0 || !e.Change.Certain() || slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Kind == cause.IndexShift || c.Kind == cause.Perpetual })
	})
	t.offer(report, alike(helpless, t.keepHandEdit))
	t.offer(report, ofRoots(report))
	for _, propose := range []func(*cause.Explanation) cause.Advice{fixOffset, t.ignoreChanges, t.createFirst} {
		t.offer(report, alike(helpless, propose))
	}
	for _, e := range report.Changes {
		t.remark(e)
	}
}

// ofRoots is what the causes themselves suggest in words, for the changes that have no patch.
func ofRoots(report *cause.Report) (all []*proposal) {
	for _, e := range report.Changes {
		for _, one := range e.Causes {
			for _, advice := range one.Advice {
				if len(e.Advice) == 0 || one.Kind == cause.Perpetual {
					all = append(all, &proposal{Advice: advice, to: []*model.Change{e.Change}})
				}
			}
		}
	}
	return all
}

// alike asks for advice on each change, and joins what is said of the instances of one block.
func alike(changes []*cause.Explanation, propose func(*cause.Explanation) cause.Advice) (all []*proposal) {
	byWords := map[[2]string]*proposal{}
	for _, e := range changes {
		advice := propose(e)
		if advice.Title == "" {
			continue
		}
		words := [2]string{advice.Title, advice.HCL}
		if byWords[words] == nil {
			byWords[words] = &proposal{Advice: advice}
			all = append(all, byWords[words])
		}
		one := byWords[words]
		if one.to = append(one.to, e.Change); one.Cure != nil {
			one.Cure.For = one.to
		}
	}
	return all
}

// offer tries proposals together, and gives the changes those that hold. One that cannot be tried says so.
func (t *Adviser) offer(report *cause.Report, proposals []*proposal) {
	var cures []*cure.Cure
	for _, one := range proposals {
		if one.Cure != nil && len(one.Cure.Splices)+len(one.Cure.Blocks) > 0 && t.prover.CanTry() {
			cures = append(cures, one.Cure)
		} else {
			one.Cure = nil
		}
	}
	proven, outcome := t.prover.Prove(cures)
	holds := map[*cure.Cure]bool{}
	for _, one := range proven {
		holds[one] = true
	}
	for _, one := range proposals {
		advice := one.Advice
		if one.Cure != nil && !holds[one.Cure] {
			advice, one.moves = one.otherwise, nil
		}
		if advice.Title == "" {
			continue
		}
		advice.Action = t.Text(advice.Title)
		advice.Title, advice.Cost, advice.HCL = advice.Action+result(advice.Cure, outcome, len(proven)), t.Text(advice.Cost), display.SafeLines(t.Secrets.Scrub(advice.HCL))
		for _, change := range one.to {
			if e := report.For(change); e != nil && !slices.Contains(e.Advice, advice) {
				e.Advice = append(e.Advice, advice)
			}
		}
		for _, move := range one.moves {
			report.Moves = append(report.Moves, cause.Move{From: t.Text(move.From), To: t.Text(move.To)})
		}
	}
}

// result ends the title of a piece of advice with what its trial showed.
func result(tried *cure.Cure, outcome cure.Outcome, together int) string {
	switch {
	case tried == nil:
		return " (not tried)"
	case tried.Goal == cure.CreateFirst:
		return ""
	case together == 1:
		return " (" + outcome.String() + ")"
	case tried.Goal == cure.Keep:
		return " (spares " + display.Count(len(tried.For), "object") + ")"
	}
	return " (with the other fixes, " + outcome.String() + ")"
}
