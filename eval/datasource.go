package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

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
		verdict, sources := p.judge(p.given.values, before), p.sources()
		unchanged = !verdict.revalued && sources != sourcesChanged
		if verdict.doubt != "" && p.schema != nil {
			unsure = doubt{reason: p.address.String() + " may not be asked what it was before", hard: true}
		} else if sources == sourcesUnknown {
			unsure = doubt{reason: "the files that " + p.address.String() + " packs may have changed", hard: true, spares: p.settledArguments(p.given.values)}
		}
	}
	p.reread[p.address.Resource] = p.reread[p.address.Resource] || !unchanged
	if computed, ok := p.scope.computeData(p.block, p.given); ok {
		if unchanged && sameResult(computed, before) {
			return result{before, p.startObject(p.given.values).doubt}
		}
		return result{computed, p.startObject(p.given.values).doubt}
	}
	if !unchanged || unsure.reason != "" {
		p.unread[p.address.Block()] = true
	}
	if unchanged {
		if isOpen(before.Type()) { // It comes from an imagined apply.
			p.unread[p.address.Block()] = true
		}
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
