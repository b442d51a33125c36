package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/internal/panics"
	"planwalk/internal/parallel"
	"planwalk/loader/config"
	"planwalk/model"
)

// run is the evaluation of one expression. It walks the syntax itself, so that it can resolve references lazily,
// count steps and cache, and hands each node back to hcl with its children wrapped, so that the rules stay hcl's.
type run struct {
	*Scope
	steps int
	// counts says that the steps count towards the limit of the whole run. Those of a question about it, such as a trace, do not.
	counts bool
	doubt  Doubt
	// templateDepth is above zero inside a template, where only the template's own variables exist.
	templateDepth int
	// guarded is above zero where a failure does not count: inside try and can, and in an arm that is not taken.
	guarded int
	probe   *probe
	// listed holds the sets that a loop searches, as lists.
	listed map[config.Expression]cty.Value
	// risks are the conditions on tokens without which the expression fails, and loops counts the loops over tokens that it is in.
	risks []cty.Value
	loops int
	// files are those that it has asked for.
	files []string
	// templateFolder is set within a template that a wrapper renders.
	templateFolder string
}

func (sc *Scope) NewRun() *run { return &run{Scope: sc} }

// Top evaluates a whole expression. The value is unknown if there is an error.
func (r *run) Top(expression config.Expression) (value cty.Value, diags hcl.Diagnostics) {
	if r.In.depth-r.In.stackBase > levelsPerStack {
		return r.topOnNewStack(expression)
	}
	defer func() {
		// cty panics on some mixes of typed and untyped values, which arise only because schemas are missing.
		if panics.Expected(recover()) {
			value, diags = cty.DynamicVal, nil
			r.doubt = r.doubt.Or(Doubt{Reason: "the types in an expression could not be worked out"})
		}
	}()
	value, diags = r.eval(expression, r.names.NewChild())
	if diags.HasErrors() || r.In.refusal != nil {
		value = cty.DynamicVal
	}
	if r.In.Compares() && r.In.refusal == nil && (diags.HasErrors() || r.doubt.Reason != "" || r.In.mode == Imagining) && !model.IsWhollyKnown(value) {
		if leaf, ok := r.unevaluated(expression, diags); ok {
			value = identified(value, leaf, model.StringKey("result"), nil)
		}
	}
	return value, diags
}

// topOnNewStack keeps a long chain of references from growing one stack, which Go would double and copy until memory ran out.
func (r *run) topOnNewStack(expression config.Expression) (value cty.Value, diags hcl.Diagnostics) {
	defer func(base int) { r.In.stackBase = base }(r.In.stackBase)
	r.In.stackBase = r.In.depth
	parallel.OnNewStack(func() { value, diags = r.Top(expression) })
	return value, diags
}

// deferred is a child node that hcl evaluates when it chooses, and that leads back into the run.
type deferred struct {
	hclsyntax.Expression
	run *run
}

func (d deferred) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return d.run.eval(d.Expression, ctx)
}

// settled is a child node whose value has been worked out.
type settled struct {
	hclsyntax.Expression
	value cty.Value
	diags hcl.Diagnostics
}

func (s settled) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return s.value, s.diags }

func (r *run) later(expression config.Expression) config.Expression {
	if expression == nil {
		return nil
	}
	return deferred{expression, r}
}

func (r *run) allLater(expressions []config.Expression) []config.Expression {
	wrapped := make([]config.Expression, len(expressions))
	for i, expression := range expressions {
		wrapped[i] = r.later(expression)
	}
	return wrapped
}

func (r *run) now(expression config.Expression, ctx *hcl.EvalContext) settled {
	value, diags := r.eval(expression, ctx)
	return settled{expression, value, diags}
}

func (r *run) eval(expression config.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if !r.enter(expression) {
		return cty.DynamicVal, nil
	}
	defer r.leave()
	if earlier, edited := r.probe.earlierForm(expression); edited {
		// The old form reads today's values where it can, so that the edit alone is undone.
		if value, diags := r.eval(earlier, ctx); !diags.HasErrors() && value.IsWhollyKnown() {
			return value, diags
		}
		return r.probe.Earlier.NewRun().eval(earlier, ctx)
	}
	if r.isInvariant(expression, ctx) {
		return r.cached(expression, ctx)
	}
	value, diags := r.node(expression, ctx)
	if r.probe != nil && r.probe.see != nil && r.templateDepth == 0 {
		r.probe.see(Seen{expression, ctx, value, diags.HasErrors()})
	}
	return value, diags
}

