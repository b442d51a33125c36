package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/gaps"
	"planwalk/display"
	"planwalk/model"
)

// Hidden is all that the plan may do beyond what it lists. It is empty when the list is known to be whole.
func (a *Analysis) Hidden() model.Verbs { return model.Hidden(a.Gaps) }

// ChangeGaps are the gaps that bear on the list of changes. A real plan lists them all even without its HCL.
func (a *Analysis) ChangeGaps() []model.Gap {
	return slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool {
		return a.Plan.Source != model.FromPrediction && (gap.Kind == model.GapConfiguration || gap.Kind == model.GapModule)
	})
}

// NoticesAndGaps is all that there is to remark on beside an answer that shows some of the gaps itself.
func (a *Analysis) NoticesAndGaps(shown []model.Gap) []string {
	all, isShown := slices.Clone(a.Notices), map[model.Lack]bool{}
	for _, gap := range shown {
		isShown[model.Lack{Kind: gap.Kind, Subject: gap.Subject}] = true
	}
	for _, gap := range a.Gaps {
		if !isShown[model.Lack{Kind: gap.Kind, Subject: gap.Subject}] {
			all = append(all, gap.String())
		}
	}
	return all
}

// findGaps adds the gaps of a prediction to those of its input.
func (a *Analysis) findGaps(faults hcl.Diagnostics) {
	prediction := gaps.Prediction{Plan: a.Plan, Graph: a.Graph(), Snapshot: a.predicted, Faults: a.withoutStanding(faults), Versions: a.versionsOf}
	if a.imagined {
		prediction.Imagined = a.from.snapshot
		if a.namesBefore() { // It stands in for the state.
			a.Gaps = slices.DeleteFunc(a.Gaps, func(gap model.Gap) bool { return gap.Kind == model.GapState })
		}
		a.Gaps = append(a.Gaps, a.from.gaps...)
	}
	a.Gaps = append(a.Gaps, gaps.Find(prediction)...)
	a.Gaps = append(a.Gaps, slices.Concat(a.variableFileGaps(), a.switchGaps())...)
}

// explainFailure gives a failed plan its reasons, which plan JSON holds only if they are conditions.
func (a *Analysis) explainFailure() {
	i := slices.IndexFunc(a.Gaps, func(gap model.Gap) bool { return gap.Kind == model.GapFailed })
	if i < 0 {
		return
	}
	var reasons []string
	for _, check := range a.Plan.Checks {
		if !check.Advisory {
			reasons = append(reasons, strings.TrimSpace(check.Address+" "+quoteAll(check.Messages)))
		}
	}
	for _, change := range a.Plan.Changes {
		if block := a.Config.Resource(change.Address.Resource); block != nil && block.PreventDestroy.On && change.Actions.Has(model.Delete) {
			reasons = append(reasons, "prevent_destroy of "+change.Address.String())
		}
	}
	if reasons != nil {
		a.Gaps[i].Detail += "; it stopped at " + display.List(reasons, 3)
	}
}

func quoteAll(messages []string) string {
	quoted := make([]string, len(messages))
	for i, message := range messages {
		quoted[i] = `("` + strings.Join(strings.Fields(message), " ") + `")`
	}
	return strings.Join(quoted, " ")
}

// presentableGaps sorts gaps, and clears them of secrets.
func (a *Analysis) presentableGaps(found []model.Gap) []model.Gap {
	found = slices.Clone(found)
	for i, gap := range found {
		found[i].Subject, found[i].Detail, found[i].Next = a.Text(gap.Subject), a.Text(gap.Detail), a.Text(gap.Next)
	}
	gaps.Sort(found)
	return found
}

// Fold joins the gaps that differ only in their subject and reach, so that twelve unset variables take one line.
func Fold(all []model.Gap) []model.Gap {
	type wording struct {
		detail, next string
		hides        model.Verbs
	}
	var folded []model.Gap
	index, subjects := map[wording]int{}, map[wording][]string{}
	for _, gap := range all {
		key := wording{gap.Detail, gap.Next, gap.Hides}
		if last := len(subjects[key]) - 1; last < 0 || subjects[key][last] != gap.Subject {
			subjects[key] = append(subjects[key], gap.Subject)
		}
		if _, seen := index[key]; seen {
			folded[index[key]].Reach = slices.Concat(folded[index[key]].Reach, gap.Reach)
		} else {
			index[key], folded = len(folded), append(folded, gap)
		}
	}
	for key, i := range index {
		folded[i].Subject, folded[i].Subjects = display.List(subjects[key], 5), subjects[key]
	}
	return folded
}

// Consequence says in a sentence what a gap may hide, and where.
func (a *Analysis) Consequence(gap model.Gap) string {
	var reach []string
	seen := map[model.Target]bool{}
	for _, target := range gap.Reach {
		if name := target.String(); !seen[target] && name != gap.Subject && !slices.Contains(gap.Subjects, name) {
			reach, seen[target] = append(reach, name), true
		}
	}
	verbs := cmp.Or(gap.Hides&^(model.Reads|model.Forgets), gap.Hides).Names()
	text := "It hides no action of this change."
	switch {
	case len(verbs) == 4:
		text = "It may hide any action."
	case gap.Hides != 0:
		text = "It may hide more to " + display.Alternatives(verbs) + "."
	case gap.Kind == model.GapFailed || a.Plan.Source != model.FromPrediction:
		text = ""
	}
	if len(reach) > 0 {
		text += " It reaches " + display.List(reach, 3) + "."
	}
	return a.Text(strings.TrimSpace(text))
}
