package config

import (
	"slices"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
)

// Body is the arguments and nested blocks of a block, in written order.
type Body struct {
	Attributes []*Attribute
	Blocks     []*Block
	Range      hcl.Range

	// index finds an argument in a large body. It is dropped when one is taken out.
	index atomic.Pointer[map[string]*Attribute]
}

// Attribute is one `name = expression`.
type Attribute struct {
	Name  string
	Value Expression
	Range hcl.Range
}

// Block is a nested block. For a dynamic block, Type is its label and Body is its content.
type Block struct {
	Type   string
	Labels []string
	Body   *Body
	// ForEach and Iterator are set for a dynamic block alone.
	ForEach  Expression
	Iterator string
	Range    hcl.Range
}

// Attribute finds an argument by name, or nil. A nil body has none.
func (b *Body) Attribute(name string) *Attribute {
	if b == nil {
		return nil
	}
	const few = 32
	if len(b.Attributes) > few {
		if index := b.index.Load(); index != nil && len(*index) == len(b.Attributes) {
			return (*index)[name]
		}
		index := make(map[string]*Attribute, len(b.Attributes))
		for _, attribute := range b.Attributes {
			index[attribute.Name] = attribute
		}
		b.index.Store(&index)
		return index[name]
	}
	for _, attribute := range b.Attributes {
		if attribute.Name == name {
			return attribute
		}
	}
	return nil
}

// BlocksOf lists the nested blocks of one type, dynamic ones too.
func (b *Body) BlocksOf(blockType string) []*Block {
	var blocks []*Block
	for _, block := range b.Blocks {
		if block.Type == blockType {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Sets reports whether the body has an argument or a block of that name.
func (b *Body) Sets(name string) bool { return b.Attribute(name) != nil || len(b.BlocksOf(name)) > 0 }

// References lists all that the body refers to. Iterators of dynamic blocks are not references.
// A nil body has none.
func (b *Body) References() []Reference { return b.references(nil) }

func (b *Body) references(iterators []string) []Reference {
	if b == nil {
		return nil
	}
	var found []Reference
	for _, attribute := range b.Attributes {
		found = append(found, referencesBesides(attribute.Value, iterators)...)
	}
	for _, block := range b.Blocks {
		inner := iterators
		if block.ForEach != nil {
			found = append(found, referencesBesides(block.ForEach, iterators)...)
			inner = append(slices.Clone(iterators), block.Iterator)
		}
		found = append(found, block.Body.references(inner)...)
	}
	return found
}

func (b *Body) walk(yield func(Expression) bool) bool {
	if b == nil {
		return true
	}
	return !slices.ContainsFunc(b.Attributes, func(attribute *Attribute) bool { return !yield(attribute.Value) }) &&
		!slices.ContainsFunc(b.Blocks, func(block *Block) bool { return !block.Body.walk(yield) })
}
