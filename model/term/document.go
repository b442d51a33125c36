package term

import (
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/model"
)

// documents holds the texts that Document was given.
var documents sync.Map

// Document is JSON that a provider writes from sets, which it sorts. With a token in it, its text is no longer sure, and Compare goes
// by what it says:
//
//	["⟨a⟩", "m"]            the order is not known, and the two may be one
//	"⟨a⟩"                   may stand for a list, and in a list for any number of elements
//	{"⟨a⟩": "", "b": "c"}   a token for a key says that the object may be absent, or hold more
func Document(text string) cty.Value {
	value := cty.StringVal(text)
	if InText(text) {
		documents.Store(value.AsString(), true)
	}
	return value
}

// IsDocument reports whether a text is a Document with a token in it.
func IsDocument(text string) bool {
	_, is := documents.Load(text)
	return is
}

// documents compares two texts by what they say, if one is a Document and the other is JSON.
func (c comparer) documents(now, was string) (Comparison, bool) {
	var a, b ctyjson.SimpleJSONValue
	if !IsDocument(now) && !IsDocument(was) || a.UnmarshalJSON([]byte(now)) != nil || b.UnmarshalJSON([]byte(was)) != nil {
		return Comparison{}, false
	}
	result := c.meanings(a.Value, b.Value)
	if result.Verdict == Same && c.characters(now, was).Verdict != Same { // Layout and order matter to some providers.
		return unsure(cty.StringVal(now), cty.StringVal(was)), true
	}
	return result, true
}

func (c comparer) meanings(now, was cty.Value) Comparison {
	switch {
	case model.IsSequence(now.Type()) || model.IsSequence(was.Type()):
		return c.listings(listed(now), listed(was), unsure(now, was))
	case !model.IsMapping(now.Type()) || !model.IsMapping(was.Type()):
		return c.values(now, was)
	}
	a, b := now.AsValueMap(), was.AsValueMap()
	result := same
	for _, key := range keysOf(merged(a, b)) {
		value, has := a[key.AsString()]
		old, had := b[key.AsString()]
		switch {
		case has && had:
			result = result.worse(c.meanings(value, old))
		case has && mayBeEmpty(value), had && mayBeEmpty(old): // A provider leaves out what is empty.
			result = result.worse(unsure(now, was))
		default:
			result = differs
		}
	}
	if hasTokenKey(now) || hasTokenKey(was) {
		return result.blurred(now, was)
	}
	return result
}

func mayBeEmpty(value cty.Value) bool {
	if model.IsMapping(value.Type()) {
		return !slices.ContainsFunc(keysOf(value.AsValueMap()), func(key cty.Value) bool { return Of(key) == nil })
	}
	return !slices.ContainsFunc(listed(value), func(element cty.Value) bool {
		return IsText(element) || Of(element) == nil && !HasTokenKeys(element)
	})
}

// listed takes a value that stands alone for a list of one.
func listed(value cty.Value) []cty.Value {
	if model.IsSequence(value.Type()) {
		return value.AsValueSlice()
	}
	return []cty.Value{value}
}

func (c comparer) listings(now, was []cty.Value, whole Comparison) Comparison {
	isObject := func(value cty.Value) bool { return model.IsMapping(value.Type()) }
	if !slices.ContainsFunc(now, isObject) && !slices.ContainsFunc(was, isObject) {
		if len(now)+len(was) > 0 && len(now)*len(was) == 0 && mayBeEmpty(cty.TupleVal(slices.Concat(now, was))) {
			return whole
		}
		return c.members(now, was)
	}
	// Objects are not merged, so those that both lists have cancel out.
	was = slices.Clone(was)
	now = slices.DeleteFunc(slices.Clone(now), func(element cty.Value) bool {
		i := slices.IndexFunc(was, element.RawEquals)
		if i >= 0 {
			was = slices.Delete(was, i, i+1)
		}
		return i >= 0
	})
	isOpen := func(value cty.Value) bool { return !isObject(value) || hasTokenKey(value) }
	paired := verdictOf(len(now) == len(was))
	for i := 0; i < len(now) && paired.Verdict != Differs; i++ {
		paired = paired.worse(c.meanings(now[i], was[i]))
	}
	if paired.Verdict == Same {
		return paired
	}
	// They differ if one has an object for sure that the other cannot have.
	lacks := func(others []cty.Value, compare func(element, other cty.Value) Comparison) func(cty.Value) bool {
		return func(element cty.Value) bool {
			return !isOpen(element) && !slices.ContainsFunc(others, func(other cty.Value) bool { return compare(element, other).Verdict != Differs })
		}
	}
	if slices.ContainsFunc(now, lacks(was, c.meanings)) ||
		slices.ContainsFunc(was, lacks(now, func(element, other cty.Value) Comparison { return c.meanings(other, element) })) {
		return differs
	}
	if paired.Verdict == Unsure {
		return paired
	}
	return whole
}
