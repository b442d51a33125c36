package eval

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/model"
)

// plannedObject is the predicted value of an instance.
type plannedObject struct {
	attributes map[string]cty.Value
	// shaky are the attributes that are unknown to planwalk, though real Terraform may know them while planning.
	shaky []string
	// open says that the provider may add attributes.
	open  bool
	doubt doubt
}

func (o plannedObject) whole() cty.Value { return cty.ObjectVal(o.attributes) }

// asReferenced leaves the shaky attributes out of an open object. Reading one then raises a doubt, while
// reading the id of a new object, which is unknown to Terraform too, does not.
func (o plannedObject) asReferenced() result {
	if !o.open && len(o.shaky) == 0 {
		return result{o.whole(), o.doubt}
	}
	attributes := maps.Clone(o.attributes)
	for _, name := range o.shaky {
		delete(attributes, name)
	}
	attributes[model.OpenAttribute] = cty.UnknownVal(cty.String)
	return result{cty.ObjectVal(attributes), o.doubt}
}

// newObject is the plan for an object that does not exist yet.
func (p *proposal) newObject() plannedObject {
	object := p.startObject(maps.Clone(p.given.values))
	if p.schema == nil {
		for name, value := range object.attributes {
			// A provider may fill in a null argument, and add to any nested block.
			if value.IsNull() || len(p.block.Body.BlocksOf(name)) > 0 {
				object.shaky = append(object.shaky, name)
			}
		}
		if p.block.Mode == model.Managed && isUnset(object.attributes["id"]) {
			object.attributes["id"] = cty.UnknownVal(cty.String)
		}
		return object
	}
	object.shaky = append(object.shaky, fillUnset(p.schema, object.attributes)...)
	if plansEverything(p.block.Type, p.given.values) {
		for name, value := range object.attributes {
			if !value.IsKnown() && isUnset(p.given.values[name]) {
				object.shaky = append(object.shaky, name)
			}
		}
	}
	object.open = model.IsCloud(p.block.Type) // Another version of its provider may have more attributes.
	if p.block.Type == builtinData {
		object.attributes["id"] = cty.UnknownVal(cty.String).RefineNotNull()
		object.attributes["output"] = unknownLike(object.attributes["input"])
	}
	return object
}

func (p *proposal) startObject(attributes map[string]cty.Value) plannedObject {
	object := plannedObject{attributes: attributes, open: true}
	for _, name := range FieldNames(p.block.Body) {
		if doubt, ok := p.given.doubts[name]; ok && (doubt.hard || attributes[name].IsKnown()) {
			object.doubt = object.doubt.or(doubt)
		} else if ok {
			object.shaky = append(object.shaky, name)
		}
	}
	return object
}

func unknownLike(input cty.Value) cty.Value {
	if input.IsNull() {
		return input
	}
	return cty.UnknownVal(input.Type())
}

// fillUnset adds what a provider plans for the fields that are not written, and returns those that only it can tell.
func fillUnset(schema *catalog.Schema, attributes map[string]cty.Value) (shaky []string) {
	for name, field := range schema.Fields {
		value := attributes[name]
		switch {
		case field.WriteOnly:
			value = model.Null
		case field.Block != nil && (isUnset(value) || value.RawEquals(cty.EmptyTupleVal)):
			value = noBlocks(field)
			if field.Computed {
				value, shaky = cty.DynamicVal, append(shaky, name)
			}
		case field.Block != nil:
			value = eachBlock(field.Nesting, value, func(_ model.Key, block map[string]cty.Value) { fillUnset(field.Block, block) })
		case !isUnset(value):
		case field.Default != cty.NilVal:
			value = field.Default
		case field.Computed:
			value = cty.UnknownVal(field.Type.WithoutOptionalAttributesDeep())
			if field.Preset {
				shaky = append(shaky, name)
			}
		case value == cty.NilVal:
			value = cty.NullVal(field.Type.WithoutOptionalAttributesDeep())
		}
		if field.Sensitive && !value.IsNull() {
			value = value.Mark(model.Sensitive)
		}
		attributes[name] = value
	}
	return shaky
}

func noBlocks(field *catalog.Field) cty.Value {
	if field.Nesting == catalog.Single {
		return model.Null
	}
	return cty.EmptyTupleVal
}

// updatedObject is the plan for an object that is changed in place.
func (p *proposal) updatedObject(given map[string]cty.Value, before cty.Value, v verdict) plannedObject {
	changed := v.changed
	attributes := attributesOf(before)
	delete(attributes, model.OpenAttribute)
	for name := range changed {
		attributes[name] = overlay(p.field(name), given[name], model.Attribute(name).In(before))
	}
	for _, name := range FieldNames(p.block.Body) {
		if _, ok := attributes[name]; !ok {
			attributes[name] = given[name]
		}
	}
	object := p.startObject(attributes)
	object.open = isOpen(before.Type())
	switch {
	case !v.revalued:
		return object
	case p.block.Type == builtinData:
		if changed["input"] {
			attributes["output"] = cty.UnknownVal(attributes["input"].Type())
		}
		return object
	case changed[timeAnchors[p.block.Type]]:
		attributes["id"], object.shaky = cty.UnknownVal(cty.String), append(object.shaky, "id")
	}
	for name, value := range attributes {
		if name == "id" || !isUnset(given[name]) || changed[name] {
			continue
		}
		switch field := p.field(name); {
		case field == nil:
			object.shaky = append(object.shaky, name)
		case field.Computed && (!field.Stable || field.Derived && (name != "tags_all" || changed["tags"])):
			attributes[name], object.shaky = cty.UnknownVal(value.Type()), append(object.shaky, name)
		}
	}
	return object
}

func (p *proposal) field(name string) *catalog.Field {
	if p.schema == nil {
		return nil
	}
	return p.schema.Fields[name]
}

// overlay is the new value of a changed field. Nested blocks keep what their provider had filled in.
func overlay(field *catalog.Field, given, before cty.Value) cty.Value {
	switch {
	case isUnset(given) && field != nil && field.Default != cty.NilVal:
		return field.Default
	case given == cty.NilVal:
		return model.Null
	case given.IsNull():
		return given
	case field == nil || field.Block == nil && !field.Sensitive:
		return given
	case field.Block == nil:
		return given.Mark(model.Sensitive)
	}
	return eachBlock(field.Nesting, given, func(key model.Key, block map[string]cty.Value) {
		old := before
		if field.Nesting != catalog.Single {
			old = model.Path{key}.In(before)
		}
		for name, was := range attributesOf(old) {
			inner := field.Block.Fields[name]
			if isUnset(block[name]) && field.Nesting != catalog.Set && (inner == nil || inner.Computed || isEmpty(was)) {
				block[name] = was
			} else {
				block[name] = overlay(inner, block[name], was)
			}
		}
	})
}
