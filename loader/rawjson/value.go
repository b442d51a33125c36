package rawjson

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Value converts valid JSON. Without a provider's schema, collections become objects and tuples. No text is null.
func Value(text jsontext.Value, secret, unknown *Mask) cty.Value {
	if len(text) == 0 {
		text = jsontext.Value("null")
	}
	if content, ok := unescaped(text); ok && secret == nil && unknown == nil {
		return cty.StringVal(string(content))
	}
	d := borrow(text)
	defer d.giveBack()
	value, err := readValue(&d.Decoder, secret, unknown)
	if err != nil {
		return cty.DynamicVal
	}
	return value
}

// unescaped gives the content of a JSON string that needs no decoding, as most do not.
func unescaped(text []byte) (content []byte, ok bool) {
	if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' || bytes.IndexByte(text, '\\') >= 0 {
		return nil, false
	}
	return text[1 : len(text)-1], true
}

func readValue(d *jsontext.Decoder, secret, unknown *Mask) (value cty.Value, err error) {
	switch kind := d.PeekKind(); {
	case unknown.isWhole():
		value, err = cty.DynamicVal, skipWhole(d)
	case kind == '{':
		value, err = readObject(d, secret, unknown)
	case kind == '[':
		value, err = readTuple(d, secret, unknown)
	default:
		value, err = readPrimitive(d)
	}
	if secret.isWhole() {
		value = value.Mark(model.Sensitive)
	}
	return value, err
}

func readObject(d *jsontext.Decoder, secret, unknown *Mask) (cty.Value, error) {
	attributes := map[string]cty.Value{}
	for name, part := range unknown.attributes() { // Plan JSON leaves unknown attributes out of the value.
		if part.whole {
			attributes[name] = Value(nil, secret.attributes()[name], part)
		}
	}
	err := Members(d, func(name string) (err error) {
		key := model.StringKey(name)
		attributes[name], err = readValue(d, secret.part(key), unknown.part(key))
		return err
	})
	return cty.ObjectVal(attributes), err
}

func readTuple(d *jsontext.Decoder, secret, unknown *Mask) (cty.Value, error) {
	var items []cty.Value
	err := elements(d, func(key model.Key) error {
		item, err := readValue(d, secret.part(key), unknown.part(key))
		items = append(items, item)
		return err
	})
	return cty.TupleVal(items), err
}

func readPrimitive(d *jsontext.Decoder) (cty.Value, error) {
	token, err := d.ReadToken()
	switch token.Kind() {
	case '"':
		return cty.StringVal(token.String()), err
	case '0':
		return number(token.String()), err
	case 't', 'f':
		return cty.BoolVal(token.Bool()), err
	}
	return model.Null, err
}

// number is exact. One such as 1e100000000 stays text, since printing it would never end.
func number(text string) cty.Value {
	const maxDigits = 1000
	if len(text) <= maxDigits {
		if value, err := cty.ParseNumberVal(text); err == nil && !value.AsBigFloat().IsInf() && !model.IsHugeNumber(value) {
			return value
		}
	}
	return cty.StringVal(text)
}

// IsPlain reports whether valid JSON is spelled as its value would be: keys in order, whole numbers of modest size, and no escape
// that has another form. Each key, string and number must also pass a test.
func IsPlain(text []byte, passes func(string) bool) bool {
	const mostDigits = 15
	switch jsontext.Value(text).Kind() {
	case 'n', 't', 'f':
		return true
	}
	if content, ok := unescaped(text); ok {
		return passes(string(content))
	}
	if bytes.Contains(text, []byte(`\u`)) || bytes.Contains(text, []byte(`\/`)) || bytes.Contains(text, []byte(`\b`)) || bytes.Contains(text, []byte(`\f`)) {
		return false
	}
	d := borrow(text)
	defer d.giveBack()
	lastKeys := make([]string, 0, 8)
	for {
		within, position := d.StackIndex(d.StackDepth())
		token, err := d.ReadToken()
		if err != nil {
			return errors.Is(err, io.EOF)
		}
		switch token.Kind() {
		case '{':
			lastKeys = append(lastKeys, "")
		case '}':
			lastKeys = lastKeys[:len(lastKeys)-1]
		case '0':
			if digits := token.String(); len(digits) > mostDigits || strings.ContainsAny(digits, "-.eE") || !passes(digits) {
				return false
			}
		case '"':
			content := token.String()
			if !passes(content) {
				return false
			}
			if within == '{' && position%2 == 0 {
				if content <= lastKeys[len(lastKeys)-1] {
					return false
				}
				lastKeys[len(lastKeys)-1] = content
			}
		}
	}
}
