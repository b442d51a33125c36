package moves

import (
	"slices"

	"planwalk/model"
)

// index finds the items whose spot may overlap another, without looking at them all. It is a tree with a level for each step.
type index struct {
	items []int
	below map[step]map[model.Key]*index
}

func (x *index) add(at spot, item int) {
	for _, s := range at {
		name := step{module: s.module, resource: s.resource}
		if x.below == nil {
			x.below = map[step]map[model.Key]*index{}
		}
		if x.below[name] == nil {
			x.below[name] = map[model.Key]*index{}
		}
		if x.below[name][s.key] == nil {
			x.below[name][s.key] = &index{}
		}
		x = x.below[name][s.key]
	}
	x.items = append(x.items, item)
}

// overlapping lists, in order and once each, the items that lie at, within or around any of some spots.
func (x *index) overlapping(spots ...spot) (items []int) {
	for _, at := range spots {
		items = x.collect(items, at)
	}
	slices.Sort(items)
	return slices.Compact(items)
}

func (x *index) collect(items []int, at spot) []int {
	if x == nil {
		return items
	}
	items = append(items, x.items...)
	if len(at) == 0 {
		for _, keyed := range x.below {
			for _, child := range keyed {
				items = child.collect(items, nil)
			}
		}
		return items
	}
	keyed := x.below[step{module: at[0].module, resource: at[0].resource}]
	if at[0].key != model.AnyKey {
		return keyed[model.AnyKey].collect(keyed[at[0].key].collect(items, at[1:]), at[1:])
	}
	for _, child := range keyed {
		items = child.collect(items, at[1:])
	}
	return items
}

// placed holds the addresses of a state's objects while they are being moved.
type placed struct {
	addresses []model.Instance
	// visited has each object at every address that it has had.
	visited index
	// counts are of the objects in each instance, each resource and each module.
	counts map[unit]int
}

// unit is what a move takes along in one piece.
type unit struct {
	address  model.Instance
	isEntire bool
}

func unitsOf(address model.Instance) [3]unit {
	return [...]unit{{address, false}, {model.Instance{Resource: address.Resource}, true}, {model.Instance{Resource: model.Resource{Module: address.Module}}, true}}
}

func place(addresses []model.Instance) *placed {
	p := &placed{addresses: addresses, counts: map[unit]int{}}
	for i := range addresses {
		p.enter(i)
	}
	return p
}

func (p *placed) enter(object int) {
	p.visited.add(instanceSpot(p.addresses[object]), object)
	for _, u := range unitsOf(p.addresses[object]) {
		p.counts[u]++
	}
}

func (p *placed) move(object int, to model.Instance) {
	for _, u := range unitsOf(p.addresses[object]) {
		p.counts[u]--
	}
	p.addresses[object] = to
	p.enter(object)
}
