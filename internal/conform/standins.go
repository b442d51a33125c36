package conform

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/provider"
	"planwalk/model"
)

// This file compares the values of an imagined apply, where "(id of aws_vpc.main)" stands in for text that only a provider could give.

var standIn = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\((\w+) of (\w+\.[^()]+)\)`) })

func holdsStandIn(text string) bool {
	return strings.Contains(text, " of ") && standIn().MatchString(text)
}

// IsStandIn reports whether a value is one stand-in and nothing more.
func IsStandIn(value cty.Value) bool {
	text, _ := model.TextOf(value)
	return holdsStandIn(text) && standIn().FindString(text) == text
}

// MayStandFor reports whether two values that differ could be the same, once each stand-in has its real text.
func MayStandFor(a, b cty.Value) bool {
	a, _ = a.Unmark()
	b, _ = b.Unmark()
	left, isText := model.TextOf(a)
	right, _ := model.TextOf(b)
	switch {
	case isText:
		return left == right || right != "" && left != "" && textMayStandFor(left, right)
	case !model.HasElements(a) || !model.HasElements(b) || a.LengthInt() != b.LengthInt():
		return model.Same(a, b)
	case a.Type().IsSetType() || b.Type().IsSetType():
		only, others := leftOver(a.AsValueSlice(), b.AsValueSlice())
		return allPaired(only, others, MayStandFor)
	}
	for key, element := range model.Elements(a) {
		if !MayStandFor(element, model.Path{key}.In(b)) {
			return false
		}
	}
	return true
}

func textMayStandFor(a, b string) bool {
	if !holdsStandIn(a) && !holdsStandIn(b) {
		return false
	}
	left, right := standIn().FindAllStringSubmatch(a, -1), standIn().FindAllStringSubmatch(b, -1)
	if slices.Equal(standIn().Split(a, -1), standIn().Split(b, -1)) {
		// Two objects never share an id.
		identifies := func(found []string) bool { return slices.Contains(provider.AssignedOnCreate, found[1]) }
		for i := range left {
			if left[i][2] != right[i][2] && identifies(left[i]) && identifies(right[i]) {
				return false
			}
		}
		return true
	}
	return fits(a, b) || fits(b, a)
}

// fits reports whether text is the pattern with something in place of each stand-in. That has no quote, so it stays within a JSON string.
func fits(pattern, text string) bool {
	parts := standIn().Split(pattern, -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	matches, err := regexp.MatchString(`^`+strings.Join(parts, `[^"]+`)+`$`, text)
	return len(parts) > 1 && (matches || err != nil || standIn().FindString(pattern) == pattern)
}
