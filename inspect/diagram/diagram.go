// Package diagram turns the dependency graph into boxes and arrows, with the plan's changes counted on each box.
package diagram

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/stack"
	"planwalk/graph"
	"planwalk/model"
)

// DiagramOptions say what a diagram has boxes for.
type DiagramOptions struct {
	// Full adds variables, locals and outputs, and the module, provider, close and root nodes.
	Full bool
	// Empty keeps the blocks that have no instances.
	Empty bool
	// Folded holds the modules, without keys, that are one box each.
	Folded map[model.Module]bool
}

// Diagram is the dependency graph as it is shown: a box for each block, with what the plan does to it.
type Diagram struct {
	Boxes  []*Box
	arrows []*Arrow
	Cycles []graph.Cycle
	// LeftOut counts the blocks that have no box because they have no instances.
	LeftOut int

	options DiagramOptions
	stack   *stack.Stack
	boxes   map[graph.Node]*Box
	arrowOf map[[2]*Box]*Arrow
	reasons map[reason]bool
}

// reason tells an arrow's edges apart. One reference may give many, if it names a whole module.
type reason struct {
	arrow *Arrow
	at    hcl.Range
	words string
}

// Arrow says that To depends on From, so it points the way that creating goes.
type Arrow struct {
	From, To *Box
	// Edges are the references behind it. There are none if only the state records the dependency.
	Edges   []graph.Edge
	InCycle bool
}

// Remembered is the reason for an arrow that has no edges.
const Remembered = "the state records it"

// Explicit reports whether nothing but depends_on makes the arrow.
func (a *Arrow) Explicit() bool {
	return len(a.Edges) > 0 && !slices.ContainsFunc(a.Edges, func(e graph.Edge) bool { return e.Reason != graph.DependsOn })
}

// Build builds the diagram. What a cycle passes through always has a box, unless it is folded away.
func Build(a *stack.Stack, options DiagramOptions) *Diagram {
	whole := a.Graph()
	d := &Diagram{
		Cycles: whole.Cycles(), options: options, stack: a,
		boxes: map[graph.Node]*Box{}, arrowOf: map[[2]*Box]*Arrow{}, reasons: map[reason]bool{},
	}
	g := whole
	if !options.Full {
		g = whole.Resources()
	}
	looped := map[graph.Node]bool{}
	for _, cycle := range d.Cycles {
		for _, edge := range cycle.Edges {
			looped[edge.From] = true
		}
	}
	census := takeCensus(a)
	leftOut := map[graph.Node]bool{}
	for _, node := range whole.Nodes() {
		if !g.Has(node) && !looped[node] {
			continue
		}
		if block := census.of(node); block.Empty() && !options.Empty && !looped[node] {
			leftOut[node] = true
		} else {
			d.addBox(block, whole.Range(node)).InCycle = looped[node]
		}
	}
	for _, node := range census.undeclared {
		d.addBox(census.of(node), hcl.Range{}).Undeclared = node.Kind == graph.Resource
	}
	for _, box := range d.Boxes {
		box.Shares = sharesOf(box.Changes)
	}
	d.LeftOut = len(leftOut)
	d.addCycles()
	for _, node := range g.Nodes() {
		if leftOut[node] {
			continue
		}
		for _, edge := range needsPast(g, node, leftOut) {
			if len(edge.Via) == 0 || !d.hasLoopThrough(edge) {
				d.addEdge(edge)
			}
		}
	}
	d.addRemembered(a.Plan.Prior, whole)
	return d
}

// Find is the box that shows a node, or the folded module or placeholder that it lies in. It is nil if there is none.
func (d *Diagram) Find(node graph.Node) *Box {
	if box := d.boxes[d.folded(node)]; box != nil {
		return box
	}
	for _, module := range node.Module.Lineage() {
		if box := d.boxes[graph.Node{Kind: graph.Placeholder, Module: module}]; box != nil {
			return box
		}
	}
	return nil
}

// Named lists the boxes that an address stands for: one, or all that are inside a module.
func (d *Diagram) Named(address string) []*Box {
	node, found := d.stack.Graph().Find(address)
	if target, err := model.ParseTarget(address); !found && err == nil && !target.IsModule {
		node, found = graph.BlockNode(target.Resource), true
	}
	box := d.Find(node)
	switch {
	case !found:
		return nil
	case node.Kind == graph.Module && (box == nil || !box.Folded):
		return slices.DeleteFunc(slices.Clone(d.Boxes), func(b *Box) bool { return !node.Module.Contains(b.Node.Module) })
	case box == nil:
		return nil
	}
	return []*Box{box}
}

