package display

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

func spelled(lines []DiffLine) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("\n" + line.String())
	}
	return out.String()
}

func TestDiff(t *testing.T) {
	v := func(value cty.Value) cty.Value { return obj(attributes{"v": value}) }
	a, b, c := str("a"), str("b"), str("c")
	whole := []model.Path{model.Attribute("v")}
	within := func(keys ...model.Key) []model.Path { return []model.Path{whole[0].Join(keys...)} }
	key := model.StringKey
	for _, test := range []struct {
		name          string
		before, after cty.Value
		forcing       []model.Path
		all           bool
		want          string
	}{
		{"create", model.Null, obj(attributes{"id": unknown, "no": model.Null, "tags": v(a), "zones": list(a, b), "none": obj(nil)}), nil, false, `
+ id = (known after apply)
+ none = {}
+ tags.v = "a"
+ zones = ["a", "b"]`},
		{"delete", v(a), model.Null, nil, false, `
- v = "a"`},
		{"no change", v(a), v(a), nil, false, `
  (1 unchanged attribute hidden)`},
		{"show unchanged", v(v(list(a))), v(v(list(a))), nil, true, `
  v.v = ["a"]`},
		{"output", a, b, nil, false, `
~ "a" → "b"`},
		{"changed keys force", v(obj(attributes{"x": a, "y": a})), v(obj(attributes{"x": unknown, "y": a})), whole, false, `
~ v.x = "a" → (known after apply)  # forces replacement
  (1 unchanged attribute hidden)`},
		{"unchanged forcer", v(v(a)), v(v(a)), within(key("v")), false, `
  v.v = "a"  # forces replacement`},
		{"absent forcer", model.Null, obj(nil), whole, false, `
  v = null  # forces replacement`},
		{"secret forcer", v(v(str("x\ny"))), v(hide(v(str("x\nz")))), within(key("v")), false, `
~ v = (sensitive) → (sensitive)  # forces replacement`},
		{"secret whole", hide(v(v(a))), hide(v(v(b))), within(key("v")), false, `
~ (sensitive) → (sensitive)
~ v = (sensitive) → (sensitive)  # forces replacement`},
		{"secret before only", v(list(hide(a))), v(list(a)), whole, false, `
  v = (sensitive)  # forces replacement`},
		{"secret element", v(list(hide(a))), v(list(hide(b))), nil, false, `
~ v[0] = (sensitive) → (sensitive)`},
		{"list shifts", v(list(a, b, c)), v(list(b, c, model.Null)), nil, false, `
- v[0] = "a"
+ v[2] = null
  (2 unchanged attributes hidden)`},
		{"forcing index", v(list(v(a), v(b))), v(list(v(b))), within(model.IntKey(0), key("v")), false, `
~ v[0].v = "a" → "b"  # forces replacement
- v[1].v = "b"`},
		{"set", v(cty.SetVal([]cty.Value{a, b})), v(cty.SetVal([]cty.Value{a, c})), nil, false, `
- v[1] = "b"
+ v[1] = "c"
  (1 unchanged attribute hidden)`},
		{"other kind", v(v(a)), v(list(a)), nil, false, `
~ v = { v = "a" } → ["a"]`},
		{"open object", v(a), obj(attributes{model.OpenAttribute: unknown}), nil, false, `
~ v = "a" → (known after apply)`},
		{"lines", v(str("1\n2\n3\n4\n5\n6\n")), v(str("1\n2\n3\n4\n\x1b\n6\n")), nil, false, `
~ v = (text)
      (2 unchanged lines hidden)
      3
      4
    - 5
    + \u001b
      6`},
		{"line endings", v(str("1\n2")), v(str("1\r\n2\r\n")), nil, false, `
~ v = (text)
      (only line endings differ)`},
		{"JSON", v(str(`{"a":[{"b":1}],"c":2}`)), v(str(`{"c":2,"a":[{"b":3}]}`)), whole, false, `
~ v = (JSON)  # forces replacement
    ~ a[0].b = 1 → 3
      (1 unchanged attribute hidden)`},
		{"JSON layout", v(str(`{"a":1}`)), v(str(`{ "a": 1 }`)), nil, false, `
~ v = (JSON)
      (the same JSON, formatted differently)`},
		{"encoding", v(str("echo hello")), v(str(base64.StdEncoding.EncodeToString([]byte("echo hello")))), nil, false, `
~ v = (text → base64)
      (the same text, encoded differently)`},
	} {
		if got := spelled(Masker{}.Diff(test.before, test.after, test.forcing, test.all)); got != test.want {
			t.Errorf("%s: got%s\nwant%s", test.name, got, test.want)
		}
	}
}

func TestDiffOpensRecordedCloudInit(t *testing.T) {
	data, err := os.ReadFile("../testdata/cases/templatefile-cloudinit/plan.json")
	if err != nil {
		t.Fatal(err)
	}
	type side struct {
		Triggers string `json:"triggers_replace"`
	}
	var plan struct {
		Changes []struct{ Change struct{ Before, After side } } `json:"resource_changes"`
	}
	if err := json.Unmarshal(data, &plan); err != nil {
		t.Fatal(err)
	}
	change := plan.Changes[0].Change
	check(t, []example{{spelled(Masker{}.Diff(str(change.Before.Triggers), str(change.After.Triggers), nil, false)), `
~ (base64, gzip, MIME)
      (3 unchanged lines hidden)
      packages:
        - nginx
    +   - jq`}})
}

func TestASetLosesItsElementsWhole(t *testing.T) {
	rule := func(port int64) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{"port": cty.NumberIntVal(port), "cidr": cty.StringVal("10.0.0.0/8")})
	}
	group := func(rules ...cty.Value) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{"ingress": cty.TupleVal(rules)})
	}
	var got []string
	for _, line := range (Masker{}).DiffWithSchema(group(rule(22), rule(443)), group(rule(443), rule(80)), nil, false, allSets{}) {
		got = append(got, line.String())
	}
	want := []string{`- ingress[0].cidr = "10.0.0.0/8"`, "- ingress[0].port = 22", `+ ingress[1].cidr = "10.0.0.0/8"`, "+ ingress[1].port = 80", "  (1 unchanged attribute hidden)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

type allSets struct{}

func (allSets) IsSet(model.Path) bool    { return true }
func (allSets) IsBlocks(model.Path) bool { return false }
