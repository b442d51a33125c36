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
	shared, own := sortGaps(set)
	for _, stack := range set.Stacks {
		if err := stackText(out, stack, own[stack]); err != nil {
			return err
		}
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
	return nil
}

func stackText(out *Output, stack *stackset.Stack, gaps []model.Gap) error {
	rows := changeRows(stack)
	if len(rows)+len(gaps)+stack.Drifted() == 0 {
		return nil
	}
	out.Line(blank, display.Format("── %s · %s", public.Text(stack.Name), summaryOf(stack)).Bold())
	for _, row := range rows[:min(len(rows), shownChanges)] {
		out.Line(display.Format("%s %s  %s", sign(row.actions), row.label, row.note.Faint()))
	}
	if len(rows) > shownChanges {
		out.Line(display.Format("    %s", stacksAndMore(len(rows)-shownChanges, display.Lit("block"))))
	}
	out.Line(accessSection(Text, stack.Masker(), accessOf(stack))...)
	causes, err := causeLines(out, stack)
	SectionsText(out, stackDrift(stack))
	if out.Line(causes...); len(causes) > 0 && len(gaps) > 0 {
		out.Line(blank)
	}
	for _, gap := range gaps[:min(len(gaps), shownStackGaps)] {
		out.Line(gapText(stack.Masker(), gap, consequence(stack, gap))...)
	}
	if len(gaps) > shownStackGaps {
		out.Line(display.Format("    %s", stacksAndMore(len(gaps)-shownStackGaps, display.Lit("gap"))))
	}
	return err
}
