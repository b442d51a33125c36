package graph

import "slices"

// Resources is the graph of resources and placeholders alone. What lay between two of them is in the edge's Via.
// The edge's argument, range and reason are those of the first step that is written in the source.
func (g *Graph) Resources() *Graph {
	view := newGraph(g.config)
	view.createFirst, view.self = g.createFirst, g.self
	f := folder{graph: g, leads: make([]bool, len(g.nodes)), beyond: map[int][]Edge{}}
	for i, node := range g.nodes {
		if kept(node) {
			view.add(node, g.ranges[i])
			f.leads[i] = true
			flood(i, g.down, f.leads)
		}
	}
	for _, node := range view.nodes {
		for _, edge := range f.fold(node) {
			if edge.From != edge.To {
				view.connect(edge)
			}
		}
	}
	return view
}

func kept(node Node) bool { return node.Kind == Resource || node.Kind == Placeholder }

type folder struct {
	graph *Graph
	// leads marks the nodes that are, or depend on, one that is kept.
	leads  []bool
	beyond map[int][]Edge
}

// fold keeps every direct edge, and adds one for each block that is reached only through other nodes.
func (f folder) fold(node Node) []Edge {
	var edges []Edge
	reached := map[Node]bool{}
	for _, edge := range f.graph.Needs(node) {
		if kept(edge.To) {
			edges, reached[edge.To] = append(edges, edge), true
		}
	}
	// The module goes first: its depends_on is also reached through each of its variables, but is no reference.
	firsts := slices.DeleteFunc(slices.Clone(f.graph.Needs(node)), func(e Edge) bool { return kept(e.To) })
	if at := slices.IndexFunc(firsts, func(e Edge) bool { return e.Reason == Containment }); at > 0 {
		firsts[0], firsts[at] = firsts[at], firsts[0]
	}
	for _, first := range firsts {
		for _, rest := range f.pathsFrom(f.graph.index[first.To]) {
			if !reached[rest.To] {
				edges, reached[rest.To] = append(edges, joined(first, rest)), true
			}
		}
	}
	return edges
}

// pathsFrom gives a shortest path to each kept node that start leads to. Via begins with start.
func (f folder) pathsFrom(start int) []Edge {
	paths, done := f.beyond[start]
	if done || !f.leads[start] {
		return paths
	}
	arrivedBy := map[int]*Edge{start: nil}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for i, to := range f.graph.up[queue[0]] {
			if _, seen := arrivedBy[to]; seen || !f.leads[to] {
				continue
			}
			arrivedBy[to] = &f.graph.edgesFrom(queue[0])[i]
			if kept(f.graph.nodes[to]) {
				paths = append(paths, f.traceBack(to, arrivedBy))
			} else {
				queue = append(queue, to)
			}
		}
	}
	f.beyond[start] = paths
	return paths
}

func (f folder) traceBack(end int, arrivedBy map[int]*Edge) Edge {
	path := *arrivedBy[end]
	var via []Node
	for step := arrivedBy[end]; step != nil; step = arrivedBy[f.graph.index[step.From]] {
		via = append(via, step.From)
		path = joined(*step, path)
	}
	slices.Reverse(via)
	path.Via = via
	return path
}

func joined(first, rest Edge) Edge {
	if first.Reason == Containment || first.Reason == Completion {
		rest.From = first.From
		return rest
	}
	first.To, first.Via = rest.To, rest.Via
	return first
}
