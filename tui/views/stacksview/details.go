package stacksview

import (
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/risk"
	"planwalk/model"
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
		return widget.Muted.Wrap(display.Lit("The change does nothing to these stacks. Each can still be opened, and saving a file predicts again."), width)
	}
	mask := v.maskOf(stack)
	return shell.Paragraphs(
		widget.Bold.Wrap(mask.Block(stack.Summary()).Capitalized(), width),
		v.causeLines(stack, width), gapLines(mask, stack, width), changeLines(mask, stack, width), v.setupLines(stack, width),
	)
}

// maskOf knows the stack's own secrets, if it could be read.
func (v *stacksView) maskOf(stack *stackset.Stack) display.Masker {
	if stack.Analysis == nil {
		return v.shell.Mask()
	}
	return stack.Analysis.Masker()
}

func (v *stacksView) causeLines(stack *stackset.Stack, width int) (lines []widget.Line) {
	mask := v.maskOf(stack)
	why := v.whyOf(stack)
	if why == nil {
		return nil
	}
	groups := slices.DeleteFunc(stack.Causes(why), func(group *cause.Group) bool { return group.Alternative })
	for _, group := range groups[:min(len(groups), shownCauses)] {
		bullet, style := display.Lit("● "), widget.Accent
		if !group.Certain {
			bullet, style = display.Lit("○ "), widget.Warning
		}
		found := widget.Hang(style.Line(bullet), style|widget.Bold, mask.Block(group.Sentence()), width)
		facts := []display.Text{mask.Block(cause.Values(group.Before, group.After, max(12, width/2-4))), mask.Location(group.Range)}
		for _, fact := range facts {
			if !fact.IsZero() && fact.String() != group.Subject {
				found = append(found, widget.Hang(widget.Plain.Line(display.Lit("  ")), widget.Plain, fact, width)...)
			}
		}
		lines = shell.Paragraphs(lines, append(found, chainLines(mask, group.Effects, 2, width)...))
	}
	if len(groups) > shownCauses {
		lines = append(lines, widget.Muted.Line(display.Format("…and %s", display.Quantity(len(groups)-shownCauses, "more cause"))))
	}
	return lines
}

// chainLines draws only the steps at which a chain leaves a stack, and those at which it changes an object of this one.
func chainLines(mask display.Masker, nodes []*cause.Node, indent, width int) (lines []widget.Line) {
	for _, node := range nodes {
		below, arrow := indent, widget.Muted.Line(display.Format("%s╰▶ ", display.Repeat(" ", indent)))
		leaves := node.Stack != "" && slices.ContainsFunc(node.Children, func(next *cause.Node) bool { return next.Stack != node.Stack })
		switch {
		case len(node.Changes) > 0:
			line := arrow.Join(shell.Sign(node.Changes[0])).Add(widget.Plain, display.Lit(" ")).Add(widget.Address, mask.Text(node.Label))
			if risk.LosesData(node.Changes[0]) {
				line = line.Add(widget.Failure|widget.Bold, display.Lit("  loses data"))
			}
			lines, below = append(lines, line.Truncate(width)), indent+2
		case leaves:
			lines, below = append(lines, arrow.Add(widget.Address, mask.Text(node.Label)).Add(widget.Muted, display.Format("  %s", mask.Text(node.Note))).Truncate(width)), indent+2
		}
		if lines = append(lines, chainLines(mask, node.Children, min(below, width/3), width)...); len(lines) > shownChanges {
			return append(lines[:shownChanges], widget.Muted.Line(display.Format("%s…", display.Repeat(" ", indent))))
		}
	}
	return lines
}

func changeLines(mask display.Masker, stack *stackset.Stack, width int) (lines []widget.Line) {
	changes := stack.Changes()
	for _, change := range changes[:min(len(changes), shownChanges)] {
		line := shell.Sign(change).Fit(4).Add(widget.Address, mask.Label(change))
		if !change.Certain() {
			line = line.Add(widget.Warning, display.Lit("  not certain"))
		}
		lines = append(lines, line.Truncate(width))
	}
	if len(changes) > shownChanges {
		lines = append(lines, widget.Muted.Line(display.Format("…and %s", display.Quantity(len(changes)-shownChanges, "more change"))))
	}
	return lines
}

func gapLines(mask display.Masker, stack *stackset.Stack, width int) []widget.Line {
	return foldedGapLines(mask, analysis.Fold(stack.Gaps()), width)
}

func foldedGapLines(mask display.Masker, gaps []model.Gap, width int) (lines []widget.Line) {
	for _, gap := range gaps {
		style := widget.Read
		if gap.Hides != 0 {
			style = widget.Warning
		}
		lines = slices.Concat(lines, widget.Hang(style.Line(display.Lit("? ")), style, display.Format("%s.", mask.Block(gap.Message())), width),
			widget.Hang(widget.Plain.Line(display.Lit("  ")), widget.Muted, mask.Block(gap.Next), width))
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
	fact := func(label display.Text, names ...string) []widget.Line {
		return shell.FactLines(label, widget.Plain, display.Listed(v.shell.Mask().Texts(names), 12), width)
	}
	return slices.Concat(fact(display.Lit("Depends on"), after...), fact(display.Lit("Needed by"), before...),
		fact(display.Lit("Workspace"), stack.Workspace), fact(display.Lit("Variables"), stack.VarFiles...), fact(display.Lit("Backend"), stack.BackendFiles...))
}
