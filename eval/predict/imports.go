package predict

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// importBlock is an import block in one instance of its module.
type importBlock struct {
	module *eval.Module
	*config.Import
}

// importID gives the id in the import block that names the instance, if one does.
func (p *predictor) importID(address model.Instance, within *eval.Module) (cty.Value, bool) {
	if p.applied != nil {
		return cty.NilVal, false
	}
	for m := within; ; m = m.Caller.In {
		for _, block := range m.Declared.Imports {
			// Only a block for this very resource is evaluated: another's for_each may well read this instance.
			if target, ok := block.Target(nil); ok && target.Within(m.Address).Block() == address.Block() {
				if id, named := p.importTargets(importBlock{m, block})[address]; named {
					return id, true
				}
			}
		}
		if m.Caller == nil {
			return cty.NilVal, false
		}
	}
}

func (p *predictor) importTargets(block importBlock) map[model.Instance]cty.Value {
	return p.imports.Get(block, nil, func() map[model.Instance]cty.Value {
		targets := map[model.Instance]cty.Value{}
		for _, scope := range block.scopes() {
			target, ok := block.Target(scope.Value)
			if !ok {
				continue
			}
			address := target.Within(block.module.Address).Instance
			if targets[address] != cty.NilVal && scope.In.Config.Engine == model.Tofu {
				block.refuse(block.To, "Duplicate import configuration", "for_each imports into %s more than once.", address)
			}
			targets[address] = block.id(scope)
		}
		return targets
	})
}

// refuseValue is refuse for a value, which may be at fault only for being unknown.
func (b importBlock) refuseValue(value cty.Value, at config.Expression, summary, detail string) {
	fault := model.Error(at.Range(), summary, "%s", detail)
	if !value.IsWhollyKnown() {
		fault.Extra = eval.AwaitsApply{}
	}
	b.module.ReportIn(fault)
}

func (b importBlock) refuse(at config.Expression, summary, format string, args ...any) {
	b.module.ReportIn(model.Error(at.Range(), summary, format, args...))
}

// scopes has one scope for each element of for_each, which unlike a resource's may be a list.
func (b importBlock) scopes() []*eval.Scope {
	if b.ForEach == nil {
		return []*eval.Scope{b.module.Scope}
	}
	collection := b.module.Scope.Evaluate(b.ForEach)
	if term.Of(collection.Value) != nil || term.HasTokenKeys(collection.Value) {
		return nil
	}
	if unknown := !collection.Value.IsKnown() || collection.Value.Type().IsSetType() && !collection.Value.IsWhollyKnown(); unknown || !model.HasElements(collection.Value) {
		if !unknown || collection.Doubt.IsNone() {
			b.refuseValue(collection.Value, b.ForEach, "Invalid for_each argument", "The for_each of an import block is a map, a set or a list that is known while planning.")
		}
		return nil
	}
	var scopes []*eval.Scope
	for key, each := range model.Elements(collection.Value) {
		if collection.Value.Type().IsSetType() {
			key, _ = model.KeyOf(each)
		}
		scopes = append(scopes, b.module.EachScope(key, each))
	}
	return scopes
}

func (b importBlock) id(scope *eval.Scope) cty.Value {
	if b.ID == nil {
		return cty.DynamicVal
	}
	given := scope.Evaluate(b.ID)
	id, tofu := eval.Converted(given.Value, cty.String), b.module.Config.Engine == model.Tofu
	switch text, isText := model.TextOf(id); {
	case !id.IsKnown() && !given.Doubt.IsNone():
	case !isText || text == "" && !tofu:
		b.refuseValue(id, b.ID, "Invalid import id argument", "The id is a string that is not empty, and is known while planning.")
		return cty.DynamicVal
	case id.IsMarked() && tofu:
		b.refuse(b.ID, "Invalid import id argument", "OpenTofu takes no id that is sensitive or ephemeral.")
	}
	id, _ = id.Unmark()
	return id
}

// checkImports reports an import into an instance that the configuration does not make, or that another block names too.
func (p *predictor) checkImports(m *eval.Module) {
	seen := map[model.Instance]bool{}
	for _, written := range m.Declared.Imports {
		block := importBlock{m, written}
		for _, address := range slices.SortedFunc(maps.Keys(p.importTargets(block)), model.Instance.Compare) {
			switch {
			case seen[address]:
				block.refuse(block.To, "Duplicate import configuration", "Another block imports into %s too.", address)
			case m.Config.Resource(address.Resource) != nil && m.InstanceScope(address) == nil && undecided(p.snapshot, address) == "":
				block.refuse(block.To, "Configuration for import target does not exist", "The configuration makes no instance %s.", address)
			}
			seen[address] = true
		}
	}
}
