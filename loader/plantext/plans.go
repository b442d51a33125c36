package plantext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"planwalk/model"
)

// Plan is one plan of a log.
type Plan struct {
	*model.Plan
	// Name is unique in the log. Unit is the folder that the log gives for the plan, with any ":workspace", or "".
	Name, Unit string
	// Engine is "" if the text does not tell.
	Engine model.Engine
}

// ErrNone says that the text has no part of a plan in it.
var ErrNone = errors.New("holds no plan")

var (
	errCutShort = errors.New("is a plan as text, but cut short: not one change in it is whole. " + giveAll[:len(giveAll)-1])
	errTooOld   = errors.New(`has a "Plan:" line, but none of its changes: it is cut short, or from before Terraform 0.12. ` + giveAll[:len(giveAll)-1])
)

// SawError reports whether an error message has gone by.
func (s *Scanner) SawError() bool { return s.sawError }

// Finish gives the plans in the order in which they begin, and one that has failed for each unit or job that came to none.
// One that is printed twice counts once. Given are the plans that the log holds as JSON, which take the place of their text.
// An error is worded to follow the name of the input.
func (s *Scanner) Finish(given ...Plan) ([]Plan, error) {
	if len(s.partial) > 0 && s.err == nil {
		s.endLine()
	}
	s.endSplice()
	s.endRecords()
	switch {
	case s.err != nil:
		return nil, s.err
	case !s.Begun() && given == nil && s.echo != nil:
		return s.echo.Finish()
	case !s.Begun() && given == nil:
		return nil, ErrNone
	}
	s.noteCutStrands()
	built := make(map[*draft]*model.Plan, len(s.drafts))
	for _, d := range s.drafts {
		built[d] = d.changes()
	}
	drafts := withoutRepeats(s.roll.call(s.withGiven(withoutSummaries(s.drafts, built), built, given)))
	switch first := drafts[0]; {
	case len(drafts) > maxPlans:
		return nil, errPlans
	case len(drafts) > 1 || first.isGiven:
	case !first.ended && !slices.ContainsFunc(first.entries, func(e *entry) bool { return e.values.closed }) && len(first.outputs) == 0:
		return nil, errCutShort
	case first.isEmpty() && first.totals != nil && *first.totals != totals{}:
		return nil, errTooOld
	}
	plans := make([]Plan, len(drafts))
	for i, name := range namesOf(drafts) {
		d := drafts[i]
		if built[d] == nil {
			built[d] = d.changes()
		}
		d.finish(built[d])
		plans[i] = Plan{built[d], name, d.name, d.engine}
	}
	return plans, nil
}

// noteCutStrands finds a plan that stopped while refreshing, under a wrapper that runs several side by side and gives each
// a prefix of its own. Where the plans have no words before them, such a prefix is only the markup around a first line.
func (s *Scanner) noteCutStrands() {
	hasWords := func(prefix string) bool {
		return jobIn(prefix)+unitIn(prefix) == "" && strings.ContainsFunc(wordsIn(prefix), unicode.IsLower)
	}
	if !slices.ContainsFunc(s.drafts, func(d *draft) bool { return (!d.isEmpty() || d.ids != nil) && hasWords(d.prefix) }) {
		return
	}
	for _, strand := range s.strands.byShape {
		if strand.plan == nil && strand.ids != nil && hasWords(strand.prefix) {
			s.roll.of(runKey{}).started = true
		}
	}
}

