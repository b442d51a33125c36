package config

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
)

func TestTheTypeThatConvertTakesIsNoReference(t *testing.T) {
	for source, want := range map[string]int{`convert(var.a, list(string))`: 1, `convert(string, any)`: 1, `concat([], string)`: 1, `convert({}, object({a = optional(bool)}))`: 0} {
		expression, _ := ParseExpression([]byte(source), "", hcl.InitialPos)
		if got := References(expression); len(got) != want {
			t.Errorf("%s has %d references, want %d", source, len(got), want)
		}
	}
}
