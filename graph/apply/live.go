package apply

import (
	"planwalk/graph"
	"planwalk/model"
)

// findLive marks the nodes that an apply evaluates: those that an operation or a root output needs.
// Terraform drops the rest, so waiting for a whole module does not wait for what its idle blocks refer to.
func (w *wiring) findLive() {
	w.live = map[graph.Node]bool{}
	var queue []graph.Node
	mark := func(node graph.Node) {
		if !w.live[node] {
			w.live[node], queue = true, append(queue, node)
		}
	}
	markNeeds := func(node graph.Node) {
		edges := w.graph.Needs(node)
		for i := range edges {
			edge := &edges[i]
			switch {
			case node.Kind == graph.ModuleClose && edge.To.Kind != graph.Output:
			case rootOutput(node) && edge.To.Kind == graph.Resource:
			case !w.byKey(edge):
				mark(edge.To)
			}
		}
	}
	seen := map[model.Resource]bool{}
	for _, op := range w.applied {
		resource := op.Change.Address.Resource
		if node, declared := w.graph.Holder(resource); declared && !seen[resource.Block()] {
			seen[resource.Block()] = true
			if w.direct(resource.Module) {
				markNeeds(node)
			} else {
				mark(node)
			}
		}
	}
	for _, node := range w.graph.Nodes() {
		if rootOutput(node) || node.Kind == graph.Placeholder {
			mark(node)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		markNeeds(queue[0])
	}
}

func rootOutput(node graph.Node) bool { return node.Kind == graph.Output && node.Module.IsRoot() }
