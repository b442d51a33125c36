package eval

import (
	"context"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// Validate finds the faults that no input could cure, as `terraform validate` does: it evaluates every block once,
// even one with no instances, with all variables and all that providers supply unknown.
func Validate(ctx context.Context, inputs Inputs) hcl.Diagnostics {
	inputs.Secrets = nil
	s := newSnapshot(ctx, inputs, unknownObjects{})
	s.validating = true
	s.evaluateAll()
	return s.diagnostics
}

type unknownObjects struct{}

func (unknownObjects) recordedKeys(model.Module, string) []model.Key { return nil }

func (unknownObjects) object(_ model.Instance, block *config.Resource, scope *Scope) result {
	scope.module.refuseEphemeralArguments(block, scope.arguments(block.Body))
	for _, provisioner := range block.Provisioners {
		scope.arguments(provisioner.Body)
	}
	schema := scope.module.schema(block.ResourceName)
	if provider, _ := scope.module.Catalog.Provider(block.Provider.Name); schema == nil || block.Type != builtinData && provider.Name == "" {
		return unknownBecause("it is not evaluated")
	}
	attributes := make(map[string]cty.Value, len(schema.Fields))
	for name := range schema.Fields {
		attributes[name] = cty.DynamicVal
	}
	if model.IsCloud(block.Type) { // Another version of its provider may have more attributes.
		attributes[model.OpenAttribute] = cty.UnknownVal(cty.String)
	}
	return result{cty.ObjectVal(attributes), doubt{reason: "it is not evaluated"}}
}

// reportIn is reportFault for an expression of a module. In a module that may have no instance it is only a warning:
// Validate reports it as an error if it would fail for any values.
func (m *moduleInstance) reportIn(diags ...*hcl.Diagnostic) {
	for _, diagnostic := range diags {
		if m.address.StandsForMany() && !m.validating && diagnostic.Severity == hcl.DiagError {
			softened := *diagnostic
			softened.Severity = hcl.DiagWarning
			softened.Detail += " A plan stops here if " + m.address.Static().String() + " has an instance."
			diagnostic = &softened
		}
		m.reportFault(diagnostic)
	}
}
