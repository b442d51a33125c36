package eval

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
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
		if ref.Kind != config.ToResource || sc.module.config.Resources[ref.Resource] == nil {
			continue
		}
		trigger := Trigger{Target: model.Target{Instance: ref.Resource.In(sc.Module()).Instance(model.NoKey)}, Path: path, Expression: expression}
		trigger.seesMarks = sc.module.Config.Engine == model.Terraform
		if watched := sc.module.config.Resources[ref.Resource]; len(path) > 0 && (watched.Count != nil || watched.ForEach != nil) {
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
	return !model.Same(before, after) || t.seesMarks && !sameMarks(after, before)
}

// triggered reports whether replace_triggered_by fires, and any doubt about the answer.
func (p *proposal) triggered() (fires bool, doubt string) {
	for _, trigger := range p.scope.Triggers(p.block) {
		p.scope.module.resource(trigger.Target.ResourceName)
		for _, change := range p.changes[trigger.Target.Resource] {
			firing := trigger.Fires(change)
			if reaches, sure := p.reaches(trigger, change); firing && !sure {
				fires, doubt = true, fmt.Sprintf("whether %s is a map or an object decides if the trigger fires", change.Address.String()+trigger.Path[:1].Suffix())
				continue
			} else if firing && !reaches {
				continue
			}
			if firing && change.Certain() {
				return true, ""
			}
			if fires = fires || firing; !change.Certain() {
				doubt = "it is replaced if " + change.Address.String() + " changes, which is not certain"
			}
		}
	}
	return fires, doubt
}

// reaches reports whether the engines can follow a trigger's path. They take each step as it is written,
// and see no change behind one that does not fit the value's type:
//
//	input["k"]  fires for a map, and never for an object
//	input.k     fires for an object, and never for a map
func (p *proposal) reaches(trigger Trigger, change *model.Change) (reaches, sure bool) {
	bracketed := bracketedSteps(trigger.Expression)
	bracketed = bracketed[max(0, len(bracketed)-len(trigger.Path)):]
	for i := 1; i < len(trigger.Path); i++ {
		if _, isName := trigger.Path[i].Name(); !isName {
			continue
		}
		before, after := trigger.Path[:i].In(change.Before.Get()).Type(), trigger.Path[:i].In(change.After.Get()).Type()
		switch builtin := change.Address.Type == builtinData; {
		case p.snapshot.schema(change.Address.ResourceName) == nil:
			return true, false
		case !model.IsMapping(after):
		case builtin && p.Prior.Raw && model.IsMapping(before) && before.IsMapType() != after.IsMapType():
		case after.IsMapType() != bracketed[i]:
			return false, true
		}
	}
	return true, true
}

// bracketedSteps says of each step of an address whether it is written in brackets.
func bracketedSteps(expression config.Expression) (steps []bool) {
	var traversal hcl.Traversal
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.ScopeTraversalExpr:
		traversal = node.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		steps, traversal = bracketedSteps(node.Source), node.Traversal
	case *hclsyntax.IndexExpr:
		steps = append(bracketedSteps(node.Collection), true)
	}
	for _, step := range traversal {
		_, isIndex := step.(hcl.TraverseIndex)
		steps = append(steps, isIndex)
	}
	return steps
}
