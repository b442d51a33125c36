// Package model holds addresses and the plain data that every other package shares.
package model

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"
)

type keyKind uint8

const (
	noKey keyKind = iota
	intKey
	stringKey
	anyKey
)

// Key picks one instance of a repeated block, or one element of a value.
type Key struct {
	kind  keyKind
	index int
	name  string
}

var (
	// NoKey is the key of a block with neither count nor for_each.
	NoKey = Key{}
	// AnyKey stands for all instances of a block whose count or for_each is unknown.
	AnyKey = Key{kind: anyKey}
)

// IntKey is a count index, or a position in a list.
func IntKey(index int) Key { return Key{kind: intKey, index: index} }

// StringKey is a for_each key, a map key or an attribute name.
func StringKey(name string) Key { return Key{kind: stringKey, name: name} }

// KeyOf converts a known string or whole number.
func KeyOf(value cty.Value) (Key, bool) {
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		return StringKey(value.AsString()), true
	case value.Type() == cty.Number && value.AsBigFloat().IsInt():
		index, _ := value.AsBigFloat().Int64()
		return IntKey(int(index)), true
	}
	return NoKey, false
}

// Index returns the number in an IntKey.
func (k Key) Index() (int, bool) { return k.index, k.kind == intKey }

// Name returns the text in a StringKey.
func (k Key) Name() (string, bool) { return k.name, k.kind == stringKey }

// Value is the key as count.index or each.key gives it.
func (k Key) Value() cty.Value {
	switch k.kind {
	case intKey:
		return cty.NumberIntVal(int64(k.index))
	case stringKey:
		return cty.StringVal(k.name)
	default:
		return cty.DynamicVal
	}
}

// String is the key as it ends an address: `[0]`, `["a"]`, or nothing.
func (k Key) String() string {
	switch k.kind {
	case intKey:
		return "[" + strconv.Itoa(k.index) + "]"
	case stringKey:
		return "[" + Quote(k.name) + "]"
	case anyKey:
		return "[*]"
	default:
		return ""
	}
}

// Compare puts numbers in numeric order, before strings.
func (k Key) Compare(other Key) int {
	if k.kind == stringKey && other.kind == stringKey {
		return strings.Compare(k.name, other.name)
	}
	return cmp.Or(cmp.Compare(k.kind, other.kind), cmp.Compare(k.index, other.index))
}

// Quote spells text as an HCL string literal, as Terraform does in addresses.
// The result has no control characters and no live template sequences.
func Quote(text string) string {
	var out strings.Builder
	out.Grow(len(text) + 2)
	out.WriteByte('"')
	for i, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case (r == '$' || r == '%') && strings.HasPrefix(text[i+1:], "{"):
			out.WriteRune(r)
			out.WriteRune(r)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	out.WriteByte('"')
	return out.String()
}
