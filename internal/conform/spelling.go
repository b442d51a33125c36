package conform

import (
	"crypto/sha1"
	"encoding/hex"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/model"
)

// IsEmpty reports whether a value is what the old provider SDK stores for an argument that is not set.
func IsEmpty(value cty.Value) bool {
	value, _ = value.Unmark()
	return value.IsNull() || model.HasElements(value) && value.LengthInt() == 0 ||
		value.RawEquals(cty.StringVal("")) || value.RawEquals(cty.False) || value.RawEquals(cty.Zero)
}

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
	case IsEmpty(given) && IsEmpty(was):
		return true
	case given.IsNull() || was.IsNull() || !model.HasElements(given) || !model.HasElements(was):
		return model.Same(lang.Converted(given, cty.String), lang.Converted(was, cty.String))
	case model.IsMapping(given.Type()) != model.IsMapping(was.Type()):
		return partial && was.LengthInt() == 1 && coversBlock(given, BlockList(was)[0])
	case model.IsMapping(given.Type()):
		return !slices.ContainsFunc(model.Differences(given, was), func(path model.Path) bool {
			return len(path) > 0 && (!path.In(given).IsNull() && path.In(was).IsNull() || !SameLaxly(path[:1].In(given), path[:1].In(was), partial))
		})
	}
	return sameElements(BlockList(given), BlockList(was), partial, partial || given.Type().IsSetType())
}

func sameElements(given, old []cty.Value, partial, anyOrder bool) bool {
	for _, element := range given {
		i := slices.IndexFunc(old, func(was cty.Value) bool {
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
	if !model.HasElements(given) || !model.IsMapping(given.Type()) || !model.HasElements(was) {
		return false
	}
	for key, value := range model.Elements(given) {
		if !IsEmpty(value) && !SameLaxly(value, model.Path{key}.In(was), true) {
			return false
		}
	}
	return true
}

func IsJSON(value cty.Value) bool {
	text, _ := model.TextOf(value)
	return strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text))
}

// MayBeRespelled reports whether state holds what providers are known to store for the written text:
// another case, a full link for a name, a digest, a fuller version, or the same JSON laid out otherwise.
func MayBeRespelled(given, was cty.Value) bool {
	if model.HasElements(given) && model.HasElements(was) && given.LengthInt() == was.LengthInt() && model.IsSequence(given.Type()) {
		old := BlockList(was)
		return !slices.ContainsFunc(BlockList(given), func(element cty.Value) bool {
			return given.Type().IsListType() && element.Type() != cty.String || !slices.ContainsFunc(old, func(other cty.Value) bool {
				return given.Type().IsSetType() && model.Same(element, other) || !model.Same(element, other) && MayBeRespelled(element, other)
			})
		})
	}
	written, _ := model.TextOf(given)
	stored, _ := model.TextOf(was)
	if written == "" || stored == "" {
		return false
	}
	digest := sha1.Sum([]byte(written))
	if strings.EqualFold(strings.Trim(written, " \n."), strings.Trim(stored, " \n.")) || stored == hex.EncodeToString(digest[:]) ||
		strings.HasSuffix(stored, "/"+written) || strings.HasSuffix(written, "/"+stored) || strings.HasPrefix(stored, written+".") && isVersion(stored) {
		return true
	}
	return SameJSON(given, was)
}

func SameJSON(given, was cty.Value) bool {
	written, _ := model.TextOf(given)
	stored, _ := model.TextOf(was)
	var a, b any
	return IsJSON(given) && json.Unmarshal([]byte(written), &a) == nil && json.Unmarshal([]byte(stored), &b) == nil && reflect.DeepEqual(a, b)
}

func isVersion(text string) bool { return strings.Trim(text, "0123456789.") == "" }
