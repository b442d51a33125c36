package explain

import (
	"iter"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// read is a part of something that an expression refers to. A model.AnyKey in its path stands for every element.
type read struct {
	config.Reference
	path model.Path
}

// feeding is all that can reach one path of an expression's value.
type feeding struct {
	scope    *eval.Scope
	reads    []read
	literals []*hclsyntax.LiteralValueExpr
}

// feeds walks only the parts of an expression that reach a path: the one key of a map, the arm that is taken.
func feeds(scope *eval.Scope, expression config.Expression, path model.Path) feeding {
	f := feeding{scope: scope}
	f.walk(expression, path)
	return f
}

func (f *feeding) walk(expression config.Expression, path model.Path) {
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.LiteralValueExpr:
		f.literals = append(f.literals, node)
	case *hclsyntax.ScopeTraversalExpr:
		ref := config.ParseReference(node.Traversal)
		f.reads = append(f.reads, read{ref, config.PathOf(ref.Rest).Join(path...)})
	case *hclsyntax.RelativeTraversalExpr:
		f.walk(node.Source, config.PathOf(node.Traversal).Join(path...))
	case *hclsyntax.IndexExpr:
		f.element(node.Collection, f.scope.Value(node.Key), path)
		f.walk(node.Key, nil)
	case *hclsyntax.SplatExpr:
		f.splat(node, path)
	case *hclsyntax.ConditionalExpr:
		f.walk(node.Condition, nil)
		condition, _ := f.scope.Value(node.Condition).Unmark()
		if !condition.RawEquals(cty.False) {
			f.walk(node.TrueResult, path)
		}
		if !condition.RawEquals(cty.True) {
			f.walk(node.FalseResult, path)
		}
	case *hclsyntax.TupleConsExpr:
		for i, element := range node.Exprs {
			f.member(model.IntKey(i), element, path)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			f.member(nameOf(f.scope.Value(item.KeyExpr)), item.ValueExpr, path)
			f.walk(item.KeyExpr, nil)
		}
	case *hclsyntax.FunctionCallExpr:
		f.call(node, path)
	case *hclsyntax.ForExpr:
		f.loop(node)
	default:
		f.all(config.Children(node))
	}
}

func (f *feeding) all(expressions []config.Expression) {
	for _, expression := range expressions {
		f.walk(expression, nil)
	}
}

func (f *feeding) member(key model.Key, value config.Expression, path model.Path) {
	if len(path) == 0 {
		f.walk(value, nil)
	} else if path[0] == key || path[0] == model.AnyKey || key == model.AnyKey {
		f.walk(value, path[1:])
	}
}

// nameOf is a value as a map key, or model.AnyKey if it is not known.
func nameOf(value cty.Value) model.Key {
	key, ok := model.KeyOf(value)
	if index, isIndex := key.Index(); isIndex {
		return model.StringKey(strconv.Itoa(index))
	} else if !ok {
		return model.AnyKey
	}
	return key
}

func (f *feeding) element(collection config.Expression, key cty.Value, path model.Path) {
	step := nameOf(key)
	if model.IsSequence(f.scope.Value(collection).Type()) {
		name, _ := step.Name()
		if index, err := strconv.Atoi(name); err == nil {
			step = model.IntKey(index)
		}
	}
	f.walk(collection, model.Path{step}.Join(path...))
}

func (f *feeding) splat(node *hclsyntax.SplatExpr, path model.Path) {
	var each model.Path
	if traversal, ok := node.Each.(*hclsyntax.RelativeTraversalExpr); ok && traversal.Source == node.Item {
		each = config.PathOf(traversal.Traversal)
	} else if node.Each != node.Item {
		f.all([]config.Expression{node.Source, node.Each})
		return
	}
	index := model.AnyKey
	if len(path) > 0 {
		index, path = path[0], path[1:]
	}
	switch kind := f.scope.Value(node.Source).Type(); {
	case kind.IsSetType():
		f.walk(node.Source, nil)
	case model.IsSequence(kind):
		f.walk(node.Source, slices.Concat(model.Path{index}, each, path))
	default:
		f.walk(node.Source, each.Join(path...))
	}
}

