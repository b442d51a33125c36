package protocol

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
)

// Bare is a configuration with no value of anyone's: what is required is unknown, and the rest is left out.
// It has one block of each type, down to a depth. The plan of it shows the defaults.
func Bare(schema *catalog.Schema, depth int) (cty.Value, error) {
	return Shape(schema, bare(schema, depth))
}

func bare(schema *catalog.Schema, depth int) map[string]cty.Value {
	arguments := map[string]cty.Value{}
	for name, field := range schema.Fields {
		switch {
		case field.Block != nil && field.Nesting != catalog.Map && (depth > 0 || field.Required):
			arguments[name] = cty.ObjectVal(bare(field.Block, depth-1))
		case field.Required:
			arguments[name] = cty.DynamicVal
		}
	}
	return arguments
}

// SetDefaults writes into a schema what the plan of a Bare configuration shows. A value that isOwn is not the same for all users.
func SetDefaults(schema *catalog.Schema, planned cty.Value, legacy bool, isOwn func(cty.Value) bool) {
	schema.Legacy = legacy
	for name, field := range schema.Fields {
		value := cty.NullVal(cty.DynamicPseudoType)
		if planned.IsKnown() && !planned.IsNull() {
			value = planned.GetAttr(name)
		}
		isSet := value.IsKnown() && !value.IsNull()
		switch {
		case field.Block != nil:
			if isSet && field.Nesting != catalog.Single {
				value = append(value.AsValueSlice(), cty.DynamicVal)[0]
			}
			SetDefaults(field.Block, value, legacy, isOwn)
		case !isSet || !value.IsWhollyKnown():
		case !field.Optional || isOwn(value):
			field.Preset = field.Computed
		default:
			field.Default = value
		}
	}
}
