package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
)

// take removes an argument from the body and returns its expression, or nil.
// What is left when a block has been decoded is either the provider's or a mistake.
func (b *Body) take(name string) Expression {
	attribute := b.Attribute(name)
	if attribute == nil {
		return nil
	}
	b.Attributes = slices.DeleteFunc(b.Attributes, func(a *Attribute) bool { return a == attribute })
	b.index.Store(nil)
	return attribute.Value
}

func (b *Body) takeBlocks(blockType string) []*Block {
	taken := b.BlocksOf(blockType)
	b.Blocks = slices.DeleteFunc(b.Blocks, func(block *Block) bool { return block.Type == blockType })
	return taken
}

// require takes an argument that must be written. In the place of a missing one it returns an unknown.
func (d *decoder) require(block *Block, name string) Expression {
	if expression := block.Body.take(name); expression != nil {
		return expression
	}
	d.fail(block.Range, "Missing required argument", "A %s block needs the argument %q.", block.Type, name)
	return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: block.Range}
}

// rejectRest reports what is left in a body. A near miss is a typing error; anything else may be newer than planwalk.
func (d *decoder) rejectRest(block *Block, known ...string) {
	report := func(at hcl.Range, summary, name string) {
		if nearest := display.Nearest(name, known); nearest == name {
			return
		} else if nearest != "" {
			d.fail(at, summary, "A %s block has no %q. Did you mean %q?", block.Type, name, nearest)
		} else {
			d.warn(at, summary, "planwalk knows no %q in a %s block, and leaves it out.", name, block.Type)
		}
	}
	for _, attribute := range block.Body.Attributes {
		report(attribute.Range, "Unsupported argument", attribute.Name)
	}
	for _, inner := range block.Body.Blocks {
		report(inner.Range, "Unsupported block type", inner.Type)
	}
}

func (d *decoder) text(body *Body, name string) string {
	if value, ok := d.static(body.take(name), cty.String, 0); ok {
		return value.AsString()
	}
	return ""
}

func (d *decoder) flag(body *Body, name string) Switch {
	attribute := body.Attribute(name)
	if attribute == nil {
		return Switch{}
	}
	value, ok := d.static(body.take(name), cty.Bool, 0)
	if d.Engine == model.Terraform && len(References(attribute.Value)) > 0 || !ok && len(References(attribute.Value)) == 0 {
		d.fail(attribute.Value.Range(), "Invalid "+name, "%s must be written as true or false, since it is read before anything is evaluated.", name)
	}
	return Switch{written: true, On: ok && value.True(), Range: attribute.Range}
}

// unquoted reads "aws_vpc.main" as aws_vpc.main: the only form that JSON has, and an old one in native syntax.
func unquoted(expression Expression) Expression {
	text, ok := constantText(expression)
	if !ok {
		return expression
	}
	inner, diags := ParseExpression([]byte(text), expression.Range().Filename, insideQuote(expression.Range()))
	if diags.HasErrors() {
		return expression
	}
	return inner
}

func keyword(expression Expression) string {
	if expression == nil {
		return ""
	}
	return hcl.ExprAsKeyword(unquoted(expression))
}

// list returns the unquoted elements of an argument that must be written as [a, b].
func (d *decoder) list(body *Body, name string) []Expression {
	expression := body.take(name)
	tuple, ok := expression.(*hclsyntax.TupleConsExpr)
	if !ok {
		if expression != nil {
			d.fail(expression.Range(), "Invalid expression", "%s must be written as a list in brackets.", name)
		}
		return nil
	}
	elements := make([]Expression, len(tuple.Exprs))
	for i, element := range tuple.Exprs {
		elements[i] = unquoted(element)
	}
	return elements
}

func (d *decoder) dependsOn(body *Body) []Reference {
	var references []Reference
	for _, element := range d.list(body, "depends_on") {
		traversal, diags := hcl.AbsTraversalForExpr(element)
		if diags.HasErrors() {
			d.fail(element.Range(), "Invalid depends_on reference", "depends_on takes plain addresses, with no splat, function or computed key.")
			continue
		}
		ref := ParseReference(traversal)
		if ref.Kind == ToResource && ref.Member() != "" {
			d.fail(element.Range(), "Invalid depends_on reference", "depends_on takes a whole resource or instance. Leave out .%s.", ref.Member())
		}
		references = append(references, ref)
	}
	return references
}

func (d *decoder) conditions(body *Body, blockTypes ...string) []*Condition {
	var conditions []*Condition
	for _, blockType := range blockTypes {
		for _, block := range body.takeBlocks(blockType) {
			conditions = append(conditions, &Condition{
				Test: d.require(block, "condition"), Message: d.require(block, "error_message"), Post: blockType == "postcondition",
			})
		}
	}
	return conditions
}

// only returns the first of some blocks, or nil, and reports any other.
func (d *decoder) only(blocks []*Block) *Block {
	if len(blocks) == 0 {
		return nil
	}
	for _, block := range blocks[1:] {
		d.fail(block.Range, "Duplicate "+block.Type+" block", "There is already one at %s.", display.Location(blocks[0].Range))
	}
	return blocks[0]
}
