package main

import (
	"errors"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/tools/plugin"
)

// fakeProvider plans a type that has one field for each kind of rule.
type fakeProvider struct{ crashes bool }

func fakeSchema() *catalog.Schema {
	optional := func(ty cty.Type) *catalog.Field { return &catalog.Field{Type: ty, Optional: true} }
	return &catalog.Schema{Fields: map[string]*catalog.Field{
		"id":       {Type: cty.String, Computed: true},
		"revision": {Type: cty.Number, Computed: true},
		"name":     {Type: cty.String, Required: true},
		"colour":   {Type: cty.String, Optional: true, Computed: true},
		"note":     optional(cty.String),
		"size":     optional(cty.Number),
		"tier":     optional(cty.String),
		"script":   optional(cty.String),
		"rebuild":  optional(cty.Bool),
		"refused":  optional(cty.String),
		"disk": {Optional: true, Nesting: catalog.List, Block: &catalog.Schema{Fields: map[string]*catalog.Field{
			"kind": optional(cty.String), "label": optional(cty.String),
		}}},
	}}
}

func (fakeProvider) Validate(string, cty.Type, cty.Value) ([]plugin.Objection, error) {
	return []plugin.Objection{{Path: "tier", Text: `expected tier to be one of ["a" "b" "c" "d" "premium"], got probe1`}}, nil
}

func (f fakeProvider) Plan(_ string, _ cty.Type, prior, proposed, config cty.Value) (plugin.Answer, error) {
	if !config.GetAttr("refused").IsNull() {
		return plugin.Answer{}, errors.New("refused")
	}
	planned := proposed.AsValueMap()
	planned["revision"] = cty.UnknownVal(cty.Number)
	if config.GetAttr("colour").IsNull() {
		planned["colour"] = cty.StringVal("red")
	}
	if prior.IsNull() {
		planned["id"] = cty.UnknownVal(cty.String)
		return plugin.Answer{Planned: cty.ObjectVal(planned)}, nil
	}
	before := prior.AsValueMap()
	known := func(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }
	if f.crashes && !before["name"].RawEquals(planned["name"]) {
		return plugin.Answer{}, plugin.ErrCrashed
	}
	a := plugin.Answer{Planned: cty.ObjectVal(planned)}
	for path, forces := range map[string]bool{
		"name":      true,
		"disk.kind": true,
		"size":      known(before["size"]) && known(planned["size"]) && planned["size"].LessThan(before["size"]).True(),
		"tier":      before["tier"].RawEquals(cty.StringVal("premium")),
		"script":    planned["rebuild"].RawEquals(cty.True),
	} {
		if forces && (path != "disk.kind" || !diskKind(before).RawEquals(diskKind(planned))) {
			a.Forcing = append(a.Forcing, path)
		}
	}
	return a, nil
}

func diskKind(object map[string]cty.Value) cty.Value {
	if disks := object["disk"].AsValueSlice(); len(disks) > 0 {
		return disks[0].GetAttr("kind")
	}
	return cty.NullVal(cty.String)
}

func TestProbe(t *testing.T) {
	schema := fakeSchema()
	if err := probe(fakeProvider{}, "fake", schema); err != nil {
		t.Fatal(err)
	}
	want := map[catalog.Forcing][]string{
		catalog.Forces:   {"name", "disk.kind"},
		catalog.InPlace:  {"colour", "note", "rebuild", "disk.label"},
		catalog.Depends:  {"size", "tier", "script", "disk"},
		catalog.Unprobed: {"id", "revision", "refused"},
	}
	for _, n := range newTree(schema).descendants() {
		if !slices.Contains(want[n.Replace], n.path) {
			t.Errorf("%s: %v", n.path, n.Replace)
		}
	}
	if f := schema.Fields["colour"]; !f.Preset || !f.Default.RawEquals(cty.StringVal("red")) {
		t.Errorf("colour: %+v", f)
	}
	if id, revision := schema.Fields["id"], schema.Fields["revision"]; !id.Stable || id.Preset || revision.Stable {
		t.Errorf("id: %+v, revision: %+v", id, revision)
	}
}

func TestNothingIsCertainAfterRepeatedCrashes(t *testing.T) {
	schema := fakeSchema()
	if err := probe(fakeProvider{crashes: true}, "fake", schema); !errors.Is(err, plugin.ErrCrashed) {
		t.Errorf("got %v", err)
	}
	for _, n := range newTree(schema).descendants() {
		if n.Replace == catalog.Forces || n.Replace == catalog.InPlace {
			t.Errorf("%s: %v", n.path, n.Replace)
		}
	}
}
