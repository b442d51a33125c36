package trace

import (
	"planwalk/eval"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// Plan JSON keeps no expression that could be evaluated, and it gives a[*].id as a reference to all of a. So what such a reference
// reads is looked up in the plan's changes, and the objects are never built.

func (t *expressions) isOnlyPlanned(r facts.Read) bool {
	return t.Now.Config.Sketch && r.Kind == config.ToResource && r.Resource.Mode == model.Managed
}

// plannedLeaves is changedLeaves for such a read.
func (t *expressions) plannedLeaves(module model.Module, r facts.Read) (leaves []model.Path) {
	resource := r.Resource.In(module)
	key, path := eval.SplitKey(t.Now.Config.Resource(resource).Repetition, r.Path)
	changes := []*model.Change{t.Plan.ChangeOf(resource.Instance(key))}
	if key == model.AnyKey {
		changes = t.Plan.ChangesOf(resource)
	}
	for _, change := range changes {
		if change == nil {
			continue
		}
		var instance model.Path
		if key != model.NoKey {
			instance = model.Path{change.Address.Key}
		}
		for _, leaf := range t.leavesOf(change, path, key != model.NoKey) {
			leaves = append(leaves, instance.Join(leaf...))
		}
	}
	return leaves
}

func (t *expressions) leavesOf(change *model.Change, within model.Path, isOneOfMany bool) []model.Path {
	before, drift := change.Before, t.Drift[change.Address]
	if drift != nil {
		before = drift.Before
	}
	comesOrGoes := change.Actions.Is(model.Create) && drift == nil || change.Actions.Is(model.Delete) || change.Actions.Is(model.Forget)
	switch {
	case comesOrGoes && isOneOfMany:
		return []model.Path{{}}
	case comesOrGoes:
		return []model.Path{within}
	case change.Actions.Is(model.NoOp) && drift == nil:
		return nil
	}
	was, now := model.Differing(before, change.After)
	return changedLeaves(was, now, within, false)
}

// isUnknownNow reports whether what is read is known only after the apply.
func (t *expressions) isUnknownNow(scope *eval.Scope, r facts.Read) bool {
	if !t.isOnlyPlanned(r) {
		return !r.Path.In(scope.Referenced(r.Reference)).IsKnown()
	}
	resource := r.Resource.In(scope.Module())
	key, path := eval.SplitKey(t.Now.Config.Resource(resource).Repetition, r.Path)
	change := t.Plan.ChangeOf(resource.Instance(key))
	return change != nil && len(path) > 0 && !change.After.At(path).IsKnown()
}
