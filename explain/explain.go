// Package explain traces each change in a plan back to its causes, and says what can be done about them.
// The work is done in the packages below it: trace, guess, shift and advice, which share facts and fill in the types of cause.
package explain

import (
	"planwalk/explain/advice"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/facts"
	"planwalk/explain/shift"
	"planwalk/explain/trace"
	"planwalk/model"
)

// Explain finds the causes of every replace, delete and update.
func Explain(inputs facts.Inputs, prover *cure.Prover) *cause.Report {
	known := facts.New(inputs)
	shifts := shift.New(known)
	tracer := trace.New(known, shifts)
	report := &cause.Report{ByChange: map[*model.Change]*cause.Explanation{}, Text: known.Text}
	for _, change := range inputs.Plan.Changes {
		if inputs.Now.Interrupted() {
			return report
		}
		if change.Actions.Replaces() || change.Actions.Is(model.Delete) || change.Actions.Is(model.Update) {
			explanation := &cause.Explanation{Change: change, Causes: tracer.Guarded(change)}
			report.Changes = append(report.Changes, explanation)
			report.ByChange[change] = explanation
		}
	}
	(&concealer{Facts: known}).conceal(report)
	advice.New(known, shifts, prover).Advise(report)
	report.Group()
	return report
}
