package plan

import (
	"cmp"
	"slices"

	"planwalk/model"
)

// This file does what is left to do to a plan once it has been read, from JSON or from text.

// ReadItYourself is the next step for a part of a plan that is newer than planwalk.
const ReadItYourself = "Read it in the plan's own text, or upgrade planwalk."

// Finish sorts a plan, and adds what follows from it. givesReasons says that its format is one in which deletes have reasons,
// and incomplete that it calls itself partial.
func Finish(plan *model.Plan, givesReasons, incomplete bool) {
	model.SortChanges(plan.Changes)
	model.SortChanges(plan.Drift)
	slices.SortStableFunc(plan.Outputs, func(a, b *model.OutputChange) int { return cmp.Compare(a.Name, b.Name) })
	plan.Destroy = givesReasons && isDestroy(plan.Changes)
	plan.Gaps = gapsOf(plan, incomplete)
}

// isDestroy infers -destroy, which a plan does not record: only in that mode is a current object deleted with no reason.
func isDestroy(changes []*model.Change) bool {
	found := false
	for _, change := range changes {
		if change.Actions.Has(model.Create) || change.Actions.Has(model.Update) {
			return false
		}
		found = found || change.Actions.Is(model.Delete) && change.Reason == "" && change.Deposed == "" && change.Address.Mode == model.Managed
	}
	return found
}

func gapsOf(plan *model.Plan, incomplete bool) []model.Gap {
	var gaps []model.Gap
	switch {
	case plan.Errored:
		gaps = append(gaps, model.Gap{Kind: model.GapFailed, Subject: "the plan", Hides: model.AnyVerb,
			Detail: "it failed, so changes may be missing and it cannot be applied", Next: "Fix the errors that the plan printed, and plan again."})
	case len(plan.Deferred) > 0:
		gap := model.Gap{Kind: model.GapPartial, Subject: "the plan", Hides: model.AnyVerb,
			Detail: "it is partial, and puts changes off until a later plan", Next: "Plan again after it is applied."}
		for _, change := range plan.Deferred {
			gap.Reach = append(gap.Reach, model.Target{Instance: change.Address})
		}
		gaps = append(gaps, gap)
	case incomplete:
		gaps = append(gaps, model.Gap{Kind: model.GapPartial, Subject: "the plan", Hides: model.AnyVerb,
			Detail: "it is partial, as a plan made with -target is", Next: "Plan without -target to see all changes."})
	}
	unknown := map[string]int{}
	for _, change := range plan.Changes {
		if change.Actions.Known() {
			continue
		}
		verb := change.Actions.Verb()
		if _, seen := unknown[verb]; !seen {
			unknown[verb] = len(gaps)
			gaps = append(gaps, model.Gap{Kind: model.GapUnsupported, Subject: verb, Hides: model.AnyVerb,
				Detail: "planwalk does not know what this action does", Next: ReadItYourself})
		}
		gaps[unknown[verb]].Reach = append(gaps[unknown[verb]].Reach, model.Target{Instance: change.Address})
	}
	return append(gaps, plan.Gaps...)
}
