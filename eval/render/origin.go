package render

import (
	"iter"
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// place is a part of what an expression evaluates to.
type place struct {
	search     *TemplateSearch
	scope      *eval.Scope
	expression config.Expression
	path       model.Path
	loop       *loopVariable
	// secret says that the way here led through something that is declared sensitive.
	secret bool
}

// loopVariable ties the value variable of a for expression to the element that it stands for.
type loopVariable struct {
	name    string
	element place
	outer   *loopVariable
}

func (p place) at(expression config.Expression, path ...model.Key) place {
	p.expression, p.path = expression, path
	return p
}

func (p place) in(scope *eval.Scope, expression config.Expression, path model.Path) place {
	return place{search: p.search, scope: scope, expression: expression, path: path, secret: p.secret}
}

// origin follows a value back through all that hands it on unchanged, such as locals, indexes and module arguments.
func (p place) origin() place {
	for range model.MaxNesting { // A cycle has no end.
		next := p.step()
		if next.expression == nil {
			break
		}
		p = next
	}
	return p
}

// step gives a place with no expression where the value is made, or where its way cannot be told.
func (p place) step() place {
	switch node := config.Unwrap(p.expression).(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return p.referent(node.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return p.at(node.Source, config.PathOf(node.Traversal).Join(p.path...)...)
	case *hclsyntax.IndexExpr:
		return p.element(node.Collection, p.scope.Value(node.Key))
	case *hclsyntax.ConditionalExpr:
		return p.at(takenArm(node, p.scope.Value(node.Condition)), p.path...)
	case *hclsyntax.FunctionCallExpr:
		return p.passedThrough(node)
	}
	if len(p.path) == 0 {
		return place{}
	}
	return p.member(p.path[0], p.path[1:])
}

func takenArm(node *hclsyntax.ConditionalExpr, condition cty.Value) config.Expression {
	switch test := eval.Converted(condition, cty.Bool); {
	case test.RawEquals(cty.True):
		return node.TrueResult
	case test.RawEquals(cty.False):
		return node.FalseResult
	}
	return nil
}

func (p place) element(collection config.Expression, key cty.Value) place {
	if step, ok := model.KeyOf(key); ok && !key.IsMarked() {
		return p.at(collection, model.Path{step}.Join(p.path...)...)
	}
	return place{}
}

// member steps into an expression that builds a collection.
func (p place) member(key model.Key, rest model.Path) place {
	index, isIndex := key.Index()
	switch node := config.Unwrap(p.expression).(type) {
	case *hclsyntax.TupleConsExpr:
		if isIndex && index >= 0 && index < len(node.Exprs) {
			return p.at(node.Exprs[index], rest...)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			if name, _ := model.KeyOf(p.scope.Value(item.KeyExpr)); name == key {
				return p.at(item.ValueExpr, rest...)
			}
		}
	case *hclsyntax.SplatExpr:
		if each, plain := node.Each.(*hclsyntax.RelativeTraversalExpr); plain && model.IsSequence(p.scope.Value(node.Source).Type()) {
			return p.at(node.Source, model.Path{key}.Join(config.PathOf(each.Traversal)...).Join(rest...)...)
		}
	case *hclsyntax.ForExpr:
		if round, ok := p.roundsByKey(node)[key]; ok && !node.Group {
			round.secret = p.secret
			return round.at(node.ValExpr, rest...)
		}
	}
	return place{}
}

// roundsByKey goes through a for expression once, however many instances pick an element of it.
func (p place) roundsByKey(node *hclsyntax.ForExpr) map[model.Key]place {
	return p.search.rounds.Get(placeKey{scope: p.scope, expression: node}, nil, func() map[model.Key]place { return maps.Collect(p.rounds(node)) })
}

// rounds yields the body of a for expression for each element that it keeps, under the key that the result has.
func (p place) rounds(node *hclsyntax.ForExpr) iter.Seq2[model.Key, place] {
	return func(yield func(model.Key, place) bool) {
		collection, kept := p.scope.Value(node.CollExpr), 0
		for key, element := range model.Elements(collection) {
			round, keyValue, source := p.at(node.ValExpr), key.Value().WithSameMarks(collection), p.at(node.CollExpr, key)
			if collection.Type().IsSetType() { // A set's elements have no place of their own.
				keyValue, source = element, place{}
			}
			round.scope = p.scope.With(node.KeyVar, keyValue).With(node.ValVar, element)
			round.loop = &loopVariable{node.ValVar, source, &loopVariable{name: node.KeyVar, outer: p.loop}}
			if node.CondExpr != nil {
				if test, _ := eval.Converted(round.scope.Value(node.CondExpr), cty.Bool).Unmark(); !test.IsKnown() {
					return // The positions of the rest cannot be told.
				} else if !test.RawEquals(cty.True) {
					continue
				}
			}
			produced := model.IntKey(kept)
			if kept++; node.KeyExpr != nil {
				produced, _ = model.KeyOf(eval.Converted(round.scope.Value(node.KeyExpr), cty.String))
			}
			if !yield(produced, round) {
				return
			}
		}
	}
}

func (p place) passedThrough(node *hclsyntax.FunctionCallExpr) place {
	if len(node.Args) == 0 || node.ExpandFinal {
		return place{}
	}
	first := node.Args[0]
	switch name := eval.FunctionName(node); {
	case name == "sensitive" || name == "tostring" || name == "tomap":
		p.secret = p.secret || name == "sensitive"
		return p.at(first, p.path...)
	case name == "element" && len(node.Args) == 2:
		position, length := p.scope.Value(node.Args[1]), model.Length(p.scope.Value(first))
		key, _ := model.KeyOf(position)
		if index, ok := key.Index(); ok && index >= 0 && length > 0 {
			return p.element(first, cty.NumberIntVal(int64(index%length)).WithSameMarks(position))
		}
	case name == "lookup" && len(node.Args) >= 2:
		key := p.scope.Value(node.Args[1])
		if step, ok := model.KeyOf(key); ok && !(model.Path{step}).In(p.scope.Value(first)).IsNull() {
			return p.element(first, key)
		}
	case name == "concat" && len(p.path) > 0:
		index, _ := p.path[0].Index()
		for _, list := range node.Args {
			value := p.scope.Value(list)
			if !value.IsKnown() {
				break
			}
			if index < model.Length(value) {
				return p.at(list, model.Path{model.IntKey(index)}.Join(p.path[1:]...)...)
			}
			index -= model.Length(value)
		}
	}
	return place{}
}

func (p place) referent(traversal hcl.Traversal) place {
	for loop := p.loop; loop != nil; loop = loop.outer {
		if element := loop.element; loop.name == traversal.RootName() {
			return element.at(element.expression, element.path.Join(config.PathOf(traversal[1:])...).Join(p.path...)...)
		}
	}
	ref := config.ParseReference(traversal)
	d, _ := eval.Define(p.scope, ref, config.PathOf(ref.Rest).Join(p.path...))
	p.secret = p.secret || d.Secret
	return p.in(d.Scope, d.Expression, d.Path)
}
