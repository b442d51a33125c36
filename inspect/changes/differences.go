package changes

import (
	"cmp"
	"slices"

	"planwalk/analysis"
	"planwalk/internal/parallel"
	"planwalk/model"
)

// Difference is an object to which two plans do different things. Was or Now is nil where that plan leaves it alone.
type Difference struct {
	Was, Now *model.Change
	// Attributes are those that change differently, where both plans take the same actions.
	Attributes []Attribute
	// Untold are the attributes that change, and that a plan hides or a prediction cannot compare.
	Untold []model.Path
	// Unseen says that the plan which lists no change has a gap that could hide this one.
	Unseen bool
}

// Change is the newer of the two that there is.
func (d Difference) Change() *model.Change { return cmp.Or(d.Now, d.Was) }

// Alters reports whether the actions are the same, so that only the values differ, or a move or an import.
func (d Difference) Alters() bool {
	return d.Was != nil && d.Now != nil && slices.Equal(d.Was.Actions, d.Now.Actions)
}

// shows reports whether there is a difference to be seen, and not only one that cannot be ruled out.
func (d Difference) shows() bool {
	return !d.Alters() || len(d.Attributes) > 0 || d.Was.Importing != d.Now.Importing || movedFrom(d.Was) != movedFrom(d.Now)
}

func movedFrom(change *model.Change) model.Instance {
	return *cmp.Or(change.MovedFrom, &change.Address)
}

// Differences lists what a what-if adds to the plan of the input as it was opened, removes from it, or alters in it.
// Where an apply of that input is imagined, nothing is left of its plan.
func Differences(a, opened *analysis.Analysis) []Difference {
	var was []*model.Change
	for _, change := range opened.Plan.Changes {
		if settled := *change; a.Imagined() == opened.Imagined() {
			// A prediction starts from a real plan's prior state, in which its moves and imports have happened.
			if opened.Plan.Source == model.FromPlan && a.Plan.Source == model.FromPrediction {
				settled.MovedFrom, settled.Importing = nil, false
			}
			was = append(was, &settled)
		}
	}
	return slices.DeleteFunc(comparerOf(opened, a).changes(was, a.Plan.Changes), func(d Difference) bool { return !d.shows() })
}

// changes pairs the changes of two plans by their objects, and keeps the pairs that differ or may.
func (c comparer) changes(was, now []*model.Change) []Difference {
	type object struct {
		address model.Instance
		deposed string
	}
	left := map[object]*model.Change{}
	for _, change := range was {
		if !isIdle(change) {
			left[object{change.Address, change.Deposed}] = change
		}
	}
	var pairs []Difference
	for _, change := range now {
		if key := (object{change.Address, change.Deposed}); !isIdle(change) {
			pairs = append(pairs, Difference{Was: left[key], Now: change})
			delete(left, key)
		}
	}
	for _, change := range was {
		if left[object{change.Address, change.Deposed}] != nil {
			pairs = append(pairs, Difference{Was: change})
		}
	}
	return slices.DeleteFunc(parallel.Map(pairs, c.values), func(d Difference) bool { return !d.shows() && d.Untold == nil })
}

func isIdle(change *model.Change) bool { return change.Quiet() || change.Actions.Is(model.Open) }
