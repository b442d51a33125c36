package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
)

type bodyField struct {
	body *config.Body
	name string
}

// FieldNames lists the arguments and the types of nested block that a body sets, in written order.
func FieldNames(body *config.Body) []string {
	var names []string
	for _, attribute := range body.Attributes {
		names = append(names, attribute.Name)
	}
	for _, block := range body.Blocks {
		if !slices.Contains(names, block.Type) {
			names = append(names, block.Type)
		}
	}
	return names
}

// Field is the expression for one name in a body, or nil. Nested blocks are rewritten as a tuple of objects, and dynamic
// ones as for expressions, so that evaluating and tracing need know only expressions.
func (s *Snapshot) Field(body *config.Body, name string) config.Expression {
	if attribute := body.Attribute(name); attribute != nil {
		return attribute.Value
	}
	key := bodyField{body, name}
	if _, built := s.bodies[key]; !built {
		s.bodies[key] = s.blocksExpression(body.BlocksOf(name))
	}
	return s.bodies[key]
}

func (s *Snapshot) blocksExpression(blocks []*config.Block) config.Expression {
	if len(blocks) == 0 {
		return nil
	}
	at := blocks[0].Range
	static := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: at}
	var groups []config.Expression
	for _, block := range blocks {
		if block.ForEach != nil {
			groups = append(groups, s.dynamicExpression(block))
			continue
		}
		object := s.objectExpression(block)
		static.Exprs = append(static.Exprs, object)
		groups = append(groups, tupleOf(object))
	}
	switch {
	case len(static.Exprs) == len(blocks):
		return static
	case len(groups) == 1:
		return groups[0]
	}
	return &hclsyntax.FunctionCallExpr{Name: "concat", Args: groups, NameRange: at, OpenParenRange: at, CloseParenRange: at}
}

func (s *Snapshot) objectExpression(block *config.Block) config.Expression {
	object := &hclsyntax.ObjectConsExpr{SrcRange: block.Range, OpenRange: block.Range}
	for _, name := range FieldNames(block.Body) {
		object.Items = append(object.Items, item(name, s.Field(block.Body, name)))
	}
	return object
}

// dynamicExpression builds [for k, v in FOR_EACH : [for ITERATOR in [{key = k, value = v}] : CONTENT][0]].
func (s *Snapshot) dynamicExpression(block *config.Block) config.Expression {
	const keyName, valueName = "dynamic key", "dynamic value" // No identifier has a space, so these hide nothing.
	at := block.Range
	variable := func(name string) config.Expression {
		return &hclsyntax.ScopeTraversalExpr{Traversal: hcl.Traversal{hcl.TraverseRoot{Name: name, SrcRange: at}}, SrcRange: at}
	}
	iterator := &hclsyntax.ObjectConsExpr{SrcRange: at, Items: []hclsyntax.ObjectConsItem{
		item("key", variable(keyName)), item("value", variable(valueName)),
	}}
	content := &hclsyntax.ForExpr{ValVar: block.Iterator, CollExpr: tupleOf(iterator), ValExpr: s.objectExpression(block), SrcRange: at}
	only := &hclsyntax.RelativeTraversalExpr{Source: content, Traversal: hcl.Traversal{hcl.TraverseIndex{Key: cty.Zero, SrcRange: at}}, SrcRange: at}
	return &hclsyntax.ForExpr{KeyVar: keyName, ValVar: valueName, CollExpr: block.ForEach, ValExpr: only, SrcRange: at, OpenRange: at}
}

func item(name string, value config.Expression) hclsyntax.ObjectConsItem {
	return hclsyntax.ObjectConsItem{KeyExpr: &hclsyntax.LiteralValueExpr{Val: cty.StringVal(name), SrcRange: value.Range()}, ValueExpr: value}
}

func tupleOf(element config.Expression) config.Expression {
	return &hclsyntax.TupleConsExpr{Exprs: []config.Expression{element}, SrcRange: element.Range(), OpenRange: element.Range()}
}

// Arguments is a body that has been evaluated for one instance.
type Arguments struct {
	Values map[string]cty.Value
	Doubts map[string]Doubt
}

func (sc *Scope) ArgumentsOf(body *config.Body) Arguments {
	given := Arguments{Values: map[string]cty.Value{}}
	if len(sc.In.Config.Dormant) > 0 {
		sc.wakeDormant(body)
	}
	for _, name := range FieldNames(body) {
		evaluated := sc.Evaluate(sc.In.Field(body, name))
		given.Values[name] = evaluated.Value
		if evaluated.Doubt.Reason != "" {
			if given.Doubts == nil {
				given.Doubts = map[string]Doubt{}
			}
			given.Doubts[name] = evaluated.Doubt
		}
	}
	return given
}
