package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// Gate is a dependency that puts off a data source's read for as long as it has a pending change.
type Gate struct {
	// Reference is in the data source, or in the depends_on of a module around it. Owner is that block's address.
	Reference config.Reference
	Owner     string
	// Explicit tells a depends_on from a plain reference.
	Explicit bool
	// Blocks are the managed resources that it stands for.
	Blocks []model.Resource
}

// Gates lists all that can put off the read of a data source.
func Gates(c *config.Config, graph Dependencies, data model.Resource) []Gate {
	block := c.Resource(data)
	if block == nil {
		return nil
	}
	var gates []Gate
	add := func(module model.Module, owner string, references []config.Reference, explicit bool) {
		for _, ref := range references {
			if blocks := gatedBlocks(c, graph, module.Static(), ref, explicit); blocks != nil {
				gates = append(gates, Gate{ref, owner, explicit, blocks})
			}
		}
	}
	add(data.Module, data.String(), block.DependsOn, true)
	for module := data.Module; !module.IsRoot(); module = module.Parent() {
		add(module.Parent(), module.Static().String(), c.Call(module).DependsOn, true)
	}
	_, repeater := block.Argument()
	add(data.Module, data.String(), slices.Concat(block.Body.References(), config.References(repeater)), false)
	if len(block.Conditions) > 0 {
		// Conditions must see the world as it will be, so every dependency counts, however indirect.
		gates = append(gates, Gate{config.Reference{Range: block.Range}, data.String(), false, graph.Dependencies(data.Block())})
	}
	return gates
}

func gatedBlocks(c *config.Config, graph Dependencies, module model.Module, ref config.Reference, explicit bool) []model.Resource {
	if ref.Kind == config.ToResource && ref.Resource.Mode == model.Managed {
		return []model.Resource{ref.Resource.In(module)}
	}
	if ref.Kind != config.ToModule || !explicit {
		return nil
	}
	var blocks []model.Resource
	called := module.Child(ref.Name, model.NoKey)
	for address, inner := range c.Modules() {
		if called.Contains(address) {
			for name := range inner.Resources {
				blocks = append(append(blocks, name.In(address)), graph.Dependencies(name.In(address))...)
			}
		}
	}
	slices.SortFunc(blocks, model.Resource.Compare)
	return slices.Compact(blocks)
}

// Holds reports whether a change of one of the gate's blocks puts off the read. One in a sibling instance
// of the data source's own module does not.
func (g Gate) Holds(data model.Instance, change *model.Change) bool {
	other := change.Address.Module
	sibling := other != data.Module && other.Static() == data.Module.Static()
	return change.Address.Mode == model.Managed && !change.Actions.Is(model.NoOp) && !sibling
}

func (p *proposal) data() result {
	if change := p.deferral(); change != nil {
		planned := p.newObject()
		change.Actions, change.After = model.Actions{model.Read}, model.Ready(planned.whole())
		p.reread[p.address.Resource] = true
		p.record(change)
		if !change.Certain() {
			planned.doubt = planned.doubt.or(doubt{reason: p.address.String() + " may be read while planning"})
		}
		return planned.asReferenced()
	}
	read := p.read()
	object := &model.Object{Address: p.address, Value: model.Ready(read.value)}
	p.reads = append(p.reads, object)
	return read
}

// deferral is the change for a read that is put off until apply, or nil.
func (p *proposal) deferral() *model.Change {
	if p.applied != nil {
		return nil
	}
	for name, value := range p.given.values {
		if _, doubted := p.given.doubts[name]; !doubted && !value.IsWhollyKnown() {
			return &model.Change{Reason: model.ReadConfigUnknown}
		}
	}
	var likely *model.Change
	for _, gate := range p.gatesOf(p.address.Block()) {
		for _, block := range gate.Blocks {
			for _, change := range p.pendingChanges(block) {
				if !gate.Holds(p.address, change) {
					continue
				}
				if change.Certain() || change.MayReplace {
					return &model.Change{Reason: model.ReadDependencyPending}
				}
				likely = &model.Change{Reason: model.ReadDependencyPending, Doubt: "it is put off if " + change.Address.String() + " changes, which is not certain"}
			}
		}
	}
	if likely == nil && p.block.InCheck {
		return &model.Change{Reason: model.ReadCheckNested}
	}
	return likely
}

func (p *predictor) gatesOf(data model.Resource) []Gate {
	return p.gates.get(data, nil, func() []Gate { return Gates(p.snapshot.Config, p.Graph, data) })
}

// pendingChanges lists the changes of a managed block in all instances of its module, deletes included.
func (p *predictor) pendingChanges(block model.Resource) []*model.Change {
	return p.pending.get(block, nil, func() []*model.Change {
		var pending []*model.Change
		for _, address := range p.snapshot.ModuleInstances(block.Module) {
			if module := p.snapshot.module(address); module != nil && block.Mode == model.Managed {
				module.resource(block.ResourceName)
				pending = append(pending, p.changes[block.In(address)]...)
			}
		}
		for _, object := range p.prior.objects {
			if object.Address.Block() == block && p.snapshot.InstanceScope(object.Address) == nil {
				pending = append(pending, p.removal(object))
			}
		}
		return slices.DeleteFunc(pending, func(change *model.Change) bool { return change.Actions.Is(model.NoOp) })
	})
}

// read is what a data source gives while planning: computed if it is pure, and as in state while its arguments are.
func (p *proposal) read() result {
	var before cty.Value
	var unsure doubt
	unchanged := false
	if prior := p.prior.current[p.address]; prior != nil {
		before = restored(prior.Value.Get(), p.schema)
		verdict := p.judge(p.given.values, before)
		if unchanged = len(verdict.changed) == 0; verdict.doubt != "" && p.schema != nil {
			unsure = doubt{reason: p.address.String() + " may not be asked what it was before", hard: true}
		}
	}
	p.reread[p.address.Resource] = p.reread[p.address.Resource] || !unchanged
	if computed, ok := p.scope.computeData(p.block, p.given); ok {
		if unchanged && sameResult(computed, before) {
			return result{value: before}
		}
		return result{computed, p.startObject(p.given.values).doubt}
	}
	if unchanged {
		return result{before, unsure}
	}
	planned := p.newObject()
	for name, value := range planned.attributes {
		if !value.IsKnown() || isUnset(p.given.values[name]) {
			planned.shaky = append(planned.shaky, name)
		}
	}
	return planned.asReferenced()
}
