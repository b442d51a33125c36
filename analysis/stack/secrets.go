package stack

import (
	"context"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// LearnWrittenSecrets collects the literals that stand in a sensitive place, since a line may be shown without being evaluated.
// It tells the masker of this version's code too.
func LearnWrittenSecrets(ctx context.Context, inputs eval.Inputs, version secret.Version) {
	c, values := inputs.Config, inputs.Values
	inputs.Secrets.SetCode(version, func() secret.Code { return codeOf(inputs) })
	if inputs.Secrets.IsPosted() {
		learnOutsideText(ctx, inputs)
	}
	for _, assignment := range values {
		if variable := c.Root.Variables[assignment.Name]; variable != nil && variable.IsSecret() && assignment.Value == nil {
			inputs.Secrets.Add(assignment.Raw)
		}
	}
	constants := recorded.Applied(ctx, eval.Inputs{Config: c, Catalog: inputs.Catalog}, nil, nil).ModuleScope(model.Root)
	for _, expression := range secretExpressions(c, values, inputs.Catalog) {
		inputs.Secrets.AddMarked(constants.Value(expression).Mark(model.Sensitive))
	}
	for _, expression := range writtenCredentials(c) {
		// A stand-in such as secret_key = "test" would otherwise hide every name with that word in it.
		const shortestReal = 8
		if text, _ := model.TextOf(constants.Value(expression)); len(text) >= shortestReal {
			inputs.Secrets.Add(text)
		}
	}
}

// secretExpressions lists the constant expressions whose values are secrets.
func secretExpressions(c *config.Config, values []config.Assignment, known *catalog.Catalog) []config.Expression {
	var found []config.Expression
	for _, assignment := range values {
		if variable := c.Root.Variables[assignment.Name]; variable != nil && variable.IsSecret() {
			found = append(found, assignment.Value)
		}
	}
	seen := map[*config.Module]bool{}
	for _, module := range c.Modules() {
		if !seen[module] && !c.Sketch {
			seen[module] = true
			found = slices.Concat(found, declaredSecrets(module), argumentSecrets(module, known))
		}
	}
	return slices.DeleteFunc(found, func(e config.Expression) bool { return e == nil || len(e.Variables()) > 0 })
}

func declaredSecrets(module *config.Module) []config.Expression {
	var found []config.Expression
	for _, variable := range module.Variables {
		if variable.IsSecret() {
			found = append(found, variable.Default)
		}
	}
	for _, output := range module.Outputs {
		if output.Sensitive {
			found = append(found, output.Value)
		}
	}
	for _, call := range module.Calls {
		for _, argument := range call.Arguments.Attributes {
			if call.Module != nil && call.Module.Variables[argument.Name] != nil && call.Module.Variables[argument.Name].IsSecret() {
				found = append(found, argument.Value)
			}
		}
	}
	for expression := range module.Expressions() {
		_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
			if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && eval.FunctionName(call) == "sensitive" {
				found = append(found, call.Args...)
			}
			return nil
		})
	}
	return found
}

func argumentSecrets(module *config.Module, known *catalog.Catalog) []config.Expression {
	var found []config.Expression
	for _, resource := range module.Resources {
		found = append(found, sensitiveArguments(resource.Body, known.Schema(resource.Mode, resource.Type))...)
	}
	return found
}

// writtenCredentials lists the constants in the credential arguments of provider and connection blocks.
func writtenCredentials(c *config.Config) []config.Expression {
	var bodies []*config.Body
	for _, module := range c.Modules() {
		for _, provider := range module.Providers {
			bodies = append(bodies, provider.Body)
		}
		for _, resource := range module.Resources {
			bodies = append(bodies, resource.Connection)
			for _, provisioner := range resource.Provisioners {
				bodies = append(bodies, provisioner.Connection)
			}
		}
	}
	var found []config.Expression
	for _, body := range bodies {
		for _, name := range provider.CredentialArguments {
			if argument := body.Attribute(name); argument != nil && len(argument.Value.Variables()) == 0 {
				found = append(found, argument.Value)
			}
		}
	}
	return found
}

func sensitiveArguments(body *config.Body, schema *catalog.Schema) []config.Expression {
	if schema == nil {
		return nil
	}
	var found []config.Expression
	for _, argument := range body.Attributes {
		if field := schema.Fields[argument.Name]; field != nil && (field.Sensitive || field.WriteOnly) {
			found = append(found, argument.Value)
		}
	}
	for _, block := range body.Blocks {
		if field := schema.Fields[block.Type]; field != nil {
			found = append(found, sensitiveArguments(block.Body, field.Block)...)
		}
	}
	return found
}
