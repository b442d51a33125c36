package facts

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
	// readsInstance says that it uses count or each, and Picks that it looks something up by count.index.
	readsInstance, Picks bool
	// hasEffects says that it may read a file or call an impure function.
	hasEffects bool
	// Computes says that it does more than arrange what it reads, so that part of a change may be lost in it.
	Computes bool
	// Items are the nodes that take one item of a splat by count.index, each with its splat.
	Items map[config.Expression]*hclsyntax.SplatExpr
	// Reshapes are the calls that count or reorder a plain reference.
	Reshapes []Reshape
	calls    map[*hclsyntax.FunctionCallExpr]bool
	terms    []config.Expression
}

// Reshape is a call such as length(var.zones) or sort(local.names).
type Reshape struct {
	Call *hclsyntax.FunctionCallExpr
	Of   config.Reference
	// IsTerm says that it is added, subtracted or multiplied.
	IsTerm bool
}

var reshaping = []string{"length", "sort", "reverse", "toset", "keys", "values", "distinct", "compact"}

func (r *reader) Form(expression config.Expression) form {
	if expression == nil {
		return form{}
	}
	return r.forms.Get(expression, func() form {
		f := form{readsInstance: refersTo(expression, config.ToCount, config.ToEach), calls: map[*hclsyntax.FunctionCallExpr]bool{}, Items: map[config.Expression]*hclsyntax.SplatExpr{}}
		Visit(expression, f.note)
		return f
	})
}

func (f *form) note(node hclsyntax.Node) {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		name := eval.FunctionName(node)
		f.Computes, f.calls[node] = true, true
		f.hasEffects = f.hasEffects || funcs.ReadsFile(name) || funcs.Impure(name) || name == "fileset" || name == "templatestring"
		f.Picks = f.Picks || slices.Contains([]string{"element", "lookup", "slice"}, name) && len(node.Args) > 1 && refersTo(node.Args[1], config.ToCount)
		if len(node.Args) == 1 && slices.Contains(reshaping, name) {
			if ref, plain := PlainReference(node.Args[0]); plain {
				f.Reshapes = append(f.Reshapes, Reshape{node, ref, slices.Contains(f.terms, config.Expression(node))})
			}
		}
	case *hclsyntax.BinaryOpExpr:
		if f.Computes = true; node.Op == hclsyntax.OpAdd || node.Op == hclsyntax.OpSubtract || node.Op == hclsyntax.OpMultiply {
			f.terms = append(f.terms, config.Unwrap(node.LHS), config.Unwrap(node.RHS))
		}
	case *hclsyntax.IndexExpr:
		f.Picks = f.Picks || refersTo(node.Key, config.ToCount)
	case *hclsyntax.ForExpr, *hclsyntax.ConditionalExpr:
		f.Computes = true
	}
	if splat, ok := config.Unwrap(PickedFrom(node)).(*hclsyntax.SplatExpr); ok {
		f.Items[node.(config.Expression)] = splat
	}
}

func refersTo(expression config.Expression, kinds ...config.ReferenceKind) bool {
	return slices.ContainsFunc(config.References(expression), func(ref config.Reference) bool { return slices.Contains(kinds, ref.Kind) })
}

func Visit(expression config.Expression, each func(hclsyntax.Node)) {
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		each(node)
		return nil
	})
}

// PlainReference reports whether an expression is a reference and nothing else.
func PlainReference(expression config.Expression) (config.Reference, bool) {
	if node, ok := config.Unwrap(expression).(*hclsyntax.ScopeTraversalExpr); ok {
		return config.ParseReference(node.Traversal), true
	}
	return config.Reference{}, false
}

// PickedFrom gives the list in list[count.index] or element(list, count.index).
func PickedFrom(node hclsyntax.Node) config.Expression {
	var list, index config.Expression
	switch node := node.(type) {
	case *hclsyntax.IndexExpr:
		list, index = node.Collection, node.Key
	case *hclsyntax.FunctionCallExpr:
		if eval.FunctionName(node) == "element" && len(node.Args) == 2 {
			list, index = node.Args[0], node.Args[1]
		}
	}
	if traversal, ok := config.Unwrap(index).(*hclsyntax.ScopeTraversalExpr); ok && traversal.Traversal.RootName() == "count" {
		return list
	}
	return nil
}
