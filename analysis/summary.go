package analysis

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/model"
)

// Summary counts the changes by what they do: "2 to create, 1 to replace", or "no changes".
func (a *Analysis) Summary() string {
	verbs := []string{"create", "update", "replace", "delete", "read", "forget", "move", "import"}
	counts := map[string]int{}
	for _, change := range a.Plan.Changes {
		if verb := change.Actions.Verb(); !change.Actions.Is(model.NoOp) {
			if counts[verb]++; !slices.Contains(verbs, verb) {
				verbs = append(verbs, verb)
			}
		}
		if change.MovedFrom != nil {
			counts["move"]++
		}
		if change.Importing {
			counts["import"]++
		}
	}
	var parts []string
	for _, verb := range verbs {
		if counts[verb] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[verb], verb))
		}
	}
	if len(parts) == 0 {
		return "no changes"
	}
	return a.Text(strings.Join(parts, ", "))
}

// Note says in a few words what a change's symbol does not: its reason, its move, its doubt.
func (a *Analysis) Note(change *model.Change) string {
	var notes []string
	if change.MovedFrom != nil {
		notes = append(notes, "moved from "+a.Address(*change.MovedFrom))
	}
	if change.Importing {
		notes = append(notes, "imported")
	}
	if change.MayReplace {
		notes = append(notes, "update or replace")
	}
	if len(change.ReplacePaths) > 0 {
		var paths []string
		for _, path := range change.ReplacePaths {
			paths = append(paths, path.String())
		}
		notes = append(notes, "forced by "+strings.Join(paths, ", "))
	} else if change.Reason != "" {
		notes = append(notes, change.Reason.Words())
	}
	if !change.Certain() {
		notes = append(notes, "not certain: "+change.Doubt)
	}
	return a.Text(strings.Join(notes, "; "))
}
