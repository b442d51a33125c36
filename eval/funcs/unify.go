package funcs

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/model"
)

// convertLoosely is Convert for values that have no schema. There, an unknown or a null has lost its type,
// and cty may find no common type for elements that had one.
func convertLoosely(v cty.Value, want cty.Type) (cty.Value, error) {
	result, err := Convert(v, want)
	if err == nil || isLimit(err) || !want.IsCollectionType() || want.ElementType() != cty.DynamicPseudoType {
		return result, err
	}
	if t := v.Type(); !t.HasDynamicTypes() || t.IsPrimitiveType() || model.IsMapping(t) != want.IsMapType() {
		return result, err
	}
	element, ok := commonType(partTypes(v.Type()))
	switch {
	case !ok:
		return result, err
	case want.IsListType():
		return Convert(v, cty.List(element))
	case want.IsSetType():
		return Convert(v, cty.Set(element))
	}
	return Convert(v, cty.Map(element))
}

// commonType unifies types, taking each dynamic part to be whatever the others have in its place.
func commonType(types []cty.Type) (cty.Type, bool) {
	types = slices.DeleteFunc(slices.Clone(types), cty.DynamicPseudoType.Equals)
	switch {
	case len(types) == 0:
		return cty.DynamicPseudoType, true
	case every(types, types[0].Equals):
		return types[0], true
	case every(types, cty.Type.IsPrimitiveType):
		return cty.String, slices.Contains(types, cty.String)
	case every(types, func(t cty.Type) bool { return sameShape(t, types[0]) }):
		return commonStructure(types)
	}
	var parts []cty.Type
	for _, t := range types {
		parts = append(parts, partTypes(t)...)
	}
	element, ok := commonType(parts)
	if every(types, model.IsMapping) {
		return cty.Map(element), ok
	}
	if every(types, cty.Type.IsSetType) {
		return cty.Set(element), ok
	}
	return cty.List(element), ok && every(types, model.IsSequence)
}

func sameShape(a, b cty.Type) bool {
	if a.IsObjectType() && b.IsObjectType() {
		return slices.Equal(attributeNames(a), attributeNames(b))
	}
	return a.IsTupleType() && b.IsTupleType() && a.Length() == b.Length()
}

// commonStructure unifies objects or tuples of one shape, part by part.
func commonStructure(types []cty.Type) (cty.Type, bool) {
	columns := make([][]cty.Type, len(partTypes(types[0])))
	for _, t := range types {
		for i, part := range partTypes(t) {
			columns[i] = append(columns[i], part)
		}
	}
	parts := make([]cty.Type, len(columns))
	for i, column := range columns {
		var ok bool
		if parts[i], ok = commonType(column); !ok {
			return cty.DynamicPseudoType, false
		}
	}
	if types[0].IsTupleType() {
		return cty.Tuple(parts), true
	}
	attributes := map[string]cty.Type{}
	for i, name := range attributeNames(types[0]) {
		attributes[name] = parts[i]
	}
	return cty.Object(attributes), true
}

// unifyValues converts values to one type. It returns false if they have none.
func unifyValues(values []cty.Value) ([]cty.Value, bool) {
	common := unifiedType(values)
	if common == cty.NilType {
		return nil, false
	}
	unified := make([]cty.Value, len(values))
	for i, v := range values {
		var err error
		if unified[i], err = Convert(v, common); err != nil {
			return nil, false
		}
	}
	return unified, true
}

// unifiedType is the type that values share, or cty.NilType.
func unifiedType(values []cty.Value) cty.Type {
	var types []cty.Type
	for _, v := range values {
		if !slices.ContainsFunc(types, v.Type().Equals) {
			types = append(types, v.Type())
		}
	}
	common, _ := convert.UnifyUnsafe(types)
	if common != cty.DynamicPseudoType && cty.Tuple(types).HasDynamicTypes() && (common == cty.NilType || common.HasDynamicTypes()) {
		if loose, ok := commonType(types); ok {
			return loose
		}
	}
	return common
}

// partTypes lists the types directly inside a type, in order.
func partTypes(t cty.Type) []cty.Type {
	switch {
	case t.IsCollectionType():
		return []cty.Type{t.ElementType()}
	case t.IsTupleType():
		return t.TupleElementTypes()
	case t.IsObjectType():
		var parts []cty.Type
		for _, name := range attributeNames(t) {
			parts = append(parts, t.AttributeType(name))
		}
		return parts
	}
	return nil
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
