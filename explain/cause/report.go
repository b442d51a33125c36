// Package cause holds causes and their chains, groups them by root, and puts them into words. It finds none itself.
package cause

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/explain/cure"
	"planwalk/model"
)

// Report explains a plan. Its values are masked, and its text is cleared of secrets and control characters.
type Report struct {
	// Changes has an entry for every replace, delete and update, in the plan's order.
	Changes []*Explanation
	// Groups has an entry for each cause, the most destructive first.
	Groups []*Group
	// Moves are the moved blocks that would save objects from being destroyed.
	Moves []Move

	ByChange map[*model.Change]*Explanation
	// Text makes a label fit to show.
	Text func(string) string
}

// For finds the explanation of a change, or nil if it is no replace, delete or update.
func (r *Report) For(change *model.Change) *Explanation { return r.ByChange[change] }

// Explanation is why one object changes.
type Explanation struct {
	Change *model.Change
	// Causes are roots only, the likeliest first. For a replacement they are only what forces it.
	Causes []Cause
	// Warnings are about harm: lost data, or a plan that will be stopped. Notes are any other remarks.
	Warnings, Notes []string
	Advice          []Advice
}

// Kind is the kind of a root cause, as JSON spells it.
type Kind string

// The kinds of cause.
const (
	Variable     Kind = "variable"
	Expression   Kind = "expression"
	File         Kind = "file"
	Impure       Kind = "impure"
	Data         Kind = "data"
	DeferredRead Kind = "deferred_read"
	IndexShift   Kind = "index_shift"
	Tainted      Kind = "tainted"
	Requested    Kind = "requested"
	Drift        Kind = "drift"
	Perpetual    Kind = "perpetual"
	Deposed      Kind = "deposed"
	Import       Kind = "import"
	Provider     Kind = "provider"
	Unknown      Kind = "unknown"
)

// Root is where a chain of changes starts.
type Root struct {
	Kind    Kind
	Subject string
	// Range is zero when no line is behind it.
	Range hcl.Range
	// Detail completes a sentence that starts with the subject: "changed", "is tainted".
	Detail string
	// Before and After are cty.NilVal where they are not known, or make no sense.
	Before, After cty.Value
	// Commit names the commit that made the change, where git history tells.
	Commit string

	// Advice is what the root itself suggests.
	Advice []Advice
	// Secret says that its values are part of a secret.
	Secret bool
	// Gone is the source that was removed, if the cause is a removal.
	Gone removal
	// Stack names the stack that the subject belongs to, if that is another.
	Stack string
	// IsEdit says that the cause is an expression which both versions have, in different forms.
	IsEdit bool
	// IsNewBlock says that the cause is a block which was not there before, or may not have been.
	IsNewBlock bool
	// Redirect is set for an edit that makes an expression read other blocks.
	Redirect *Redirect
}

// Redirect is the resources and modules that an edited expression read before, and those that it reads now.
type Redirect struct{ From, To []model.Target }

// Part is the call within an expression through which a changed input moves its value, such as length(var.zones).
type Part struct {
	Function, Reference string
	// Whole says that the expression is nothing but this call, and Offset that the call is a term of a calculation.
	Whole, Offset bool
	Was           cty.Value
	Range         hcl.Range
}

func (p *Part) String() string { return p.Function + "(" + p.Reference + ")" }

// Counts reports whether the value moved with the size of a list, rather than with its items.
func (p *Part) Counts() bool { return p != nil && p.Function == "length" }

// Cause is one root of one change.
type Cause struct {
	*Root
	// Certain says that the cause is proven. Otherwise it is only possible.
	Certain bool
	Last    *Step
	// Beside are the further attributes of the same object that drift changes. Each is a chain of one step.
	Beside []*Step
	// Suffices says that it would bring the change about alone.
	Suffices bool
	// Rank is its place among the rival guesses for one value.
	Rank int
	// crossings counts the stacks that its chain has come through.
	crossings int
	// Rename is set if the cause is only one side of a rename, and is shown under it.
	Rename *Root
	// part waits for the step of the expression that it was found in.
	part *Part
}

// Chain lists the steps from the root, which is not among them, to the change.
func (c Cause) Chain() []*Step {
	length := 0
	for step := c.Last; step != nil; step = step.Previous {
		length++
	}
	chain := make([]*Step, length)
	for step := c.Last; step != nil; step = step.Previous {
		length--
		chain[length] = step
	}
	return chain
}

// Step is one value along a chain.
type Step struct {
	// Subject is the value's address, such as "local.name" or "aws_instance.node[0].ami".
	Subject string
	// Range is the expression through which the change arrives.
	Range hcl.Range
	// Before and After are cty.NilVal where they are not known, or make no sense.
	Before, After cty.Value
	// Note is what happens here: "forces replacement", "becomes unknown".
	Note string

	// Part is the part of the expression that moved the value, where that is known and is more than a reference.
	Part *Part
	// Object is set for a resource. Instances that differ only in their keys are folded into one line.
	Object *model.Instance
	// Module holds the value, if it is no resource's.
	Module model.Module
	// Path leads from the instance, or the name that the subject starts as, to the value.
	Path model.Path
	// Fold is the subject without its keys.
	Fold      string
	Previous  *Step
	Concealed bool
	// Stack names the stack that holds the value, if that is another.
	Stack string
}

// Advice is something that the user could do. planwalk never writes it to their files.
type Advice struct {
	// Action says what to do. Title is that, and then what came of trying it.
	Action, Title string
	// Cost is what it gives up, in a line.
	Cost string
	// HCL is text to copy. It may be empty.
	HCL string
	// InTitle says that the title tells all that the HCL does.
	InTitle bool
	// Undoes says that it only cancels an edit which was made on purpose, so that it is no fix.
	Undoes bool
	// Cure is the edit, which has been proven. It is nil for advice that could not be tried, and is not cleared of secrets.
	Cure *cure.Cure
}

// Brief reports whether the title says all that the HCL does.
func (a Advice) Brief() bool { return a.InTitle }

// Move is a moved block.
type Move struct{ From, To string }
