package provider

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"planwalk/assets/catalog"
	"planwalk/model"
)

func TestEveryRuleIsAboutARealArgument(t *testing.T) {
	for name, known := range types() {
		schema := cmp.Or(catalog.Builtin().Schema(model.Managed, name), catalog.Builtin().Schema(model.Data, name))
		if schema == nil || known.Seconds != nil && len(known.Seconds) != 3 {
			t.Errorf("%s is not in the catalog, or has %d durations", name, len(known.Seconds))
			continue
		}
		arguments := slices.Concat(slices.Collect(maps.Keys(known.Defaults)), slices.Collect(maps.Keys(known.Spelling)), known.OneSwitch, known.KeepsUnwritten,
			[]string{known.TakesNulls, known.ForcesUnlessEmpty, known.IDFrom, known.AllKnownGiven, known.BecomesBuiltin})
		for _, argument := range arguments {
			if top, _, _ := strings.Cut(argument, "."); top != "" && schema.Fields[top] == nil {
				t.Errorf("%s has no %s", name, top)
			}
		}
		for _, spelling := range known.Spelling {
			if spellings[spelling] == nil {
				t.Errorf("%s: there is no spelling %q", name, spelling)
			}
		}
	}
}
