package explain_test

import (
	"path/filepath"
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
