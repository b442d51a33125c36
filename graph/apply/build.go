package apply

import (
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
)

// Build orders the plan's operations. The graph may be nil if there is no configuration. Stored is the raw state
// that the plan was made from, or nil: only it records which objects are under create_before_destroy.
func Build(g *graph.Graph, plan *model.Plan, stored *model.State) *Order {
	if g == nil {
		g = graph.Build(&config.Config{Root: config.NewModule("."), Sketch: true})
	}
	b := &builder{graph: g, config: g.Config(), plan: plan, history: newHistory(plan, stored)}
	b.addChanges()
	b.followReferences()
	b.orderDeletes()
	b.orderChecks()
	b.dropYieldingLoops()
	b.simplify()
	return &Order{Operations: b.operations, Diagnostics: b.cycles(), Notices: b.notices()}
}

type builder struct {
	graph  *graph.Graph
	config *config.Config
	plan   *model.Plan
	history

	operations []*Operation
	// applied holds all that a reference can wait for; removals holds deletes and forgets.
	applied, removals []*Operation
	// likelyCreateFirst is nil unless a delete had to do without its flag in the raw state.
	likelyCreateFirst map[model.Resource]bool
}

func (b *builder) add(action model.Action, change *model.Change) *Operation {
	op := &Operation{Index: len(b.operations), Action: action, Change: change}
	b.operations = append(b.operations, op)
	return op
}

func (b *builder) join() *Operation { return b.add(Join, nil) }

func (o *Operation) wait(on *Operation, why Wait) {
	if on != nil {
		why.On = on
		o.WaitsFor = append(o.WaitsFor, why)
	}
}

func (b *builder) addChanges() {
	for _, change := range b.plan.Changes {
		block := b.config.Resource(change.Address.Resource)
		for _, action := range change.Actions {
			if action == model.NoOp || action == model.Open {
				// Terraform visits an unchanged instance to check its conditions, and others can wait for that.
				if block != nil && len(block.Conditions) > 0 && change.Deposed == "" {
					b.applied = append(b.applied, b.add(Join, change))
				}
				continue
			}
			op := b.add(action, change)
			op.ID, op.createFirst = operationID(action, change), b.createsFirst(op)
			op.Provisioners = b.provisioners(op, block)
			if action == model.Delete || action == model.Forget {
				b.removals = append(b.removals, op)
			} else {
				b.applied = append(b.applied, op)
			}
		}
	}
}

func (b *builder) createsFirst(op *Operation) bool {
	change := op.Change
	switch {
	case change.Actions.Replaces():
		return change.Actions.CreatesFirst()
	case op.Action == model.Forget:
		return false
	case change.Deposed != "":
		return true
	case op.Action == model.Delete:
		if object := b.rawObject(change); object != nil {
			return object.CreateBeforeDestroy
		}
		if b.likelyCreateFirst == nil {
			b.likelyCreateFirst = b.guessCreateFirst()
		}
		if b.likelyCreateFirst[change.Address.Block()] {
			return true
		}
	}
	on, _ := b.graph.CreateFirst(change.Address.Resource)
	return on
}

// guessCreateFirst stands in for the flags of a raw state. It takes the blocks that are seen to be under
// create_before_destroy now, and all that their objects depend on.
func (b *builder) guessCreateFirst() map[model.Resource]bool {
	likely := map[model.Resource]bool{}
	for _, change := range b.plan.Changes {
		if on, _ := b.graph.CreateFirst(change.Address.Resource); !on && !change.Actions.CreatesFirst() {
			continue
		}
		likely[change.Address.Block()] = true
		if object := b.current(change); object != nil {
			for _, block := range object.Dependencies {
				likely[block] = true
			}
		}
	}
	return likely
}
