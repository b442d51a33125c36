package whyview

import (
	"strings"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// draw gives the chains the whole width, since their rows are long and their ends matter.
func (v *whyView) Draw(c widget.Canvas) {
	s := v.shell
	if v.tree.Len() == 0 {
		v.drawEmpty(s.Pane(c, &v.tree, widget.Bold.Line(display.Lit("Causes")).Join(s.Narrowing()), nil))
		return
	}
	list, details := c.CutTop(v.listRows(c))
	v.tree.Draw(s.Pane(list, &v.tree, widget.Bold.Line(v.shell.Mask().Text(v.why.Headline())).Join(s.Narrowing()), nil), s.Focused() == &v.tree, func(node *widget.Node[whyRow], width int) widget.Line {
		return whyLine(s.Mask(), node, width)
	})
	if v.hasSource() {
		var source widget.Canvas
		source, details = details.Split(details.Width()/2, v.sourceRows(details))
		s.DrawSource(source, &v.source)
	}
	title := display.Lit("What changes, and what you can do")
	if v.showReach {
		title = display.Lit("What it affects")
	}
	v.details.Draw(s.Pane(details, &v.details, widget.Bold.Line(title), nil))
}

// The rows of a pane that shows one line, and of one that shows a line between its neighbours.
const oneLine, threeLines = 3, 5

// listRows does not depend on the selected row, so that the list stays still. On a small screen it gives way to the pane that has the keys.
func (v *whyView) listRows(c widget.Canvas) int {
	most := c.Height() * 9 / 20
	if c.Stacks() {
		if most = c.Height() * 2 / 5; v.shell.Focused() != &v.tree {
			most = max(threeLines, c.Height()/5)
		}
	}
	return min(v.tree.Len()+2, max(oneLine, most))
}

// sourceRows is for source that stands above the details. It gets what they leave, and a step of a chain some context too.
func (v *whyView) sourceRows(c widget.Canvas) int {
	fewest := oneLine
	switch focused := v.shell.Focused(); {
	case focused == &v.source:
		fewest = c.Height() - threeLines
	case focused == &v.tree && v.current().node != nil && len(v.current().node.Changes) == 0:
		fewest = threeLines
	}
	return max(oneLine, fewest, c.Height()-v.details.Len(c.Width()-2)-2)
}

func (v *whyView) drawEmpty(c widget.Canvas) {
	switch s := v.shell; {
	case v.tracer.Err() != nil:
		widget.Empty(c, display.Lit("The causes could not be traced."), v.shell.Mask().Text(v.tracer.Err().Error()))
	case v.why == nil && s.Working(shell.TracingJob):
		widget.Empty(c, display.Lit("Tracing causes…"), display.Lit("This may look through git history for the configuration that was last applied."))
	case v.why == nil:
		widget.Empty(c, display.Lit("Tracing was cancelled."), display.Lit("Press enter to start it again."))
	case len(v.why.Groups) > 0 && s.DrawNoMatch(c):
	default:
		widget.Empty(c, display.Format("%s.", v.shell.Mask().Block(v.why.Headline())),
			display.Lit("To ask what a change would do, press E on a resource, edit a variable in "+shell.InputsKey+" Inputs, or save a file."))
	}
}

func whyLine(mask display.Masker, node *widget.Node[whyRow], width int) widget.Line {
	const mostStairs = 8
	row := node.Item
	arrow := display.Lit("╰▶ ")
	if row.continued {
		arrow = display.Lit("├▶ ")
	}
	lead := widget.Muted.Line(display.Concat(display.Repeat(" ", min(row.stair, mostStairs)), arrow, display.Int(row.depth)))
	if row.folded != nil {
		var changes []*model.Change
		for _, step := range row.folded {
			changes = append(changes, step.Changes...)
		}
		words := display.Format(" to %s: %s  ", display.Int(row.depth+len(row.folded)-1), display.Quantity(len(row.folded), "more step"))
		return lead.Add(widget.Muted, words).Join(shell.CountsOf(changes).Line())
	}
	if row.node == nil {
		line, note := widget.Accent.Line(display.Lit("● ")).Add(widget.Accent|widget.Bold|widget.Address, mask.Text(row.group.Subject)), mask.Text(cause.Tally(row.group.Changes))
		if !row.group.Certain {
			line, note = widget.Warning.Line(display.Lit("○ ")).Add(widget.Warning|widget.Address, mask.Text(row.group.Subject)), display.Format("possible · %s", note)
		}
		return widget.Spread(line.Add(widget.Plain, display.Format(" %s", mask.Text(row.group.Detail))), widget.Muted.Line(note.Truncate(width/2)), width)
	}
	lead = lead.Add(widget.Plain, display.Lit(" "))
	if len(row.node.Changes) == 0 {
		return lead.Add(widget.Address, mask.Text(row.node.Label)).Add(widget.Muted, display.Format("  %s", mask.Text(strings.TrimSpace(row.node.Note+" "+row.node.Through()))))
	}
	change := row.node.Changes[0]
	return lead.Join(shell.Sign(change), widget.Plain.Line(display.Lit(" ")), shell.AddressTitle(mask.Text(row.node.Label))).
		Add(shell.Styles[display.KindOf(change)], display.Format("  %s", mask.Text(strings.TrimSpace(row.node.Note+" "+row.node.Through()))))
}
