package main

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
)

// worthTrying saves the plans that could change no verdict, and most of those within a set, where each needs its own.
func worthTrying(n *node) bool {
	return !n.mixed() && n.rejected < 4 && (!n.inSet || n.forced < 3)
}

// change edits arguments that are set: to the values either side, to an unknown, and away.
func (p *prober) change(b *baseline, nodes []*node, variant int) {
	attributes := func(keep func(*node) bool) []*node {
		return filter(nodes, func(n *node) bool { return n.Block == nil && worthTrying(n) && keep(n) })
	}
	// Switches hold still while the rest change, since a rule about one argument often turns on another.
	isSwitch := func(n *node) bool { return n.valueType == cty.Bool || n.enumerated }
	for _, to := range []int{variant + 1, variant - 1} {
		if to < 0 {
			continue
		}
		differs := func(n *node) bool { return !n.sample(to).RawEquals(n.sample(variant)) }
		p.try(b, attributes(func(n *node) bool { return isSwitch(n) && differs(n) }), setTo(to))
		if to < minVariants || to > variant && variant >= minVariants {
			p.try(b, attributes(func(n *node) bool { return !isSwitch(n) && differs(n) }), setTo(to))
		}
	}
	if variant >= 2 {
		return
	}
	p.try(b, attributes(func(n *node) bool { return n.Optional }), leaveOut)
	if variant == 0 {
		p.try(b, attributes(func(*node) bool { return true }), setUnknown)
		p.changeBlocks(b, nodes)
	}
}

// changeBlocks removes optional blocks and repeats required ones, a level at a time so that none hides another.
func (p *prober) changeBlocks(b *baseline, nodes []*node) {
	for level := p.root.children; len(level) > 0; {
		blocks := filter(level, func(n *node) bool { return n.Block != nil && slices.Contains(nodes, n) })
		p.try(b, filter(blocks, func(n *node) bool { return n.Optional }), leaveOut)
		p.try(b, filter(blocks, repeatable), repeat)
		var next []*node
		for _, n := range level {
			next = append(next, n.children...)
		}
		level = next
	}
}

func repeatable(n *node) bool { return n.Block != nil && n.Required && n.Nesting != catalog.Single }

// addTo starts from a block that holds only what it must and adds the rest, then does so for the blocks within.
func (p *prober) addTo(block *node, variant int) {
	children := filter(block.children, func(n *node) bool { return slices.Contains(p.arguments, n) })
	if len(children) == 0 {
		return
	}
	if b, err := p.settle(p.configure([]*node{block}, variant), variant); err == nil {
		optional := func(keep func(*node) bool) []*node {
			return filter(children, func(n *node) bool { return n.Optional && !n.mixed() && keep(n) })
		}
		p.try(b, optional(func(*node) bool { return true }), setTo(variant))
		p.try(b, optional(func(n *node) bool { return n.Block == nil }), setTo(variant+1))
		p.try(b, optional(func(n *node) bool { return n.Block != nil }), addFilled(variant))
		p.try(b, filter(children, func(n *node) bool { return n.Block == nil && n.Required }), setTo(variant+1))
		p.try(b, filter(children, repeatable), repeat)
	}
	for _, child := range children {
		p.addTo(child, variant)
	}
}

func setTo(variant int) edit {
	return func(config setting, n *node) {
		delete(config, n)
		config.add(n, variant)
	}
}

// addFilled adds a block with all of its own attributes.
func addFilled(variant int) edit {
	return func(config setting, n *node) {
		config.add(n, variant)
		for _, child := range n.children {
			if child.Block == nil && child.isArgument() {
				config.add(child, variant)
			}
		}
	}
}

func leaveOut(config setting, n *node)   { delete(config, n) }
func repeat(config setting, n *node)     { config[n] = twice }
func setUnknown(config setting, n *node) { config[n] = cty.UnknownVal(n.valueType) }
