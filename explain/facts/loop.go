package facts

import (
	"maps"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// origin is the element of its collection that one element of a for expression's result is made from.
type origin struct {
	key model.Key
	// scope has the iterators bound to it.
	scope *eval.Scope
}

// iterator is a name that a for expression binds.
type iterator struct {
	collection config.Expression
	// key leads to its element. It is model.NoKey if that is not known, or the name stands for the key itself.
	key   model.Key
	outer frame
}

// loop walks the one turn of a for expression that gives the path, if that can be told, and otherwise all of it.
func (f *Feeding) loop(in frame, node *hclsyntax.ForExpr, path model.Path) {
	now, past, single := f.turn(in, node, path)
	inner := frame{now: now.scope, past: past.scope, iterators: map[string]iterator{}}
	maps.Copy(inner.iterators, in.iterators)
	inner.iterators[node.KeyVar], inner.iterators[node.ValVar] = iterator{}, iterator{}
	if single {
		inner.iterators[node.ValVar], path = iterator{node.CollExpr, now.key, in}, path[1:]
	} else {
		f.walk(in, node.CollExpr, f.loneEntry(in, node, now, past))
		inner.now, inner.past = bind(in.now, node, cty.DynamicVal, cty.DynamicVal), nil
		path = nil
	}
	f.walk(inner, node.ValExpr, path)
	for _, part := range []config.Expression{node.KeyExpr, node.CondExpr} {
		if part != nil {
			f.walk(inner, part, nil)
		}
	}
}

// turn finds the element behind a path. It must have the same place in the collection now and in the past.
func (f *Feeding) turn(in frame, node *hclsyntax.ForExpr, path model.Path) (now, past origin, found bool) {
	if len(path) == 0 || node.Group {
		return now, past, false
	}
	now, found = f.originsOf(in.now, node)[path[0]]
	if !f.exact {
		return now, past, found
	}
	if in.past != nil {
		past = f.originsOf(in.past, node)[path[0]]
	}
	return now, past, found && past.scope != nil && past.key == now.key
}

// loneEntry is the path to the entry of a map that gives an element on one side only, or nil.
func (f *Feeding) loneEntry(in frame, node *hclsyntax.ForExpr, now, past origin) model.Path {
	if node.KeyExpr == nil || (now.scope == nil) == (past.scope == nil) || !model.IsMapping(f.ValueIn(in.now, node.CollExpr).Type()) {
		return nil
	}
	if now.scope != nil {
		return model.Path{now.key}
	}
	return model.Path{past.key}
}

// originsOf maps the keys of a for expression's result to their origins. It is nil if they cannot be told.
func (r *reader) originsOf(scope *eval.Scope, node *hclsyntax.ForExpr) map[model.Key]origin {
	return r.origins.Get(Scoped{scope, node}, func() map[model.Key]origin {
		collection, origins := r.ValueIn(scope, node.CollExpr), map[model.Key]origin{}
		if collection.Type().IsSetType() {
			return nil
		}
		for key, element := range model.Elements(collection) {
			turn, result := bind(scope, node, key.Value(), element), model.IntKey(len(origins))
			if node.CondExpr != nil {
				if kept, _ := turn.Value(node.CondExpr).Unmark(); kept.RawEquals(cty.False) {
					continue
				} else if !kept.RawEquals(cty.True) {
					return nil
				}
			}
			if node.KeyExpr != nil {
				result = NameOf(turn.Value(node.KeyExpr))
			}
			if result == model.AnyKey {
				return nil
			}
			origins[result] = origin{key, turn}
		}
		return origins
	})
}

func bind(scope *eval.Scope, node *hclsyntax.ForExpr, key, value cty.Value) *eval.Scope {
	return scope.With(node.KeyVar, key).With(node.ValVar, value)
}