// withGiven puts each given plan in the place of the texts that show no other changes than it has.
func (s *Scanner) withGiven(drafts []*draft, built map[*draft]*model.Plan, given []Plan) []*draft {
	texts, wholes := drafts, []*draft(nil)
	for _, plan := range given {
		whole := &draft{name: plan.Unit, engine: plan.Engine, isGiven: true, ended: true, failed: plan.Errored}
		built[whole] = plan.Plan
		var changes map[string]bool
		if len(texts) > 0 {
			changes = changesOf(plan.Plan)
		}
		texts = slices.DeleteFunc(texts, func(d *draft) bool {
			// Only a text under the same name is the same plan again, since the plans of two units may be alike.
			if d.failed && !plan.Errored || whole.run != nil && (whole.run != d.run || len(given) > 1) || whole.name != "" && d.name != "" && whole.name != d.name {
				return false
			}
			shown := changesOf(built[d])
			for change := range shown {
				if !changes[change] {
					return false
				}
			}
			if len(shown) < len(changes) && d.ended && d.totals == nil {
				return false
			}
			whole.name, whole.prefix, whole.run = cmp.Or(whole.name, d.name), d.prefix, d.run
			return true
		})
		if whole.run == nil && whole.name != "" {
			whole.run = s.roll.of(runKey{name: whole.name})
		}
		if whole.run != nil {
			whole.run.plan(false)
		}
		wholes = append(wholes, whole)
	}
	return append(texts, wholes...)
}

func changesOf(plan *model.Plan) map[string]bool {
	changes := map[string]bool{}
	for _, change := range plan.Changes {
		if !change.Actions.Idle() {
			changes[change.Label()] = true
		}
	}
	return changes
}

// withoutSummaries drops each "Plan:" line that a comment repeats above or below its plan. A plan that lacks the line takes it.
func withoutSummaries(drafts []*draft, built map[*draft]*model.Plan) []*draft {
	found := map[totals][]*draft{}
	for _, d := range drafts {
		if !d.isEmpty() {
			counted := totalsOf(built[d])
			counted.forgets = 0
			found[counted] = append(found[counted], d)
			if d.totals != nil {
				found[*d.totals] = append(found[*d.totals], d)
			}
		}
	}
	kept := slices.DeleteFunc(slices.Clone(drafts), func(summary *draft) bool {
		if !summary.isEmpty() || summary.introduced && summary.totals != nil {
			return false
		}
		if summary.totals == nil { // An opening line with a prefix of its own, such as a code fence.
			return !summary.ended && summary.name == "" && len(found) > 0 && summary != drafts[len(drafts)-1]
		}
		for _, d := range found[*summary.totals] {
			if d.name == summary.name || summary.name == "" {
				d.totals, d.ended = cmp.Or(d.totals, summary.totals), true
				return true
			}
		}
		return false
	})
	return kept
}

// withoutRepeats keeps one of a plan that `plan` prints and `apply` or `show` prints again.
func withoutRepeats(drafts []*draft) []*draft {
	type identity struct {
		name          string
		sum           uint64
		totals        totals
		ended, failed bool
	}
	first := map[identity]*draft{}
	return slices.DeleteFunc(drafts, func(d *draft) bool {
		key := identity{d.name, d.sum, *cmp.Or(d.totals, &totals{}), d.ended, d.failed}
		if d.isGiven || d.run != nil && !d.run.planned {
			return false
		}
		if earlier := first[key]; earlier != nil {
			earlier.partial, earlier.lack = earlier.partial || d.partial, cmp.Or(earlier.lack, d.lack)
			return true
		}
		first[key] = d
		return false
	})
}

// namesOf calls a plan by its unit, else by its prefix if that is its own, else by its place in the log.
func namesOf(drafts []*draft) []string {
	prefixes, taken := map[string]int{}, map[string]bool{}
	for _, d := range drafts {
		prefixes[wordsIn(d.prefix)]++
	}
	names := make([]string, len(drafts))
	for i, d := range drafts {
		name := d.name
		if words := wordsIn(d.prefix); name == "" && prefixes[words] == 1 {
			name = words
		}
		names[i] = cmp.Or(name, fmt.Sprintf("plan-%d", i+1))
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s-%d", cmp.Or(name, "plan"), n)
		}
		taken[names[i]] = true
	}
	return names
}
