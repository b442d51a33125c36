package funcs

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/model"
)

// maxKinds is how many different element types Convert still handles in linear time.
const maxKinds = 64

// Convert is convert.Convert, but linear when the elements of a tuple or object have one type, or only a few.
// It gives a *model.LimitError for a value that is too large.
func Convert(v cty.Value, want cty.Type) (cty.Value, error) {
	if want == cty.DynamicPseudoType || want.IsPrimitiveType() && v.Type() == want {
		return v, nil
	}
	if err := checkSize(v); err != nil {
		return cty.NilVal, err
	}
	if v.Type().Equals(want.WithoutOptionalAttributesDeep()) {
		return v, nil
	}
	return convertValue(v, want)
}

// SpellInteger turns a plain whole number into its string, and leaves any other value as it is.
// cty searches for the shortest decimal at 512 bits, which takes a hundred times as long.
func SpellInteger(v cty.Value) cty.Value {
	if v.IsMarked() || !presentAnd(v, cty.Number.Equals) {
		return v
	}
	number := v.AsBigFloat()
	whole, accuracy := number.Int64()
	if accuracy != big.Exact || whole != int64(int32(whole)) || whole == 0 && number.Signbit() {
		return v
	}
	return cty.StringVal(strconv.FormatInt(whole, 10))
}

func convertValue(v cty.Value, want cty.Type) (cty.Value, error) {
	bare, marks := v.Unmark()
	have := v.Type()
	var direct func(cty.Value, cty.Type) (cty.Value, error)
	switch {
	case want == cty.DynamicPseudoType || have.Equals(want):
		return v, nil
	case !present(v):
	case have == cty.String && want == cty.Number:
		direct = parseNumber
	case have == cty.Number && want == cty.String:
		v = SpellInteger(v)
	case have.IsObjectType() && want.IsObjectType():
		direct = convertAttributes
	case have.IsTupleType() && (want.IsListType() || want.IsSetType()), have.IsObjectType() && want.IsMapType():
		direct = convertElements
	}
	if direct != nil {
		result, err := direct(bare, want)
		if isLimit(err) {
			return cty.NilVal, err
		}
		if err == nil {
			return result.WithMarks(marks), nil
		}
	}
	return convert.Convert(v, want) // It also words the errors, with their paths.
}

func parseNumber(v cty.Value, want cty.Type) (cty.Value, error) {
	if len(v.AsString()) > maxDigits && isNumeral(v.AsString()[:maxDigits]) {
		return cty.NilVal, model.ErrValueSize
	}
	number, err := convert.Convert(v, want)
	if err != nil {
		return cty.NilVal, err
	}
	return number, checkSize(number)
}

func isNumeral(text string) bool {
	return !slices.ContainsFunc([]byte(text), func(c byte) bool {
		return (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != '_'
	})
}

func convertAttributes(v cty.Value, want cty.Type) (cty.Value, error) {
	attributes := map[string]cty.Value{}
	for _, name := range attributeNames(want) {
		switch {
		case v.Type().HasAttribute(name):
			converted, err := convertValue(v.GetAttr(name), want.AttributeType(name))
			if err != nil {
				return cty.NilVal, err
			}
			attributes[name] = bareIfNull(converted)
		case want.AttributeOptional(name):
			attributes[name] = cty.NullVal(want.AttributeType(name).WithoutOptionalAttributesDeep())
		default:
			return convert.Convert(v, want)
		}
	}
	return cty.ObjectVal(attributes), nil
}

// convertElements converts each element alone, where cty would compare every element's type with every other's.
func convertElements(v cty.Value, want cty.Type) (cty.Value, error) {
	elements := v.AsValueSlice()
	if len(elements) == 0 {
		return convert.Convert(v, want)
	}
	target := want.ElementType()
	if target.HasDynamicTypes() {
		kinds := oneOfEachType(elements)
		if len(kinds) > maxKinds || len(kinds) > 1 && len(kinds) == len(elements) {
			return convert.Convert(v, want)
		}
		if len(kinds) > 1 {
			sample, err := convert.Convert(structureOf(kinds, want.IsMapType()), want)
			if err != nil {
				return cty.NilVal, err
			}
			target = sample.Type().ElementType()
		}
	}
	for i, element := range elements {
		var err error
		if elements[i], err = convertValue(element, target); err != nil {
			return cty.NilVal, err
		}
		if want.IsSetType() {
			elements[i] = bareIfNull(elements[i])
		}
		if !elements[i].Type().Equals(elements[0].Type()) {
			return convert.Convert(v, want)
		}
	}
	return collect(v, elements, want), nil
}

// bareIfNull follows cty, which keeps no mark on a null that it puts in an object or a set.
func bareIfNull(v cty.Value) cty.Value {
	if v.IsNull() {
		return unmarked(v)
	}
	return v
}

// oneOfEachType stops once it has more than maxKinds.
func oneOfEachType(values []cty.Value) []cty.Value {
	var kinds []cty.Value
	for _, v := range values {
		seen := slices.ContainsFunc(kinds, func(kind cty.Value) bool { return kind.Type().Equals(v.Type()) })
		if !seen {
			if kinds = append(kinds, v); len(kinds) > maxKinds {
				break
			}
		}
	}
	return kinds
}

// structureOf is a tuple of the values, or an object with made-up names that keep their order.
func structureOf(values []cty.Value, object bool) cty.Value {
	if !object {
		return cty.TupleVal(values)
	}
	attributes := make(map[string]cty.Value, len(values))
	for i, v := range values {
		attributes[string(rune('0'+i))] = v
	}
	return cty.ObjectVal(attributes)
}

// collect builds the collection of the wanted kind from source's converted elements.
func collect(source cty.Value, elements []cty.Value, want cty.Type) cty.Value {
	switch {
	case want.IsListType():
		return cty.ListVal(elements)
	case want.IsSetType():
		return cty.SetVal(elements)
	}
	byName := make(map[string]cty.Value, len(elements))
	for i, name := range attributeNames(source.Type()) {
		byName[name] = elements[i]
	}
	return cty.MapVal(byName)
}

func attributeNames(t cty.Type) []string { return slices.Sorted(maps.Keys(t.AttributeTypes())) }
