package recording

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Block is a configuration or a state as JSON values, without its nulls. Nested blocks are lists of objects, or one object
// where the schema has a single block. A set keeps the order that it was written in, so a path finds the same block before and after an edit.
type Block map[string]any

// Unknown stands for a value that is known only after apply.
const Unknown = "(known after apply)"

// At is the value at a dotted path, through the first of each block, or nil.
func (b Block) At(path string) any {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		return b[name]
	}
	return First(b[name]).At(rest)
}

// First is the first of some blocks, or nil.
func First(blocks any) Block {
	if list, ok := blocks.([]any); ok && len(list) > 0 {
		blocks = list[0]
	}
	object, _ := blocks.(map[string]any)
	return object
}

// With is a copy that has other values at some paths. The blocks on the way must exist.
func (b Block) With(set Block) Block {
	edited := Block{}
	maps.Copy(edited, b)
	for path, value := range set {
		name, rest, nested := strings.Cut(path, ".")
		if nested {
			value = map[string]any(First(edited[name]).With(Block{rest: value}))
			if list, ok := edited[name].([]any); ok {
				value = slices.Concat([]any{value}, list[1:])
			}
		}
		if edited[name] = value; value == nil {
			delete(edited, name)
		}
	}
	return edited
}

// Value gives a JSON value as tuples and objects, like one that is written in HCL.
func Value(value any) cty.Value {
	switch value := value.(type) {
	case Block:
		return Value(map[string]any(value))
	case map[string]any:
		members := map[string]cty.Value{}
		for name, member := range value {
			members[name] = Value(member)
		}
		return cty.ObjectVal(members)
	case []any:
		var elements []cty.Value
		for _, element := range value {
			elements = append(elements, Value(element))
		}
		return cty.TupleVal(elements)
	case string:
		if value == Unknown {
			return cty.DynamicVal
		}
		return cty.StringVal(value)
	case float64:
		return cty.NumberFloatVal(value)
	case bool:
		return cty.BoolVal(value)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// JSON is the inverse of Value. It leaves out the null members of objects.
func JSON(value cty.Value) any {
	switch kind := value.Type(); {
	case !value.IsKnown():
		return Unknown
	case value.IsNull():
		return nil
	case kind == cty.String:
		return value.AsString()
	case kind == cty.Bool:
		return value.True()
	case kind == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return number
	case kind.IsObjectType() || kind.IsMapType():
		members := map[string]any{}
		for name, member := range value.AsValueMap() {
			if !member.IsNull() {
				members[name] = JSON(member)
			}
		}
		return members
	}
	elements := []any{}
	for _, element := range value.AsValueSlice() {
		elements = append(elements, JSON(element))
	}
	return elements
}
