package model

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/rawcty"
)

type mark string

// The only cty marks in use. A value with either is hidden.
const (
	Sensitive = mark("sensitive")
	// Unstored marks an ephemeral value, which Terraform keeps out of plans and states.
	Unstored = mark("ephemeral")
)

// Null is the null of no particular type.
var Null = cty.NullVal(cty.DynamicPseudoType)

// IsSequence reports whether values of the type are lists, tuples or sets.
func IsSequence(t cty.Type) bool { return t.IsListType() || t.IsTupleType() || t.IsSetType() }

// IsMapping reports whether values of the type are maps or objects.
func IsMapping(t cty.Type) bool { return t.IsMapType() || t.IsObjectType() }

// HasElements reports whether the value is a collection or structure that is known and not null.
func HasElements(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && (IsSequence(value.Type()) || IsMapping(value.Type()))
}

// IsBlank reports whether a value is one that a provider may store for an argument that is not set: null, "", false, 0, or no elements.
func IsBlank(value cty.Value) bool {
	value, _ = value.Unmark()
	switch kind := value.Type(); {
	case value.IsNull() || !value.IsKnown():
		return value.IsNull()
	case kind == cty.String:
		return value.AsString() == ""
	case kind == cty.Number:
		return rawcty.Number(value).Sign() == 0
	case kind == cty.Bool:
		return value.False()
	}
	return HasElements(value) && value.LengthInt() == 0
}

// Elements yields the parts of a value in order, each with the marks of the whole.
// It yields nothing for a primitive, null or unknown value.
func Elements(value cty.Value) iter.Seq2[Key, cty.Value] {
	return func(yield func(Key, cty.Value) bool) {
		if !HasElements(value) {
			return
		}
		plain, marks := value.Unmark()
		switch kind, i := plain.Type(), 0; {
		case IsMapping(kind):
			names := make([]string, 0, plain.LengthInt())
			for name := range rawcty.Parts(plain) {
				names = append(names, name)
			}
			slices.Sort(names)
			for _, name := range names {
				if !yield(StringKey(name), rawcty.Named(plain, name).WithMarks(marks)) {
					return
				}
			}
		case kind.IsSetType():
			for i, element := range plain.AsValueSlice() {
				if !yield(IntKey(i), element.WithMarks(marks)) {
					return
				}
			}
		default:
			for _, element := range rawcty.Parts(plain) {
				if !yield(IntKey(i), element.WithMarks(marks)) {
					return
				}
				i++
			}
		}
	}
}

// Same reports whether two values hold the same data, whatever their marks and their kinds of collection.
// Two unknowns count as the same. A set equals a sequence with its elements in any order.
func Same(a, b cty.Value) bool {
	a, _ = a.Unmark()
	b, _ = b.Unmark()
	switch {
	case !a.IsKnown() || !b.IsKnown():
		return a.IsKnown() == b.IsKnown()
	case a.IsNull() || b.IsNull():
		return a.IsNull() == b.IsNull()
	case a.Type() == cty.String && b.Type() == cty.String:
		return a.AsString() == b.AsString()
	case isWhole(a) && isWhole(b):
		return rawcty.Number(a).Cmp(rawcty.Number(b)) == 0
	case !HasElements(a) || !HasElements(b):
		return a.RawEquals(b)
	case IsMapping(a.Type()) != IsMapping(b.Type()) || a.LengthInt() != b.LengthInt():
		return false
	case a.Type().IsSetType() != b.Type().IsSetType():
		return sameInAnyOrder(a.AsValueSlice(), b.AsValueSlice())
	}
	if !IsMapping(a.Type()) {
		return slices.EqualFunc(inOrder(a), inOrder(b), Same)
	}
	for name, part := range rawcty.Parts(a) {
		if !rawcty.Has(b, name) || !Same(part, rawcty.Named(b, name)) {
			return false
		}
	}
	return true
}

func isWhole(value cty.Value) bool {
	return rawcty.Number(value) != nil && rawcty.Number(value).IsInt()
}

func inOrder(sequence cty.Value) []cty.Value {
	elements := make([]cty.Value, 0, sequence.LengthInt())
	for _, element := range Elements(sequence) {
		elements = append(elements, element)
	}
	return elements
}

func sameInAnyOrder(a, b []cty.Value) bool {
	for _, element := range a {
		i := slices.IndexFunc(b, func(other cty.Value) bool { return Same(element, other) })
		if i < 0 {
			return false
		}
		b[i] = b[0]
		b = b[1:]
	}
	return true
}

// Differences lists the innermost paths at which two values are not the Same, in order.
func Differences(before, after cty.Value) []Path {
	if Same(before, after) {
		return nil
	}
	comparable := HasElements(before) && HasElements(after) &&
		IsMapping(before.Type()) == IsMapping(after.Type()) &&
		!before.Type().IsSetType() && !after.Type().IsSetType()
	if !comparable {
		return []Path{{}}
	}
	var keys []Key
	for _, side := range []cty.Value{before, after} {
		for key := range Elements(side) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, Key.Compare)
	var paths []Path
	for _, key := range slices.Compact(keys) {
		step := Path{key}
		for _, inner := range Differences(step.In(before), step.In(after)) {
			paths = append(paths, step.Join(inner...))
		}
	}
	if paths == nil { // They differ only in a null against an absent element.
		return []Path{{}}
	}
	return paths
}

// OpenAttribute marks a predicted resource whose full set of attributes only its provider knows.
// Its value is unknown, and so is any attribute that such an object lacks. It is never shown.
const OpenAttribute = "\x00open"

// TextOf gives the text of a known string, whether or not it is secret.
func TextOf(value cty.Value) (string, bool) {
	key, _ := KeyOf(value)
	return key.Name()
}

// Length is the number of a collection's elements, and zero for any other value.
func Length(value cty.Value) int {
	if plain, _ := value.Unmark(); HasElements(plain) {
		return plain.LengthInt()
	}
	return 0
}
