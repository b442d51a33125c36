package facts

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
)

// Site is an expression in its scope, and its counterpart in the past. The counterpart's parts may be nil.
type Site struct {
	Now        *eval.Scope
	Expression config.Expression
	Earlier    *eval.Scope
	Was        config.Expression
}

// Scoped is an expression in a scope.
type Scoped struct {
	Scope      *eval.Scope
	Expression config.Expression
}

// reader evaluates and inspects expressions, each once: a thousand instances may ask about one large map.
type reader struct {
	values    memo.Cache[Scoped, cty.Value]
	members   memo.Cache[config.Expression, map[model.Key]hclsyntax.ObjectConsItem]
	origins   memo.Cache[Scoped, map[model.Key]origin]
	diffs     memo.Cache[[2]config.Expression, *config.Diff]
	replaced  memo.Cache[*config.Diff, map[config.Expression]*config.Edit]
	effectsOf memo.Cache[Scoped, eval.Effects]
	forms     memo.Cache[config.Expression, form]
}

func (r *reader) ValueIn(scope *eval.Scope, expression config.Expression) cty.Value {
	if scope == nil || expression == nil {
		return model.Null
	}
	if _, isSplat := expression.(*hclsyntax.SplatExpr); isSplat && !r.Form(expression).readsInstance { // Every instance may pick from one long list.
		scope = scope.Snapshot().ModuleScope(scope.Module())
	}
	return r.values.Get(Scoped{scope, expression}, func() cty.Value { return scope.Value(expression) })
}

func (r *reader) Value(s Site) cty.Value { return r.ValueIn(s.Now, s.Expression) }
func (r *reader) Old(s Site) cty.Value   { return r.ValueIn(s.Earlier, s.Was) }

func (r *reader) Diff(now, was config.Expression) *config.Diff {
	return r.diffs.Get([2]config.Expression{now, was}, func() *config.Diff { return config.Compare(now, was) })
}

// Effects lists the files and the impure functions that an expression reaches.
func (r *reader) Effects(scope *eval.Scope, expression config.Expression) eval.Effects {
	if !r.Form(expression).hasEffects {
		return eval.Effects{}
	}
	return r.effectsOf.Get(Scoped{scope, expression}, func() eval.Effects { return scope.Effects(expression) })
}

// Shared moves a site out of its instance if it reads nothing of it, so that all instances ask the same question.
func (r *reader) Shared(s Site) Site {
	if r.Form(s.Expression).readsInstance || r.Form(s.Was).readsInstance {
		return s
	}
	s.Now = s.Now.Snapshot().ModuleScope(s.Now.Module())
	if s.Earlier != nil {
		s.Earlier = s.Earlier.Snapshot().ModuleScope(s.Earlier.Module())
	}
	return s
}

// Narrowed steps into the objects and tuples that are written out, now and in the past alike, for as long as the
// path leads through them. The past's expression comes back nil where it has no such element.
func (r *reader) Narrowed(s Site, path model.Path) (Site, model.Path) {
	for len(path) > 0 && s.Expression != nil {
		inner, written := r.child(s.Now, s.Expression, path[0])
		was, wasWritten := r.child(s.Earlier, s.Was, path[0])
		_, isIndex := path[0].Index()
		if !written || inner == nil || s.Was != nil && (!wasWritten || isIndex && r.Diff(s.Expression, s.Was).Reshaped) {
			break
		}
		s.Expression, s.Was, path = inner, was, path[1:]
	}
	return s, path
}

// child finds the element of a written object or tuple. It reports false if the expression is neither, or has computed keys.
func (r *reader) child(scope *eval.Scope, expression config.Expression, key model.Key) (config.Expression, bool) {
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.TupleConsExpr:
		if index, ok := key.Index(); ok && index >= 0 && index < len(node.Exprs) {
			return node.Exprs[index], true
		}
		return nil, true
	case *hclsyntax.ObjectConsExpr:
		members := r.membersOf(scope, node)
		return members[key].ValueExpr, members != nil
	}
	return nil, false
}

// membersOf indexes the items of a written object. It is nil for anything else, and if a key is computed.
func (r *reader) membersOf(scope *eval.Scope, expression config.Expression) map[model.Key]hclsyntax.ObjectConsItem {
	node, ok := config.Unwrap(expression).(*hclsyntax.ObjectConsExpr)
	if !ok {
		return nil
	}
	return r.members.Get(node, func() map[model.Key]hclsyntax.ObjectConsItem {
		members := map[model.Key]hclsyntax.ObjectConsItem{}
		for _, item := range node.Items {
			if len(item.KeyExpr.Variables()) > 0 {
				return nil
			}
			members[NameOf(scope.Value(item.KeyExpr))] = item
		}
		return members
	})
}

// LostKey finds the edit that took the key which a path starts with out of a written object, or nil.
func (r *reader) LostKey(s Site, path model.Path) *config.Edit {
	now := r.membersOf(s.Now, s.Expression)
	if len(path) == 0 || now == nil || now[path[0]].ValueExpr != nil {
		return nil
	}
	diff, item := r.Diff(s.Expression, s.Was), r.membersOf(s.Earlier, s.Was)[path[0]]
	byOldPart := r.replaced.Get(diff, func() map[config.Expression]*config.Edit {
		edits := map[config.Expression]*config.Edit{}
		for _, edit := range diff.Edits {
			if edit.Was != nil {
				edits[edit.Was] = edit
			}
		}
		return edits
	})
	return cmp.Or(byOldPart[item.KeyExpr], byOldPart[item.ValueExpr])
}
