package eval

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// This file evaluates the nodes that hcl cannot be left with when an operand is a token, since it would take that for a string.

// risk notes a condition without which the expression fails. Only try and can ask.
func (r *run) risk(succeeds cty.Value) {
	if r.guarded > 0 && succeeds != cty.True && succeeds != cty.NilVal {
		r.risks = append(r.risks, succeeds)
	}
}

// part is an attribute or an element, or cty.NilVal if there is sure to be none.
func (r *run) part(whole, key cty.Value) cty.Value {
	part, when := term.Get(whole, key)
	if part != cty.NilVal {
		r.risk(when)
	}
	return part
}

// step follows one key where hcl might be misled by a token. It reports false for any other.
func (r *run) step(whole, key cty.Value, at hcl.Range) (cty.Value, hcl.Diagnostics, bool) {
	if !term.InUse() || !whole.IsKnown() || !key.IsKnown() || key.IsNull() {
		return cty.NilVal, nil, false
	}
	isToken := term.Of(whole) != nil
	if !isToken && !term.In(key) {
		name, isName := model.TextOf(key)
		kind := whole.Type()
		if !isName || whole.IsNull() || !model.IsMapping(kind) || kind.IsObjectType() && kind.HasAttribute(name) ||
			IsOpen(kind) && !model.Attribute(model.OpenAttribute).In(whole).IsKnown() {
			return cty.NilVal, nil, false
		}
	}
	part := r.part(whole, key)
	if part == cty.NilVal && isToken {
		return cty.DynamicVal, hcl.Diagnostics{model.Error(at, "Invalid index", "The value has no such element, whichever it turns out to be.")}, true
	}
	return part, nil, part != cty.NilVal
}

var operatorNames = map[*hclsyntax.Operation]string{
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%", hclsyntax.OpNegate: "negate",
	hclsyntax.OpLessThan: "<", hclsyntax.OpGreaterThan: ">", hclsyntax.OpLessThanOrEqual: "<=", hclsyntax.OpGreaterThanOrEqual: ">=",
}

// operate applies an operator to operands that may hold tokens. The result is cty.NilVal where that fails.
func operate(operation *hclsyntax.Operation, operands []cty.Value) cty.Value {
	first, last := operands[0], operands[len(operands)-1]
	switch operation {
	case hclsyntax.OpEqual:
		return term.Equal(first, last)
	case hclsyntax.OpNotEqual:
		return term.If(term.Equal(first, last), cty.False, cty.True)
	case hclsyntax.OpLogicalNot:
		return term.If(first, cty.False, cty.True)
	case hclsyntax.OpLogicalAnd:
		return term.If(first, Converted(last, cty.Bool), cty.False)
	case hclsyntax.OpLogicalOr:
		return term.If(first, cty.True, Converted(last, cty.Bool))
	}
	if lifted, ok := term.Lift(operands, func(picked []cty.Value) cty.Value { return operate(operation, picked) }); ok {
		return lifted
	}
	switch {
	case slices.ContainsFunc(operands, func(v cty.Value) bool { return !v.IsKnown() }):
		return cty.UnknownVal(operation.Type).WithSameMarks(operands...)
	case slices.ContainsFunc(operands, term.In):
		return term.Applied(operatorNames[operation], operation.Type, term.NotNull, operands...)
	}
	numbers := make([]cty.Value, len(operands))
	for i, operand := range operands {
		numbers[i] = Converted(operand, cty.Number)
	}
	if result, err := operation.Impl.Call(numbers); err == nil {
		return result
	}
	return cty.NilVal
}

// operateOn is operate for a node. It reports false if no operand holds a token.
func (r *run) operateOn(operation *hclsyntax.Operation, operands ...settled) (cty.Value, hcl.Diagnostics, bool) {
	if !term.InUse() || !slices.ContainsFunc(operands, func(s settled) bool { return term.In(s.value) }) {
		return cty.NilVal, nil, false
	}
	var diags hcl.Diagnostics
	values := make([]cty.Value, len(operands))
	for i, operand := range operands {
		// One side of && and || may fail where the other settles the matter.
		if values[i] = operand.value; operation.ShortCircuit != nil && operand.diags.HasErrors() {
			values[i] = term.Failure()
		} else {
			diags = append(diags, operand.diags...)
		}
	}
	if diags.HasErrors() {
		return cty.DynamicVal, diags, true
	}
	value := operate(operation, values)
	if value == cty.NilVal {
		value = term.Failure()
	}
	return value, diags, true
}

