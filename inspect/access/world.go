package access

import (
	"slices"

	"planwalk/model"
)

// world is all that a stack grants at one time.
type world struct {
	held map[string][]*statement
	// defined holds the statements of each policy or role, by its key. They have no principal yet.
	defined map[string][]*statement
	// grants says which objects grant anything.
	grants map[model.Instance]bool
}

func newWorld() *world {
	return &world{held: map[string][]*statement{}, defined: map[string][]*statement{}, grants: map[model.Instance]bool{}}
}

// gather reads both versions of every object, and finds the holders that a change touches.
func gather(known *objects, versions []version) (before, after *world, touched map[string]bool) {
	before, after, touched = newWorld(), newWorld(), map[string]bool{}
	redefined, definers := map[string]bool{}, map[string]model.Instance{}
	for _, v := range versions {
		was := read(known, v.address, v.before)
		now := was
		if v.changes {
			now = read(known, v.address, v.after)
		}
		for w, found := range map[*world]reading{before: was, after: now} {
			w.grants[v.address] = found.defined != nil || slices.ContainsFunc(found.held, func(s *statement) bool { return s.form != joins })
			for _, s := range found.held {
				if w.held[s.holder] = append(w.held[s.holder], s); v.changes {
					touched[s.holder] = true
				}
			}
			if found.defines != "" {
				w.defined[found.defines] = append([]*statement{}, found.defined...)
				definers[found.defines], redefined[found.defines] = v.address, redefined[found.defines] || v.changes
			}
		}
	}
	used := map[string]bool{}
	for _, w := range []*world{before, after} {
		for holder, statements := range w.held {
			for _, s := range statements {
				if s.role {
					if used[s.what[0].key] = true; redefined[s.what[0].key] {
						touched[holder] = true
					}
				}
			}
		}
	}
	// A policy that nothing here attaches may be attached elsewhere.
	for key, address := range definers {
		if used[key] || !redefined[key] {
			continue
		}
		touched[key] = true
		for _, w := range []*world{before, after} {
			if w.defined[key] != nil {
				who := name{key: key, party: Party{Object: address, Text: whoever}}
				w.held[key] = append(w.held[key], &statement{holder: key, who: []name{who}, what: []name{{key: key}}, on: []name{{}}, role: true, address: address, owner: address})
			}
		}
	}
	for holder := range touched {
		after.held[holder] = withoutStaleMirrors(before.held[holder], after.held[holder])
	}
	return before, after, touched
}

// whoever stands in a Party for those who have the policy that is its object.
const whoever = "\x00whoever"

// withoutStaleMirrors drops the copies of other resources' rules. A group's ingress still lists a rule whose own resource the plan deletes.
func withoutStaleMirrors(before, after []*statement) []*statement {
	if !slices.ContainsFunc(after, func(s *statement) bool { return s.mirror }) {
		return after
	}
	own := map[string]bool{}
	for _, s := range before {
		if !s.mirror && s.size() <= mostAtoms {
			for a := range s.atoms {
				own[a.id()] = true
			}
			own[s.content] = s.content != ""
		}
	}
	// A resource has one policy, so one that is set by another resource takes the place of the copy.
	replaced := slices.ContainsFunc(after, func(s *statement) bool { return !s.mirror && s.sole })
	var kept []*statement
	for _, s := range after {
		switch {
		case !s.mirror:
			kept = append(kept, s)
		case replaced && s.sole || own[s.content]:
		case s.size() == 0 || s.size() > mostAtoms:
			kept = append(kept, s)
		default:
			left := slices.DeleteFunc(slices.Collect(s.atoms), func(a atom) bool { return own[a.id()] })
			if len(left) == s.size() {
				kept = append(kept, s)
				continue
			}
			for _, a := range left {
				kept = append(kept, a.alone())
			}
		}
	}
	return kept
}

func (a atom) alone() *statement {
	s := *a.statement
	s.who, s.what, s.on = []name{a.who}, []name{a.what}, []name{a.on}
	return &s
}

func (a atom) id() string {
	s := a.alone()
	s.place = nil
	return s.id()
}

// expand gives a holder's statements, with those of each policy or role that the stack defines in the place of its name.
// The address of one is the policy's, unless only the attachment changes.
func (w *world) expand(holder string, changes func(model.Instance) bool) (all []*statement) {
	for _, s := range w.held[holder] {
		if !s.role || w.defined[s.what[0].key] == nil {
			all = append(all, s)
			continue
		}
		for _, defined := range w.defined[s.what[0].key] {
			one := *defined
			one.who, one.place, one.owner, one.through = s.who, s.place, s.owner, s.address
			if one.clauses = slices.Concat(defined.clauses, s.clauses); s.what[0].when != "" {
				one.clauses = append(one.clauses, clause{operator: presence, key: s.what[0].when})
			}
			if s.on[0].key != "" {
				one.on = s.on
			}
			if s.unread != nil {
				one.unread = s.unread
			}
			if !changes(defined.address) {
				one.address, one.through = s.address, defined.address
			}
			all = append(all, &one)
		}
	}
	return all
}
