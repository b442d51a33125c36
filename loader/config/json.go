package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

var resourceLayout = map[string]int{"lifecycle": 0, "provisioner": 1, "connection": 0, "dynamic": 1}

// layouts says, for each kind of block, which of its properties are blocks and how many labels they take.
// JSON does not tell. A provider's own nested blocks stay attributes, which evaluate to the same values.
var layouts = map[string]map[string]int{
	"": {
		"resource": 2, "data": 2, "ephemeral": 2, "action": 2, "variable": 1, "output": 1, "module": 1, "provider": 1,
		"check": 1, "locals": 0, "terraform": 0, "moved": 0, "import": 0, "removed": 0, "language": 0,
	},
	"resource":    resourceLayout,
	"data":        resourceLayout,
	"ephemeral":   resourceLayout,
	"removed":     resourceLayout,
	"module":      {"lifecycle": 0},
	"lifecycle":   {"precondition": 0, "postcondition": 0, "action_trigger": 0},
	"output":      {"precondition": 0},
	"variable":    {"validation": 0},
	"terraform":   {"required_providers": 0, "backend": 1, "cloud": 0},
	"check":       {"data": 2, "assert": 0},
	"provisioner": {"connection": 0},
	"provider":    {"dynamic": 1},
	"dynamic":     {"content": 0},
	wrapperLayout: {"locals": 0, "terraform": 0, "include": 0, "remote_state": 0, "dependencies": 0, "dependency": 1, "generate": 1, "feature": 1},
	"content":     {"dynamic": 1},
}

// valuesLayout is the top level of a variable file, which has no blocks.
const valuesLayout = "values"

// wrapperLayout is the top level of Terragrunt's files.
const wrapperLayout = "wrapper"

// jsonReader turns JSON syntax into the bodies and expressions of native syntax.
type jsonReader struct{ diags hcl.Diagnostics }

func (r *jsonReader) body(object hcl.Expression, kind string) *Body {
	body := &Body{Range: object.Range()}
	for _, property := range r.properties(object) {
		name := literalText(property.Key)
		labels, isBlock := layouts[kind][name]
		switch {
		case name == "//":
		case isBlock:
			body.Blocks = append(body.Blocks, r.blocks(name, nil, labels, property)...)
		case takesDynamic[kind] && holdsDynamic(property.Value):
			body.Blocks = append(body.Blocks, r.nestedBlocks(name, property)...)
		case kind == "":
			body.Blocks = append(body.Blocks, &Block{Type: name, Body: &Body{}, Range: property.Key.Range()})
		default:
			value := r.expression(property.Value, kind == "variable" || kind == valuesLayout || kind == "output" && name == "description")
			body.Attributes = append(body.Attributes, &Attribute{name, value, hcl.RangeBetween(property.Key.Range(), value.Range())})
		}
	}
	return body
}

func (r *jsonReader) blocks(kind string, labels []string, wanted int, property hcl.KeyValuePair) []*Block {
	var blocks []*Block
	if len(labels) < wanted {
		for _, inner := range r.properties(property.Value) {
			blocks = append(blocks, r.blocks(kind, append(slices.Clone(labels), literalText(inner.Key)), wanted, inner)...)
		}
		return blocks
	}
	for _, object := range oneOrMany(property.Value) {
		blocks = append(blocks, &Block{Type: kind, Labels: labels, Body: r.body(object, kind), Range: property.Key.Range()})
	}
	return blocks
}

// takesDynamic are the kinds of block whose properties may be a provider's nested blocks.
var takesDynamic = map[string]bool{"resource": true, "data": true, "ephemeral": true, "provider": true, "content": true}

// holdsDynamic reports whether a value has a dynamic block at any depth. Only a block can, so the value is one:
//
//	"rule": {"dynamic": {"transition": {"for_each": …, "content": …}}}
func holdsDynamic(value hcl.Expression) bool {
	var quiet jsonReader
	named := func(name string) func(hcl.KeyValuePair) bool {
		return func(property hcl.KeyValuePair) bool { return literalText(property.Key) == name }
	}
	return slices.ContainsFunc(quiet.properties(value), func(property hcl.KeyValuePair) bool {
		return holdsDynamic(property.Value) || named("dynamic")(property) && slices.ContainsFunc(quiet.properties(property.Value), func(label hcl.KeyValuePair) bool {
			return slices.ContainsFunc(quiet.properties(label.Value), named("for_each"))
		})
	})
}

func (r *jsonReader) nestedBlocks(name string, property hcl.KeyValuePair) []*Block {
	blocks := r.blocks("content", nil, 0, property)
	for _, block := range blocks {
		block.Type = name
	}
	return blocks
}

func oneOrMany(value hcl.Expression) []hcl.Expression {
	if many, diags := hcl.ExprList(value); !diags.HasErrors() {
		return many
	}
	return []hcl.Expression{value}
}

func (r *jsonReader) properties(value hcl.Expression) []hcl.KeyValuePair {
	var all []hcl.KeyValuePair
	for _, object := range oneOrMany(value) {
		properties, diags := hcl.ExprMap(object)
		if diags.HasErrors() {
			if literal, _ := object.Value(nil); !literal.IsNull() {
				r.diags = append(r.diags, model.Error(object.Range(), "Incorrect JSON value type", "A block is written as a JSON object, or an array of them."))
			}
		}
		all = append(all, properties...)
	}
	return all
}

// expression converts a JSON value. Its strings are templates, unless it is literal.
func (r *jsonReader) expression(value hcl.Expression, literal bool) Expression {
	at := value.Range()
	if elements, diags := hcl.ExprList(value); !diags.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: value.StartRange()}
		for _, element := range elements {
			tuple.Exprs = append(tuple.Exprs, r.expression(element, literal))
		}
		return tuple
	}
	if properties, diags := hcl.ExprMap(value); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: value.StartRange()}
		for _, property := range properties {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: r.expression(property.Key, literal), ValueExpr: r.expression(property.Value, literal),
			})
		}
		return object
	}
	constant, _ := value.Value(nil)
	if literal || constant.Type() != cty.String {
		return &hclsyntax.LiteralValueExpr{Val: constant, SrcRange: at}
	}
	template, diags := ParseTemplate([]byte(constant.AsString()), at.Filename, insideQuote(at))
	if r.diags = append(r.diags, diags...); diags.HasErrors() {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	}
	return template
}

func insideQuote(at hcl.Range) hcl.Pos {
	return hcl.Pos{Line: at.Start.Line, Column: at.Start.Column + 1, Byte: at.Start.Byte + 1}
}

func literalText(key hcl.Expression) string {
	text, _ := key.Value(nil)
	return text.AsString()
}
