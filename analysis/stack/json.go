package stack

import (
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/rawjson"
	"planwalk/model"
)

// JSON is display.JSON of an object with its secrets hidden, but for white space. Most attributes of a real plan hold no secret
// and are JSON already, so their text is passed on without building them.
func JSON(a *Stack, object model.Lazy) json.RawMessage {
	var attributes []model.PackedAttribute
	if packed := object.Packed(); packed != nil {
		attributes = packed.Attributes()
	}
	size := 0
	for _, attribute := range attributes {
		if size += len(attribute.Name) + len(attribute.JSON) + len(`"":,`); !a.standsAsItIs(attribute.Name) {
			attributes = nil
			break
		}
	}
	if attributes == nil {
		return display.JSON(a.Secrets.Mask(object.Glance()))
	}
	out := append(make([]byte, 0, size+64), '{')
	for _, attribute := range attributes {
		text := attribute.JSON
		switch {
		case text == nil && !attribute.Value.IsKnown():
			continue
		case text == nil:
			text = display.JSON(a.Secrets.Mask(attribute.Value))
		case !rawjson.IsPlain(text, a.standsAsItIs):
			text = display.JSON(a.Secrets.Mask(rawjson.Value(text, nil, nil)))
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(append(out, '"'), attribute.Name...), `":`...), text...)
	}
	return append(out, '}')
}

// standsAsItIs reports whether a text holds no secret, and nothing that would be escaped or normalised.
func (a *Stack) standsAsItIs(text string) bool {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) && (display.Safe(text) != text || cty.NormalizeString(text) != text) {
		return false
	}
	return !a.Secrets.Contains(text)
}
