package term

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Entry is one element of a collection, or stands for many.
type Entry struct {
	Key, Value cty.Value
	// When is the condition under which it is present.
	When cty.Value
	// Over is null for one element. Otherwise there is an element for each of those in Over.
	Over cty.Value
}

// Single is the entry for an element that is sure to be there.
func Single(key, value cty.Value) Entry { return Entry{key, value, cty.True, model.Null} }

// IsPlain reports whether the entry is one element, which is sure to be there.
func (e Entry) IsPlain() bool { return e.When == cty.True && e.Over.IsNull() }

// IsNamed reports whether the entry is at most one element, under a key that is known.
func (e Entry) IsNamed() bool { return e.Over.IsNull() && !In(e.Key) }

// Shape is the kind of a collection.
type Shape string

// The shapes. Each is the Name of a Collection.
const (
	// Indexed is a list in which each entry's key is its index.
	Indexed Shape = "indexed"
	// Shifting is a list in which the indexes are not known. Its keys are those that decide the order.
	Shifting Shape = "shifting"
	Set      Shape = "set"
	Map      Shape = "map"
	// Shapeless is for a token of which nothing is known.
	Shapeless Shape = ""
)

// Collect builds a collection. It is an ordinary value where the entries allow.
func Collect(shape Shape, entries []Entry) cty.Value {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.When == cty.False })
	if !slices.ContainsFunc(entries, func(e Entry) bool { return !e.IsPlain() }) && (shape != Shifting || len(entries) < 2) {
		return assemble(shape, entries)
	}
	t := Term{Op: Collection, Name: string(shape), Sure: NotNull}
	for _, e := range entries {
		t.Args = append(t.Args, cty.TupleVal([]cty.Value{e.Key, e.Value, e.When, e.Over}))
	}
	return t.Value()
}

func assemble(shape Shape, entries []Entry) cty.Value {
	named, values := map[string]cty.Value{}, make([]cty.Value, len(entries))
	for i, e := range entries {
		if values[i] = e.Value; shape == Map {
			name, _ := model.TextOf(e.Key)
			named[name] = e.Value
		}
	}
	switch {
	case shape == Map:
		return cty.ObjectVal(named)
	case shape == Set && len(values) == 0:
		return cty.SetValEmpty(cty.String)
	case shape == Set && cty.CanSetVal(values):
		return cty.SetVal(values)
	}
	return cty.TupleVal(values)
}

// Ordered reports whether the order of a collection's elements is known. Terraform sorts keys and sets, which a token does not allow.
func Ordered(collection cty.Value) bool {
	return !HasTokenKeys(collection) || model.Length(collection) < 2
}

// HasTokenKeys reports whether a token is among the keys of a map, or in the members of a set.
func HasTokenKeys(collection cty.Value) bool {
	kind := collection.Type()
	return InUse() && (kind.IsSetType() && In(collection) || model.IsMapping(kind) && model.HasElements(collection) && hasTokenKey(collection))
}

func hasTokenKey(mapping cty.Value) bool {
	if mapping.Type().IsObjectType() {
		for name := range mapping.Type().AttributeTypes() {
			if InText(name) {
				return true
			}
		}
		return false
	}
	for key := range model.Elements(mapping) {
		if name, _ := key.Name(); InText(name) {
			return true
		}
	}
	return false
}

// Entries takes a collection apart. It reports false for a value that is none. Where the number of elements is not known, one entry stands
// for them all, and loop tells its tokens from those of any other loop over the same collection.
func Entries(collection cty.Value, loop string) (Shape, []Entry, bool) {
	t := Of(collection)
	switch {
	case t == nil:
		return plainEntries(collection)
	case t.Op == Collection:
		entries := t.entries()
		for i, e := range entries {
			if !e.Over.IsNull() {
				at := iteration(loop, e.Over)
				e.Key, e.Value = rebind(e.Key, at), rebind(e.Value, at)
			}
			if Shape(t.Name) == Shifting {
				e.Key = Term{Op: Call, Name: "position", Type: cty.Number, Sure: NotNull, Bound: !e.Over.IsNull(), Args: []cty.Value{Outline(collection), cty.NumberIntVal(int64(i)), cty.StringVal(loop)}}.Value()
			}
			entries[i], entries[i].Value = e, e.Value.WithSameMarks(collection)
		}
		return Shape(t.Name), entries, true
	case t.Op == Choice:
		if shape, entries, ok := choiceEntries(collection, loop); ok {
			return shape, entries, true
		}
	}
	over, marks := collection.Unmark()
	e := Entry{Key: iteration(loop, over), When: cty.True, Over: over}
	if e.Value = partOf(over, e.Key).WithMarks(marks); t.Type.IsSetType() {
		e.Key = e.Value
		return Set, []Entry{e}, true
	}
	return Shapeless, []Entry{e}, true
}

