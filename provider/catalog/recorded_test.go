package catalog

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"planwalk/model"
)

type recordedChange struct {
	Address, Type string
	Change        struct {
		Actions       []string
		Before, After map[string]any
		Unknown       map[string]any `json:"after_unknown"`
		ReplacePaths  [][]any        `json:"replace_paths"`
	}
}

// TestAgreesWithRecordedPlans compares the certain verdicts with the replace_paths of real plans.
func TestAgreesWithRecordedPlans(t *testing.T) {
	plans, _ := filepath.Glob("../../testdata/cases/*/plan.json")
	compared := 0
	for _, path := range plans {
		var plan struct {
			Changes []recordedChange `json:"resource_changes"`
		}
		text, err := os.ReadFile(path)
		if err != nil || json.Unmarshal(text, &plan) != nil {
			t.Fatalf("cannot read %s", path)
		}
		for _, c := range plan.Changes {
			for name, f := range Builtin().Schema(model.Managed, c.Type).fieldsOrNone() {
				if forced, changed := c.effect(name); changed && f.Block == nil && (f.Replace == Forces || f.Replace == InPlace) {
					compared++
					if forced != (f.Replace == Forces) {
						t.Errorf("%s: %s.%s is %q in the catalog", path, c.Address, name, f.Replace)
					}
				}
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d changes were compared", compared)
	}
}

func (s *Schema) fieldsOrNone() map[string]*Field {
	if s == nil {
		return nil
	}
	return s.Fields
}

// effect says what an attribute did. A replacement resets every attribute, so there only the named ones count.
func (c recordedChange) effect(name string) (forced, changed bool) {
	if slices.Equal(c.Change.Actions, []string{"update"}) {
		return false, c.Change.Unknown[name] == true || !reflect.DeepEqual(c.Change.Before[name], c.Change.After[name])
	}
	forced = slices.ContainsFunc(c.Change.ReplacePaths, func(path []any) bool { return path[0] == name })
	return forced, forced
}
