package predict

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// plannedObject is the predicted value of an instance.
type plannedObject struct {
	attributes map[string]cty.Value
	// unsure are the attributes that are unknown to planwalk, though real Terraform may know them while planning.
	unsure []string
	// open says that the provider may add attributes.
	open  bool
	doubt eval.Doubt
}

func (o plannedObject) whole() cty.Value { return cty.ObjectVal(o.attributes) }

// asReferenced leaves the unsure attributes out of an open object. Reading one then raises a doubt, while
// reading the id of a new object, which is unknown to Terraform too, does not.
func (o plannedObject) asReferenced() eval.Result {
	if !o.open && len(o.unsure) == 0 {
		return eval.Result{Value: o.whole(), Doubt: o.doubt}
	}
	attributes := maps.Clone(o.attributes)
	for _, name := range o.unsure {
		delete(attributes, name)
	}
	attributes[model.OpenAttribute] = cty.UnknownVal(cty.String)
	return eval.Result{Value: cty.ObjectVal(attributes), Doubt: o.doubt}
}

// newObject is the plan for an object that does not exist yet.
func (p *proposal) newObject() plannedObject {
	object := p.startObject(maps.Clone(p.given.Values))
	if p.schema == nil {
		for name, value := range object.attributes {
			// A provider may fill in a null argument, and add to any nested block.
			if value.IsNull() || len(p.block.Body.BlocksOf(name)) > 0 {
				object.unsure = append(object.unsure, name)
			}
		}
		if p.block.Mode == model.Managed && conform.IsUnset(object.attributes["id"]) {
			object.attributes["id"] = cty.UnknownVal(cty.String)
		}
		return object
	}
	supplied := p.supply(object.attributes)
	object.unsure = append(object.unsure, conform.FillUnset(p.schema, object.attributes)...)
	object.unsure = append(object.unsure, p.presets()...)
	maps.Copy(object.attributes, supplied)
	object.unsure = slices.DeleteFunc(object.unsure, func(name string) bool { return supplied[name] != cty.NilVal })
	if !conform.IsUnset(p.given.Values[provider.Facts(p.block.Type).AllKnownGiven]) {
		for name, value := range object.attributes {
			if !value.IsKnown() && conform.IsUnset(p.given.Values[name]) {
				object.unsure = append(object.unsure, name)
			}
		}
	}
	object.open = model.IsCloud(p.block.Type) // Another version of its provider may have more attributes.
	if p.block.Type == provider.Builtin {
		object.attributes["id"] = cty.UnknownVal(cty.String).RefineNotNull()
		object.attributes["output"] = unknownLike(object.attributes["input"])
	}
	return object
}

func (p *proposal) startObject(attributes map[string]cty.Value) plannedObject {
	object := plannedObject{attributes: attributes, open: true}
	for _, name := range eval.FieldNames(p.block.Body) {
		if doubt, ok := p.given.Doubts[name]; ok && (doubt.Hard || attributes[name].IsKnown()) {
			object.doubt = object.doubt.Or(doubt)
		} else if ok {
			object.unsure = append(object.unsure, name)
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

// updatedObject is the plan for an object that is changed in place.
func (p *proposal) updatedObject(given map[string]cty.Value, before cty.Value, v verdict) plannedObject {
	changed := v.changed
	attributes := eval.AttributesOf(before)
	delete(attributes, model.OpenAttribute)
	for name := range changed {
		attributes[name] = overlay(p.field(name), given[name], model.Attribute(name).In(before))
	}
	for _, name := range eval.FieldNames(p.block.Body) {
		if _, ok := attributes[name]; !ok {
			attributes[name] = given[name]
		}
	}
	object := p.startObject(attributes)
	object.open = eval.IsOpen(before.Type())
	switch {
	case !v.revalued:
		return object
	case p.block.Type == provider.Builtin:
		if changed["input"] {
			attributes["output"] = cty.UnknownVal(attributes["input"].Type())
		}
		return object
	case changed[provider.Facts(p.block.Type).IDFrom]:
		attributes["id"], object.unsure = cty.UnknownVal(cty.String), append(object.unsure, "id")
	}
	recomputed := p.recomputed(given, before, v)
	for name, answer := range recomputed {
		if answer == cty.True && p.field(name) != nil {
			attributes[name] = cty.UnknownVal(p.field(name).ValueType())
		}
	}
	for name, value := range attributes {
		if planned := p.foreseen[name]; recomputed != nil && planned != cty.NilVal && planned.IsWhollyKnown() {
			attributes[name] = planned
			continue
		}
		if name == "id" || !conform.IsUnset(given[name]) || changed[name] {
			continue
		}
		switch field := p.field(name); {
		case field == nil:
			object.unsure = append(object.unsure, name)
		case recomputed[name] == cty.True, recomputed[name] == cty.False:
		case field.Computed && (!field.Stable || field.Derived && (name != provider.AllTags || changed[provider.Tags])):
			attributes[name], object.unsure = cty.UnknownVal(value.Type()), append(object.unsure, name)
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
	case conform.IsUnset(given) && field != nil && field.Default != cty.NilVal:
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
	return conform.EachBlock(field.Nesting, given, func(key model.Key, block map[string]cty.Value) {
		old := before
		if field.Nesting != catalog.Single {
			old = model.Path{key}.In(before)
		}
		for name, was := range eval.AttributesOf(old) {
			inner := field.Block.Fields[name]
			if conform.IsUnset(block[name]) && field.Nesting != catalog.Set && (inner == nil || inner.Computed || model.IsBlank(was)) {
				block[name] = was
			} else {
				block[name] = overlay(inner, block[name], was)
			}
		}
	})
}

// bothForms gives whole and asReferenced, which are one value where nothing is left out. It tells the masker of the object's secrets.
func (p *proposal) bothForms(o plannedObject) (model.Lazy, eval.Result) {
	for _, value := range o.attributes {
		p.snapshot.Secrets.AddMarked(value)
	}
	referenced := o.asReferenced()
	if !o.open && len(o.unsure) == 0 {
		return model.Ready(referenced.Value), referenced
	}
	// An object takes kilobytes, and most are never shown. So only what the two forms differ in is kept.
	differing := make([]namedValue, 0, len(o.unsure)+1)
	for _, name := range append(slices.Clip(o.unsure), model.OpenAttribute) {
		differing = append(differing, namedValue{name, o.attributes[name]})
	}
	return model.Later(func() cty.Value {
		attributes := eval.AttributesOf(referenced.Value)
		for _, one := range differing {
			if attributes[one.name] = one.value; one.value.Type() == cty.NilType {
				delete(attributes, one.name)
			}
		}
		return cty.ObjectVal(attributes)
	}), referenced
}

type namedValue struct {
	name  string
	value cty.Value
}
