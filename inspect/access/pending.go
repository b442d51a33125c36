package access

import (
	"context"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// pendingArgument is one that is written, and that the plan does not give in whole.
type pendingArgument struct {
	address model.Instance
	name    string
	planned cty.Value
	take    func(written cty.Value)
}

// settle evaluates such arguments again, with a token for each attribute that a provider has yet to fill in. A policy that
// names a new table is then a text like any other.
func settle(known *objects, pending []pendingArgument) {
	if len(pending) == 0 {
		return
	}
	known.Evaluate(func(planning *eval.Snapshot) {
		applied := planning.With(context.Background(), &asApplied{planning})
		for _, p := range pending {
			scope := applied.InstanceScope(p.address)
			if scope == nil {
				continue
			}
			body := known.Config.Resource(p.address.Resource).Body
			value := scope.Value(applied.Field(body, p.name))
			if known.Config.Sketch {
				if value = p.planned; !value.IsKnown() && body.Attribute(p.name) != nil {
					value = soleReference(scope, body.Attribute(p.name).Value, 0)
				}
			}
			if value.IsKnown() {
				p.take(value.WithSameMarks(p.planned))
			}
		}
	})
}

// soleReference is the value of the one thing that an expression reads, for plan JSON, which keeps no more of an expression than that.
func soleReference(scope *eval.Scope, expression config.Expression, hops int) cty.Value {
	call, isCall := expression.(*hclsyntax.FunctionCallExpr)
	references := config.References(expression)
	if !isCall || len(references) != 1 || len(call.Args) != 1 || hops > model.MaxNesting {
		return cty.DynamicVal
	}
	if defined, ok := eval.Define(scope, references[0], config.PathOf(references[0].Rest)); ok && len(defined.Path) == 0 {
		return soleReference(defined.Scope, defined.Expression, hops+1)
	}
	value := scope.Value(call.Args[0])
	if references[0].Kind != config.ToResource || value.Type() != cty.String || term.Of(value) == nil && !provider.IsPure(references[0].Resource) {
		return cty.DynamicVal
	}
	return value
}

// asApplied gives each object as the plan has it, with what is not known filled in.
type asApplied struct{ planning *eval.Snapshot }

func (a *asApplied) StartsFromNothing() bool { return false }

func (a *asApplied) RecordedKeys(parent model.Module, name string) []model.Key {
	return a.planning.Objects().RecordedKeys(parent, name)
}

func (a *asApplied) Object(instance model.Instance, block *config.Resource, scope *eval.Scope) eval.Result {
	planned := cty.DynamicVal
	if planning := a.planning.InstanceScope(instance); planning != nil {
		planned = planning.Object(block)
	}
	if planned.IsWhollyKnown() {
		return eval.Result{Value: planned}
	}
	leaf := term.Term{Source: term.Renewed, Name: instance.String(), Bound: instance.StandsForMany()}
	if block.Mode == model.Data { // It may well give what it gave before.
		leaf.Source = term.Unsettled
	}
	attributes, given := eval.AttributesOf(planned), eval.Arguments{}
	if !a.planning.Config.Sketch {
		given = scope.ArgumentsOf(block.Body)
	}
	if !planned.IsKnown() {
		attributes[model.OpenAttribute] = cty.DynamicVal
	}
	for name, value := range given.Values {
		if old, has := attributes[name]; (!has || !old.IsWhollyKnown()) && block.Body.Attribute(name) != nil && !value.IsNull() {
			attributes[name] = value
		}
	}
	identified := eval.Identified(cty.ObjectVal(attributes), leaf.Value(), func(attribute string, part *term.Term) {
		if part.Type == cty.DynamicPseudoType && attribute == "id" {
			part.Type = cty.String
		}
		part.Sure = term.NotEmpty
	}, nil)
	if a.planning.Config.Sketch {
		given.Values = eval.AttributesOf(identified)
	}
	if computed, ok := recorded.ComputeData(scope, block, given); ok {
		return eval.Result{Value: computed}
	}
	return eval.Result{Value: identified}
}