// eitherArm is a conditional whose condition is a token. An arm that fails is no fault, since it may never be taken.
func (r *run) eitherArm(node *hclsyntax.ConditionalExpr, condition settled, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	arm := func(expression config.Expression) (value, succeeds cty.Value) {
		value, succeeds, diags := r.guard(expression, ctx)
		if diags.HasErrors() {
			return r.failure(expression, diags), cty.False
		}
		return value, succeeds
	}
	yes, yesSucceeds := arm(node.TrueResult)
	no, noSucceeds := arm(node.FalseResult)
	if yes.Type().IsPrimitiveType() && no.Type().IsPrimitiveType() && term.IsText(yes) != term.IsText(no) && term.Of(yes) == nil && term.Of(no) == nil {
		yes, no = Converted(yes, cty.String), Converted(no, cty.String)
	}
	if r.guarded > 0 {
		succeeds, _ := term.If(condition.value, yesSucceeds, noSucceeds).Unmark()
		r.risk(succeeds)
	}
	return term.If(condition.value, yes, no), condition.diags
}

// guard evaluates an expression whose failure does not count, and gives the condition under which it succeeds.
func (r *run) guard(expression config.Expression, ctx *hcl.EvalContext) (value, succeeds cty.Value, diags hcl.Diagnostics) {
	outer := r.risks
	r.risks = nil
	value, diags = r.attempt(expression, ctx)
	succeeds, r.risks = allOf(r.risks), outer
	return value, succeeds, diags
}

// allOf joins conditions. Many are joined into one call, since each choice within another multiplies the cases.
func allOf(conditions []cty.Value) cty.Value {
	const mostChoices = 3
	if conditions = slices.Compact(conditions); len(conditions) > mostChoices {
		return term.Applied("alltrue", cty.Bool, term.NotNull, conditions...)
	}
	return term.All(conditions...)
}

func (r *run) failure(expression config.Expression, diags hcl.Diagnostics) cty.Value {
	if value, ok := r.unevaluated(expression, diags); ok {
		return value
	}
	return cty.DynamicVal
}

// loopName tells a loop from those around it.
func (r *run) loopName() string { return fmt.Sprintf("loop %d", r.loops) }

// loop evaluates a for expression. hcl does, unless the collection or a condition turns out to be a token.
func (r *run) loop(node *hclsyntax.ForExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	collection := r.now(node.CollExpr, ctx)
	r.chargeSort(ctx, collection.value)
	if term.Of(collection.value) == nil && (node.KeyExpr != nil && !node.Group || term.Ordered(collection.value)) {
		wrapped, filter := *node, &watched{deferred: deferred{node.CondExpr, r}}
		if wrapped.CollExpr, wrapped.KeyExpr, wrapped.ValExpr = collection, r.later(node.KeyExpr), r.later(node.ValExpr); node.CondExpr != nil {
			wrapped.CondExpr = filter
		}
		if value, diags := wrapped.Value(ctx); !filter.metToken {
			return r.weighed(node, value), diags
		}
	}
	return r.loopOverEntries(node, collection, ctx)
}

// watched is the condition of a loop. Once it has been a token it is false, so that hcl does no more.
type watched struct {
	deferred
	metToken bool
}

func (w *watched) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if !w.metToken {
		value, diags := w.deferred.Value(ctx)
		if w.metToken = term.In(value); !w.metToken {
			return value, diags
		}
	}
	return cty.False, nil
}

