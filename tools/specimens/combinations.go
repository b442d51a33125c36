package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"math/bits"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
	"planwalk/tools/plugin"
)

// This file finds which top-level arguments a provider wants together, or apart. No schema says so, only its validation.

// What the two plugin SDKs say of each kind of rule. An objection in other words may turn on values, and is not taken for one.
var (
	wantsOne = regexp.MustCompile("(?:: one of `(.*)` must be specified|At least one attribute out of \\[(.*)\\] must be|" +
		`No attribute specified when one \(and only one\) of \[(.*)\] is|one of these attributes must be configured: \[(.*)\])`)
	wantsMore  = regexp.MustCompile("all of `(.*)` must be specified|Attribute \"(.*)\" must be specified when \".*\" is specified|must be configured together: \\[(.*)\\]")
	wantsFewer = regexp.MustCompile(`conflicts with|only one of .* can be specified|cannot be specified when ".*" is specified|` +
		`attributes specified when one \(and only one\)|cannot be configured together|Exactly one of these attributes`)
	word = regexp.MustCompile(`\w+`)
)

func writeCombinations(pluginDirs []string) error {
	return withProviders(plugin.Names, pluginDirs, combineAll)
}

func combineAll(in plugin.Installation, providers []catalog.Contents) (failures error) {
	text := []byte("# Written by tools/specimens from the providers' own validation. Do not edit.\n")
	for _, contents := range slices.DeleteFunc(providers, func(p catalog.Contents) bool { return p.Name == plugin.Builtin }) {
		p := plugin.New(in, contents, nil)
		if err := p.Start(); err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(contents.Types[model.Managed])) {
			if rules := newCombiner(p, name, contents.Types[model.Managed][name]).rules(); rules != nil {
				text = fmt.Appendf(text, "%s\n %s\n", name, strings.Join(rules, "\n "))
			}
		}
		p.Close()
		log.Printf("%s: done", contents.Name)
	}
	return errors.Join(failures, os.WriteFile(combinationsFile, text, 0o644))
}

type combiner struct {
	*resourceType
	bare, sample map[string]cty.Value
	optional     []string
}

func newCombiner(p planner, name string, schema *catalog.Schema) *combiner {
	c := &combiner{resourceType: newResourceType(p, name, schema), sample: map[string]cty.Value{}}
	if bare, err := protocol.Bare(schema, 0); err == nil {
		c.bare = bare.AsValueMap()
	}
	withBlocks, err := protocol.Bare(schema, 1)
	for _, name := range slices.Sorted(maps.Keys(c.bare)) {
		switch field := schema.Fields[name]; {
		case field.Block != nil && err == nil:
			c.sample[name] = withBlocks.GetAttr(name)
		case field.Optional && !field.WriteOnly:
			c.sample[name] = protocol.MadeUp(field.ValueType(), "probe")
		default:
			continue
		}
		c.optional = append(c.optional, name)
	}
	return c
}

// with is what the provider says of a block that has these arguments, besides the required ones.
func (c *combiner) with(names ...string) []plugin.Objection {
	values := maps.Clone(c.bare)
	for _, name := range names {
		values[name] = c.sample[name]
	}
	if c.crashes > 0 {
		return nil
	}
	found, err := c.provider.Validate(c.name, c.kind, cty.ObjectVal(values))
	if errors.Is(err, plugin.ErrCrashed) {
		c.crashes++
		log.Printf("%s: %v", c.name, err)
	}
	return found
}

// suspects lists the arguments that any objection of these kinds names. For every two arguments, one of the blocks tried has the first alone.
func (c *combiner) suspects() (names []string) {
	trials := [][]string{c.optional}
	for bit := range 2 * bits.Len(uint(len(c.optional))) {
		var half []string
		for i, name := range c.optional {
			if i>>(bit/2)&1 == bit%2 {
				half = append(half, name)
			}
		}
		trials = append(trials, half)
	}
	for _, trial := range trials {
		for _, o := range c.with(trial...) {
			if wantsMore.MatchString(o.Text) || wantsFewer.MatchString(o.Text) {
				names = append(names, word.FindAllString(o.Path+" "+o.Text, -1)...)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(c.optional), func(name string) bool { return !slices.Contains(names, name) })
}

// listed gives the top-level arguments in an objection's list, and whether the list has only those.
func (c *combiner) listed(pattern *regexp.Regexp, o plugin.Objection) (names []string, isFlat bool) {
	match := pattern.FindStringSubmatch(o.Text)
	if match == nil || strings.Contains(o.Path, ".") {
		return nil, false
	}
	list := strings.Join(match[1:], "")
	for entry := range strings.SplitSeq(list+","+o.Path, ",") {
		if name := word.FindString(entry); c.schema.Fields[name] != nil {
			names = append(names, name)
		} else if entry != "" {
			return nil, false
		}
	}
	slices.Sort(names)
	return slices.Compact(names), !strings.ContainsAny(list, ".[")
}

func (c *combiner) rules() (rules []string) {
	if len(c.optional) < 2 {
		return nil
	}
	add := func(kind provider.CombinationKind, names ...string) {
		rules = append(rules, string(kind)+" "+strings.Join(names, " "))
	}
	for _, o := range c.with() {
		if names, _ := c.listed(wantsOne, o); len(names) > 1 {
			add(provider.OneOf, names...)
		}
	}
	clashes := func(found []plugin.Objection) bool {
		return slices.ContainsFunc(found, func(o plugin.Objection) bool { return wantsFewer.MatchString(o.Text) && !strings.Contains(o.Path, ".") })
	}
	var harmless []string
	for _, name := range c.suspects() {
		alone := c.with(name)
		for _, o := range alone {
			if names, isFlat := c.listed(wantsMore, o); isFlat && slices.Contains(names, name) && !slices.Contains(c.with(), o) {
				for _, other := range slices.DeleteFunc(names, func(other string) bool { return other == name || c.schema.Fields[other].Required }) {
					add(provider.Needs, name, other)
				}
			}
		}
		for _, other := range harmless {
			if !clashes(alone) && clashes(c.with(other, name)) {
				add(provider.Conflict, other, name)
			}
		}
		if !clashes(alone) {
			harmless = append(harmless, name)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}
