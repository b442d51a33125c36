package lesson

import (
	"encoding/json"
	"slices"
	"strings"

	"planwalk/internal/must"
	"planwalk/model"
	"planwalk/provider/catalog"
)

type object = map[string]any

// pretendToApply stands in for a Google Cloud: it stores what Terraform plans, with made-up ids, until the plan is empty.
func (r *recorder) pretendToApply() {
	var waits map[string][]string
	for range 8 {
		plan, _ := r.plan()
		if len(plan.operations()) == 0 {
			return
		}
		if waits == nil {
			waits = r.waits(plan)
		}
		var resources []object
		for _, change := range plan.Changes {
			address, attributes := must.Get(model.ParseInstance(change.Address)), change.Change.After
			fillCollections(attributes, catalog.Builtin().Schema(model.Managed, address.Type))
			id := "projects/acme-shop/made-up/" + attributes["name"].(string)
			attributes["id"], attributes["self_link"] = id, "https://www.googleapis.com/compute/v1/"+id
			var dependencies []string
			for _, op := range waits["create "+change.Address] {
				dependencies = append(dependencies, must.Get(model.ParseInstance(strings.TrimPrefix(op, "create "))).Block().String())
			}
			resources = append(resources, object{
				"module": address.Module.String(), "mode": "managed", "type": address.Type, "name": address.Name,
				"provider": `provider["` + change.Provider + `"]`,
				"instances": []object{{
					"index_key": change.Index, "schema_version": plan.schemaVersion(change.Address), "attributes": attributes,
					"dependencies": dependencies, "sensitive_attributes": sensitivePaths(change.Change.Sensitive, nil),
				}},
			})
		}
		r.Write("terraform.tfstate", must.Get(json.Marshal(object{"version": 4, "lineage": "lesson", "resources": resources})))
	}
	r.t.Fatalf("the plan does not become empty:\n%s", r.Terraform("show", "-no-color", "plan.tfplan"))
}

// fillCollections makes unknown collections empty. The provider would plan null ones as unknown for ever.
func fillCollections(attributes object, schema *catalog.Schema) {
	for name, field := range schema.Fields {
		blocks, _ := attributes[name].([]any)
		switch t := field.ValueType(); {
		case attributes[name] == nil && field.Computed && t.IsMapType():
			attributes[name] = object{}
		case attributes[name] == nil && field.Computed && t.IsCollectionType():
			attributes[name] = []any{}
		case field.Block != nil:
			for _, block := range blocks {
				fillCollections(block.(object), field.Block)
			}
		}
	}
}

func sensitivePaths(mask any, path []object) (paths [][]object) {
	switch mask := mask.(type) {
	case bool:
		if mask {
			paths = append(paths, path)
		}
	case object:
		for name, inner := range mask {
			paths = append(paths, sensitivePaths(inner, append(slices.Clip(path), object{"type": "get_attr", "value": name}))...)
		}
	case []any:
		for i, inner := range mask {
			paths = append(paths, sensitivePaths(inner, append(slices.Clip(path), object{"type": "index", "value": object{"type": "number", "value": i}}))...)
		}
	}
	return paths
}
