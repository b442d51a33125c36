package access

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/payload"
)

// isAbridged reports whether a value is a document of which a plan's text hides a part.
func isAbridged(value cty.Value) bool {
	text, _ := model.TextOf(value)
	return text != abridged.NotShown && strings.Contains(text, abridged.NotShown)
}

// wholeDocument gives an old document the parts that a plan's text hides. They do not change, so the HCL has them.
// It reports false if the HCL does not give what the text shows.
func wholeDocument(was, now, written cty.Value) (cty.Value, bool) {
	var documents [3]cty.Value
	for i, value := range []cty.Value{was, now, written} {
		text, _ := model.TextOf(value)
		document, ok := payload.JSONValue(text)
		if documents[i] = document; !ok {
			return was, false
		}
	}
	if !abridged.Fits(now, written) {
		return was, false
	}
	text, err := ctyjson.SimpleJSONValue{Value: filled(documents[0], documents[1], documents[2])}.MarshalJSON()
	return cty.StringVal(string(text)).WithSameMarks(was, written), err == nil
}

func filled(was, now, whole cty.Value) cty.Value {
	switch {
	case abridged.IsNotShown(was) && abridged.IsNotShown(now):
		return whole
	case !model.HasElements(was) || !model.HasElements(now) || !model.HasElements(whole):
	case model.IsMapping(was.Type()) && model.IsMapping(now.Type()) && model.IsMapping(whole.Type()):
		old, shown := eval.AttributesOf(was), eval.AttributesOf(now)
		for name, part := range eval.AttributesOf(whole) {
			if shown[name] != cty.NilVal && old[name] != cty.NilVal {
				old[name] = filled(old[name], shown[name], part)
			} else if shown[name] == cty.NilVal && old[name] == cty.NilVal && abridged.Hidden(was) > 0 {
				old[name] = part
			}
		}
		delete(old, abridged.NotShown)
		return cty.ObjectVal(old)
	case model.IsSequence(was.Type()) && model.IsSequence(now.Type()) && model.IsSequence(whole.Type()) && now.LengthInt() == whole.LengthInt():
		// The elements that hide something are on both sides, in the same order.
		hides := func(value cty.Value) bool { return strings.Contains(textOf(value), abridged.NotShown) }
		old, shown, all, at := was.AsValueSlice(), now.AsValueSlice(), whole.AsValueSlice(), 0
		for i := range old {
			if !hides(old[i]) {
				continue
			}
			for at < len(shown) && !hides(shown[at]) {
				at++
			}
			if at < len(shown) {
				old[i] = filled(old[i], shown[at], all[at])
				at++
			}
		}
		return cty.TupleVal(old)
	}
	return was
}
