package changes

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/model"
)

// Difference is an object to which two plans do different things. Was or Now is nil where that plan leaves it alone.
type Difference struct{ Was, Now *model.Change }

// Change is the newer of the two that there is.
func (d Difference) Change() *model.Change {
	if d.Now != nil {
		return d.Now
	}
	return d.Was
}

// Alters reports whether the actions are the same, so that only the values differ.
func (d Difference) Alters() bool {
	return d.Was != nil && d.Now != nil && slices.Equal(d.Was.Actions, d.Now.Actions)
}

// Differences lists what this plan adds to that of the input as it was opened, removes from it, or alters in it.
// Where an apply of that input is imagined, nothing is left of its plan.
func Differences(a, opened *analysis.Analysis) []Difference {
	was := map[string]*model.Change{}
	for _, change := range opened.Plan.Changes {
		// A prediction starts from a real plan's prior state, in which its moves and imports have happened.
		settled := opened.Plan.Source == model.FromPlan && change.Actions.Is(model.NoOp)
		if !change.Quiet() && !settled && a.Imagined() == opened.Imagined() {
			was[change.Label()] = change
		}
	}
	var differences []Difference
	for _, change := range a.Plan.Changes {
		if change.Quiet() {
			continue
		}
		difference := Difference{was[change.Label()], change}
		delete(was, change.Label())
		if !difference.Alters() || altersValues(difference, opened.Plan.Source == model.FromPlan) {
			differences = append(differences, difference)
		}
	}
	for _, change := range opened.Plan.Changes {
		if was[change.Label()] != nil {
			differences = append(differences, Difference{Was: change})
		}
	}
	return differences
}

// altersValues heeds, against a real plan, only the values that the prediction gives: it cannot know all that a provider fills in.
func altersValues(d Difference, isReal bool) bool {
	was, now := d.Was.After.Get(), d.Now.After.Get()
	return slices.ContainsFunc(model.Differences(was, now), func(path model.Path) bool {
		value := path.In(now)
		return !isReal || path.In(was).IsWhollyKnown() && value.IsWhollyKnown() && !value.IsNull() && !holdsInAnyOrder(was, path, value)
	})
}

// holdsInAnyOrder reports whether a value is at a path, whatever the indexes in that. Providers sort their sets in their own way.
func holdsInAnyOrder(whole cty.Value, path model.Path, value cty.Value) bool {
	if len(path) == 0 {
		return model.Same(whole, value)
	}
	if _, isIndex := path[0].Index(); !isIndex {
		return holdsInAnyOrder(path[:1].In(whole), path[1:], value)
	}
	for _, element := range model.Elements(whole) {
		if holdsInAnyOrder(element, path[1:], value) {
			return true
		}
	}
	return false
}
