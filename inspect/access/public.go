package access

import (
	"slices"

	"planwalk/analysis"
	"planwalk/model"
	"planwalk/provider"
)

// Public lists what a stack lets the whole internet do once its plan is applied, whether or not the plan changes that.
func Public(a *analysis.Analysis) []Grant {
	var fromNothing []*model.Change
	for _, change := range a.Plan.Changes {
		if change.Address.Mode == model.Managed && provider.GrantsOthers(change.Address.Type) && change.Deposed == "" && !change.Actions.Is(model.Delete) && !change.Actions.Is(model.Forget) {
			fromNothing = append(fromNothing, &model.Change{Address: change.Address, Actions: model.Actions{model.Create}, Before: model.Lazy{}, After: change.After})
		}
	}
	if fromNothing == nil {
		return nil
	}
	known := index(a)
	grants, _ := compare(known, planned(known, fromNothing))
	return slices.DeleteFunc(grants, func(g Grant) bool { return !g.Gained || !g.isPublic })
}

// isPublic leaves out a permission for everyone that has a condition, which is how a policy names an organisation or a service.
func (d difference) isPublic() bool {
	anyone := d.who.isInternet() || d.who.key == "*" || slices.Contains(provider.KnownAccess().Everyone, d.who.text)
	return anyone && !d.deny && (d.form == inbound || d.form == permission && len(d.clauses) == 0)
}
