// Package explain traces each change in a plan back to its causes, and says what can be done about them.
// The work is done in the packages below it: trace, guess, shift and advice, which share facts and fill in the types of cause.
package explain

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/internal/advice"
	"planwalk/explain/internal/cause"
	"planwalk/explain/internal/facts"
	"planwalk/explain/internal/shift"
	"planwalk/explain/internal/trace"
	"planwalk/internal/lang"
	"planwalk/model"
)

// What is explained, and the parts of an explanation. Each is described where it is declared.
type (
	Inputs      = facts.Inputs
	Report      = cause.Report
	Explanation = cause.Explanation
	Kind        = cause.Kind
	Root        = cause.Root
	Cause       = cause.Cause
	Step        = cause.Step
	Advice      = cause.Advice
	Move        = cause.Move
	Group       = cause.Group
	Node        = cause.Node
)

// The kinds of cause.
const (
	Variable     = cause.Variable
	Expression   = cause.Expression
	File         = cause.File
	Impure       = cause.Impure
	Data         = cause.Data
	DeferredRead = cause.DeferredRead
	IndexShift   = cause.IndexShift
	Tainted      = cause.Tainted
	Requested    = cause.Requested
	Drift        = cause.Drift
	Deposed      = cause.Deposed
	Import       = cause.Import
	Provider     = cause.Provider
	Unknown      = cause.Unknown
)

// Explain finds the causes of every replace, delete and update.
func Explain(inputs Inputs) *Report {
	known := facts.New(inputs)
	shifts := shift.New(known)
	tracer := trace.New(known, shifts)
	report := &Report{ByChange: map[*model.Change]*Explanation{}, Text: known.Text}
	for _, change := range inputs.Plan.Changes {
		if inputs.Now.Interrupted() {
			return report
		}
		if change.Actions.Replaces() || change.Actions.Is(model.Delete) || change.Actions.Is(model.Update) {
			explanation := &Explanation{Change: change, Causes: tracer.Guarded(change)}
			report.Changes = append(report.Changes, explanation)
			report.ByChange[change] = explanation
		}
	}
	(&concealer{Facts: known}).conceal(report)
	advice.New(known, shifts).Advise(report)
	report.Group()
	return report
}

// Reproduced counts the changed arguments whose old values a snapshot of the past gives, out of those that can be told.
func Reproduced(inputs Inputs, past *lang.Snapshot) (reproduced, total int) {
	return trace.Reproduced(inputs, past)
}

// FilesRead lists the files that feed the arguments which change.
func FilesRead(inputs Inputs) []string { return trace.FilesRead(inputs) }

// Tally counts explained changes in words: "4 replacements and 1 update".
func Tally(explanations []*Explanation) string { return cause.Tally(explanations) }

// Values spells an old and a new value within width cells each. A text of several lines gives nothing: see Lines.
func Values(before, after cty.Value, width int) string { return cause.Values(before, after, width) }

// Lines is the change inside a document, such as a script, a policy or encoded user data. It is nil for any other value.
func Lines(mask display.Masker, before, after cty.Value) []display.DiffLine {
	return cause.Lines(mask, before, after)
}
