package layout

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"planwalk/display"
)

// Kind says what a cell shows.
type Kind uint8

// The kinds of cell. An arrowhead is part of its edge's Line, though it sits on a box's border.
const (
	Blank Kind = iota
	Frame
	Text
	Line
)

// Cell is one terminal cell. Text is empty in the second cell of a wide character.
type Cell struct {
	Text string
	Kind Kind
	// Index is the box of a Frame or Text, and the edge of a Line.
	Index int
}

// Look changes how a drawing is shown without moving anything. The zero Look shows it as it was arranged.
type Look struct {
	// Box replaces a box's border and lines. Lines that outgrow the box are cut.
	Box func(box int) Box
	// Emphasis decides which edge has a cell that several pass through: the one with the most.
	Emphasis func(edge int) Emphasis
}

// Emphasis is how much an edge stands out.
type Emphasis uint8

// The degrees of emphasis. A Picked edge is drawn with a heavy line.
const (
	Normal Emphasis = iota
	Lit
	Picked
)

// Window makes the cells of one rectangle, row by row. It may reach outside the drawing.
func (d *Drawing) Window(view Rect, look Look) [][]Cell {
	view.Width, view.Height = max(0, view.Width), max(0, view.Height)
	c := canvas{view: view, rows: make([][]Cell, view.Height), strokes: make([]stroke, view.Width*view.Height)}
	for y := range c.rows {
		c.rows[y] = make([]Cell, view.Width)
		for x := range c.rows[y] {
			c.rows[y][x].Text = " "
		}
	}
	for i, place := range d.Places {
		if place.overlaps(view) {
			box := d.boxes[i]
			if look.Box != nil {
				box = look.Box(i)
			}
			c.drawBox(i, box, place)
		}
	}
	for i, r := range d.routes {
		if r.corners == nil || r.corners[0].Y >= view.bottom() || r.corners[len(r.corners)-1].Y < view.Y {
			continue
		}
		pen := stroke{edge: i, bundle: r.bundle}
		if look.Emphasis != nil {
			pen.emphasis = look.Emphasis(i)
		}
		c.drawRoute(r.corners, pen)
	}
	c.ink()
	return c.rows
}

// String is the whole drawing as plain text, with a line break after each row.
func (d *Drawing) String() string {
	const band = 64
	var out, line strings.Builder
	for y := 0; y < d.Height; y += band {
		for _, row := range d.Window(Rect{0, y, d.Width, min(band, d.Height-y)}, Look{}) {
			line.Reset()
			for _, cell := range row {
				line.WriteString(cell.Text)
			}
			out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
		}
	}
	return out.String()
}

type canvas struct {
	view    Rect
	rows    [][]Cell
	strokes []stroke
}

// stroke is what the lines have put in one cell so far.
type stroke struct {
	bundle   *bundle
	edge     int
	emphasis Emphasis
	sides    sides
}

func (c *canvas) set(x, y int, cell Cell) {
	if c.view.overlaps(Rect{x, y, 1, 1}) {
		c.rows[y-c.view.Y][x-c.view.X] = cell
	}
}

func (c *canvas) drawBox(index int, box Box, place Rect) {
	glyphs := &borders[box.Border]
	for y := place.Y; y < place.bottom(); y++ {
		first, fill, last := Cell{glyphs[north|south], Frame, index}, Cell{" ", Text, index}, Cell{glyphs[north|south], Frame, index}
		switch y {
		case place.Y:
			first.Text, fill, last.Text = glyphs[south|east], Cell{glyphs[east|west], Frame, index}, glyphs[south|west]
		case place.bottom() - 1:
			first.Text, fill, last.Text = glyphs[north|east], Cell{glyphs[east|west], Frame, index}, glyphs[north|west]
		}
		for x := place.X + 1; x < place.right()-1; x++ {
			c.set(x, y, fill)
		}
		c.set(place.X, y, first)
		c.set(place.right()-1, y, last)
	}
	for i, line := range box.Lines[:min(len(box.Lines), place.Height-2)] {
		c.drawText(index, display.Truncate(line, place.Width-frame), place.X+frame/2, place.Y+1+i)
	}
}

// drawText leaves blank a wide character that the window cuts in two.
func (c *canvas) drawText(index int, text string, x, y int) {
	for text != "" {
		cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(cluster):]
		if x >= c.view.X && x+width <= c.view.right() {
			for i := range width {
				c.set(x+i, y, Cell{cluster, Text, index})
				cluster = ""
			}
		}
		x += width
	}
}

func (c *canvas) drawRoute(corners []Point, pen stroke) {
	for i := 1; i < len(corners); i++ {
		a, b := corners[i-1], corners[i]
		low, high := Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}
		for y := max(low.Y, c.view.Y); y <= min(high.Y, c.view.bottom()-1); y++ {
			for x := max(low.X, c.view.X); x <= min(high.X, c.view.right()-1); x++ {
				pen.sides = north.when(y > low.Y) | south.when(y < high.Y) | west.when(x > low.X) | east.when(x < high.X)
				c.strokes[(y-c.view.Y)*c.view.Width+x-c.view.X].add(pen)
			}
		}
	}
}

// add draws over a stroke. Where two bundles cross, one is shown unbroken: the one with more emphasis, else the vertical.
func (s *stroke) add(pen stroke) {
	switch {
	case s.bundle != pen.bundle:
		if s.bundle == nil || pen.emphasis > s.emphasis || pen.emphasis == s.emphasis && pen.sides&north != 0 {
			*s = pen
		}
	case pen.emphasis > s.emphasis:
		pen.sides |= s.sides
		*s = pen
	default:
		s.sides |= pen.sides
	}
}

func (c *canvas) ink() {
	for i, s := range c.strokes {
		if s.bundle == nil {
			continue
		}
		cell := &c.rows[i/c.view.Width][i%c.view.Width]
		style := s.bundle.style
		switch {
		case cell.Kind != Frame:
			*cell = Cell{s.glyph(), Line, s.edge}
		case style.upward == (s.sides == south):
			*cell = Cell{style.arrowhead(), Line, s.edge}
		default:
			cell.Text = outlet(cell.Text, s.sides)
		}
	}
}
