package conform

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/provider"
)

// Alike reports whether a provider may hold the two values to be the same.
func Alike(given, stored cty.Value) bool {
	return model.Same(given, stored) || SameLaxly(given, stored, true)
}

// SameLaxly compares as the old provider SDK does: unset equals empty, and "80" equals 80.
// With partial, given need not name all the attributes of the objects in a sequence, nor keep their order.
func SameLaxly(given, was cty.Value, partial bool) bool {
	given, _ = given.Unmark()
	was, _ = was.Unmark()
	switch {
	case !given.IsKnown() || !was.IsKnown():
		return false
	case model.IsBlank(given) && model.IsBlank(was):
		return true
	case given.IsNull() || was.IsNull() || !model.HasElements(given) || !model.HasElements(was):
		return model.Same(eval.Converted(given, cty.String), eval.Converted(was, cty.String))
	case model.IsMapping(given.Type()) != model.IsMapping(was.Type()):
		return partial && was.LengthInt() == 1 && coversBlock(given, BlockList(was)[0])
	case model.IsMapping(given.Type()):
		return sameAttributes(given, was, partial)
	}
	return sameElements(BlockList(given), BlockList(was), partial, partial || given.Type().IsSetType())
}

// sameAttributes descends into each attribute once, however many differences it holds. More would multiply at each level of nesting.
func sameAttributes(given, was cty.Value, partial bool) bool {
	var compared model.Path
	for _, path := range model.Differences(given, was) {
		switch {
		case len(path) == 0:
		case !path.In(given).IsNull() && path.In(was).IsNull():
			return false
		case !slices.Equal(path[:1], compared):
			if compared = path[:1]; !SameLaxly(compared.In(given), compared.In(was), partial) {
				return false
			}
		}
	}
	return true
}

func sameElements(given, old []cty.Value, partial, anyOrder bool) bool {
	for _, element := range given {
		i := slices.IndexFunc(old, func(was cty.Value) bool {
			if partial && isBlock(element) && isBlock(was) {
				return coversBlock(element, was)
			}
			return SameLaxly(element, was, partial) || partial && coversBlock(element, was)
		})
		if i < 0 || i > 0 && !anyOrder {
			return false
		}
		old = slices.Delete(old, i, i+1)
	}
	return len(old) == 0
}

// coversBlock reports whether every attribute that a block sets is as it was.
func coversBlock(given, was cty.Value) bool {
	if !isBlock(given) || !model.HasElements(was) {
		return false
	}
	for key, value := range model.Elements(given) {
		if !model.IsBlank(value) && !Alike(value, model.Path{key}.In(was)) {
			return false
		}
	}
	return true
}

// Respelling finds the narrowest way in which two values that differ may be the same to a provider: another case, a full link
// for a name, a digest, a fuller version, the same JSON laid out otherwise, or a list in another order.
func Respelling(given, was cty.Value) (provider.Spelling, bool) {
	given, _ = given.Unmark()
	was, _ = was.Unmark()
	now, old := []cty.Value{given}, []cty.Value{was}
	if model.HasElements(given) && model.HasElements(was) && model.IsSequence(given.Type()) && given.LengthInt() == was.LengthInt() {
		if now, old = leftOver(BlockList(given), BlockList(was)); len(now) == 0 {
			return provider.Order, true
		}
	}
	for _, spelling := range provider.Spellings {
		if allPaired(now, old, func(a, b cty.Value) bool {
			written, _ := model.TextOf(a)
			stored, _ := model.TextOf(b)
			return written != "" && stored != "" && spelling.Equates(written, stored)
		}) {
			return spelling, true
		}
	}
	return "", false
}

// MayBeRespelled reports whether two values that differ have a Respelling.
func MayBeRespelled(given, was cty.Value) bool {
	_, found := Respelling(given, was)
	return found && !model.Same(given, was)
}

// leftOver takes from two lists the texts that both have.
func leftOver(a, b []cty.Value) (onlyA, onlyB []cty.Value) {
	without := func(values, others []cty.Value) (rest []cty.Value) {
		count := map[string]int{}
		for _, other := range others {
			if text, ok := model.TextOf(other); ok {
				count[text]++
			}
		}
		for _, value := range values {
			if text, ok := model.TextOf(value); ok && count[text] > 0 {
				count[text]--
			} else {
				rest = append(rest, value)
			}
		}
		return rest
	}
	return without(a, b), without(b, a)
}

// allPaired reports whether each value has a partner of its own among the others.
func allPaired(values, others []cty.Value, match func(a, b cty.Value) bool) bool {
	others = slices.Clone(others)
	for _, value := range values {
		i := slices.IndexFunc(others, func(other cty.Value) bool { return match(value, other) })
		if i < 0 {
			return false
		}
		others[i] = others[0]
		others = others[1:]
	}
	return true
}
