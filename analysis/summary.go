package analysis

import (
	"slices"

	"planwalk/display"
	"planwalk/model"
)

// Summary counts the changes by what they do: "2 to create, 1 to replace". It says "at least" where a gap may hide more,
// and "no changes" only where that is known.
func (a *Analysis) Summary() string { return a.SummaryOf(a.Plan, a.Hidden()) }

// SummaryOf is Summary for a part of the plan, with all that gaps may hide.
func (a *Analysis) SummaryOf(plan *model.Plan, hidden model.Verbs) string {
	counts := display.PlanWords(plan, hidden != 0)
	outputs := slices.ContainsFunc(a.Plan.Outputs, func(output *model.OutputChange) bool { return !output.Actions.Is(model.NoOp) })
	switch {
	case a.Plan.Source == model.FromState:
		counts = display.Count(len(a.Plan.Changes), "object")
	case counts != "":
	case hidden != 0:
		counts = "what changes is not known"
	case a.Drifted() > 0 && !outputs:
		counts = display.Count(a.Drifted(), "object") + " changed outside Terraform"
	case outputs && a.Plan.Source == model.FromPrediction:
		counts = "only outputs may change"
	case outputs:
		counts = "only outputs change"
	default:
		counts = "no changes"
	}
	if a.Failed() && a.Plan.Source == model.FromPlan {
		counts = "failed · " + counts
	} else if a.Failed() {
		counts = "would fail · " + counts
	}
	return a.Text(counts)
}

// Failed reports whether planning stopped at an error, or would.
func (a *Analysis) Failed() bool {
	return slices.ContainsFunc(a.Gaps, func(gap model.Gap) bool { return gap.Kind == model.GapFailed })
}

// NothingToApply is what to say of an apply with no operation.
func (a *Analysis) NothingToApply() string {
	switch {
	case a.Hidden() != 0:
		return "What there is to apply is not known."
	case len(a.Plan.Invocations) > 0:
		return "No resource changes, and only actions run."
	}
	return "There is nothing to apply."
}
