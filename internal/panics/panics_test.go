package panics

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

func TestOnlyTheLibrariesOwnPanicsAreRecovered(t *testing.T) {
	for name, c := range map[string]struct {
		throw     func()
		recovered bool
	}{
		"inside hcl":         {func() { hcl.Traversal{}.RootName() }, true},
		"misuse of a value":  {func() { cty.DynamicVal.AsString() }, false},
		"index out of range": {func() { _ = strings.Fields("")[1] }, false},
	} {
		var recovered, escaped bool
		func() {
			defer func() { escaped = recover() != nil }()
			defer func() { recovered = Expected(recover()) }()
			c.throw()
		}()
		if recovered != c.recovered || escaped == c.recovered {
			t.Errorf("%s: recovered %v, escaped %v", name, recovered, escaped)
		}
	}
}
