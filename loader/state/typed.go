package state

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/model"
)

// withStoredTypes gives a terraform_data's values the types that are stored beside them. Terraform counts
// a change of type alone, as from a tuple to a set, as a change.
func withStoredTypes(untyped model.Lazy, attributes jsontext.Value) model.Lazy {
	type wrapper struct {
		Type jsontext.Value `json:"type"`
	}
	var stored struct {
		Input    wrapper `json:"input"`
		Output   wrapper `json:"output"`
		Triggers wrapper `json:"triggers_replace"`
	}
	if json.Unmarshal(attributes, &stored) != nil {
		return untyped
	}
	return model.Later(func() cty.Value {
		object := untyped.Get()
		if object.IsMarked() || !model.HasElements(object) || !object.Type().IsObjectType() {
			return object
		}
		values := object.AsValueMap()
		for name, one := range map[string]wrapper{"input": stored.Input, "output": stored.Output, "triggers_replace": stored.Triggers} {
			value, present := values[name]
			if want, err := ctyjson.UnmarshalType(one.Type); present && err == nil {
				if typed, err := convert.Convert(value, want); err == nil && model.Same(typed, value) {
					values[name] = typed
				}
			}
		}
		return cty.ObjectVal(values)
	})
}
