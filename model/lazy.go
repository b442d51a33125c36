package model

import (
	"sync"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
)

// Lazy is a value that is built on first use, so that a large plan stays raw until it is looked at.
// The zero Lazy is null.
type Lazy struct {
	_ [0]func() // Two of them are not to be compared with ==.
	*held
}

type held struct {
	mutex  sync.Mutex
	value  cty.Value
	source interface{ Build() cty.Value }
	// compared is the outcome of the last DifferingPaths of which this was the new side.
	compared atomic.Pointer[comparison]
}

type comparison struct {
	before *held
	paths  []Path
}

// Packed is a value in a form from which one attribute can be built without the others.
type Packed interface {
	Build() cty.Value
	// Attribute is cty.NilVal for one that the object lacks. ok is false if only the whole can be built.
	Attribute(name string) (value cty.Value, ok bool)
	// Unlike names at least the attributes that are not the Same in both. ok is false if that cannot be told.
	Unlike(other Packed) (names []string, ok bool)
	// Attributes gives in order of name all but those that are wholly unknown, which it may leave out. It gives none, and reports
	// false, if only the whole can be built.
	Attributes(each func(PackedAttribute)) bool
}

// PackedAttribute has its JSON if no part of it is marked or unknown, and else its Value.
type PackedAttribute struct {
	Name, JSON []byte
	Value      cty.Value
}

type builder func() cty.Value

func (b builder) Build() cty.Value { return b() }

// Later builds the value once, when it is first asked for.
func Later(build func() cty.Value) Lazy { return Lazy{held: &held{source: builder(build)}} }

// Unpacking is Later for a value that At and Differing can look into.
func Unpacking(value Packed) Lazy { return Lazy{held: &held{source: value}} }

// Ready wraps a value that exists already.
func Ready(value cty.Value) Lazy { return Lazy{held: &held{value: value}} }

// Get returns the value, with its unknowns and its Sensitive marks.
func (l Lazy) Get() cty.Value {
	switch {
	case l.held == nil:
		return Null
	case l.source == nil:
		return l.value
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.value.Type() == cty.NilType {
		l.value = l.source.Build()
	}
	return l.value
}

// Glance is Get for one pass over a whole plan: it keeps nothing, so that the plan stays raw.
func (l Lazy) Glance() cty.Value {
	if l.held == nil || l.source == nil {
		return l.Get()
	}
	return l.source.Build()
}

// Packed gives the form that the value is built from, or nil.
func (l Lazy) Packed() Packed {
	if l.held == nil {
		return nil
	}
	packed, _ := l.source.(Packed)
	return packed
}

// At is path.In(l.Get()), and builds no more than the attribute that the path starts with.
func (l Lazy) At(path Path) cty.Value {
	if packed := l.Packed(); packed != nil && len(path) > 0 {
		name, named := path[0].Name()
		if value, ok := packed.Attribute(name); ok && named {
			if value.Type() == cty.NilType {
				return Null
			}
			return path[1:].In(value)
		}
	}
	return path.In(l.Get())
}

// Differing is Get for both, except that it may leave out attributes that are the Same in both and that no kept path leads into.
// Most of a changed object is unchanged, so this is much less to build and to compare.
func Differing(before, after Lazy, kept ...Path) (cty.Value, cty.Value) {
	was, now := before.Packed(), after.Packed()
	if was == nil || now == nil {
		return before.Get(), after.Get()
	}
	names, ok := was.Unlike(now)
	if !ok {
		return before.Glance(), after.Glance()
	}
	for _, path := range kept {
		if len(path) > 0 {
			name, _ := path[0].Name()
			names = append(names, name)
		}
	}
	return only(was, names), only(now, names)
}

// DifferingPaths is the Differences of two values. It remembers them, since most questions about a change start there. Do not alter them.
func DifferingPaths(before, after Lazy) []Path {
	if after.held == nil {
		return Differences(Differing(before, after))
	}
	known := after.compared.Load()
	if known == nil || known.before != before.held {
		known = &comparison{before.held, Differences(Differing(before, after))}
		after.compared.Store(known)
	}
	return known.paths
}

func only(object Packed, names []string) cty.Value {
	attributes := make(map[string]cty.Value, len(names))
	for _, name := range names {
		if value, _ := object.Attribute(name); value.Type() != cty.NilType {
			attributes[name] = value
		}
	}
	return cty.ObjectVal(attributes)
}
