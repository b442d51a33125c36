package facts

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// Read is a part of something that an expression refers to. A model.AnyKey in its path stands for every element.
type Read struct {
	config.Reference
	Path model.Path
}

// Feeding is all that can reach one path of an expression's value.
type Feeding struct {
	*reader
	// exact says that there is a past to compare with.
	exact    bool
	Reads    []Read
	Literals []*hclsyntax.LiteralValueExpr
	// Containers are the objects and tuples that may have lost an element.
	Containers []config.Expression
	calls      map[*hclsyntax.FunctionCallExpr]bool
}

// frame is where a part of an expression is evaluated. past may be nil.
type frame struct {
	now, past *eval.Scope
	iterators map[string]iterator
}

// Feeds walks only the parts of an expression that reach a path: the one key of a map, the arm that is taken.
func (r *reader) Feeds(s Site, path model.Path) *Feeding {
	f := &Feeding{reader: r, exact: s.Earlier != nil, calls: map[*hclsyntax.FunctionCallExpr]bool{}}
	f.walk(frame{now: s.Now, past: s.Earlier}, s.Expression, path)
	return f
}

// Reaches reports whether a call that was made feeds the path. One inside a template is taken to.
func (f *Feeding) Reaches(expression config.Expression, call *hclsyntax.FunctionCallExpr) bool {
	return f.calls[call] || !f.Form(expression).calls[call]
}

func (f *Feeding) walk(in frame, expression config.Expression, path model.Path) {
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.LiteralValueExpr:
		f.Literals = append(f.Literals, node)
	case *hclsyntax.TemplateExpr:
		if parts := config.Children(node); len(parts) > 0 {
			f.all(in, parts)
		} else {
			f.all(in, node.Parts)
		}
	case *hclsyntax.ScopeTraversalExpr:
		f.reference(in, node, path)
	case *hclsyntax.RelativeTraversalExpr:
		f.walk(in, node.Source, config.PathOf(node.Traversal).Join(path...))
	case *hclsyntax.IndexExpr:
		f.element(in, node.Collection, f.ValueIn(in.now, node.Key), path)
		f.walk(in, node.Key, nil)
	case *hclsyntax.SplatExpr:
		f.splat(in, node, path)
	case *hclsyntax.ConditionalExpr:
		f.conditional(in, node, path)
	case *hclsyntax.TupleConsExpr:
		f.tuple(in, node, path)
	case *hclsyntax.ObjectConsExpr:
		f.object(in, node, path)
	case *hclsyntax.ForExpr:
		f.loop(in, node, path)
	case *hclsyntax.FunctionCallExpr:
		if f.calls[node] = true; !f.unchanged(in, node, path) {
			f.call(in, node, path)
		}
	default:
		if !f.unchanged(in, node, nil) {
			f.all(in, config.Children(node))
		}
	}
}

// unchanged reports whether the past's inputs give the same result, so that any changes in them cancel out.
func (f *Feeding) unchanged(in frame, node config.Expression, path model.Path) bool {
	if in.past == nil || slices.Contains(path, model.AnyKey) {
		return false
	}
	value := path.In(f.ValueIn(in.now, node))
	return value.IsWhollyKnown() && !value.IsNull() && model.Same(value, path.In(f.ValueIn(in.past, node)))
}

func (f *Feeding) all(in frame, expressions []config.Expression) {
	for _, expression := range expressions {
		f.walk(in, expression, nil)
	}
}

func (f *Feeding) reference(in frame, node *hclsyntax.ScopeTraversalExpr, path model.Path) {
	if bound, ok := in.iterators[node.Traversal.RootName()]; !ok {
		ref := config.ParseReference(node.Traversal)
		f.Reads = append(f.Reads, Read{ref, config.PathOf(ref.Rest).Join(path...)})
	} else if bound.collection != nil {
		f.walk(bound.outer, bound.collection, slices.Concat(model.Path{bound.key}, config.PathOf(node.Traversal[1:]), path))
	}
}

func (f *Feeding) conditional(in frame, node *hclsyntax.ConditionalExpr, path model.Path) {
	f.walk(in, node.Condition, nil)
	condition, _ := f.ValueIn(in.now, node.Condition).Unmark()
	if !condition.RawEquals(cty.False) && !condition.RawEquals(cty.StringVal("false")) {
		f.walk(in, node.TrueResult, path)
	}
	if !condition.RawEquals(cty.True) && !condition.RawEquals(cty.StringVal("true")) {
		f.walk(in, node.FalseResult, path)
	}
}

func (f *Feeding) tuple(in frame, node *hclsyntax.TupleConsExpr, path model.Path) {
	switch {
	case len(path) == 0:
		f.Containers = append(f.Containers, node)
		f.all(in, node.Exprs)
	case path[0] == model.AnyKey:
		for _, element := range node.Exprs {
			f.walk(in, element, path[1:])
		}
	default:
		f.member(in, node, path)
	}
}

