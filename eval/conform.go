package eval

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/eval/funcs"
	"planwalk/model"
)

// conform gives the arguments their provider's types, and single blocks their shape.
func (p *proposal) conform() {
	if p.schema == nil {
		return
	}
	for name, value := range p.given.values {
		// An argument that is written as dynamic blocks is unset, not empty, when there are none.
		if field := p.field(name); field != nil && field.Block == nil && p.block.Body.Attribute(name) == nil && isEmpty(value) {
			p.given.values[name] = model.Null
		}
	}
	normalise(p.block.Type, p.schema, p.given.values)
	conformTo(p.schema, p.given.values)
}

func conformTo(schema *catalog.Schema, values map[string]cty.Value) {
	for name, value := range values {
		switch field := schema.Fields[name]; {
		case field == nil:
		case field.Block != nil:
			values[name] = eachBlock(field.Nesting, value, func(_ model.Key, block map[string]cty.Value) { conformTo(field.Block, block) })
		case field.IsBlockLike() && !field.Type.IsMapType():
			values[name] = converted(eachBlock(catalog.List, value, func(_ model.Key, block map[string]cty.Value) {
				for inner, kind := range field.Type.ElementType().AttributeTypes() {
					if isUnset(block[inner]) {
						block[inner] = unsetValue(kind.WithoutOptionalAttributesDeep(), schema.Legacy)
					}
				}
			}), field.Type)
		default:
			values[name] = converted(value, field.Type)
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
			return converted(cty.EmptyTupleVal, kind)
		}
	}
	return cty.NullVal(kind)
}

// eachBlock rebuilds the value of a field of nested blocks, after edit has had each block's attributes.
func eachBlock(nesting catalog.Nesting, value cty.Value, edit func(model.Key, map[string]cty.Value)) cty.Value {
	if !model.HasElements(value) {
		return value
	}
	if model.IsMapping(value.Type()) { // JSON syntax may give one block bare.
		value = cty.TupleVal([]cty.Value{value})
	}
	var blocks []cty.Value
	for key, block := range model.Elements(value) {
		if model.HasElements(block) {
			attributes := attributesOf(block)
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

func isUnset(value cty.Value) bool { return value == cty.NilVal || value.IsNull() }

// restored gives a recorded object what JSON and older providers leave out: its sets, its secrets, and attributes added since.
func restored(object cty.Value, schema *catalog.Schema) cty.Value {
	if schema == nil || object.IsMarked() || !model.HasElements(object) || !model.IsMapping(object.Type()) {
		return object
	}
	attributes := attributesOf(object)
	for name, field := range schema.Fields {
		value, present := attributes[name]
		switch {
		case !present && !isOpen(object.Type()):
			attributes[name] = model.Null
		case present && field.Block == nil && field.Type.IsSetType():
			attributes[name] = converted(value, field.Type)
		}
		if field.Sensitive && !isUnset(attributes[name]) {
			attributes[name] = attributes[name].Mark(model.Sensitive)
		}
	}
	return cty.ObjectVal(attributes)
}

// attributesOf copies an object's attributes. It is empty for anything else.
func attributesOf(object cty.Value) map[string]cty.Value {
	attributes := map[string]cty.Value{}
	for key, value := range model.Elements(object) {
		if name, ok := key.Name(); ok {
			attributes[name] = value
		}
	}
	return attributes
}

// converted gives a value its provider's type where that can be done.
func converted(value cty.Value, want cty.Type) cty.Value {
	if want == cty.DynamicPseudoType {
		return value
	}
	if typed, err := funcs.Convert(value, want); err == nil {
		return typed
	}
	return value
}
