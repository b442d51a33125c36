package predict

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/loader/config"
	"planwalk/model"
)

type uneditedKey struct {
	scope      *lang.Scope
	expression config.Expression
}

// earlier is the instance's scope and block in the imagined apply. Both are nil if it had no part in one.
func (p *proposal) earlier() (*lang.Scope, *config.Resource) {
	address := p.origin()
	if p.Imagined == nil || p.Imagined.InstanceScope(address) == nil {
		return nil, nil
	}
	return p.Imagined.InstanceScope(address), p.Imagined.Config.Resource(address.Resource)
}

// isUnedited settles an argument that is unknown in the imagined state: it cannot have changed if it is
// written as it was, and nothing that it reads has changed.
func (p *proposal) isUnedited(name string) bool {
	earlier, block := p.earlier()
	if earlier == nil {
		return false
	}
	same := p.sameInputs(p.scope, p.snapshot.Field(p.block.Body, name), earlier, p.Imagined.Field(block.Body, name))
	return same && (model.Same(p.scope.Each, earlier.Each) || p.block.ForEach == nil) &&
		(p.scope.Each.IsWhollyKnown() || p.sameInputs(p.scope.In.Scope, p.block.ForEach, earlier.In.Scope, block.ForEach))
}

func (p *predictor) sameInputs(now *lang.Scope, expression config.Expression, earlier *lang.Scope, was config.Expression) bool {
	if expression == nil || was == nil {
		return expression == was
	}
	return p.unedited.Get(uneditedKey{now, expression}, false, func() bool {
		if value, old := now.Value(expression), earlier.Value(was); !model.Same(value, old) || value.IsWhollyKnown() {
			return model.Same(value, old)
		}
		effects := now.Effects(expression)
		return len(config.Edits(expression, was)) == 0 && len(effects.Impure) == 0 &&
			!slices.ContainsFunc(effects.Files, func(file lang.FileRead) bool { return lang.FileChanged(now, earlier, file.Name) }) &&
			!slices.ContainsFunc(config.References(expression), func(ref config.Reference) bool { return !p.sameReferent(now, earlier, ref) })
	})
}

func (p *predictor) sameReferent(now, earlier *lang.Scope, ref config.Reference) bool {
	if !p.sameFromOutside(now, earlier, ref) {
		return false
	}
	m, old := now.In, earlier.In
	sameDefinition := func() bool {
		d, _ := lang.Define(now, ref, nil)
		was, _ := lang.Define(earlier, ref, nil)
		return p.sameInputs(d.Scope, d.Expression, was.Scope, was.Expression)
	}
	switch ref.Kind {
	case config.ToLocal:
		return sameDefinition()
	case config.ToModule:
		return p.sameOutputs(m, old, ref)
	case config.ToVariable:
		if !m.Input(ref.Name).Value.IsWhollyKnown() && !sameType(m.Declared.Variables[ref.Name], old.Declared.Variables[ref.Name]) {
			return false
		}
		if m.Caller != nil && old.Caller != nil && !m.Input(ref.Name).Value.IsWhollyKnown() {
			return model.Same(m.Caller.Each, old.Caller.Each) && sameDefinition()
		}
	case config.ToResource:
		return !p.reread[ref.Resource.In(m.Address)] && m.Declared.Resources[ref.Resource] != nil &&
			!slices.ContainsFunc(p.changes[ref.Resource.In(m.Address)], func(change *model.Change) bool {
				return !change.Actions.Is(model.NoOp) && (ref.Member() != "id" || !change.Actions.Is(model.Update))
			}) && p.sameInstances(m.ExpandResource(m.Declared.Resources[ref.Resource]), p.Imagined.ExpandResource(ref.Resource.In(old.Address)))
	}
	return ref.Kind == config.ToEach || model.Same(now.Referenced(ref), earlier.Referenced(ref))
}

// sameInstances reports whether a block has the instances that it had, even if it is not known which they are.
func (p *predictor) sameInstances(now, was *lang.Expansion) bool {
	if now == nil || was == nil || now == lang.CyclicExpansion || was == lang.CyclicExpansion || now.Doubt.Hard || !slices.Equal(now.Keys, was.Keys) {
		return false
	}
	argument, repeater := now.Argument()
	oldArgument, oldRepeater := was.Argument()
	return now.Unknown == "" || argument == oldArgument && p.sameInputs(now.In.Scope, repeater, was.In.Scope, oldRepeater)
}

