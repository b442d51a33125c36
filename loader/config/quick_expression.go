package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func (q *quick) expression() Expression {
	start, operators := q.here(), q.operators
	result := q.operation(1)
	if q.accept("?") {
		q.countOperator()
		choice := &hclsyntax.ConditionalExpr{Condition: result, TrueResult: q.expression()}
		q.expect(":")
		choice.FalseResult = q.expression()
		choice.SrcRange, result = q.from(start), choice
	}
	q.operators = operators
	return result
}

func (q *quick) countOperator() {
	q.operators++
	q.require(q.operators <= quickOperators)
}

type binaryOperator struct {
	symbol    string
	binding   int
	operation *hclsyntax.Operation
}

// binaryOperators are by their first byte, and the longer comes first.
var binaryOperators = [256][]binaryOperator{
	'|': {{"||", 1, hclsyntax.OpLogicalOr}},
	'&': {{"&&", 2, hclsyntax.OpLogicalAnd}},
	'=': {{"==", 3, hclsyntax.OpEqual}},
	'!': {{"!=", 3, hclsyntax.OpNotEqual}},
	'<': {{"<=", 4, hclsyntax.OpLessThanOrEqual}, {"<", 4, hclsyntax.OpLessThan}},
	'>': {{">=", 4, hclsyntax.OpGreaterThanOrEqual}, {">", 4, hclsyntax.OpGreaterThan}},
	'+': {{"+", 5, hclsyntax.OpAdd}},
	'-': {{"-", 5, hclsyntax.OpSubtract}},
	'*': {{"*", 6, hclsyntax.OpMultiply}},
	'/': {{"/", 6, hclsyntax.OpDivide}},
	'%': {{"%", 6, hclsyntax.OpModulo}},
}

func (q *quick) nextOperator() binaryOperator {
	for _, operator := range binaryOperators[q.peek()] {
		if q.sees(operator.symbol) {
			return operator
		}
	}
	return binaryOperator{}
}

// operation reads operands for as long as what joins them binds at least so tightly.
func (q *quick) operation(binding int) Expression {
	start, left := q.here(), q.operand()
	for operator := q.nextOperator(); operator.binding >= binding; operator = q.nextOperator() {
		q.take(len(operator.symbol))
		q.countOperator()
		right := q.operation(operator.binding + 1)
		left = &hclsyntax.BinaryOpExpr{LHS: left, Op: operator.operation, RHS: right, SrcRange: q.from(start)}
	}
	return left
}

func (q *quick) operand() Expression {
	next, start := q.peek(), q.here()
	switch {
	case next == '-' || next == '!':
		q.take(1)
		q.countOperator()
		unary := &hclsyntax.UnaryOpExpr{Op: hclsyntax.OpNegate, SymbolRange: q.from(start)}
		if next == '!' {
			unary.Op = hclsyntax.OpLogicalNot
		}
		unary.Val = q.operand()
		unary.SrcRange = q.from(start)
		return unary
	case next == '(':
		_, outer := q.open("(", true)
		inner := q.expression()
		q.close(")", outer)
		return q.steps(&hclsyntax.ParenthesesExpr{Expression: inner, SrcRange: q.from(start)}, start)
	case next == '[':
		return q.steps(q.tuple(), start)
	case next == '{':
		return q.steps(q.object(), start)
	case next == '"':
		return q.steps(q.quoted(), start)
	case next == '<':
		return q.steps(q.heredoc(), start)
	case isDigit(next):
		number := q.number()
		return q.steps(&hclsyntax.LiteralValueExpr{Val: number, SrcRange: q.from(start)}, start)
	}
	return q.steps(q.named(), start)
}

// named reads a call, a constant, or the start of a reference.
func (q *quick) named() Expression {
	start, name := q.here(), q.word()
	if q.sees("(") || q.sees("::") {
		return q.call(name, start)
	}
	at := q.from(start)
	switch name {
	case "true", "false":
		return &hclsyntax.LiteralValueExpr{Val: cty.BoolVal(name == "true"), SrcRange: at}
	case "null":
		return &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType), SrcRange: at}
	}
	return &hclsyntax.ScopeTraversalExpr{Traversal: hcl.Traversal{hcl.TraverseRoot{Name: name, SrcRange: at}}, SrcRange: at}
}

func (q *quick) call(name string, start hcl.Pos) Expression {
	for q.accept("::") {
		q.countOperator()
		name += "::" + q.word()
	}
	call := &hclsyntax.FunctionCallExpr{Name: name, NameRange: q.from(start)}
	opening, outer := q.open("(", true)
	call.Args = q.list(')')
	call.ExpandFinal = len(call.Args) > 0 && q.text[q.last.Byte-1] != ',' && q.accept("...")
	call.OpenParenRange, call.CloseParenRange = opening, q.close(")", outer)
	return call
}

func (q *quick) list(closing byte) (all []Expression) {
	for more := true; more && q.peek() != closing; more = q.accept(",") {
		all = append(all, q.expression())
	}
	return all
}

// number takes all that hcl takes for one token, such as 1.5e3 or the faulty 1.2.3, but no dot at its end.
func (q *quick) number() cty.Value {
	rest, length := q.rest(), 0
	for i := 0; i < len(rest); i++ {
		if rest[i]|0x20 == 'e' && i+1 < len(rest) {
			if i++; i+1 < len(rest) && (rest[i] == '+' || rest[i] == '-') {
				i++
			}
		} else if rest[i] == '.' {
			continue
		}
		if !isDigit(rest[i]) {
			break
		}
		length = i + 1
	}
	q.take(length)
	return q.numbers.Get(rest[:length], func() cty.Value {
		number, err := cty.ParseNumberVal(rest[:length])
		q.require(err == nil)
		return number
	})
}

