package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// invariant is the outcome of a sub-expression that reads nothing of the instance or the loop around it.
// Caching it turns element(a[*].id, count.index) over N instances from N² steps into N.
type invariant struct {
	Result
	diags hcl.Diagnostics
	risks []cty.Value
}

func (r *run) isInvariant(expression config.Expression, ctx *hcl.EvalContext) bool {
	switch node := expression.(type) {
	case *hclsyntax.FunctionCallExpr, *hclsyntax.ForExpr, *hclsyntax.ConditionalExpr:
	case *hclsyntax.SplatExpr:
		if readsSplatItem(node.Source) {
			return false
		}
	default:
		return false
	}
	repeated := r.key != model.NoKey || ctx.Parent() != nil
	if !repeated || r.probe != nil || r.templateDepth > 0 {
		return false
	}
	return !r.variesWithLoop(expression, ctx)
}

// searchable turns a set that a loop searches into a list, once, since cty would sort it for each search.
func (r *run) searchable(expression config.Expression, value cty.Value, ctx *hcl.EvalContext) cty.Value {
	if !value.Type().IsSetType() || term.InUse() && term.In(value) || ctx.Parent() == nil || r.variesWithLoop(expression, ctx) {
		return value
	}
	if _, done := r.listed[expression]; !done {
		list, err := funcs.Convert(value, cty.List(value.Type().ElementType()))
		if err != nil || !list.IsKnown() {
			list = value
		}
		if r.listed == nil {
			r.listed = map[config.Expression]cty.Value{}
		}
		r.listed[expression] = list
	}
	return r.listed[expression]
}

func (r *run) variesWithLoop(expression config.Expression, ctx *hcl.EvalContext) bool {
	return slices.ContainsFunc(r.In.rootNames(expression), func(name string) bool {
		_, bound := lookupName(ctx, name)
		return bound || name == "count" || name == "each" || name == "self"
	})
}

// readsSplatItem reports whether an expression starts from the current element of an outer splat.
func readsSplatItem(expression config.Expression) bool {
	switch node := expression.(type) {
	case *hclsyntax.AnonSymbolExpr:
		return true
	case *hclsyntax.RelativeTraversalExpr:
		return readsSplatItem(node.Source)
	case *hclsyntax.IndexExpr:
		return readsSplatItem(node.Collection)
	case *hclsyntax.SplatExpr:
		return readsSplatItem(node.Source)
	}
	return false
}

func (s *Snapshot) rootNames(expression config.Expression) []string {
	names, ok := s.freeNames[expression]
	if !ok {
		for _, traversal := range expression.Variables() {
			names = append(names, traversal.RootName())
		}
		slices.Sort(names)
		names = slices.Compact(names)
		s.freeNames[expression] = names
	}
	return names
}

func (r *run) cached(expression config.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	entry, ok := r.In.invariants[expression]
	if !ok {
		outer, risks := r.doubt, r.risks
		r.doubt, r.risks = Doubt{}, nil
		entry.Value, entry.diags = r.node(expression, ctx) // An expression is guarded wherever it is met, or nowhere.
		entry.Doubt, entry.risks, r.doubt, r.risks = r.doubt, r.risks, outer, risks
		if r.In.invariants == nil {
			r.In.invariants = map[config.Expression]invariant{}
		}
		r.In.invariants[expression] = entry
	}
	r.doubt = r.doubt.Or(entry.Doubt)
	if r.guarded > 0 {
		r.risks = append(r.risks, entry.risks...)
	}
	return entry.Value, slices.Clip(entry.diags)
}
