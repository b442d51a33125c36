package display

import (
	"maps"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// pair is an element as it was and as it will be, with null for a side that lacks it.
type pair struct {
	key           model.Key
	before, after cty.Value
	// lone is Added or Removed for an element of a sequence that only one side has.
	lone DiffKind
}

// align matches the elements of two collections, one of which may be null.
// Lists go by position if asked, since that is how forcing paths count.
func align(before, after cty.Value, byPosition, isSet bool) []pair {
	if model.IsMapping(before.Type()) && !before.IsNull() || model.IsMapping(after.Type()) && !after.IsNull() {
		return alignByKey(before, after)
	}
	s := sequences{before: elementsOf(before), after: elementsOf(after)}
	edits := []lcs.Diff{{End: len(s.before), ReplEnd: len(s.after)}}
	if isSet {
		return s.alignAsSets()
	}
	if !byPosition {
		edits = lcs.DiffLines(fingerprints(s.before), fingerprints(s.after))
	}
	for _, edit := range edits {
		s.match(edit.Start - s.i)
		s.match(min(edit.End-edit.Start, edit.ReplEnd-edit.ReplStart))
		for ; s.i < edit.End; s.i++ {
			s.pairs = append(s.pairs, pair{model.IntKey(s.i), s.before[s.i], model.Null, Removed})
		}
		for ; s.j < edit.ReplEnd; s.j++ {
			s.pairs = append(s.pairs, pair{model.IntKey(s.j), model.Null, s.after[s.j], Added})
		}
	}
	s.match(len(s.before) - s.i)
	return s.pairs
}

// sequences walks two lists side by side, i and j being the next element of each.
type sequences struct {
	before, after []cty.Value
	i, j          int
	pairs         []pair
}

func (s *sequences) match(count int) {
	for range count {
		s.pairs = append(s.pairs, pair{key: model.IntKey(s.j), before: s.before[s.i], after: s.after[s.j]})
		s.i, s.j = s.i+1, s.j+1
	}
}

func alignByKey(before, after cty.Value) []pair {
	absent := model.Null
	// A plan's text has a count there instead, and hides only what stays the same.
	if !after.IsNull() && after.IsKnown() && !model.Attribute(model.OpenAttribute).In(after).IsKnown() {
		absent = cty.DynamicVal
	}
	pairs := map[model.Key]pair{}
	for key, element := range shown(before) {
		pairs[key] = pair{key: key, before: element, after: model.Null}
		if !element.IsNull() {
			pairs[key] = pair{key: key, before: element, after: absent}
		}
	}
	for key, element := range shown(after) {
		both, found := pairs[key]
		if !found {
			both = pair{key: key, before: model.Null}
		}
		both.after = element
		pairs[key] = both
	}
	return slices.SortedFunc(maps.Values(pairs), func(a, b pair) int { return a.key.Compare(b.key) })
}

func elementsOf(value cty.Value) []cty.Value {
	var elements []cty.Value
	for _, element := range shown(value) {
		elements = append(elements, element)
	}
	return elements
}

// fingerprints tell secrets apart too. They are compared, never shown.
func fingerprints(elements []cty.Value) []string {
	prints := make([]string, len(elements))
	for i, element := range elements {
		plain, _ := element.UnmarkDeep()
		prints[i] = Value(plain)
	}
	return prints
}

// alignAsSets pairs only equal elements. One of a set has no place to be changed in: it comes or goes, whole.
func (s *sequences) alignAsSets() []pair {
	left := map[string][]int{}
	for j, fingerprint := range fingerprints(s.after) {
		left[fingerprint] = append(left[fingerprint], j)
	}
	kept := map[int]cty.Value{}
	for i, fingerprint := range fingerprints(s.before) {
		if same := left[fingerprint]; len(same) > 0 {
			kept[same[0]], left[fingerprint] = s.before[i], same[1:]
		} else {
			s.pairs = append(s.pairs, pair{model.IntKey(i), s.before[i], model.Null, Removed})
		}
	}
	for j, element := range s.after {
		if was, ok := kept[j]; ok {
			s.pairs = append(s.pairs, pair{key: model.IntKey(j), before: was, after: element})
		} else {
			s.pairs = append(s.pairs, pair{model.IntKey(j), model.Null, element, Added})
		}
	}
	return s.pairs
}
