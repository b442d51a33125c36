package protocol

import (
	"github.com/zclconf/go-cty/cty"
)

// Filled is an object as an apply might have left it, given the plan of its create. Whatever the plan leaves unknown is made up.
//
// If isAlike, each such value is what is written in that place, or else empty. Otherwise it is unlike what is written.
// An answer that is the same for both does not turn on what the cloud fills in.
func Filled(planned, written cty.Value, isAlike bool) cty.Value {
	filled, _ := cty.Transform(planned, func(path cty.Path, value cty.Value) (cty.Value, error) {
		if value.IsKnown() {
			return value, nil
		}
		given, err := path.Apply(written)
		switch isWritten := err == nil && given.IsWhollyKnown() && !given.IsNull() && given.Type().Equals(value.Type()); {
		case isWritten && isAlike:
			return given, nil
		case isAlike && Dotted(path) != "id": // The old SDK takes an object with an empty id to be gone.
			return MadeUp(value.Type(), ""), nil
		case isWritten && given.RawEquals(MadeUp(value.Type(), "made-up")):
			return MadeUp(value.Type(), ""), nil
		}
		return MadeUp(value.Type(), "made-up"), nil
	})
	return filled
}

// MadeUp is a value of a type. With no text, it is the empty one.
func MadeUp(kind cty.Type, text string) cty.Value {
	switch {
	case kind == cty.String:
		return cty.StringVal(text)
	case kind == cty.Number:
		return cty.NumberIntVal(int64(len(text)))
	case kind == cty.Bool:
		return cty.BoolVal(text != "")
	case kind.IsListType() && text != "" && kind.ElementType().IsPrimitiveType():
		return cty.ListVal([]cty.Value{MadeUp(kind.ElementType(), text)})
	case kind.IsListType():
		return cty.ListValEmpty(kind.ElementType())
	case kind.IsSetType() && text != "" && kind.ElementType().IsPrimitiveType():
		return cty.SetVal([]cty.Value{MadeUp(kind.ElementType(), text)})
	case kind.IsSetType():
		return cty.SetValEmpty(kind.ElementType())
	case kind.IsMapType():
		return cty.MapValEmpty(kind.ElementType())
	}
	return cty.NullVal(kind)
}
