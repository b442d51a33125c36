package facts

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// NameOf is a value as a map key, or model.AnyKey if it is not known.
func NameOf(value cty.Value) model.Key {
	key, ok := model.KeyOf(value)
	if index, isIndex := key.Index(); isIndex {
		return model.StringKey(strconv.Itoa(index))
	} else if !ok {
		return model.AnyKey
	}
	return key
}

func IsSet(value cty.Value) bool { return value.IsKnown() && !value.IsNull() }

// wrapped is the index that element() really uses.
func wrapped(index, list cty.Value) cty.Value {
	key, _ := model.KeyOf(index)
	list, _ = list.Unmark()
	position, ok := key.Index()
	if !ok || !model.HasElements(list) || list.LengthInt() == 0 {
		return cty.DynamicVal
	}
	length := list.LengthInt()
	return cty.NumberIntVal(int64((position%length + length) % length))
}

// keyAt is the key of a mapping whose value values() puts at a position.
func keyAt(mapping cty.Value, position model.Key) model.Key {
	wanted, ok := position.Index()
	for key := range model.Elements(mapping) {
		if ok && wanted == 0 {
			return key
		}
		wanted--
	}
	return model.AnyKey
}

// stepInto is the step of a path that a key makes into a collection.
func stepInto(collection, key cty.Value) model.Key {
	step := NameOf(key)
	name, _ := step.Name()
	if index, err := strconv.Atoi(name); err == nil && model.IsSequence(collection.Type()) {
		return model.IntKey(index)
	}
	return step
}

// holds reports whether a mapping has a key, whether or not its value is known.
func holds(mapping cty.Value, key model.Key) bool {
	return mapping.IsKnown() && !model.Path{key}.In(mapping).IsNull()
}

func IsEmpty(value cty.Value) bool {
	return value.IsNull() || model.HasElements(value) && model.Length(value) == 0
}

func CommonPrefix(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

// MaxParts is how many changed parts of one argument are traced apart. Past it the argument is traced as a whole.
const MaxParts = 16
