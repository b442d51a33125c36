package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/graph/layout"
	"planwalk/model"
)

// A picture with more boxes or arrows than these is not drawn in cells, whose number grows with the product of the two.
const mostBoxes, mostArrows = 2000, 4000

// Picture is all of a diagram, or a part of it.
type Picture struct {
	Boxes  []*Box
	Arrows []*Arrow
	// Redundant marks the arrows whose ends a longer path in the picture joins too.
	Redundant []bool
	// Module holds all the boxes, so their labels leave it out.
	Module model.Module

	diagram *Diagram
	// index finds a box of the picture, and in a Level the one that holds any of the diagram's.
	index map[*Box]int
}

// Whole is the picture of every box.
func (d *Diagram) Whole() *Picture { return d.picture(d.Boxes) }

// Around is the picture of some boxes, and of what is upstream and downstream of them within a number of arrows.
func (d *Diagram) Around(centres []*Box, depth int) *Picture {
	up, down := Reach(centres, (*Box).Needs, depth), Reach(centres, (*Box).NeededBy, depth)
	return d.picture(slices.DeleteFunc(slices.Clone(d.Boxes), func(box *Box) bool { return !up[box] && !down[box] }))
}

// Needs lists the boxes that b depends on directly.
func (b *Box) Needs() []*Box { return b.farEnds(b.In) }

// NeededBy lists the boxes that depend directly on b.
func (b *Box) NeededBy() []*Box { return b.farEnds(b.Out) }

func (b *Box) farEnds(arrows []*Arrow) []*Box {
	boxes := make([]*Box, len(arrows))
	for i, arrow := range arrows {
		boxes[i] = arrow.Far(b)
	}
	return boxes
}

// Far is the end of the arrow that is not the given one.
func (a *Arrow) Far(near *Box) *Box {
	if near == a.From {
		return a.To
	}
	return a.From
}

// Reach is the set of some boxes and of those that they lead to within a number of steps.
func Reach(from []*Box, next func(*Box) []*Box, steps int) map[*Box]bool {
	reached := map[*Box]bool{}
	for ; steps >= 0 && len(from) > 0; steps-- {
		var further []*Box
		for _, box := range from {
			if !reached[box] {
				reached[box], further = true, append(further, next(box)...)
			}
		}
		from = further
	}
	return reached
}

// Only is the picture of the boxes in a set.
func (d *Diagram) Only(boxes map[*Box]bool) *Picture {
	return d.picture(slices.DeleteFunc(slices.Clone(d.Boxes), func(box *Box) bool { return !boxes[box] }))
}

// Between is the picture of every path that leads from some boxes to others, or the other way.
func (d *Diagram) Between(some, others []*Box) *Picture {
	onPath := map[*Box]bool{}
	for _, ends := range [][2][]*Box{{some, others}, {others, some}} {
		above := Reach(ends[1], (*Box).Needs, math.MaxInt)
		for box := range Reach(ends[0], (*Box).NeededBy, math.MaxInt) {
			onPath[box] = onPath[box] || above[box]
		}
	}
	return d.Only(onPath)
}

func (d *Diagram) picture(boxes []*Box) *Picture {
	p := &Picture{Boxes: boxes, Module: commonModule(boxes, (*Box).Home), diagram: d, index: make(map[*Box]int, len(boxes))}
	for i, box := range boxes {
		p.index[box] = i
	}
	for _, arrow := range d.arrows {
		if p.Has(arrow.From) && p.Has(arrow.To) {
			p.Arrows = append(p.Arrows, arrow)
		}
	}
	p.Redundant = layout.Redundant(len(boxes), p.edges())
	return p
}

func commonModule(boxes []*Box, of func(*Box) model.Module) (module model.Module) {
	for i, box := range boxes {
		if i == 0 {
			module = of(box)
		}
		for !module.Contains(of(box)) {
			module = module.Parent()
		}
	}
	return module
}

// Holder is the box of the picture that is, or stands for, one of the diagram's. It is nil if there is none.
func (p *Picture) Holder(box *Box) *Box {
	if i, has := p.index[box]; has {
		return p.Boxes[i]
	}
	return nil
}

// Has reports whether the box is in the picture.
func (p *Picture) Has(box *Box) bool {
	_, has := p.index[box]
	return has
}

