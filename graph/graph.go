// Package graph is the dependency graph of a configuration: blocks, not instances, with the reason for every edge.
package graph

import (
	"sync"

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
	needs, neededBy [][]Edge
	up, down        [][]int
	self            map[Node][]Edge

	byAddress   func() map[string]Node
	createFirst func() map[Node]model.Resource
}

func newGraph(c *config.Config) *Graph {
	g := &Graph{config: c, index: map[Node]int{}, self: map[Node][]Edge{}}
	g.byAddress = sync.OnceValue(g.indexAddresses)
	g.createFirst = sync.OnceValue(g.spreadCreateFirst)
	return g
}

func (g *Graph) add(node Node, at hcl.Range) {
	if g.Has(node) {
		return
	}
	g.index[node] = len(g.nodes)
	g.nodes, g.ranges = append(g.nodes, node), append(g.ranges, at)
	g.needs, g.neededBy = append(g.needs, nil), append(g.neededBy, nil)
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
		g.needs[from], g.up[from] = append(g.needs[from], edge), append(g.up[from], to)
		g.neededBy[to], g.down[to] = append(g.neededBy[to], edge), append(g.down[to], from)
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
func (g *Graph) Range(node Node) hcl.Range { return entry(g, g.ranges, node) }

// Needs lists the edges to what the node depends on directly.
func (g *Graph) Needs(node Node) []Edge { return entry(g, g.needs, node) }

// NeededBy lists the edges from what depends directly on the node.
func (g *Graph) NeededBy(node Node) []Edge { return entry(g, g.neededBy, node) }

// SelfReferences lists where a block names itself, as a provisioner may. They are not among the edges.
func (g *Graph) SelfReferences(node Node) []Edge { return g.self[node] }

func entry[T any](g *Graph, table []T, node Node) (found T) {
	if i, ok := g.index[node]; ok {
		return table[i]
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
