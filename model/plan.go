package model

import (
	"cmp"
	"slices"
	"sort"

	"github.com/zclconf/go-cty/cty"
)

// Engine says whose rules apply.
type Engine string

// The engines, by the names of their programs.
const (
	Terraform Engine = "terraform"
	Tofu      Engine = "tofu"
)

// Source says how far a plan can be trusted.
type Source string

// A plan is Terraform's own, planwalk's prediction, or a state in which nothing changes.
const (
	FromPlan       Source = "plan"
	FromPrediction Source = "prediction"
	FromState      Source = "state"
)

// Plan is a set of changes, real or predicted. It is not altered once it is built.
type Plan struct {
	Source Source
	// Changes are in the order of SortChanges. Data sources are here only when their read is put off until apply.
	Changes []*Change
	Outputs []*OutputChange
	// Drift is what refreshing found changed outside Terraform.
	Drift []*Change
	// Variables are the root module's values. Secrets among them are marked.
	Variables map[string]cty.Value
	// Prior is the state that the changes start from: refreshed, at the addresses that moves lead to,
	// and with the data sources that were read while planning. It is never nil.
	Prior *State
	// Destroy says that the plan was made with -destroy.
	Destroy bool
	// Errored says that planning stopped early, so changes may be missing.
	Errored bool
	// Secrets holds the text of every value that the plan marks as sensitive.
	Secrets []string
	// Checks are the conditions that failed while planning.
	Checks []FailedCheck
	// Invocations are the action blocks that the apply runs.
	Invocations []Invocation
	// Deferred are the changes that are put off until a later plan.
	Deferred []*Change
	// Relevant holds the attributes that feed a change. Only drift in those matters to the plan.
	Relevant map[Instance][]Path
	// Gaps are what the plan itself shows to be missing.
	Gaps []Gap
}

// ChangeOf is the change of an instance's current object, or nil.
func (p *Plan) ChangeOf(address Instance) *Change {
	at, found := slices.BinarySearchFunc(p.Changes, address, func(change *Change, address Instance) int { return change.Address.Compare(address) })
	if !found || p.Changes[at].Deposed != "" {
		return nil
	}
	return p.Changes[at]
}

// ChangesOf lists the changes of a resource's current objects. Do not alter the list.
func (p *Plan) ChangesOf(resource Resource) []*Change {
	start := sort.Search(len(p.Changes), func(i int) bool { return p.Changes[i].Address.Resource.Compare(resource) >= 0 })
	rest := p.Changes[start:]
	own := slices.Clip(rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Address.Resource != resource })])
	if isDeposed := func(change *Change) bool { return change.Deposed != "" }; slices.ContainsFunc(own, isDeposed) {
		return slices.DeleteFunc(slices.Clone(own), isDeposed)
	}
	return own
}

// FailedCheck is a validation, a condition or a check block that does not hold.
type FailedCheck struct {
	Address  string
	Messages []string
	// Advisory says that it is a check block, which only warns.
	Advisory bool
}

// Invocation is one run of an action block.
type Invocation struct {
	Address string
	// Trigger and Event say what sets it off, such as "after_create". Both are zero for -invoke.
	Trigger   Instance
	Event     string
	Arguments Lazy
}

// Change is what happens to one object.
type Change struct {
	Address Instance
	// Deposed is the key of an object that an earlier create-first replacement left behind.
	Deposed string
	// MovedFrom is the address that the object had, if it moves.
	MovedFrom *Instance
	Importing bool
	Actions   Actions
	Reason    Reason
	// ReplacePaths are the arguments that force a replacement.
	ReplacePaths  []Path
	Before, After Lazy
	// Doubt says which fact a prediction lacks. It is empty when the actions are certain.
	Doubt string
	// MayReplace marks a predicted update that could as well be a replacement.
	MayReplace bool
	// Could holds what an uncertain change may turn out to be, besides its Actions.
	Could Verbs
	// Lacks are the values from outside that the doubt turns on, where those are known.
	Lacks []Lack
	// Askable says that an installed provider could settle the doubt, and that none was to be asked.
	Askable bool
	// SurelyDiffers says that an uncertain change is at least an update: only whether it replaces the object is in doubt.
	SurelyDiffers bool
	// Follows is another uncertain change, if this one is in doubt only because that one is.
	Follows *Change
}

// Lack names a gap by its kind and subject.
type Lack struct {
	Kind    GapKind
	Subject string
}

// Certain reports whether the actions are a fact.
func (c *Change) Certain() bool { return c.Doubt == "" }

// Quiet reports whether there is nothing to show: no action, no move and no import.
func (c *Change) Quiet() bool { return c.Actions.Idle() && c.MovedFrom == nil && !c.Importing }

// Label is the address, with the deposed key where there is one.
func (c *Change) Label() string {
	if c.Deposed != "" {
		return c.Address.String() + " (deposed " + c.Deposed + ")"
	}
	return c.Address.String()
}

// SortChanges orders by address, with the current object before deposed ones.
func SortChanges(changes []*Change) {
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(a.Address.Compare(b.Address), cmp.Compare(a.Deposed, b.Deposed))
	})
}

// OutputChange is what happens to one output of the root module.
type OutputChange struct {
	Name          string
	Actions       Actions
	Before, After Lazy
}
