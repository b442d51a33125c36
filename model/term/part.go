package term

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Get is an attribute or an element of a value, where that or the key may be a token. when is the condition under which
// there is one. The part is cty.NilVal if there is sure to be none.
func Get(whole, key cty.Value) (part, when cty.Value) {
	if !whole.IsKnown() || !key.IsKnown() {
		return cty.DynamicVal.WithSameMarks(whole, key), cty.True
	}
	operands := []cty.Value{whole, key}
	if part, lifted := Lift(operands, func(one []cty.Value) cty.Value { part, _ := Get(one[0], one[1]); return part }); lifted {
		if part == cty.NilVal {
			return part, cty.False
		}
		when, _ = Lift(operands, func(one []cty.Value) cty.Value { _, when := Get(one[0], one[1]); return when })
		when, _ = when.Unmark()
		return part, when
	}
	plain, marks := whole.Unmark()
	if t := Of(plain); t == nil {
		part, when = getKnown(plain, key)
	} else {
		part, when = t.get(plain, key)
	}
	if part != cty.NilVal {
		part = part.WithMarks(marks).WithSameMarks(key)
	}
	when, _ = when.Unmark()
	return part, when
}

func caseName(key cty.Value) (string, bool) {
	found, ok := model.KeyOf(key)
	if index, isIndex := found.Index(); isIndex {
		return strconv.Itoa(index), ok
	}
	name, _ := found.Name()
	return name, ok
}

func getKnown(whole, key cty.Value) (part, when cty.Value) {
	name, isKey := caseName(key)
	if !isKey || !model.HasElements(whole) || whole.Type().IsSetType() {
		return cty.NilVal, cty.False
	}
	step := model.StringKey(name)
	if index, err := strconv.Atoi(name); err == nil && !model.IsMapping(whole.Type()) {
		step = model.IntKey(index)
	}
	if has(whole, step) {
		return model.Path{step}.In(whole), cty.True
	}
	if rest := model.Attribute(model.OpenAttribute).In(whole); Of(rest) != nil {
		return unknownPart(rest, key)
	} else if !rest.IsKnown() {
		return cty.DynamicVal, cty.True
	}
	if model.IsMapping(whole.Type()) && hasTokenKey(whole) {
		return unknownPart(whole, key)
	}
	if !In(key) || whole.LengthInt() == 0 {
		return cty.NilVal, cty.False
	}
	values, present := map[string]cty.Value{}, map[string]cty.Value{}
	for own, element := range model.Elements(whole) {
		name, _ := caseName(own.Value())
		values[name], present[name] = element, cty.True
	}
	return Choose(key, values, cty.NilVal), Choose(key, present, cty.False)
}

func has(whole cty.Value, step model.Key) bool {
	if name, isName := step.Name(); isName && whole.Type().IsObjectType() {
		return whole.Type().HasAttribute(name)
	}
	return whole.HasIndex(step.Value()) == cty.True
}

func (t *Term) get(whole, key cty.Value) (part, when cty.Value) {
	switch {
	case t.Op == Collection && (Shape(t.Name) == Map || Shape(t.Name) == Indexed):
		entries, named := t.entries(), !In(key)
		wanted, _ := caseName(key)
		for _, e := range entries {
			if name, _ := caseName(e.Key); name == wanted && e.Over.IsNull() {
				return e.Value, e.When
			}
			named = named && e.IsNamed()
		}
		if named {
			return cty.NilVal, cty.False
		}
		if e := entries[0]; len(entries) == 1 && !e.Over.IsNull() {
			return rebind(e.Value, key), Can(partOf(Outline(whole), key))
		}
	case t.Op == Call && t.Name == "merge":
		if last := t.Args[len(t.Args)-1]; model.HasElements(last) && Of(last) == nil {
			if part, when := Get(last, key); when == cty.True {
				return part, when
			}
		}
	}
	return unknownPart(whole, key)
}

func unknownPart(whole, key cty.Value) (part, when cty.Value) {
	part = partOf(whole, key)
	return part, Can(part)
}

func partOf(whole, key cty.Value) cty.Value {
	part := Term{Op: Part, Args: []cty.Value{whole, key}}
	if t := Of(whole); t != nil {
		if name, _ := model.TextOf(key); t.Type.IsObjectType() && t.Type.HasAttribute(name) {
			part.Type = t.Type.AttributeType(name)
		} else if t.Type.IsCollectionType() {
			part.Type = t.Type.ElementType()
		}
	}
	return part.Value()
}

// Can is the condition that a term has a value, and is no error.
func Can(token cty.Value) cty.Value {
	token, _ = token.Unmark()
	return Applied("can", cty.Bool, NotNull, token)
}
