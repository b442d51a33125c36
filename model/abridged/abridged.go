// Package abridged describes values of which a plan's text shows only a part, and holds them against whole ones.
//
// A mapping with hidden parts has model.OpenAttribute, whose value is their number. A hidden element of a sequence is NotShown,
// so that the others keep their positions. Within a JSON document, hidden keys are stood in for by the one key NotShown.
package abridged

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Gap is the kind of gap that every plan read from text has.
const Gap model.GapKind = "text"

// Is reports whether a plan was read from its text.
func Is(plan *model.Plan) bool {
	return plan != nil && slices.ContainsFunc(plan.Gaps, func(gap model.Gap) bool { return gap.Kind == Gap })
}

// NotShown stands for a value that the text hides, and NotShownBefore for the old one where such a value changes.
const (
	NotShown       = "(not shown)"
	NotShownBefore = "(not shown, old)"
)

// IsNotShown reports whether the value is one of the two stand-ins.
func IsNotShown(value cty.Value) bool {
	text, _ := model.TextOf(value)
	return text == NotShown || text == NotShownBefore
}

// Uncounted is the number of hidden parts where the text does not give one.
const Uncounted = 1 << 30

// Nothing is an object of which the text shows no part.
var Nothing = Object(map[string]cty.Value{}, Uncounted)

// Object is a mapping that has this many parts besides its attributes. It may alter the map.
func Object(attributes map[string]cty.Value, hidden int) cty.Value {
	if delete(attributes, model.OpenAttribute); hidden > 0 {
		attributes[model.OpenAttribute] = cty.NumberIntVal(int64(hidden))
	}
	return cty.ObjectVal(attributes)
}

// Hidden is the number of parts that a mapping hides.
func Hidden(mapping cty.Value) int {
	if count, ok := model.KeyOf(model.Attribute(model.OpenAttribute).In(mapping)); ok {
		hidden, _ := count.Index()
		return hidden
	}
	if IsNotShown(model.Attribute(NotShown).In(mapping)) {
		return 1
	}
	return 0
}

// IsExact reports whether the text gives a value to the letter. It trims a text of several lines, and lays JSON out anew.
func IsExact(value cty.Value) bool {
	if value.IsMarked() || !value.IsKnown() || IsNotShown(value) || Hidden(value) > 0 {
		return false
	}
	for _, element := range model.Elements(value) {
		if !IsExact(element) {
			return false
		}
	}
	text, _ := model.TextOf(value)
	return !strings.Contains(text, "\n") && !looksLikeJSON(text) && !IsMasked(text)
}

func looksLikeJSON(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}
