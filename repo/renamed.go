package repo

import (
	"planwalk/loader/config"
	"planwalk/repo/discover"
)

// earlierOf finds a stack as it was, and the name that it had. It is the same stack if it has the same name, or else if a stack
// that is gone had its state: in the same place, as when a folder is moved, or in the same folder and environment.
func (r *round) earlierOf(name string) (string, *discover.Stack) {
	if was := r.was.Stacks[name]; was != nil {
		return name, was
	}
	if r.renamed == nil {
		r.renamed = map[string]string{}
		gone := map[identity]string{}
		for old, was := range config.ByName(r.was.Stacks) {
			if r.now.Stacks[old] == nil {
				for _, id := range identitiesOf(was) {
					gone[id] = old
				}
			}
		}
		for current, now := range config.ByName(r.now.Stacks) {
			for _, id := range identitiesOf(now) {
				if old := gone[id]; old != "" && r.was.Stacks[current] == nil && r.renamed[current] == "" {
					r.renamed[current] = old
					delete(gone, id)
				}
			}
		}
	}
	return r.renamed[name], r.was.Stacks[r.renamed[name]]
}

type identity struct {
	place            discover.Place
	dir, environment string
}

func identitiesOf(s *discover.Stack) []identity {
	all := []identity{{dir: s.Dir, environment: s.Environment}}
	if len(s.Places) > 0 && !s.Places[0].Vague {
		all = append(all, identity{place: s.Places[0]})
	}
	return all
}

// isRenamed reports whether a stack that is gone lives on under another name.
func (r *round) isRenamed(old string) bool {
	for _, was := range r.renamed {
		if was == old {
			return true
		}
	}
	return false
}
