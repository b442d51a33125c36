package explain_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
)

func TestWhatPlanJSONLacksIsOneCauseForAllInstancesOfAModule(t *testing.T) {
	var deletes []string
	for _, key := range []string{"a", "b", "c"} {
		deletes = append(deletes, `{"address": "module.site[\"`+key+`\"].terraform_data.x[0]", "action_reason": "delete_because_count_index",
			"change": {"actions": ["delete"], "before": {"id": "`+key+`"}}}`, `{"address": "module.site[\"`+key+`\"].terraform_data.kept",
			"change": {"actions": ["no-op"], "before": {"id": "k"}, "after": {"id": "k"}}}`)
	}
	dir := writeFiles(t, t.TempDir(), map[string]string{"plan.json": `{"format_version": "1.2", "resource_changes": [` + strings.Join(deletes, ",") + `],
		"configuration": {"root_module": {"module_calls": {"site": {"source": "./site", "for_each_expression": {"constant_value": {"a": 1, "b": 1, "c": 1}},
		"module": {"resources": [
			{"address": "terraform_data.kept", "mode": "managed", "type": "terraform_data", "name": "kept"},
			{"address": "terraform_data.x", "mode": "managed", "type": "terraform_data", "name": "x", "count_expression": {"references": ["local.wanted"]}}]}}}}}}`})
	groups := why(t, loader.Request{Input: filepath.Join(dir, "plan.json")}, analysis.Options{Before: analysis.NoBefore}).Groups
	if len(groups) != 1 || groups[0].Subject != "module.site.local.wanted" || len(groups[0].Changes) != 3 {
		t.Fatalf("there are %d causes, and the first is %s", len(groups), groups[0].Sentence())
	}
	if effects := groups[0].Effects; len(effects) != 1 || effects[0].Label != "count of module.site.terraform_data.x" {
		t.Errorf("the cause has %d branches, and the first is %s", len(effects), effects[0].Label)
	}
}

// After `terraform state rm terraform_data.a[1]`, a[2] is still the third of the old objects.
func TestAnInstanceThatTheStateLacksShiftsNoOther(t *testing.T) {
	change := func(address, action, before, after string) string {
		return `{"address": "terraform_data.` + address + `", "change": {"actions": ["` + action + `"], "before": ` + before + `, "after": ` + after + `}}`
	}
	const hcl = `
resource "terraform_data" "a" {
  count = 4
  input = count.index == 2 ? "new" : "same"
}
resource "terraform_data" "b" { input = terraform_data.a[2].input }`
	const same, was, now = `{"input": "same"}`, `{"input": "old"}`, `{"input": "new"}`
	dir := writeFiles(t, t.TempDir(), map[string]string{"main.tf": hcl, "plan.json": `{"format_version": "1.2", "resource_changes": [` + strings.Join([]string{
		change("a[0]", "no-op", same, same), change("a[1]", "create", "null", same), change("a[2]", "update", was, now), change("a[3]", "no-op", same, same),
		change("b", "update", was, now),
	}, ",") + `]}`})
	before := writeFiles(t, t.TempDir(), map[string]string{"main.tf": strings.Replace(hcl, `"new"`, `"old"`, 1)})
	report := why(t, loader.Request{Input: filepath.Join(dir, "plan.json")}, analysis.Options{Before: before})
	if all, certain := causesOf(report, "terraform_data.b"); len(all) != 1 || !slices.Equal(certain, []string{"expression main.tf:4"}) {
		t.Errorf("b has the causes %q, of which %q are certain", all, certain)
	}
}
