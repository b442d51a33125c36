package explain

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// site is an expression in its scope, and its counterpart in the past. The counterpart's parts may be nil.
type site struct {
	now        *eval.Scope
	expression config.Expression
	earlier    *eval.Scope
	was        config.Expression
}

// scoped is an expression in a scope.
type scoped struct {
	scope      *eval.Scope
	expression config.Expression
}

// cache holds what is worked out once.
type cache[K comparable, V any] map[K]V

func (c *cache[K, V]) get(key K, compute func() V) V {
	value, ok := (*c)[key]
	if !ok {
		if value = compute(); *c == nil {
			*c = cache[K, V]{}
		}
		(*c)[key] = value
	}
	return value
}

// reader evaluates and inspects expressions, each once: a thousand instances may ask about one large map.
type reader struct {
	values    cache[scoped, cty.Value]
	members   cache[config.Expression, map[model.Key]hclsyntax.ObjectConsItem]
	origins   cache[scoped, map[model.Key]origin]
	diffs     cache[[2]config.Expression, *config.Diff]
	replaced  cache[*config.Diff, map[config.Expression]*config.Edit]
	effectsOf cache[scoped, eval.Effects]
	forms     cache[config.Expression, form]
}

func (r *reader) valueIn(scope *eval.Scope, expression config.Expression) cty.Value {
	if scope == nil || expression == nil {
		return model.Null
	}
	return r.values.get(scoped{scope, expression}, func() cty.Value { return scope.Value(expression) })
}

func (r *reader) value(s site) cty.Value { return r.valueIn(s.now, s.expression) }
func (r *reader) old(s site) cty.Value   { return r.valueIn(s.earlier, s.was) }

func (r *reader) diff(now, was config.Expression) *config.Diff {
	return r.diffs.get([2]config.Expression{now, was}, func() *config.Diff { return config.Compare(now, was) })
}

// effects lists the files and the impure functions that an expression reaches.
func (r *reader) effects(scope *eval.Scope, expression config.Expression) eval.Effects {
	if !r.form(expression).hasEffects {
		return eval.Effects{}
	}
	return r.effectsOf.get(scoped{scope, expression}, func() eval.Effects { return scope.Effects(expression) })
}

// shared moves a site out of its instance if it reads nothing of it, so that all instances ask the same question.
func (r *reader) shared(s site) site {
	if r.form(s.expression).readsInstance || r.form(s.was).readsInstance {
		return s
	}
	s.now = s.now.Snapshot().ModuleScope(s.now.Module())
	if s.earlier != nil {
		s.earlier = s.earlier.Snapshot().ModuleScope(s.earlier.Module())
	}
	return s
}

// narrowed steps into the objects and tuples that are written out, now and in the past alike, for as long as the
// path leads through them. The past's expression comes back nil where it has no such element.
func (r *reader) narrowed(s site, path model.Path) (site, model.Path) {
	for len(path) > 0 && s.expression != nil {
		inner, written := r.child(s.now, s.expression, path[0])
		was, wasWritten := r.child(s.earlier, s.was, path[0])
		_, isIndex := path[0].Index()
		if !written || inner == nil || s.was != nil && (!wasWritten || isIndex && r.diff(s.expression, s.was).Reshaped) {
			break
		}
		s.expression, s.was, path = inner, was, path[1:]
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
	return r.members.get(node, func() map[model.Key]hclsyntax.ObjectConsItem {
		members := map[model.Key]hclsyntax.ObjectConsItem{}
		for _, item := range node.Items {
			if len(item.KeyExpr.Variables()) > 0 {
				return nil
			}
			members[nameOf(scope.Value(item.KeyExpr))] = item
		}
		return members
	})
}

// lostKey finds the edit that took the key which a path starts with out of a written object, or nil.
func (r *reader) lostKey(s site, path model.Path) *config.Edit {
	now := r.membersOf(s.now, s.expression)
	if len(path) == 0 || now == nil || now[path[0]].ValueExpr != nil {
		return nil
	}
	diff, item := r.diff(s.expression, s.was), r.membersOf(s.earlier, s.was)[path[0]]
	byOldPart := r.replaced.get(diff, func() map[config.Expression]*config.Edit {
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
