package funcs

import (
	"maps"
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Each function here gives what cty's would, but looks only at the top of its arguments.
// It leaves errors, unknown arguments and results past a limit to cty's.

func isOrdered(t cty.Type) bool { return t.IsListType() || t.IsTupleType() }

func presentAnd(v cty.Value, kind func(cty.Type) bool) bool { return present(v) && kind(v.Type()) }

func fitsInOneValue(args []cty.Value) bool {
	count := 0
	for _, arg := range args {
		count += unmarked(arg).LengthInt()
	}
	return count <= maxParts
}

func fastElement(args []cty.Value) (cty.Value, bool) {
	list, position := unmarked(args[0]), unmarked(args[1])
	if !presentAnd(list, isOrdered) || !present(position) || list.LengthInt() == 0 {
		return cty.NilVal, false
	}
	i, accuracy := position.AsBigFloat().Int64()
	size := int64(list.LengthInt())
	return list.Index(cty.NumberIntVal((i%size + size) % size)).WithSameMarks(args...), accuracy == big.Exact
}

func fastKeys(args []cty.Value) (cty.Value, bool) {
	return fromEntries(args[0], func(key, _ cty.Value) cty.Value { return key })
}

func fastValues(args []cty.Value) (cty.Value, bool) {
	return fromEntries(args[0], func(_, value cty.Value) cty.Value { return value })
}

func fromEntries(mapping cty.Value, pick func(key, value cty.Value) cty.Value) (cty.Value, bool) {
	if !presentAnd(mapping, model.IsMapping) || unmarked(mapping).LengthInt() == 0 {
		return cty.NilVal, false
	}
	picked := make([]cty.Value, 0, model.Length(mapping))
	for key, value := range model.Elements(unmarked(mapping)) {
		picked = append(picked, pick(key.Value(), value))
	}
	if mapping.Type().IsMapType() {
		return cty.ListVal(picked).WithSameMarks(mapping), true
	}
	return cty.TupleVal(picked).WithSameMarks(mapping), true
}

func fastContains(args []cty.Value) (cty.Value, bool) {
	position, arePlain := findText(args[0], args[1])
	return cty.BoolVal(position >= 0), arePlain
}

func fastIndex(args []cty.Value) (cty.Value, bool) {
	position, arePlain := findText(args[0], args[1])
	return cty.NumberIntVal(int64(position)), arePlain && position >= 0 && isOrdered(args[0].Type())
}

// findText searches a sequence of plain strings for another, and gives -1 if that is not there.
func findText(sequence, text cty.Value) (position int, arePlain bool) {
	isPlain := func(v cty.Value) bool { return v.Type() == cty.String && !v.IsMarked() && present(v) }
	if !presentAnd(sequence, model.IsSequence) || sequence.IsMarked() || !isPlain(text) {
		return -1, false
	}
	position, wanted := -1, text.AsString()
	for key, v := range model.Elements(sequence) {
		if !isPlain(v) {
			return -1, false
		}
		if position < 0 && v.AsString() == wanted {
			position, _ = key.Index()
		}
	}
	return position, true
}

func fastConcat(args []cty.Value) (cty.Value, bool) {
	// Lists alone must be unified, and without a tuple among them there is nothing to win.
	hasTuple := slices.ContainsFunc(args, func(v cty.Value) bool { return v.Type().IsTupleType() })
	if !hasTuple || !every(args, func(v cty.Value) bool { return presentAnd(v, isOrdered) }) || !fitsInOneValue(args) {
		return cty.NilVal, false
	}
	var all []cty.Value
	for _, arg := range args {
		all = append(all, unmarked(arg).AsValueSlice()...)
	}
	return cty.TupleVal(all).WithSameMarks(args...), true
}

func fastMerge(args []cty.Value) (cty.Value, bool) {
	hasObject := slices.ContainsFunc(args, func(v cty.Value) bool { return v.Type().IsObjectType() })
	if !hasObject || !every(args, func(v cty.Value) bool { return presentAnd(v, model.IsMapping) }) || !fitsInOneValue(args) {
		return cty.NilVal, false
	}
	all := map[string]cty.Value{}
	for _, arg := range args {
		maps.Copy(all, unmarked(arg).AsValueMap())
	}
	return cty.ObjectVal(all).WithSameMarks(args...), true
}

func fastFlatten(args []cty.Value) (cty.Value, bool) {
	var leaves, marked []cty.Value
	visits := 0
	var descend func(v cty.Value) bool
	descend = func(v cty.Value) bool {
		if visits++; visits > maxParts {
			return false
		}
		if v.IsNull() || !model.IsSequence(v.Type()) {
			leaves = append(leaves, v)
			return v.IsKnown() || v.Type() != cty.DynamicPseudoType
		}
		if v.IsMarked() {
			marked = []cty.Value{v}
		}
		return v.IsKnown() && v.Length().IsKnown() && every(unmarked(v).AsValueSlice(), descend)
	}
	if !presentAnd(args[0], model.IsSequence) || !descend(args[0]) {
		return cty.NilVal, false
	}
	return cty.TupleVal(leaves).WithSameMarks(marked...), true
}

// fastDistinct finds repeats by hash, where cty compares every pair.
func fastDistinct(args []cty.Value) (cty.Value, bool) {
	list, marks := args[0].UnmarkDeep()
	if list.IsNull() || !list.IsWhollyKnown() {
		return cty.NilVal, false
	}
	seen := cty.NewValueSet(list.Type().ElementType())
	var kept []cty.Value
	for _, v := range list.Elements() {
		key := v
		if v.RawEquals(cty.Zero) { // Negative zero is equal, but hashes differently.
			key = cty.Zero
		}
		if !seen.Has(key) {
			seen.Add(key)
			kept = append(kept, v)
		}
	}
	return listOf(kept, list.Type().ElementType()).WithMarks(marks), true
}
