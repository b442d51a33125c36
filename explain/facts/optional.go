package facts

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/loader/config"
	"planwalk/model"
)

// OptionalDefault finds the default of optional() that fills in what is read of a module's variable, or nil.
func (t *Facts) OptionalDefault(module model.Module, r Read) config.Expression {
	variable := t.Now.Config.Module(module).Variables[r.Name]
	if variable == nil || variable.TypeDefaults == nil {
		return nil
	}
	kind := t.types.Get(variable, func() config.Expression { return t.typeOf(variable) })
	var fallback config.Expression
	for _, key := range r.Path {
		constructor, ok := kind.(*hclsyntax.FunctionCallExpr)
		if !ok || len(constructor.Args) == 0 {
			break
		}
		if kind = constructor.Args[0]; constructor.Name == "object" || constructor.Name == "tuple" {
			kind, _ = t.child(t.Now.ModuleScope(model.Root), kind, key)
		}
		if optional, ok := kind.(*hclsyntax.FunctionCallExpr); ok && optional.Name == "optional" && len(optional.Args) > 0 {
			if kind = optional.Args[0]; len(optional.Args) == 2 {
				fallback = optional.Args[1]
			}
		}
	}
	return fallback
}

// typeOf reads a variable's type from its file again, since the decoded type has no ranges.
func (t *Facts) typeOf(variable *config.Variable) config.Expression {
	file, _ := hclsyntax.ParseConfig(t.Now.Config.Sources[variable.Range.Filename], variable.Range.Filename, hcl.InitialPos)
	body, ok := file.Body.(*hclsyntax.Body)
	if !ok {
		return nil
	}
	for _, block := range body.Blocks {
		if kind := block.Body.Attributes["type"]; kind != nil && block.Type == "variable" && slices.Equal(block.Labels, []string{variable.Name}) {
			return kind.Expr
		}
	}
	return nil
}
