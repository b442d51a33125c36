package survey

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// Written is the line that the leaf's value comes from, as the set names files: the last one that hands it on whole.
func (l Leaf) Written() hcl.Range {
	u := l.Use
	at := u.At
	u.Sheet.Analysis.Evaluate(func(s *eval.Snapshot) {
		scope, path, declared := s.ModuleScope(l.Instance.Module), l.Path, u.Sheet.Analysis.Config.Module(u.Module)
		_, name, _ := strings.Cut(u.Name, ".")
		var expression config.Expression
		switch u.Kind {
		case Resource, Data:
			scope = s.InstanceScope(l.Instance)
		case Call:
			if expansion := s.ExpandCall(l.Instance.Module, name); expansion != nil {
				scope = expansion.Scope(l.Instance.Key)
			}
		case Variable:
			expression = &hclsyntax.ScopeTraversalExpr{Traversal: hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: name}}}
		case Local:
			expression = declared.Locals[name].Value
		case Output:
			expression = declared.Outputs[name].Value
		case Provider:
		}
		if u.body != nil && len(path) > 0 {
			argument, _ := path[0].Name()
			expression, path = s.Field(u.body, argument), path[1:]
		}
		const mostHops = 100 // Locals may form a cycle.
		for hop := 0; scope != nil && expression != nil && hop < mostHops; hop++ {
			if here := expression.Range(); here.Filename != "" && here.Start.Line > 0 {
				at = here
			}
			scope, expression, path = behind(scope, config.Unwrap(expression), path)
		}
	})
	return u.Sheet.Place(at)
}

// behind gives the expression that another takes a part of its value from unaltered, or nil.
func behind(scope *eval.Scope, expression config.Expression, path model.Path) (*eval.Scope, config.Expression, model.Path) {
	keyOf := func(key config.Expression) model.Path {
		value, _ := scope.Value(key).Unmark()
		if _, known := plainText(value); !known {
			return nil
		}
		return config.PathOf(hcl.Traversal{hcl.TraverseIndex{Key: value}})
	}
	has := func(part config.Expression, path model.Path) bool {
		value := path.In(scope.Value(part))
		return value != cty.NilVal && !value.IsNull()
	}
	switch e := expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		ref := config.ParseReference(e.Traversal)
		path = config.PathOf(ref.Rest).Join(path...)
		if definition, ok := eval.Define(scope, ref, path); ok {
			return definition.Scope, definition.Expression, definition.Path
		}
		if variable := scope.In.Declared.Variables[ref.Name]; ref.Kind == config.ToVariable && scope.Caller() == nil && variable != nil {
			if assignment, assigned := scope.Snapshot().Assignment(ref.Name); assigned {
				return scope.In.Scope, assignment.Value, path
			}
			return scope.In.Scope, variable.Default, path
		}
	case *hclsyntax.RelativeTraversalExpr:
		return scope, e.Source, config.PathOf(e.Traversal).Join(path...)
	case *hclsyntax.IndexExpr:
		if key := keyOf(e.Key); key != nil {
			return scope, e.Collection, key.Join(path...)
		}
	case *hclsyntax.ConditionalExpr:
		switch condition, _ := plainText(scope.Value(e.Condition)); condition {
		case "true":
			return scope, e.TrueResult, path
		case "false":
			return scope, e.FalseResult, path
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			if key := keyOf(item.KeyExpr); key != nil && path.HasPrefix(key) {
				return scope, item.ValueExpr, path[len(key):]
			}
		}
	case *hclsyntax.TupleConsExpr:
		// A provider may put the elements of a set in another order, so only a single one is followed.
		if len(e.Exprs) == 1 && len(path) > 0 {
			return scope, e.Exprs[0], path[1:]
		}
	case *hclsyntax.FunctionCallExpr:
		switch name := eval.FunctionName(e); {
		case e.ExpandFinal:
		case name == "lookup" && len(e.Args) >= 2:
			if key := keyOf(e.Args[1]); key != nil && has(e.Args[0], key) {
				return scope, e.Args[0], key.Join(path...)
			}
		case name == "merge" && len(path) > 0:
			for i := len(e.Args) - 1; i >= 0 && scope.Value(e.Args[i]).IsKnown(); i-- {
				if has(e.Args[i], path[:1]) {
					return scope, e.Args[i], path
				}
			}
		}
	}
	return nil, nil, nil
}
