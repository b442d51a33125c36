// Package changes reads a plan: the note beside each change, the parts that change no resource, the changes that a value
// reaches, and how a what-if's plan differs from the one that was opened.
package changes

import (
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/model"
)

// Note says in a few words what a change's symbol does not: its reason, its move, its doubt.
func Note(a *analysis.Analysis, change *model.Change) string { return note(a, change, false) }

// NoteBesideKind is Note for where the verb of the change's kind is shown, which tells what may be replaced.
func NoteBesideKind(a *analysis.Analysis, change *model.Change) string { return note(a, change, true) }

func note(a *analysis.Analysis, change *model.Change, verbSaysSo bool) string {
	var notes []string
	if change.MovedFrom != nil {
		notes = append(notes, "moved from "+a.Address(*change.MovedFrom))
	}
	if change.Importing {
		notes = append(notes, "imported")
	}
	if change.MayReplace && !verbSaysSo {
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
	if risk.LosesData(change) {
		notes = append(notes, risk.DataWords(change))
	}
	if stops := risk.Stops(change); stops != nil {
		notes = append(notes, "likely stopped to change "+display.List(stops, 3))
	}
	if !change.Certain() {
		notes = append(notes, "not certain: "+change.Doubt)
	}
	return a.Text(strings.Join(notes, "; "))
}

// Doing says in words what a plan does to an object. The change is nil where it leaves the object alone.
func Doing(a *analysis.Analysis, change *model.Change) string {
	if change == nil {
		return "no change"
	}
	return strings.TrimSuffix(display.KindOf(change).Verb()+"; "+Note(a, change), "; ")
}
