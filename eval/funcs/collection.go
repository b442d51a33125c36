package funcs

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"planwalk/model"
)

func collectionFunctions() catalog {
	dynamic, anyList := cty.DynamicPseudoType, cty.List(cty.DynamicPseudoType)
	bools, stringLists := params{param("list", cty.List(cty.Bool))}, cty.Map(cty.List(cty.String))
	key := anything("key")
	key.Type = cty.String
	return catalog{
		"alltrue":  {plain: define(bools, nil, cty.Bool, allTrue)},
		"anytrue":  {plain: define(bools, nil, cty.Bool, anyTrue)},
		"distinct": {plain: stdlib.DistinctFunc, fast: fastDistinct},
		"index":    {plain: define(params{param("list", dynamic), param("value", dynamic)}, nil, cty.Number, index), fast: fastIndex},
		"length":   direct(params{anything("value")}, nil, length),
		"lookup":   direct(params{anything("inputMap"), key}, new(anything("default")), lookup),
		"matchkeys": {plain: define(
			params{param("values", anyList), param("keys", anyList), param("searchset", anyList)}, nil, anyList, matchKeys)},
		"one":       {plain: define(params{param("list", dynamic)}, nil, dynamic, one)},
		"sum":       {plain: define(params{param("list", dynamic)}, nil, cty.Number, sum)},
		"transpose": {plain: define(params{param("values", stringLists)}, nil, stringLists, transpose)},
	}
}

func listOf(elements []cty.Value, element cty.Type) cty.Value {
	if len(elements) == 0 {
		return cty.ListValEmpty(element)
	}
	return cty.ListVal(elements)
}

func nullArgument(index int) error { return function.NewArgErrorf(index, "argument must not be null") }

func allTrue(args []cty.Value) (cty.Value, error) {
	for _, v := range args[0].Elements() {
		if !v.IsKnown() {
			return cty.UnknownVal(cty.Bool), nil
		}
		if v.IsNull() || v.False() {
			return cty.False, nil
		}
	}
	return cty.True, nil
}

func anyTrue(args []cty.Value) (cty.Value, error) {
	result := cty.False
	for _, v := range args[0].Elements() {
		if !v.IsKnown() {
			result = cty.UnknownVal(cty.Bool)
		} else if !v.IsNull() && v.True() {
			return cty.True, nil
		}
	}
	return result, nil
}

func index(args []cty.Value) (cty.Value, error) {
	if !isOrdered(args[0].Type()) {
		return cty.NilVal, function.NewArgErrorf(0, "a list or a tuple is required")
	}
	for i, v := range args[0].Elements() {
		if same := v.Equals(args[1]); !same.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		} else if same.True() {
			return i, nil
		}
	}
	return cty.NilVal, errors.New("the list does not hold the value")
}

func length(args []cty.Value) (cty.Value, error) {
	v := args[0]
	switch t := v.Type(); {
	case v.IsNull():
		return cty.NilVal, nullArgument(0)
	case t == cty.DynamicPseudoType:
		return cty.UnknownVal(cty.Number).RefineNotNull().WithSameMarks(v), nil
	case t == cty.String:
		return stdlib.Strlen(v)
	case t.IsTupleType() || t.IsObjectType():
		return cty.NumberIntVal(int64(unmarked(v).LengthInt())).WithSameMarks(v), nil
	case t.IsCollectionType():
		return v.Length(), nil
	}
	return cty.NilVal, function.NewArgErrorf(0, "a string, a collection or a structure is required")
}

func lookup(args []cty.Value) (cty.Value, error) {
	mapping, key, fallback := unmarked(args[0]), unmarked(args[1]), args[2:]
	t := mapping.Type()
	switch {
	case len(fallback) > 1:
		return cty.NilVal, function.NewArgErrorf(3, "too many arguments: the function takes 2 or 3")
	case mapping.IsNull():
		return cty.NilVal, nullArgument(0)
	case key.IsNull():
		return cty.NilVal, nullArgument(1)
	case t != cty.DynamicPseudoType && !model.IsMapping(t):
		return cty.NilVal, function.NewArgErrorf(0, "a map or an object is required")
	}
	if t.IsMapType() && len(fallback) == 1 {
		converted, err := Convert(fallback[0], t.ElementType())
		if err != nil {
			return cty.NilVal, function.NewArgErrorf(2, "the default must have the type of the map's elements")
		}
		fallback = []cty.Value{converted}
	}
	found, ok := entry(mapping, key)
	if !ok && len(fallback) == 0 {
		return cty.NilVal, function.NewArgErrorf(1, "there is no key %q, and no default", key.AsString())
	} else if !ok {
		found = fallback[0]
	}
	return found.WithSameMarks(args[0], args[1]), nil
}

