package access

import (
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"planwalk/model"
)

// form is how a grant is put into words.
type form uint8

const (
	permission form = iota
	inbound
	outbound
	limit
	actsAs
	joins
)

// statement allows or denies each of who to do each of what on each of on.
type statement struct {
	// holder keys the statements that are held against each other.
	holder        string
	who, what, on []name
	// ports is for a network rule, whose what is its protocols.
	ports   span
	clauses []clause
	deny    bool
	// priority orders a firewall's rules, the lowest first. Between equals, and in every policy, a deny wins.
	priority int
	// place tells apart holders of one name. An entry counts only where both statements have it.
	place map[string]string
	form  form
	// role says that what is the name of a policy or a role, and is to be replaced by its statements if the stack defines it.
	role bool
	// mirror says that the provider may have copied it from another resource.
	mirror bool
	// defaulted says that the provider may have picked what it is on.
	defaulted bool
	// sole says that it is from a document of which its holder has only one.
	sole bool
	// unread is set if it, or a part of it, cannot be read. With no what, its content is all that is known of it.
	unread  *reason
	content string
	// mayHideDeny says that what cannot be read may be a restriction.
	mayHideDeny bool

	address, through model.Instance
	// owner is the object without which it means nothing, if that is in the stack.
	owner model.Instance
}

// span is the ports from low to high.
type span struct{ low, high int }

var everyPort = span{0, 65535}

// clause is one condition: the key has one of the values, or with negated, none of them.
type clause struct {
	operator, key string
	values        []name
	negated       bool
}

// presence is the operator of a clause whose key is a token that decides whether the statement is there.
const presence = "\x00"

// impliedBy reports whether the clause holds wherever the other does.
func (c clause) impliedBy(other clause) bool {
	if c.operator != other.operator || !strings.EqualFold(c.key, other.key) {
		return false
	}
	wide, narrow := c.values, other.values
	if c.negated {
		wide, narrow = narrow, wide
	}
	isLike := strings.Contains(c.operator, "Like") || strings.Contains(c.operator, "Arn")
	return !slices.ContainsFunc(narrow, func(value name) bool {
		return !slices.ContainsFunc(wide, func(w name) bool { return w.id() == value.id() || (isLike || w.isAddresses()) && w.covers(value) })
	})
}

// id is equal for statements that say the same in the same order.
func (s *statement) id() string {
	var id strings.Builder
	list := func(names []name) {
		for _, n := range names {
			id.WriteString(n.id() + "\x04")
		}
		id.WriteByte(5)
	}
	list(s.who)
	list(s.what)
	list(s.on)
	for _, c := range s.clauses {
		id.WriteString(c.operator + " " + c.key)
		list(c.values)
	}
	for _, key := range slices.Sorted(maps.Keys(s.place)) {
		id.WriteString(key + "=" + s.place[key] + "\x04")
	}
	for _, n := range []int{s.ports.low, s.ports.high, s.priority} {
		id.WriteString(strconv.Itoa(n) + " ")
	}
	return id.String() + strconv.FormatBool(s.deny) + s.content
}

// atom is one principal, action and resource of a statement.
type atom struct {
	*statement
	who, what, on name
}

func (s *statement) size() int { return len(s.who) * len(s.what) * len(s.on) }

func (s *statement) atoms(yield func(atom) bool) {
	for _, who := range s.who {
		for _, on := range s.on {
			for _, what := range s.what {
				if !yield(atom{s, who, what, on}) {
					return
				}
			}
		}
	}
}

// appliesWherever reports whether the statement's conditions hold wherever another's do.
func (s *statement) appliesWherever(other *statement) bool {
	for key, value := range s.place {
		if there, both := other.place[key]; both && there != value {
			return false
		}
	}
	return !slices.ContainsFunc(s.clauses, func(c clause) bool { return !slices.ContainsFunc(other.clauses, c.impliedBy) })
}

