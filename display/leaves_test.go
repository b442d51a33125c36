package display

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

func TestGistNamesTheLeafThatDiffers(t *testing.T) {
	read := func(text string) cty.Value {
		var value ctyjson.SimpleJSONValue
		if err := value.UnmarshalJSON([]byte(text)); err != nil {
			t.Fatal(err)
		}
		return value.Value
	}
	for _, c := range [][3]string{
		{`{"prod": {"size": 400, "zone": "a"}}`, `{"prod": {"size": 470, "zone": "a"}}`, `prod.size 400 → 470`},
		{`{"a": 1, "pitr": []}`, `{"a": 1, "pitr": [{"enabled": true}]}`, `gains pitr = [{ enabled = true }]`},
		{`{"users": {"al": 1, "bo": 2}}`, `{"users": {"al": 1}}`, `loses users.bo`},
		{`{"ports": [1, 2]}`, `{"ports": [1, 3, 4, 2]}`, `ports gains 3, 4`},
		{`{"policy": "{\"Action\": \"get\"}"}`, `{"policy": "{\"Action\": [\"list\", \"get\"]}"}`, `policy.Action gains "list"`},
		{`{"script": "a\nb\nc\n"}`, `{"script": "a\n  x\nc\n"}`, `script "b" → "x"`},
		{`{"script": "a\nb\n"}`, `{"script": "a\nx\ny\n"}`, `script changes in 2 lines`},
		{`{"a": 1, "b": 1, "c": 1, "d": 1}`, `{"a": 2, "b": 2, "c": 2, "d": 2}`, `a 1 → 2, b 1 → 2, c 1 → 2 and 1 more`},
	} {
		if got := Gist(Masker{}.Leaves(nil, read(c[0]), read(c[1]), nil)).String(); got != c[2] {
			t.Errorf("got %s, want %s", got, c[2])
		}
	}
}

func TestNoWordIsCut(t *testing.T) {
	if got := Lit("see aws_instance.node now").Shorten(16).String(); got != "see …" {
		t.Errorf("Shorten gives %q", got)
	}
	if got := Lit("see aws_instance.node now").WrapWhole(8); len(got) != 3 || got[1].String() != "aws_instance.node" {
		t.Errorf("WrapWhole gives %q", got)
	}
}
