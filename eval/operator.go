package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// hcl applies an operator as a function call, whose checks cost several times the arithmetic. Plain operands need none of them.
var numberOperators = map[*hclsyntax.Operation]func(a, b cty.Value) cty.Value{
	hclsyntax.OpAdd: cty.Value.Add, hclsyntax.OpSubtract: cty.Value.Subtract, hclsyntax.OpMultiply: cty.Value.Multiply,
	hclsyntax.OpEqual: cty.Value.Equals, hclsyntax.OpNotEqual: cty.Value.NotEqual,
	hclsyntax.OpLessThan: cty.Value.LessThan, hclsyntax.OpGreaterThan: cty.Value.GreaterThan,
	hclsyntax.OpLessThanOrEqual: cty.Value.LessThanOrEqualTo, hclsyntax.OpGreaterThanOrEqual: cty.Value.GreaterThanOrEqualTo,
}

func (s settled) isPlain(kind cty.Type) bool {
	v := s.value
	return len(s.diags) == 0 && v.Type() == kind && !v.IsMarked() && v.IsKnown() && !v.IsNull() && (kind != cty.Number || !v.AsBigFloat().IsInf())
}

func (r *run) binary(node *hclsyntax.BinaryOpExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	left, right := r.now(node.LHS, ctx), r.now(node.RHS, ctx)
	if node.Op.Type != cty.Number { // Arithmetic has a fixed precision, while a comparison may spell its operands out.
		r.chargeWalk(ctx, left.value, right.value)
	}
	if value, diags, isTerm := r.operateOn(node.Op, left, right); isTerm {
		return value, diags
	}
	if apply := numberOperators[node.Op]; apply != nil && left.isPlain(cty.Number) && right.isPlain(cty.Number) {
		return r.bounded(node, apply(left.value, right.value)), nil
	}
	if (node.Op == hclsyntax.OpEqual || node.Op == hclsyntax.OpNotEqual) && left.isPlain(cty.String) && right.isPlain(cty.String) {
		return cty.BoolVal((left.value.AsString() == right.value.AsString()) == (node.Op == hclsyntax.OpEqual)), nil
	}
	value, diags := (&hclsyntax.BinaryOpExpr{LHS: left, Op: node.Op, RHS: right, SrcRange: node.SrcRange}).Value(ctx)
	return r.bounded(node, value), diags
}

func (r *run) unary(node *hclsyntax.UnaryOpExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	operand := r.now(node.Val, ctx)
	if value, diags, isTerm := r.operateOn(node.Op, operand); isTerm {
		return value, diags
	}
	if node.Op == hclsyntax.OpNegate && operand.isPlain(cty.Number) {
		return operand.value.Negate(), nil
	}
	value, diags := (&hclsyntax.UnaryOpExpr{Op: node.Op, Val: operand, SrcRange: node.SrcRange, SymbolRange: node.SymbolRange}).Value(ctx)
	return r.bounded(node, value), diags
}
