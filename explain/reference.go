package explain

import (
	"github.com/hashicorp/hcl/v2"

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
func define(scope *eval.Scope, r read) (definition, bool) {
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
		if !model.IsMapping(d.scope.Value(d.expression).Type()) {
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

func (d definition) step(read model.Path) Step {
	narrowed, _ := site{now: d.scope, expression: d.expression}.narrowed(d.path)
	suffix := d.path[max(0, len(d.path)-len(read)):].Suffix()
	return Step{Subject: d.name + suffix, fold: d.fold, Range: narrowed.expression.Range(), After: d.path.In(d.scope.Value(d.expression))}
}

// reference follows one changed read to where it is defined.
func (t *tracer) reference(s site, r read) []Cause {
	module := s.now.Module()
	switch {
	case r.Kind == config.ToResource:
		return t.resource(r.Resource.In(module), r.path)
	case r.Kind == config.ToVariable && module.IsRoot():
		return t.variable(s.earlier, r)
	case r.Kind == config.ToCount || r.Kind == config.ToEach && s.now.Key() != s.earlier.Key():
		return t.edited(r.Range, "reads the instance's key, which a move changes", true)
	}
	now, defined := define(s.now, r)
	was, wasDefined := define(s.earlier, r)
	switch {
	case !defined:
		return t.undefined(s, r)
	case !wasDefined && r.Kind == config.ToModule:
		return t.moduleInstance(s, r)
	case !wasDefined:
		return t.edited(now.expression.Range(), "was added", true)
	}
	step := now.step(r.path)
	step.Before = was.path.In(was.scope.Value(was.expression))
	if r.Kind == config.ToVariable && (now.scope.Module() == module) != (was.scope.Module() == s.earlier.Module()) {
		return t.through(t.edited(t.argumentOrCall(module, r.Name), "changes whether "+r.Name+" is passed or left to its default", true), step)
	}
	causes := t.exactly(site{now.scope, now.expression, was.scope, was.expression}, now.path)
	if causes == nil && r.Kind == config.ToVariable && len(now.path) > 0 { // Its type may reorder or fill in the value.
		causes = t.exactly(site{now.scope, now.expression, was.scope, was.expression}, nil)
	}
	return t.through(causes, step)
}

func (t *tracer) argumentOrCall(module model.Module, name string) hcl.Range {
	call := t.Now.Config.Call(module)
	if argument := call.Arguments.Attribute(name); argument != nil {
		return argument.Range
	}
	return call.Range
}

func (t *tracer) undefined(s site, r read) []Cause {
	name := s.now.Module().Qualify(r.Subject())
	call := t.Now.Config.Module(s.now.Module()).Calls[r.Name]
	switch {
	case r.Kind == config.ToEach:
		return nil
	case r.Kind == config.ToModule && call != nil && call.Module == nil:
		return t.untraceable(name, "is "+call.Missing)
	case r.Kind == config.ToModule:
		return t.moduleInstance(s, r)
	}
	return t.untraceable(name, "is not in plan JSON: --config DIR would give more")
}

// moduleInstance gives the causes of an instance of a module coming or going.
func (t *tracer) moduleInstance(s site, r read) []Cause {
	parent := s.now.Module()
	now, was := t.Now.ExpandCall(parent, r.Name), s.earlier.Snapshot().ExpandCall(s.earlier.Module(), r.Name)
	if now == nil || was == nil {
		return nil
	}
	key, _ := splitKey(now.Repetition, r.path)
	name, header := parent.Qualify(r.Subject()), t.Now.Config.Module(parent).Calls[r.Name].Range
	if now.Scope(key) != nil && was.Scope(key) != nil {
		return t.edited(header, "calls a module whose outputs are not as they were", t.Earlier != nil)
	}
	return t.repetition(level{name, header, now, t.Now.ModuleScope(parent), key}, level{name, header, was, s.earlier.Snapshot().ModuleScope(s.earlier.Module()), key})
}

func (t *tracer) resource(resource model.Resource, path model.Path) []Cause {
	key, path := splitKey(t.Now.Config.Resource(resource).Repetition, path)
	if key != model.AnyKey {
		return t.attribute(resource.Instance(key), path)
	}
	var causes []Cause
	for _, change := range t.byResource[resource] {
		causes = merged(causes, t.attribute(change.Address, path))
	}
	return causes
}

func (t *tracer) variable(earlier *eval.Scope, r read) []Cause {
	root := t.variableRoot(r.Name)
	if !r.path.In(root.After).IsKnown() {
		return t.untraceable(root.Subject, "has no value: pass --var or --var-file")
	}
	root.Before, root.Detail = earlier.Referenced(r.Reference), "changed"
	return t.cause(root, true)
}

// variableRoot places a root variable at the line that gives it its value, or at its block if no line does.
func (t *tracer) variableRoot(name string) Root {
	variable := t.Now.Config.Root.Variables[name]
	root := Root{Kind: Variable, Subject: "var." + name, Range: variable.Range, After: t.Now.Variable(model.Root, name)}
	written := variable.Default
	if assignment, ok := t.Now.Assignment(name); ok {
		written = assignment.Value
	}
	if written != nil && (variable.TypeDefaults != nil || eval.Alike(root.After, t.Now.ModuleScope(model.Root).Value(written))) {
		root.Range = written.Range()
	}
	return root
}
