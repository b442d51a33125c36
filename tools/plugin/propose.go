package plugin

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/tools/samples"
)

// Propose merges a block's configuration with its prior state, as Terraform does before it asks the provider.
func Propose(schema *catalog.Schema, prior, config cty.Value) cty.Value {
	members := map[string]cty.Value{}
	for name, field := range schema.Fields {
		after := config.GetAttr(name)
		before := cty.NullVal(after.Type())
		if !prior.IsNull() {
			before = prior.GetAttr(name)
		}
		switch {
		case field.Block != nil && after.IsKnown() && !after.IsNull():
			after = proposeBlocks(field, before, after)
		case field.WriteOnly:
			after = cty.NullVal(after.Type())
		case field.Block == nil && field.Computed && after.IsNull():
			after = before
		}
		members[name] = after
	}
	return cty.ObjectVal(members)
}

func proposeBlocks(field *catalog.Field, prior, config cty.Value) cty.Value {
	if field.Nesting == catalog.Single {
		return Propose(field.Block, prior, config)
	}
	var priors []cty.Value
	if !prior.IsNull() {
		priors = prior.AsValueSlice()
	}
	proposed := config.AsValueSlice()
	for i, block := range proposed {
		match := min(0, len(priors)-1)
		// An element of a set has no identity but its value.
		if field.Nesting == catalog.Set {
			match = slices.IndexFunc(priors, func(old cty.Value) bool { return Propose(field.Block, old, block).RawEquals(old) })
		}
		before := cty.NullVal(block.Type())
		if match >= 0 {
			before, priors = priors[match], slices.Concat(priors[:match], priors[match+1:])
		}
		proposed[i] = Propose(field.Block, before, block)
	}
	return samples.Collection(config.Type(), proposed)
}
