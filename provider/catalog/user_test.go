package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

const userSchema = `{"format_version": "1.0", "provider_schemas": {
  "registry.terraform.io/acme/acme": {"resource_schemas": {"acme_widget": {"block": {
    "attributes": {"logins": {"optional": true, "nested_type": {"nesting_mode": "list", "attributes": {
      "user": {"type": "string", "required": true},
      "password": {"type": "string", "optional": true, "sensitive": true}}}}},
    "block_types": {"rule": {"nesting_mode": "set", "min_items": 1, "block": {}}}}}}},
  "registry.terraform.io/acme/null": {"resource_schemas": {"null_resource": {"block": {
    "attributes": {"triggers": {"type": ["map", "string"], "optional": true}}}}}},
  "registry.terraform.io/hashicorp/random": {"resource_schemas": {"random_pet": {"block": {"attributes": {
    "separator": {"type": "string", "optional": true, "computed": true},
    "species": {"type": "string", "optional": true}}}}}}
}}`

func withUserSchema(t *testing.T) *Catalog {
	t.Helper()
	c, err := Builtin().With(strings.NewReader(userSchema))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWithAddsAProvider(t *testing.T) {
	c := withUserSchema(t)
	if p, _ := c.Provider("acme"); p != (Provider{Name: "acme", Namespace: "acme", FromUser: true}) {
		t.Errorf("provider %+v", p)
	}
	login := cty.ObjectWithOptionalAttrs(map[string]cty.Type{"user": cty.String, "password": cty.String}, []string{"password"})
	if f := field(t, c, "acme_widget.logins"); !f.Type.Equals(cty.List(login)) || !f.Sensitive || f.Replace != Unprobed {
		t.Errorf("logins: %+v", f)
	}
	if f := field(t, c, "acme_widget.rule"); f.Nesting != Set || f.MinItems != 1 {
		t.Errorf("rule: %+v", f)
	}
	if c.Schema(model.Managed, "aws_vpc") == nil || Builtin().Schema(model.Managed, "acme_widget") != nil {
		t.Error("With must keep the other providers and leave its receiver alone")
	}
}

func TestWithOutranksABuiltinProvider(t *testing.T) {
	c := withUserSchema(t)
	if f := field(t, c, "random_pet.separator"); f.Replace != Forces || !f.Default.RawEquals(cty.StringVal("-")) {
		t.Errorf("separator lost its facts: %+v", f)
	}
	for _, path := range []string{"random_pet.species", "null_resource.triggers"} {
		if got := field(t, c, path).Replace; got != Unprobed {
			t.Errorf("%s: %v", path, got)
		}
	}
	if c.Schema(model.Managed, "random_id") != nil || !slices.Equal(c.Types("random", model.Managed), []string{"random_pet"}) {
		t.Error("a type that the user's version lacks is still there")
	}
}

func TestWithRefusesBadInput(t *testing.T) {
	block := func(body string) string {
		return `{"provider_schemas": {"a/b/c": {"resource_schemas": {"c_d": {"block": {` + body + `}}}}}}`
	}
	for input, want := range map[string]string{
		``:                               "not the output of",
		`[]`:                             "not the output of",
		`{"format_version": "1.2"}`:      "provider_schemas",
		block(`"attributes": {"x": {}}`): `"x" has no type`,
		block(`"attributes": {"x": {"type": "text"}}`):                "text",
		block(`"attributes": {"x": {"type": ["object", {}, ["y"]]}}`): "invalid type",
		block(`"block_types": {"x": {"nesting_mode": "heap"}}`):       `unknown nesting "heap"`,
	} {
		if _, err := Builtin().With(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", input, err, want)
		}
	}
}
