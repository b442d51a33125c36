package abridged

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Complete fills in what two sides of a change both hide, which is what stays the same, from the whole value of the first.
// It leaves as it is any part that the whole value does not fit, or does not know.
//
//	shown {b = 2, 1 hidden}, other {b = 1, 1 hidden}, whole {a = 0, b = 2}  →  {a = 0, b = 2}, {a = 0, b = 1}
func Complete(shown, other, whole cty.Value) (cty.Value, cty.Value) {
	return place{}.complete(shown, other, whole)
}

func (p place) complete(shown, other, whole cty.Value) (cty.Value, cty.Value) {
	switch {
	case shown.IsMarked() || other.IsMarked() || whole.IsMarked() || !model.HasElements(shown) || !model.HasElements(other) || !model.HasElements(whole):
		if _, isText := model.TextOf(shown); isText && !shown.IsMarked() && whole.Type() == cty.String && whole.IsKnown() && p.fits(shown, whole) {
			return completeText(shown, other, whole)
		}
		return shown, other
	case model.IsMapping(shown.Type()) != model.IsMapping(other.Type()):
		return shown, other
	case !model.IsMapping(shown.Type()):
		return p.completeSequence(shown, other, whole)
	case !model.IsMapping(whole.Type()) && whole.LengthInt() == 1: // A single block is written as a list of one.
		return p.complete(shown, other, ElementsOf(whole)[0])
	case model.IsMapping(whole.Type()):
		return completeMapping(shown, other, whole)
	}
	return shown, other
}

// completeText gives a text back its blanks and its layout.
func completeText(shown, other, whole cty.Value) (cty.Value, cty.Value) {
	text, _ := model.TextOf(shown)
	switch {
	case IsMasked(text): // What is under the mask is somebody's secret.
		return shown, other
	case model.Same(shown, other):
		return whole, whole
	case looksLikeJSON(text) || IsNotShown(shown): // The other side would still hide its keys, and so seem to lack them.
		return shown, other
	}
	return whole, other
}

func completeMapping(shown, other, whole cty.Value) (cty.Value, cty.Value) {
	hidden := Hidden(shown)
	left, right := attributesOf(shown), attributesOf(other)
	inner := place{moreBlocks: hidden > 0}
	for key, part := range model.Elements(whole) {
		name, _ := key.Name()
		switch {
		case has(shown, name) && has(other, name):
			left[name], right[name] = inner.complete(left[name], right[name], part)
		case hidden > 0 && !has(shown, name) && !has(other, name) && part.IsWhollyKnown() && !part.IsNull():
			left[name], right[name] = part, part
		}
	}
	if hidden == 0 {
		return cty.ObjectVal(left), cty.ObjectVal(right)
	}
	// A block hides what its provider filled in as well, so the count seldom comes out even there.
	if added := len(left) - shown.LengthInt(); added == hidden {
		hidden = 0
	}
	return Object(left, hidden), Object(right, hidden)
}

func (p place) completeSequence(shown, other, whole cty.Value) (cty.Value, cty.Value) {
	left, right, all := ElementsOf(shown), ElementsOf(other), ElementsOf(whole)
	positions, ok := p.match(left, all)
	if !ok {
		return shown, other
	}
	taken := make([]bool, len(all))
	for i, at := range positions {
		if at >= 0 {
			taken[at] = true
			if len(left) == len(right) {
				left[i], right[i] = place{}.complete(left[i], right[i], all[at])
			}
		}
	}
	var rest []int
	for at, element := range all {
		if !taken[at] {
			if rest = append(rest, at); !element.IsWhollyKnown() {
				all[at] = cty.StringVal(NotShown)
			}
		}
	}
	return restored(left, all, rest), restored(right, all, rest)
}

// restored puts the hidden elements in the places that are kept for them, or else, as for blocks, at their own positions.
func restored(elements, all []cty.Value, hidden []int) cty.Value {
	for i, element := range elements {
		if len(hidden) > 0 && IsNotShown(element) {
			elements[i], hidden = all[hidden[0]], hidden[1:]
		}
	}
	for _, at := range hidden {
		elements = slices.Insert(elements, min(at, len(elements)), all[at])
	}
	return cty.TupleVal(elements)
}

func attributesOf(mapping cty.Value) map[string]cty.Value {
	if attributes := mapping.AsValueMap(); attributes != nil {
		return attributes
	}
	return map[string]cty.Value{}
}
