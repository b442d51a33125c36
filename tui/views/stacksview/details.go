package stacksview

import (
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/risk"
	"planwalk/repo/stackset"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// What is shown of one stack before the rest is counted. Its own views have it all.
const (
	shownCauses  = 5
	shownChanges = 30
)

func (v *stacksView) detailLines(stack *stackset.Stack, width int) []widget.Line {
	if stack == nil {
		return widget.Muted.Wrap("The change does nothing to these stacks. Each can still be opened, and saving a file predicts again.", width)
	}
	summary := stack.Summary()
	return shell.Paragraphs(
		widget.Bold.Wrap(strings.ToUpper(summary[:1])+summary[1:], width),
		v.causeLines(stack, width), gapLines(stack, width), changeLines(stack, width), v.setupLines(stack, width),
	)
}

func (v *stacksView) causeLines(stack *stackset.Stack, width int) (lines []widget.Line) {
	why := v.whyOf(stack)
	if why == nil {
		return nil
	}
	groups := slices.DeleteFunc(stack.Causes(why), func(group *cause.Group) bool { return group.Alternative })
	for _, group := range groups[:min(len(groups), shownCauses)] {
		bullet, style := "● ", widget.Accent
		if !group.Certain {
			bullet, style = "○ ", widget.Warning
		}
		found := widget.Hang(style.Line(bullet), style|widget.Bold, group.Sentence(), width)
		facts := []string{cause.Values(group.Before, group.After, max(12, width/2-4)), display.Location(group.Range)}
		for _, fact := range facts {
			if fact != "" && fact != group.Subject {
				found = append(found, widget.Hang(widget.Plain.Line("  "), widget.Plain, fact, width)...)
			}
		}
		lines = shell.Paragraphs(lines, append(found, chainLines(group.Effects, "  ", width)...))
	}
	if len(groups) > shownCauses {
		lines = append(lines, widget.Muted.Line("…and "+display.Count(len(groups)-shownCauses, "more cause")))
	}
	return lines
}

// chainLines draws only the steps at which a chain leaves a stack, and those at which it changes an object of this one.
func chainLines(nodes []*cause.Node, indent string, width int) (lines []widget.Line) {
	for _, node := range nodes {
		below, arrow := indent, widget.Muted.Line(indent+"╰▶ ")
		leaves := node.Stack != "" && slices.ContainsFunc(node.Children, func(next *cause.Node) bool { return next.Stack != node.Stack })
		switch {
		case len(node.Changes) > 0:
			line := arrow.Join(shell.Sign(node.Changes[0])).Add(widget.Plain, " ").Add(widget.Address, node.Label)
			if risk.LosesData(node.Changes[0]) {
				line = line.Add(widget.Failure|widget.Bold, "  loses data")
			}
			lines, below = append(lines, line.Truncate(width)), indent+"  "
		case leaves:
			lines, below = append(lines, arrow.Add(widget.Address, node.Label).Add(widget.Muted, "  "+node.Note).Truncate(width)), indent+"  "
		}
		if lines = append(lines, chainLines(node.Children, below[:min(len(below), width/3)], width)...); len(lines) > shownChanges {
			return append(lines[:shownChanges], widget.Muted.Line(indent+"…"))
		}
	}
	return lines
}

func changeLines(stack *stackset.Stack, width int) (lines []widget.Line) {
	changes := stack.Changes()
	for _, change := range changes[:min(len(changes), shownChanges)] {
		line := shell.Sign(change).Fit(4).Add(widget.Address, stack.Analysis.Label(change))
		if !change.Certain() {
			line = line.Add(widget.Warning, "  not certain")
		}
		lines = append(lines, line.Truncate(width))
	}
	if len(changes) > shownChanges {
		lines = append(lines, widget.Muted.Line("…and "+display.Count(len(changes)-shownChanges, "more change")))
	}
	return lines
}

func gapLines(stack *stackset.Stack, width int) (lines []widget.Line) {
	for _, gap := range analysis.Fold(stack.Gaps()) {
		style := widget.Read
		if gap.Hides != 0 {
			style = widget.Warning
		}
		lines = slices.Concat(lines, widget.Hang(style.Line("? "), style, gap.Message()+".", width), widget.Hang(widget.Plain.Line("  "), widget.Muted, gap.Next, width))
	}
	return lines
}

func (v *stacksView) setupLines(stack *stackset.Stack, width int) []widget.Line {
	var after, before []string
	for _, name := range stack.DependsOn {
		after = append(after, strings.TrimPrefix(name, v.prefix))
	}
	for _, other := range v.stacks.Set().Stacks {
		if slices.Contains(other.DependsOn, stack.Name) {
			before = append(before, strings.TrimPrefix(other.Name, v.prefix))
		}
	}
	fact := func(label string, names ...string) []widget.Line {
		return shell.FactLines(label, widget.Plain, display.List(names, 12), width)
	}
	return slices.Concat(fact("Depends on", after...), fact("Needed by", before...), fact("Workspace", stack.Workspace), fact("Variables", stack.VarFiles...), fact("Backend", stack.BackendFiles...))
}
