package report

import (
	"fmt"
	"strings"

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
	out.Line("### " + display.MarkdownText(stacksHeadline(set)))
	for _, cycle := range set.Cycles {
		out.Line("", "> **Cycle:** "+display.MarkdownText(stackset.CycleText(cycle)))
	}
	stacksTable(out, set)
	shared, own := sortGaps(set)
	size, left := 0, 0
	for _, stack := range set.Stacks {
		section, err := stackMarkdown(out, stack, own[stack])
		if err != nil {
			return err
		}
		if size += len(section); section != "" && size > sectionBytes {
			left++
		} else if section != "" {
			out.Line("", section)
		}
	}
	if left > 0 {
		out.Line("", "The details of "+display.Count(left, "more stack")+" do not fit. `planwalk stacks` shows them.")
	}
	if len(shared) > 0 {
		out.Line("", "#### What several stacks lack", "")
	}
	for _, gap := range shared[:min(len(shared), 2*shownStackGaps)] {
		out.Line(gapMarkdown(gap.Gap, gap.where()+" "+consequence(gap.stacks[0], gap.Gap)))
	}
	if len(shared) > 2*shownStackGaps {
		out.Line("", stacksAndMore(len(shared)-2*shownStackGaps, "gap"))
	}
	return nil
}

func stacksTable(out *Output, set *stackset.Set) {
	size, left, unchanged := 0, 0, 0
	for _, stack := range set.Stacks {
		if stack.Status() == stackset.Unchanged {
			unchanged++
			continue
		}
		if size == 0 {
			out.Line("", "| Stack | Changes | Applied after |", "| --- | --- | --- |")
		}
		row := fmt.Sprintf("| %s | %s | %s |", display.MarkdownCodeCell(stack.Name), display.MarkdownCell(stack.Summary()), display.MarkdownCell(display.List(stack.DependsOn, 3)))
		if size += len(row); size > tableBytes {
			left++
		} else {
			out.Line(row)
		}
	}
	if left > 0 {
		out.Line("", stacksAndMore(left, "stack"))
	}
	if unchanged > 0 {
		out.Line("", display.Count(unchanged, "unchanged stack")+" not shown.")
	}
}

func stackMarkdown(out *Output, stack *stackset.Stack, gaps []model.Gap) (string, error) {
	rows := changeRows(stack)
	if len(rows)+len(gaps) == 0 {
		return "", nil
	}
	lines := []string{"### " + display.MarkdownCode(stack.Name) + " · " + display.MarkdownText(stack.Summary()), ""}
	for _, row := range rows[:min(len(rows), shownChanges)] {
		lines = append(lines, strings.TrimSpace("- "+display.MarkdownText(row.actions.Verb())+" "+display.MarkdownCode(row.label)+" "+display.MarkdownText(row.note)))
	}
	if len(rows) > shownChanges {
		lines = append(lines, "- "+stacksAndMore(len(rows)-shownChanges, "block"))
	}
	causes, err := causeLines(out, stack)
	if lines = append(lines, causes...); len(gaps) > 0 {
		lines = append(lines, "", "#### What this answer lacks", "")
	}
	for _, gap := range gaps[:min(len(gaps), shownStackGaps)] {
		lines = append(lines, gapMarkdown(gap, consequence(stack, gap)))
	}
	if len(gaps) > shownStackGaps {
		lines = append(lines, "- "+stacksAndMore(len(gaps)-shownStackGaps, "gap"))
	}
	return strings.Join(lines, "\n"), err
}

func gapMarkdown(gap model.Gap, rest string) string {
	return "- " + display.MarkdownCode(gap.Subject) + ": " + display.MarkdownText(gap.Detail+". "+rest)
}
