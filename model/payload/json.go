package payload

import (
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// JSON reads a text that is one JSON object or array, as encoding/json gives it. Numbers are kept as json.Number, since large ones would round alike.
func JSON(text string) (document any, ok bool) {
	text = strings.TrimSpace(text)
	if text == "" || text[0] != '{' && text[0] != '[' || len(text) > model.MaxDecodedBytes {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&document)
	return document, err == nil && decoder.InputOffset() == int64(len(text))
}

// JSONValue is JSON as a value.
func JSONValue(text string) (cty.Value, bool) {
	if document, ok := JSON(text); ok {
		return fromJSON(document, 0)
	}
	return model.Null, false
}

func fromJSON(parsed any, depth int) (cty.Value, bool) {
	ok := depth <= model.MaxNesting
	switch parsed := parsed.(type) {
	case string:
		return cty.StringVal(parsed), ok
	case bool:
		return cty.BoolVal(parsed), ok
	case json.Number:
		value, err := cty.ParseNumberVal(parsed.String())
		return value, ok && err == nil
	case []any:
		elements := make([]cty.Value, len(parsed))
		for i := 0; ok && i < len(parsed); i++ {
			elements[i], ok = fromJSON(parsed[i], depth+1)
		}
		if ok {
			return cty.TupleVal(elements), true
		}
	case map[string]any:
		attributes := make(map[string]cty.Value, len(parsed))
		for name, element := range parsed {
			if ok {
				attributes[name], ok = fromJSON(element, depth+1)
			}
		}
		if ok {
			return cty.ObjectVal(attributes), true
		}
	}
	return model.Null, ok
}
