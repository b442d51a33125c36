package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/model"
)

// Tally counts explained changes in words: "4 replacements and 1 update".
func Tally(explanations []*Explanation) string {
	changes := make([]*model.Change, len(explanations))
	for i, e := range explanations {
		changes[i] = e.Change
	}
	return display.Nouns(changes)
}

// Headline sums a report up: "2 causes explain 47 replacements".
// With atLeast, there may be more changes than it explains.
func (r *Report) Headline(atLeast bool) string {
	counts := Tally(r.Changes)
	if atLeast && slices.ContainsFunc(r.Changes, func(e *Explanation) bool { return e.Change.Certain() }) {
		counts = "at least " + counts
	}
	certain, possible := 0, 0
	for _, group := range r.Groups {
		if group.Certain {
			certain++
		} else if !group.Alternative {
			possible++
		}
	}
	switch {
	case len(r.Changes) == 0:
		return "Nothing is replaced, deleted or updated"
	case possible == 0 && certain == 1:
		return "1 cause explains " + counts
	case possible == 0:
		return display.Count(certain, "cause") + " explain " + counts
	case certain == 0:
		return display.Count(possible, "possible cause") + " for " + counts
	default:
		return fmt.Sprintf("%d certain and %s for %s", certain, display.Count(possible, "possible cause"), counts)
	}
}

// Sentence is a cause as a clause: "var.image changed".
func (r *Root) Sentence() string { return r.Subject + " " + r.Detail }

// Summary says in a line why the object changes: "Replaced because var.image changed".
func (e *Explanation) Summary() string {
	verb := participles[e.Change.Actions.Verb()]
	return strings.ToUpper(verb[:1]) + verb[1:] + " because " + e.Reason()
}

// Reason is what follows "because" in the Summary.
func (e *Explanation) Reason() string {
	var clauses []string
	shift := ""
	for i, cause := range e.Causes {
		switch {
		case !cause.Certain && i > 0:
		case cause.Kind == IndexShift:
			shift = "the items of " + cause.Subject + " slid to other count indexes"
		default:
			clauses = addNew(clauses, []string{cmp.Or(cause.Rename, cause.Root).Sentence()})
		}
	}
	// A shift is how an edit does harm, so it is told after the edit.
	reasons := slices.DeleteFunc([]string{display.List(clauses, 2), shift}, func(text string) bool { return text == "" })
	return strings.Join(reasons, ", and ")
}

var participles = map[string]string{
	"create": "created", "delete": "deleted", "update": "updated", "replace": "replaced", "read": "read during apply", "forget": "forgotten",
}

// EffectOf says what a change does to its object: "is replaced". It is "" for one that does nothing.
func EffectOf(change *model.Change) string {
	if participle, acts := participles[change.Actions.Verb()]; acts {
		return "is " + participle
	}
	return ""
}

const ForcesReplacement = "forces replacement"
