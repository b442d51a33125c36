package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Edit is a part of an expression, and what stood in its place in an earlier version.
type Edit struct{ Now, Was Expression }

// Edits lists the innermost places where two versions of an expression differ. Layout and comments do not count.
func Edits(now, was Expression) []Edit {
	now, was = Unwrap(now), Unwrap(was)
	nowShape, nowParts := dissect(now)
	wasShape, wasParts := dissect(was)
	if nowShape != wasShape || len(nowParts) != len(wasParts) {
		return []Edit{{now, was}}
	}
	var edits []Edit
	for i, part := range nowParts {
		edits = append(edits, Edits(part, wasParts[i])...)
	}
	return edits
}

// Children lists the expressions directly inside one.
func Children(expression Expression) []Expression {
	_, parts := dissect(Unwrap(expression))
	return parts
}

// dissect splits a node into its children and a text that stands for all else about it.
func dissect(expression Expression) (shape string, parts []Expression) {
	switch node := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return node.Val.GoString(), nil
	case *hclsyntax.TemplateExpr:
		if node.IsStringLiteral() {
			return dissect(node.Parts[0])
		}
		parts = node.Parts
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

func fingerprint(expression Expression) string {
	shape, parts := dissect(Unwrap(expression))
	for _, part := range parts {
		shape += "(" + fingerprint(part) + ")"
	}
	return shape
}

func spell(traversal hcl.Traversal) string { return PathOf(traversal).String() }
