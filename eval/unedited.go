package eval

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"

	"planwalk/loader/config"
	"planwalk/model"
)

type uneditedKey struct {
	scope      *Scope
	expression config.Expression
}

// earlier is the instance's scope and block in the imagined apply. Both are nil if it had no part in one.
func (p *proposal) earlier() (*Scope, *config.Resource) {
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
	return same && (model.Same(p.scope.each, earlier.each) || p.block.ForEach == nil) &&
		(p.scope.each.IsWhollyKnown() || p.sameInputs(p.scope.module.scope, p.block.ForEach, earlier.module.scope, block.ForEach))
}

func (p *predictor) sameInputs(now *Scope, expression config.Expression, earlier *Scope, was config.Expression) bool {
	if expression == nil || was == nil {
		return expression == was
	}
	return p.unedited.get(uneditedKey{now, expression}, false, func() bool {
		if value, old := now.Value(expression), earlier.Value(was); !model.Same(value, old) || value.IsWhollyKnown() {
			return model.Same(value, old)
		}
		effects := now.Effects(expression)
		return len(config.Edits(expression, was)) == 0 && len(effects.Impure) == 0 &&
			!slices.ContainsFunc(effects.Files, func(file FileRead) bool { return FileChanged(now, earlier, file.Name) }) &&
			!slices.ContainsFunc(config.References(expression), func(ref config.Reference) bool { return !p.sameReferent(now, earlier, ref) })
	})
}

func (p *predictor) sameReferent(now, earlier *Scope, ref config.Reference) bool {
	m, old := now.module, earlier.module
	switch ref.Kind {
	case config.ToLocal:
		return p.sameInputs(m.scope, valueOf(m.config.Locals[ref.Name]), old.scope, valueOf(old.config.Locals[ref.Name]))
	case config.ToModule:
		return p.sameOutputs(m, old, ref)
	case config.ToVariable:
		if !m.variable(ref.Name).value.IsWhollyKnown() && !sameType(m.config.Variables[ref.Name], old.config.Variables[ref.Name]) {
			return false
		}
		if m.caller != nil && old.caller != nil && !m.variable(ref.Name).value.IsWhollyKnown() {
			return model.Same(m.caller.each, old.caller.each) && p.sameInputs(m.caller, m.argument(ref.Name), old.caller, old.argument(ref.Name))
		}
	case config.ToResource:
		return !p.reread[ref.Resource.In(m.address)] && m.config.Resources[ref.Resource] != nil &&
			!slices.ContainsFunc(p.changes[ref.Resource.In(m.address)], func(change *model.Change) bool {
				return !change.Actions.Is(model.NoOp) && (ref.Member() != "id" || !change.Actions.Is(model.Update))
			}) && p.sameInstances(m.expandResource(m.config.Resources[ref.Resource]), p.Imagined.ExpandResource(ref.Resource.In(old.address)))
	}
	return ref.Kind == config.ToEach || model.Same(now.Referenced(ref), earlier.Referenced(ref))
}

// sameInstances reports whether a block has the instances that it had, even if it is not known which they are.
func (p *predictor) sameInstances(now, was *Expansion) bool {
	if now == nil || was == nil || now == cyclicExpansion || was == cyclicExpansion || now.doubt.hard || !slices.Equal(now.Keys, was.Keys) {
		return false
	}
	argument, repeater := now.Argument()
	oldArgument, oldRepeater := was.Argument()
	return now.Unknown == "" || argument == oldArgument && p.sameInputs(now.module.scope, repeater, was.module.scope, oldRepeater)
}

// repeatsAsBefore is sameInstances for an instance's block and all the modules around it.
func (p *predictor) repeatsAsBefore(address model.Instance) bool {
	return p.Imagined != nil && p.sameInstances(p.snapshot.ExpandResource(address.Resource), p.Imagined.ExpandResource(address.Resource)) &&
		!slices.ContainsFunc(address.Module.Lineage(), func(module model.Module) bool {
			return !p.sameInstances(p.snapshot.ExpandCall(module.Parent(), module.Name()), p.Imagined.ExpandCall(module.Parent(), module.Name()))
		})
}

