// Package rawcty reads cty's values in place. Through cty's own methods, each look at a number copies it, and each look into a map
// or a set sorts it first, which is most of what it costs to go through a value.
//
// This is the one place that relies on how cty lays a value out. The tests fail if that changes.
package rawcty

import (
	"hash/maphash"
	"iter"
	"math/big"
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

// layout is that of cty.Value, and setLayout that of set.Set.
type (
	layout struct {
		kind    cty.Type
		content any
	}
	setLayout struct {
		buckets map[int][]any
		rules   set.Rules[any]
	}
)

func contentOf(value cty.Value) any { return (*layout)(unsafe.Pointer(&value)).content }

func valueOf(kind cty.Type, content any) cty.Value {
	return *(*cty.Value)(unsafe.Pointer(&layout{kind, content}))
}

// Number gives a number that is known, not null and not marked, or else nil. It must not be altered.
func Number(value cty.Value) *big.Float {
	number, _ := contentOf(value).(*big.Float)
	return number
}

// Parts yields the elements or attributes of a value that is not marked, each with its name if it has one.
// Only those of a list or a tuple come in order.
func Parts(value cty.Value) iter.Seq2[string, cty.Value] {
	return func(yield func(string, cty.Value) bool) {
		switch kind := value.Type(); content := contentOf(value).(type) {
		case []any:
			for i, part := range content {
				if !yield("", valueOf(typeAt(kind, i), part)) {
					return
				}
			}
		case map[string]any:
			for name, part := range content {
				if !yield(name, valueOf(typeNamed(kind, name), part)) {
					return
				}
			}
		case set.Set[any]:
			for _, bucket := range (*setLayout)(unsafe.Pointer(&content)).buckets {
				for _, part := range bucket {
					if !yield("", valueOf(kind.ElementType(), part)) {
						return
					}
				}
			}
		}
	}
}

// Has reports whether a map or an object that is not marked has a part of a name that Parts has given, of it or of another.
func Has(value cty.Value, name string) bool {
	_, has := contentOf(value).(map[string]any)[name]
	return has
}

// Named gives a part that the value Has.
func Named(value cty.Value, name string) cty.Value {
	return valueOf(typeNamed(value.Type(), name), contentOf(value).(map[string]any)[name])
}

func typeAt(sequence cty.Type, position int) cty.Type {
	if sequence.IsTupleType() {
		return sequence.TupleElementType(position)
	}
	return sequence.ElementType()
}

func typeNamed(mapping cty.Type, name string) cty.Type {
	if mapping.IsObjectType() {
		return mapping.AttributeTypes()[name]
	}
	return mapping.ElementType()
}

// ContainsMarked is cty's method of that name.
func ContainsMarked(value cty.Value) bool {
	if value.IsMarked() {
		return true
	}
	for _, part := range Parts(value) {
		if ContainsMarked(part) {
			return true
		}
	}
	return false
}

// IsWhollyKnown is cty's method of that name.
func IsWhollyKnown(value cty.Value) bool {
	value, _ = value.Unmark()
	table, _ := contentOf(value).(map[string]any)
	if len(table) <= largeTable {
		return value.IsKnown() && arePartsKnown(value)
	}
	identity := (*byte)(reflect.ValueOf(table).UnsafePointer())
	slot := &knownTables[maphash.Comparable(seed, identity)%uint64(len(knownTables))]
	if slot.Load() != identity {
		if !arePartsKnown(value) {
			return false
		}
		slot.Store(identity)
	}
	return true
}

// knownTables holds the last large ones that were found to be known. Hundreds of stacks may share one that has a row for each of them.
var knownTables [64]atomic.Pointer[byte]

// largeTable is more attributes than objects have.
const largeTable = 256

func arePartsKnown(value cty.Value) bool {
	for _, part := range Parts(value) {
		if !IsWhollyKnown(part) {
			return false
		}
	}
	return true
}
