package plan

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/loader/config"
	"planwalk/loader/rawjson"
	"planwalk/model"
)

func (b outlineBody) sketch() *config.Body {
	body := &config.Body{}
	for name, text := range config.ByName(b) {
		if expression, ok := asExpression(text); ok {
			body.Attributes = append(body.Attributes, &config.Attribute{Name: name, Value: expression.sketch()})
			continue
		}
		for _, nested := range nestedBodies(text) {
			body.Blocks = append(body.Blocks, &config.Block{Type: name, Body: nested.sketch()})
		}
	}
	return body
}

func nestedBodies(text jsontext.Value) []outlineBody {
	var single outlineBody
	if json.Unmarshal(text, &single, rawjson.Options) == nil {
		return []outlineBody{single}
	}
	var list []outlineBody
	if json.Unmarshal(text, &list, rawjson.Options) == nil {
		return list
	}
	return nil
}

// sketch puts references first: for JSON syntax, a template's source is given as a constant beside them.
func (e *outlineExpression) sketch() config.Expression {
	switch {
	case e == nil:
		return nil
	case len(e.References) == 0 && len(e.Constant) > 0:
		return constant(e.Constant)
	}
	var arguments []hclsyntax.Expression
	for _, text := range asWritten(e.References) {
		if traversal, ok := parseTraversal(text); ok {
			arguments = append(arguments, &hclsyntax.ScopeTraversalExpr{Traversal: traversal})
		}
	}
	return opaque(arguments)
}

func constant(text jsontext.Value) config.Expression {
	if len(text) == 0 {
		return nil
	}
	return &hclsyntax.LiteralValueExpr{Val: rawjson.Value(text, nil, nil)}
}

func opaque(arguments []hclsyntax.Expression) config.Expression {
	return &hclsyntax.FunctionCallExpr{Name: config.OpaqueFunction, Args: arguments}
}

// asWritten drops the ever shorter forms that follow each reference: a.b[0].id, then a.b[0], then a.b.
func asWritten(listed []string) []string {
	var written []string
	for i, text := range listed {
		if i == 0 || !shortens(text, listed[i-1]) || i >= 2 && endsModuleOutput(listed[i-1], listed[i-2]) {
			written = append(written, text)
		}
	}
	return written
}

// endsModuleOutput reports whether last is the shortest form of a reference to a module's output.
// That is module.a[0], so a module.a after it is a reference of its own.
func endsModuleOutput(last, previous string) bool {
	if !strings.HasPrefix(last, "module.") || !shortens(last, previous) {
		return false
	}
	module, err := model.ParseModule(last)
	return err == nil && module.Parent().IsRoot()
}

func shortens(short, long string) bool {
	rest, found := strings.CutPrefix(long, short)
	return found && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "["))
}

func references(listed []string) []config.Reference {
	var found []config.Reference
	for _, text := range listed {
		if traversal, ok := parseTraversal(text); ok {
			found = append(found, config.ParseReference(traversal))
		}
	}
	return found
}

// parseTraversal leaves out positions, since they would point into no file.
func parseTraversal(text string) (hcl.Traversal, bool) {
	if len(text) > model.MaxAddressBytes {
		return nil, false
	}
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	for i, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			traversal[i] = hcl.TraverseRoot{Name: step.Name}
		case hcl.TraverseAttr:
			traversal[i] = hcl.TraverseAttr{Name: step.Name}
		case hcl.TraverseIndex:
			traversal[i] = hcl.TraverseIndex{Key: step.Key}
		}
	}
	return traversal, !diags.HasErrors()
}
