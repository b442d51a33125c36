package protocol

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// Shape gives a block's arguments the exact type of its schema: one that is left out is null, and a list of no blocks is empty.
func Shape(schema *catalog.Schema, arguments map[string]cty.Value) (cty.Value, error) {
	for name := range arguments {
		if schema.Fields[name] == nil {
			return cty.NilVal, fmt.Errorf("it has no argument %q", name)
		}
	}
	members := make(map[string]cty.Value, len(schema.Fields))
	for name, field := range schema.Fields {
		var err error
		if members[name], err = ShapeField(field, arguments[name]); err != nil {
			return cty.NilVal, fmt.Errorf("%s: %w", name, err)
		}
	}
	return cty.ObjectVal(members), nil
}

// ShapeField is Shape for one argument, which may be cty.NilVal.
func ShapeField(field *catalog.Field, value cty.Value) (cty.Value, error) {
	isUnset := value == cty.NilVal || value.IsNull()
	switch {
	case isUnset && field.Block != nil && field.Nesting != catalog.Single:
		return convert.Convert(collect(field.Nesting, nil, nil), field.ValueType())
	case isUnset:
		return cty.NullVal(field.ValueType()), nil
	case !value.IsKnown():
		return cty.UnknownVal(field.ValueType()), nil
	case field.Block == nil && field.Members == nil && field.IsBlockLike():
		return convert.Convert(value, withOptionalMembers(field.Type))
	case field.Block == nil:
		return convert.Convert(value, field.Type)
	case !value.CanIterateElements():
		return cty.NilVal, fmt.Errorf("it is a block, not a %s", value.Type().FriendlyName())
	case field.Nesting != catalog.Map && model.IsMapping(value.Type()):
		value = cty.TupleVal([]cty.Value{value})
	}
	var keys, blocks []cty.Value
	for key, block := range value.Elements() {
		var err error
		shaped := cty.UnknownVal(field.Block.ObjectType())
		if block.IsKnown() {
			if block.IsNull() || !model.IsMapping(block.Type()) {
				return cty.NilVal, fmt.Errorf("it is a block, not a %s", block.Type().FriendlyName())
			} else if shaped, err = Shape(field.Block, block.AsValueMap()); err != nil {
				return cty.NilVal, err
			}
		}
		keys, blocks = append(keys, key), append(blocks, shaped)
	}
	switch {
	case field.Nesting == catalog.Map && !model.IsMapping(value.Type()):
		return cty.NilVal, fmt.Errorf("its blocks need labels")
	case field.Nesting != catalog.Single:
		return convert.Convert(collect(field.Nesting, keys, blocks), field.ValueType())
	case len(blocks) == 0:
		return cty.NullVal(field.ValueType()), nil
	}
	return blocks[0], nil
}

// withOptionalMembers is the type that a list of objects takes when it is written as blocks, which may leave arguments out.
func withOptionalMembers(kind cty.Type) cty.Type {
	switch {
	case kind.IsListType():
		return cty.List(withOptionalMembers(kind.ElementType()))
	case kind.IsSetType():
		return cty.Set(withOptionalMembers(kind.ElementType()))
	case !kind.IsObjectType():
		return kind
	}
	members := map[string]cty.Type{}
	for name, member := range kind.AttributeTypes() {
		members[name] = withOptionalMembers(member)
	}
	return cty.ObjectWithOptionalAttrs(members, slices.Collect(maps.Keys(members)))
}

func collect(nesting catalog.Nesting, keys, blocks []cty.Value) cty.Value {
	if nesting != catalog.Map {
		return cty.TupleVal(blocks)
	}
	named := map[string]cty.Value{}
	for i, key := range keys {
		named[key.AsString()] = blocks[i]
	}
	return cty.ObjectVal(named)
}
