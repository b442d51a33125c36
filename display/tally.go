package display

import (
	"fmt"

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

// Nouns spells what has a cause: "4 replacements and 1 update".
func (c *Tally) Nouns() string {
	var parts []string
	for i, count := range []int{c[Replaced], c[Deleted], c[Updated] + c[PerhapsReplaced]} {
		if count > 0 {
			parts = append(parts, Count(count, []string{"replacement", "delete", "update"}[i]))
		}
	}
	return List(parts, len(parts))
}

// PlanWords spells a plan as Terraform does, in which a move or an import counts beside the action: "2 to create", "1 to move".
func PlanWords(plan *model.Plan) (parts []string) {
	var c Tally
	var moves, imports int
	var others []*model.Change
	for _, change := range plan.Changes {
		if c.Add(change); KindOf(change) == OtherChange {
			others = append(others, change)
		}
		if change.MovedFrom != nil {
			moves++
		}
		if change.Importing {
			imports++
		}
	}
	c[Updated], c[Moved], c[Imported] = c[Updated]+c[PerhapsReplaced], moves, imports
	add := func(count int, verb string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", count, verb))
		}
	}
	for _, kind := range []ChangeKind{Created, Updated, Replaced, Deleted, Read, Forgotten, Moved, Imported} {
		add(c[kind], kind.Verb())
	}
	add(len(plan.Invocations), "invoke")
	for _, alike := range memo.GroupBy(others, func(change *model.Change) string { return change.Actions.Verb() }) {
		add(len(alike), alike[0].Actions.Verb())
	}
	return parts
}
