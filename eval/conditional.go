package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/model"
	"planwalk/model/term"
)

// conditional evaluates both arms, as hcl does, since the result takes the type that they share.
func (r *run) conditional(node *hclsyntax.ConditionalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	condition := r.now(node.Condition, ctx)
	if condition.value.Type() == cty.String && term.In(condition.value) {
		return r.eitherArm(node, condition, ctx)
	}
	test, _ := condition.value.Unmark()
	test, err := funcs.Convert(test, cty.Bool)
	if err != nil || !test.IsKnown() || test.IsNull() {
		yes, no := r.now(node.TrueResult, ctx), r.now(node.FalseResult, ctx)
		if err == nil && !test.IsKnown() {
			yes.value, no.value = term.Forget(yes.value), term.Forget(no.value)
		}
		if err == nil && !test.IsKnown() && !yes.value.Type().IsPrimitiveType() && !neverUnify(yes.value.Type(), no.value.Type()) {
			// hcl keeps what the arms share, such as their length, which can settle a count.
			if isSmallAndTyped(yes.value) && isSmallAndTyped(no.value) {
				if value, diags := choose(node, condition, yes, no, ctx); !diags.HasErrors() {
					return value, diags
				}
			}
			return cty.DynamicVal.WithSameMarks(condition.value, yes.value, no.value), condition.diags
		}
		return choose(node, condition, yes, no, ctx)
	}

	takenNode, otherNode := node.TrueResult, node.FalseResult
	if test.False() {
		takenNode, otherNode = otherNode, takenNode
	}
	taken := r.now(takenNode, ctx)
	other := r.untaken(otherNode, ctx)
	if term.In(taken.value) || term.In(other.value) { // The type of a token is not that of what it stands for.
		return taken.value.WithSameMarks(condition.value, other.value), append(condition.diags, taken.diags...)
	}
	if value, ok := unifyCheaply(taken.value, other.value); ok {
		return value.WithSameMarks(condition.value, other.value), append(condition.diags, taken.diags...)
	}
	yes, no := taken, other
	if test.False() {
		yes, no = no, yes
	}
	value, diags := choose(node, condition, yes, no, ctx)
	lostSomething := diags.HasErrors() || taken.value.IsKnown() && !value.IsKnown()
	if lostSomething && !neverUnify(taken.value.Type(), other.value.Type()) {
		// Values without a schema can fail to unify where the provider's own types would.
		return taken.value.WithSameMarks(condition.value), append(condition.diags, taken.diags...)
	}
	return value, diags
}

// isSmallAndTyped reports whether a value is cheap to unify, and has the very type that it has in Terraform.
func isSmallAndTyped(value cty.Value) bool {
	const maxBytes = 4 << 10
	return funcs.Weigh(value, maxBytes) <= maxBytes && !value.Type().HasDynamicTypes() && !holdsOpenObject(value.Type())
}

// untaken evaluates an arm for its type alone: nothing that it reads counts as read.
func (r *run) untaken(arm hclsyntax.Expression, ctx *hcl.EvalContext) settled {
	before, watching := r.doubt, r.probe.pause()
	value, _, diags := r.guard(arm, ctx)
	evaluated := settled{arm, value, diags}
	r.doubt = before
	r.probe.resume(watching)
	return evaluated
}

func choose(node *hclsyntax.ConditionalExpr, condition, yes, no settled, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return (&hclsyntax.ConditionalExpr{Condition: condition, TrueResult: yes, FalseResult: no, SrcRange: node.SrcRange}).Value(ctx)
}

// unifyCheaply covers the cases that need no unification, which is quadratic in the length of a tuple.
func unifyCheaply(taken, other cty.Value) (cty.Value, bool) {
	kind, otherKind := taken.Type(), other.Type()
	switch {
	case holdsOpenObject(kind) || otherKind == cty.DynamicPseudoType || kind.Equals(otherKind):
		return taken, true
	case kind.IsTupleType() && otherKind.Equals(cty.EmptyTuple):
		list, err := funcs.Convert(taken, cty.List(cty.DynamicPseudoType))
		return list, err == nil && list.IsKnown()
	case kind.IsObjectType() && otherKind.Equals(cty.EmptyObject):
		mapping, err := funcs.Convert(taken, cty.Map(cty.DynamicPseudoType))
		return mapping, err == nil && mapping.IsKnown()
	}
	return cty.NilVal, false
}

// neverUnify reports whether no schema could give the two types a common one.
func neverUnify(a, b cty.Type) bool {
	if a == cty.DynamicPseudoType || b == cty.DynamicPseudoType {
		return false
	}
	if a.IsPrimitiveType() && b.IsPrimitiveType() {
		return a != b && a != cty.String && b != cty.String
	}
	return model.IsSequence(a) != model.IsSequence(b) || model.IsMapping(a) != model.IsMapping(b)
}
