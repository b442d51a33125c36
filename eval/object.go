package eval

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/model"
)

// builtinData is the one resource type that is Terraform's own, so all its rules are known.
const builtinData = "terraform_data"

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

// conform gives the arguments their provider's types, and single blocks their shape.
func (p *proposal) conform() { conformTo(p.schema, p.given.values) }

func conformTo(schema *catalog.Schema, values map[string]cty.Value) {
	if schema == nil {
		return
	}
	for name, value := range values {
		switch field := schema.Fields[name]; {
		case field == nil:
		case field.Block != nil:
			values[name] = conformBlocks(field, value)
		default:
			values[name] = converted(value, field.Type)
		}
	}
}

func conformBlocks(field *catalog.Field, value cty.Value) cty.Value {
	if model.HasElements(value) && model.IsMapping(value.Type()) { // JSON syntax may give one block bare.
		value = cty.TupleVal([]cty.Value{value})
	}
	return eachBlock(field, value, func(_ model.Key, attributes map[string]cty.Value) { conformTo(field.Block, attributes) })
}

// eachBlock rebuilds the value of a field of nested blocks, after edit has had each block's attributes.
func eachBlock(field *catalog.Field, value cty.Value, edit func(model.Key, map[string]cty.Value)) cty.Value {
	if !model.HasElements(value) {
		return value
	}
	if model.IsMapping(value.Type()) {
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
	case field.Nesting != catalog.Single:
		return cty.TupleVal(blocks)
	case len(blocks) == 0:
		return model.Null
	}
	return blocks[0]
}

func isUnset(value cty.Value) bool { return value == cty.NilVal || value.IsNull() }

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
	if p.block.Type == builtinData {
		object.open = false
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
		return model.Null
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
			value = eachBlock(field, value, func(_ model.Key, block map[string]cty.Value) { fillUnset(field.Block, block) })
		case !isUnset(value):
		case field.Default != cty.NilVal:
			value = field.Default
		case field.Computed:
			value = cty.UnknownVal(field.Type.WithoutOptionalAttributesDeep())
			if field.Preset {
				shaky = append(shaky, name)
			}
		default:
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
func (p *proposal) updatedObject(given map[string]cty.Value, before cty.Value, changed map[string]bool) plannedObject {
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
	if p.block.Type == builtinData {
		attributes["output"] = unknownLike(attributes["input"])
		return object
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
	case isUnset(given):
		return model.Null
	case field == nil || field.Block == nil && !field.Sensitive:
		return given
	case field.Block == nil:
		return given.Mark(model.Sensitive)
	}
	return eachBlock(field, given, func(key model.Key, block map[string]cty.Value) {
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

// ignoringChanges returns the arguments with those in ignore_changes as they are in state.
func (p *proposal) ignoringChanges(before cty.Value) map[string]cty.Value {
	if p.block.IgnoreAll {
		return attributesOf(before)
	}
	kept := maps.Clone(p.given.values)
	for _, path := range p.block.IgnoreChanges {
		name, _ := path[0].Name()
		was := path[:1].In(before)
		switch {
		case len(path) == 1:
			kept[name] = was
		case isUnset(kept[name]) && len(path) == 2 && !path.In(before).IsNull():
			kept[name] = graft(cty.EmptyObjectVal, was, []model.Path{path[1:]})
		case !isUnset(kept[name]) && model.HasElements(path[1:len(path)-1].In(kept[name])):
			kept[name] = graft(kept[name], was, []model.Path{path[1:]})
		}
	}
	return kept
}
