package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Children lists the expressions directly inside one.
func Children(expression Expression) []Expression {
	_, parts := dissect(Unwrap(expression))
	return parts
}

// dissect splits a node into its children and a text that stands for all else about it.
func dissect(expression Expression) (shape string, parts []Expression) {
	switch node := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		if node.Val.Type() == cty.Number && node.Val.IsKnown() && !node.Val.IsNull() && node.Val.AsBigFloat().IsInt() && !model.IsHugeNumber(node.Val) { // GoString would search for the shortest decimal.
			return "number " + node.Val.AsBigFloat().Text('f', 0), nil
		}
		return node.Val.GoString(), nil
	case *hclsyntax.TemplateExpr:
		for _, part := range node.Parts {
			parts = append(parts, byLine(part)...)
		}
		if node.IsStringLiteral() && len(parts) == 1 {
			return dissect(parts[0])
		}
	case *hclsyntax.ScopeTraversalExpr:
		shape = spell(node.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		shape, parts = spell(node.Traversal), []Expression{node.Source}
	case *hclsyntax.FunctionCallExpr:
		shape, parts = fmt.Sprint(node.Name, node.ExpandFinal), node.Args
	case *hclsyntax.ConditionalExpr:
		parts = []Expression{node.Condition, node.TrueResult, node.FalseResult}
	case *hclsyntax.BinaryOpExpr:
		shape, parts = fmt.Sprintf("%p", node.Op), []Expression{node.LHS, node.RHS}
	case *hclsyntax.UnaryOpExpr:
		shape, parts = fmt.Sprintf("%p", node.Op), []Expression{node.Val}
	case *hclsyntax.IndexExpr:
		parts = []Expression{node.Collection, node.Key}
	case *hclsyntax.SplatExpr:
		// Each cannot be evaluated apart from its splat, so it is part of the shape.
		shape, parts = fingerprint(node.Each), []Expression{node.Source}
	case *hclsyntax.TupleConsExpr:
		parts = node.Exprs
	case *hclsyntax.TemplateJoinExpr:
		parts = []Expression{node.Tuple}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			parts = append(parts, item.KeyExpr, item.ValueExpr)
		}
	case *hclsyntax.ObjectConsKeyExpr:
		if name, ok := constantText(node); ok {
			shape = name
		} else {
			parts = []Expression{node.Wrapped}
		}
	case *hclsyntax.ForExpr:
		shape = fmt.Sprint(node.KeyVar, ",", node.ValVar, node.Group, node.KeyExpr == nil, node.CondExpr == nil)
		parts = slices.DeleteFunc([]Expression{node.CollExpr, node.KeyExpr, node.ValExpr, node.CondExpr}, func(e Expression) bool { return e == nil })
	}
	return fmt.Sprintf("%T %s", expression, shape), parts
}

// byLine splits a run of lines in a heredoc, which the parser makes one literal of.
func byLine(part Expression) []Expression {
	literal, ok := part.(*hclsyntax.LiteralValueExpr)
	if !ok || literal.Val.Type() != cty.String || literal.SrcRange.End.Line <= literal.SrcRange.Start.Line {
		return []Expression{part}
	}
	var lines []Expression
	at := literal.SrcRange
	for line := range strings.Lines(literal.Val.AsString()) {
		at.End = hcl.Pos{Line: at.Start.Line + 1, Column: 1, Byte: at.Start.Byte}
		lines = append(lines, &hclsyntax.LiteralValueExpr{Val: cty.StringVal(line), SrcRange: at})
		at.Start = at.End
	}
	return lines
}