func (f *Feeding) object(in frame, node *hclsyntax.ObjectConsExpr, path model.Path) {
	if len(path) > 0 && path[0] != model.AnyKey && f.member(in, node, path) {
		return
	}
	f.Containers = append(f.Containers, node)
	for _, item := range node.Items {
		key := NameOf(f.ValueIn(in.now, item.KeyExpr))
		if len(path) == 0 || path[0] == key || path[0] == model.AnyKey || key == model.AnyKey {
			f.walk(in, item.ValueExpr, path[min(1, len(path)):])
		}
		f.all(in, config.Children(item.KeyExpr))
	}
}

// member walks the element that a path starts with, and reports whether the syntax tells which that is.
func (f *Feeding) member(in frame, node config.Expression, path model.Path) bool {
	element, written := f.child(in.now, node, path[0])
	if element != nil {
		f.walk(in, element, path[1:])
	} else if written {
		f.Containers = append(f.Containers, node)
	}
	return written
}

func (f *Feeding) element(in frame, collection config.Expression, key cty.Value, path model.Path) {
	f.walk(in, collection, model.Path{stepInto(f.ValueIn(in.now, collection), key)}.Join(path...))
}

func (f *Feeding) splat(in frame, node *hclsyntax.SplatExpr, path model.Path) {
	var each model.Path
	if traversal, ok := node.Each.(*hclsyntax.RelativeTraversalExpr); ok && traversal.Source == node.Item {
		each = config.PathOf(traversal.Traversal)
	} else if node.Each != node.Item {
		f.all(in, []config.Expression{node.Source, node.Each})
		return
	}
	index := model.AnyKey
	if len(path) > 0 {
		index, path = path[0], path[1:]
	}
	switch kind := f.ValueIn(in.now, node.Source).Type(); {
	case kind.IsSetType() || kind == cty.DynamicPseudoType:
		f.walk(in, node.Source, nil)
	case model.IsSequence(kind):
		f.walk(in, node.Source, slices.Concat(model.Path{index}, each, path))
	default:
		f.walk(in, node.Source, each.Join(path...))
	}
}

// passThrough are the functions whose result has the shape of their argument.
var passThrough = []string{"tomap", "tostring", "tonumber", "tobool", "sensitive", "nonsensitive"}

func (f *Feeding) call(in frame, node *hclsyntax.FunctionCallExpr, path model.Path) {
	args := node.Args
	argument := func(i int) cty.Value { return f.ValueIn(in.now, args[i]) }
	switch name := eval.FunctionName(node); {
	case node.ExpandFinal || len(args) == 0:
		f.all(in, args)
	case name == "element" && len(args) == 2:
		f.element(in, args[0], wrapped(argument(1), argument(0)), path)
		f.walk(in, args[1], nil)
		if f.exact && !wrapped(argument(1), f.ValueIn(in.past, args[0])).RawEquals(wrapped(argument(1), argument(0))) {
			f.walk(in, args[0], model.Path{model.AnyKey}.Join(path...)) // Its length decides where the index wraps to.
		}
	case name == "lookup" && len(args) >= 2:
		f.element(in, args[0], argument(1), path)
		f.walk(in, args[1], nil)
		if found := (model.Path{NameOf(argument(1))}).In(argument(0)); len(args) == 3 && !IsSet(found) {
			f.walk(in, args[2], path)
		}
	case name == "merge" && len(path) > 0:
		f.until(in, slices.Backward(args), path, func(value cty.Value) bool { return holds(value, path[0]) })
	case name == "coalesce":
		f.until(in, slices.All(args), path, func(value cty.Value) bool { return IsSet(value) && !value.RawEquals(cty.StringVal("")) })
	case name == "try":
		f.try(in, args, path)
	case name == "one":
		f.walk(in, args[0], model.Path{model.AnyKey}.Join(path...))
	case name == "values" && len(path) > 0 && (!f.exact || keyAt(argument(0), path[0]) == keyAt(f.ValueIn(in.past, args[0]), path[0])):
		f.walk(in, args[0], model.Path{keyAt(argument(0), path[0])}.Join(path[1:]...))
	case slices.Contains(passThrough, name):
		f.walk(in, args[0], path)
	default:
		f.all(in, args)
	}
}

// until walks arguments up to the first whose value settles the result.
func (f *Feeding) until(in frame, args iter.Seq2[int, config.Expression], path model.Path, settles func(cty.Value) bool) {
	for _, argument := range args {
		if f.walk(in, argument, path); settles(f.ValueIn(in.now, argument)) {
			return
		}
	}
}

// try walks arguments up to the first that succeeds. One that fails has no value, so can() tells it from an unknown.
func (f *Feeding) try(in frame, args []config.Expression, path model.Path) {
	for _, argument := range args {
		f.walk(in, argument, path)
		succeeds := in.now.Value(&hclsyntax.FunctionCallExpr{Name: "can", Args: []config.Expression{argument}})
		if succeeds.RawEquals(cty.True) || !succeeds.IsKnown() && f.ValueIn(in.past, argument).IsKnown() && f.exact {
			return
		}
	}
}
