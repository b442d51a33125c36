package access

import (
	"slices"

	"planwalk/model"
	"planwalk/provider"
)

// Objections are the gains, and the gaps that could hide one, of all that is not exempt. gaps are those of the stack's whole answer.
func (d *Diff) Objections(gaps []model.Gap, exempt func(model.Target) bool) (gains []Grant, hiding []model.Gap) {
	gains = slices.DeleteFunc(d.Gains(), func(g Grant) bool { return exempt(model.Target{Instance: g.Address}) })
	for i, gap := range d.Gaps {
		if !exempt(model.Target{Instance: d.Unread[i]}) {
			hiding = append(hiding, gap)
		}
	}
	for _, gap := range gaps {
		// What a value leaves in doubt shows in the objects that read it, and those have been compared.
		// Nor does another version of a provider alter what is written.
		isValue := gap.Kind == model.GapVariable || gap.Kind == model.GapData
		mayGrant := func(target model.Target) bool {
			return !exempt(target) && (target.IsModule && !isValue || !target.IsModule && gap.Kind == model.GapEarlier && target.Mode == model.Managed && provider.GrantsOthers(target.Type))
		}
		if gap.Hides&^model.Reads != 0 && gap.Kind != model.GapProvider && (len(gap.Reach) == 0 || slices.ContainsFunc(gap.Reach, mayGrant)) {
			hiding = append(hiding, gap)
		}
	}
	return gains, hiding
}

// Beyond keeps those of a later plan's gains that this plan does not give too.
func (d *Diff) Beyond(gains []Grant) []Grant {
	type given struct {
		who, on         Party
		what, condition string
	}
	known := map[given]bool{}
	for _, g := range d.Gains() {
		known[given{g.Who, g.On, g.What, g.Condition}] = g.Certain
	}
	return slices.DeleteFunc(gains, func(g Grant) bool { return known[given{g.Who, g.On, g.What, g.Condition}] })
}
