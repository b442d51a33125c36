package trace

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// reference follows one changed read to where it is defined.
func (t *expressions) reference(s facts.Site, r facts.Read, view lens) []cause.Cause {
	if causes, isDependency := t.dependency(s, r); isDependency {
		return causes
	}
	module := s.Now.Module()
	switch {
	case r.Kind == config.ToResource:
		return t.resource(module, r)
	case r.Kind == config.ToVariable && module.IsRoot():
		return t.variable(s.Earlier, r)
	case r.Kind == config.ToCount || r.Kind == config.ToEach && s.Now.Key() != s.Earlier.Key():
		return t.edited(r.Range, "reads the instance's key, which a move changes", true)
	}
	now, defined := eval.Define(s.Now, r.Reference, r.Path)
	was, wasDefined := eval.Define(s.Earlier, r.Reference, r.Path)
	switch {
	case !defined:
		return t.undefined(s, r)
	case !wasDefined && r.Kind == config.ToModule:
		return t.moduleInstance(s, r)
	case !wasDefined:
		return t.edited(now.Expression.Range(), "was added", true)
	}
	step := t.StepOf(now, r.Path)
	step.Before = was.Path.In(t.ValueIn(was.Scope, was.Expression))
	switch isDefault, wasDefault := now.Scope.Module() == module, was.Scope.Module() == s.Earlier.Module(); {
	case r.Kind == config.ToVariable && isDefault && !wasDefault:
		return cause.Through(t.unset(t.Now.Config.Call(module).Range, r.Name, was.Scope, was.Expression), step)
	case r.Kind == config.ToVariable && wasDefault && !isDefault:
		return cause.Through(t.edited(now.Expression.Range(), "was added", true), step)
	}
	defining := facts.Site{Now: now.Scope, Expression: now.Expression, Earlier: was.Scope, Was: was.Expression}
	if r.Kind == config.ToVariable && step.Before.IsNull() && step.After.IsNull() {
		if fallback := t.OptionalDefault(module, r); fallback != nil {
			step.Before, step.After, step.Range = r.Path.In(s.Earlier.Referenced(r.Reference)), r.Path.In(s.Now.Referenced(r.Reference)), fallback.Range()
			return cause.Through(t.rewritten(fallback.Range()), step)
		}
	}
	causes := t.exactly(defining, now.Path, view)
	if causes == nil && view == nil && r.Kind == config.ToVariable { // Its type may reorder, convert or fill in the value.
		if causes = t.exactly(defining, nil, nil); causes == nil && t.Earlier != nil {
			causes = t.edited(t.Now.Config.Module(module).Variables[r.Name].Range, "makes another value of the same argument", true)
		}
	}
	if causes == nil && view == nil && r.Kind == config.ToModule {
		if output := now.Scope.In.Declared.Outputs[now.Name]; output.Type != cty.NilType || was.Scope.In.Declared.Outputs[was.Name].Type != cty.NilType {
			step.Before, step.After = r.Path.In(s.Earlier.Referenced(r.Reference)), r.Path.In(s.Now.Referenced(r.Reference))
			if causes = t.exactly(defining, nil, nil); causes == nil && t.Earlier != nil {
				causes = t.edited(output.Range, "has a type that makes another value of the same expression", true)
			}
		}
	}
	return cause.Through(causes, step)
}

func (t *expressions) undefined(s facts.Site, r facts.Read) []cause.Cause {
	name := s.Now.Module().Qualify(r.Subject())
	call := t.Now.Config.Module(s.Now.Module()).Calls[r.Name]
	switch {
	case r.Kind == config.ToEach:
		return nil
	case r.Kind == config.ToModule && call != nil && call.Module == nil:
		return t.Untraceable(name, "is "+call.Missing.String())
	case r.Kind == config.ToModule:
		return t.moduleInstance(s, r)
	}
	return t.Untraceable(s.Now.Module().Static().Qualify(r.Subject()), "is not in plan JSON: --config DIR would give more")
}

// moduleInstance gives the causes of an instance of a module coming or going.
func (t *expressions) moduleInstance(s facts.Site, r facts.Read) []cause.Cause {
	parent := s.Now.Module()
	now, was := t.Now.ExpandCall(parent, r.Name), s.Earlier.Snapshot().ExpandCall(s.Earlier.Module(), r.Name)
	if now == nil || was == nil {
		return nil
	}
	key, _ := eval.SplitKey(now.Repetition, r.Path)
	name, header := parent.Qualify(r.Subject()), t.Now.Config.Module(parent).Calls[r.Name].Range
	if now.Scope(key) != nil && was.Scope(key) != nil {
		return t.edited(header, "calls a module whose outputs are not as they were", t.Earlier != nil)
	}
	block, earlier := parent.Static().Qualify(r.Subject()), s.Earlier.Snapshot().ModuleScope(s.Earlier.Module())
	return t.objects.repetition(level{name, block, header, now, t.Now.ModuleScope(parent), key}, level{name, block, header, was, earlier, key})
}

func (t *expressions) resource(module model.Module, r facts.Read) []cause.Cause {
	resource := r.Resource.In(module)
	key, path := eval.SplitKey(t.Now.Config.Resource(resource).Repetition, r.Path)
	var causes []cause.Cause
	if key == model.AnyKey {
		for _, change := range t.Plan.ChangesOf(resource) {
			causes = cause.Merged(causes, t.objects.attribute(change.Address, path))
		}
		return causes
	}
	causes = t.objects.attribute(resource.Instance(key), path)
	change := t.Plan.ChangeOf(resource.Instance(key))
	isNew, isUnproven := change != nil && change.Actions.Is(model.Create), len(causes) > 0 && !causes[0].Certain
	if isNew && isUnproven && t.Earlier == nil && r.Range.Filename != "" {
		// What is new cannot have been read before.
		edit := t.edited(r.Range, "may have been edited", false)
		edit[0].Rank = 1
		return cause.Merged(causes, edit)
	}
	return causes
}

func (t *expressions) variable(earlier *eval.Scope, r facts.Read) []cause.Cause {
	if causes := t.givenBy(earlier, r); causes != nil {
		return causes
	}
	root := t.VariableRoot(r.Name)
	if !r.Path.In(root.After).IsKnown() {
		return t.Untraceable(root.Subject, "has no value: pass --var or --var-file")
	}
	root.Before, root.Detail = earlier.Referenced(r.Reference), "changed"
	return t.Start(root, true)
}
