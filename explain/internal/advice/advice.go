// Package advice says what can be done about a change, and warns of what it destroys. It never writes to the user's files.
package advice

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/explain/internal/cause"
	"planwalk/explain/internal/facts"
	"planwalk/explain/internal/shift"
	"planwalk/internal/risk"
	"planwalk/model"
)

// Adviser advises on one plan.
type Adviser struct {
	*facts.Facts
	shifts *shift.Finder
}

// New returns an adviser.
func New(known *facts.Facts, shifts *shift.Finder) *Adviser { return &Adviser{known, shifts} }

// Advise adds warnings, notes and advice to each explanation, and the moves to the report.
func (t *Adviser) Advise(report *cause.Report) {
	offered := map[*model.Change][]cause.Advice{}
	t.adviseRenames(report, offered)
	rewrites := map[string]cause.Advice{}
	for _, e := range report.Changes {
		for _, level := range shift.CountLevels(e.Change.Address) {
			subject := level.Subject(e.Change.Address)
			if !e.Change.Actions.Has(model.Delete) || !slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Kind == cause.IndexShift && c.Subject == t.Text(subject) }) {
				continue
			}
			if _, done := rewrites[subject]; !done && len(t.shifts.ShiftOf(level).Involved) > 0 {
				advice, moves := t.forEachAdvice(e.Change.Address, level)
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
		if len(e.Advice) == 0 && e.Change.Actions.Replaces() && !slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Kind == cause.IndexShift }) {
			e.Advice = t.lifecycleAdvice(e)
		}
		t.remark(e)
	}
	for i, move := range report.Moves {
		report.Moves[i] = cause.Move{From: t.Text(move.From), To: t.Text(move.To)}
	}
}

// adviseRenames offers one set of moved blocks for each block that loses objects to another address.
func (t *Adviser) adviseRenames(report *cause.Report, offered map[*model.Change][]cause.Advice) {
	renames := (&risk.RenameFinder{Plan: t.Plan, Config: t.Now.Config, Catalog: t.Now.Catalog, Suppose: t.Suppose}).Find()
	moves := map[model.Resource][]cause.Move{}
	for _, pair := range renames {
		move := cause.Move{From: pair.Old.Address.String(), To: pair.New.Address.String()}
		report.Moves = append(report.Moves, move)
		moves[pair.Old.Address.Block()] = append(moves[pair.Old.Address.Block()], move)
	}
	advice := map[model.Resource]cause.Advice{}
	for block, list := range moves {
		advice[block] = t.cleared(cause.Advice{
			Title: "Move " + block.String() + " instead: the plan deletes and creates the same thing",
			Cost:  "Nothing, if it is the same thing. This goes in the root module.",
			HCL:   movedBlocks(list),
		})
	}
	for _, pair := range renames {
		offered[pair.Old] = append(offered[pair.Old], advice[pair.Old.Address.Block()])
	}
}

func (t *Adviser) cleared(advice cause.Advice) cause.Advice {
	advice.Title, advice.Cost, advice.HCL = t.Text(advice.Title), t.Text(advice.Cost), display.SafeLines(t.Secrets.Scrub(advice.HCL))
	return advice
}

func (t *Adviser) lifecycleAdvice(e *cause.Explanation) []cause.Advice {
	address := e.Change.Address
	lifecycle := func(line string) string {
		return shift.ResourceHeader(address) + " {\n  lifecycle {\n    " + line + "\n  }\n}"
	}
	var advice []cause.Advice
	if paths := ignorable(e); paths != nil {
		list := strings.Join(paths, ", ")
		advice = append(advice, t.cleared(cause.Advice{
			Title:   fmt.Sprintf("Keep %s: ignore_changes = [%s]", address.Block(), list),
			Cost:    "Later changes of it are ignored too, until something else replaces the object.",
			HCL:     lifecycle("ignore_changes = [" + list + "]"),
			InTitle: true,
		}))
	}
	if e.Change.Actions[0] == model.Delete && model.IsCloud(address.Type) && !risk.LosesData(e.Change) {
		advice = append(advice, t.cleared(cause.Advice{
			Title:   fmt.Sprintf("Shorten the outage of %s: create_before_destroy", address.Block()),
			Cost:    "Names must not clash. It spreads to dependencies, and skips destroy-time provisioners.",
			HCL:     lifecycle("create_before_destroy = true"),
			InTitle: true,
		}))
	}
	return advice
}

// ignorable lists the arguments that force a replacement, if ignoring them would be sound: none follows from
// another resource's change, which would leave the object pointing at something that is gone.
func ignorable(e *cause.Explanation) []string {
	var paths []string
	for _, one := range e.Causes {
		chain := one.Chain()
		if len(chain) == 0 || len(one.Last.Path) == 0 || one.Last.Note != cause.ForcesReplacement ||
			slices.ContainsFunc(chain[:len(chain)-1], func(s *cause.Step) bool { return s.Object != nil && s.Object.Mode == model.Managed }) {
			return nil
		}
		// Only a map's key can be ignored apart from the rest.
		path := one.Last.Path
		name, _ := path[0].Name()
		if len(path) == 2 && slices.Contains([]string{"triggers", "keepers", "tags", "labels"}, name) {
			name += path[1].String()
		}
		paths = append(paths, name)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
