package originview

import (
	"path"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// Draw gives the rows the whole width, since each has a name, a value and a place.
func (v *originView) Draw(c widget.Canvas) {
	const fewestSourceRows = 7
	s := v.shell
	title := widget.Bold.Line(display.Lit("What uses ")).Join(shell.AddressTitle(v.name()))
	if v.key == shell.OriginKey {
		title = widget.Bold.Line(display.Lit("What sets ")).Join(shell.AddressTitle(v.name()))
	}
	title = title.Join(s.Narrowing())
	if v.tree.Len() == 0 {
		v.drawEmpty(s.Pane(c, &v.tree, title, nil))
		return
	}
	list, below := c.CutTop(min(max(v.tree.Len()+2, c.Height()/3), max(3, c.Height()-max(fewestSourceRows, c.Height()/3))))
	var note widget.Line
	if v.key == shell.UsesKey && len(v.trails) == 1 && len(v.trails[0].Next) == 0 {
		note = widget.Warning.Line(display.Lit("no use was found"))
	}
	v.tree.Draw(s.Pane(list, &v.tree, title, note), s.Focused() == &v.tree, v.rowLine)
	if v.hasSource() {
		s.DrawSource(below, &v.source)
	} else {
		widget.Empty(widget.Frame(below, nil, nil, false), display.Lit("No line is behind this."), s.Mask().Text(v.shown(v.tree.Current()).Note))
	}
}

func (v *originView) drawEmpty(c widget.Canvas) {
	switch {
	case v.from == nil:
		widget.Empty(c, display.Text{}, display.Lit("Following the value."))
	case len(v.trails) > 0 && v.shell.DrawNoMatch(c):
	default:
		widget.Empty(c, display.Lit("There is no value to follow here."), display.Lit("It sets nothing, has no instances, or its source is not at hand. Press esc to go back."))
	}
}

// rowLine is a name, its value and remark, and at the right the place. The source's title has the place in full.
func (v *originView) rowLine(row *node, width int) widget.Line {
	const shortestValue = 22
	mask, hop, shown := v.shell.Mask(), row.Item, v.shown(row)
	var line widget.Line
	switch {
	case v.starts[hop]:
	case hop.Picks:
		line = widget.Muted.Line(display.Lit("by "))
	case v.key == shell.OriginKey:
		line = widget.Muted.Line(display.Lit("← "))
	default:
		line = widget.Muted.Line(display.Lit("→ "))
	}
	at := shown.At
	if mask.Location(at).Width() > width/3 {
		at.Filename = path.Join("…", path.Base(at.Filename))
	}
	place := widget.Muted.Line(mask.Location(at))
	room := max(0, width-place.Width()-2)
	// The name comes first, since the source below has the rest.
	name := widget.Address.Line(mask.Text(hop.Label)).Truncate(max(room*3/5, room-line.Width()-shortestValue)).Text().TrimRight(" ")
	line = line.Add(widget.Plain, name)
	note := mask.Text(shown.Note)
	if hop.Value != cty.NilVal {
		left := room - line.Width() - len(" = ")
		line = line.Add(widget.Muted, display.Lit(" = ")).Add(widget.Literal, mask.Short(hop.Value, max(min(left, shortestValue), left-note.Width()-2)))
	}
	if !note.IsZero() && line.Width()+note.Width()/2+2 < room {
		line = line.Add(widget.Muted, display.Format("  %s", note))
	}
	return widget.Spread(line.Truncate(room), place, width)
}
