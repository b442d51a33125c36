// Package graph is the dependency graph of a configuration: blocks, not instances, with the reason for every edge.
package graph

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/model"
)

// Graph is never altered once it is built, and is safe to share. The slices that it returns must not be altered.
// It has cycles if the configuration has, and may have some through placeholders that Cycles does not report.
type Graph struct {
	config *config.Config
	nodes  []Node
	ranges []hcl.Range
	index  map[Node]int
	// needs and neededBy hold each node's edges; up and down hold the indexes of their far ends.
	needs, neededBy []links
	up, down        [][]int
	self            map[Node][]Edge

	byAddress   func() map[string]Node
	createFirst func() map[Node]model.Resource
}

// link is an edge without its ends. An Edge takes 400 bytes, and most are never looked at.
type link struct {
	reason Reason
	// written is nil for an edge that has only a reason.
	written *Edge
}

// links are those of one node in one direction. They are spelled out when they are first asked for.
type links struct {
	all     []link
	spelled atomic.Pointer[[]Edge]
}

func (l *links) edges(ends func(i int) (from, to Node)) []Edge {
	if known := l.spelled.Load(); known != nil {
		return *known
	} else if l.all == nil {
		return nil
	}
	edges := make([]Edge, len(l.all))
	for i, one := range l.all {
		if one.written != nil {
			edges[i] = *one.written
		} else {
			edges[i].From, edges[i].To = ends(i)
			edges[i].Reason = one.reason
		}
	}
	l.spelled.Store(&edges)
	return edges
}

func (g *Graph) edgesFrom(at int) []Edge {
	return g.needs[at].edges(func(i int) (from, to Node) { return g.nodes[at], g.nodes[g.up[at][i]] })
}

func (g *Graph) edgesTo(at int) []Edge {
	return g.neededBy[at].edges(func(i int) (from, to Node) { return g.nodes[g.down[at][i]], g.nodes[at] })
}

func newGraph(c *config.Config) *Graph {
	g := &Graph{config: c, index: map[Node]int{}, self: map[Node][]Edge{}}
	g.byAddress = sync.OnceValue(g.indexAddresses)
	g.createFirst = sync.OnceValue(g.spreadCreateFirst)
	return g
}

// reserve makes room for about so many nodes, before the first is added.
func (g *Graph) reserve(count int) {
	g.index = make(map[Node]int, count)
	g.nodes, g.ranges = slices.Grow(g.nodes, count), slices.Grow(g.ranges, count)
	g.needs, g.neededBy = slices.Grow(g.needs, count), slices.Grow(g.neededBy, count)
	g.up, g.down = slices.Grow(g.up, count), slices.Grow(g.down, count)
}

func (g *Graph) add(node Node, at hcl.Range) {
	if g.Has(node) {
		return
	}
	g.index[node] = len(g.nodes)
	g.nodes, g.ranges = append(g.nodes, node), append(g.ranges, at)
	g.needs, g.neededBy = append(g.needs, links{}), append(g.neededBy, links{})
	g.up, g.down = append(g.up, nil), append(g.down, nil)
}

// connect drops an edge to something that is not declared: reporting that is the checker's job.
func (g *Graph) connect(edge Edge) {
	from := g.index[edge.From]
	switch to, declared := g.index[edge.To]; {
	case !declared:
	case from == to:
		g.self[edge.From] = append(g.self[edge.From], edge)
	default:
		one := link{reason: edge.Reason}
		if edge.Argument != "" || edge.Reference.Kind != config.Invalid || edge.Range != (hcl.Range{}) || edge.Via != nil {
			one.written = new(edge)
		}
		g.needs[from].all, g.up[from] = append(g.needs[from].all, one), append(g.up[from], to)
		g.neededBy[to].all, g.down[to] = append(g.neededBy[to].all, one), append(g.down[to], from)
	}
}

// Config is the configuration that the graph was built from.
func (g *Graph) Config() *config.Config { return g.config }

// Nodes lists the nodes in a fixed order: module by module, then providers, then the root.
func (g *Graph) Nodes() []Node { return g.nodes }

// Index is the node's position in Nodes.
func (g *Graph) Index(node Node) (int, bool) {
	i, ok := g.index[node]
	return i, ok
}

// Has reports whether the node is in the graph.
func (g *Graph) Has(node Node) bool {
	_, ok := g.index[node]
	return ok
}

// Range is where the node is declared, or zero.
func (g *Graph) Range(node Node) hcl.Range {
	return entry(g, node, func(i int) hcl.Range { return g.ranges[i] })
}

// Needs lists the edges to what the node depends on directly.
func (g *Graph) Needs(node Node) []Edge { return entry(g, node, g.edgesFrom) }

// NeededBy lists the edges from what depends directly on the node.
func (g *Graph) NeededBy(node Node) []Edge { return entry(g, node, g.edgesTo) }

// SelfReferences lists where a block names itself, as a provisioner may. They are not among the edges.
func (g *Graph) SelfReferences(node Node) []Edge { return g.self[node] }

func entry[T any](g *Graph, node Node, at func(int) T) (found T) {
	if i, ok := g.index[node]; ok {
		return at(i)
	}
	return found
}

// Find looks a node up by its address, or by the address of one of its instances.
func (g *Graph) Find(address string) (Node, bool) {
	if node, ok := g.byAddress()[address]; ok {
		return node, true
	}
	target, err := model.ParseTarget(address)
	if err != nil {
		return Node{}, false
	}
	if !target.IsModule {
		return g.Holder(target.Resource)
	}
	node, ok := g.byAddress()[target.Module.Static().String()]
	return node, ok
}

// Holder is the node of a resource block or, failing that, the placeholder that it lies in.
func (g *Graph) Holder(block model.Resource) (Node, bool) {
	node := BlockNode(block)
	for module := node.Module; !g.Has(node); module = module.Parent() {
		if module.IsRoot() {
			return Node{}, false
		}
		node = Node{Kind: Placeholder, Module: module}
	}
	return node, true
}

func (g *Graph) indexAddresses() map[string]Node {
	nodes := make(map[string]Node, len(g.nodes))
	for _, node := range g.nodes {
		nodes[node.String()] = node
	}
	return nodes
}
