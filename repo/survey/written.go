package survey

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/render"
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
		if scope != nil && expression != nil {
			at = lastToHandOn(scope, expression, upToAnyList(path, scope.Value(expression)), at)
		}
	})
	return u.Sheet.Place(at)
}

// upToAnyList cuts a path at a list of several elements, which a provider may have put in another order.
func upToAnyList(path model.Path, value cty.Value) model.Path {
	for i := range path {
		if part := path[:i].In(value); model.IsSequence(part.Type()) && model.Length(part) != 1 {
			return path[:i]
		}
	}
	return path
}

// lastToHandOn follows a part of a value back through the names that give it unaltered.
func lastToHandOn(scope *eval.Scope, expression config.Expression, path model.Path, at hcl.Range) hcl.Range {
	const mostHops = 100 // Locals may form a cycle.
	for hop := 0; expression != nil && hop < mostHops; hop++ {
		reading := render.ReadingOf(scope, expression, path)
		if here := reading.Written.Range(); here.Filename != "" && here.Start.Line > 0 {
			at = here
		}
		if len(reading.Reads) == 0 || reading.Reads[0].Role != render.Gives {
			break
		}
		read := reading.Reads[0]
		variable := read.Scope.In.Declared.Variables[read.Reference.Name]
		if defined, ok := eval.Define(read.Scope, read.Reference, read.Path); ok {
			scope, expression, path = defined.Scope, defined.Expression, defined.Path
		} else if read.Reference.Kind == config.ToVariable && read.Scope.Caller() == nil && variable != nil {
			scope, expression, path = read.Scope.In.Scope, variable.Default, read.Path
			if assignment, assigned := scope.Snapshot().Assignment(variable.Name); assigned {
				expression = assignment.Value
			}
		} else {
			break
		}
	}
	return at
}
