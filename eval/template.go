package eval

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// OpenTofu lets templates render templates. Terraform does not.
const maxTemplateDepth = 64

var errTemplateDepth = &model.LimitError{Limit: fmt.Sprintf("templates %d deep", maxTemplateDepth)}

type templateKey struct{ name, text string }

type parsedTemplate struct {
	Expression config.Expression
	Diags      hcl.Diagnostics
}

// renderCall is templatefile and templatestring.
func (r *run) renderCall(node *hclsyntax.FunctionCallExpr, args []cty.Value) (cty.Value, error) {
	switch {
	case len(args) != 2:
		return cty.NilVal, errors.New("it takes a template and a map of its variables")
	case r.templateDepth > 0 && (r.In.Config.Engine == model.Terraform || r.templateFolder != ""):
		return cty.NilVal, errors.New("a template cannot render another template")
	case r.templateDepth >= maxTemplateDepth:
		return cty.NilVal, errTemplateDepth
	}
	if err := r.checkTemplateArguments(node, args[1]); err != nil {
		return cty.NilVal, err
	}
	text, name := args[0], "template string"
	if FunctionName(node) == "templatefile" {
		var err error
		if text, err = r.readFile(node, "file", args[:1]); err != nil {
			return cty.NilVal, err
		}
		name, _ = FileName(args[0])
	}
	if wrapper := r.In.Config.Wrapper(); wrapper != nil && r.templateDepth == 0 {
		r.templateFolder = wrapper.Folders[node.NameRange.Filename]
		defer func() { r.templateFolder = "" }()
	}
	rendered, err := r.render(name, text, args[1])
	if err == nil && FunctionName(node) == "templatefile" && args[1].ContainsMarked() { // Even if the template does not read the secret.
		rendered = rendered.Mark(model.Sensitive)
	}
	return rendered, err
}

func (r *run) checkTemplateArguments(node *hclsyntax.FunctionCallExpr, variables cty.Value) error {
	if FunctionName(node) == "templatestring" {
		switch config.Unwrap(node.Args[0]).(type) {
		case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		default:
			if r.In.Config.Engine == model.Terraform {
				return function.NewArgErrorf(0, "the template must be a plain reference to a string, such as local.template")
			}
		}
		return nil
	}
	for key := range model.Elements(variables) {
		if name, ok := key.Name(); ok && !model.IsIdentifier(name) && !term.InText(name) {
			return function.NewArgErrorf(1, "%q cannot be the name of a variable", name)
		}
	}
	return nil
}

// render evaluates a template. Its faults come back as hcl.Diagnostics, at the template's own lines.
func (r *run) render(name string, text, variables cty.Value) (cty.Value, error) {
	source, textMarks := text.Unmark()
	given, variableMarks := variables.Unmark()
	switch {
	case !source.IsKnown() || !given.IsKnown():
		return cty.DynamicVal.WithMarks(textMarks, variableMarks), nil
	case term.In(source):
		return term.Applied("templatestring", cty.String, term.NotNull, text, variables), nil
	case source.IsNull() || source.Type() != cty.String:
		return cty.NilVal, function.NewArgErrorf(0, "a string is required")
	case term.Of(given) != nil:
		named := map[string]cty.Value{}
		for _, variable := range r.In.rootNames(r.In.ParseTemplate(name, source.AsString()).Expression) {
			named[variable] = cmp.Or(r.part(given, cty.StringVal(variable)), term.Failure())
		}
		given = cty.ObjectVal(named)
	case given.IsNull() || !model.IsMapping(given.Type()):
		return cty.NilVal, function.NewArgErrorf(1, "the variables must be a map or an object")
	}
	template := r.In.ParseTemplate(name, source.AsString())
	ctx := &hcl.EvalContext{Variables: given.AsValueMap()}
	diags := template.Diags
	if !diags.HasErrors() {
		diags = missingTemplateVariables(template.Expression, ctx)
	}
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	r.templateDepth++
	value, diags := r.eval(template.Expression, ctx)
	r.templateDepth--
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	return value.WithMarks(textMarks, variableMarks), nil
}

func (s *Snapshot) ParseTemplate(name, text string) parsedTemplate {
	key := templateKey{name, text}
	template, ok := s.templates[key]
	if !ok {
		template.Expression, template.Diags = config.ParseTemplate([]byte(text), name, hcl.InitialPos)
		for _, diagnostic := range template.Diags {
			if limit, pastLimit := diagnostic.Extra.(*model.LimitError); pastLimit {
				s.refuse(*diagnostic.Subject, limit)
			}
		}
		s.templates[key] = template
	}
	return template
}

// missingTemplateVariables checks every name, even in a branch that is not taken, as Terraform does.
func missingTemplateVariables(template config.Expression, ctx *hcl.EvalContext) hcl.Diagnostics {
	for _, traversal := range template.Variables() {
		if _, ok := ctx.Variables[traversal.RootName()]; !ok {
			return hcl.Diagnostics{missingTemplateVariable(traversal)}
		}
	}
	return nil
}

func missingTemplateVariable(traversal hcl.Traversal) *hcl.Diagnostic {
	return model.Error(traversal.SourceRange(), "Missing template variable",
		"The template reads %q, which is not among the variables that it is given. Write $${…} to keep the text as it is.", traversal.RootName())
}

// RenderText evaluates a template with its variables. Its faults come back as hcl.Diagnostics.
func (sc *Scope) RenderText(name string, text, variables cty.Value) (cty.Value, error) {
	return sc.NewRun().render(name, text, variables)
}

// Attempt is Value with the faults, which are not reported. inTemplate says that only a template's own variables exist.
func (sc *Scope) Attempt(expression config.Expression, inTemplate bool) (cty.Value, hcl.Diagnostics) {
	r := sc.NewRun()
	if inTemplate {
		r.templateDepth++
	}
	return r.Top(expression)
}

// TemplateScope has each name that a template reads, so that an unknown map of variables still leaves the text around them.
func (sc *Scope) TemplateScope(template config.Expression, variables cty.Value) *Scope {
	names := map[string]cty.Value{}
	for _, name := range sc.In.rootNames(template) {
		names[name] = model.Attribute(name).In(variables)
	}
	return &Scope{In: sc.In, names: &hcl.EvalContext{Variables: names}}
}
