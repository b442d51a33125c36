package plantext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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

// Several is the error of a reader that wants one plan, for a log that holds more.
type Several struct{ Plans []Plan }

func (s *Several) Error() string { return fmt.Sprintf("holds %d plans as text", len(s.Plans)) }

// ErrNone says that the text has no part of a plan in it.
var ErrNone = errors.New("holds no plan")

var (
	errCutShort = errors.New("is a plan as text, but cut short: not one change in it is whole. " + giveAll[:len(giveAll)-1])
	errTooOld   = errors.New(`has a "Plan:" line, but none of its changes: it is cut short, or from before Terraform 0.12. ` + giveAll[:len(giveAll)-1])
)

// SawError reports whether an error message has gone by.
func (s *Scanner) SawError() bool { return s.sawError }

// Finish gives the plans in the order in which they begin. One that is printed twice counts once.
// An error is worded to follow the name of the input.
func (s *Scanner) Finish() ([]Plan, error) {
	if len(s.partial) > 0 && s.err == nil {
		s.endLine()
	}
	switch {
	case s.err != nil:
		return nil, s.err
	case !s.Begun():
		return nil, ErrNone
	}
	s.addFailures()
	built := make(map[*draft]*model.Plan, len(s.drafts))
	for _, d := range s.drafts {
		built[d] = d.changes()
	}
	drafts := withoutRepeats(withoutSummaries(s.drafts, built))
	switch first := drafts[0]; {
	case len(drafts) > maxPlans:
		return nil, errPlans
	case len(drafts) > 1:
	case !first.ended && !slices.ContainsFunc(first.entries, func(e *entry) bool { return e.values.closed }) && len(first.outputs) == 0:
		return nil, errCutShort
	case first.isEmpty() && first.totals != nil && *first.totals != totals{}:
		return nil, errTooOld
	}
	plans := make([]Plan, len(drafts))
	for i, name := range namesOf(drafts) {
		d := drafts[i]
		d.finish(built[d])
		plans[i] = Plan{built[d], name, d.name, d.engine}
	}
	return plans, nil
}

// addFailures adds a plan that failed for each unit that has an error and no plan, so that it does not pass for unchanged.
func (s *Scanner) addFailures() {
	planned := map[string]bool{}
	for _, d := range s.drafts {
		planned[d.name] = true
	}
	for _, name := range s.failures {
		if !planned[name] && !planned[""] {
			s.drafts, planned[name] = append(s.drafts, &draft{name: name, ended: true, failed: true}), true
		}
	}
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
		if earlier := first[key]; earlier != nil {
			earlier.partial = earlier.partial || d.partial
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
