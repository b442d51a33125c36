package main

import (
	"regexp"
	"slices"
	"strings"

	"planwalk/tools/plugin"
	"planwalk/tools/samples"

	"github.com/zclconf/go-cty/cty"
)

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
		return samples.Collection(ty, elements)
	}
	return cty.StringVal(n.strings[variant%len(n.strings)])
}

// learnStrings takes the allowed values, or an example of an Azure ID, from the provider's objection to a sample.
func (n *node) learnStrings(objection string) bool {
	suggested, complete := samples.Suggested(objection)
	if suggested != nil {
		n.strings, n.enumerated = suggested, complete
	}
	return suggested != nil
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
		objections, err := p.provider.Validate(p.typeName, p.root.valueType, config.object(p.root))
		if err != nil {
			return
		}
		open = slices.DeleteFunc(open, func(n *node) bool { return !n.retry(objections, round) })
	}
}

var aboutOtherArguments = regexp.MustCompile(`(?i)conflict|combination|must be specified|only one of|write-only`)

// retry moves on to the next format if the provider rejected the last, and says whether there is one to try.
func (n *node) retry(objections []plugin.Objection, round int) bool {
	rejected := false
	for _, o := range objections {
		// The old SDK's paths stop at a set, but its text names the attribute.
		named := n.inSet && strings.HasPrefix(n.path, o.Path+".") && strings.Contains(o.Text, "."+n.name+" ")
		if o.Path != n.path && !named || aboutOtherArguments.MatchString(o.Text) {
			continue
		}
		if n.learnStrings(o.Text) {
			return false
		}
		rejected = true
	}
	switch {
	case !rejected:
		return false
	case round == len(samples.Formats):
		n.strings = samples.Guess(n.path)
		return false
	}
	n.strings = samples.Formats[round]
	return true
}
