package protocol

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/provider/catalog"
)

// Propose merges a block's configuration with its prior state, as Terraform does before it asks the provider:
// what the provider computes and the configuration leaves out stays as it was.
func Propose(schema *catalog.Schema, prior, config cty.Value) cty.Value {
	if !config.IsKnown() || config.IsNull() {
		return config
	}
	members := map[string]cty.Value{}
	for name, field := range schema.Fields {
		after := config.GetAttr(name)
		before := cty.NullVal(after.Type())
		if !prior.IsNull() {
			before = prior.GetAttr(name)
		}
		switch nested := cmp.Or(field.Members, field); {
		case field.WriteOnly:
			after = cty.NullVal(after.Type())
		case field.Block == nil && field.Computed && after.IsNull():
			if !field.Optional || !holdsWritten(nested, before) {
				after = before
			}
		case nested.Block != nil && after.IsKnown() && !after.IsNull():
			after = proposeBlocks(nested, before, after)
		}
		members[name] = after
	}
	return cty.ObjectVal(members)
}

// holdsWritten reports whether a nested attribute has a member that only a configuration can have set, so that it was removed since.
func holdsWritten(nested *catalog.Field, value cty.Value) bool {
	if nested.Block == nil || value.IsNull() || !value.IsKnown() {
		return false
	}
	objects := []cty.Value{value}
	if nested.Nesting != catalog.Single {
		objects = value.AsValueSlice()
	}
	return slices.ContainsFunc(objects, func(object cty.Value) bool {
		for name, member := range nested.Block.Fields {
			if !object.IsNull() && !object.GetAttr(name).IsNull() && (!member.Computed || holdsWritten(cmp.Or(member.Members, member), object.GetAttr(name))) {
				return true
			}
		}
		return false
	})
}

func proposeBlocks(field *catalog.Field, prior, config cty.Value) cty.Value {
	if field.Nesting == catalog.Single {
		return Propose(field.Block, prior, config)
	}
	var oldKeys, priors, keys, proposed []cty.Value
	if !prior.IsNull() && prior.IsKnown() {
		for key, block := range prior.Elements() {
			oldKeys, priors = append(oldKeys, key), append(priors, block)
		}
	}
	for key, block := range config.Elements() {
		var match int
		if field.Nesting == catalog.Set { // An element of a set has no identity but its value.
			match = slices.IndexFunc(priors, func(old cty.Value) bool { return Propose(field.Block, old, block).RawEquals(old) })
		} else {
			match = slices.IndexFunc(oldKeys, key.RawEquals)
		}
		before := cty.NullVal(block.Type())
		if match >= 0 {
			before = priors[match]
			oldKeys, priors = slices.Delete(oldKeys, match, match+1), slices.Delete(priors, match, match+1)
		}
		keys, proposed = append(keys, key), append(proposed, Propose(field.Block, before, block))
	}
	if merged, err := convert.Convert(collect(field.Nesting, keys, proposed), config.Type()); err == nil {
		return merged
	}
	return config
}
