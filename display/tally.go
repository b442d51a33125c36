package display

import (
	"fmt"
	"strings"

	"planwalk/internal/memo"
	"planwalk/model"
)

// This file counts changes by what they do. Every headline, header and box takes its counts and their order from here.

// ChangeKind sorts changes for counting and filtering, the most destructive first.
type ChangeKind uint8

// The kinds of change. Imported and Moved are for an object that has no other.
const (
	NoChange ChangeKind = iota
	Replaced
	Deleted
	PerhapsReplaced
	Updated
	Created
	Read
	Forgotten
	Imported
	Moved
	OtherChange
	ChangeKinds
)

// Verb names the kind.
func (k ChangeKind) Verb() string {
	return [...]string{"no change", "replace", "delete", "update or replace", "update", "create", "read", "forget", "import", "move", "other"}[k]
}

// Sign is Terraform's symbol for the kind, where it has one.
func (k ChangeKind) Sign() string {
	return [...]string{"", "-/+", "-", "~?", "~", "+", "<=", ".", "←", "→", "?"}[k]
}

// KindOf sorts one change.
func KindOf(change *model.Change) ChangeKind {
	switch actions := change.Actions; {
	case actions.Replaces():
		return Replaced
	case change.MayReplace:
		return PerhapsReplaced
	case actions.Is(model.Delete):
		return Deleted
	case actions.Is(model.Update):
		return Updated
	case actions.Is(model.Create):
		return Created
	case actions.Is(model.Read):
		return Read
	case actions.Is(model.Forget):
		return Forgotten
	case !actions.Idle():
		return OtherChange
	case change.Importing:
		return Imported
	case change.MovedFrom != nil:
		return Moved
	}
	return NoChange
}

// Tally holds the number of changes of each kind.
type Tally [ChangeKinds]int

// Add counts one more.
func (c *Tally) Add(change *model.Change) { c[KindOf(change)]++ }

// Traceable counts the changes that have a cause.
func (c *Tally) Traceable() int { return c[Replaced] + c[Deleted] + c[Updated] + c[PerhapsReplaced] }

func (c *Tally) nouns(adjective string) (parts []string) {
	for i, count := range []int{c[Replaced], c[Deleted], c[Updated] + c[PerhapsReplaced]} {
		if count > 0 {
			parts = append(parts, Count(count, adjective+[]string{"replacement", "delete", "update"}[i]))
		}
	}
	return parts
}

// Nouns counts changes that have a cause, with the uncertain ones apart: "4 replacements and 1 possible update".
func Nouns(changes []*model.Change) string {
	var sure, possible Tally
	for _, change := range changes {
		switch {
		case change.Certain() || change.MayReplace && change.SurelyDiffers:
			sure.Add(change)
		default:
			possible.Add(change)
		}
	}
	parts := append(sure.nouns(""), possible.nouns("possible ")...)
	return List(parts, len(parts))
}

// PlanWords spells a plan as Terraform does, in which a move or an import counts beside the action: "2 to create, 1 to move".
// What is in doubt is counted apart, and is no part of "at least", which is said where a gap may hide more. It is empty for no change.
func PlanWords(plan *model.Plan, atLeast bool) string {
	var sure, possible Tally
	var others []*model.Change
	for _, change := range plan.Changes {
		switch kind := KindOf(change); {
		case kind == OtherChange:
			others = append(others, change)
		case kind == Moved || kind == Imported:
		case change.Certain() || kind == PerhapsReplaced && change.SurelyDiffers:
			sure[kind]++
		case kind == Replaced && change.SurelyDiffers:
			sure[PerhapsReplaced]++
		default:
			possible[kind]++
		}
		if change.MovedFrom != nil {
			sure[Moved]++
		}
		if change.Importing {
			sure[Imported]++
		}
	}
	facts := sure.verbs()
	if len(plan.Invocations) > 0 {
		facts = append(facts, fmt.Sprintf("%d to invoke", len(plan.Invocations)))
	}
	for _, alike := range memo.GroupBy(others, func(change *model.Change) string { return change.Actions.Verb() }) {
		facts = append(facts, fmt.Sprintf("%d to %s", len(alike), alike[0].Actions.Verb()))
	}
	var clauses []string
	if facts != nil {
		if clauses = []string{strings.Join(facts, ", ")}; atLeast {
			clauses[0] = "at least " + clauses[0]
		}
	}
	if doubts := possible.verbs(); doubts != nil {
		clauses = append(clauses, "perhaps "+strings.Join(doubts, ", "))
	}
	return strings.Join(clauses, "; ")
}

func (c *Tally) verbs() (parts []string) {
	for _, kind := range []ChangeKind{Created, Updated, PerhapsReplaced, Replaced, Deleted, Read, Forgotten, Moved, Imported} {
		if c[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", c[kind], kind.Verb()))
		}
	}
	return parts
}
