package model

import (
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"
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
		return value.AsBigFloat().Sign() == 0
	case kind == cty.Bool:
		return value.False()
	}
	return HasElements(value) && value.LengthInt() == 0
}

// Elements yields the parts of a value in order, each with the marks of the whole.
// It yields nothing for a primitive, null or unknown value.
func Elements(value cty.Value) iter.Seq2[Key, cty.Value] {
	return func(yield func(Key, cty.Value) bool) { eachElement(value, yield) } // So small a function is inlined, and a loop over it allocates nothing.
}

func eachElement(value cty.Value, yield func(Key, cty.Value) bool) {
	if !HasElements(value) {
		return
	}
	plain, marks := value.Unmark()
	switch kind := plain.Type(); {
	case kind.IsObjectType():
		names := slices.AppendSeq(make([]string, 0, 16), maps.Keys(kind.AttributeTypes()))
		slices.Sort(names)
		for _, name := range names {
			if !yield(StringKey(name), plain.GetAttr(name).WithMarks(marks)) {
				return
			}
		}
	case kind.IsMapType():
		for elements := plain.ElementIterator(); elements.Next(); {
			if name, element := elements.Element(); !yield(StringKey(name.AsString()), element.WithMarks(marks)) {
				return
			}
		}
	case kind.IsSetType():
		for i, element := range members(plain) {
			if !yield(IntKey(i), element.WithMarks(marks)) {
				return
			}
		}
	default:
		// cty's iterator makes a new number for each element, which is most of what a walk costs. Index does not keep this one.
		position := new(big.Float)
		for i := range plain.LengthInt() {
			if !yield(IntKey(i), plain.Index(cty.NumberVal(position.SetInt64(int64(i)))).WithMarks(marks)) {
				return
			}
		}
	}
}

var sortedSets recent[[]cty.Value]

// members lists a set's elements, for reading only. cty sorts them each time that it is asked, and spells out both sides of each
// comparison, which takes a tenth of a second for a thousand rules of a firewall.
func members(set cty.Value) []cty.Value {
	if set.LengthInt() < 8 {
		return set.AsValueSlice()
	}
	return sortedSets.get(set, cty.Value.AsValueSlice)
}

// Parts is Elements for a search, in which an object's attributes may come in any order. What has no name comes with "".
func Parts(value cty.Value) iter.Seq2[string, cty.Value] {
	return func(yield func(string, cty.Value) bool) { eachPart(value, yield) }
}

func eachPart(value cty.Value, yield func(string, cty.Value) bool) {
	if !value.Type().IsObjectType() || !HasElements(value) {
		eachElement(value, func(key Key, element cty.Value) bool { return yield(key.name, element) })
		return
	}
	for name := range value.Type().AttributeTypes() {
		if !yield(name, value.GetAttr(name)) {
			return
		}
	}
}

// AnyWithin reports whether a value, or a part of it at any depth, passes a test. It is much faster than cty's own walks.
func AnyWithin(value cty.Value, test func(cty.Value) bool) bool {
	if test(value) {
		return true
	}
	for _, part := range Parts(value) {
		if AnyWithin(part, test) {
			return true
		}
	}
	return false
}

var knownTables recent[bool]

// IsWhollyKnown is cty's method of that name, for where a value may be large. Hundreds of stacks may share a table that has a row for each.
func IsWhollyKnown(value cty.Value) bool {
	const mostAttributes = 256
	if value, _ = value.Unmark(); IsMapping(value.Type()) && Length(value) > mostAttributes {
		return knownTables.get(value, arePartsKnown)
	}
	return value.IsKnown() && arePartsKnown(value)
}

func arePartsKnown(value cty.Value) bool {
	for _, part := range Parts(value) {
		if !IsWhollyKnown(part) {
			return false
		}
	}
	return true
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
	case a.Type() == cty.Number && b.Type() == cty.Number && a.AsBigFloat().IsInt(): // cty would spell both out.
		return a.AsBigFloat().Cmp(b.AsBigFloat()) == 0
	case !HasElements(a) || !HasElements(b):
		return a.RawEquals(b)
	case IsMapping(a.Type()) != IsMapping(b.Type()) || a.LengthInt() != b.LengthInt():
		return false
	case a.Type().IsSetType() != b.Type().IsSetType():
		return sameInAnyOrder(inOrder(a), inOrder(b))
	}
	if !IsMapping(a.Type()) {
		return slices.EqualFunc(inOrder(a), inOrder(b), Same)
	}
	for name, part := range Parts(a) {
		if other, has := named(b, name); !has || !Same(part, other) {
			return false
		}
	}
	return true
}

// named gives a part of an object or a map that is known, not null and not marked.
func named(mapping cty.Value, name string) (part cty.Value, has bool) {
	switch kind := mapping.Type(); {
	case kind.IsObjectType() && kind.HasAttribute(name):
		return mapping.GetAttr(name), true
	case kind.IsMapType() && mapping.HasIndex(cty.StringVal(name)).True():
		return mapping.Index(cty.StringVal(name)), true
	}
	return Null, false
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
