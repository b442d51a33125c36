// Package rawjson keeps the values of a plan or a state as JSON text, and turns them into cty values on demand.
package rawjson

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planwalk/model"
)

// Options skips the search for repeated names, which is much of the cost of reading.
var Options = jsontext.AllowDuplicateNames(true)

// Members calls read for each member of the next object. read must consume the member's value. Null has no members.
func Members(d *jsontext.Decoder, read func(name string) error) error {
	return within(d, '{', '}', func() error {
		name, err := d.ReadToken()
		if err != nil {
			return err
		}
		return read(name.String())
	})
}

// Items calls read for each item of the next array. read must consume the item. Null has no items.
func Items(d *jsontext.Decoder, read func() error) error { return within(d, '[', ']', read) }

func within(d *jsontext.Decoder, opening, closing jsontext.Kind, read func() error) error {
	token, err := d.ReadToken()
	switch {
	case err != nil || token.Kind() == 'n':
		return err
	case token.Kind() != opening:
		return fmt.Errorf("expected %v at %q", opening, d.StackPointer())
	case d.StackDepth() > model.MaxNesting:
		return model.ErrNesting
	}
	for d.PeekKind() != closing {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = d.ReadToken()
	return err
}

// Skip passes over the next value, whatever its size. It goes down as far as a list of resources and
// takes each of those whole, which is faster than going token by token and needs no large buffer.
func Skip(d *jsontext.Decoder) error {
	switch d.PeekKind() {
	case '[':
		return Items(d, func() error { return Skip(d) })
	case '{':
		return Members(d, func(name string) error {
			if name == "resources" && d.PeekKind() == '[' {
				return Items(d, func() error { return skipWhole(d) })
			}
			return Skip(d)
		})
	}
	return skipWhole(d)
}

func skipWhole(d *jsontext.Decoder) error {
	_, err := d.ReadValue()
	return err
}

// Decode reads the next value into a Go value.
func Decode[T any](d *jsontext.Decoder, into *T) error { return json.UnmarshalDecode(d, into) }

// NewDecoder reads text in place.
func NewDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), Options)
}

// CheckNesting refuses valid JSON that is nested past the limit.
func CheckNesting(text []byte) error {
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= model.MaxNesting {
		return nil
	}
	for d := NewDecoder(text); d.PeekKind() != 0; {
		if _, err := d.ReadToken(); err != nil {
			return err
		}
		if d.StackDepth() > model.MaxNesting {
			return model.ErrNesting
		}
	}
	return nil
}

// borrowed is a decoder for one small text. A new one would cost more than the reading.
type borrowed struct {
	jsontext.Decoder
	source bytes.Buffer
}

var decoders = sync.Pool{New: func() any { return new(borrowed) }}

func borrow(text []byte) *borrowed {
	d := decoders.Get().(*borrowed)
	d.source = *bytes.NewBuffer(text)
	d.Reset(&d.source, Options)
	return d
}

func (d *borrowed) giveBack() { decoders.Put(d) }
