package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/model"
)

// plainConstant reports whether an expression is only literals, so that hcl may evaluate it with no budget.
func plainConstant(expression Expression) bool {
	plain := true
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ForExpr:
			plain = false
		case *hclsyntax.LiteralValueExpr:
			plain = plain && !model.IsHugeNumber(node.Val)
		}
		return nil
	})
	return plain
}

func constant(expression Expression, ctx *hcl.EvalContext, want cty.Type) (cty.Value, bool) {
	if expression == nil || !plainConstant(expression) {
		return cty.NilVal, false
	}
	value, diags := expression.Value(ctx)
	value, err := convert.Convert(value, want)
	return value, !diags.HasErrors() && err == nil && value.IsWhollyKnown() && !value.IsNull()
}

func constantText(expression Expression) (string, bool) {
	value, ok := constant(expression, nil, cty.String)
	if !ok {
		return "", false
	}
	return value.AsString(), true
}

// maxStaticDepth bounds a chain of locals and variables, which may be a cycle.
const maxStaticDepth = 8

// static evaluates an argument that must be known before planning. It may read variables and locals that are constants.
func (d *decoder) static(expression Expression, want cty.Type, depth int) (cty.Value, bool) {
	named := map[ReferenceKind]map[string]cty.Value{ToVariable: {}, ToLocal: {}}
	for _, ref := range References(expression) {
		value, ok := d.staticName(ref, depth+1)
		if !ok {
			return cty.NilVal, false
		}
		named[ref.Kind][ref.Name] = value
	}
	return constant(expression, &hcl.EvalContext{Variables: map[string]cty.Value{
		"var": cty.ObjectVal(named[ToVariable]), "local": cty.ObjectVal(named[ToLocal]),
	}}, want)
}

func (d *decoder) staticName(ref Reference, depth int) (cty.Value, bool) {
	if value, done := d.statics[ref.Subject()]; done || depth > maxStaticDepth {
		return value, done
	}
	owner, definition := d.definition(ref)
	value, ok := owner.static(definition, cty.DynamicPseudoType, depth)
	if ok = ok && (value.Type() != cty.String || len(value.AsString()) <= model.MaxAddressBytes); ok {
		d.statics[ref.Subject()] = value
	}
	return value, ok
}

// definition finds what gives a variable or a local its value, and the module that it is written in.
func (d *decoder) definition(ref Reference) (*decoder, Expression) {
	if local := d.module.Locals[ref.Name]; ref.Kind == ToLocal && local != nil {
		return d, local.Value
	}
	variable := d.module.Variables[ref.Name]
	if ref.Kind != ToVariable || variable == nil {
		return d, nil
	}
	if d.caller != nil {
		d.readsArguments = true
		if argument := d.calledBy.Arguments.Attribute(ref.Name); argument != nil {
			return d.caller, argument.Value
		}
		return d, variable.Default
	}
	d.settling[ref.Name] = true
	for _, assignment := range slices.Backward(slices.Concat(d.Values, d.given)) {
		if assignment.Name == ref.Name && assignment.Value == nil {
			return d, &hclsyntax.LiteralValueExpr{Val: cty.StringVal(assignment.Raw)}
		} else if assignment.Name == ref.Name {
			return d, assignment.Value
		}
	}
	return d, variable.Default
}

// Outline is what shows of an expression's value from its literals and the types of variables. The rest is unknown.
func (m *Module) Outline(expression Expression) cty.Value {
	names, variables := map[string]cty.Value{}, map[string]cty.Value{}
	for _, traversal := range expression.Variables() {
		names[traversal.RootName()] = cty.DynamicVal
		if ref := ParseReference(traversal); ref.Kind == ToVariable && m.Variables[ref.Name] != nil {
			variables[ref.Name] = cty.UnknownVal(m.Variables[ref.Name].Type.WithoutOptionalAttributesDeep())
		}
	}
	names["var"] = cty.ObjectVal(variables)
	if !plainConstant(expression) {
		return cty.DynamicVal
	}
	if value, diags := expression.Value(&hcl.EvalContext{Variables: names}); !diags.HasErrors() {
		return value
	}
	return cty.DynamicVal
}
