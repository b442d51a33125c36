package display

import (
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// JSON spells the known parts of a value: an unknown attribute is left out, any other unknown is null,
// and a secret is the string "(sensitive)". Keys are sorted.
func JSON(value cty.Value) json.RawMessage { return appendJSON(nil, value) }

func appendJSON(out []byte, value cty.Value) []byte {
	switch kind := value.Type(); {
	case !isKnown(value) || value.IsNull():
		return append(out, "null"...)
	case value.IsMarked():
		return appendJSONString(out, Sensitive)
	case kind == cty.String:
		return appendJSONString(out, value.AsString())
	case kind == cty.Bool:
		return strconv.AppendBool(out, value.True())
	case kind == cty.Number && !value.AsBigFloat().IsInf():
		return append(out, Value(value)...)
	case model.IsMapping(kind):
		return append(appendJSONElements(append(out, '{'), value), '}')
	case model.IsSequence(kind):
		return append(appendJSONElements(append(out, '['), value), ']')
	}
	return appendJSONString(out, Value(value))
}

// isKnown is false for text with a token in it too, unless that is a secret.
func isKnown(value cty.Value) bool {
	return value.IsKnown() && (value.Type() != cty.String || value.IsMarked() || !term.In(value))
}

func appendJSONElements(out []byte, value cty.Value) []byte {
	separator := ""
	for key, element := range shown(value) {
		name, named := key.Name()
		if named && (!isKnown(element) || term.InText(name)) {
			continue
		}
		out, separator = append(out, separator...), ","
		if named {
			out = append(appendJSONString(out, name), ':')
		}
		out = appendJSON(out, element)
	}
	return out
}

// appendJSONString also escapes what encoding/json lets through: DEL, C1 and bidirectional overrides.
func appendJSONString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case isUnsafe(r):
			out = append(out, escape(r)...)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
