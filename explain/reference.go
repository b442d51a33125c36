package explain

import (
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// reference follows one changed read to where it is defined.
func (t *tracer) reference(s site, r read, through lens) []Cause {
	module := s.now.Module()
	switch {
	case r.Kind == config.ToResource:
		return t.resource(module, r)
	case r.Kind == config.ToVariable && module.IsRoot():
		return t.variable(s.earlier, r)
	case r.Kind == config.ToCount || r.Kind == config.ToEach && s.now.Key() != s.earlier.Key():
		return t.edited(r.Range, "reads the instance's key, which a move changes", true)
	}
	now, defined := t.define(s.now, r)
	was, wasDefined := t.define(s.earlier, r)
	switch {
	case !defined:
		return t.undefined(s, r)
	case !wasDefined && r.Kind == config.ToModule:
		return t.moduleInstance(s, r)
	case !wasDefined:
		return t.edited(now.expression.Range(), "was added", true)
	}
	step := t.stepOf(now, r.path)
	step.Before = was.path.In(t.valueIn(was.scope, was.expression))
	switch isDefault, wasDefault := now.scope.Module() == module, was.scope.Module() == s.earlier.Module(); {
	case r.Kind == config.ToVariable && isDefault && !wasDefault:
		return t.through(t.unset(t.Now.Config.Call(module).Range, r.Name, was.scope, was.expression), step)
	case r.Kind == config.ToVariable && wasDefault && !isDefault:
		return t.through(t.edited(now.expression.Range(), "was added", true), step)
	}
	defining := site{now.scope, now.expression, was.scope, was.expression}
	if r.Kind == config.ToVariable && step.Before.IsNull() && step.After.IsNull() {
		if fallback := t.optionalDefault(module, r); fallback != nil {
			step.Before, step.After, step.Range = r.path.In(s.earlier.Referenced(r.Reference)), r.path.In(s.now.Referenced(r.Reference)), fallback.Range()
			return t.through(t.edited(fallback.Range(), "was edited", true), step)
		}
	}
	causes := t.exactly(defining, now.path, through)
	if causes == nil && through == nil && r.Kind == config.ToVariable { // Its type may reorder, convert or fill in the value.
		if causes = t.exactly(defining, nil, nil); causes == nil && t.Earlier != nil {
			causes = t.edited(t.Now.Config.Module(module).Variables[r.Name].Range, "makes another value of the same argument", true)
		}
	}
	return t.through(causes, step)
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

func (t *tracer) resource(module model.Module, r read) []Cause {
	resource := r.Resource.In(module)
	key, path := splitKey(t.Now.Config.Resource(resource).Repetition, r.path)
	var causes []Cause
	if key == model.AnyKey {
		for _, change := range t.byResource[resource] {
			causes = merged(causes, t.attribute(change.Address, path))
		}
		return causes
	}
	causes = t.attribute(resource.Instance(key), path)
	change := t.changes[resource.Instance(key)]
	isNew, isUnproven := change != nil && change.Actions.Is(model.Create), len(causes) > 0 && !causes[0].Certain
	if isNew && isUnproven && t.Earlier == nil && r.Range.Filename != "" {
		// What is new cannot have been read before.
		edit := t.edited(r.Range, "may have been edited", false)
		edit[0].rank = 1
		return merged(causes, edit)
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
	return t.variables.get(name, func() Root { return t.placeVariable(name) })
}

func (t *tracer) placeVariable(name string) Root {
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
