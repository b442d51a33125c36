package model

import (
	"slices"
	"strings"
)

// Action is one of plan JSON's actions. One that is newer than planwalk keeps its name.
type Action string

// The actions that planwalk knows.
const (
	NoOp   Action = "no-op"
	Create Action = "create"
	Read   Action = "read"
	Update Action = "update"
	Delete Action = "delete"
	Forget Action = "forget"
	// Open is how OpenTofu lists an ephemeral resource. It changes nothing.
	Open Action = "open"
)

// Actions is what a plan does to one object: a single action, or the two halves of a replacement in their order.
type Actions []Action

// Has reports whether the action is among them.
func (a Actions) Has(action Action) bool { return slices.Contains(a, action) }

// Is reports whether the action is the only one.
func (a Actions) Is(action Action) bool { return len(a) == 1 && a[0] == action }

// Replaces reports whether a new object takes the place of an old one.
func (a Actions) Replaces() bool { return len(a) == 2 && a.Has(Create) }

// CreatesFirst reports whether a replacement makes the new object before the old one goes.
func (a Actions) CreatesFirst() bool { return a.Replaces() && a[0] == Create }

// Verb names the change in one word: "replace", or the action itself.
func (a Actions) Verb() string {
	if a.Replaces() {
		return "replace"
	}
	names := make([]string, len(a))
	for i, action := range a {
		names[i] = string(action)
	}
	return strings.Join(names, "-")
}

var symbols = map[Action]string{NoOp: "", Create: "+", Read: "<=", Update: "~", Delete: "-", Forget: ".", Open: ""}

// Symbol is Terraform's sign for the change: nothing for a no-op, and "?" for an action that is new.
func (a Actions) Symbol() string {
	signs := make([]string, len(a))
	for i, action := range a {
		sign, known := symbols[action]
		if !known {
			sign = "?"
		}
		signs[i] = sign
	}
	return strings.Join(signs, "/")
}

// Reason is plan JSON's action_reason. One that is newer than planwalk keeps its name.
type Reason string

// The reasons that planwalk knows.
const (
	ReplaceTainted        Reason = "replace_because_tainted"
	ReplaceCannotUpdate   Reason = "replace_because_cannot_update"
	ReplaceRequested      Reason = "replace_by_request"
	ReplaceTriggered      Reason = "replace_by_triggers"
	DeleteNoConfig        Reason = "delete_because_no_resource_config"
	DeleteWrongRepetition Reason = "delete_because_wrong_repetition"
	DeleteCountIndex      Reason = "delete_because_count_index"
	DeleteEachKey         Reason = "delete_because_each_key"
	DeleteNoModule        Reason = "delete_because_no_module"
	DeleteNoMoveTarget    Reason = "delete_because_no_move_target"
	DeleteDisabled        Reason = "delete_because_enabled_false"
	ReadConfigUnknown     Reason = "read_because_config_unknown"
	ReadDependencyPending Reason = "read_because_dependency_pending"
	ReadCheckNested       Reason = "read_because_check_nested"
)

var reasonWords = map[Reason]string{
	ReplaceTainted:        "it is tainted",
	ReplaceCannotUpdate:   "an argument changed that cannot be updated in place",
	ReplaceRequested:      "-replace asked for it",
	ReplaceTriggered:      "something in its replace_triggered_by changes",
	DeleteNoConfig:        "its block is no longer in the configuration",
	DeleteWrongRepetition: "its block is now repeated in another way",
	DeleteCountIndex:      "its index is now past count",
	DeleteEachKey:         "its key is no longer in for_each",
	DeleteNoModule:        "its module instance is gone",
	DeleteNoMoveTarget:    "it was moved to an address that is not in the configuration",
	DeleteDisabled:        "enabled is false",
	ReadConfigUnknown:     "its arguments are not known until apply",
	ReadDependencyPending: "it depends on something with a pending change",
	ReadCheckNested:       "it belongs to a check block",
}

// Words gives the reason as a clause that can follow "because".
func (r Reason) Words() string {
	if words, known := reasonWords[r]; known {
		return words
	}
	return string(r)
}

// Known reports whether planwalk knows what each of the actions does.
func (a Actions) Known() bool {
	return !slices.ContainsFunc(a, func(action Action) bool { _, known := symbols[action]; return !known })
}

// Idle reports whether the object is left as it is.
func (a Actions) Idle() bool { return a.Is(NoOp) || a.Is(Open) }