// repeatsAsBefore is sameInstances for an instance's block and all the modules around it.
func (p *predictor) repeatsAsBefore(address model.Instance) bool {
	return p.Imagined != nil && p.sameInstances(p.snapshot.ExpandResource(address.Resource), p.Imagined.ExpandResource(address.Resource)) &&
		!slices.ContainsFunc(address.Module.Lineage(), func(module model.Module) bool {
			return !p.sameInstances(p.snapshot.ExpandCall(module.Parent(), module.Name()), p.Imagined.ExpandCall(module.Parent(), module.Name()))
		})
}

func (p *predictor) sameOutputs(m, old *lang.Module, ref config.Reference) bool {
	call, oldCall := m.Declared.Calls[ref.Name], old.Declared.Calls[ref.Name]
	switch {
	case call == nil || oldCall == nil || (call.Module == nil) != (oldCall.Module == nil):
		return false
	case call.Module == nil:
		return p.sameCall(m, call, old, oldCall)
	}
	expansion := m.ExpandCall(call)
	return p.sameInstances(expansion, old.ExpandCall(oldCall)) && !slices.ContainsFunc(expansion.Keys, func(key model.Key) bool {
		child, oldChild := m.Child(call, key), old.Child(oldCall, key)
		for name, output := range child.Declared.Outputs {
			was := oldChild.Declared.Outputs[name]
			if (ref.Member() == "" || ref.Member() == name) && (was == nil || !sameOutputType(output, was) || !p.sameInputs(child.Scope, output.Value, oldChild.Scope, was.Value)) {
				return true
			}
		}
		return false
	})
}

// sameCall reports whether a module that is not at hand is called as it was, by providers that are as they were.
func (p *predictor) sameCall(m *lang.Module, call *config.Call, old *lang.Module, was *config.Call) bool {
	expansion, oldExpansion := m.ExpandCall(call), old.ExpandCall(was)
	samePassing := func(a, b config.PassedProvider) bool { return a.Inner == b.Inner && a.Outer == b.Outer }
	if call.Source != was.Source || call.Version != was.Version || !p.sameInstances(expansion, oldExpansion) ||
		!slices.EqualFunc(call.Providers, was.Providers, samePassing) || !p.sameProviders(m, old) || p.awaitsChange(m, call) ||
		call.ForEach != nil && !p.sameInputs(m.Scope, call.ForEach, old.Scope, was.ForEach) {
		return false
	}
	return !slices.ContainsFunc(expansion.Keys, func(key model.Key) bool {
		return !p.sameBody(expansion.Scope(key), call.Arguments, oldExpansion.Scope(key), was.Arguments)
	})
}

// awaitsChange reports whether a module's depends_on names something that changes, which puts off its data sources.
func (p *predictor) awaitsChange(m *lang.Module, call *config.Call) bool {
	return slices.ContainsFunc(call.DependsOn, func(ref config.Reference) bool {
		return slices.ContainsFunc(gatedBlocks(m.Config, p.Graph, m.Address.Static(), ref, true), func(block model.Resource) bool {
			return len(p.pendingChanges(block)) > 0
		})
	})
}

func (p *predictor) sameProviders(m, old *lang.Module) bool {
	for name, provider := range m.Declared.Providers {
		if was := old.Declared.Providers[name]; was != nil && !p.sameBody(m.Scope, provider.Body, old.Scope, was.Body) {
			return false
		}
	}
	return m.Caller == nil || p.sameProviders(m.Caller.In, old.Caller.In)
}

func (p *predictor) sameBody(now *lang.Scope, body *config.Body, earlier *lang.Scope, was *config.Body) bool {
	return !slices.ContainsFunc(slices.Concat(lang.FieldNames(body), lang.FieldNames(was)), func(name string) bool {
		return !p.sameInputs(now, now.In.Field(body, name), earlier, earlier.In.Field(was, name))
	})
}

// sameType reports whether two versions of a variable make the same value of whatever they are given.
func sameType(now, was *config.Variable) bool {
	return now != nil && was != nil && now.Type.Equals(was.Type) && sameDefaults(now.TypeDefaults, was.TypeDefaults)
}

func sameOutputType(now, was *config.Output) bool {
	if now.Type == cty.NilType || was.Type == cty.NilType {
		return now.Type == cty.NilType && was.Type == cty.NilType
	}
	return now.Type.Equals(was.Type) && sameDefaults(now.TypeDefaults, was.TypeDefaults)
}

func sameDefaults(now, was *typeexpr.Defaults) bool {
	if now == nil || was == nil {
		return now == was
	}
	return maps.EqualFunc(now.DefaultValues, was.DefaultValues, model.Same) && maps.EqualFunc(now.Children, was.Children, sameDefaults)
}
