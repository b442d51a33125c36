package access_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/inspect/access"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// edited gives two lists that differ by an element or two.
func edited[T any](r *rand.Rand, one func(*rand.Rand) T) (before, after []T) {
	for range 1 + r.IntN(4) {
		before = append(before, one(r))
	}
	after = slices.Clone(before)
	for range r.IntN(3) {
		switch i := r.IntN(len(after)); {
		case r.IntN(3) == 0 && len(after) > 1:
			after = slices.Delete(after, i, i+1)
		case r.IntN(2) == 0:
			after[i] = one(r)
		default:
			after = append(after, one(r))
		}
	}
	r.Shuffle(len(after), func(i, j int) { after[i], after[j] = after[j], after[i] })
	return before, after
}

// compared holds many pairs of one resource's arguments against each other, and gives the grants of each.
func compared(t *testing.T, kind string, pairs [][2]string) map[string][]access.Grant {
	var before, after strings.Builder
	for i, pair := range pairs {
		name := fmt.Sprint("r", i)
		before.WriteString(resource(kind, name, "name = "+strconv.Quote(name), pair[0]))
		after.WriteString(resource(kind, name, "name = "+strconv.Quote(name), pair[1]))
	}
	diff := access.Of(analysistest.Applying(t, before.String(), after.String(), analysis.Options{}))
	if diff.Gaps != nil {
		t.Fatal(diff.Gaps)
	}
	grants := map[string][]access.Grant{}
	for _, g := range diff.Grants {
		grants[g.Address.Name] = append(grants[g.Address.Name], g)
	}
	return grants
}

type iamStatement struct {
	Effect                                   string
	Action, NotAction, Resource, NotResource []string                       `json:",omitempty"`
	Condition                                map[string]map[string][]string `json:",omitempty"`
}

func randomStatement(r *rand.Rand) iamStatement {
	some := func(from ...string) []string { return []string{pick(r, from...), pick(r, from...)}[:1+r.IntN(2)] }
	s := iamStatement{Effect: pick(r, "Allow", "Allow", "Deny"), Action: some("s:GetA", "s:GetB", "s:PutA", "s:Get*", "s:*A", "s:*", "t:?etA", "*"), Resource: some("a1", "a2", "b1", "a*", "*1", "*")}
	if r.IntN(6) == 0 {
		s.Action, s.NotAction = nil, s.Action
	}
	if r.IntN(6) == 0 {
		s.Resource, s.NotResource = nil, s.Resource
	}
	if r.IntN(3) == 0 {
		s.Condition = map[string]map[string][]string{pick(r, "StringEquals", "StringNotEquals"): {"team": some("x", "y")}}
	}
	return s
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { ok, _ := path.Match(pattern, text); return ok })
}

func allows(policy []iamStatement, action, on, team string) (allowed bool) {
	for _, s := range policy {
		applies := (matchesAny(s.Action, action) || s.NotAction != nil && !matchesAny(s.NotAction, action)) &&
			(matchesAny(s.Resource, on) || s.NotResource != nil && !matchesAny(s.NotResource, on))
		for test, keys := range s.Condition {
			applies = applies && slices.Contains(keys["team"], team) == (test == "StringEquals")
		}
		if applies && s.Effect == "Deny" {
			return false
		}
		allowed = allowed || applies
	}
	return allowed
}

// tells reports whether a text such as "* except a, b" takes in a value.
func tells(shown, value string) bool {
	pattern, except, _ := strings.Cut(shown, " except ")
	return matchesAny([]string{pattern}, value) && !matchesAny(strings.Split(except, ", "), value)
}

