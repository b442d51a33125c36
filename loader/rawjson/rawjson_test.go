package rawjson

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/display"
	"planwalk/model"
)

func mask(t *testing.T, text string) *Mask {
	t.Helper()
	read, err := NewPool().Mask(jsontext.Value(text))
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestMasksPickSecretAndUnknownParts(t *testing.T) {
	for _, c := range []struct{ text, secret, unknown, want string }{
		{``, ``, ``, `null`},
		{`[1,"a",true]`, `[false,true]`, ``, `[1, (sensitive), true]`},
		{`{"a":1}`, ``, `{"b":true}`, `{ a = 1, b = (known after apply) }`},
		{`[null,2]`, ``, `[true,false]`, `[(known after apply), 2]`},
		{`{"a":1}`, `true`, ``, `(sensitive)`},
		{`12345678901234567890123`, ``, ``, `12345678901234567890123`},
		{`1e100000000`, ``, ``, `"1e100000000"`},
	} {
		if got := display.Value(Value(jsontext.Value(c.text), mask(t, c.secret), mask(t, c.unknown))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAPoolGathersEachSecretOnce(t *testing.T) {
	pool, secret := NewPool(), mask(t, `{"keys":true,"user":{"pin":true}}`)
	for i := range 2*batchSize + 1 {
		text := `{"keys":["k1",""],"name":"` + strings.Repeat("n", i) + `","user":{"name":"open","pin":4321}}`
		if _, err := pool.Keep(jsontext.Value(text), secret, nil); err != nil {
			t.Fatal(err)
		}
	}
	if got := pool.Secrets(); !slices.Equal(got, []string{"4321", "k1"}) {
		t.Errorf("got %q", got)
	}
}

func TestOneTextUnderTwoMasksGivesTwoValues(t *testing.T) {
	pool, text := NewPool(), jsontext.Value(`"same"`)
	plain, _ := pool.Keep(text, nil, nil)
	hidden, _ := pool.Keep(text, Everything(true), nil)
	copy(text, `"gone"`) // Readers use their buffers again.
	if plain.Get().AsString() != "same" || !hidden.Get().IsMarked() {
		t.Errorf("got %#v and %#v", plain.Get(), hidden.Get())
	}
}

func TestNestingIsLimited(t *testing.T) {
	deep := []byte(strings.Repeat("[", model.MaxNesting+1) + strings.Repeat("]", model.MaxNesting+1))
	if _, err := NewPool().Keep(deep, nil, nil); !errors.Is(err, model.ErrNesting) {
		t.Errorf("Keep: %v", err)
	}
	if err := Skip(NewDecoder(deep)); !errors.Is(err, model.ErrNesting) {
		t.Errorf("Skip: %v", err)
	}
	if err := CheckNesting([]byte("[" + strings.Repeat("[],", 2*model.MaxNesting) + "[]]")); err != nil {
		t.Errorf("a wide list: %v", err)
	}
}
