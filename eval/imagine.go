package eval

import (
	"context"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// Imagine gives the state that applying a configuration from nothing would leave. Text that only a provider could
// supply is a stand-in that says so, such as "(id of aws_vpc.main)". Other such values stay unknown.
func Imagine(ctx context.Context, inputs Inputs, graph Dependencies) (*Snapshot, *model.State) {
	p := newPredictor(ctx, inputs, Prediction{Graph: graph})
	p.applied = &model.State{Raw: true, Outputs: map[string]model.Lazy{}}
	s := p.snapshot
	s.lenient, s.applying = true, true
	s.evaluateAll()
	for name, output := range s.Config.Root.Outputs {
		p.applied.Outputs[name] = model.Ready(s.root.output(output).value)
	}
	p.applied.Objects = append(p.applied.Objects, p.reads...)
	return s, p.applied
}

func standIn(what string) cty.Value { return cty.StringVal("(" + what + ")") }

func (p *proposal) imagine(planned plannedObject) result {
	for name, value := range planned.attributes {
		switch {
		case value.IsKnown():
		case p.block.Type == builtinData && name == "output":
			planned.attributes[name] = planned.attributes["input"]
		case value.Type() == cty.String && isUnset(p.given.values[name]) && !slices.Contains(planned.shaky, name):
			planned.attributes[name] = standIn(fmt.Sprintf("%s of %s", name, p.address)).WithSameMarks(value)
		}
		if !planned.attributes[name].IsKnown() {
			planned.shaky = append(planned.shaky, name)
		}
	}
	object := planned.asReferenced()
	if p.snapshot.unexpanded(p.address) == "" {
		first, _ := p.Graph.CreateFirst(p.address.Block())
		p.applied.Objects = append(p.applied.Objects, &model.Object{
			Address: p.address, CreateBeforeDestroy: first, Dependencies: p.storedDependencies(p.address.Block()), Value: model.Ready(object.value),
		})
	}
	return object
}

func (p *predictor) storedDependencies(block model.Resource) []model.Resource {
	return p.dependencies.get(block, nil, func() []model.Resource { return p.Graph.Dependencies(block) })
}

type uneditedKey struct {
	scope      *Scope
	expression config.Expression
}

// isUnedited settles an argument that is unknown in the imagined state: it cannot have changed if it is
// written as it was, and nothing that it reads has changed.
func (p *proposal) isUnedited(name string) bool {
	if p.Imagined == nil {
		return false
	}
	address := p.address
	if origin := p.prior.origin[p.prior.current[address]]; origin != nil {
		address = *origin
	}
	earlier := p.Imagined.InstanceScope(address)
	if earlier == nil {
		return false
	}
	block := p.Imagined.Config.Resource(address.Resource)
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

// FileChanged reports whether a file's content, or its being there, differs between two snapshots.
func FileChanged(now, earlier *Scope, name string) bool {
	digest, exists := now.callFunction("filesha256", cty.StringVal(name))
	old, existed := earlier.callFunction("filesha256", cty.StringVal(name))
	return exists != existed || exists && !digest.RawEquals(old)
}

func (p *predictor) sameReferent(now, earlier *Scope, ref config.Reference) bool {
	m, old := now.module, earlier.module
	switch ref.Kind {
	case config.ToLocal:
		return p.sameInputs(m.scope, valueOf(m.config.Locals[ref.Name]), old.scope, valueOf(old.config.Locals[ref.Name]))
	case config.ToModule:
		return p.sameOutputs(m, old, ref)
	case config.ToVariable:
		if m.caller != nil && old.caller != nil && !m.variable(ref.Name).value.IsWhollyKnown() {
			return model.Same(m.caller.each, old.caller.each) && p.sameInputs(m.caller, m.argument(ref.Name), old.caller, old.argument(ref.Name))
		}
	case config.ToResource:
		return !p.reread[ref.Resource.In(m.address)] && m.config.Resources[ref.Resource] != nil &&
			!slices.ContainsFunc(p.changes[ref.Resource.In(m.address)], func(change *model.Change) bool {
				return !change.Actions.Is(model.NoOp) && (ref.Member() != "id" || !change.Actions.Is(model.Update))
			}) && slices.Equal(m.expandResource(m.config.Resources[ref.Resource]).Keys, keysOf(p.Imagined.ExpandResource(ref.Resource.In(old.address))))
	}
	return ref.Kind == config.ToEach || model.Same(now.Referenced(ref), earlier.Referenced(ref))
}

func keysOf(expansion *Expansion) []model.Key {
	if expansion == nil {
		return nil
	}
	return expansion.Keys
}

func (p *predictor) sameOutputs(m, old *moduleInstance, ref config.Reference) bool {
	call, oldCall := m.config.Calls[ref.Name], old.config.Calls[ref.Name]
	if call == nil || oldCall == nil || call.Source != oldCall.Source || call.Version != oldCall.Version {
		return false
	}
	expansion, oldExpansion := m.expandCall(call), old.expandCall(oldCall)
	return slices.Equal(expansion.Keys, oldExpansion.Keys) && !slices.ContainsFunc(expansion.Keys, func(key model.Key) bool {
		child, oldChild := m.child(call, key), old.child(oldCall, key)
		if child == nil || oldChild == nil { // Not installed: the same arguments give the same outputs.
			return slices.ContainsFunc(slices.Concat(FieldNames(call.Arguments), FieldNames(oldCall.Arguments)), func(name string) bool {
				return !p.sameInputs(expansion.Scope(key), valueOf(call.Arguments.Attribute(name)), oldExpansion.Scope(key), valueOf(oldCall.Arguments.Attribute(name)))
			})
		}
		for name, output := range child.config.Outputs {
			was := oldChild.config.Outputs[name]
			if (ref.Member() == "" || ref.Member() == name) && (was == nil || !p.sameInputs(child.scope, output.Value, oldChild.scope, was.Value)) {
				return true
			}
		}
		return false
	})
}

func valueOf(attribute *config.Attribute) config.Expression {
	if attribute == nil {
		return nil
	}
	return attribute.Value
}