func TestEveryRequestThatAPolicyDecidesOtherwiseIsInTheDiff(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var policies [][2][]iamStatement
	var pairs [][2]string
	written := func(policy []iamStatement) string {
		text, _ := json.Marshal(map[string][]iamStatement{"Statement": policy})
		return "policy = " + strconv.Quote(string(text))
	}
	for range 600 {
		before, after := edited(r, randomStatement)
		policies, pairs = append(policies, [2][]iamStatement{before, after}), append(pairs, [2]string{written(before), written(after)})
	}
	grants, changed := compared(t, "aws_iam_policy", pairs), 0
	for i, p := range policies {
		for _, action := range []string{"s:GetA", "s:GetB", "s:GetC", "s:PutA", "s:PutC", "t:GetA", "u:X"} {
			for _, on := range []string{"a1", "a2", "a3", "b1", "c2"} {
				for _, team := range []string{"x", "y", "z"} {
					now := allows(p[1], action, on, team)
					if now == allows(p[0], action, on, team) {
						continue
					}
					changed++
					if !slices.ContainsFunc(grants[fmt.Sprint("r", i)], func(g access.Grant) bool { return g.Gained == now && tells(g.What, action) && tells(g.On.Text, on) }) {
						t.Fatalf("%s on %s for %s is now %v, and that is missed:\n%s\n%s", action, on, team, now, pairs[i][0], pairs[i][1])
					}
				}
			}
		}
	}
	if changed < 1000 {
		t.Errorf("only %d requests changed", changed)
	}
}

type firewallRule struct {
	access, protocol, source string
	priority, low, high      int
}

func randomRule(r *rand.Rand) firewallRule {
	low := 1 + r.IntN(4)
	return firewallRule{
		pick(r, "Allow", "Allow", "Deny"), pick(r, "Tcp", "Udp", "*"), pick(r, "10.0.0.0/30", "10.0.0.0/31", "10.0.0.2/31", "10.0.0.1/32", "0.0.0.0/0", "*"),
		100 + r.IntN(5), low, low + r.IntN(3),
	}
}

func hasAddress(source string, address netip.Addr) bool {
	return source == "*" || netip.MustParsePrefix(source).Contains(address)
}

func admits(rules []firewallRule, protocol string, from netip.Addr, port int) bool {
	first := firewallRule{priority: 5000}
	for _, rule := range rules {
		if matchesAny([]string{rule.protocol}, protocol) && hasAddress(rule.source, from) && rule.low <= port && port <= rule.high &&
			(rule.priority < first.priority || rule.priority == first.priority && rule.access == "Deny") {
			first = rule
		}
	}
	return first.access == "Allow"
}

func TestEveryPacketThatAFirewallDecidesOtherwiseIsInTheDiff(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var firewalls [][2][]firewallRule
	var pairs [][2]string
	written := func(rules []firewallRule) (text string) {
		for _, rule := range rules {
			text += fmt.Sprintf("security_rule {\ndirection = \"Inbound\"\naccess = %q\nprotocol = %q\nsource_address_prefix = %q\npriority = %d\ndestination_port_range = \"%d-%d\"\n}\n",
				rule.access, rule.protocol, rule.source, rule.priority, rule.low, rule.high)
		}
		return text
	}
	for i := range 500 {
		before, after := edited(r, randomRule)
		if i%2 == 0 {
			after[0].priority = 100 + r.IntN(5)
		}
		firewalls, pairs = append(firewalls, [2][]firewallRule{before, after}), append(pairs, [2]string{written(before), written(after)})
	}
	grants, changed := compared(t, "azurerm_network_security_group", pairs), 0
	for i, f := range firewalls {
		for _, protocol := range []string{"Tcp", "Udp", "Esp"} {
			for _, source := range []string{"10.0.0.0", "10.0.0.1", "10.0.0.2", "8.8.8.8"} {
				for port := 1; port <= 6; port++ {
					from := netip.MustParseAddr(source)
					now := admits(f[1], protocol, from, port)
					if now == admits(f[0], protocol, from, port) {
						continue
					}
					changed++
					if !slices.ContainsFunc(grants[fmt.Sprint("r", i)], func(g access.Grant) bool {
						words := strings.Fields(g.What)
						ends := strings.Split(words[len(words)-1], "-")
						low, _ := strconv.Atoi(ends[0])
						high, _ := strconv.Atoi(ends[len(ends)-1])
						return g.Gained == now && hasAddress(g.Who.Text, from) && (words[0] == "any" || strings.EqualFold(words[0], protocol)) && low <= port && port <= high
					}) {
						t.Fatalf("%s %d from %s is now %v, and that is missed:\n%v\n%v\n%+v", protocol, port, from, now, f[0], f[1], grants[fmt.Sprint("r", i)])
					}
				}
			}
		}
	}
	if changed < 1000 {
		t.Errorf("only %d packets changed", changed)
	}
}
