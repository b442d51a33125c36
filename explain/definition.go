package explain

import (
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// definition is the expression that a reference stands for.
type definition struct {
	scope      *eval.Scope
	expression config.Expression
	// path is what is read of the expression's value.
	path model.Path
	// name is the address of what is defined, and fold the same without module keys.
	name, fold string
}

// define finds what gives a local, a module's variable, an output or each its value. It reports false for anything else.
func (t *tracer) define(scope *eval.Scope, r read) (definition, bool) {
	snapshot, module := scope.Snapshot(), scope.Module()
	d := definition{scope: snapshot.ModuleScope(module), path: r.path, name: module.Qualify(r.Subject()), fold: module.Static().Qualify(r.Subject())}
	switch declared := snapshot.Config.Module(module); {
	case r.Kind == config.ToLocal && declared.Locals[r.Name] != nil:
		d.expression = declared.Locals[r.Name].Value
	case r.Kind == config.ToVariable && !module.IsRoot() && declared.Variables[r.Name] != nil:
		d.expression = declared.Variables[r.Name].Default
		if argument := snapshot.Config.Call(module).Arguments.Attribute(r.Name); argument != nil {
			d.scope, d.expression = scope.Caller(), argument.Value
		}
	case r.Kind == config.ToEach && r.Name == "value" && scope.ForEach() != nil:
		d.expression, d.path = scope.ForEach(), model.Path{scope.Key()}.Join(r.path...)
		if !model.IsMapping(t.valueIn(d.scope, d.expression).Type()) {
			return d, false // In a set the value is the key, which cannot change.
		}
	case r.Kind == config.ToModule:
		return defineOutput(scope, r)
	}
	return d, d.expression != nil
}

func defineOutput(scope *eval.Scope, r read) (definition, bool) {
	snapshot := scope.Snapshot()
	call := snapshot.Config.Module(scope.Module()).Calls[r.Name]
	if call == nil || call.Module == nil {
		return definition{}, false
	}
	key, path := splitKey(call.Repetition, r.path)
	child := scope.Module().Child(r.Name, key)
	if len(path) == 0 || snapshot.ModuleScope(child) == nil {
		return definition{}, false
	}
	name, _ := path[0].Name()
	output := call.Module.Outputs[name]
	if output == nil {
		return definition{}, false
	}
	return definition{snapshot.ModuleScope(child), output.Value, path[1:], child.Qualify(name), child.Static().Qualify(name)}, true
}

// splitKey takes the instance key off the front of a path into a block's value.
func splitKey(repetition config.Repetition, path model.Path) (model.Key, model.Path) {
	switch {
	case repetition.Count == nil && repetition.ForEach == nil:
		return model.NoKey, path
	case len(path) == 0:
		return model.AnyKey, nil
	}
	return path[0], path[1:]
}

func (t *tracer) stepOf(d definition, read model.Path) Step {
	narrowed, _ := t.narrowed(site{now: d.scope, expression: d.expression}, d.path)
	shown := d.path[max(0, len(d.path)-len(read)):]
	return Step{Subject: d.name, path: shown, fold: d.fold, Range: narrowed.expression.Range(), After: d.path.In(t.valueIn(d.scope, d.expression))}
}
