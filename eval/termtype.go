package eval

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/model"
	"planwalk/model/term"
)

// convertTo gives a value a declared type, with the defaults of its optional attributes.
func convertTo(value cty.Value, want cty.Type, defaults *typeexpr.Defaults) (cty.Value, error) {
	if term.In(value) {
		return convertAround(value, want, defaults)
	}
	if defaults != nil && !value.IsNull() {
		value = defaults.Apply(value)
	}
	return funcs.Convert(value, want)
}

// convertAround converts all of a value but its tokens. One is left as it is wherever conversion could not alter what it stands for.
func convertAround(value cty.Value, want cty.Type, defaults *typeexpr.Defaults) (cty.Value, error) {
	plain, marks := value.Unmark()
	var err error
	inner := func(element cty.Value, kind cty.Type, name string) cty.Value {
		var own *typeexpr.Defaults
		if defaults != nil {
			own = defaults.Children[name]
		}
		converted, fault := convertTo(element, kind, own)
		if fault != nil {
			err, converted = fault, element
		}
		return converted
	}
	t := term.Of(plain)
	switch {
	case want == cty.DynamicPseudoType || want.IsPrimitiveType() && plain.Type() == cty.String:
	case t != nil:
		plain = convertToken(plain, t, want, defaults, inner)
	case want.IsObjectType() && model.IsMapping(plain.Type()):
		attributes := map[string]cty.Value{}
		for name, kind := range want.AttributeTypes() {
			given, _ := term.Get(plain, cty.StringVal(name))
			if given == cty.NilVal && !want.AttributeOptional(name) {
				return funcs.Convert(term.Forget(value), want)
			} else if given == cty.NilVal {
				given = model.Null
			}
			if defaults != nil && defaults.DefaultValues[name] != cty.NilVal {
				given = orDefault(given, defaults.DefaultValues[name])
			}
			attributes[name] = inner(given, kind, name)
		}
		plain = cty.ObjectVal(attributes)
	case want.IsTupleType() && model.IsSequence(plain.Type()) && want.Length() == plain.LengthInt():
		plain = term.Rebuild(cty.TupleVal(plain.AsValueSlice()), func(key model.Key, element cty.Value) cty.Value {
			i, _ := key.Index()
			return inner(element, want.TupleElementType(i), strconv.Itoa(i))
		})
	case want.IsCollectionType() && model.HasElements(plain) && want.IsMapType() == model.IsMapping(plain.Type()):
		plain = convertEntries(plain, want, inner)
	default:
		return funcs.Convert(term.Forget(value), want)
	}
	return plain.WithMarks(marks), err
}

func convertEntries(collection cty.Value, want cty.Type, inner func(cty.Value, cty.Type, string) cty.Value) cty.Value {
	shape, entries, _ := term.Entries(collection, "a conversion")
	for i, e := range entries {
		if entries[i].Value = inner(e.Value, want.ElementType(), ""); want.IsSetType() {
			entries[i].Key = entries[i].Value
		}
	}
	switch {
	case want.IsSetType():
		shape = term.Set
	case want.IsListType() && shape != term.Indexed:
		shape = term.Shifting
	}
	converted := term.Collect(shape, entries)
	if kind := converted.Type(); kind.IsTupleType() && kind.Length() > 0 && cty.CanListVal(converted.AsValueSlice()) {
		return cty.ListVal(converted.AsValueSlice())
	} else if kind.IsObjectType() && converted.LengthInt() > 0 && cty.CanMapVal(converted.AsValueMap()) {
		return cty.MapVal(converted.AsValueMap())
	}
	return converted
}

func convertToken(token cty.Value, t *term.Term, want cty.Type, defaults *typeexpr.Defaults, inner func(cty.Value, cty.Type, string) cty.Value) cty.Value {
	if lifted, ok := term.Lift([]cty.Value{token}, func(one []cty.Value) cty.Value {
		if converted, err := convertTo(one[0], want, defaults); err == nil {
			return converted
		}
		return cty.NilVal
	}); ok && lifted != cty.NilVal {
		return lifted
	}
	switch {
	case t.Op == term.Collection && want.IsCollectionType():
		return convertEntries(token, want, inner)
	case want.IsCollectionType() && (want.ElementType().IsPrimitiveType() || want.ElementType() == cty.DynamicPseudoType):
		if want.IsSetType() && !t.Type.IsSetType() {
			return term.Applied("toset", cty.Set(cty.DynamicPseudoType), term.MayBeNull, token)
		} else if want.IsListType() && t.Type.IsSetType() {
			return term.Applied("tolist", want, term.MayBeNull, token)
		}
		return token
	}
	return term.Applied("convert", want.WithoutOptionalAttributesDeep(), t.Sure, token, shapeOf(want, defaults))
}

// shapeOf is a type with its defaults as a value, which is the same for two declarations exactly when they convert alike.
func shapeOf(kind cty.Type, defaults *typeexpr.Defaults) cty.Value {
	parts := map[string]cty.Value{"type": cty.StringVal(typeexpr.TypeString(kind))}
	if defaults != nil {
		parts["defaults"] = cty.ObjectVal(defaults.DefaultValues)
		for name, child := range defaults.Children {
			parts["."+name] = shapeOf(child.Type, child)
		}
	}
	return cty.ObjectVal(parts)
}

// orDefault is a value, or a default in the place of null.
func orDefault(value, fallback cty.Value) cty.Value {
	if value.IsNull() {
		return fallback
	} else if term.Of(value) == nil || fallback.IsNull() {
		return value
	}
	return term.If(term.Equal(value, model.Null), fallback, value)
}
