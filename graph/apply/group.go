package apply

import (
	"iter"

	"planwalk/model"
)

// group is a set of operations that are waited for, or held back, together. A nil group is empty.
type group struct {
	members    []*Operation
	end, start *Operation
}

// after is what to wait for in order to follow every member.
func (b *builder) after(g *group) *Operation {
	if g == nil {
		return nil
	}
	if len(g.members) == 1 {
		return g.members[0]
	}
	if g.end == nil {
		g.end = b.join()
		for _, member := range g.members {
			g.end.wait(member, Wait{})
		}
	}
	return g.end
}

// hold makes every member of later wait for every member of earlier, with one wait.
func (b *builder) hold(later, earlier *group, why Wait) {
	if later == nil || earlier == nil {
		return
	}
	if later.start == nil && len(later.members) == 1 {
		later.start = later.members[0]
	} else if later.start == nil {
		later.start = b.join()
		for _, member := range later.members {
			member.wait(later.start, Wait{})
		}
	}
	later.start.wait(b.after(earlier), why)
}

// groups sorts operations under a key, once across all instances of their module and once within their own.
type groups[K comparable] struct {
	across map[K]*group
	within map[scoped[K]]*group
}

type scoped[K comparable] struct {
	key    K
	module model.Module
}

func newGroups[K comparable]() groups[K] {
	return groups[K]{map[K]*group{}, map[scoped[K]]*group{}}
}

// add takes operations of one module instance.
func (g groups[K]) add(key K, ops ...*Operation) {
	enrol(g.across, key, ops)
	enrol(g.within, scoped[K]{key, ops[0].Change.Address.Module}, ops)
}

func enrol[K comparable](groups map[K]*group, key K, ops []*Operation) {
	if groups[key] == nil {
		groups[key] = &group{}
	}
	groups[key].members = append(groups[key].members, ops...)
}

// byResource yields the stretches of operations that share a resource, so that look-ups are made once for each.
func byResource(ops []*Operation) iter.Seq2[model.Resource, []*Operation] {
	return func(yield func(model.Resource, []*Operation) bool) {
		for len(ops) > 0 {
			resource, n := ops[0].Change.Address.Resource, 1
			for n < len(ops) && ops[n].Change.Address.Resource == resource {
				n++
			}
			if !yield(resource, ops[:n]) {
				return
			}
			ops = ops[n:]
		}
	}
}

// seenFrom is the group under a key of the module block home, less what lies in sibling instances of viewer.
func (g groups[K]) seenFrom(viewer, home model.Module, key K) *group {
	if viewer.Static() == home {
		return g.within[scoped[K]{key, viewer}]
	}
	return g.across[key]
}
