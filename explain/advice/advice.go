// Package advice says what can be done about a change, and warns of what it destroys. It never writes to the user's files.
package advice

import (
	"slices"
	"sync"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/risk"
	"planwalk/explain/shift"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Adviser advises on one plan.
type Adviser struct {
	*facts.Facts
	shifts   *shift.Finder
	clashing memo.Cache[model.Resource, bool]
	empty    memo.Cache[model.Module, bool]
	// takesAName has the changes whose new object is named as one that is deleted.
	takesAName func() map[*model.Change]bool
}

// New returns an adviser.
func New(known *facts.Facts, shifts *shift.Finder) *Adviser {
	return &Adviser{Facts: known, shifts: shifts, takesAName: sync.OnceValue(func() map[*model.Change]bool {
		takers := map[*model.Change]bool{}
		for _, pair := range risk.SameNames(known.Plan, known.Now.Config) {
			takers[pair.New] = true
		}
		return takers
	})}
}

// Advise adds warnings, notes and advice to each explanation, and the moves to the report.
func (t *Adviser) Advise(report *cause.Report) {
	offered := t.adviseRenames(report)
	rewrites := map[string]cause.Advice{}
	for _, e := range report.Changes {
		for _, level := range shift.CountLevels(e.Change.Address) {
			subject := level.Subject(e.Change.Address)
			if !e.Change.Actions.Has(model.Delete) || !slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Kind == cause.IndexShift && c.Subject == t.Text(subject) }) {
				continue
			}
			if _, done := rewrites[subject]; !done && len(t.shifts.ShiftOf(level).Involved) > 0 {
				advice, moves := t.forEachAdvice(e, level)
				rewrites[subject], report.Moves = t.cleared(advice), append(report.Moves, moves...)
			}
			if advice, ok := rewrites[subject]; ok {
				offered[e.Change] = append(offered[e.Change], advice)
			}
		}
		e.Advice = offered[e.Change]
		for _, one := range e.Causes {
			for _, advice := range one.Advice {
				e.Advice = append(e.Advice, t.cleared(advice))
			}
		}
		if len(e.Advice) == 0 && e.Change.Certain() && e.Change.Actions.Replaces() && !slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Kind == cause.IndexShift }) {
			e.Advice = t.forReplacement(e)
		}
		t.remark(e)
	}
	for i, move := range report.Moves {
		report.Moves[i] = cause.Move{From: t.Text(move.From), To: t.Text(move.To)}
	}
}

func (t *Adviser) cleared(advice cause.Advice) cause.Advice {
	advice.Title, advice.Cost, advice.HCL = t.Text(advice.Title), t.Text(advice.Cost), display.SafeLines(t.Secrets.Scrub(advice.HCL))
	return advice
}
