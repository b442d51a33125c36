package recorded

import (
	"context"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/loader/config"
	"planwalk/model"
)

// Validate finds the faults that no input could cure, as `terraform validate` does: it evaluates every block once,
// even one with no instances, with all variables and all that providers supply unknown.
func Validate(ctx context.Context, inputs lang.Inputs) hcl.Diagnostics {
	inputs.Secrets = nil
	s := lang.New(ctx, inputs, unknownObjects{}, lang.Validating)
	s.EvaluateAll()
	return s.Diagnostics()
}

type unknownObjects struct{}

func (unknownObjects) RecordedKeys(model.Module, string) []model.Key { return nil }

func (unknownObjects) Object(_ model.Instance, block *config.Resource, scope *lang.Scope) lang.Result {
	scope.In.RefuseEphemeralArguments(block, scope.ArgumentsOf(block.Body))
	for _, provisioner := range block.Provisioners {
		scope.ArgumentsOf(provisioner.Body)
	}
	schema := scope.In.Schema(block.ResourceName)
	if _, known := scope.In.Catalog.Provider(block.Provider.Name); schema == nil || block.Type != provider.Builtin && !known {
		return lang.UnknownBecause("it is not evaluated")
	}
	attributes := make(map[string]cty.Value, len(schema.Fields))
	for name := range schema.Fields {
		attributes[name] = cty.DynamicVal
	}
	if model.IsCloud(block.Type) { // Another version of its provider may have more attributes.
		attributes[model.OpenAttribute] = cty.UnknownVal(cty.String)
	}
	return lang.Result{Value: cty.ObjectVal(attributes), Doubt: lang.Doubt{Reason: "it is not evaluated"}}
}