func iteration(loop string, over cty.Value) cty.Value {
	return Term{Source: Iteration, Name: loop, Sure: NotNull, Bound: true, Args: []cty.Value{over}}.Value()
}

func (t *Term) entries() []Entry {
	entries := make([]Entry, len(t.Args))
	for i, packed := range t.Args {
		parts := packed.AsValueSlice()
		entries[i] = Entry{parts[0], parts[1], parts[2], parts[3]}
	}
	return entries
}

func plainEntries(collection cty.Value) (shape Shape, entries []Entry, ok bool) {
	switch kind := collection.Type(); {
	case !model.HasElements(collection):
		return Shapeless, nil, false
	case kind.IsSetType():
		shape = Set
	case model.IsMapping(kind):
		shape = Map
	default:
		shape = Indexed
	}
	for key, element := range model.Elements(collection) {
		if entries = append(entries, Single(key.Value(), element)); shape == Set {
			entries[len(entries)-1].Key = element
		}
	}
	return shape, entries, true
}

// choiceEntries joins the entries of all cases by key, so that each is present in the cases that have it.
func choiceEntries(choice cty.Value, loop string) (shape Shape, joined []Entry, ok bool) {
	c, _ := casesOf(choice)
	if outcomesOf(choice) > max(maxOutcomes, len(c.named)+1) {
		return shape, nil, false
	}
	names, byKey := caseNames(c.on, choice), map[model.Key]map[string]Entry{}
	for _, name := range names {
		if c.pick(name) == cty.NilVal {
			continue
		}
		own, entries, ok := Entries(c.pick(name), loop)
		if !ok || len(entries) > 0 && shape != Shapeless && own != shape {
			return shape, nil, false
		}
		for _, e := range entries {
			key, isKey := model.KeyOf(e.Key)
			if !isKey || !e.IsNamed() {
				return shape, nil, false
			}
			if shape = own; byKey[key] == nil {
				byKey[key] = map[string]Entry{}
			}
			byKey[key][name] = e
		}
	}
	for key, inCase := range byKey {
		value, when := cases{on: c.on, named: map[string]cty.Value{}}, cases{on: c.on, named: map[string]cty.Value{}}
		for _, name := range names {
			e, has := inCase[name]
			if !has && c.pick(name) != cty.NilVal {
				e.When = cty.False
			}
			if name == otherwise {
				value.other, when.other = e.Value, e.When
			} else if when.named[name] = e.When; has {
				value.named[name] = e.Value
			}
		}
		present, _ := when.value(true).Unmark()
		joined = append(joined, Entry{key.Value(), value.value(true), present, model.Null})
	}
	slices.SortFunc(joined, func(a, b Entry) int {
		left, _ := model.KeyOf(a.Key)
		right, _ := model.KeyOf(b.Key)
		return left.Compare(right)
	})
	return shape, joined, true
}

// Outline is all that decides which elements a collection has, without their values.
func Outline(collection cty.Value) cty.Value {
	t := Of(collection)
	if t == nil || t.Op != Collection {
		return collection
	}
	entries := t.entries()
	for i := range entries {
		entries[i].Value = model.Null
	}
	return Collect(Shape(t.Name), entries)
}

// rebind is what a value that stands for many is at one of them.
func rebind(value, at cty.Value) cty.Value {
	return Replace(value, func(text cty.Value) cty.Value {
		var rebound strings.Builder
		for piece, t := range Pieces(text.AsString()) {
			if t != nil && t.Bound {
				piece = Term{Op: Call, Name: instanceCall, Type: t.Type, Sure: t.Sure, Args: []cty.Value{cty.StringVal(piece), at}}.Value().AsString()
			}
			rebound.WriteString(piece)
		}
		return cty.StringVal(rebound.String())
	})
}

const instanceCall = "at"

// Possible lists every element that a collection may have, in some order. It reports false for a token whose entries are not known.
func Possible(collection cty.Value) (cty.Value, bool) {
	shape, entries, ok := Entries(collection, "")
	if !ok || shape == Shapeless && len(entries) > 0 {
		return collection, false
	}
	return assemble(Indexed, entries), true
}

// Settled turns each list in a value of which only the order is not known into an ordinary one.
func Settled(value cty.Value) cty.Value {
	if !Any(value, func(t *Term) bool { return t.Op == Collection }) {
		return value
	}
	return Replace(value, func(text cty.Value) cty.Value {
		if t := Of(text); t != nil && t.Op == Collection && !slices.ContainsFunc(t.entries(), func(e Entry) bool { return !e.IsPlain() }) {
			return Settled(assemble(Indexed, t.entries()))
		}
		return text
	})
}