func (r *run) loopOverEntries(node *hclsyntax.ForExpr, collection settled, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	shape, entries, _ := term.Entries(collection.value, r.loopName())
	r.loops++
	defer func() { r.loops-- }()
	var results []term.Entry
	diags := collection.diags
	for _, e := range entries {
		inner := ctx.NewChild()
		if inner.Variables = map[string]cty.Value{node.ValVar: e.Value}; node.KeyVar != "" {
			inner.Variables[node.KeyVar] = e.Key
		}
		within := func(expression config.Expression) cty.Value {
			value, more := r.eval(expression, inner)
			if more.HasErrors() && !e.IsPlain() { // There may be no such element.
				return r.failure(expression, more)
			}
			diags = append(diags, more...)
			return value
		}
		if node.CondExpr != nil {
			keeps, _ := term.If(within(node.CondExpr), cty.True, cty.False).Unmark()
			if e.When = term.All(e.When, keeps); e.When == cty.False {
				continue
			}
		}
		if node.KeyExpr != nil {
			e.Key = Converted(within(node.KeyExpr), cty.String)
		}
		if !e.When.IsKnown() || !e.Key.IsKnown() || e.Key.IsNull() {
			return cty.DynamicVal, diags
		}
		e.Key, _ = e.Key.Unmark()
		e.Value = within(node.ValExpr)
		results = append(results, e)
	}
	switch {
	case node.Group:
		return term.Applied("group", cty.DynamicPseudoType, term.NotNull, term.Collect(term.Shifting, entries), cty.TupleVal(pairsOf(results))), diags
	case node.KeyExpr != nil:
		shape = term.Map
	case shape != term.Indexed || node.CondExpr != nil:
		shape = term.Shifting
	}
	return r.weighed(node, term.Collect(shape, results).WithSameMarks(collection.value)), diags
}

func pairsOf(entries []term.Entry) (pairs []cty.Value) {
	for _, e := range entries {
		pairs = append(pairs, cty.TupleVal([]cty.Value{e.Key, e.Value, e.When}))
	}
	return pairs
}

// splat evaluates a[*].b. Where the source is a token, hcl is given one element at a time.
func (r *run) splat(node *hclsyntax.SplatExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	over := func(source settled) (cty.Value, hcl.Diagnostics) {
		wrapped := *node
		if source.value.Type().IsListType() && term.InUse() && model.HasElements(source.value) && term.In(source.value) { // hcl would want results of one type.
			plain, marks := source.value.Unmark()
			source.value = cty.TupleVal(plain.AsValueSlice()).WithMarks(marks)
		}
		wrapped.Source, wrapped.Each = source, r.later(node.Each)
		return wrapped.Value(ctx)
	}
	source := r.now(node.Source, ctx)
	if term.Of(source.value) == nil && (!source.value.Type().IsSetType() || term.Ordered(source.value)) {
		return over(source)
	}
	shape, entries, _ := term.Entries(source.value, r.loopName())
	if shape == term.Map || term.IsText(source.value) && term.Assured(source.value) != term.MayBeNull {
		return over(settled{node.Source, cty.TupleVal([]cty.Value{source.value}), nil})
	}
	for i, e := range entries {
		one, diags := over(settled{node.Source, cty.TupleVal([]cty.Value{e.Value}), nil})
		if diags.HasErrors() {
			return cty.DynamicVal, diags
		}
		entries[i].Value = model.Path{model.IntKey(0)}.In(one)
	}
	if shape != term.Indexed {
		shape = term.Shifting
	}
	return term.Collect(shape, entries), source.diags
}

// joinTemplate is the end of a for directive in a template.
func (r *run) joinTemplate(node *hclsyntax.TemplateJoinExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	parts := r.now(node.Tuple, ctx)
	if term.Of(parts.value) != nil {
		return term.Applied("join", cty.String, term.NotNull, cty.StringVal(""), parts.value), parts.diags
	}
	value, diags := (&hclsyntax.TemplateJoinExpr{Tuple: parts}).Value(ctx)
	r.followPieces(value, []config.Expression{parts}, ctx)
	return value, diags
}

// Converted gives a value its provider's type where that can be done.
func Converted(value cty.Value, want cty.Type) cty.Value {
	if want == cty.DynamicPseudoType {
		return value
	}
	if typed, err := funcs.Convert(value, want); err == nil {
		return typed
	}
	if !want.IsPrimitiveType() && term.In(value) {
		if typed, err := convertAround(value, want, nil); err == nil {
			return typed
		}
	}
	return value
}
