package state

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/loader/rawjson"
	"planwalk/provider"
)

// unwrapAttributes replaces each {"value": V, "type": T} with V. A state file wraps an attribute
// in that way when the provider's schema allows it any type.
func unwrapAttributes(text jsontext.Value, resourceType string) (jsontext.Value, error) {
	if !bytes.Contains(text, []byte(`"value"`)) {
		return text, nil
	}
	if err := rawjson.CheckNesting(text); err != nil {
		return nil, err
	}
	u := unwrapper{d: rawjson.NewDecoder(text), allWrapped: resourceType == provider.Builtin}
	err := u.copyValue()
	return u.out, err
}

type unwrapper struct {
	d   *jsontext.Decoder
	out []byte
	// allWrapped says that any object directly within the resource is a wrapper.
	allWrapped bool
}

func (u *unwrapper) copyValue() error {
	switch u.d.PeekKind() {
	case '{':
		return u.copyObject()
	case '[':
		u.out = append(u.out, '[')
		err := rawjson.Items(u.d, func() error {
			u.separate()
			return u.copyValue()
		})
		u.out = append(u.out, ']')
		return err
	}
	text, err := u.d.ReadValue()
	u.out = append(u.out, text...)
	return err
}

// copyObject tells a wrapper from a block that has the same two attributes by their order:
// a wrapper has its value first, and a block's attributes are sorted.
func (u *unwrapper) copyObject() error {
	start, count, valueFirst := len(u.out), 0, false
	var value, valueType []byte
	u.out = append(u.out, '{')
	err := rawjson.Members(u.d, func(name string) (err error) {
		u.separate()
		if u.out, err = jsontext.AppendQuote(u.out, name); err != nil {
			return err
		}
		u.out = append(u.out, ':')
		from := len(u.out)
		err = u.copyValue()
		switch name {
		case "value":
			value, valueFirst = u.out[from:], count == 0
		case "type":
			valueType = u.out[from:]
		}
		count++
		return err
	})
	u.out = append(u.out, '}')
	if count == 2 && value != nil && (valueFirst || u.allWrapped && u.d.StackDepth() == 1) && isType(valueType) {
		u.out = append(u.out[:start], value...)
	}
	return err
}

func (u *unwrapper) separate() {
	if last := u.out[len(u.out)-1]; last != '{' && last != '[' {
		u.out = append(u.out, ',')
	}
}

// isType reports whether text starts as a cty type does: "string", or ["list", …].
func isType(text jsontext.Value) bool {
	if text.Kind() == '"' {
		_, err := ctyjson.UnmarshalType(text)
		return err == nil
	}
	var parts []jsontext.Value
	return json.Unmarshal(text, &parts) == nil && len(parts) >= 2 && parts[0].Kind() == '"'
}