func (r *run) node(expression config.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	switch node := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return r.bounded(node, node.Val), nil
	case *hclsyntax.ScopeTraversalExpr:
		return r.reference(node, ctx)
	case *hclsyntax.RelativeTraversalExpr:
		source, diags := r.eval(node.Source, ctx)
		value, more := r.traverse(source, node.Traversal)
		return value, append(diags, more...)
	case *hclsyntax.IndexExpr:
		return r.index(node, ctx)
	case *hclsyntax.FunctionCallExpr:
		return r.call(node, ctx)
	case *hclsyntax.BinaryOpExpr:
		return r.binary(node, ctx)
	case *hclsyntax.UnaryOpExpr:
		return r.unary(node, ctx)
	case *hclsyntax.ConditionalExpr:
		return r.conditional(node, ctx)
	case *hclsyntax.TemplateExpr:
		return r.template(node, ctx)
	case *hclsyntax.TemplateJoinExpr:
		return r.joinTemplate(node, ctx)
	case *hclsyntax.SplatExpr:
		return r.splat(node, ctx)
	case *hclsyntax.ForExpr:
		return r.loop(node, ctx)
	case *hclsyntax.ParenthesesExpr:
		return r.eval(node.Expression, ctx)
	case *hclsyntax.TemplateWrapExpr:
		return r.eval(node.Wrapped, ctx)
	case *hclsyntax.ObjectConsKeyExpr:
		if _, bare := node.Wrapped.(*hclsyntax.ScopeTraversalExpr); !node.ForceNonLiteral && (bare || hcl.ExprAsKeyword(node.Wrapped) != "") {
			return node.Value(ctx)
		}
		return r.eval(node.Wrapped, ctx)
	}
	wrapped, grows := r.wrapChildren(expression)
	value, diags := wrapped.Value(ctx)
	if grows {
		return r.weighed(expression, value), diags
	}
	return r.bounded(expression, value), diags
}

// wrapChildren copies a node with its children leading back into the run. It reports whether the node builds a collection.
func (r *run) wrapChildren(expression config.Expression) (config.Expression, bool) {
	switch node := expression.(type) {
	case *hclsyntax.SplatExpr:
		splat := *node
		splat.Source, splat.Each = r.later(node.Source), r.later(node.Each)
		return &splat, false
	case *hclsyntax.TupleConsExpr:
		return &hclsyntax.TupleConsExpr{Exprs: r.allLater(node.Exprs), SrcRange: node.SrcRange, OpenRange: node.OpenRange}, true
	case *hclsyntax.ObjectConsExpr:
		items := make([]hclsyntax.ObjectConsItem, len(node.Items))
		for i, item := range node.Items {
			items[i] = hclsyntax.ObjectConsItem{KeyExpr: r.later(item.KeyExpr), ValueExpr: r.later(item.ValueExpr)}
		}
		return &hclsyntax.ObjectConsExpr{Items: items, SrcRange: node.SrcRange, OpenRange: node.OpenRange}, true
	}
	return expression, false
}

func (r *run) template(node *hclsyntax.TemplateExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if node.IsStringLiteral() {
		return node.Parts[0].Value(ctx)
	}
	parts, size := make([]config.Expression, len(node.Parts)), 0
	for i, part := range node.Parts {
		evaluated := r.now(part, ctx)
		if len(parts) > 1 {
			evaluated.value = funcs.SpellInteger(evaluated.value)
		}
		if evaluated.value.Type() == cty.String {
			size += funcs.Weigh(evaluated.value, model.MaxValueBytes)
		}
		parts[i] = evaluated
	}
	if !r.chargeText(node, size) {
		return cty.DynamicVal, nil
	}
	value, diags := (&hclsyntax.TemplateExpr{Parts: parts, SrcRange: node.SrcRange}).Value(ctx)
	r.followPieces(value, parts, ctx)
	return value, diags
}
