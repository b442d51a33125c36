package apply

import (
	"slices"
	"strings"

	"planwalk/graph"
	"planwalk/model"
)

// wiring lays the configuration's graph under the operations. Each of its nodes becomes a join, which is how an
// unchanged block or a local keeps the order of the changes on either side of it.
type wiring struct {
	*builder
	joins     map[graph.Node]*Operation
	instances groups[selector]
	// keyed marks the nodes that some reference names with a literal key.
	keyed map[graph.Node]bool
	idle  func(graph.Node) bool
}

// selector picks the instances of a block that have one key or, with model.NoKey, all of them.
type selector struct {
	node graph.Node
	key  model.Key
}

func (b *builder) followReferences() {
	w := &wiring{builder: b, joins: map[graph.Node]*Operation{}, instances: newGroups[selector](), keyed: map[graph.Node]bool{}}
	for _, node := range b.graph.Nodes() {
		w.joins[node] = b.join()
		w.keyed[node] = slices.ContainsFunc(b.graph.NeededBy(node), hasKey) || slices.ContainsFunc(b.graph.SelfReferences(node), hasKey)
	}
	for resource, ops := range byResource(b.applied) {
		w.enrol(resource, ops)
	}
	w.idle = w.findIdle()
	for _, node := range b.graph.Nodes() {
		w.follow(w.joins[node], b.graph.Needs(node), nil)
	}
	for resource, ops := range byResource(b.applied) {
		entry, own := w.entry(ops[0].Change), b.graph.SelfReferences(graph.BlockNode(resource))
		for _, op := range ops {
			op.wait(entry, Wait{})
			w.followOwnBlock(op, own)
		}
	}
	for resource, ops := range byResource(b.removals) {
		w.placeRemovals(resource, ops)
	}
}

func hasKey(edge graph.Edge) bool { return edge.Reference.Key() != model.NoKey }

// placeRemovals follows no reference: a removal needs only its provider.
func (w *wiring) placeRemovals(resource model.Resource, ops []*Operation) {
	edge := w.providerEdge(resource)
	provider := w.joins[edge.To]
	for _, op := range ops {
		op.wait(provider, Wait{Rule: Configured, Edge: edge})
		if start, inside := w.forgetsInside(op); inside {
			op.wait(w.joins[start], Wait{})
			w.joins[graph.Node{Kind: graph.ModuleClose, Module: start.Module}].wait(op, Wait{})
		}
	}
}

// forgetsInside reports whether a removal takes place between the start and the end of its module, as OpenTofu's
// forgets do. Terraform orders a forget like a delete, and a delete is no part of its module.
func (w *wiring) forgetsInside(op *Operation) (start graph.Node, inside bool) {
	start = graph.Node{Kind: graph.Module, Module: op.Change.Address.Module.Static()}
	return start, op.Action == model.Forget && w.config.Engine == model.Tofu && w.graph.Has(start)
}

func (w *wiring) enrol(resource model.Resource, ops []*Operation) {
	node := graph.BlockNode(resource)
	w.instances.add(selector{node, model.NoKey}, ops...)
	if holder, ok := w.graph.Holder(resource); ok && holder != node {
		w.instances.add(selector{holder, model.NoKey}, ops...)
	}
	if !w.keyed[node] {
		return
	}
	for _, op := range ops {
		if key := op.Change.Address.Key; key != model.NoKey {
			w.instances.add(selector{node, key}, op)
		}
	}
}

// byKey reports whether an edge leads to instances alone: it has a literal key, and the plan visits an instance with it.
func (w *wiring) byKey(edge *graph.Edge) bool {
	key := edge.Reference.Key()
	return edge.To.Kind == graph.Resource && key != model.NoKey && w.instances.across[selector{edge.To, key}] != nil
}

// follow gives op the waits of some edges. If there is a viewer, instances in its sibling modules are left out.
func (w *wiring) follow(op *Operation, edges []graph.Edge, viewer *model.Module) {
	for i := range edges {
		edge := &edges[i]
		why := Wait{Rule: Configured, Edge: edge, yielding: edge.Assumed()}
		if w.byKey(edge) {
			op.wait(w.ends(viewer, selector{edge.To, edge.Reference.Key()}), why)
			continue
		}
		op.wait(w.ends(viewer, selector{edge.To, model.NoKey}), why)
		if edge.Reason != graph.Completion || !w.idle(edge.To) {
			op.wait(w.joins[edge.To], why)
		}
	}
}

// ends is what to wait for in order to follow the selected instances, or nil if there are none.
func (w *wiring) ends(viewer *model.Module, s selector) *Operation {
	if viewer == nil {
		return w.after(w.instances.across[s])
	}
	return w.after(w.instances.seenFrom(*viewer, s.node.Module, s))
}

// direct reports whether the instances in a module follow their block's references themselves, within their
// own module instance. OpenTofu's do so in a repeated module; all others wait for their block.
func (w *wiring) direct(module model.Module) bool {
	return w.config.Engine == model.Tofu && module != module.Static()
}

// entry is the join that all instances of the change's resource wait for.
func (w *wiring) entry(change *model.Change) *Operation {
	resource, entry := change.Address.Resource, w.join()
	node, declared := w.graph.Holder(resource)
	if declared && w.direct(resource.Module) {
		w.follow(entry, w.graph.Needs(node), &resource.Module)
	} else if declared {
		entry.wait(w.joins[node], Wait{})
	}
	if w.config.Sketch || !declared || node.Kind == graph.Placeholder {
		w.remember(entry, change)
	}
	return entry
}

// remember lets the state's dependencies stand in for references that the configuration at hand does not show.
func (w *wiring) remember(entry *Operation, change *model.Change) {
	object := w.current(change)
	if object == nil || len(object.Dependencies) == 0 {
		return
	}
	shown := w.graph.Dependencies(change.Address.Resource)
	for _, block := range object.Dependencies {
		if _, found := slices.BinarySearchFunc(shown, block, model.Resource.Compare); !found {
			entry.wait(w.ends(&change.Address.Module, selector{graph.BlockNode(block), model.NoKey}), Wait{Rule: Remembered, yielding: true})
		}
	}
}

// followOwnBlock orders the instances of a block whose provisioner or connection names one of them by a literal key.
func (w *wiring) followOwnBlock(op *Operation, edges []graph.Edge) {
	address := op.Change.Address
	for i := range edges {
		if edge := &edges[i]; w.byKey(edge) && edge.Reference.Key() != address.Key {
			op.wait(w.ends(&address.Module, selector{edge.To, edge.Reference.Key()}), Wait{Rule: Configured, Edge: edge})
		}
	}
}

// providerEdge leads to the provider configuration of a block. One that is gone is taken to use its type's default.
func (b *builder) providerEdge(resource model.Resource) *graph.Edge {
	node := graph.BlockNode(resource)
	edges := b.graph.Needs(node)
	if i := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.Reason == graph.UsesProvider }); i >= 0 {
		return &edges[i]
	}
	name, _, _ := strings.Cut(resource.Type, "_")
	return &graph.Edge{From: node, To: graph.Node{Kind: graph.Provider, Name: name}, Reason: graph.UsesProvider}
}
