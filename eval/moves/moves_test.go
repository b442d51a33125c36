package moves_test

import (
	"strings"
	"testing"

	"planwalk/eval/evaltest"
	"planwalk/eval/moves"
	"planwalk/model"
)

func TestObjectsEndWhereTheMovesLead(t *testing.T) {
	moved := func(from, to string) string { return "moved {\n from = " + from + "\n to = " + to + "\n}\n" }
	for _, test := range []struct{ name, config, state, want string }{
		{"a chain that is written backwards", moved("a.b", "a.c") + moved("a.a", "a.b") + `resource "a" "c" {}`, "a.a", "a.c"},
		{"a block takes its instances along", moved("a.a", "a.b") + `resource "a" "b" { count = 2 }`, "a.a[0] a.a[1]", "a.b[0] a.b[1]"},
		{"one instance", moved("a.a[1]", `a.a["x"]`) + `resource "a" "a" { for_each = { x = 1 } }`, "a.a[0] a.a[1]", `a.a[0] a.a["x"]`},
		{"a block that gains count", `resource "a" "a" { count = 1 }`, "a.a", "a.a[0]"},
		{"a block that loses count", `resource "a" "a" {}`, "a.a[0] a.a[1]", "a.a a.a[1]"},
		{"a place that is taken", moved("a.a", "a.b") + `resource "a" "b" {}`, "a.a a.b", "a.a a.b"},
	} {
		state := &model.State{}
		for text := range strings.FieldsSeq(test.state) {
			address, err := model.ParseInstance(text)
			if err != nil {
				t.Fatal(err)
			}
			state.Objects = append(state.Objects, &model.Object{Address: address})
		}
		var got []string
		for _, object := range moves.Apply(evaltest.Inputs(t, evaltest.Tree(test.config), model.Terraform).Config, state, false).Objects {
			got = append(got, object.Address.String())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
