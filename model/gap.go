package model

import "github.com/hashicorp/hcl/v2"

// Gap is something that an answer lacks. An answer with no gap that hides anything is complete.
type Gap struct {
	Kind GapKind
	// Subject is what is missing or at fault: "var.queues", "module.cluster", "env/prod.tfvars".
	Subject string
	// Subjects has each of them, in a gap that is folded from one or several.
	Subjects []string
	// Detail says what is the matter with it, and Next what the user can do about that.
	Detail, Next string
	// Range is zero when no line is behind it.
	Range hcl.Range
	// Reach lists the blocks and modules that depend on it. It is empty for a gap in the whole answer.
	Reach []Target
	// Hides are the actions that this change may have beyond those listed, because of the gap.
	Hides Verbs
	// IsInherited says that it only follows from a gap of the stack that Subject names.
	IsInherited bool
}

// Message is the gap as a sentence, without its next step.
func (g Gap) Message() string { return g.Subject + ": " + g.Detail }

// GapKind is the kind of a gap, as JSON spells it.
type GapKind string

// The kinds of gap.
const (
	GapVariable      GapKind = "variable"
	GapVariableFile  GapKind = "variable_file"
	GapModule        GapKind = "module"
	GapFile          GapKind = "file"
	GapData          GapKind = "data"
	GapCount         GapKind = "count"
	GapEngine        GapKind = "engine"
	GapProvider      GapKind = "provider"
	GapState         GapKind = "state"
	GapEarlier       GapKind = "earlier"
	GapConfiguration GapKind = "configuration"
	GapFailed        GapKind = "failed"
	GapStanding      GapKind = "standing"
	GapPartial       GapKind = "partial"
	GapUnsupported   GapKind = "unsupported"
	GapStack         GapKind = "stack"
	GapWorkspace     GapKind = "workspace"
	GapEnvironment   GapKind = "environment"
	GapCommand       GapKind = "command"
)

// Hidden is all that the gaps may hide.
func Hidden(gaps []Gap) Verbs {
	var hidden Verbs
	for _, gap := range gaps {
		hidden |= gap.Hides
	}
	return hidden
}

// Verbs is a set of the things that a plan can do to an object.
type Verbs uint8

// The members of a set of verbs.
const (
	Creates Verbs = 1 << iota
	Updates
	Replaces
	Deletes
	Reads
	Forgets
	AnyVerb = Creates | Updates | Replaces | Deletes | Reads | Forgets
)

var verbNames = []string{"create", "update", "replace", "delete", "read", "forget"}

// VerbNamed is the set of the one verb that Actions.Verb spells so. It is empty for any other word.
func VerbNamed(name string) Verbs {
	for i, known := range verbNames {
		if name == known {
			return 1 << i
		}
	}
	return 0
}

// Names spells the members, in a fixed order. It is never nil.
func (v Verbs) Names() []string {
	names := []string{}
	for i, name := range verbNames {
		if v&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// String is the gap with its next step.
func (g Gap) String() string { return g.Message() + ". " + g.Next }
