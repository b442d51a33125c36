package access

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// mostAtoms bounds the work on one statement.
const mostAtoms = 100_000

// lack is an object whose grant cannot be read.
type lack struct {
	address model.Instance
	why     *reason
}

// side is what one holder has, before or after.
type side struct {
	allows, denies rules
	// ids counts the statements, and unread holds those of which something is not known.
	ids     map[string]bool
	unread  []*statement
	ordered bool
}

func sideOf(statements []*statement) *side {
	s := &side{ids: map[string]bool{}}
	// Of two statements that are alike, the one that is kept is the original and not the provider's copy.
	originals := slices.DeleteFunc(slices.Clone(statements), func(one *statement) bool { return one.mirror })
	for _, one := range append(originals, statements...) {
		id := one.id()
		if s.ids[id] {
			continue
		}
		s.ids[id], s.ordered = true, s.ordered || one.priority != 0
		if one.unread == nil && one.size() > mostAtoms {
			one = &statement{unread: tooLarge, content: id, mayHideDeny: one.deny, address: one.address, owner: one.owner}
			s.ids[one.id()] = true
		}
		if one.unread != nil {
			s.unread = append(s.unread, one)
		}
		if one.deny {
			s.denies.add(one)
		} else {
			s.allows.add(one)
		}
	}
	return s
}

// difference is a part of an atom that one side has and the other lacks.
type difference struct {
	atom
	ports  span
	partly bool
	unsure bool
	// where is the conditions under which the sides differ.
	where []clause
}

// allowedBeyond lists what this side allows and the other does not, leaving out what comes of a deny that only the other has.
func (s *side) allowedBeyond(other *side) (found []difference) {
	ordered := (s.ordered || other.ordered) && len(other.denies.all) > 0
	for _, allow := range s.allows.all {
		if !ordered && other.ids[allow.id()] {
			continue
		}
		for a := range allow.atoms {
			left := s.denies.take(a, a.whole(), func(deny *statement) bool { return deny.beats(allow) })
			open := left
			left = other.allows.take(a, left, func(old *statement) bool { return !ordered || !s.overtakes(a, open, other, old) })
			found = append(found, differences(a, left, &other.allows)...)
		}
	}
	return found
}

// overtakes reports whether an atom now wins over a deny that both sides have, and that won over the rule which allowed it on the other.
func (s *side) overtakes(a atom, open []box, other *side, old *statement) bool {
	for _, deny := range other.denies.all {
		if !deny.beats(old) || !deny.overlaps(a) {
			continue
		}
		for d := range deny.atoms {
			gone := s.denies.take(d, d.whole(), nil)
			yields := s.denies.take(d, d.whole(), func(now *statement) bool { return now.beats(a.statement) })
			for _, b := range gone {
				yields = subtract(yields, b)
			}
			for _, b := range yields {
				if !a.who.isAddresses() || !d.who.isAddresses() {
					b.low, b.high = a.who.low, a.who.high
				}
				if !slices.Equal(subtract(open, b), open) && d.what.overlaps(a.what) && d.on.overlaps(a.on) {
					return true
				}
			}
		}
	}
	return false
}

// deniedBeyond lists what this side denies and the other does not.
func (s *side) deniedBeyond(other *side) (found []difference) {
	for _, deny := range s.denies.all {
		if !other.ids[deny.id()] {
			for a := range deny.atoms {
				found = append(found, differences(a, other.denies.take(a, a.whole(), nil), &other.denies)...)
			}
		}
	}
	return found
}

// alike lists some statements that may differ from an atom only in a condition.
func (r *rules) alike(a atom) []*statement {
	const few = 50
	if len(a.clauses) == 0 {
		return nil
	}
	named := r.byWho[a.who.key]
	return slices.Concat(named[:min(len(named), few)], r.broad[:min(len(r.broad), few)])
}

