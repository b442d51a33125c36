// Package layout draws a directed graph in terminal cells, as layers of boxes joined by routed lines.
//
// Edges share a line only if they all leave one box or all reach one box, so any line can be followed without doubt.
// Lines that merely cross are never drawn with a junction.
package layout

import (
	"cmp"
	"slices"

	"planwalk/display"
)

// Box is a node. Its lines must be safe for a terminal.
type Box struct {
	Lines  []string
	Border Border
}

// Edge is an arrow between two boxes, given by their positions. It points down unless it closes a loop.
type Edge struct {
	From, To int
	Dashed   bool
	// Hidden leaves the edge out of the drawing, as is one from a box to itself.
	Hidden bool
}

// Point is a cell. Y grows downwards.
type Point struct{ X, Y int }

// Rect is a block of cells.
type Rect struct{ X, Y, Width, Height int }

// right is the first column after the rectangle.
func (r Rect) right() int { return r.X + r.Width }

// bottom is the first row below the rectangle.
func (r Rect) bottom() int { return r.Y + r.Height }

// Centre is the middle cell.
func (r Rect) Centre() Point { return Point{r.X + r.Width/2, r.Y + r.Height/2} }

// overlaps reports whether the rectangles share a cell.
func (r Rect) overlaps(other Rect) bool {
	return r.X < other.right() && other.X < r.right() && r.Y < other.bottom() && other.Y < r.bottom()
}

// Drawing is where every box and line goes. It holds no cells: Window makes those that are asked for.
type Drawing struct {
	Width, Height int
	// Places holds each box's rectangle, border included.
	Places []Rect

	boxes  []Box
	routes []route
}

// route is the corners of an edge's line, from the border of its upper box to that of its lower one.
type route struct {
	corners []Point
	bundle  *bundle
}

const (
	// frame is what a border and its padding add to a box's width.
	frame = 4
	// gap is the room between neighbours in a layer.
	gap = 1
	// boxesPerWidth is the size past which a part is drawn wider than asked, lest its lines outgrow its boxes.
	boxesPerWidth = 100
)

// Arrange lays a graph out. A layer that would be wider than width continues below, so most drawings fit.
// The same input gives the same drawing.
func Arrange(boxes []Box, edges []Edge, width int) *Drawing { return arrange(boxes, edges, width, 1) }

// ArrangeTight is Arrange for a short screen: layers whose lines all run straight down have no row between them.
func ArrangeTight(boxes []Box, edges []Edge, width int) *Drawing {
	return arrange(boxes, edges, width, 0)
}

func arrange(boxes []Box, edges []Edge, width, fewestChannelRows int) *Drawing {
	d := &Drawing{Places: make([]Rect, len(boxes)), boxes: boxes, routes: make([]route, len(edges))}
	var shelf shelf
	for _, p := range split(boxes, edges) {
		room := max(width, width*len(p.nodes)/boxesPerWidth)
		p.layer(room)
		p.untangle()
		p.place(room)
		p.route(fewestChannelRows)
		d.add(p, shelf.fit(p, max(width, d.Width)))
	}
	return d
}

func (d *Drawing) add(p *part, at Point) {
	for _, n := range p.nodes {
		d.Places[n.box] = Rect{at.X + n.x, at.Y + n.y, n.width, n.height}
	}
	for _, l := range p.links {
		for i, corner := range l.corners {
			l.corners[i] = Point{at.X + corner.X, at.Y + corner.Y}
		}
		d.routes[l.edge] = route{l.corners, l.bundle}
	}
	d.Width, d.Height = max(d.Width, at.X+p.width()), max(d.Height, at.Y+len(p.reach))
}

// part is a set of boxes that edges connect. Each is laid out alone.
type part struct {
	// nodes are in an order in which every link leads forward.
	nodes  []*node
	links  []*link
	layers [][]*node
	// reach is the first free column of each row.
	reach []int
}

func (p *part) width() int { return slices.Max(p.reach) }

// node is a box or, where box is none, the spot at which a bundle passes through a layer.
type node struct {
	box           int
	textWidth     int
	in, out       []*link
	rank, order   int
	x, y          int
	width, height int
	above, below  []*node
	top, bottom   []*pin
	// wish is the value that a layer is being sorted or spaced by.
	wish float64
}

// link is an edge, turned if need be so that it leads down.
type link struct {
	edge         int
	upper, lower *node
	style        style
	bundle       *bundle
	corners      []Point
}

type style struct{ dashed, upward bool }

const none = -1

// split finds the connected parts, largest first.
func split(boxes []Box, edges []Edge) []*part {
	nodes := make([]*node, len(boxes))
	for i, box := range boxes {
		nodes[i] = &node{box: i, height: max(1, len(box.Lines)) + 2}
		for _, line := range box.Lines {
			nodes[i].textWidth = max(nodes[i].textWidth, display.Width(line))
		}
	}
	sorted := connect(nodes, edges)
	var parts []*part
	owner := make([]*part, len(nodes))
	var claim func(*node, *part)
	claim = func(n *node, p *part) {
		if owner[n.box] != nil {
			return
		}
		owner[n.box] = p
		for _, l := range slices.Concat(n.in, n.out) {
			claim(l.upper, p)
			claim(l.lower, p)
		}
	}
	for _, n := range sorted {
		if owner[n.box] == nil {
			parts = append(parts, &part{})
			claim(n, parts[len(parts)-1])
		}
		p := owner[n.box]
		p.nodes, p.links = append(p.nodes, n), append(p.links, n.in...)
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(len(b.nodes), len(a.nodes)) })
	return parts
}

// connect links the nodes, and lists each soon after those that lead to it. An edge that defies that order is turned.
func connect(nodes []*node, edges []Edge) []*node {
	sources := make([][]int, len(nodes))
	for _, edge := range edges {
		if edge.drawn() {
			sources[edge.To] = append(sources[edge.To], edge.From)
		}
	}
	var sorted []*node
	seen := make([]bool, len(nodes))
	var visit func(int)
	visit = func(box int) {
		if seen[box] {
			return
		}
		seen[box] = true
		for _, source := range sources[box] {
			visit(source)
		}
		nodes[box].order, sorted = len(sorted), append(sorted, nodes[box])
	}
	for box := range nodes {
		visit(box)
	}
	for i, edge := range edges {
		if !edge.drawn() {
			continue
		}
		l := &link{edge: i, upper: nodes[edge.From], lower: nodes[edge.To], style: style{dashed: edge.Dashed}}
		if l.upper.order > l.lower.order {
			l.upper, l.lower, l.style.upward = l.lower, l.upper, true
		}
		l.upper.out, l.lower.in = append(l.upper.out, l), append(l.lower.in, l)
	}
	return sorted
}

func (e Edge) drawn() bool { return !e.Hidden && e.From != e.To }

// shelf packs parts side by side where they fit, and otherwise one below another.
type shelf struct {
	// reach is the first free column of each row, and row is where the last part went.
	reach []int
	row   int
}

func (s *shelf) fit(p *part, width int) Point {
	at, needed := Point{}, p.width()
	for ; s.row < len(s.reach); s.row++ {
		x := slices.Max(s.reach[s.row:min(len(s.reach), s.row+len(p.reach))]) + gap
		if x+needed <= width {
			at.X = x
			break
		}
	}
	at.Y = s.row
	for y, reach := range p.reach {
		if at.Y+y == len(s.reach) {
			s.reach = append(s.reach, 0)
		}
		s.reach[at.Y+y] = at.X + reach
	}
	return at
}