func (p *predictor) sameOutputs(m, old *moduleInstance, ref config.Reference) bool {
	call, oldCall := m.config.Calls[ref.Name], old.config.Calls[ref.Name]
	switch {
	case call == nil || oldCall == nil || (call.Module == nil) != (oldCall.Module == nil):
		return false
	case call.Module == nil:
		return p.sameCall(m, call, old, oldCall)
	}
	expansion := m.expandCall(call)
	return p.sameInstances(expansion, old.expandCall(oldCall)) && !slices.ContainsFunc(expansion.Keys, func(key model.Key) bool {
		child, oldChild := m.child(call, key), old.child(oldCall, key)
		for name, output := range child.config.Outputs {
			was := oldChild.config.Outputs[name]
			if (ref.Member() == "" || ref.Member() == name) && (was == nil || !p.sameInputs(child.scope, output.Value, oldChild.scope, was.Value)) {
				return true
			}
		}
		return false
	})
}

// sameCall reports whether a module that is not at hand is called as it was, by providers that are as they were.
func (p *predictor) sameCall(m *moduleInstance, call *config.Call, old *moduleInstance, was *config.Call) bool {
	expansion, oldExpansion := m.expandCall(call), old.expandCall(was)
	samePassing := func(a, b config.PassedProvider) bool { return a.Inner == b.Inner && a.Outer == b.Outer }
	if call.Source != was.Source || call.Version != was.Version || !p.sameInstances(expansion, oldExpansion) ||
		!slices.EqualFunc(call.Providers, was.Providers, samePassing) || !p.sameProviders(m, old) || p.awaitsChange(m, call) ||
		call.ForEach != nil && !p.sameInputs(m.scope, call.ForEach, old.scope, was.ForEach) {
		return false
	}
	return !slices.ContainsFunc(expansion.Keys, func(key model.Key) bool {
		return !p.sameBody(expansion.Scope(key), call.Arguments, oldExpansion.Scope(key), was.Arguments)
	})
}

// awaitsChange reports whether a module's depends_on names something that changes, which puts off its data sources.
func (p *predictor) awaitsChange(m *moduleInstance, call *config.Call) bool {
	return slices.ContainsFunc(call.DependsOn, func(ref config.Reference) bool {
		return slices.ContainsFunc(gatedBlocks(m.Config, p.Graph, m.address.Static(), ref, true), func(block model.Resource) bool {
			return len(p.pendingChanges(block)) > 0
		})
	})
}

func (p *predictor) sameProviders(m, old *moduleInstance) bool {
	for name, provider := range m.config.Providers {
		if was := old.config.Providers[name]; was != nil && !p.sameBody(m.scope, provider.Body, old.scope, was.Body) {
			return false
		}
	}
	return m.caller == nil || p.sameProviders(m.caller.module, old.caller.module)
}

func (p *predictor) sameBody(now *Scope, body *config.Body, earlier *Scope, was *config.Body) bool {
	return !slices.ContainsFunc(slices.Concat(FieldNames(body), FieldNames(was)), func(name string) bool {
		return !p.sameInputs(now, now.module.Field(body, name), earlier, earlier.module.Field(was, name))
	})
}

// sameType reports whether two versions of a variable make the same value of whatever they are given.
func sameType(now, was *config.Variable) bool {
	return now != nil && was != nil && now.Type.Equals(was.Type) && sameDefaults(now.TypeDefaults, was.TypeDefaults)
}

func sameDefaults(now, was *typeexpr.Defaults) bool {
	if now == nil || was == nil {
		return now == was
	}
	return maps.EqualFunc(now.DefaultValues, was.DefaultValues, model.Same) && maps.EqualFunc(now.Children, was.Children, sameDefaults)
}

func valueOf(attribute *config.Attribute) config.Expression {
	if attribute == nil {
		return nil
	}
	return attribute.Value
}