// Index is the position in Boxes of one that the picture has.
func (p *Picture) Index(box *Box) int { return p.index[box] }

// CountRedundant is the number of arrows that a longer path implies.
func (p *Picture) CountRedundant() int {
	count := 0
	for _, redundant := range p.Redundant {
		if redundant {
			count++
		}
	}
	return count
}

// Beyond counts the box's arrows that lead out of the picture.
func (p *Picture) Beyond(box *Box) int {
	return len(slices.DeleteFunc(slices.Concat(box.Needs(), box.NeededBy()), p.Has))
}

func (p *Picture) edges() []layout.Edge {
	edges := make([]layout.Edge, len(p.Arrows))
	for i, arrow := range p.Arrows {
		edges[i] = layout.Edge{From: p.index[arrow.From], To: p.index[arrow.To], Dashed: arrow.Explicit()}
	}
	return edges
}

// Label is a box's text. Module is empty for a box of the picture's own module, and Remark if there is nothing to say.
type Label struct{ Name, Module, Remark display.Text }

// Lines are the parts that the label has, as a box shows them.
func (l Label) Lines() []display.Text {
	lines := []display.Text{l.Name}
	if !l.Module.IsZero() {
		lines = append(lines, display.Format("in %s", l.Module))
	}
	if !l.Remark.IsZero() {
		lines = append(lines, l.Remark)
	}
	return lines
}

// Strings are the Lines for package layout, which knows nothing of secrets.
func (l Label) Strings() (lines []string) {
	for _, line := range l.Lines() {
		lines = append(lines, line.String())
	}
	return lines
}

// Label names a box as it stands in this picture.
func (p *Picture) Label(box *Box) Label {
	mask, name := p.diagram.stack.Masker(), box.label()
	if box.InCycle {
		name += " ↻"
	}
	if p.Beyond(box) > 0 {
		name += " …"
	}
	label := Label{Name: mask.Text(name), Remark: mask.Text(box.Remark())}
	if home := box.Home(); !home.Contains(p.Module) && box.Group == "" {
		label.Module = mask.Text(strings.TrimPrefix(home.String(), p.Module.Qualify("")))
	}
	return label
}

// Faint reports whether the box stands for nothing that is known to exist, and so has a dashed border.
func (b *Box) Faint() bool { return b.Empty() || b.Node.Kind == graph.Placeholder }

// Draw arranges the picture for a width, with some blank lines to spare in each box. The drawing's boxes and edges
// are numbered as the picture's boxes and arrows.
func (p *Picture) Draw(width, spare int, redundant bool) (*layout.Drawing, error) {
	return p.draw(layout.Arrange, width, spare, redundant)
}

// DrawTight is Draw in as few rows as can be.
func (p *Picture) DrawTight(width, spare int, redundant bool) (*layout.Drawing, error) {
	return p.draw(layout.ArrangeTight, width, spare, redundant)
}

// Drawable is nil, or says that the picture is too large for Draw.
func (p *Picture) Drawable(redundant bool) error {
	arrows := len(p.Arrows)
	if !redundant {
		arrows -= p.CountRedundant()
	}
	if len(p.Boxes) > mostBoxes || arrows > mostArrows {
		return fmt.Errorf("%s and %s are past the limit of a drawing, %s and %s", display.Count(len(p.Boxes), "node"),
			display.Count(arrows, "edge"), display.Count(mostBoxes, "node"), display.Count(mostArrows, "edge"))
	}
	return nil
}

func (p *Picture) draw(arrange func([]layout.Box, []layout.Edge, int) *layout.Drawing, width, spare int, redundant bool) (*layout.Drawing, error) {
	const narrowest = 40
	if err := p.Drawable(redundant); err != nil {
		return nil, err
	}
	boxes, edges := make([]layout.Box, len(p.Boxes)), p.edges()
	for i, box := range p.Boxes {
		for _, line := range append(p.Label(box).Strings(), make([]string, spare)...) {
			boxes[i].Lines = append(boxes[i].Lines, display.Truncate(line, 2*max(width, narrowest)))
		}
		if box.Faint() {
			boxes[i].Border = layout.Dashed
		}
	}
	for i := range edges {
		edges[i].Hidden = p.Redundant[i] && !redundant
	}
	return arrange(boxes, edges, width), nil
}
