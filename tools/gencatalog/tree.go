package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/tools/samples"
)

// node is a field in its place within a type, with what is known of it so far. The root stands for the type.
type node struct {
	*catalog.Field
	name, path string
	parent     *node
	children   []*node
	valueType  cty.Type
	inSet      bool

	// strings are the values that fill the strings within an attribute.
	strings []string
	// enumerated says that strings holds every value that the provider allows.
	enumerated bool
	evidence
}

func newTree(schema *catalog.Schema) *node {
	root := &node{Field: &catalog.Field{Block: schema}}
	root.grow()
	return root
}

func (n *node) grow() {
	n.valueType = n.ValueType()
	if n.Block == nil {
		n.strings = samples.Guess(n.path)
		return
	}
	for _, name := range slices.Sorted(maps.Keys(n.Block.Fields)) {
		child := &node{
			Field: n.Block.Fields[name], name: name, path: strings.TrimPrefix(n.path+"."+name, "."),
			parent: n, inSet: n.inSet || n.Nesting == catalog.Set,
		}
		child.grow()
		n.children = append(n.children, child)
	}
}

// descendants lists the nodes below n, shallowest first.
func (n *node) descendants() []*node {
	nodes := slices.Clone(n.children)
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, nodes[i].children...)
	}
	return nodes
}

// isArgument leaves out what the old SDK calls optional although nobody is meant to set it.
func (n *node) isArgument() bool {
	return n.Required || n.Optional && (!n.Computed || n.path != "id" && n.path != "tags_all")
}

// in finds the node's value within a value of the whole type, through the first of each block.
func (n *node) in(resource cty.Value) (cty.Value, bool) {
	if n.parent == nil {
		return resource, true
	}
	holder, ok := n.parent.in(resource)
	if !ok {
		return cty.NilVal, false
	}
	blocks := n.parent.blocks(holder)
	if len(blocks) == 0 {
		return cty.NilVal, false
	}
	return blocks[0].GetAttr(n.name), true
}

// blocks takes a block's value apart into its objects.
func (n *node) blocks(value cty.Value) []cty.Value {
	switch {
	case value.IsNull() || !value.IsKnown():
		return nil
	case n.Nesting == catalog.Single:
		return []cty.Value{value}
	}
	return value.AsValueSlice()
}

// collect is the inverse of blocks.
func (n *node) collect(blocks []cty.Value) cty.Value {
	if n.Nesting != catalog.Single {
		return samples.Collection(n.valueType, blocks)
	}
	if len(blocks) == 0 {
		return cty.NullVal(n.valueType)
	}
	return blocks[0]
}

func (n *node) mapChildren(value func(child *node) cty.Value) cty.Value {
	members := make(map[string]cty.Value, len(n.children))
	for _, child := range n.children {
		members[child.name] = value(child)
	}
	return cty.ObjectVal(members)
}

// setting is a configuration: the value of each attribute that is set, and how often each block is written.
type setting map[*node]cty.Value

// The values of a block in a setting.
var (
	present = cty.NumberIntVal(1)
	twice   = cty.NumberIntVal(2)
)

// add sets a node to its sample, along with the blocks around it and all that they require.
func (s setting) add(n *node, variant int) {
	if _, ok := s[n]; ok {
		return
	}
	s[n] = n.sample(variant)
	if n.parent != nil {
		s.add(n.parent, variant)
	}
	for _, child := range n.children {
		if child.Required {
			s.add(child, variant)
		}
	}
}

func (s setting) object(n *node) cty.Value { return n.mapChildren(s.value) }

func (s setting) value(n *node) cty.Value {
	value, ok := s[n]
	switch {
	case n.Block == nil && ok:
		return value
	case n.Block == nil:
		return cty.NullVal(n.valueType)
	case !ok:
		return n.collect(nil)
	case value.RawEquals(twice):
		// The second differs from the first, or a set would hold only one.
		other := setting{n.parent: present}
		other.add(n, 1)
		return n.collect([]cty.Value{s.object(n), other.object(n)})
	}
	return n.collect([]cty.Value{s.object(n)})
}

// applied imagines the state that a planned block would leave, with a value from fill for each unknown.
func (n *node) applied(planned cty.Value, fill func(*node) cty.Value) cty.Value {
	return n.mapChildren(func(child *node) cty.Value {
		value := planned.GetAttr(child.name)
		if child.Block == nil {
			if !value.IsWhollyKnown() {
				return fill(child)
			}
			return value
		}
		blocks := child.blocks(value)
		for i, block := range blocks {
			blocks[i] = child.applied(block, fill)
		}
		return child.collect(blocks)
	})
}
