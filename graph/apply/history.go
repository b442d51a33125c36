package apply

import "planwalk/model"

// history finds what the states record of the objects that a plan changes.
type history struct {
	// prior is at the plan's addresses, and raw at those before any move.
	prior, raw map[objectKey]*model.Object
	rawIsPrior bool
}

type objectKey struct {
	address model.Instance
	deposed string
}

func newHistory(plan *model.Plan, stored *model.State) history {
	h := history{prior: indexObjects(plan.Prior)}
	if plan.Prior != nil && plan.Prior.Raw {
		h.raw, h.rawIsPrior = h.prior, true
	} else if stored != nil && stored.Raw {
		h.raw = indexObjects(stored)
	}
	return h
}

func indexObjects(state *model.State) map[objectKey]*model.Object {
	if state == nil {
		return nil
	}
	objects := make(map[objectKey]*model.Object, len(state.Objects))
	for _, object := range state.Objects {
		objects[objectKey{object.Address, object.Deposed}] = object
	}
	return objects
}

// current is the object at the change's address that is not deposed, or nil.
func (h history) current(change *model.Change) *model.Object {
	return h.prior[objectKey{address: change.Address}]
}

func (h history) rawObject(change *model.Change) *model.Object {
	if change.MovedFrom != nil && !h.rawIsPrior {
		if object := h.raw[objectKey{*change.MovedFrom, change.Deposed}]; object != nil {
			return object
		}
	}
	return h.raw[objectKey{change.Address, change.Deposed}]
}
