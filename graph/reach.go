package graph

import (
	"slices"

	"planwalk/model"
)

// Upstream lists all that the node depends on, directly or not, in the order of Nodes.
func (g *Graph) Upstream(node Node) []Node { return g.reach(node, g.up) }

// Downstream lists all that depends on the node, directly or not, in the order of Nodes.
func (g *Graph) Downstream(node Node) []Node { return g.reach(node, g.down) }

func (g *Graph) reach(node Node, next [][]int) []Node {
	start, ok := g.index[node]
	if !ok {
		return nil
	}
	seen := make([]bool, len(g.nodes))
	seen[start] = true
	found := flood(start, next, seen)
	slices.Sort(found)
	nodes := make([]Node, len(found))
	for i, index := range found {
		nodes[i] = g.nodes[index]
	}
	return nodes
}

// flood marks and returns all that start leads to, stopping at what is already seen.
func flood(start int, next [][]int, seen []bool) []int {
	queue := []int{start}
	for i := 0; i < len(queue); i++ {
		for _, to := range next[queue[i]] {
			if !seen[to] {
				seen[to] = true
				queue = append(queue, to)
			}
		}
	}
	return queue[1:]
}

// Dependencies lists the blocks that a block depends on, directly or not, as Terraform stores them in state.
func (g *Graph) Dependencies(block model.Resource) []model.Resource {
	var blocks []model.Resource
	for _, node := range g.Upstream(BlockNode(block)) {
		if node.Kind == Resource {
			blocks = append(blocks, node.Block())
		}
	}
	slices.SortFunc(blocks, model.Resource.Compare)
	return blocks
}

// CreateFirst reports whether create_before_destroy is in force for a block. Where the block does not set it,
// inheritedFrom is a dependent that does; otherwise it is zero.
func (g *Graph) CreateFirst(block model.Resource) (on bool, inheritedFrom model.Resource) {
	inheritedFrom, on = g.createFirst()[BlockNode(block)]
	return on, inheritedFrom
}

// spreadCreateFirst hands create_before_destroy up to every dependency, even over an explicit false. Otherwise
// the order would be a cycle. With an instance that has it, and a subnet that does not:
//
//	create instance → delete instance → delete subnet → create subnet → create instance
func (g *Graph) spreadCreateFirst() map[Node]model.Resource {
	sources := map[Node]model.Resource{}
	seen := make([]bool, len(g.nodes))
	for i, node := range g.nodes {
		if node.Kind != Resource || !g.config.Resource(node.Block()).CreateBeforeDestroy.On {
			continue
		}
		seen[i], sources[node] = true, model.Resource{}
		for _, reached := range flood(i, g.up, seen) {
			if dependency := g.nodes[reached]; dependency.Kind == Resource && dependency.Resource.Mode == model.Managed {
				sources[dependency] = node.Block()
			}
		}
	}
	return sources
}
