package access

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planwalk/model/term"
)

var protocolNames = map[string]string{"-1": "*", "all": "*", "any": "*", "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6", "50": "esp", "51": "ah", "132": "sctp"}

// networkRules reads a rule of a security group or a firewall.
func (r *reader) networkRules() (all []*statement) {
	s := statement{form: inbound}
	direction, effect := r.wordOr(r.Direction, "ingress", "egress"), r.wordOr(r.Effect, "allow", "deny")
	if direction == "egress" || direction == "outbound" || r.Outbound != "" && r.isOn(r.Outbound) {
		s.form = outbound
	}
	if s.deny = effect == "deny"; effect == "goto_next" {
		return nil
	}
	if r.Priority != "" {
		const usualPriority = 1000
		s.priority, _ = strconv.Atoi(cmp.Or(r.word(r.Priority), strconv.Itoa(usualPriority)))
	}
	isSettled := r.unread == nil || r.unread == isSecret

	far, near := r.From, r.To
	if s.form == outbound {
		far, near = near, far
	}
	s.who, s.on = r.names(slices.Concat(r.Peers, far), r.peer), r.names(r.Targets, r.peer)
	if local := r.names(near, r.peer); r.Targets == nil {
		s.on = local
	} else if local != nil {
		s.clauses = append(s.clauses, clause{key: "the address", values: local})
	}
	if r.Addresses != nil {
		first, last := r.word(r.Addresses[0]), r.word(r.Addresses[1])
		if s.who = []name{r.peer(first + "-" + last)}; first == last {
			s.who = []name{r.peer(first)}
		}
	}
	if r.Itself != "" && r.isOn(r.Itself) {
		for _, own := range r.holders() {
			s.who = append(s.who, own.name)
		}
	}
	if s.who == nil && r.Each == "" {
		s.who = r.ifAssumedUnset(r.Peers)
	}
	if s.who == nil && r.OpenByDefault {
		s.who = []name{r.peer("0.0.0.0/0")}
	}
	if s.on == nil {
		s.on = []name{anything}
	}
	s.clauses = append(s.clauses, r.conditions()...)

	protocols := r.names([]string{r.Protocol}, func(text string) name {
		return folded(cmp.Or(protocolNames[strings.ToLower(text)], strings.ToLower(text)))
	})
	if protocols == nil {
		protocols = []name{plain(cmp.Or(r.Says, "*"))}
	}
	ports := r.ports()
	if s.unread = r.unread; !isSettled || r.unread == notShown {
		unread := r.opaque(r.unread)
		unread.form = s.form
		return []*statement{unread}
	}
	for _, protocol := range protocols {
		for _, port := range ports {
			one := s
			one.what, one.ports = []name{protocol}, everyPort
			switch low, high, ok := portRange(port.text); {
			case strings.HasPrefix(protocol.key, "icmp") && r.Span != nil: // Its ports are a type and a code.
				if kind, code, _ := strings.Cut(port.text, " "); kind != "-1" && port.text != "*" {
					one.clauses = append(slices.Clip(s.clauses), clause{key: "the type", values: []name{plain(kind)}})
					if code != "-1" {
						one.clauses = append(one.clauses, clause{key: "the code", values: []name{plain(code)}})
					}
				}
			case r.Span != nil && protocol.key != "tcp" && protocol.key != "udp" && !term.InText(protocol.key): // AWS disregards its ports.
			case ok:
				one.ports = span{low, high}
			default:
				first, last, _ := strings.Cut(port.text, " ")
				one.clauses = append(slices.Clip(s.clauses), clause{key: "the port", values: []name{plain(strings.Join(slices.Compact(strings.Fields(first+" "+last)), "-"))}})
			}
			if port.when != "" {
				one.clauses = append(slices.Clip(one.clauses), clause{operator: presence, key: port.when})
			}
			all = append(all, &one)
		}
	}
	return all
}

// wordOr is a setting that is one of some words, or else the argument that holds it.
func (r *reader) wordOr(setting string, words ...string) string {
	if slices.Contains(words, setting) {
		return setting
	}
	return strings.ToLower(r.word(setting))
}

func (r *reader) peer(text string) name {
	if n, ok := addresses(text); ok {
		return n
	}
	if strings.EqualFold(text, "any") {
		return anything
	}
	// A group may be named with its account in front.
	if account, group, found := strings.Cut(text, "/"); found && strings.HasPrefix(group, "sg-") && !term.InText(account) {
		text = group
	}
	return r.named(text, r.WhoOf)
}

// ports gives each port or range as it is written. The two ends of a Span have a space between them.
func (r *reader) ports() []name {
	ports := r.names(r.Ports, plain)
	if r.Span != nil {
		low, high := r.names(r.Span[:1], plain), r.names(r.Span[1:], plain)
		for _, first := range low {
			for _, last := range high {
				if first.when == last.when || first.when == "" || last.when == "" {
					ports = append(ports, name{text: first.text + " " + last.text, when: cmp.Or(first.when, last.when)})
				}
			}
		}
		if ports == nil && low != nil && high != nil {
			r.unread = cmp.Or(r.unread, notKnown)
		}
	}
	if ports == nil {
		return []name{anything}
	}
	return ports
}

func portRange(text string) (low, high int, ok bool) {
	if text == "*" || text == "-1 -1" {
		return everyPort.low, everyPort.high, true
	}
	first, last, isRange := strings.Cut(strings.Replace(strings.TrimSpace(text), " ", "-", 1), "-")
	if !isRange {
		last = first
	}
	low, errLow := strconv.Atoi(first)
	high, errHigh := strconv.Atoi(last)
	return low, high, errLow == nil && errHigh == nil && low <= high
}
