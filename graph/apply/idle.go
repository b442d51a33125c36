package apply

import (
	"planwalk/graph"
	"planwalk/model"
)

// findIdle tells which nodes the end of a module does not wait for. OpenTofu drops from an apply all that no
// operation, root output or validation needs, and with it the waits for what that refers to. Terraform keeps it.
func (w *wiring) findIdle() func(graph.Node) bool {
	if w.config.Engine != model.Tofu {
		return func(graph.Node) bool { return false }
	}
	n := &needs{wiring: w, needed: map[graph.Node]bool{}}
	n.markOperations()
	for _, node := range w.graph.Nodes() {
		if rootOutput(node) || node.Kind == graph.Placeholder || w.validated(node) {
			n.mark(node)
		}
	}
	for ; len(n.queue) > 0; n.queue = n.queue[1:] {
		n.markReferences(n.queue[0])
	}
	return func(node graph.Node) bool { return node.Kind != graph.ModuleClose && !n.needed[node] }
}

type needs struct {
	*wiring
	needed map[graph.Node]bool
	queue  []graph.Node
}

func (n *needs) mark(node graph.Node) {
	if !n.needed[node] {
		n.needed[node], n.queue = true, append(n.queue, node)
	}
}

func (n *needs) markOperations() {
	for resource := range byResource(n.applied) {
		if node, declared := n.graph.Holder(resource); declared && n.direct(resource.Module) {
			n.markReferences(node)
		} else if declared {
			n.mark(node)
		}
	}
	for _, op := range n.removals {
		if start, inside := n.forgetsInside(op); inside {
			n.mark(start)
		}
	}
}

func (n *needs) markReferences(node graph.Node) {
	edges := n.graph.Needs(node)
	for i := range edges {
		switch edge := &edges[i]; {
		case node.Kind == graph.ModuleClose && edge.To.Kind != graph.Output:
			// Naming a whole module needs its outputs alone.
		case edge.To.Kind == graph.Resource && (rootOutput(node) || edge.Reason == graph.Validation):
			// These read a block's instances from the state, without its node.
		case !n.byKey(edge):
			n.mark(edge.To)
		}
	}
}

func rootOutput(node graph.Node) bool { return node.Kind == graph.Output && node.Module.IsRoot() }

func (w *wiring) validated(node graph.Node) bool {
	return node.Kind == graph.Variable && len(w.config.Module(node.Module).Variables[node.Name].Validations) > 0
}
