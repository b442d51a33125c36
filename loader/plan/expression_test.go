package plan

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestAsWritten(t *testing.T) {
	for listed, want := range map[string]string{
		"a.b[0].id a.b[0] a.b":                  "a.b[0].id",
		"a.b.id a.b a.b":                        "a.b.id a.b",
		"var.names var.name":                    "var.names var.name",
		"module.m[0] module.m":                  "module.m[0]",
		"module.m.o.x module.m.o module.m":      "module.m.o.x",
		"module.m[0].o module.m[0] module.m":    "module.m[0].o module.m",
		`local.m["a"].b local.m["a"] local.m x`: `local.m["a"].b x`,
	} {
		if got := strings.Join(asWritten(strings.Fields(listed)), " "); got != want {
			t.Errorf("%s: got %s, want %s", listed, got, want)
		}
	}
}

func TestBodyTellsBlocksFromArguments(t *testing.T) {
	body := outlineBody{
		"computed": jsontext.Value(`{}`),
		"disk":     jsontext.Value(`[{"size":{"constant_value":1}},{}]`),
		"timeouts": jsontext.Value(`{"create":{"references":["var.wait"]}}`),
	}.sketch()
	if len(body.Attributes) != 1 || len(body.BlocksOf("disk")) != 2 || len(body.BlocksOf("timeouts")) != 1 {
		t.Errorf("got %+v", body)
	}
	if references := body.References(); len(references) != 1 || references[0].Subject() != "var.wait" {
		t.Errorf("references are %+v", references)
	}
}
