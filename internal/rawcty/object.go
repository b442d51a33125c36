package rawcty

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
)

var (
	// recentTypes holds the last type that was made for each hash of attributes.
	recentTypes [1 << 12]atomic.Pointer[cty.Type]
	seed        = maphash.MakeSeed()
)

// ObjectVal is cty.ObjectVal for objects that come in numbers, as the instances of a block do. They share one type,
// which is half of the memory that cty gives each.
func ObjectVal(attributes map[string]cty.Value) cty.Value {
	var hash uint64
	for name, value := range attributes {
		hash += maphash.String(seed, name) * sortOf(value.Type())
	}
	recent := &recentTypes[hash%uint64(len(recentTypes))]
	if kind := recent.Load(); kind != nil && isTypeOf(*kind, attributes) {
		content := make(map[string]any, len(attributes))
		for name, value := range attributes {
			content[name] = contentOf(value)
		}
		return valueOf(*kind, content)
	}
	object := cty.ObjectVal(attributes)
	if len(attributes) <= largeTable { // One that is larger has no like.
		recent.Store(new(object.Type()))
	}
	return object
}

// sortOf tells apart the types that one attribute has in the forms of one object: unknown, as a token, and known. It is odd.
func sortOf(kind cty.Type) uint64 {
	switch {
	case kind == cty.DynamicPseudoType:
		return 1
	case kind == cty.String:
		return 3
	}
	return 5
}

func isTypeOf(kind cty.Type, attributes map[string]cty.Value) bool {
	types := kind.AttributeTypes()
	if len(types) != len(attributes) {
		return false
	}
	for name, value := range attributes {
		if want, has := types[name]; !has || !want.Equals(value.Type()) {
			return false
		}
	}
	return true
}
