package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/model"
)

// ReferenceKind says what a reference names.
type ReferenceKind uint8

// The kinds of reference. Invalid is a bare word such as `string` or a lone `var`.
const (
	Invalid ReferenceKind = iota
	ToVariable
	ToLocal
	ToResource
	ToModule
	ToCount
	ToEach
	ToSelf
	ToPath
	ToTerraform
	// ToWrapper is one of the names of a Wrapper. No user can write it.
	ToWrapper
)

// Reference is a name in an expression, relative to the module that it is written in.
type Reference struct {
	Kind ReferenceKind
	// Name is the word after var, local, module, count, each, path or terraform.
	Name     string
	Resource model.ResourceName
	// Rest is all that follows the name: keys, a module's output, attributes.
	Rest  hcl.Traversal
	Range hcl.Range
}

var referenceKinds = map[string]ReferenceKind{
	"var": ToVariable, "local": ToLocal, "module": ToModule, "count": ToCount, "each": ToEach,
	"path": ToPath, "terraform": ToTerraform, "tofu": ToTerraform, wrapperRoot: ToWrapper,
}

var resourcePrefixes = map[string]model.Mode{"resource": model.Managed, "data": model.Data, "ephemeral": model.Ephemeral}

// ParseReference reads an absolute traversal.
func ParseReference(traversal hcl.Traversal) Reference {
	root := traversal.RootName()
	ref := Reference{Name: root, Range: traversal.SourceRange()}
	if root == "self" {
		ref.Kind, ref.Rest = ToSelf, traversal[1:]
		return ref
	}
	second, ok := nameAt(traversal, 1)
	if !ok {
		return ref
	}
	if kind, ok := referenceKinds[root]; ok {
		ref.Kind, ref.Name, ref.Rest = kind, second, traversal[2:]
	} else if mode, prefixed := resourcePrefixes[root]; !prefixed {
		ref.Kind, ref.Resource, ref.Rest = ToResource, model.ResourceName{Type: root, Name: second}, traversal[2:]
	} else if third, ok := nameAt(traversal, 2); ok {
		ref.Kind, ref.Resource, ref.Rest = ToResource, model.ResourceName{Mode: mode, Type: second, Name: third}, traversal[3:]
	}
	return ref
}

func nameAt(traversal hcl.Traversal, i int) (string, bool) {
	if i >= len(traversal) {
		return "", false
	}
	step, ok := traversal[i].(hcl.TraverseAttr)
	return step.Name, ok
}

// Key is the literal instance key right after a resource or a module, or model.NoKey.
func (r Reference) Key() model.Key {
	if len(r.Rest) > 0 {
		if index, ok := r.Rest[0].(hcl.TraverseIndex); ok {
			key, _ := model.KeyOf(index.Key)
			return key
		}
	}
	return model.NoKey
}

// Member is the resource attribute or module output that is named after any literal key, or "".
func (r Reference) Member() string {
	at := 0
	if r.Key() != model.NoKey {
		at = 1
	}
	name, _ := nameAt(r.Rest, at)
	return name
}

// Subject spells what is named, without Rest: "var.size", "aws_instance.web", "module.app".
func (r Reference) Subject() string {
	switch r.Kind {
	case ToResource:
		return r.Resource.String()
	case Invalid, ToSelf:
		return r.Name
	}
	return subjectPrefixes[r.Kind] + r.Name
}

var subjectPrefixes = map[ReferenceKind]string{
	ToVariable: "var.", ToLocal: "local.", ToModule: "module.", ToCount: "count.", ToEach: "each.",
	ToPath: "path.", ToTerraform: "terraform.",
}

// References lists all that an expression refers to, in written order. A nil expression has none.
func References(expression Expression) []Reference { return referencesBesides(expression, nil) }

func referencesBesides(expression Expression, iterators []string) []Reference {
	if expression == nil || isLiteral(expression) {
		return nil
	}
	var found []Reference
	for _, traversal := range expression.Variables() {
		if !slices.Contains(iterators, traversal.RootName()) && !namesAType(traversal, expression) {
			found = append(found, ParseReference(traversal))
		}
	}
	return found
}

// isLiteral is true of 1 and of "text", which most arguments are.
func isLiteral(expression Expression) bool {
	text, isText := expression.(*hclsyntax.TemplateExpr)
	_, isValue := expression.(*hclsyntax.LiteralValueExpr)
	return isValue || isText && text.IsStringLiteral()
}

// namesAType reports whether a bare word is part of a type, as string is in convert(var.ports, list(string)).
func namesAType(word hcl.Traversal, within Expression) (found bool) {
	if len(word) > 1 || !slices.Contains([]string{"string", "number", "bool", "any"}, word.RootName()) {
		return false
	}
	_ = hclsyntax.VisitAll(within, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall && strings.TrimPrefix(call.Name, "core::") == "convert" && len(call.Args) == 2 {
			found = found || call.Args[1].Range().Overlaps(word.SourceRange())
		}
		return nil
	})
	return found
}

// PathOf converts the steps of a traversal. It stops at one that is neither a name nor a whole number.
func PathOf(traversal hcl.Traversal) model.Path {
	path := make(model.Path, 0, len(traversal))
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			path = append(path, model.StringKey(step.Name))
		case hcl.TraverseAttr:
			path = append(path, model.StringKey(step.Name))
		case hcl.TraverseIndex:
			key, ok := model.KeyOf(step.Key)
			if !ok {
				return path
			}
			path = append(path, key)
		}
	}
	return path
}

// Unwrap strips parentheses and the "${…}" around a lone expression.
func Unwrap(expression Expression) Expression {
	for {
		switch wrapper := expression.(type) {
		case *hclsyntax.ParenthesesExpr:
			expression = wrapper.Expression
		case *hclsyntax.TemplateWrapExpr:
			expression = wrapper.Wrapped
		default:
			return expression
		}
	}
}
