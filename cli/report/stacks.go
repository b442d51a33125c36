package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/inspect/changes"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// This file writes the answer about many stacks as text, Markdown, JSON, DOT and Mermaid. Files are named from the set's folder.

// What text and Markdown show of one stack before the rest is counted. JSON has it all.
const (
	shownChanges   = 12
	shownCauses    = 4
	shownStackGaps = 5
)

// Stacks writes the stacks in the order to apply them, with what changes in each and why.
func Stacks(out *Output, set *stackset.Set) error {
	switch out.Format {
	case JSON:
		return out.WriteJSON(stacksDocument(set))
	case DOT, Mermaid:
		out.Line(stacksDiagram(out.Format, set)...)
		return nil
	case Markdown:
		return stacksMarkdown(out, set)
	}
	return stacksText(out, set)
}

// stacksHeadline says what was read, what it is compared with, and how many stacks change.
func stacksHeadline(set *stackset.Set) string {
	return strings.Join(append([]string{display.Safe(set.Name)}, set.Facts()...), " · ")
}

// changeRow stands for the instances of a block that have the same action and note.
type changeRow struct {
	actions     model.Actions
	label, note string
}

// changeRows lists a stack's changes, the destructive ones first.
func changeRows(stack *stackset.Stack) (rows []changeRow) {
	type alike struct {
		block      model.Resource
		verb, note string
	}
	a := stack.Analysis
	for _, group := range memo.GroupBy(stack.Changes(), func(c *model.Change) alike { return alike{c.Address.Block(), c.Actions.Symbol(), changes.Note(a, c)} }) {
		row := changeRow{group[0].Actions, a.Label(group[0]), changes.Note(a, group[0])}
		if len(group) > 1 {
			instances := make([]model.Instance, len(group))
			for i, change := range group {
				instances[i] = change.Address.In(a.Module(change.Address.Module)).Instance(a.Key(change.Address.Key))
			}
			row.label = a.Text(display.Instances(instances))
		}
		rows = append(rows, row)
	}
	harm := func(row changeRow) int {
		return slices.IndexFunc([]bool{row.actions.Has(model.Delete), row.actions.Has(model.Update), true}, func(is bool) bool { return is })
	}
	slices.SortStableFunc(rows, func(a, b changeRow) int { return harm(a) - harm(b) })
	return rows
}

// causeLines draws the likely causes of a stack's changes.
func causeLines(out *Output, stack *stackset.Stack) (lines []string, err error) {
	why, err := stack.Why()
	if why == nil {
		return nil, err
	}
	groups := slices.DeleteFunc(stack.Causes(why), func(group *cause.Group) bool { return group.Alternative })
	causes := newCauses(out, stack.Analysis.Masker())
	for _, group := range groups[:min(len(groups), shownCauses)] {
		lines = append(lines, causes.Lines(group)...)
	}
	if len(groups) > shownCauses {
		lines = append(lines, "", stacksAndMore(len(groups)-shownCauses, "cause"))
	}
	return lines, nil
}

// consequence says what a gap may hide, and what to do about it.
func consequence(stack *stackset.Stack, gap model.Gap) string {
	switch {
	case stack.Analysis != nil:
		return strings.TrimSpace(stack.Analysis.Consequence(gap) + " " + gap.Next)
	case gap.Hides != 0:
		return "It may hide actions. " + gap.Next
	}
	return gap.Next
}

// sharedGap is a gap that reads the same in several stacks, such as a state that is not read. It is told once.
type sharedGap struct {
	model.Gap
	stacks []*stackset.Stack
}

// sortGaps parts the gaps that many stacks have from each stack's own.
func sortGaps(set *stackset.Set) (shared []sharedGap, own map[*stackset.Stack][]model.Gap) {
	const many = 3
	var all []sharedGap
	for _, stack := range set.Stacks {
		for _, gap := range analysis.Fold(stack.Gaps()) {
			all = append(all, sharedGap{gap, []*stackset.Stack{stack}})
		}
	}
	own = map[*stackset.Stack][]model.Gap{}
	for _, alike := range memo.GroupBy(all, func(gap sharedGap) string { return fmt.Sprint(gap.String(), gap.Hides) }) {
		joined := sharedGap{Gap: alike[0].Gap}
		for _, gap := range alike {
			if joined.stacks = append(joined.stacks, gap.stacks...); len(alike) < many {
				own[gap.stacks[0]] = append(own[gap.stacks[0]], gap.Gap)
			}
		}
		if joined.Reach = nil; len(alike) >= many {
			shared = append(shared, joined)
		}
	}
	for stack, gaps := range own {
		own[stack] = foldHarmless(gaps)
	}
	slices.SortStableFunc(shared, func(a, b sharedGap) int { return cmp.Compare(b.Hides, a.Hides) })
	return shared, own
}

// foldHarmless makes one of the gaps that hide nothing, where there are several.
func foldHarmless(gaps []model.Gap) []model.Gap {
	var subjects []string
	rest := slices.DeleteFunc(slices.Clone(gaps), func(gap model.Gap) bool {
		if gap.Hides == 0 && gap.Kind != model.GapFailed {
			subjects = append(subjects, gap.Subject)
		}
		return gap.Hides == 0 && gap.Kind != model.GapFailed
	})
	if len(subjects) < 2 {
		return gaps
	}
	return append(rest, model.Gap{Subject: display.List(subjects, 3), Detail: "these are not known", Next: "`planwalk list --stack NAME` has the details."})
}

func (g sharedGap) where() string {
	names := make([]string, len(g.stacks))
	for i, stack := range g.stacks {
		names[i] = display.Safe(stack.Name)
	}
	return "In " + display.List(names, 2) + "."
}

func stacksAndMore(count int, noun string) string {
	return "…and " + display.Count(count, "more "+noun) + "."
}
