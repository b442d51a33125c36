package model

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Path leads into a value. Attributes and map keys are both StringKeys, because plan JSON does not tell them apart.
type Path []Key

// Attribute is the path to one top-level attribute.
func Attribute(name string) Path { return Path{StringKey(name)} }

// Join returns a longer path and leaves p as it is.
func (p Path) Join(steps ...Key) Path { return slices.Concat(p, steps) }

// HasPrefix reports whether p is prefix or lies within it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// Overlaps reports whether one of the paths lies within the other.
func (p Path) Overlaps(other Path) bool { return p.HasPrefix(other) || other.HasPrefix(p) }

// Suffix spells the path to follow an address: `.tags["a b"]`.
func (p Path) Suffix() string {
	var out strings.Builder
	for _, step := range p {
		if name, ok := step.Name(); ok && IsIdentifier(name) {
			out.WriteString("." + name)
		} else {
			out.WriteString(step.String())
		}
	}
	return out.String()
}

func (p Path) String() string { return strings.TrimPrefix(p.Suffix(), ".") }

// In returns the part of value that p leads to. What is absent is null, what lies inside an
// unknown is unknown, and what lies inside a secret is marked.
func (p Path) In(value cty.Value) cty.Value {
	for _, step := range p {
		plain, marks := value.Unmark()
		value = element(plain, step).WithMarks(marks)
	}
	return value
}

func element(value cty.Value, step Key) cty.Value {
	kind := value.Type()
	name, isName := step.Name()
	index, isIndex := step.Index()
	switch {
	case !value.IsKnown():
		return cty.DynamicVal
	case value.IsNull():
	case isName:
		part, _ := named(value, name)
		return part
	case isIndex && IsSequence(kind) && index >= 0 && index < value.LengthInt():
		if kind.IsSetType() {
			return value.AsValueSlice()[index]
		}
		return value.Index(step.Value())
	}
	return Null
}

// IsIdentifier reports whether a text can be a name. It spares the usual one the lexer, which takes microseconds.
func IsIdentifier(name string) bool {
	for i := range len(name) {
		if !isNameByte(name[i], i == 0) {
			return name[i] >= utf8.RuneSelf && hclsyntax.ValidIdentifier(name)
		}
	}
	return name != ""
}
