package abridged

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/model"
	"planwalk/model/payload"
)

// Fits reports whether a whole value could be the one of which the text shows a part. What is unknown on either side fits.
func Fits(shown, whole cty.Value) bool { return place{}.fits(shown, whole) }

// FitsAttribute is Fits for one attribute of an object, which may hide whole blocks of that name.
func FitsAttribute(object cty.Value, name string, whole cty.Value) bool {
	return place{moreBlocks: Hidden(object) > 0}.fits(model.Attribute(name).In(object), whole)
}

// place is what a value's surroundings allow.
type place struct {
	// inBlock says that a provider may have filled in attributes that the whole value leaves unset.
	inBlock bool
	// moreBlocks says that the owner hides blocks, which leave no trace in their list.
	moreBlocks bool
}

func (p place) fits(shown, whole cty.Value) bool {
	whole, _ = whole.Unmark()
	switch {
	case shown.IsMarked() || !shown.IsKnown() || !whole.IsKnown() || IsNotShown(shown) || shown.RawEquals(cty.StringVal("***")):
		return true
	case model.IsBlank(shown) && model.IsBlank(whole):
		return true
	case !model.HasElements(shown) || !model.HasElements(whole):
		return fitsPrimitive(shown, whole)
	case model.IsMapping(shown.Type()) && model.IsMapping(whole.Type()):
		return p.fitsMapping(shown, whole)
	}
	_, ok := p.match(ElementsOf(shown), ElementsOf(whole))
	return ok
}

func (p place) fitsMapping(shown, whole cty.Value) bool {
	hides := Hidden(shown) > 0
	for key, part := range model.Elements(shown) {
		name, _ := key.Name()
		other := model.Path{key}.In(whole)
		if IsMasked(name) {
			hides = true
		} else if name != model.OpenAttribute && (!p.inBlock || !model.IsBlank(other)) && !(place{moreBlocks: hides}).fits(part, other) {
			return false
		}
	}
	for key, other := range model.Elements(whole) {
		if name, _ := key.Name(); !hides && !has(shown, name) && other.IsKnown() && !model.IsBlank(other) {
			return false
		}
	}
	return true
}

// maxPairs bounds the search for the elements of a set, which are in no known order.
const maxPairs = 250_000

// match gives, for each element that is shown, its position among the whole ones, or -1 if it is hidden.
func (p place) match(shown, whole []cty.Value) (positions []int, ok bool) {
	areBlocks := p.moreBlocks && !slices.ContainsFunc(whole, func(v cty.Value) bool { return !model.IsMapping(v.Type()) })
	if len(shown) > len(whole) || len(shown) < len(whole) && !areBlocks {
		return nil, false
	}
	positions = slices.Repeat([]int{-1}, len(shown))
	taken, pairs := make([]bool, len(whole)), 0
	for i, element := range shown {
		for j := 0; j < len(whole) && positions[i] < 0 && !IsNotShown(element); j++ {
			at := (i + j) % len(whole) // Its own position comes first.
			if pairs += min(j, 1); pairs > maxPairs {
				return nil, false
			}
			if !taken[at] && (place{inBlock: true}).fits(element, whole[at]) {
				positions[i], taken[at] = at, true
			}
		}
		if positions[i] < 0 && !IsNotShown(element) {
			return nil, false
		}
	}
	return positions, true
}

func fitsPrimitive(shown, whole cty.Value) bool {
	a, isText := textOf(shown)
	b, isOther := textOf(whole)
	if !isText || !isOther {
		return false
	}
	if a == b || strings.Contains(b, "\n") && trimmedLines(a) == trimmedLines(b) {
		return true
	}
	if IsMasked(a) && fitsMasked(trimmedLines(a), trimmedLines(b)) {
		return true
	}
	left, isJSON := payload.JSONValue(a)
	right, isOtherJSON := payload.JSONValue(b)
	return isJSON && isOtherJSON && Fits(left, right)
}

// trimmedLines drops the blanks that Terraform, a log or a comment may have dropped.
func trimmedLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.Join(lines, "\n")
}

func textOf(value cty.Value) (string, bool) {
	if model.IsHugeNumber(value) {
		return "", false
	}
	text, err := convert.Convert(value, cty.String)
	if err != nil || text.IsNull() {
		return "", false
	}
	return text.AsString(), true
}

func has(mapping cty.Value, name string) bool {
	if mapping.Type().IsMapType() {
		return mapping.HasIndex(cty.StringVal(name)).True()
	}
	return mapping.Type().IsObjectType() && mapping.Type().HasAttribute(name)
}

// ElementsOf takes a single block for a list of one.
func ElementsOf(value cty.Value) []cty.Value {
	if model.IsMapping(value.Type()) {
		return []cty.Value{value}
	}
	var elements []cty.Value
	for _, element := range model.Elements(value) {
		elements = append(elements, element)
	}
	return elements
}