// loop takes in all that a for expression refers to. Which parts matter shows only by evaluating it again.
func (f *feeding) loop(node *hclsyntax.ForExpr) {
	for _, ref := range config.References(node) {
		f.reads = append(f.reads, read{ref, config.PathOf(ref.Rest)})
	}
	_ = hclsyntax.VisitAll(node, func(inner hclsyntax.Node) hcl.Diagnostics {
		if literal, ok := inner.(*hclsyntax.LiteralValueExpr); ok {
			f.literals = append(f.literals, literal)
		}
		return nil
	})
}

func (f *feeding) call(node *hclsyntax.FunctionCallExpr, path model.Path) {
	args := node.Args
	switch name := eval.FunctionName(node); {
	case node.ExpandFinal || len(args) == 0:
		f.all(args)
	case name == "element" && len(args) == 2:
		f.element(args[0], wrapped(f.scope.Value(args[1]), f.scope.Value(args[0])), path)
		f.walk(args[1], nil)
	case name == "lookup" && len(args) >= 2:
		key := f.scope.Value(args[1])
		f.element(args[0], key, path)
		f.walk(args[1], nil)
		if found := (model.Path{nameOf(key)}).In(f.scope.Value(args[0])); len(args) == 3 && (found.IsNull() || !found.IsKnown()) {
			f.walk(args[2], path)
		}
	case name == "merge" && len(path) > 0:
		f.until(slices.Backward(args), path, func(value cty.Value) bool { return isSet(path[:1].In(value)) })
	case name == "try" || name == "coalesce":
		f.until(slices.All(args), path, func(value cty.Value) bool { return isSet(value) && !value.RawEquals(cty.StringVal("")) })
	case name == "one":
		f.walk(args[0], model.Path{model.AnyKey}.Join(path...))
	case name == "values" && len(path) > 0:
		f.walk(args[0], model.Path{keyAt(f.scope.Value(args[0]), path[0])}.Join(path[1:]...))
	case slices.Contains([]string{"tomap", "tostring", "tonumber", "tobool", "sensitive", "nonsensitive"}, name):
		f.walk(args[0], path)
	default:
		f.all(args)
	}
}

// until walks arguments up to the first whose value settles the result.
func (f *feeding) until(args iter.Seq2[int, config.Expression], path model.Path, settles func(cty.Value) bool) {
	for _, argument := range args {
		if f.walk(argument, path); settles(f.scope.Value(argument)) {
			return
		}
	}
}

func isSet(value cty.Value) bool { return value.IsKnown() && !value.IsNull() }

// wrapped is the index that element() really uses.
func wrapped(index, list cty.Value) cty.Value {
	key, _ := model.KeyOf(index)
	list, _ = list.Unmark()
	position, ok := key.Index()
	if !ok || !model.HasElements(list) || list.LengthInt() == 0 {
		return cty.DynamicVal
	}
	length := list.LengthInt()
	return cty.NumberIntVal(int64((position%length + length) % length))
}

// keyAt is the key of a mapping whose value values() puts at a position.
func keyAt(mapping cty.Value, position model.Key) model.Key {
	wanted, ok := position.Index()
	for key := range model.Elements(mapping) {
		if ok && wanted == 0 {
			return key
		}
		wanted--
	}
	return model.AnyKey
}

// narrowed steps into the objects and tuples that are written out, now and in the past alike, for as long as the
// path leads through them. An expression comes back nil where its side has no such element.
func (s site) narrowed(path model.Path) (site, model.Path) {
	for len(path) > 0 && s.expression != nil {
		inner, written := child(s.now, s.expression, path[0])
		was, wasWritten := child(s.earlier, s.was, path[0])
		if !written || !wasWritten && s.was != nil || inner == nil {
			break
		}
		s.expression, s.was, path = inner, was, path[1:]
	}
	return s, path
}

// child finds the element of a written object or tuple. It reports false if the expression is neither, or has computed keys.
func child(scope *eval.Scope, expression config.Expression, key model.Key) (config.Expression, bool) {
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.TupleConsExpr:
		if index, ok := key.Index(); ok && index >= 0 && index < len(node.Exprs) {
			return node.Exprs[index], true
		}
		return nil, true
	case *hclsyntax.ObjectConsExpr:
		var found config.Expression
		for _, item := range node.Items {
			if len(item.KeyExpr.Variables()) > 0 {
				return nil, false
			}
			if nameOf(scope.Value(item.KeyExpr)) == key {
				found = item.ValueExpr
			}
		}
		return found, true
	}
	return nil, false
}
