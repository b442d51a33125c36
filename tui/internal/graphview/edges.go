package graphview

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/internal/diagram"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

// graphEdges lists the edges of the selected box, with the source behind the picked one.
type graphEdges struct {
	rows      []graphEdge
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

// graphEdge is one reference behind an arrow. Its edge is nil if only the state records the arrow.
type graphEdge struct {
	arrow *diagram.Arrow
	edge  *graph.Edge
	far   *diagram.Box
	sign  widget.Line
}

func (e *graphEdges) picked() graphEdge {
	if len(e.rows) == 0 {
		return graphEdge{}
	}
	return e.rows[e.list.Cursor()]
}

// listEdges puts the box's loop first, if it is on one, then what it needs, then what needs it.
func (v *graphView) listEdges() {
	e := &v.edges
	e.rows, e.nameWidth, e.deliberate = nil, 0, false
	e.note, e.noteStyle = boxNote(v.box), widget.Muted
	weakest := v.listLoop()
	looped := len(e.rows)
	for _, arrow := range slices.Concat(v.sheet.drawnFirst(v.box.In), v.sheet.drawnFirst(v.box.Out)) {
		row := graphEdge{arrow: arrow, far: arrow.Far(v.box), sign: upstreamStyle.Line("↑ needs    ")}
		if arrow.From == v.box {
			row.sign = downstreamStyle.Line("↓ needed by")
		}
		if len(arrow.Edges) == 0 {
			e.rows = append(e.rows, row)
		}
		for i := range arrow.Edges {
			if row.edge = &arrow.Edges[i]; i > 0 || !arrow.InCycle || looped == 0 {
				e.rows = append(e.rows, row)
			}
		}
	}
	for _, row := range e.rows {
		e.nameWidth = max(e.nameWidth, display.Width(v.nameOf(row.far.Node)))
	}
	e.list.SetLen(len(e.rows))
	e.list.SetCursor(weakest)
	v.showSource()
}

// listLoop returns the row of the edge that is likeliest to be the one to remove.
func (v *graphView) listLoop() int {
	e := &v.edges
	for _, cycle := range v.diagram.Cycles {
		if !slices.ContainsFunc(cycle.Edges, func(edge graph.Edge) bool { return v.diagram.Find(edge.From) == v.box }) {
			continue
		}
		for i, edge := range cycle.Edges {
			from, to := v.diagram.Find(edge.From), v.diagram.Find(edge.To)
			row := graphEdge{edge: &cycle.Edges[i], far: from, sign: widget.Failure.Line("↻ cycle    ")}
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
		return box.Missing
	case box.Undeclared:
		return "This block is not in the configuration, so its edges are those that the state records."
	case box.Empty():
		return "This block has no instances. What waits for it still waits for all that it needs."
	case len(box.In)+len(box.Out) == 0:
		return "It needs nothing here, and nothing needs it."
	}
	return ""
}

// pick moves to the first edge that fits, if any does.
func (v *graphView) pick(fits func(graphEdge) bool) {
	if at := slices.IndexFunc(v.edges.rows, fits); at >= 0 {
		v.edges.list.Move(at - v.edges.list.Cursor())
	}
}

func (v *graphView) showSource() {
	at := v.box.Range
	if edge := v.edges.picked().edge; edge != nil && edge.Range != (hcl.Range{}) {
		at = edge.Range
	}
	v.edges.source.Show(v.Analysis.Source(at.Filename), at, nil)
}

// edgesHeight does not depend on the selection, so that the drawing stays still.
func (v *graphView) edgesHeight(c widget.Canvas) int {
	const fewest, most, forCycle = 6, 14, 3
	height := max(fewest, min(most, c.Height()/4))
	if len(v.diagram.Cycles) > 0 {
		height += forCycle
	}
	return min(height, c.Height()/2)
}

func (v *graphView) drawEdges(c widget.Canvas) {
	const besideFrom = 150
	e := &v.edges
	hasSource := e.source.At().Filename != ""
	if e.beside = c.Width() >= besideFrom && !v.Analysis.Config.Sketch; e.beside {
		var pane widget.Canvas
		c, pane = c.CutLeft(c.Width() * 3 / 5)
		if hasSource {
			v.DrawSource(pane, &e.source)
		} else {
			widget.Empty(v.Pane(pane, &e.source, nil, nil), "No line of source makes this.", "Terraform adds it by itself.")
		}
	}
	counts := upstreamStyle.Line(fmt.Sprint(len(v.upstream), " upstream")).Add(widget.Plain, " ").Add(downstreamStyle, fmt.Sprint(" ", len(v.downstream), " downstream"))
	c = v.Pane(c, &e.list, shell.AddressTitle(v.Analysis.Text(v.box.Node.String())), counts)
	if hasSource && !e.beside && c.Height() > 2 {
		var line widget.Canvas
		c, line = c.CutTop(c.Height() - 1)
		line.Put(1, 0, v.sourceLine(e.source.At()))
	}
	if e.note != "" {
		lines := e.noteStyle.Wrap(v.Analysis.Text(e.note), c.Width()-2)
		note, rest := c.CutTop(min(len(lines), c.Height()-min(1, len(e.rows))))
		note.Sub(1, 0, note.Width()-1, note.Height()).Lines(lines)
		c = rest
	}
	e.list.Draw(c, v.Focused() == &e.list, func(i, width int) widget.Line { return v.edgeLine(e.rows[i], width) })
}

// nameOf spells a node as the selected box's module would.
func (v *graphView) nameOf(node graph.Node) string {
	return v.Analysis.Text(strings.TrimPrefix(node.String(), v.box.Home().Qualify("")))
}

func (v *graphView) edgeLine(row graphEdge, width int) widget.Line {
	name := widget.Address.Line(v.nameOf(row.far.Node)).Fit(min(v.edges.nameWidth, width/2))
	line := row.sign.Add(widget.Plain, " "+name.String()+"  ")
	if row.edge == nil {
		return line.Add(widget.Muted, diagram.Remembered)
	}
	place, words := widget.Muted.Line(v.Analysis.Text(shortLocation(row.edge.Range))), v.Analysis.Text(row.edge.Words())
	if v.sheet.implied[row.arrow] && !v.redundant {
		place = widget.Border.Line("implied ").Join(place)
	}
	// Where all will not fit, the argument says most: the name beside it is what it reads.
	if line.Width()+display.Width(words)+place.Width() >= width && len(row.edge.Via) == 0 && row.edge.Argument != "" {
		words = v.Analysis.Text(row.edge.Argument) + " = …"
	}
	if owner := v.diagram.Find(row.edge.From); owner.Folded {
		words = v.Analysis.Text(strings.TrimPrefix(row.edge.From.String(), owner.Node.Module.Qualify(""))) + ": " + words
	}
	line = line.Add(widget.Muted, words)
	if via := row.edge.Via; len(via) > 1 {
		names := make([]string, len(via)-1)
		for i, node := range via[1:] {
			names[i] = v.nameOf(node)
		}
		line = line.Add(widget.Muted, ", through "+strings.Join(names, ", "))
	}
	return widget.Spread(line, place, width)
}

// shortLocation leaves out the folder, which the source beneath the list gives.
func shortLocation(at hcl.Range) string {
	if at.Filename != "" {
		at.Filename = path.Base(at.Filename)
	}
	return display.Location(at)
}

// alignedEquals is the padding that terraform fmt puts after an argument's name.
var alignedEquals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\w-]+) +=`) })

func (v *graphView) sourceLine(at hcl.Range) widget.Line {
	line := widget.Accent.Line(v.Analysis.Text(display.Location(at)) + "  ")
	if lines := v.Analysis.Source(at.Filename); at.Start.Line >= 1 && at.Start.Line <= len(lines) {
		text := alignedEquals().ReplaceAllString(strings.TrimSpace(lines[at.Start.Line-1]), "$1 =")
		return line.Join(shell.Code(display.SafeLines(text)))
	}
	return line
}
