package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/loader/config"
	"planwalk/model"
)

// Trigger is an entry of replace_triggered_by, with its key worked out.
type Trigger struct {
	// Target is a resource, or one instance of it.
	Target model.Target
	// Path is the attribute that is watched. When it is empty, any update or replacement fires the trigger.
	Path       model.Path
	Expression config.Expression
	// seesMarks says that an attribute fires it by becoming sensitive, or ceasing to be, as in Terraform and not OpenTofu.
	seesMarks bool
}

// Triggers reads a block's replace_triggered_by for the scope's instance.
func (sc *Scope) Triggers(block *config.Resource) []Trigger {
	var triggers []Trigger
	for _, expression := range block.ReplaceTriggeredBy {
		ref, path := sc.address(expression)
		if ref.Kind != config.ToResource || sc.In.Declared.Resources[ref.Resource] == nil {
			continue
		}
		trigger := Trigger{Target: model.Target{Instance: ref.Resource.In(sc.Module()).Instance(model.NoKey)}, Path: path, Expression: expression}
		trigger.seesMarks = sc.In.Config.Engine == model.Terraform
		if watched := sc.In.Declared.Resources[ref.Resource]; len(path) > 0 && (watched.Count != nil || watched.ForEach != nil) {
			trigger.Target.Key, trigger.Path = path[0], path[1:]
		}
		triggers = append(triggers, trigger)
	}
	return triggers
}

// address reads an expression such as a.b[each.key].id as a reference and the path after it.
func (sc *Scope) address(expression config.Expression) (config.Reference, model.Path) {
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.ScopeTraversalExpr:
		ref := config.ParseReference(node.Traversal)
		return ref, config.PathOf(ref.Rest)
	case *hclsyntax.RelativeTraversalExpr:
		ref, path := sc.address(node.Source)
		return ref, path.Join(config.PathOf(node.Traversal)...)
	case *hclsyntax.IndexExpr:
		if key, ok := model.KeyOf(sc.Value(node.Key)); ok {
			ref, path := sc.address(node.Collection)
			return ref, path.Join(key)
		}
	}
	return config.Reference{}, nil
}

// Fires reports whether a change of the watched resource fires the trigger. A create or a delete never does.
func (t Trigger) Fires(change *model.Change) bool {
	if change.Deposed != "" || t.Target.Key != model.NoKey && t.Target.Key != change.Address.Key ||
		!change.Actions.Is(model.Update) && !change.Actions.Replaces() {
		return false
	}
	if len(t.Path) == 0 {
		return true
	}
	before, after := t.Path.In(change.Before.Get()), t.Path.In(change.After.Get())
	return !model.Same(before, after) || t.seesMarks && !SameMarks(after, before)
}