func differences(a atom, left []box, others *rules) (found []difference) {
	if len(left) == 0 {
		return nil
	}
	partly := slices.ContainsFunc(left, func(b box) bool { return b.low != a.who.low || b.high != a.who.high })
	if a.who.isPattern() || a.what.isPattern() || a.on.isPattern() || len(a.clauses) == 0 {
		candidates := others.byWho[a.who.key]
		if a.who.isPattern() {
			candidates = others.all
		}
		within := func(n name, names []name) bool { return slices.ContainsFunc(names, n.covers) }
		partly = partly || slices.ContainsFunc(candidates, func(s *statement) bool {
			return within(a.what, s.what) && within(a.on, s.on) && within(a.who, s.who) && a.appliesWherever(s) &&
				slices.ContainsFunc(left, func(b box) bool { return b.ports.low <= s.ports.high && s.ports.low <= b.ports.high })
		})
	}
	where := a.clauses
	for _, s := range others.alike(a) {
		if rest, ok := a.beyond(s); ok {
			where, partly = rest, false
			break
		}
	}
	for _, ports := range portsOf(left) {
		found = append(found, difference{atom: a, ports: ports, partly: partly, where: where})
	}
	return found
}

// beyond gives the conditions under which an atom applies and a statement does not, if the two differ only in the values of one.
//
//	branch is main or stable, beyond branch is main        branch is stable
//	user is not ann, beyond user is not ann or bob         user is bob
func (a atom) beyond(s *statement) ([]clause, bool) {
	if len(a.clauses) == 0 || s.ports != a.ports || !anyCovers(s.who, a.who) || !anyCovers(s.what, a.what) || !anyCovers(s.on, a.on) {
		return nil, false
	}
	open := slices.DeleteFunc(slices.Clone(s.clauses), func(c clause) bool { return slices.ContainsFunc(a.clauses, c.impliedBy) })
	if len(open) != 1 {
		return nil, false
	}
	at := slices.IndexFunc(a.clauses, func(c clause) bool { return c.operator == open[0].operator && c.key == open[0].key })
	if at < 0 || open[0].operator == presence || strings.HasPrefix(open[0].operator, "For") {
		return nil, false
	}
	rest := slices.Clone(a.clauses)
	more, fewer := rest[at].values, open[0].values
	if rest[at].negated {
		more, fewer, rest[at].negated, rest[at].operator = fewer, more, false, strings.Replace(rest[at].operator, "Not", "", 1)
	}
	rest[at].values = slices.DeleteFunc(slices.Clone(more), func(n name) bool {
		return slices.ContainsFunc(fewer, func(old name) bool { return old.id() == n.id() })
	})
	return rest, len(rest[at].values) > 0
}

// comparison collects the differences of one holder after another.
type comparison struct {
	known  *objects
	byName map[model.Instance]version
	grants []Grant
	seen   map[Grant]bool
	lacks  []lack
}

func compare(known *objects, versions []version) ([]Grant, []lack) {
	c := &comparison{known: known, byName: map[model.Instance]version{}, seen: map[Grant]bool{}}
	for _, v := range versions {
		c.byName[v.address] = v
	}
	before, after, touched := gather(known, versions)
	for _, holder := range slices.Sorted(maps.Keys(touched)) {
		c.holder(sideOf(before.expand(holder, c.changes)), sideOf(after.expand(holder, c.changes)))
	}
	for _, v := range versions {
		if v.mayDiffer && after.grants[v.address] {
			c.lacks = append(c.lacks, lack{v.address, maybeThere})
		}
	}
	slices.SortStableFunc(c.lacks, func(x, y lack) int { return x.address.Compare(y.address) })
	return c.grants, c.lacks
}

func (c *comparison) changes(address model.Instance) bool { return c.byName[address].changes }

func (c *comparison) holder(before, after *side) {
	// What is not read on one side may well hold what the other side has.
	blindBefore, blindAfter := map[model.Instance]bool{}, map[model.Instance]bool{}
	for _, s := range after.unread {
		if !before.ids[s.id()] && (s.form != joins || !c.known.isNew(s.owner)) {
			blindAfter[s.address], c.lacks = true, append(c.lacks, lack{s.address, s.unread})
		}
	}
	for _, s := range before.unread {
		if !after.ids[s.id()] {
			if blindBefore[s.address] = true; (s.mayHideDeny || s.deny) && !c.known.goes(s.owner) {
				c.lacks = append(c.lacks, lack{s.address, s.unread})
			}
		}
	}
	allowed, disallowed := c.pair(after.allowedBeyond(before), before.allowedBeyond(after))
	denied, undenied := c.pair(after.deniedBeyond(before), before.deniedBeyond(after))
	for _, d := range allowed {
		d.unsure = d.unsure || blindBefore[d.address]
		c.report(d, true)
	}
	for _, d := range undenied {
		if !blindAfter[d.address] && !c.known.goes(d.owner) {
			c.report(d, true)
		}
	}
	for _, d := range disallowed {
		if !blindAfter[d.address] {
			c.report(d, false)
		}
		if d.role && d.on.key == "" && provider.MayDeny(d.address.Type, d.what.text) && !c.known.goes(d.owner) {
			c.lacks = append(c.lacks, lack{d.address, mayDeny})
		}
	}
	for _, d := range denied {
		if !blindBefore[d.address] && !c.known.comes(d.owner) {
			c.report(d, false)
		}
	}
}

