package state

import (
	"slices"
	"strings"
	"testing"

	"planwalk/display"
	"planwalk/loader/rawjson"
	"planwalk/model"
)

func TestBothFormsGiveTheSameObject(t *testing.T) {
	stored, shown := NewReader(rawjson.NewPool()), NewReader(rawjson.NewPool())
	if err := stored.ReadResources(rawjson.NewDecoder([]byte(`[{"module":"module.m[0]","mode":"managed","type":"a_b","name":"c","instances":[
		{"index_key":"k","status":"tainted","deposed":"0a","attributes":{"id":"1","tags":{"pw":"hunter2"}},"dependencies":["module.m.a_b.d"],
		 "sensitive_attributes":[[{"type":"get_attr","value":"tags"},{"type":"index","value":{"value":"pw","type":"string"}}]]}]}]`))); err != nil {
		t.Fatal(err)
	}
	if err := shown.ReadValues(rawjson.NewDecoder([]byte(`{"root_module":{"child_modules":[{"resources":[
		{"address":"module.m[0].a_b.c[\"k\"]","tainted":true,"deposed_key":"0a","values":{"id":"1","tags":{"pw":"hunter2"}},
		 "depends_on":["module.m.a_b.d"],"sensitive_values":{"tags":{"pw":true}}}]}]}}`))); err != nil {
		t.Fatal(err)
	}
	for form, state := range map[string]*model.State{"stored": stored.State(), "shown": shown.State()} {
		object := state.Objects[0]
		if object.Address.String() != `module.m[0].a_b.c["k"]` || !object.Tainted || object.Deposed != "0a" || object.Dependencies[0].String() != "module.m.a_b.d" {
			t.Errorf("%s: got %+v", form, object)
		}
		if got := display.Value(object.Value.Get()); got != `{ id = "1", tags = { pw = (sensitive) } }` || !slices.Equal(state.Secrets, []string{"hunter2"}) {
			t.Errorf("%s: got %s with the secrets %q", form, got, state.Secrets)
		}
	}
}

func TestAWrapperIsToldFromABlockWithTheSameAttributes(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":{"value":[1],"type":["list","number"]}}`: `{"a":[1]}`,
		`{"a":[{"type":"string","value":"x"}]}`:        `{"a":[{"type":"string","value":"x"}]}`,
		`{"a":{"value":"x","type":"CNAME"}}`:           `{"a":{"value":"x","type":"CNAME"}}`,
	} {
		if got, err := unwrapAttributes([]byte(text), "a_b"); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestTerraformDataKeepsItsStoredTypes(t *testing.T) {
	reader := NewReader(rawjson.NewPool())
	if err := reader.ReadResources(rawjson.NewDecoder([]byte(`[{"mode":"managed","type":"terraform_data","name":"a",
		"instances":[{"attributes":{"input":{"value":["x"],"type":["set","string"]}}}]}]`))); err != nil {
		t.Fatal(err)
	}
	if input := reader.State().Objects[0].Value.Get().GetAttr("input"); !input.Type().IsSetType() {
		t.Errorf("got %#v", input)
	}
}

func TestABadDependencyNamesItsObject(t *testing.T) {
	err := NewReader(rawjson.NewPool()).ReadResources(rawjson.NewDecoder([]byte(`[{"mode":"data","type":"a_b","name":"c","instances":[{"dependencies":["["]}]}]`)))
	if err == nil || !strings.Contains(err.Error(), "a dependency of data.a_b.c") {
		t.Errorf("got %v", err)
	}
}
