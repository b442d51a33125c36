package funcs

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// fastJSONDecode reads a document once, where cty reads each part again for every level above it.
// It leaves to cty whatever is faulty or past a limit, and an object that has a name twice.
func fastJSONDecode(args []cty.Value) (cty.Value, bool) {
	if args[0].IsMarked() || !present(args[0]) {
		return cty.NilVal, false
	}
	r := jsonReader{Decoder: jsontext.NewDecoder(strings.NewReader(args[0].AsString()))}
	value, isRead := r.value()
	_, err := r.ReadToken()
	return value, isRead && errors.Is(err, io.EOF) && checkSize(value) == nil
}

type jsonReader struct {
	*jsontext.Decoder
	values int
}

func (r *jsonReader) next() (jsontext.Token, bool) {
	token, err := r.ReadToken()
	r.values++
	return token, err == nil && r.values <= model.MaxValueParts && r.StackDepth() <= model.MaxNesting
}

func (r *jsonReader) value() (cty.Value, bool) {
	token, isRead := r.next()
	switch kind := token.Kind(); {
	case !isRead:
	case kind == 'n':
		return model.Null, true
	case kind == 't' || kind == 'f':
		return cty.BoolVal(token.Bool()), true
	case kind == '"':
		return cty.StringVal(token.String()), true
	case kind == '0' && len(token.String()) <= maxDigits:
		number, err := cty.ParseNumberVal(token.String())
		return number, err == nil
	case kind == '[':
		return r.tuple()
	case kind == '{':
		return r.object()
	}
	return cty.NilVal, false
}

func (r *jsonReader) tuple() (cty.Value, bool) {
	var elements []cty.Value
	for r.PeekKind() != ']' {
		element, isRead := r.value()
		if elements = append(elements, element); !isRead {
			return cty.NilVal, false
		}
	}
	_, err := r.ReadToken()
	return cty.TupleVal(elements), err == nil
}

func (r *jsonReader) object() (cty.Value, bool) {
	attributes := map[string]cty.Value{}
	for r.PeekKind() != '}' {
		token, isRead := r.next()
		if !isRead {
			return cty.NilVal, false
		}
		name := token.String()
		if attributes[name], isRead = r.value(); !isRead || name != cty.NormalizeString(name) {
			return cty.NilVal, false
		}
	}
	_, err := r.ReadToken()
	return cty.ObjectVal(attributes), err == nil
}
