package render

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// Reading is how one part of an expression's value comes about, as far as the expression itself tells.
type Reading struct {
	// Written is the innermost expression that gives the part. In { a = 1, b = var.on ? 2 : 3 }, that of .b is 2 while var.on is true.
	Written config.Expression
	Reads   []Read
	// Secret says that the part passes through sensitive().
	Secret bool
}

// Read is a reference that bears on a value.
type Read struct {
	Scope     *eval.Scope
	Reference config.Reference
	// Path is all that is read of it, the reference's own steps included.
	Path model.Path
	Role Role
}

// Role is what a reference does for a value.
type Role uint8

const (
	// Gives is for the reference whose value it is, Feeds for one that it is computed from, and Picks for a condition or a key.
	Gives Role = iota
	Feeds
	Picks
)

// ReadingOf follows a path into an expression, along the branches that it takes, and stops at each reference.
func ReadingOf(scope *eval.Scope, expression config.Expression, path model.Path) Reading {
	var r reader
	end := r.follow(place{search: &TemplateSearch{}, scope: scope, expression: expression, path: path}, Gives)
	slices.SortStableFunc(r.reads, func(a, b Read) int { return int(a.Role) - int(b.Role) })
	return Reading{end.expression, r.reads, r.secret}
}

type reader struct {
	reads  []Read
	secret bool
	// collections are those of the for expressions that have been stepped into.
	collections []place
}

func (r *reader) follow(p place, role Role) place {
	for range model.MaxNesting {
		node := config.Unwrap(p.expression)
		if traversal, is := node.(*hclsyntax.ScopeTraversalExpr); is && !p.binds(traversal.Traversal.RootName()) {
			ref := config.ParseReference(traversal.Traversal)
			r.reads = append(r.reads, Read{p.scope, ref, config.PathOf(ref.Rest).Join(p.path...), role})
			return p
		}
		next := p.step()
		if next.expression == nil {
			next = p.winner()
		}
		if next.expression == nil {
			break
		}
		if loop, is := node.(*hclsyntax.ForExpr); is {
			r.collections = append(r.collections, p.at(loop.CollExpr))
		}
		if picker := pickerOf(node); picker != nil {
			r.follow(p.at(picker), Picks)
		}
		p, r.secret = next, r.secret || next.secret
	}
	r.operands(p, max(role, Feeds))
	return p
}

// operands follows all that an expression is computed from.
func (r *reader) operands(p place, role Role) {
	switch node := config.Unwrap(p.expression).(type) {
	case *hclsyntax.ScopeTraversalExpr: // A loop's key, or an element of a set, has no place but its collection.
		collections := r.collections
		r.collections = nil
		for _, collection := range collections {
			r.follow(collection, role)
		}
	case *hclsyntax.ForExpr, *hclsyntax.SplatExpr:
		for _, traversal := range node.Variables() {
			r.follow(p.at(&hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: traversal.SourceRange()}), role)
		}
	default:
		for _, child := range config.Children(node) {
			r.follow(p.at(child), role)
		}
	}
}

func (p place) binds(name string) bool {
	for loop := p.loop; loop != nil; loop = loop.outer {
		if loop.name == name {
			return true
		}
	}
	return false
}

// pickerOf is the operand that decides which other one is taken, or nil.
func pickerOf(node config.Expression) config.Expression {
	switch node := node.(type) {
	case *hclsyntax.IndexExpr:
		return node.Key
	case *hclsyntax.ConditionalExpr:
		return node.Condition
	case *hclsyntax.FunctionCallExpr:
		if name := eval.FunctionName(node); name == "lookup" || name == "element" {
			return node.Args[1]
		}
	}
	return nil
}

// winner is the argument that a function settles on, where that is certain: merge({a = 1}, {a = 2}).a is the 2.
func (p place) winner() place {
	call, is := config.Unwrap(p.expression).(*hclsyntax.FunctionCallExpr)
	if !is || call.ExpandFinal {
		return place{}
	}
	first := func(args []config.Expression, isSkipped func(cty.Value) bool) place {
		for _, arg := range args {
			value, faults := p.scope.Attempt(arg, false)
			switch {
			case faults.HasErrors():
			case !isPlain(value):
				return place{}
			case !isSkipped(value):
				return p.at(arg, p.path...)
			}
		}
		return place{}
	}
	switch name := eval.FunctionName(call); {
	case name == "try":
		return first(call.Args, func(cty.Value) bool { return false })
	case name == "coalesce":
		return first(call.Args, func(value cty.Value) bool { return value.IsNull() || value.RawEquals(cty.StringVal("")) })
	case name == "merge" && len(p.path) > 0:
		args := slices.Clone(call.Args)
		slices.Reverse(args)
		return first(args, func(value cty.Value) bool { return !hasKey(value, p.path[0]) })
	case name == "lookup" && len(call.Args) == 3:
		collection, key := p.scope.Value(call.Args[0]), p.scope.Value(call.Args[1])
		if step, ok := model.KeyOf(eval.Converted(key, cty.String)); ok && isPlain(collection) && isPlain(key) && !hasKey(collection, step) {
			return p.at(call.Args[2], p.path...)
		}
	}
	return place{}
}

// isPlain reports whether a value can be looked into: it is neither unknown, nor a secret, nor a stand-in for what is not at hand.
func isPlain(value cty.Value) bool {
	return value.IsKnown() && !value.IsMarked() && term.Of(value) == nil && !eval.IsOpen(value.Type())
}

func hasKey(collection cty.Value, wanted model.Key) bool {
	for key := range model.Elements(collection) {
		if key == wanted {
			return true
		}
	}
	return false
}
