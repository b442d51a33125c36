package stream

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"planwalk/display"
)

// WriteJSON streams a document by the rules of encoding/json, which would hold all of it in memory twice.
// It refuses a type with a place for unmasked text, so the first test of a new document finds that.
func (o *Out) WriteJSON(document any) error {
	if fields := Unmasked(reflect.TypeOf(document)); fields != nil {
		return fmt.Errorf("the JSON could hold unmasked text in %s, which is a bug. Please report it", display.List(fields, 3))
	}
	err := json.MarshalWrite(o.buffer, document, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	o.Line(display.Text{})
	return err
}

// Items is an array whose items are written as they are made.
type Items[T any] iter.Seq[T]

// MarshalJSONTo writes the array.
func (items Items[T]) MarshalJSONTo(to *jsontext.Encoder) error {
	err := to.WriteToken(jsontext.BeginArray)
	items(func(item T) bool {
		err = cmp.Or(err, json.MarshalEncode(to, &item))
		return err == nil
	})
	return cmp.Or(err, to.WriteToken(jsontext.EndArray))
}

// Unmasked names the fields of a document that could hold a plain string. A named string type, such as model.Action, is
// taken for a set of fixed words. A type that writes its own JSON is not looked into.
func Unmasked(document reflect.Type) (fields []string) {
	seen := map[reflect.Type]bool{}
	var walk func(kind reflect.Type, path string)
	walk = func(kind reflect.Type, path string) {
		switch {
		case kind == reflect.TypeFor[string]() || kind.Kind() == reflect.Interface:
			fields = append(fields, path)
		case kind.Kind() == reflect.Func && kind.CanSeq():
			walk(kind.In(0).In(0), path)
		case seen[kind] || kind.Implements(reflect.TypeFor[json.MarshalerTo]()):
		case kind.Kind() == reflect.Map:
			walk(kind.Key(), path)
			walk(kind.Elem(), path)
		case kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice || kind.Kind() == reflect.Array:
			walk(kind.Elem(), path)
		case kind.Kind() == reflect.Struct:
			seen[kind] = true
			for i := range kind.NumField() {
				if field := kind.Field(i); field.IsExported() || field.Anonymous {
					walk(field.Type, path+"."+field.Name)
				}
			}
		}
	}
	walk(document, document.Name())
	return fields
}
