package report

import (
	"fmt"

	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

func stacksText(out *Output, set *stackset.Set) error {
	const nameColumn = 60
	out.Line(out.Bold(stacksHeadline(set)), "")
	width := 0
	for _, stack := range set.Stacks {
		width = max(width, min(nameColumn, display.Width(display.Safe(stack.Name))))
	}
	for _, stack := range set.Stacks {
		row, after := display.Pad(display.Safe(stack.Name), width)+"  "+stack.Summary(), ""
		if stack.Status() == stackset.Unchanged {
			row = out.Faint(row)
		}
		if len(stack.DependsOn) > 0 {
			after = " · after " + display.Safe(display.List(stack.DependsOn, 2))
		}
		out.Line(row + out.Faint(after))
	}
	for _, cycle := range set.Cycles {
		out.Line("")
		out.Line(hanging("↻ ", "These stacks wait for each other, so no order applies them: "+stackset.CycleText(cycle), out.Bold)...)
	}
	shared, own := sortGaps(set)
	for _, stack := range set.Stacks {
		if err := stackText(out, stack, own[stack]); err != nil {
			return err
		}
	}
	if len(shared) > 0 {
		out.Line("", out.Bold("What several stacks lack"))
	}
	for _, gap := range shared[:min(len(shared), 2*shownStackGaps)] {
		gapText(out, gap.Gap, gap.where()+" "+consequence(gap.stacks[0], gap.Gap))
	}
	if len(shared) > 2*shownStackGaps {
		out.Line("    " + stacksAndMore(len(shared)-2*shownStackGaps, "gap"))
	}
	return nil
}

func stackText(out *Output, stack *stackset.Stack, gaps []model.Gap) error {
	rows := changeRows(stack)
	if len(rows)+len(gaps) == 0 {
		return nil
	}
	out.Line("", out.Bold("── "+display.Safe(stack.Name)+" · "+stack.Summary()))
	for _, row := range rows[:min(len(rows), shownChanges)] {
		out.Line(out.tinted(row.actions, fmt.Sprintf("%3s", row.actions.Symbol())) + " " + row.label + "  " + out.Faint(row.note))
	}
	if len(rows) > shownChanges {
		out.Line("    " + stacksAndMore(len(rows)-shownChanges, "block"))
	}
	causes, err := causeLines(out, stack)
	if out.Line(causes...); len(causes) > 0 && len(gaps) > 0 {
		out.Line("")
	}
	for _, gap := range gaps[:min(len(gaps), shownStackGaps)] {
		gapText(out, gap, consequence(stack, gap))
	}
	if len(gaps) > shownStackGaps {
		out.Line("    " + stacksAndMore(len(gaps)-shownStackGaps, "gap"))
	}
	return err
}

func gapText(out *Output, gap model.Gap, rest string) {
	out.Line(hanging("  ? ", gap.Message()+".", func(text string) string { return text })...)
	out.Line(hanging("    ", rest, out.Faint)...)
}
