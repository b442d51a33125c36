package changes

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
)

// alike compares a value of the older plan with one of the newer, heeding only what both forms give.
func (c comparer) alike(was, now cty.Value) term.Verdict {
	hidesSecret := was.IsMarked() && abridged.IsNotShown(was) || now.IsMarked() && abridged.IsNotShown(now)
	was, _ = was.Unmark()
	now, _ = now.Unmark()
	switch {
	case c.was == predicted && isOpen(was, now, c.now), c.now == predicted && isOpen(now, was, c.was):
		return term.Same
	case hidesSecret && was.IsKnown() && now.IsKnown():
		return term.Unsure
	case abridged.IsNotShown(was) || abridged.IsNotShown(now), model.IsBlank(was) && model.IsBlank(now):
		return term.Same
	case !was.IsKnown() || !now.IsKnown():
		return verdictOf(was.IsKnown() == now.IsKnown())
	case !model.HasElements(was) || !model.HasElements(now):
		return alikePrimitives(was, now)
	case model.IsMapping(was.Type()) && model.IsMapping(now.Type()):
		return c.alikeMappings(was, now)
	}
	worst := term.Same
	gone, come := unmatched(abridged.ElementsOf(was), abridged.ElementsOf(now), func(a, b cty.Value) bool {
		verdict := c.alike(a, b)
		if verdict == term.Unsure {
			worst = verdict
		}
		return verdict != term.Differs
	})
	// Against a prediction, a text is not cut down to what changes, and may lack blocks.
	lacksBlocks := c.was == text && c.now == predicted && len(gone) == 0 || c.now == text && c.was == predicted && len(come) == 0
	return max(worst, verdictOf(len(gone)+len(come) == 0 || lacksBlocks))
}

// isOpen reports whether a predicted value says nothing that the other plan's could contradict.
func isOpen(value, other cty.Value, otherForm form) bool {
	spelled, _ := model.TextOf(value)
	return !value.IsKnown() || value.IsNull() || model.HasElements(value) && value.LengthInt() == 0 || term.InText(spelled) ||
		!other.IsKnown() || otherForm == text && other.IsNull()
}

func alikePrimitives(a, b cty.Value) term.Verdict {
	left, _ := model.TextOf(a)
	right, _ := model.TextOf(b)
	switch {
	case !abridged.Fits(a, b) && !abridged.Fits(b, a):
		return term.Differs
	case abridged.IsMasked(left) || abridged.IsMasked(right):
		return term.Unsure
	}
	return term.Same
}

// sameButForEmpties is model.Same, but for the "", false, 0 and [] that a provider stores in place of null.
func sameButForEmpties(a, b cty.Value) bool {
	if !model.HasElements(a) || !model.HasElements(b) {
		return model.Same(a, b) || model.IsBlank(a) && model.IsBlank(b)
	}
	return !slices.ContainsFunc(model.Differences(a, b), func(path model.Path) bool {
		return !model.IsBlank(path.In(a)) || !model.IsBlank(path.In(b))
	})
}

// unmatched pairs elements off in any order, and gives those of each side that are left.
// It looks first behind the last match, so lists in nearly the same order cost one pass.
func unmatched(a, b []cty.Value, matches func(a, b cty.Value) bool) (onlyA, onlyB []cty.Value) {
	taken, next := make([]bool, len(b)), 0
	for _, element := range a {
		found := false
		for offset := 0; offset < len(b) && !found; offset++ {
			if at := (next + offset) % len(b); !taken[at] && matches(element, b[at]) {
				taken[at], next, found = true, at+1, true
			}
		}
		if !found {
			onlyA = append(onlyA, element)
		}
	}
	for at, element := range b {
		if !taken[at] {
			onlyB = append(onlyB, element)
		}
	}
	return onlyA, onlyB
}

func verdictOf(same bool) term.Verdict {
	if same {
		return term.Same
	}
	return term.Differs
}

func (c comparer) alikeMappings(was, now cty.Value) (worst term.Verdict) {
	for _, key := range keysOf(was, now) {
		a, b := model.Path{key}.In(was), model.Path{key}.In(now)
		if a.IsNull() && abridged.Hidden(was) > 0 || b.IsNull() && abridged.Hidden(now) > 0 {
			continue
		}
		if worst = max(worst, c.alike(a, b)); worst == term.Differs {
			break
		}
	}
	return worst
}

// keysOf lists the keys that any of some values has, in order.
func keysOf(values ...cty.Value) (keys []model.Key) {
	for _, value := range values {
		for key := range model.Elements(value) {
			if key != model.StringKey(model.OpenAttribute) {
				keys = append(keys, key)
			}
		}
	}
	slices.SortFunc(keys, model.Key.Compare)
	return slices.Compact(keys)
}
