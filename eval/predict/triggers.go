package predict

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// triggered reports whether replace_triggered_by fires, and any doubt about the answer.
func (p *proposal) triggered() (fires bool, doubt string) {
	for _, trigger := range p.scope.Triggers(p.block) {
		p.scope.In.Resource(trigger.Target.ResourceName)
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
func (p *proposal) reaches(trigger eval.Trigger, change *model.Change) (reaches, sure bool) {
	bracketed := bracketedSteps(trigger.Expression)
	bracketed = bracketed[max(0, len(bracketed)-len(trigger.Path)):]
	for i := 1; i < len(trigger.Path); i++ {
		if _, isName := trigger.Path[i].Name(); !isName {
			continue
		}
		before, after := trigger.Path[:i].In(change.Before.Get()).Type(), trigger.Path[:i].In(change.After.Get()).Type()
		switch builtin := change.Address.Type == provider.Builtin; {
		case p.snapshot.Schema(change.Address.ResourceName) == nil:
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
