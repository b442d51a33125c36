package cause

import (
	"cmp"
	"slices"

	"planwalk/model"
)

// Group is one cause, and all that follows from it.
type Group struct {
	*Root
	// Certain says that it is proven for at least one of its changes.
	Certain bool
	// Alternative says that every one of its changes has a likelier cause.
	Alternative bool
	Changes     []*Explanation
	// Effects are the chains from the root, merged into a tree with repeated instances folded.
	Effects         []*Node
	Warnings, Notes []string
	Advice          []Advice

	rank int
}

func (r *Report) Group() {
	type offer struct {
		group       *Group
		title, cost string
	}
	var groups []*Group
	offered := map[offer]bool{}
	bySubject, trees := map[RootKey]*Group{}, map[*Group]*Node{}
	for _, e := range r.Changes {
		for _, cause := range e.byEdit() {
			key := RootKey{Kind: cause.Kind, Subject: cause.Subject, Detail: cause.Stack}
			group := bySubject[key]
			if group == nil {
				group = &Group{Root: cause.Root, rank: cause.Rank}
				groups, bySubject[key], trees[group] = append(groups, group), group, &Node{}
			}
			if cause.Certain && !group.Certain {
				group.Root, group.Certain = cause.Root, true
			}
			if group.rank = min(group.rank, cause.Rank); len(group.Changes) == 0 || group.Changes[len(group.Changes)-1] != e {
				group.Changes = append(group.Changes, e)
			}
			group.Warnings, group.Notes = addNew(group.Warnings, e.Warnings), addNew(addNew(group.Notes, cause.notes), e.Notes)
			for _, advice := range e.Advice {
				if key := (offer{group, advice.Title, advice.Cost}); !offered[key] {
					group.Advice, offered[key] = append(group.Advice, advice), true
				}
			}
			trees[group].add(cause.chain, e.Change)
			for _, step := range cause.Beside {
				trees[group].add([]*Step{step}, e.Change)
			}
		}
	}
	for _, group := range groups {
		r.label(trees[group])
		group.Effects, group.Alternative = trees[group].Children, !group.Certain && group.rank > 0
	}
	slices.SortStableFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.standing(), b.standing()), cmp.Compare(b.destroys(), a.destroys()), cmp.Compare(a.rank, b.rank),
			cmp.Compare(mechanisms[b.Kind], mechanisms[a.Kind]), cmp.Compare(len(b.Changes), len(a.Changes)))
	})
	r.Groups = groups
}

func (g *Group) standing() int {
	switch {
	case g.Certain:
		return 0
	case !g.Alternative:
		return 1
	}
	return 2
}

// mechanisms turn a harmless change into a destructive one. One that stands alone comes before the guesses at what set it off.
var mechanisms = map[Kind]int{IndexShift: 1, DeferredRead: 1}

// addNew appends what is not in the list yet, up to as many remarks as anyone would read.
func addNew(list, more []string) []string {
	const most = 20
	for _, item := range more {
		if len(list) < most && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (g *Group) destroys() int {
	count := 0
	for _, e := range g.Changes {
		if e.Change.Actions.Has(model.Delete) {
			count++
		}
	}
	return count
}
