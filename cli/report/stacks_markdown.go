package report

import (
	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// The table and the sections together stay within the 65,536 characters of a pull request comment.
const (
	tableBytes   = 20_000
	sectionBytes = 30_000
)

func stacksMarkdown(out *Output, set *stackset.Set) error {
	out.Line(display.Format("### %s", stacksHeadline(set).Markdown()))
	for _, cycle := range set.Cycles {
		out.Line(blank, display.Format("> **Cycle:** %s", public.Text(stackset.CycleText(cycle)).Markdown()))
	}
	stacksTable(out, set)
	shared, own, harmless := sortGaps(set)
	size, left := 0, 0
	sections, err := stackSections(set, func(stack *stackset.Stack) ([]display.Text, error) { return stackMarkdown(out, stack, own[stack]) })
	for _, section := range sections {
		text := display.Format("### %s\n\n%s", section.title(display.Text.MarkdownCode, display.Text.Markdown), section.body)
		if size += len(text.String()); size > sectionBytes {
			left += len(section.stacks)
		} else {
			out.Line(blank, text)
		}
	}
	if left > 0 {
		out.Line(blank, display.Format("The details of %s do not fit. `planwalk stacks` shows them.", display.Quantity(left, "more stack")))
	}
	if len(shared) > 0 {
		out.Line(blank, display.Lit("#### What several stacks lack"), blank)
	}
	for _, gap := range shared[:min(len(shared), 2*shownStackGaps)] {
		out.Line(gapMarkdown(gap.stacks[0].Masker(), gap.Gap, gap.advice()))
	}
	if len(shared) > 2*shownStackGaps {
		out.Line(blank, stacksAndMore(len(shared)-2*shownStackGaps, display.Lit("gap")))
	}
	if harmless != nil {
		out.Line(blank, harmlessLine(Markdown, harmless))
	}
	return err
}

func stacksTable(out *Output, set *stackset.Set) {
	size, left, unchanged := 0, 0, 0
	for _, stack := range set.Stacks {
		if stack.Status() == stackset.Unchanged && stack.Drifted() == 0 {
			unchanged++
			continue
		}
		if size == 0 {
			out.Line(blank, display.Lit("| Stack | Changes | Applied after |"), display.Lit("| --- | --- | --- |"))
		}
		row := display.Format("| %s | %s | %s |", public.Text(stack.Name).MarkdownCodeCell(), summaryOf(stack).MarkdownCell(),
			display.Listed(public.Texts(stack.DependsOn), 3).MarkdownCell())
		if size += len(row.String()); size > tableBytes {
			left++
		} else {
			out.Line(row)
		}
	}
	if left > 0 {
		out.Line(blank, stacksAndMore(left, display.Lit("stack")))
	}
	if unchanged > 0 {
		out.Line(blank, display.Format("%s not shown.", display.Quantity(unchanged, "unchanged stack")))
	}
}

func stackMarkdown(out *Output, stack *stackset.Stack, gaps []model.Gap) (lines []display.Text, err error) {
	rows := changeRows(stack)
	if len(rows)+len(gaps)+stack.Drifted() == 0 {
		return nil, nil
	}
	for _, row := range rows[:min(len(rows), shownChanges)] {
		lines = append(lines, display.Format("- %s %s %s", public.Text(row.actions.Verb()).Markdown(), row.label.MarkdownCode(), row.note.Markdown()).TrimRight(" "))
	}
	if len(rows) > shownChanges {
		lines = append(lines, display.Format("- %s", stacksAndMore(len(rows)-shownChanges, display.Lit("block"))))
	}
	lines = append(lines, accessSection(Markdown, stack.Masker(), accessOf(stack))...)
	for _, drifted := range stackDrift(stack) {
		lines = append(lines, drifted.markdown()...)
	}
	causes, err := causeLines(out, stack)
	if lines = append(lines, causes...); len(gaps) > 0 {
		lines = append(lines, blank, display.Lit("#### What this answer lacks"), blank)
	}
	for _, gap := range gaps[:min(len(gaps), shownStackGaps)] {
		lines = append(lines, gapMarkdown(stack.Masker(), gap, consequence(stack, gap)))
	}
	if len(gaps) > shownStackGaps {
		lines = append(lines, display.Format("- %s", stacksAndMore(len(gaps)-shownStackGaps, display.Lit("gap"))))
	}
	return lines, err
}
