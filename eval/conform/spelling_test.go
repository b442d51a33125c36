package conform

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
)

// A firewall's rules nest like this. A comparison that descends twice at each level would never end.
func TestDeeplyNestedBlocksAreCompared(t *testing.T) {
	nested := func(port, limit cty.Value) cty.Value {
		value := cty.ObjectVal(map[string]cty.Value{"from": port, "to": port, "up_to": limit})
		for range 60 {
			value = cty.ObjectVal(map[string]cty.Value{"statement": cty.TupleVal([]cty.Value{value})})
		}
		return value
	}
	written := nested(cty.StringVal("80"), cty.NumberIntVal(1))
	for _, partial := range []bool{false, true} {
		if !SameLaxly(written, nested(cty.NumberIntVal(80), cty.NumberIntVal(1)), partial) {
			t.Errorf(`partial %v: "80" is not taken for 80`, partial)
		}
		if SameLaxly(written, nested(cty.NumberIntVal(80), cty.NumberIntVal(2)), partial) {
			t.Errorf("partial %v: the innermost edit is missed", partial)
		}
	}
}
