package explain

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/eval"
	"planwalk/eval/funcs"
	"planwalk/loader/config"
)

// form is what an expression's syntax alone tells.
type form struct {
	// readsInstance says that it uses count or each, and picks that it looks something up by count.index.
	readsInstance, picks bool
	// hasEffects says that it may read a file or call an impure function.
	hasEffects bool
	// computes says that it does more than arrange what it reads, so that part of a change may be lost in it.
	computes bool
	// items are the nodes that take one item of a splat by count.index, each with its splat.
	items map[config.Expression]*hclsyntax.SplatExpr
	calls map[*hclsyntax.FunctionCallExpr]bool
}

func (r *reader) form(expression config.Expression) form {
	if expression == nil {
		return form{}
	}
	return r.forms.get(expression, func() form {
		f := form{readsInstance: refersTo(expression, config.ToCount, config.ToEach), calls: map[*hclsyntax.FunctionCallExpr]bool{}, items: map[config.Expression]*hclsyntax.SplatExpr{}}
		visit(expression, f.note)
		return f
	})
}

func (f *form) note(node hclsyntax.Node) {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		name := eval.FunctionName(node)
		f.computes, f.calls[node] = true, true
		f.hasEffects = f.hasEffects || funcs.ReadsFile(name) || funcs.Impure(name) || name == "fileset" || name == "templatestring"
		f.picks = f.picks || slices.Contains([]string{"element", "lookup", "slice"}, name) && len(node.Args) > 1 && refersTo(node.Args[1], config.ToCount)
	case *hclsyntax.IndexExpr:
		f.picks = f.picks || refersTo(node.Key, config.ToCount)
	case *hclsyntax.ForExpr, *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr:
		f.computes = true
	}
	if splat, ok := config.Unwrap(pickedFrom(node)).(*hclsyntax.SplatExpr); ok {
		f.items[node.(config.Expression)] = splat
	}
}

func refersTo(expression config.Expression, kinds ...config.ReferenceKind) bool {
	return slices.ContainsFunc(config.References(expression), func(ref config.Reference) bool { return slices.Contains(kinds, ref.Kind) })
}

func visit(expression config.Expression, each func(hclsyntax.Node)) {
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		each(node)
		return nil
	})
}

// plainReference reports whether an expression is a reference and nothing else.
func plainReference(expression config.Expression) (config.Reference, bool) {
	if node, ok := config.Unwrap(expression).(*hclsyntax.ScopeTraversalExpr); ok {
		return config.ParseReference(node.Traversal), true
	}
	return config.Reference{}, false
}
