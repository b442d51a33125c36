package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// spell gives three strings of one format.
func spell(format string) []string {
	return []string{fmt.Sprintf(format, 1), fmt.Sprintf(format, 2), fmt.Sprintf(format, 3)}
}

var (
	words      = spell("probe%d")
	arns       = spell("arn:aws:iam::123456789012:role/probe%d")
	documents  = spell(`{"Statement":[{"Action":"s3:Probe%d","Effect":"Allow","Resource":"*"}],"Version":"2012-10-17"}`)
	timestamps = spell("209%d-01-01T00:00:00Z")
	durations  = spell("%d0m")
	networks   = spell("10.%d.0.0/16")
	encoded    = spell("cHJvYmU%d")
	versions   = spell("%d.0")

	// formats are tried in turn on a string that the provider rejects.
	formats = [][]string{
		arns, documents, spell("00000000-0000-0000-0000-00000000000%d"), spell("%d"), timestamps, networks,
		spell("10.0.0.%d"), spell("https://example.com/%d"), durations, spell("12345678901%d"), spell("070%d"),
		encoded, spell("2001:db8:%d::/56"),
	}
)

// guessStrings picks a format from an attribute's name. Many formats matter to a plan but are never validated.
func guessStrings(n *node) []string {
	has := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix("_"+n.name, "_"+s) })
	}
	switch {
	case n.parent.name == "timeouts":
		return durations
	case n.path == "region":
		return []string{"us-east-1", "us-west-2", "eu-west-1"}
	case has("arn", "arns"):
		return arns
	case has("policy", "json", "policy_data", "policy_document"):
		return documents
	case has("at", "time", "date", "rfc3339", "timestamp"):
		return timestamps
	case has("cidr", "cidr_block", "cidr_blocks", "cidr_range"):
		return networks
	case has("pem"):
		return spell("-----BEGIN PROBE-----\ncHJvYmU%d\n-----END PROBE-----\n")
	case has("base64"):
		return encoded
	case has("version"):
		return versions
	}
	return words
}

// sample is a value for the node. Consecutive variants differ.
func (n *node) sample(variant int) cty.Value {
	if n.Block != nil {
		return present
	}
	return n.sampleOf(n.valueType, variant)
}

func (n *node) sampleOf(ty cty.Type, variant int) cty.Value {
	switch {
	case ty == cty.Bool:
		return cty.BoolVal(variant%2 == 0)
	case ty == cty.Number:
		return cty.NumberIntVal(int64(10 * (variant + 1)))
	case ty.IsObjectType():
		members := map[string]cty.Value{}
		for name, member := range ty.AttributeTypes() {
			members[name] = n.sampleOf(member, variant)
		}
		return cty.ObjectVal(members)
	case ty.IsCollectionType():
		elements := []cty.Value{n.sampleOf(ty.ElementType(), variant)}
		// Every third variant keeps the element of the one before, so that growing and shrinking are tried too.
		if variant%3 == 2 {
			elements = slices.Insert(elements, 0, n.sampleOf(ty.ElementType(), variant-1))
		}
		return collection(ty, elements)
	}
	return cty.StringVal(n.strings[variant%len(n.strings)])
}

func collection(ty cty.Type, elements []cty.Value) cty.Value {
	switch empty := len(elements) == 0; {
	case ty.IsListType() && empty:
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsListType():
		return cty.ListVal(elements)
	case ty.IsSetType() && empty:
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetVal(elements)
	case empty:
		return cty.MapValEmpty(ty.ElementType())
	}
	entries := map[string]cty.Value{}
	for i, element := range elements {
		entries[fmt.Sprint("key", i)] = element
	}
	return cty.MapVal(entries)
}

var (
	allowedValues = regexp.MustCompile(`(?:be one of:?|Valid Values:) \[([^\]]+)\]`)
	allowedValue  = regexp.MustCompile(`"[^"]*"|[^\s,"]+`)
	exampleID     = regexp.MustCompile(`> (/subscriptions/\S+)`)
)

// learnStrings takes the allowed values, or an example of an Azure ID, from the provider's objection to a sample.
func (n *node) learnStrings(objection string) bool {
	if match := exampleID.FindStringSubmatch(objection); match != nil {
		n.strings = spell(match[1] + "%d")
		return true
	}
	match := allowedValues.FindStringSubmatch(objection)
	if match == nil {
		return false
	}
	var allowed []string
	for _, value := range allowedValue.FindAllString(match[1], -1) {
		if value = strings.Trim(value, `"`); value != "" {
			allowed = append(allowed, value)
		}
	}
	if len(allowed) == 0 {
		return false
	}
	// Some providers list them in map order.
	n.strings, n.enumerated = slices.Sorted(slices.Values(allowed)), true
	return true
}

func holdsStrings(ty cty.Type) bool {
	return ty == cty.String || ty.IsCollectionType() && ty.ElementType() == cty.String
}

// chooseStrings looks for strings that pass validation, since a rule about real values does not fire on nonsense.
func (p *prober) chooseStrings() {
	config := setting{}
	var open []*node
	for _, n := range p.arguments {
		if holdsStrings(n.valueType) {
			open = append(open, n)
		}
	}
	for round := 0; len(open) > 0; round++ {
		clear(config)
		config.add(p.root, 0)
		for _, n := range open {
			config.add(n, 0)
		}
		objections, err := p.provider.validate(p.typeName, p.root.valueType, config.object(p.root))
		if err != nil {
			return
		}
		open = slices.DeleteFunc(open, func(n *node) bool { return !n.retry(objections, round) })
	}
}

var aboutOtherArguments = regexp.MustCompile(`(?i)conflict|combination|must be specified|only one of|write-only`)

// retry moves on to the next format if the provider rejected the last, and says whether there is one to try.
func (n *node) retry(objections []objection, round int) bool {
	rejected := false
	for _, o := range objections {
		// The old SDK's paths stop at a set, but its text names the attribute.
		named := n.inSet && strings.HasPrefix(n.path, o.path+".") && strings.Contains(o.text, "."+n.name+" ")
		if o.path != n.path && !named || aboutOtherArguments.MatchString(o.text) {
			continue
		}
		if n.learnStrings(o.text) {
			return false
		}
		rejected = true
	}
	switch {
	case !rejected:
		return false
	case round == len(formats):
		n.strings = guessStrings(n)
		return false
	}
	n.strings = formats[round]
	return true
}
