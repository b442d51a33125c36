package predict

import (
	"cmp"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

func (p *proposal) data() eval.Result {
	if change := p.deferral(); change != nil {
		planned := p.newObject()
		change.Actions = model.Actions{model.Read}
		change.After, _ = p.bothForms(planned)
		sure := change.Certain()
		p.record(change)
		if p.snapshot.Compares() && !sure {
			return eval.Result{Value: eval.Identified(planned.asReferenced().Value, p.unsettled(), nil, nil)}
		}
		if !change.Certain() && !p.snapshot.Compares() {
			planned.doubt = planned.doubt.Or(eval.Doubt{Reason: p.address.String() + " may be read while planning"})
		}
		return p.withUnsettled(planned.asReferenced())
	}
	read := p.read()
	object := &model.Object{Address: p.address, Value: model.Ready(read.Value)}
	p.reads = append(p.reads, object)
	return read
}

// deferral is the change for a read that is put off until apply, or nil. A data source is read while planning only if
// it would read the same after the apply, so unknown arguments and pending changes of its dependencies both put it off:
//
//	data "a" "b" { id = c.d.id }          c.d is replaced: the id is unknown
//	data "a" "b" { name = c.d.name }      c.d is updated: a direct reference counts as depends_on
//	data "a" "b" { name = local.name }    through a local, it does not
func (p *proposal) deferral() *model.Change {
	if p.applied != nil {
		return nil
	}
	for name, value := range p.given.Values {
		if _, doubted := p.given.Doubts[name]; !doubted && !value.IsWhollyKnown() {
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
	return p.gates.Get(data, nil, func() []Gate { return Gates(p.snapshot.Config, p.Graph, data) })
}

// pendingChanges lists the changes of a managed block in all instances of its module, deletes included.
func (p *predictor) pendingChanges(block model.Resource) []*model.Change {
	return p.pending.Get(block, nil, func() []*model.Change {
		var pending []*model.Change
		for _, address := range p.snapshot.ModuleInstances(block.Module) {
			if module := p.snapshot.ModuleAt(address); module != nil && block.Mode == model.Managed {
				module.Resource(block.ResourceName)
				pending = append(pending, p.changes[block.In(address)]...)
			}
		}
		for _, object := range p.prior.Objects {
			if object.Address.Block() == block && p.snapshot.InstanceScope(object.Address) == nil {
				pending = append(pending, p.removal(object))
			}
		}
		return slices.DeleteFunc(pending, func(change *model.Change) bool { return change.Actions.Is(model.NoOp) })
	})
}

// read is what a data source gives while planning: computed if it is pure, and as in state while its arguments are.
func (p *proposal) read() eval.Result {
	if outputs, atHand := p.handedOver(); atHand {
		return outputs
	}
	computed, isComputed := recorded.ComputeData(p.scope, p.block, p.given)
	switch {
	case p.snapshot.Compares() && isComputed:
		return eval.Result{Value: computed}
	case p.snapshot.Compares():
		return p.lookup()
	}
	var before cty.Value
	var unsure eval.Doubt
	var ofFiles string
	unchanged, derived := false, p.derived()
	if prior := p.prior.Current[p.address]; prior != nil {
		before = conform.Restored(prior.Value.Get(), p.schema)
		asked, removed := p.askedOf(before)
		verdict, sources := p.judge(asked, before), p.sources()
		unchanged = !verdict.revalued && (sources == sourcesSame || sources == sourcesUnknown) && agrees(derived, before)
		if _, ofFiles = p.fileDoubt(); ofFiles != "" {
			unsure = eval.Doubt{Reason: p.address.String() + " " + ofFiles, Hard: true, Unaffected: p.settledArguments(p.given.Values)}
		} else if removed || verdict.doubt != "" && (p.schema != nil || verdict.inherited) {
			unsure = eval.Doubt{Reason: "the arguments of " + p.address.String() + " may have changed, and its answer with them", Hard: true, Unaffected: slices.Collect(maps.Keys(derived))}
		} else if sources == sourcesUnknown {
			unsure = eval.Doubt{Reason: "the files that " + p.address.String() + " packs may have changed", Hard: true, Unaffected: p.settledArguments(p.given.Values)}
		}
		if p.isRepacked(before, verdict, sources) {
			derived = checksums(func(name string) cty.Value {
				anew := term.Term{Source: term.Renewed, Name: p.nameOf(p.address)}.Value()
				return term.Term{Op: term.Part, Type: cty.String, Sure: term.NotEmpty, Args: []cty.Value{anew, cty.StringVal(name)}}.Value()
			})
		}
	}
	if isComputed {
		if unchanged && recorded.SameResult(computed, before) {
			computed = before
		}
		return eval.Result{Value: computed, Doubt: p.startObject(p.given.Values).doubt}
	}
	if (!unchanged || unsure.Reason != "") && derived == nil {
		p.unread[p.address.Block()] = cmp.Or(p.unread[p.address.Block()], ofFiles)
	}
	if unchanged {
		return eval.Result{Value: before, Doubt: unsure}
	}
	planned := p.newObject()
	for name, value := range planned.attributes {
		if !value.IsKnown() || conform.IsUnset(p.given.Values[name]) {
			planned.unsure = append(planned.unsure, name)
		}
	}
	maps.Copy(planned.attributes, derived)
	planned.unsure = slices.DeleteFunc(planned.unsure, func(name string) bool { return derived[name] != cty.NilVal })
	return planned.asReferenced()
}

// askedOf gives the arguments with what the provider fills in for those that are not written, which a state holds as if they were.
// It also reports whether the earlier configuration has one that is gone, and whose default is not known.
func (p *proposal) askedOf(before cty.Value) (asked map[string]cty.Value, removed bool) {
	asked = maps.Clone(p.given.Values)
	defaults := provider.Facts(p.address.Type).ReadDefaults
	var earlier *config.Resource
	if applied := p.lastApplied(); applied != nil {
		earlier = applied.Resource(p.address.Resource)
	}
	for name, stored := range eval.AttributesOf(before) {
		fallback, hasDefault := defaults[name]
		switch field := p.field(name); {
		case !conform.IsUnset(asked[name]):
		case earlier != nil && !earlier.Body.Sets(name) && !p.block.Body.Sets(name):
			if field != nil && !field.Computed {
				asked[name] = stored
			}
		case hasDefault && !stored.IsNull():
			asked[name] = eval.Converted(cty.StringVal(fallback), stored.Type())
		case earlier != nil && !p.block.Body.Sets(name) && !stored.IsNull():
			removed = true
		}
	}
	return asked, removed
}

// lastApplied is the configuration that a real state came from, or nil.
func (p *predictor) lastApplied() *config.Config {
	if p.Earlier == nil {
		return nil
	}
	return p.Earlier()
}

// derived gives the attributes that follow from the provider block.
func (p *proposal) derived() map[string]cty.Value {
	product := provider.Facts(p.address.Type).Computes
	if product == "" || len(p.given.Doubts) > 0 {
		return nil
	}
	settings := p.providerSettings(p.scope.In, p.block.Provider)
	if product != provider.OwnTags {
		return recorded.FromRegion(product, p.given.Values, settings[provider.Region])
	}
	tags := conform.FirstSet(settings.defaultTags(), cty.MapValEmpty(cty.String))
	if settings == nil || settings["ignore_tags"] != cty.NilVal || !tags.IsWhollyKnown() {
		return nil
	}
	return map[string]cty.Value{"tags": tags}
}

// agrees reports whether an object has these attributes, as far as its version of the provider had them at all.
func agrees(attributes map[string]cty.Value, object cty.Value) bool {
	for name, value := range attributes {
		if stored := model.Attribute(name).In(object); !stored.IsNull() && !model.Same(value, stored) {
			return false
		}
	}
	return true
}
