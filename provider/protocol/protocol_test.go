package protocol

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
)

type values = map[string]cty.Value

var (
	text = cty.StringVal
	rule = &catalog.Schema{Fields: map[string]*catalog.Field{
		"port": {Type: cty.Number, Optional: true}, "id": {Type: cty.String, Computed: true},
	}}
	pair     = cty.Object(map[string]cty.Type{"key": cty.String, "value": cty.String})
	firewall = &catalog.Schema{Fields: map[string]*catalog.Field{
		"open":   {Type: cty.Bool, Optional: true, Computed: true},
		"labels": {Type: cty.List(pair), Optional: true},
		"rule":   {Block: rule, Nesting: catalog.Set},
		"main": {
			Type:     cty.ObjectWithOptionalAttrs(rule.ObjectType().AttributeTypes(), []string{"port", "id"}),
			Optional: true, Computed: true, Members: &catalog.Field{Block: rule},
		},
	}}
)

func shaped(t *testing.T, arguments values) cty.Value {
	t.Helper()
	value, err := Shape(firewall, arguments)
	if err != nil || !value.Type().Equals(firewall.ObjectType()) {
		t.Fatalf("%#v: %v", value, err)
	}
	return value
}

func port(number int64, id ...string) cty.Value {
	members := values{"port": cty.NumberIntVal(number)}
	if id != nil {
		members["id"] = text(id[0])
	}
	return cty.ObjectVal(members)
}

func tuple(elements ...cty.Value) cty.Value { return cty.TupleVal(elements) }

func TestShapeLeavesNullWhatIsNotWritten(t *testing.T) {
	got := shaped(t, values{"labels": tuple(cty.ObjectVal(values{"key": text("a")}))})
	if !got.GetAttr("labels").Index(cty.Zero).GetAttr("value").IsNull() || got.GetAttr("rule").LengthInt() != 0 {
		t.Errorf("got %#v", got)
	}
	for _, wrong := range []values{{"other": cty.True}, {"rule": text("a")}, {"rule": tuple(text("a"))}, {"open": text("a")}} {
		if _, err := Shape(firewall, wrong); err == nil {
			t.Errorf("%#v passed", wrong)
		}
	}
}

func TestProposeKeepsWhatTheProviderComputed(t *testing.T) {
	prior := shaped(t, values{"open": cty.True, "rule": tuple(port(80, "a"), port(443, "b")), "main": port(22, "c")})
	for name, c := range map[string]struct{ written, want values }{
		"edited":  {values{"rule": tuple(port(443), port(81)), "main": port(23)}, values{"open": cty.True, "rule": tuple(port(443, "b"), port(81)), "main": port(23, "c")}},
		"removed": {values{}, values{"open": cty.True}},
	} {
		if got := Propose(firewall, prior, shaped(t, c.written)); !got.RawEquals(shaped(t, c.want)) {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}

func TestOneFillingIsLikeWhatIsWrittenAndOneIsNot(t *testing.T) {
	for _, open := range []cty.Value{cty.True, cty.False} {
		for _, isAlike := range []bool{true, false} {
			got := Filled(shaped(t, values{"open": cty.DynamicVal}), shaped(t, values{"open": open}), isAlike).GetAttr("open")
			if !got.IsKnown() || got.RawEquals(open) != isAlike {
				t.Errorf("written %#v, alike %v: got %#v", open, isAlike, got)
			}
		}
	}
}
