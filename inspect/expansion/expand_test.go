package expansion_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/expansion"
	"planwalk/loader"
	"planwalk/model"
)

func expansionsOf(t *testing.T, input *loader.Input, err error) []*expansion.Expansion {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, analysis.Options{Before: analysis.NoBefore})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	var expansions []*expansion.Expansion
	for _, repeater := range expansion.Repeaters(a.Stack) {
		expansions = append(expansions, expansion.Expand(a.Stack, repeater, model.IntKey(1)))
	}
	return expansions
}

func TestExpandSetsOldBesideNew(t *testing.T) {
	const dir = "../../testdata/cases/count-shift/"
	input, err := loader.Load(t.Context(), loader.Request{Input: dir + "plan.json", ConfigDir: dir + "after"})
	e := expansionsOf(t, input, err)[0]
	var got []string
	for i, member := range e.Members {
		was, now, from := e.Compare(i)
		got = append(got, member.Label+" "+display.Value(was)+" "+display.Value(now)+from)
	}
	want := []string{`[0] "orders" "orders"`, `[1] "refunds" "emails"[2]`, `[2] "emails" "reports"[3]`, `[3] "reports" null`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExpandPutsKeysIntoModulesAndNestedDynamicBlocks(t *testing.T) {
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{
		"after/child/main.tf": {Data: []byte(`variable "name" {}`)},
		"after/main.tf": {Data: []byte(`
variable "pins" {
  default   = { hidden-key = "hunter2-hunter2" }
  sensitive = true
}
resource "acme_wall" "a" {
  count = 2
  dynamic "rule" {
    for_each = { web = [80, 443 + count.index] }
    content {
      dynamic "port" {
        for_each = rule.value
        iterator = p
        content { name = format("%s:%d", rule.key, p.value) }
      }
    }
  }
  dynamic "pin" {
    for_each = var.pins
    content { name = upper(pin.key) }
  }
}
module "m" {
  source   = "./child"
  for_each = toset(["x"])
  name     = upper(each.key)
}`)},
	}, "expand")
	var got []string
	for _, e := range expansionsOf(t, input, err) {
		for i, member := range e.Members {
			for _, argument := range e.Arguments(i) {
				got = append(got, member.Label+" "+argument.Text+" "+display.Value(argument.Value))
			}
		}
	}
	want := []string{
		`["web"][0] format("%s:%d", "web", 80) "web:80"`, `["web"][1] format("%s:%d", "web", 444) "web:444"`,
		`[(sensitive)] upper((sensitive)) (sensitive)`, `["x"] upper("x") "X"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
