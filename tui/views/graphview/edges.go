package graphview

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/inspect/diagram"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// edgeList is the lower pane: the edges of the selected box, with the source behind the picked one.
type edgeList struct {
	shell shell.Host
	scope *scope

	rows      []edgeRow
	list      widget.List
	source    widget.Source
	nameWidth int
	// note is what there is to say about the box itself.
	note      string
	noteStyle widget.Style
	// deliberate says that the user picked the edge, which is otherwise just the first.
	deliberate bool
	// beside says that there is room for the source to have a pane.
	beside bool
}

// edgeRow is one reference behind an arrow of the diagram. Its edge is nil if only the state records the arrow.
type edgeRow struct {
	arrow *diagram.Arrow
	edge  *graph.Edge
	far   *diagram.Box
	sign  widget.Line
}

func (e *edgeList) init(s shell.Host, scope *scope) {
	e.shell, e.scope = s, scope
	e.list.OnMove = func() {
		e.deliberate = true
		e.showSource()
	}
}

func (e *edgeList) picked() edgeRow {
	if len(e.rows) == 0 {
		return edgeRow{}
	}
	return e.rows[e.list.Cursor()]
}

// fill puts the box's loop first, if it is on one, then what it needs, then what needs it.
func (e *edgeList) fill() {
	const measured = 50
	box := e.scope.box
	e.rows, e.nameWidth, e.deliberate = nil, 0, false
	e.note, e.noteStyle = boxNote(box), widget.Muted
	weakest := e.addLoop()
	looped := len(e.rows) > 0
	e.addArrows(upstreamStyle.Line(display.Lit("↑ needs    ")), looped, func(b *diagram.Box) []*diagram.Arrow { return b.In })
	e.addArrows(downstreamStyle.Line(display.Lit("↓ needed by")), looped, func(b *diagram.Box) []*diagram.Arrow { return b.Out })
	if len(e.rows) == 0 && e.note == "" {
		e.note = "It needs nothing here, and nothing needs it."
	}
	for _, row := range e.rows[:min(len(e.rows), measured)] {
		e.nameWidth = max(e.nameWidth, e.nameOf(row.far.Node).Width())
	}
	e.list.SetLen(len(e.rows))
	e.list.SetCursor(weakest)
	e.showSource()
}

// addArrows lists those that lead out of the selected box, the implied ones last.
func (e *edgeList) addArrows(sign widget.Line, looped bool, arrowsOf func(*diagram.Box) []*diagram.Arrow) {
	s := e.scope
	var implied []edgeRow
	for _, part := range s.box.Parts() {
		for _, arrow := range arrowsOf(part) {
			row, rows := edgeRow{arrow: arrow, far: arrow.Far(part), sign: sign}, &e.rows
			if s.picture.Holder(row.far) == s.box {
				continue
			}
			if s.implied[s.drawn(arrow)] {
				rows = &implied
			}
			if len(arrow.Edges) == 0 {
				*rows = append(*rows, row)
			}
			for i := range arrow.Edges {
				if row.edge = &arrow.Edges[i]; i > 0 || !arrow.InCycle || !looped {
					*rows = append(*rows, row)
				}
			}
		}
	}
	e.rows = append(e.rows, implied...)
}

// addLoop returns the row of the edge that is likeliest to be the one to remove.
func (e *edgeList) addLoop() int {
	d := e.scope.diagram
	for _, cycle := range d.Cycles {
		if !slices.ContainsFunc(cycle.Edges, func(edge graph.Edge) bool { return e.scope.picture.Holder(d.Find(edge.From)) == e.scope.box }) {
			continue
		}
		for i, edge := range cycle.Edges {
			from, to := d.Find(edge.From), d.Find(edge.To)
			row := edgeRow{edge: &cycle.Edges[i], far: from, sign: widget.Failure.Line(display.Lit("↻ cycle    "))}
			if at := slices.IndexFunc(from.In, func(a *diagram.Arrow) bool { return a.From == to }); at >= 0 {
				row.arrow = from.In[at]
			}
			e.rows = append(e.rows, row)
		}
		weakest, advice := cycle.Weakest()
		e.note, e.noteStyle = "Terraform refuses a cycle. "+advice, widget.Failure
		return slices.IndexFunc(cycle.Edges, func(edge graph.Edge) bool { return edge.From == weakest.From })
	}
	return 0
}

func boxNote(box *diagram.Box) string {
	switch {
	case box.Node.Kind == graph.Placeholder:
		return "It is " + box.Missing
	case box.Undeclared:
		return "This block is not in the configuration, so its edges are those that the state records."
	case box.Empty():
		return "This block has no instances. What waits for it still waits for all that it needs."
	}
	return ""
}

// pick moves to the first edge that fits, if any does.
func (e *edgeList) pick(fits func(edgeRow) bool) {
	if at := slices.IndexFunc(e.rows, fits); at >= 0 {
		e.list.Move(at - e.list.Cursor())
	}
}

