package report

import (
	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

func stacksText(out *Output, set *stackset.Set) error {
	const nameColumn = 60
	out.Line(stacksHeadline(set).Bold(), blank)
	width := 0
	for _, stack := range set.Stacks {
		width = max(width, min(nameColumn, public.Text(stack.Name).Width()))
	}
	for _, stack := range set.Stacks {
		row, after := display.Format("%s  %s", public.Text(stack.Name).Pad(width), summaryOf(stack)), blank
		if stack.Status() == stackset.Unchanged {
			row = row.Faint()
		}
		if len(stack.DependsOn) > 0 {
			after = display.Format(" · after %s", display.Listed(public.Texts(stack.DependsOn), 2))
		}
		out.Line(display.Concat(row, after.Faint()))
	}
	for _, cycle := range set.Cycles {
		out.Line(blank)
		out.Line(hanging(display.Lit("↻ "), display.Format("These stacks wait for each other, so no order applies them: %s", public.Text(stackset.CycleText(cycle))), display.Text.Bold)...)
	}
	shared, own, harmless := sortGaps(set)
	sections, err := stackSections(set, func(stack *stackset.Stack) ([]display.Text, error) { return stackText(out, stack, own[stack]) })
	for _, section := range sections {
		out.Line(blank, display.Format("── %s", section.title(plain, plain)).Bold(), section.body)
	}
	if len(shared) > 0 {
		out.Line(blank, display.Lit("What several stacks lack").Bold())
	}
	for _, gap := range shared[:min(len(shared), 2*shownStackGaps)] {
		out.Line(gapText(gap.stacks[0].Masker(), gap.Gap, gap.advice())...)
	}
	if len(shared) > 2*shownStackGaps {
		out.Line(display.Format("    %s", stacksAndMore(len(shared)-2*shownStackGaps, display.Lit("gap"))))
	}
	if harmless != nil {
		out.Line(blank, harmlessLine(Text, harmless))
	}
	return err
}

func stackText(out *Output, stack *stackset.Stack, gaps []model.Gap) (lines []display.Text, err error) {
	rows := changeRows(stack)
	if len(rows)+len(gaps)+stack.Drifted() == 0 {
		return nil, nil
	}
	for _, row := range rows[:min(len(rows), shownChanges)] {
		lines = append(lines, display.Format("%s %s  %s", sign(row.actions), row.label, row.note.Faint()))
	}
	if len(rows) > shownChanges {
		lines = append(lines, display.Format("    %s", stacksAndMore(len(rows)-shownChanges, display.Lit("block"))))
	}
	lines = append(lines, accessSection(Text, stack.Masker(), accessOf(stack))...)
	for _, drifted := range stackDrift(stack) {
		lines = append(lines, drifted.text()...)
	}
	causes, err := causeLines(out, stack)
	if lines = append(lines, causes...); len(causes) > 0 && len(gaps) > 0 {
		lines = append(lines, blank)
	}
	for _, gap := range gaps[:min(len(gaps), shownStackGaps)] {
		lines = append(lines, gapText(stack.Masker(), gap, consequence(stack, gap))...)
	}
	if len(gaps) > shownStackGaps {
		lines = append(lines, display.Format("    %s", stacksAndMore(len(gaps)-shownStackGaps, display.Lit("gap"))))
	}
	return lines, err
}
