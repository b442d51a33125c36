package main

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"planwalk/tools/plugin"
	"planwalk/tools/samples"

	"github.com/zclconf/go-cty/cty"
)

// baseline is a configuration with a state that the provider has no wish to replace.
type baseline struct {
	config        setting
	state         cty.Value
	variant       int
	cloudRequests int64
}

// settle plans a create and imagines its apply. It fails unless planning again then replaces nothing.
func (p *prober) settle(config setting, variant int) (*baseline, error) {
	created, err := p.plan(cty.NullVal(p.root.valueType), config)
	if err != nil {
		return nil, err
	}
	p.recordCreate(config, created)
	for _, fill := range fillers(variant) {
		b := &baseline{config: config, variant: variant, state: p.root.applied(created.Planned, fill)}
		var again plugin.Answer
		if again, err = p.plan(b.state, config); err == nil && len(again.Forcing) > 0 {
			err = errors.New("an unchanged configuration is replaced: " + strings.Join(again.Forcing, ", "))
		}
		if b.cloudRequests = again.CloudRequests; err == nil {
			return b, nil
		}
		if errors.Is(err, plugin.ErrCrashed) {
			break
		}
	}
	return nil, err
}

func (p *prober) recordCreate(config setting, created plugin.Answer) {
	for _, n := range p.fields {
		switch value, ok := n.in(created.Planned); {
		case !ok:
		case !isSet(config, n):
			n.leftOut = append(n.leftOut, value)
		case !created.Legacy || n.Block != nil || n.inSet || isZero(value):
		case slices.ContainsFunc(created.Forcing, n.contains):
			n.namedOnCreate++
		default:
			n.unnamedOnCreate++
		}
	}
}

// contains says whether a path leads to the node or into it.
func (n *node) contains(path string) bool { return strings.HasPrefix(path+".", n.path+".") }

// touches also accepts the path of a block around the node.
func (n *node) touches(path string) bool {
	return n.contains(path) || strings.HasPrefix(n.path, path+".")
}

func isSet(config setting, n *node) bool {
	_, ok := config[n]
	return ok
}

// fillers are ways to make up computed values. Some providers parse them.
func fillers(variant int) []func(*node) cty.Value {
	return []func(*node) cty.Value{
		func(n *node) cty.Value {
			if holdsObjects(n.valueType) && n.valueType.IsCollectionType() {
				return samples.Collection(n.valueType, nil)
			}
			return n.sample(variant)
		},
		func(n *node) cty.Value {
			if n.path == "id" && n.valueType == cty.String {
				return cty.StringVal(samples.Guess("time")[0])
			}
			return cty.NullVal(n.valueType)
		},
	}
}

// edit changes one node in a configuration.
type edit func(config setting, n *node)

// try makes the same edit to many nodes at once and records what each does. The provider names the paths that force
// replacement; where that does not settle it, or it objects, the nodes are split.
func (p *prober) try(b *baseline, nodes []*node, change edit) {
	// An earlier trial may have dropped a block from the baseline.
	if nodes = filter(nodes, func(n *node) bool { return isSet(b.config, n.parent) }); len(nodes) == 0 {
		return
	}
	config := maps.Clone(b.config)
	for _, n := range nodes {
		change(config, n)
	}
	a, err := p.plan(b.state, config)
	asked := a.CloudRequests > b.cloudRequests
	switch {
	case errors.Is(err, plugin.ErrCrashed):
	case asked && len(nodes) == 1:
		nodes[0].indirect = true
	case err != nil && len(nodes) == 1:
		nodes[0].rejected++
	case err != nil || asked:
		p.split(b, nodes, change)
	case len(a.Forcing) == 0:
		p.recordUpdate(b, nodes, config, a.Planned)
	case p.dropStray(b, nodes, a.Forcing):
		p.try(b, nodes, change)
	case len(nodes) == 1 && !slices.ContainsFunc(a.Forcing, nodes[0].touches):
		nodes[0].indirect = true
	case len(nodes) == 1:
		nodes[0].record(true, config.value(nodes[0]))
	default:
		if rest := recordNamed(nodes, config, a.Forcing); len(rest) < len(nodes) {
			p.try(b, rest, change)
		} else {
			p.split(b, nodes, change)
		}
	}
}

// dropStray takes out of the baseline an argument that forced although it was not edited. The imagined state is then
// at fault: the provider would have stored that argument in another form.
func (p *prober) dropStray(b *baseline, edited []*node, forcing []string) bool {
	for _, n := range p.arguments {
		related := func(other *node) bool { return other.touches(n.path) }
		if n.Computed || !slices.Contains(forcing, n.path) || slices.ContainsFunc(edited, related) {
			continue
		}
		for n.Required {
			n = n.parent
		}
		if n == p.root || !isSet(b.config, n) {
			continue
		}
		config := maps.Clone(b.config)
		maps.DeleteFunc(config, func(other *node, _ cty.Value) bool { return n.contains(other.path) })
		if settled, err := p.settle(config, b.variant); err == nil {
			*b = *settled
			return true
		}
	}
	return false
}

func (p *prober) split(b *baseline, nodes []*node, change edit) {
	p.try(b, nodes[:len(nodes)/2], change)
	p.try(b, nodes[len(nodes)/2:], change)
}

// recordNamed records the nodes that a forcing path leads to or into, and returns the others.
func recordNamed(nodes []*node, config setting, forcing []string) (rest []*node) {
	for _, n := range nodes {
		if slices.ContainsFunc(forcing, n.contains) {
			n.record(true, config.value(n))
		} else {
			rest = append(rest, n)
		}
	}
	return rest
}

func (p *prober) recordUpdate(b *baseline, nodes []*node, config setting, planned cty.Value) {
	updated := false
	for _, n := range nodes {
		// A change that the provider ignored says nothing about one that it would not.
		if to := config.value(n); n.WriteOnly || p.differs(n, b.state, planned) {
			n.record(false, to)
			updated = updated || !n.WriteOnly && to.IsKnown()
		}
	}
	if !updated {
		return
	}
	for _, n := range p.fields {
		switch value, ok := n.in(planned); {
		case !ok || !n.Computed || isSet(config, n):
		case value.IsWhollyKnown():
			n.kept++
			n.changed = n.changed || n.Block == nil && p.differs(n, b.state, planned)
		default:
			n.lost++
		}
	}
}

func (p *prober) differs(n *node, prior, planned cty.Value) bool {
	before, inPrior := n.in(prior)
	after, inPlan := n.in(planned)
	switch {
	case !inPrior || !inPlan:
		return false
	case n.Block != nil:
		return len(n.blocks(before)) != len(n.blocks(after))
	case p.legacy && isZero(before) && isZero(after):
		return false
	}
	return !before.RawEquals(after)
}

func isZero(v cty.Value) bool {
	if v.IsNull() || !v.IsKnown() {
		return v.IsNull()
	}
	if v.CanIterateElements() {
		return v.LengthInt() == 0
	}
	return v.RawEquals(cty.False) || v.RawEquals(cty.Zero) || v.RawEquals(cty.StringVal(""))
}