// entry returns false only if the key is certainly absent.
func entry(mapping, key cty.Value) (cty.Value, bool) {
	switch t := mapping.Type(); {
	case t.IsMapType() && (!mapping.IsKnown() || !key.IsKnown()):
		return cty.UnknownVal(t.ElementType()), true
	case t == cty.DynamicPseudoType || !key.IsKnown():
		return cty.DynamicVal, true
	case t.IsObjectType() && t.HasAttribute(key.AsString()):
		return mapping.GetAttr(key.AsString()), true
	case t.IsMapType() && mapping.HasIndex(key).True():
		return mapping.Index(key), true
	}
	return cty.NilVal, false
}

func matchKeys(args []cty.Value) (cty.Value, error) {
	values := args[0]
	lists, ok := unifyValues(args[1:])
	switch {
	case !ok:
		return cty.NilVal, function.NewArgErrorf(2, "the keys and the search set must have the same type")
	case values.LengthInt() != args[1].LengthInt():
		return cty.NilVal, function.NewArgErrorf(1, "there must be as many keys as values")
	case args[2].LengthInt() > 0 && !every(args, cty.Value.IsWhollyKnown):
		return cty.UnknownVal(values.Type()), nil
	}
	wanted := cty.NewValueSet(lists[1].Type().ElementType())
	for _, key := range lists[1].Elements() {
		wanted.Add(key)
	}
	var matched []cty.Value
	for i, key := range lists[0].Elements() {
		if wanted.Has(key) {
			matched = append(matched, values.Index(i))
		}
	}
	return listOf(matched, values.Type().ElementType()), nil
}

func one(args []cty.Value) (cty.Value, error) {
	v := args[0]
	switch t := v.Type(); {
	case !model.IsSequence(t):
	case !v.Length().IsKnown():
		return cty.UnknownVal(t.ElementType()), nil
	case v.LengthInt() == 1:
		return v.AsValueSlice()[0], nil
	case v.LengthInt() == 0 && t.IsTupleType():
		return model.Null, nil
	case v.LengthInt() == 0:
		return cty.NullVal(t.ElementType()), nil
	}
	return cty.NilVal, function.NewArgErrorf(0, "a list, set or tuple of at most one element is required")
}

func sum(args []cty.Value) (cty.Value, error) {
	if !model.IsSequence(args[0].Type()) || args[0].LengthInt() == 0 {
		return cty.NilVal, function.NewArgErrorf(0, "a list, set or tuple of at least one number is required")
	}
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.Number), nil
	}
	total := cty.Zero
	for _, v := range args[0].Elements() {
		number, err := Convert(v, cty.Number)
		if err != nil {
			return cty.NilVal, badArgument(0, err)
		}
		if number.IsNull() {
			return cty.NilVal, function.NewArgErrorf(0, "cannot add a null")
		}
		total = total.Add(number)
	}
	return total, nil
}

func transpose(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(args[0].Type()), nil
	}
	keysOf := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() || slices.ContainsFunc(list.AsValueSlice(), cty.Value.IsNull) {
			return cty.NilVal, function.NewArgErrorf(0, "the list for %q is null or holds a null", key.AsString())
		}
		for _, v := range list.Elements() {
			keysOf[v.AsString()] = append(keysOf[v.AsString()], key)
		}
	}
	if len(keysOf) == 0 {
		return cty.MapValEmpty(cty.List(cty.String)), nil
	}
	lists := make(map[string]cty.Value, len(keysOf))
	for name, keys := range keysOf {
		lists[name] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
}