// withParts is the inverse of dissect: a copy of a node that has other children.
func withParts(expression Expression, parts []Expression) Expression {
	at := expression.Range()
	switch node := expression.(type) {
	case *hclsyntax.TemplateExpr:
		return &hclsyntax.TemplateExpr{Parts: parts, SrcRange: at}
	case *hclsyntax.RelativeTraversalExpr:
		return &hclsyntax.RelativeTraversalExpr{Source: parts[0], Traversal: node.Traversal, SrcRange: at}
	case *hclsyntax.FunctionCallExpr:
		call := *node
		call.Args = parts
		return &call
	case *hclsyntax.ConditionalExpr:
		return &hclsyntax.ConditionalExpr{Condition: parts[0], TrueResult: parts[1], FalseResult: parts[2], SrcRange: at}
	case *hclsyntax.BinaryOpExpr:
		return &hclsyntax.BinaryOpExpr{LHS: parts[0], Op: node.Op, RHS: parts[1], SrcRange: at}
	case *hclsyntax.UnaryOpExpr:
		return &hclsyntax.UnaryOpExpr{Op: node.Op, Val: parts[0], SrcRange: at}
	case *hclsyntax.IndexExpr:
		return &hclsyntax.IndexExpr{Collection: parts[0], Key: parts[1], SrcRange: at}
	case *hclsyntax.SplatExpr:
		return &hclsyntax.SplatExpr{Source: parts[0], Each: node.Each, Item: node.Item, SrcRange: at}
	case *hclsyntax.TupleConsExpr:
		return &hclsyntax.TupleConsExpr{Exprs: parts, SrcRange: at}
	case *hclsyntax.TemplateJoinExpr:
		return &hclsyntax.TemplateJoinExpr{Tuple: parts[0]}
	case *hclsyntax.ObjectConsExpr:
		object := &hclsyntax.ObjectConsExpr{SrcRange: at}
		for item := range slices.Chunk(parts, 2) {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: item[0], ValueExpr: item[1]})
		}
		return object
	case *hclsyntax.ObjectConsKeyExpr:
		return &hclsyntax.ObjectConsKeyExpr{Wrapped: parts[0], ForceNonLiteral: true}
	case *hclsyntax.ForExpr:
		loop := *node
		for _, child := range []*Expression{&loop.CollExpr, &loop.KeyExpr, &loop.ValExpr, &loop.CondExpr} {
			if *child != nil {
				*child, parts = parts[0], parts[1:]
			}
		}
		return &loop
	}
	return expression
}

func fingerprint(expression Expression) string {
	shape, parts := dissect(Unwrap(expression))
	for _, part := range parts {
		shape += "(" + fingerprint(part) + ")"
	}
	return shape
}

func spell(traversal hcl.Traversal) string { return PathOf(traversal).String() }

// Rewritten copies an expression, with each node that replace gives another for replaced. It goes on into those for which it gives nil.
func Rewritten(expression Expression, replace func(Expression) Expression) Expression {
	if other := replace(expression); other != nil {
		return other
	}
	var parts []Expression
	switch node := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		return &hclsyntax.ParenthesesExpr{Expression: Rewritten(node.Expression, replace), SrcRange: node.SrcRange}
	case *hclsyntax.TemplateWrapExpr:
		return &hclsyntax.TemplateWrapExpr{Wrapped: Rewritten(node.Wrapped, replace), SrcRange: node.SrcRange}
	case *hclsyntax.SplatExpr:
		splat := *node
		splat.Source, splat.Each = Rewritten(node.Source, replace), Rewritten(node.Each, replace)
		return &splat
	case *hclsyntax.ObjectConsKeyExpr:
		if _, bare := node.Wrapped.(*hclsyntax.ScopeTraversalExpr); bare && !node.ForceNonLiteral {
			return node
		}
		return &hclsyntax.ObjectConsKeyExpr{Wrapped: Rewritten(node.Wrapped, replace), ForceNonLiteral: node.ForceNonLiteral}
	case *hclsyntax.TemplateExpr:
		parts = node.Parts
	default:
		_, parts = dissect(expression)
	}
	rewritten := make([]Expression, len(parts))
	for i, part := range parts {
		rewritten[i] = Rewritten(part, replace)
	}
	return withParts(expression, rewritten)
}
