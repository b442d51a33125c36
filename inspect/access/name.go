package access

import (
	"net/netip"
	"slices"
	"strings"

	"planwalk/model"
	"planwalk/model/term"
)

// name is a principal, an action or a resource, or a pattern for several.
type name struct {
	// key is equal for two spellings of one thing. alias is a second key, where an object has both, and text is what was written.
	key, alias, text string
	party            Party
	// except are taken out of it.
	except []name
	// low and high are set for network addresses.
	low, high netip.Addr
	// when is the token that decides whether it is there at all.
	when string
}

func plain(text string) name { return name{key: text, text: text, party: Party{Text: text}} }

var anything = plain("*")

// folded is a name in which case does not count.
func folded(text string) name {
	n := plain(text)
	n.key = strings.ToLower(text)
	n.text = n.key
	return n
}

// objectMark encloses an address in a key.
const objectMark = "\x01"

func objectName(address model.Instance, text, rest string) name {
	return name{key: objectMark + address.String() + objectMark + rest, text: text, party: Party{Object: address, Text: rest}}
}

// addresses reads "10.0.0.0/8", "10.0.0.1" and "10.0.0.1-10.0.0.9".
func addresses(text string) (name, bool) {
	n := plain(text)
	if prefix, err := netip.ParsePrefix(text); err == nil {
		n.low = prefix.Masked().Addr()
		last := n.low.AsSlice()
		for bit := prefix.Bits(); bit < n.low.BitLen(); bit++ {
			last[bit/8] |= 0x80 >> (bit % 8)
		}
		n.high, _ = netip.AddrFromSlice(last)
	} else if first, last, isRange := strings.Cut(text, "-"); isRange {
		n.low, _ = netip.ParseAddr(first)
		n.high, _ = netip.ParseAddr(last)
	} else {
		n.low, _ = netip.ParseAddr(text)
		n.high = n.low
	}
	if !n.low.IsValid() || !n.high.IsValid() {
		return plain(text), false
	}
	n.key = n.low.String() + "-" + n.high.String()
	return n, true
}

func (n name) isAddresses() bool { return n.low.IsValid() }

func (n name) isInternet() bool {
	return n.isAddresses() && n.low.IsUnspecified() && !n.high.Next().IsValid()
}

// isPattern ignores an object's address, in which a * is a key.
func (n name) isPattern() bool { return strings.ContainsAny(n.rest(), "*?") }

func (n name) rest() string { return n.key[strings.LastIndex(n.key, objectMark)+1:] }

func (n name) id() string {
	id := n.key + "\x02" + n.when
	for _, out := range n.except {
		id += "\x03" + out.id()
	}
	return id
}

// covers reports whether all that the other stands for is sure to be among what this does.
func (n name) covers(other name) bool {
	if n.when != "" && n.when != other.when || !n.matches(other) {
		return false
	}
	for _, out := range n.except {
		if out.overlaps(name{key: other.key, text: other.text}) && !slices.ContainsFunc(other.except, func(also name) bool { return also.covers(out) }) {
			return false
		}
	}
	return true
}

func (n name) matches(other name) bool {
	switch {
	case n.key == "*", n.key == other.key, n.key == other.alias, n.alias != "" && (n.alias == other.key || n.alias == other.alias):
		return true
	case n.isAddresses():
		return other.isAddresses() && n.low.Compare(other.low) <= 0 && other.high.Compare(n.high) <= 0
	case !n.isPattern():
		return false
	case n.party.Object != model.Instance{} && n.party.Object == other.party.Object:
		return glob(n.rest(), other.rest())
	}
	return glob(n.text, other.text)
}

// overlaps reports whether the two may have something in common.
func (n name) overlaps(other name) bool {
	switch {
	case n.key == "*" || other.key == "*" || n.key == other.key || term.InText(n.text) || term.InText(other.text):
		return true
	case n.isAddresses() && other.isAddresses():
		return n.low.Compare(other.high) <= 0 && other.low.Compare(n.high) <= 0
	case n.isAddresses() || other.isAddresses(): // A tag stands for addresses that are not known.
		return true
	case n.isPattern() && other.isPattern():
		a, b := n.text[:max(strings.IndexAny(n.text, "*?"), 0)], other.text[:max(strings.IndexAny(other.text, "*?"), 0)]
		return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
	}
	return n.matches(other) || other.matches(n)
}

// glob reports whether a pattern matches all that a text does. A * in the text is matched only by a *.
func glob(pattern, text string) bool {
	p, t, star, resume := 0, 0, -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume, p = p, t, p+1
		case p < len(pattern) && (pattern[p] == text[t] || pattern[p] == '?' && text[t] != '*' && text[t] < 0x80):
			p, t = p+1, t+1
		case star >= 0:
			resume++
			p, t = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

func anyCovers(names []name, other name) bool {
	return slices.ContainsFunc(names, func(n name) bool { return n.covers(other) })
}

func anyOverlaps(names []name, other name) bool {
	return slices.ContainsFunc(names, other.overlaps)
}
