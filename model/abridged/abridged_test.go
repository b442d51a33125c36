package abridged

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestAWholeValueFitsWhatItsTextShows(t *testing.T) {
	text := cty.StringVal
	whole := cty.ObjectVal(map[string]cty.Value{"name": text("a"), "size": cty.NumberIntVal(2), "policy": text(`{"a":1,"b":2}`)})
	for name, test := range map[string]struct {
		shown map[string]cty.Value
		want  bool
	}{
		"one attribute, with the rest hidden": {map[string]cty.Value{"name": text("a")}, true},
		"JSON in another layout":              {map[string]cty.Value{"policy": text("{\n \"b\": 2, \"a\": 1\n}")}, true},
		"another value":                       {map[string]cty.Value{"name": text("b")}, false},
		"other JSON":                          {map[string]cty.Value{"policy": text(`{"a":1,"b":3}`)}, false},
	} {
		if shown := Object(test.shown, 2); Fits(shown, whole) != test.want || Hidden(shown) != 2 {
			t.Errorf("%s: fits is %v, with %d hidden", name, !test.want, Hidden(shown))
		}
	}
}
