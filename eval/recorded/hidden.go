package recorded

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// withTerms gives a term to each attribute that a plan's text hides. Such an attribute does not change, and were it unknown,
// "${aws_vpc.main.id}-${var.name}" would be unknown under both the old and the new name, and prove nothing.
func withTerms(object cty.Value, address model.Instance, block *config.Resource, schema *catalog.Schema) cty.Value {
	if abridged.Hidden(object) == 0 {
		return object
	}
	attributes := eval.AttributesOf(object)
	leaf := term.Term{Name: address.String()}.Value()
	identify := func(name string) {
		if _, shown := attributes[name]; !shown {
			attributes[name] = term.Term{Op: term.Part, Args: []cty.Value{leaf, cty.StringVal(name)}, Type: cty.String, Sure: term.NotEmpty}.Value()
		}
	}
	if schema == nil {
		for _, name := range provider.AssignedOnCreate {
			identify(name)
		}
		return cty.ObjectVal(attributes)
	}
	for name, field := range schema.Fields {
		if field.Type == cty.String && (field.Computed || block.Body.Sets(name)) {
			identify(name)
		}
	}
	return cty.ObjectVal(attributes)
}
