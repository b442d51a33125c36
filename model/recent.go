package model

import (
	"hash/maphash"
	"reflect"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
)

// recent remembers what was last worked out for some large values, which are looked at again and again. It is safe for concurrent use.
type recent[T any] [64]atomic.Pointer[finding[T]]

type finding[T any] struct {
	// of is kept so that no other value can come to have its identity.
	of       cty.Value
	identity uintptr
	result   T
}

var recentSeed = maphash.MakeSeed()

func (r *recent[T]) get(value cty.Value, work func(cty.Value) T) T {
	identity := identityOf(value)
	if identity == 0 {
		return work(value)
	}
	slot := &r[maphash.Comparable(recentSeed, identity)%uint64(len(r))]
	found := slot.Load()
	if found == nil || found.identity != identity {
		found = &finding[T]{value, identity, work(value)}
		slot.Store(found)
	}
	return found.result
}

// identityOf is the same for all copies of one set, map or object that is not marked, and zero for any other value. cty has no
// method for that, so it is the address of the table that a value holds. A value never changes.
func identityOf(value cty.Value) uintptr {
	held := reflect.ValueOf(value).FieldByName("v")
	if held.Kind() == reflect.Interface {
		held = held.Elem()
	}
	if held.Kind() == reflect.Struct {
		held = held.FieldByName("vals")
	}
	if held.Kind() != reflect.Map {
		return 0
	}
	return held.Pointer()
}