// folded is the node itself, or the outermost folded module around it.
func (d *Diagram) folded(node graph.Node) graph.Node {
	for _, module := range node.Module.Lineage() {
		if d.options.Folded[module] && (node.Kind != graph.Placeholder || module != node.Module) {
			return graph.Node{Kind: graph.Module, Module: module}
		}
	}
	return node
}

// addBox gives a block a box, or counts it into that of its folded module. It returns the block's own.
func (d *Diagram) addBox(block *Box, at hcl.Range) *Box {
	block.Range = at
	node := d.folded(block.Node)
	if node.Kind != graph.Module || !d.options.Folded[node.Module] {
		d.boxes[node], d.Boxes = block, append(d.Boxes, block)
		return block
	}
	if d.boxes[node] == nil {
		d.boxes[node] = &Box{Node: node, Range: d.stack.Graph().Range(node), Folded: true}
		d.Boxes = append(d.Boxes, d.boxes[node])
	}
	d.boxes[node].absorb(block)
	return block
}

// join finds or makes the arrow for a dependency. It is nil if one box holds both ends, or if one has no box.
func (d *Diagram) join(dependent, dependency graph.Node) *Arrow {
	from, to := d.Find(dependency), d.Find(dependent)
	if from == nil || to == nil || from == to {
		return nil
	}
	arrow := d.arrowOf[[2]*Box{from, to}]
	if arrow == nil {
		arrow = &Arrow{From: from, To: to}
		d.arrowOf[[2]*Box{from, to}], d.arrows = arrow, append(d.arrows, arrow)
		from.Out, to.In = append(from.Out, arrow), append(to.In, arrow)
	}
	return arrow
}

func (d *Diagram) addEdge(edge graph.Edge) *Arrow {
	arrow := d.join(edge.From, edge.To)
	if said := (reason{arrow, edge.Range, edge.Words()}); arrow != nil && !d.reasons[said] {
		d.reasons[said], arrow.Edges = true, append(arrow.Edges, edge)
	}
	return arrow
}

func (d *Diagram) addCycles() {
	for _, cycle := range d.Cycles {
		for _, edge := range cycle.Edges {
			d.Find(edge.From).InCycle = true
			if arrow := d.addEdge(edge); arrow != nil {
				arrow.InCycle = true
			}
		}
	}
}

// hasLoopThrough reports whether the boxes of a cycle already show each step of an edge that passes through others.
func (d *Diagram) hasLoopThrough(edge graph.Edge) bool {
	steps := slices.Concat([]graph.Node{edge.From}, edge.Via, []graph.Node{edge.To})
	for i, step := range steps[1:] {
		if arrow := d.arrowOf[[2]*Box{d.Find(step), d.Find(steps[i])}]; arrow == nil || !arrow.InCycle {
			return false
		}
	}
	return true
}

// needsPast lists a node's edges, carried on through the blocks that are left out: one with no instances still
// passes its order on.
func needsPast(g *graph.Graph, node graph.Node, leftOut map[graph.Node]bool) []graph.Edge {
	var edges []graph.Edge
	queue, seen := slices.Clone(g.Needs(node)), map[graph.Node]bool{}
	for _, edge := range queue {
		seen[edge.To] = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		edge := queue[0]
		if !leftOut[edge.To] {
			edges = append(edges, edge)
			continue
		}
		for _, next := range g.Needs(edge.To) {
			if !seen[next.To] {
				longer := edge
				longer.To, longer.Via = next.To, slices.Concat(edge.Via, []graph.Node{edge.To}, next.Via)
				seen[next.To], queue = true, append(queue, longer)
			}
		}
	}
	return edges
}

// addRemembered takes the dependencies of blocks that are not in the configuration from the state.
func (d *Diagram) addRemembered(state *model.State, g *graph.Graph) {
	for _, object := range state.Objects {
		node := graph.BlockNode(object.Address.Resource)
		if _, declared := g.Holder(node.Block()); declared {
			continue
		}
		for _, dependency := range object.Dependencies {
			d.join(node, graph.BlockNode(dependency))
		}
	}
}

// Full reports whether the diagram has boxes for variables, locals and outputs too.
func (d *Diagram) Full() bool { return d.options.Full }