// pickArrow moves to the first edge behind an arrow of the picture.
func (e *edgeList) pickArrow(arrow *diagram.Arrow) {
	e.pick(func(row edgeRow) bool { return row.arrow == arrow || e.scope.drawn(row.arrow) == arrow })
}

func (e *edgeList) showSource() {
	at := e.scope.box.Range
	if edge := e.picked().edge; edge != nil && edge.Range != (hcl.Range{}) {
		at = edge.Range
	}
	e.source.Show(e.shell.Mask(), e.shell.Analysis().Source(at.Filename), at, nil)
}

func (e *edgeList) draw(c widget.Canvas, counts widget.Line) {
	const besideFrom = 150
	s, hasSource := e.shell, e.source.At().Filename != ""
	if e.beside = c.Width() >= besideFrom && !s.Analysis().Config.Sketch; e.beside {
		var pane widget.Canvas
		c, pane = c.CutLeft(c.Width() * 3 / 5)
		if hasSource {
			s.DrawSource(pane, &e.source)
		} else {
			widget.Empty(s.Pane(pane, &e.source, nil, nil), display.Lit("No one line of source makes this."), display.Text{})
		}
	}
	c = s.Pane(c, &e.list, shell.AddressTitle(e.shell.Mask().Text(addressOf(e.scope.box))), counts)
	if hasSource && !e.beside && c.Height() > 2 {
		var line widget.Canvas
		c, line = c.CutTop(c.Height() - 1)
		line.Put(1, 0, e.sourceLine(e.source.At()))
	}
	if e.note != "" {
		lines := e.noteStyle.Wrap(e.shell.Mask().Text(e.note), c.Width()-2)
		note, rest := c.CutTop(min(len(lines), c.Height()-min(1, len(e.rows))))
		note.Sub(1, 0, note.Width()-1, note.Height()).Lines(lines)
		c = rest
	}
	e.list.Draw(c, s.Focused() == &e.list, func(i, width int) widget.Line { return e.line(e.rows[i], width) })
}

// nameOf spells a node as the selected box's module would.
func (e *edgeList) nameOf(node graph.Node) display.Text {
	home := e.scope.box.Home()
	if e.scope.box.Group != "" {
		home = e.scope.picture.Module
	}
	return e.shell.Mask().Text(strings.TrimPrefix(node.String(), home.Qualify("")))
}

func (e *edgeList) line(row edgeRow, width int) widget.Line {
	mask := e.shell.Mask()
	name := widget.Address.Line(e.nameOf(row.far.Node))
	if width < widget.Unbounded {
		name = name.Fit(min(e.nameWidth, width*9/20))
	}
	line := row.sign.Add(widget.Plain, display.Lit(" ")).Join(name).Add(widget.Plain, display.Lit("  "))
	if row.edge == nil {
		return line.Add(widget.Muted, display.Lit(diagram.Remembered))
	}
	place, words := widget.Muted.Line(mask.Location(withoutFolder(row.edge.Range))), mask.Text(row.edge.Words())
	if e.scope.implied[e.scope.drawn(row.arrow)] {
		place = widget.Border.Line(display.Lit("implied ")).Join(place)
	}
	// Where all will not fit, the argument says most: the name beside it is what it reads.
	if line.Width()+words.Width()+place.Width() >= width && row.edge.Argument != "" {
		words = display.Format("%s = …", mask.Name(row.edge.Argument))
	} else if via := row.edge.Via; len(via) > 1 {
		names := make([]display.Text, len(via)-1)
		for i, node := range via[1:] {
			names[i] = e.nameOf(node)
		}
		words = display.Format("%s, through %s", words, display.Join(names, ", "))
	}
	if e.scope.box.Opens() && row.arrow != nil && row.arrow.From == row.far {
		words = display.Format("%s, in %s", words, mask.Text(row.arrow.To.Name()))
	}
	return widget.Spread(line.Add(widget.Muted, words.Truncate(width-line.Width()-place.Width()-1)), place, width)
}

// withoutFolder leaves out the folder, which the source beneath the list gives.
func withoutFolder(at hcl.Range) hcl.Range {
	if at.Filename != "" {
		at.Filename = path.Base(at.Filename)
	}
	return at
}

// alignedEquals is the padding that terraform fmt puts after an argument's name.
var alignedEquals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\w-]+) +=`) })

func (e *edgeList) sourceLine(at hcl.Range) widget.Line {
	line := widget.Accent.Line(display.Format("%s  ", e.shell.Mask().Location(at)))
	if lines := e.shell.Analysis().Source(at.Filename); at.Start.Line >= 1 && at.Start.Line <= len(lines) {
		text := alignedEquals().ReplaceAllString(strings.TrimSpace(lines[at.Start.Line-1]), "$1 =")
		return line.Join(shell.Code(e.shell.Mask().Block(text)))
	}
	return line
}
