package whyview

import (
	"fmt"
	"strconv"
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
		v.drawEmpty(s.Pane(c, &v.tree, widget.Bold.Line("Causes").Join(s.Narrowing()), nil))
		return
	}
	list, details := c.CutTop(min(v.tree.Len()+2, max(3, c.Height()*9/20)))
	v.tree.Draw(s.Pane(list, &v.tree, widget.Bold.Line(v.why.Headline()).Join(s.Narrowing()), nil), s.Focused() == &v.tree, whyLine)
	if v.hasSource() {
		const fewestRows = 5
		var source widget.Canvas
		rows := fewestRows
		if details.Stacks() {
			rows = max(rows, details.Height()/3, details.Height()-v.details.Len(details.Width()-2)-2)
		}
		source, details = details.Split(details.Width()/2, rows)
		s.DrawSource(source, &v.source)
	}
	title := "What changes, and what you can do"
	if v.showReach {
		title = "What it affects"
	}
	v.details.Draw(s.Pane(details, &v.details, widget.Bold.Line(title), nil))
}

func (v *whyView) drawEmpty(c widget.Canvas) {
	switch s := v.shell; {
	case v.tracer.Err() != nil:
		widget.Empty(c, "The causes could not be traced.", s.Analysis().Text(v.tracer.Err().Error()))
	case v.why == nil && s.Working(shell.TracingJob):
		widget.Empty(c, "Tracing causes…", "This may look through git history for the configuration that was last applied.")
	case v.why == nil:
		widget.Empty(c, "Tracing was cancelled.", "Press enter to start it again.")
	case len(v.why.Groups) > 0 && s.DrawNoMatch(c):
	default:
		widget.Empty(c, v.why.Headline()+".",
			"To ask what a change would do, press E on a resource, edit a variable in "+shell.InputsKey+" Inputs, or save a file.")
	}
}

func whyLine(node *widget.Node[whyRow], width int) widget.Line {
	const mostStairs = 8
	row := node.Item
	arrow := "╰▶ "
	if row.continued {
		arrow = "├▶ "
	}
	lead := widget.Muted.Line(strings.Repeat(" ", min(row.stair, mostStairs)) + arrow + strconv.Itoa(row.depth))
	if row.folded != nil {
		var changes []*model.Change
		for _, step := range row.folded {
			changes = append(changes, step.Changes...)
		}
		words := fmt.Sprintf(" to %d: %s  ", row.depth+len(row.folded)-1, display.Count(len(row.folded), "more step"))
		return lead.Add(widget.Muted, words).Join(shell.CountsOf(changes).Line())
	}
	if row.node == nil {
		line, note := widget.Accent.Line("● ").Add(widget.Accent|widget.Bold|widget.Address, row.group.Subject), cause.Tally(row.group.Changes)
		if !row.group.Certain {
			line, note = widget.Warning.Line("○ ").Add(widget.Warning|widget.Address, row.group.Subject), "possible · "+note
		}
		return widget.Spread(line.Add(widget.Plain, " "+row.group.Detail), widget.Muted.Line(display.Truncate(note, width/2)), width)
	}
	lead = lead.Add(widget.Plain, " ")
	if len(row.node.Changes) == 0 {
		return lead.Add(widget.Address, row.node.Label).Add(widget.Muted, "  "+strings.TrimSpace(row.node.Note+" "+row.node.Through()))
	}
	change := row.node.Changes[0]
	return lead.Join(shell.Sign(change), widget.Plain.Line(" "), shell.AddressTitle(row.node.Label)).Add(shell.Styles[display.KindOf(change)], "  "+strings.TrimSpace(row.node.Note+" "+row.node.Through()))
}