// steps reads the attributes, indexes and splats that follow an operand.
func (q *quick) steps(source Expression, start hcl.Pos) Expression {
	for {
		switch next, at := q.peek(), q.here(); {
		case q.acceptDot():
			if q.accept("*") {
				source = q.attributeSplat(source, start, q.from(at))
			} else {
				source = q.extended(source, start, q.afterDot(at))
			}
		case next == '[':
			source = q.index(source, start)
		default:
			return source
		}
	}
}

func (q *quick) acceptDot() bool { return !q.sees("...") && q.accept(".") }

// afterDot reads the b of a.b, or the 0 of a.0.
func (q *quick) afterDot(dot hcl.Pos) hcl.Traverser {
	if !isDigit(q.peek()) {
		name := q.word()
		return hcl.TraverseAttr{Name: name, SrcRange: q.from(dot)}
	}
	start, key := q.here(), q.number()
	q.require(!strings.Contains(q.text[start.Byte:q.at.Byte], "."))
	return hcl.TraverseIndex{Key: key, SrcRange: q.from(dot)}
}

func (q *quick) extended(source Expression, start hcl.Pos, step hcl.Traverser) Expression {
	switch node := source.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		node.Traversal, node.SrcRange.End = append(node.Traversal, step), q.last
	case *hclsyntax.RelativeTraversalExpr:
		node.Traversal, node.SrcRange.End = append(node.Traversal, step), q.last
	default:
		return &hclsyntax.RelativeTraversalExpr{Source: source, Traversal: hcl.Traversal{step}, SrcRange: q.from(start)}
	}
	return source
}

// attributeSplat reads the rest of a.*.b.c, which ends at the first bracket.
func (q *quick) attributeSplat(source Expression, start hcl.Pos, marker hcl.Range) Expression {
	q.countOperator()
	item := &hclsyntax.AnonSymbolExpr{SrcRange: marker}
	splat := &hclsyntax.SplatExpr{Source: source, Each: item, Item: item, MarkerRange: marker}
	for first, dot := q.here(), q.here(); q.acceptDot(); dot = q.here() {
		splat.Each = q.extended(splat.Each, first, q.afterDot(dot))
	}
	splat.SrcRange = q.from(start)
	return splat
}

func (q *quick) index(source Expression, start hcl.Pos) Expression {
	q.countOperator()
	opening, outer := q.open("[", q.joinsLines)
	if q.accept("*") {
		q.close("]", outer)
		item := &hclsyntax.AnonSymbolExpr{SrcRange: q.from(opening.Start)}
		each := q.steps(item, opening.Start)
		return &hclsyntax.SplatExpr{Source: source, Each: each, Item: item, SrcRange: q.from(start), MarkerRange: item.SrcRange}
	}
	q.joinsLines = true
	key := q.expression()
	q.close("]", outer)
	brackets := q.from(opening.Start)
	if isLiteral(key) {
		constant, _ := key.Value(nil)
		return q.extended(source, start, hcl.TraverseIndex{Key: constant, SrcRange: brackets})
	}
	return &hclsyntax.IndexExpr{Collection: source, Key: key, SrcRange: q.from(start), OpenRange: opening, BracketRange: brackets}
}

func (q *quick) tuple() Expression {
	opening, outer := q.open("[", true)
	if q.acceptKeyword("for") {
		return q.loop(opening, "]", outer)
	}
	elements := q.list(']')
	q.close("]", outer)
	return &hclsyntax.TupleConsExpr{Exprs: elements, SrcRange: q.from(opening.Start), OpenRange: opening}
}

func (q *quick) object() Expression {
	opening, outer := q.open("{", true)
	if q.acceptKeyword("for") {
		return q.loop(opening, "}", outer)
	}
	var items []hclsyntax.ObjectConsItem
	for q.joinsLines = false; q.peek() != '}'; q.skipLines() {
		key := &hclsyntax.ObjectConsKeyExpr{ForceNonLiteral: q.sees("(")}
		key.Wrapped = q.expression()
		q.require(q.accept("=") || q.accept(":"))
		items = append(items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: q.expression()})
		q.require(q.peek() == '\n' || q.sees("}") || q.accept(","))
	}
	q.close("}", outer)
	return &hclsyntax.ObjectConsExpr{Items: items, SrcRange: q.from(opening.Start), OpenRange: opening}
}

// loopHead reads the `k, v in all` that follows a for.
func (q *quick) loopHead() *hclsyntax.ForExpr {
	loop := &hclsyntax.ForExpr{ValVar: q.word()}
	if q.accept(",") {
		loop.KeyVar, loop.ValVar = loop.ValVar, q.word()
	}
	q.require(q.acceptKeyword("in"))
	loop.CollExpr = q.expression()
	return loop
}

func (q *quick) loop(opening hcl.Range, closing string, outer bool) Expression {
	loop := q.loopHead()
	q.expect(":")
	if loop.ValExpr = q.expression(); closing == "}" {
		q.expect("=>")
		loop.KeyExpr, loop.ValExpr = loop.ValExpr, q.expression()
		loop.Group = q.accept("...")
	}
	if q.acceptKeyword("if") {
		loop.CondExpr = q.expression()
	}
	loop.OpenRange, loop.CloseRange = opening, q.close(closing, outer)
	loop.SrcRange = q.from(opening.Start)
	return loop
}
