package report

import (
	"cmp"
	"fmt"
	"slices"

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
func stacksHeadline(set *stackset.Set) display.Text {
	return display.Join(public.Texts(append([]string{set.Name}, set.Facts()...)), " · ")
}

// changeRow stands for the instances of a block that have the same action and note.
type changeRow struct {
	actions     model.Actions
	label, note display.Text
}

// changeRows lists a stack's changes, the destructive ones first.
func changeRows(stack *stackset.Stack) (rows []changeRow) {
	type alike struct {
		block      model.Resource
		verb, note string
	}
	a := stack.Analysis
	for _, group := range memo.GroupBy(stack.Changes(), func(c *model.Change) alike { return alike{c.Address.Block(), c.Actions.Symbol(), changes.Note(a, c)} }) {
		row := changeRow{group[0].Actions, a.Masker().Label(group[0]), a.Masker().Text(changes.Note(a, group[0]))}
		if len(group) > 1 {
			instances := make([]model.Instance, len(group))
			for i, change := range group {
				instances[i] = change.Address.In(a.Module(change.Address.Module)).Instance(a.Key(change.Address.Key))
			}
			row.label = a.Masker().Text(display.Instances(instances))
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
func causeLines(out *Output, stack *stackset.Stack) (lines []display.Text, err error) {
	why, err := stack.Why()
	if why == nil {
		return nil, err
	}
	groups := slices.DeleteFunc(stack.Causes(why), func(group *cause.Group) bool { return group.Alternative })
	causes := newCauses(out.Format, stack.Masker())
	for _, group := range groups[:min(len(groups), shownCauses)] {
		lines = append(lines, causes.Lines(group)...)
	}
	if len(groups) > shownCauses {
		lines = append(lines, blank, stacksAndMore(len(groups)-shownCauses, display.Lit("cause")))
	}
	return lines, nil
}

// consequence says what a gap may hide, and what to do about it.
func consequence(stack *stackset.Stack, gap model.Gap) display.Text {
	next := stack.Masker().Block(gap.Next)
	switch {
	case stack.Analysis != nil:
		return joined(space, stack.Masker().Text(stack.Analysis.Consequence(gap)), next)
	case gap.Hides != 0:
		return display.Format("It may hide actions. %s", next)
	}
	return next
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

func stacksAndMore(count int, noun display.Text) display.Text {
	return display.Format("%s.", more(count, noun))
}

func summaryOf(stack *stackset.Stack) display.Text { return stack.Masker().Text(stack.Summary()) }

// advice says where the gap is, and then its consequence.
func (g sharedGap) advice() display.Text {
	names := each(g.stacks, func(stack *stackset.Stack) display.Text { return public.Text(stack.Name) })
	return display.Format("In %s. %s", display.Listed(names, 2), consequence(g.stacks[0], g.Gap))
}