// pair finds what an object seems to add and to take away, and may only spell in another way: 123456789012 and ⟨account⟩.
// Neither is reported, and the object is a gap.
func (c *comparison) pair(added, removed []difference) (_, _ []difference) {
	const mostPairs = 250_000
	byAddress, hasToken := map[model.Instance][]int{}, false
	for i, d := range removed {
		byAddress[d.address], hasToken = append(byAddress[d.address], i), hasToken || d.hasToken()
	}
	paired, tried := map[int]bool{}, 0
	added = slices.DeleteFunc(added, func(d difference) (matched bool) {
		if !hasToken && !d.hasToken() {
			return false
		}
		for _, i := range byAddress[d.address] {
			if tried++; tried > mostPairs {
				break
			} else if d.mayRespell(removed[i]) {
				paired[i], matched = true, true
			}
		}
		if matched {
			c.lacks = append(c.lacks, lack{d.address, notKnown})
		}
		return matched
	})
	var kept []difference
	for i, d := range removed {
		if !paired[i] {
			kept = append(kept, d)
		}
	}
	return added, kept
}

func (d difference) names() []name {
	names := []name{d.who, d.what, d.on}
	for _, c := range d.clauses {
		names = append(append(names, plain(c.operator+c.key)), c.values...)
	}
	return names
}

func (d difference) hasToken() bool {
	return slices.ContainsFunc(d.names(), func(n name) bool { return term.InText(n.text) })
}

func (d difference) mayRespell(old difference) bool {
	open := false
	return d.ports == old.ports && slices.EqualFunc(d.names(), old.names(), func(now, was name) bool {
		if now.key == was.key {
			return true
		}
		none := model.Instance{}
		if now.party.Object != none && was.party.Object != none || !term.InText(now.text+was.text) {
			return false
		}
		open = true
		return term.Compare(cty.StringVal(now.text), cty.StringVal(was.text)).Verdict != term.Differs
	}) && open
}

func (c *comparison) report(d difference, gained bool) {
	if d.unread == isSecret || !c.isNews(d, gained) {
		return
	}
	g := Grant{
		Gained: gained, Address: d.address, Through: d.through, Who: d.who.shown(), What: d.whatWords(), On: d.on.shown(), Condition: d.conditionWords(),
		Deny: d.deny, Wide: d.isWide(), Partly: d.partly && !gained && !d.deny, form: d.form, isPublic: d.isPublic(),
		Certain: !d.unsure && d.unread == nil && d.who.when+d.what.when+d.on.when == "" && !c.byName[d.address].unsure &&
			!slices.ContainsFunc(d.clauses, func(c clause) bool { return c.operator == presence }),
	}
	for _, text := range []*string{&g.Who.Text, &g.What, &g.On.Text, &g.Condition} {
		*text = c.known.spell(*text)
	}
	if !c.seen[g] {
		c.seen[g], c.grants = true, append(c.grants, g)
	}
}

func (d difference) isWide() bool {
	known := provider.KnownAccess()
	isOwner := func(text string) bool {
		return slices.ContainsFunc(known.Owners, func(owner string) bool { return strings.EqualFold(text, owner) || strings.HasSuffix(text, "/"+owner) })
	}
	switch {
	case d.form == limit || d.form == actsAs || d.form == joins:
		return false
	case d.who.isInternet() || slices.Contains(known.Everyone, d.who.text) || d.who.isPattern():
		return true
	}
	return d.form == permission && (d.what.isPattern() || d.role && isOwner(d.what.party.Text))
}
