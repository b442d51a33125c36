package main

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/eval/conform"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
	"planwalk/tools/samples"
)

// asBlock is a field that has fields of its own, or nil.
func asBlock(field *catalog.Field) *catalog.Field {
	if field == nil || field.Block != nil {
		return field
	}
	return conform.AsBlock(field, true)
}

// fieldsOn lists the fields that a dotted path passes through. It stops at a name that the schema lacks.
func fieldsOn(schema *catalog.Schema, path string) (fields []*catalog.Field) {
	for name := range strings.SplitSeq(path, ".") {
		if schema == nil || schema.Fields[name] == nil {
			break
		}
		fields = append(fields, schema.Fields[name])
		if block := asBlock(schema.Fields[name]); block != nil {
			schema = block.Block
		} else {
			schema = nil
		}
	}
	return fields
}

// typed gives a block the type that its provider expects.
func typed(schema *catalog.Schema, values recording.Block) (cty.Value, error) {
	members := map[string]cty.Value{}
	for name := range values {
		if schema.Fields[name] == nil {
			return cty.NilVal, fmt.Errorf("there is no argument %s", name)
		}
	}
	for name, field := range schema.Fields {
		var err error
		if members[name], err = typedField(field, values[name]); err != nil {
			return cty.NilVal, fmt.Errorf("%s: %w", name, err)
		}
	}
	return cty.ObjectVal(members), nil
}

func typedField(field *catalog.Field, value any) (cty.Value, error) {
	switch {
	case value == recording.Unknown:
		return cty.UnknownVal(field.ValueType()), nil
	case value == nil && (field.Block == nil || field.Nesting == catalog.Single):
		return cty.NullVal(field.ValueType()), nil
	case field.Block == nil:
		return convert.Convert(recording.Value(value), allOptional(field.Type))
	case field.Nesting == catalog.Single:
		return typed(field.Block, recording.First(value))
	}
	var blocks []cty.Value
	list, _ := value.([]any)
	for _, element := range list {
		block, err := typed(field.Block, recording.First(element))
		if err != nil {
			return cty.NilVal, err
		}
		blocks = append(blocks, block)
	}
	return samples.Collection(field.ValueType(), blocks), nil
}

// allOptional lets objects leave out any member, as recordings do with nulls.
func allOptional(kind cty.Type) cty.Type {
	switch {
	case kind.IsListType():
		return cty.List(allOptional(kind.ElementType()))
	case kind.IsSetType():
		return cty.Set(allOptional(kind.ElementType()))
	case kind.IsMapType():
		return cty.Map(allOptional(kind.ElementType()))
	case !kind.IsObjectType():
		return kind
	}
	members, names := map[string]cty.Type{}, []string{}
	for name, member := range kind.AttributeTypes() {
		members[name], names = allOptional(member), append(names, name)
	}
	return cty.ObjectWithOptionalAttrs(members, names)
}

// isArgument leaves out what the old SDK calls optional although nobody is meant to set it, and what no state holds.
func isArgument(path string, field *catalog.Field) bool {
	return (field.Required || field.Optional) && !field.WriteOnly && (!field.Computed || path != "id" && path != "tags_all")
}

func countFields(schema *catalog.Schema) int {
	count := len(schema.Fields)
	for _, field := range schema.Fields {
		if field.Block != nil {
			count += countFields(field.Block)
		}
	}
	return count
}
