// Package conform gives values the types and spellings that their provider would, and says when a provider takes two for the same.
package conform

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider/catalog"
)

// To gives arguments the types of their fields.
func To(schema *catalog.Schema, values map[string]cty.Value) {
	for name, value := range values {
		switch field := schema.Fields[name]; {
		case field == nil || term.Of(value) != nil:
		case field.Block != nil:
			values[name] = EachBlock(field.Nesting, value, func(_ model.Key, block map[string]cty.Value) { To(field.Block, block) })
		case field.IsBlockLike() && !field.Type.IsMapType():
			values[name] = eval.Converted(EachBlock(catalog.List, value, func(_ model.Key, block map[string]cty.Value) {
				for inner, kind := range field.Type.ElementType().AttributeTypes() {
					if IsUnset(block[inner]) {
						block[inner] = unsetValue(kind.WithoutOptionalAttributesDeep(), schema.Legacy)
					}
				}
			}), field.Type)
		default:
			values[name] = eval.Converted(value, field.Type)
		}
	}
}

// unsetValue is what a provider plans for an attribute of an object that is left out. The old SDK has no null there.
func unsetValue(kind cty.Type, legacy bool) cty.Value {
	if legacy {
		for _, zero := range []cty.Value{cty.StringVal(""), cty.False, cty.Zero} {
			if zero.Type() == kind {
				return zero
			}
		}
		if kind.IsListType() || kind.IsSetType() {
			return eval.Converted(cty.EmptyTupleVal, kind)
		}
	}
	return cty.NullVal(kind)
}

// EachBlock rebuilds the value of a field of nested blocks, after edit has had each block's attributes.
func EachBlock(nesting catalog.Nesting, value cty.Value, edit func(model.Key, map[string]cty.Value)) cty.Value {
	if !model.HasElements(value) {
		return value
	}
	if model.IsMapping(value.Type()) { // JSON syntax may give one block bare.
		value = cty.TupleVal([]cty.Value{value})
	}
	var blocks []cty.Value
	for key, block := range model.Elements(value) {
		if model.HasElements(block) {
			attributes := eval.AttributesOf(block)
			edit(key, attributes)
			block = cty.ObjectVal(attributes)
		}
		blocks = append(blocks, block)
	}
	switch {
	case nesting != catalog.Single:
		return cty.TupleVal(blocks)
	case len(blocks) == 0:
		return model.Null
	}
	return blocks[0]
}

func IsUnset(value cty.Value) bool { return value == cty.NilVal || value.IsNull() }

// Restored gives a recorded object what JSON and older providers leave out: its sets, its secrets, and attributes added since.
func Restored(object cty.Value, schema *catalog.Schema) cty.Value {
	if schema == nil || object.IsMarked() || !isBlock(object) {
		return object
	}
	attributes := eval.AttributesOf(object)
	for name, field := range schema.Fields {
		value, present := attributes[name]
		switch {
		case !present && !eval.IsOpen(object.Type()):
			attributes[name] = model.Null
		case present && field.Block == nil && field.Type.IsSetType():
			attributes[name] = eval.Converted(value, field.Type)
		}
		if field.Sensitive && !IsUnset(attributes[name]) {
			attributes[name] = attributes[name].Mark(model.Sensitive)
		}
	}
	return cty.ObjectVal(attributes)
}

func isBlock(value cty.Value) bool { return model.HasElements(value) && model.IsMapping(value.Type()) }

func BlockList(value cty.Value) []cty.Value {
	if isBlock(value) {
		return []cty.Value{value}
	}
	var blocks []cty.Value
	for _, block := range model.Elements(value) {
		blocks = append(blocks, block)
	}
	return blocks
}

// FillUnset adds what a provider plans for the fields that are not written, and returns those that only it can tell.
func FillUnset(schema *catalog.Schema, attributes map[string]cty.Value) (doubted []string) {
	for name, field := range schema.Fields {
		value := attributes[name]
		switch {
		case field.WriteOnly:
			value = model.Null
		case field.Block != nil && (IsUnset(value) || value.RawEquals(cty.EmptyTupleVal)):
			value = noBlocks(field)
			if field.Computed {
				value, doubted = cty.DynamicVal, append(doubted, name)
			}
		case field.Block != nil && term.Of(value) != nil: // Its provider adds to the blocks, so they are more than their entries.
			value = term.Applied("blocks", cty.DynamicPseudoType, term.NotNull, value)
		case field.Block != nil:
			value = EachBlock(field.Nesting, value, func(_ model.Key, block map[string]cty.Value) { FillUnset(field.Block, block) })
		case !IsUnset(value):
		case field.Default != cty.NilVal:
			value = field.Default
		case field.Computed:
			value = cty.UnknownVal(field.Type.WithoutOptionalAttributesDeep())
			if field.Preset {
				doubted = append(doubted, name)
			}
		case value == cty.NilVal:
			value = cty.NullVal(field.Type.WithoutOptionalAttributesDeep())
		}
		if field.Sensitive && !value.IsNull() {
			value = value.Mark(model.Sensitive)
		}
		attributes[name] = value
	}
	return doubted
}

func noBlocks(field *catalog.Field) cty.Value {
	if field.Nesting == catalog.Single {
		return model.Null
	}
	return cty.EmptyTupleVal
}

// Written undoes what FillUnset does to blocks that are a token.
func Written(blocks cty.Value) cty.Value {
	if t := term.Of(blocks); t != nil && t.Op == term.Call && t.Name == "blocks" {
		return t.Args[0]
	}
	return blocks
}
