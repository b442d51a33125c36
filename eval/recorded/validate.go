package recorded

import (
	"context"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Validate finds the faults that no input could cure, as `terraform validate` does: it evaluates every block once,
// even one with no instances, with all variables and all that providers supply unknown.
func Validate(ctx context.Context, inputs eval.Inputs) hcl.Diagnostics {
	inputs.Secrets = nil
	s := eval.New(ctx, inputs, unknownObjects{}, eval.Validating)
	s.EvaluateAll()
	return s.Diagnostics()
}

type unknownObjects struct{}

func (unknownObjects) RecordedKeys(model.Module, string) []model.Key { return nil }

func (unknownObjects) Object(_ model.Instance, block *config.Resource, scope *eval.Scope) eval.Result {
	scope.In.RefuseEphemeralArguments(block, scope.ArgumentsOf(block.Body))
	for _, provisioner := range block.Provisioners {
		scope.ArgumentsOf(provisioner.Body)
	}
	schema := scope.In.Schema(block.ResourceName)
	if _, known := scope.In.Catalog.Provider(block.Provider.Name); schema == nil || block.Type != provider.Builtin && !known {
		return eval.UnknownBecause("it is not evaluated")
	}
	attributes := make(map[string]cty.Value, len(schema.Fields))
	for name := range schema.Fields {
		attributes[name] = cty.DynamicVal
	}
	if model.IsCloud(block.Type) { // Another version of its provider may have more attributes.
		attributes[model.OpenAttribute] = cty.UnknownVal(cty.String)
	}
	return eval.Result{Value: cty.ObjectVal(attributes), Doubt: eval.Doubt{Reason: "it is not evaluated"}}
}
