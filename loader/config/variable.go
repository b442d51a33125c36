package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

var reservedNames = []string{"source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals"}

func (d *decoder) variable(block *Block) {
	body := block.Body
	nullable := d.flag(body, "nullable")
	variable := &Variable{
		Name:        block.Labels[0],
		Description: d.text(body, "description"),
		Deprecated:  d.text(body, "deprecated"),
		Type:        cty.DynamicPseudoType,
		Default:     body.take("default"),
		Sensitive:   d.flag(body, "sensitive").On,
		Ephemeral:   d.flag(body, "ephemeral").On,
		Nullable:    nullable.On || !nullable.written,
		Validations: d.conditions(body, "validation"),
		Range:       block.Range,
	}
	if written := body.take("type"); written != nil {
		if _, quoted := written.(*hclsyntax.TemplateExpr); quoted {
			d.fail(written.Range(), "Invalid quoted type constraint", "A type is written without quotes, as in string or list(string).")
		}
		variable.Typed = true
		variable.Type, variable.TypeDefaults = d.typeConstraint(unquoted(written))
	}
	if variable.Default != nil && !d.isConstant(variable.Default, "A default is a constant. Compute such a value in a local.") {
		variable.Default = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: variable.Default.Range()}
	}
	if literal, ok := variable.Default.(*hclsyntax.LiteralValueExpr); ok && literal.Val.IsNull() && !variable.Nullable {
		d.fail(variable.Default.Range(), "Invalid default value for variable", "With nullable = false, the default cannot be null.")
	}
	if constant := d.flag(body, "const"); constant.On && variable.IsSecret() {
		d.fail(constant.Range, "Invalid const variable", "`init` reads a const variable, so it can be neither sensitive nor ephemeral.")
	}
	if slices.Contains(reservedNames, variable.Name) {
		d.fail(block.Range, "Invalid variable name", "%s has a meaning of its own in a module block, so no variable may have that name.", variable.Name)
	}
	d.rejectRest(block, "default", "type", "description", "sensitive", "nullable", "validation", "ephemeral", "const", "deprecated")
	d.module.Variables[variable.Name] = variable
}

func (d *decoder) typeConstraint(written Expression) (cty.Type, *typeexpr.Defaults) {
	switch keyword(written) {
	case "list":
		return cty.List(cty.DynamicPseudoType), nil
	case "map":
		return cty.Map(cty.DynamicPseudoType), nil
	}
	constraint, defaults, diags := TypeConstraint(written)
	if d.Diagnostics = append(d.Diagnostics, diags...); diags.HasErrors() {
		return cty.DynamicPseudoType, nil
	}
	return constraint, defaults
}

// TypeConstraint reads a type, and the defaults of its optional attributes.
func TypeConstraint(written Expression) (cty.Type, *typeexpr.Defaults, hcl.Diagnostics) {
	if !plainConstant(written) {
		return cty.DynamicPseudoType, nil, nil
	}
	return typeexpr.TypeConstraintWithDefaults(written)
}

// isConstant reports whether an expression has no reference and no call, and the rule where it has one.
func (c *Config) isConstant(expression Expression, rule string) bool {
	if references := References(expression); len(references) > 0 {
		c.fail(references[0].Range, "Variables not allowed", "%s", rule)
		return false
	}
	calls := hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			return hcl.Diagnostics{model.Error(call.Range(), "Function calls not allowed", "%s", rule)}
		}
		return nil
	})
	c.Diagnostics = append(c.Diagnostics, calls[:min(len(calls), 1)]...)
	return len(calls) == 0
}
