package diagram

import (
	"slices"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/graph/layout"
	"planwalk/model"
)

// Level is the picture of some of the diagram's boxes in at most a number of its own, which must be two or more. Each module
// among them is one box, and if that leaves too many, related ones are grouped. The Members of such a box give the next level.
func (d *Diagram) Level(boxes []*Box, most int) *Picture {
	p := &Picture{Module: commonModule(boxes, (*Box).container), diagram: d, index: map[*Box]int{}}
	for _, g := range grouped(d.withModulesFolded(boxes, p.Module), most) {
		box := g.items[0]
		if len(g.items) > 1 {
			box = &Box{Node: graph.Node{Kind: graph.Module, Module: p.Module}, Group: g.name}
			for _, item := range g.items {
				box.hold(item.Members)
			}
		}
		box.Shares = sharesOf(box.Changes)
		for _, member := range append(slices.Clip(box.Members), box) {
			p.index[member] = len(p.Boxes)
		}
		p.Boxes = append(p.Boxes, box)
	}
	joined := map[[2]*Box]*Arrow{}
	for _, arrow := range d.arrows {
		from, to := p.Holder(arrow.From), p.Holder(arrow.To)
		if from == nil || to == nil || from == to {
			continue
		}
		merged := joined[[2]*Box{from, to}]
		if merged == nil {
			merged = &Arrow{From: from, To: to}
			joined[[2]*Box{from, to}], p.Arrows = merged, append(p.Arrows, merged)
			from.Out, to.In = append(from.Out, merged), append(to.In, merged)
		}
		merged.Edges, merged.InCycle = append(merged.Edges, arrow.Edges...), merged.InCycle || arrow.InCycle
	}
	p.Redundant = layout.Redundant(len(p.Boxes), p.edges())
	return p
}

// Folded is the first Level of the picture's boxes.
func (p *Picture) Folded(most int) *Picture { return p.diagram.Level(p.Boxes, most) }

// container is the module that folds the box away. The nodes that open and close a module go with it.
func (b *Box) container() model.Module {
	if b.Folded || b.Node.Kind == graph.Placeholder {
		return b.Home()
	}
	return b.Node.Module
}

// withModulesFolded gives a new box, with no arrows, for each box that lies in a module, and for each child of that module.
func (d *Diagram) withModulesFolded(boxes []*Box, module model.Module) (items []*Box) {
	children := map[model.Module]*Box{}
	for _, box := range boxes {
		child := box.container()
		if child == module {
			own := *box
			own.In, own.Out, own.Members = nil, nil, []*Box{box}
			items = append(items, &own)
			continue
		}
		for child.Parent() != module {
			child = child.Parent()
		}
		if children[child] == nil {
			node := graph.Node{Kind: graph.Module, Module: child}
			children[child] = &Box{Node: node, Range: d.stack.Graph().Range(node), Folded: true}
			items = append(items, children[child])
		}
		children[child].hold([]*Box{box})
	}
	return items
}

func (b *Box) hold(members []*Box) {
	for _, member := range members {
		b.absorb(member)
		b.Members, b.InCycle = append(b.Members, member), b.InCycle || member.InCycle
	}
}

// contents counts what a module or a group holds.
func (b *Box) contents() string {
	if slices.ContainsFunc(b.Members, func(m *Box) bool { return m.Node.Kind != graph.Resource && m.Node.Kind != graph.Placeholder }) {
		return display.Count(len(b.Members), "node")
	}
	return display.Count(len(b.Members), "block")
}

// lacks keeps a gap in sight when the box that shows it is folded away.
func (b *Box) lacks() string {
	missing := slices.DeleteFunc(slices.Clone(b.Members), func(m *Box) bool { return m.Node.Kind != graph.Placeholder })
	if len(missing) == 0 {
		return ""
	}
	return display.Count(len(missing), "module") + " not installed"
}
