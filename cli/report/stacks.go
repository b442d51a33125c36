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
	listed := stack.Changes()
	if tags := slices.DeleteFunc(slices.Clone(listed), func(c *model.Change) bool { return !changes.OnlyTags(a, c) }); len(tags) > 1 {
		words := changes.TagWords(each(tags, func(c *model.Change) []display.Leaf { return changes.Leaves(a, c) }))
		rows = append(rows, changeRow{tags[0].Actions, display.Quantity(len(tags), "resource"), display.Format("only tags change: %s", words)})
		listed = slices.DeleteFunc(listed, func(c *model.Change) bool { return changes.OnlyTags(a, c) })
	}
	for _, group := range memo.GroupBy(listed, func(c *model.Change) alike { return alike{c.Address.Block(), c.Actions.Symbol(), changes.Note(a, c)} }) {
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
	causes := newCauses(out.Format, stack.Analysis)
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

// sortGaps parts the gaps that many stacks have from each stack's own, and from the subjects of those that hide nothing.
func sortGaps(set *stackset.Set) (shared []sharedGap, own map[*stackset.Stack][]model.Gap, harmless []display.Text) {
	const many = 3
	var all []sharedGap
	for _, stack := range set.Stacks {
		grave, subjects := withoutHarmless(stack.Masker(), analysis.Fold(stack.Gaps()))
		harmless = append(harmless, subjects...)
		for _, gap := range grave {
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
	slices.SortStableFunc(shared, func(a, b sharedGap) int { return cmp.Compare(b.Hides, a.Hides) })
	return shared, own, harmless
}

// stackSection is what is told of one stack, or of several for which it reads the same.
type stackSection struct {
	stacks []*stackset.Stack
	body   display.Text
}

func stackSections(set *stackset.Set, body func(*stackset.Stack) ([]display.Text, error)) (sections []stackSection, err error) {
	at := map[display.Text]int{}
	for _, stack := range set.Stacks {
		lines, err := body(stack)
		if err != nil {
			return nil, err
		} else if lines == nil {
			continue
		}
		text := display.Join(lines, "\n")
		key := display.Concat(summaryOf(stack), text)
		if _, seen := at[key]; !seen {
			at[key], sections = len(sections), append(sections, stackSection{body: text})
		}
		sections[at[key]].stacks = append(sections[at[key]].stacks, stack)
	}
	return sections, nil
}

// title names the stacks, each spelled by name, and counts what changes in one.
func (s stackSection) title(name, prose func(display.Text) display.Text) display.Text {
	names := each(s.stacks, func(stack *stackset.Stack) display.Text { return name(public.Text(stack.Name)) })
	return display.Format("%s · %s%s", display.Listed(names, 3), prose(summaryOf(s.stacks[0])), either(len(names) > 1, display.Lit(" in each"), blank))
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