// overlaps reports whether the statement may apply to a part of an atom.
func (s *statement) overlaps(a atom) bool {
	return s.ports.low <= a.ports.high && a.ports.low <= s.ports.high && anyOverlaps(s.what, a.what) && anyOverlaps(s.on, a.on) &&
		(s.form != permission && !a.who.isAddresses() || anyOverlaps(s.who, a.who))
}

// beats reports whether a deny wins over an allow.
func (s *statement) beats(allow *statement) bool { return s.priority <= allow.priority }

// box is some addresses on some ports. Its addresses are not valid where who is no address.
type box struct {
	low, high netip.Addr
	ports     span
}

func (a atom) whole() []box { return []box{{a.who.low, a.who.high, a.ports}} }

// without takes from the parts of an atom all that a statement is sure to apply to.
func (a atom) without(left []box, s *statement) []box {
	if s.ports.low > a.ports.high || a.ports.low > s.ports.high || !anyCovers(s.what, a.what) || !anyCovers(s.on, a.on) || !s.appliesWherever(a.statement) {
		return left
	}
	for _, who := range s.who {
		switch {
		case who.covers(a.who):
			left = subtract(left, box{a.who.low, a.who.high, s.ports})
		case who.isAddresses() && a.who.isAddresses() && (who.when == "" || who.when == a.who.when) && who.overlaps(a.who):
			left = subtract(left, box{who.low, who.high, s.ports})
		}
	}
	return left
}

func subtract(boxes []box, cut box) (left []box) {
	for _, b := range boxes {
		if cut.ports.low > b.ports.high || b.ports.low > cut.ports.high || cut.low.Compare(b.high) > 0 || b.low.Compare(cut.high) > 0 {
			left = append(left, b)
			continue
		}
		if b.ports.low < cut.ports.low {
			left, b.ports.low = append(left, box{b.low, b.high, span{b.ports.low, cut.ports.low - 1}}), cut.ports.low
		}
		if cut.ports.high < b.ports.high {
			left, b.ports.high = append(left, box{b.low, b.high, span{cut.ports.high + 1, b.ports.high}}), cut.ports.high
		}
		if b.low.Less(cut.low) {
			left = append(left, box{b.low, cut.low.Prev(), b.ports})
		}
		if cut.high.Less(b.high) {
			left = append(left, box{cut.high.Next(), b.high, b.ports})
		}
	}
	return left
}

// portsOf joins the ports of some boxes into the fewest ranges.
func portsOf(boxes []box) (spans []span) {
	for _, b := range slices.SortedFunc(slices.Values(boxes), func(x, y box) int { return x.ports.low - y.ports.low }) {
		if last := len(spans) - 1; last >= 0 && b.ports.low <= spans[last].high+1 {
			spans[last].high = max(spans[last].high, b.ports.high)
		} else {
			spans = append(spans, b.ports)
		}
	}
	return spans
}

// rules are the statements of one effect on one holder. Those that name their principals outright are found by name.
type rules struct {
	all, broad []*statement
	byWho      map[string][]*statement
}

func (r *rules) add(s *statement) {
	r.all = append(r.all, s)
	if slices.ContainsFunc(s.who, func(n name) bool { return n.isPattern() || n.isAddresses() && n.low != n.high }) {
		r.broad = append(r.broad, s)
		return
	}
	if r.byWho == nil {
		r.byWho = map[string][]*statement{}
	}
	for _, who := range s.who {
		r.byWho[who.key] = append(r.byWho[who.key], s)
	}
}

// take removes from the parts of an atom what the statements that count are sure to apply to.
func (r *rules) take(a atom, left []box, counts func(*statement) bool) []box {
	candidates := [][]*statement{r.byWho[a.who.key], r.broad}
	if a.who.isAddresses() && a.who.low != a.who.high {
		candidates = [][]*statement{r.all}
	}
	for _, statements := range candidates {
		for _, s := range statements {
			if len(left) == 0 {
				return nil
			}
			if after := a.without(left, s); !slices.Equal(after, left) && (counts == nil || counts(s)) {
				left = after
			}
		}
	}
	return left
}
