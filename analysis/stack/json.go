package stack

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/rawjson"
	"planwalk/model"
)

// JSONSpeller spells one object after another. It is not safe for concurrent use, and must not outlive an evaluation, which may
// learn secrets.
type JSONSpeller struct {
	stack *Stack
	// passed holds, by its name, the last text of an attribute that could stand as it is. Neighbours mostly repeat it.
	passed map[string]*[]byte
	// respelled holds what has become of each text that could not.
	respelled map[string][]byte
}

// NewJSONSpeller hides the secrets of a stack.
func NewJSONSpeller(a *Stack) *JSONSpeller {
	return &JSONSpeller{a, map[string]*[]byte{}, map[string][]byte{}}
}

// Spell is display.JSON of an object with its secrets hidden, but for white space. Most attributes of a real plan hold no secret
// and are JSON already, so their text is passed on without building them.
func (s *JSONSpeller) Spell(object model.Lazy) json.RawMessage {
	secrets, out, namesStand := s.stack.Secrets, append(make([]byte, 0, 1024), '{'), true
	packed := object.Packed()
	isSplit := packed != nil && packed.Attributes(func(attribute model.PackedAttribute) {
		text, last := attribute.JSON, s.passed[string(attribute.Name)]
		if last == nil {
			if last = new([]byte); s.stack.standsAsItIs(string(attribute.Name)) {
				s.passed[string(attribute.Name)] = last
			} else {
				namesStand = false
			}
		}
		switch {
		case text == nil && !attribute.Value.IsKnown():
			return
		case text == nil:
			text = display.JSON(secrets.Mask(attribute.Value))
		case bytes.Equal(text, *last):
		case s.respelled[string(text)] != nil:
			text = s.respelled[string(text)]
		case rawjson.IsPlain(text, s.stack.standsAsItIs):
			*last = text
		default:
			text = display.JSON(secrets.Mask(rawjson.Value(text, nil, nil)))
			s.respelled[string(attribute.JSON)] = text
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(append(out, '"'), attribute.Name...), `":`...), text...)
	})
	if !isSplit || !namesStand {
		return display.JSON(secrets.Mask(object.Glance()))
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
