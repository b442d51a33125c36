package rawjson

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// packed is valid JSON with its masks. It is a model.Packed.
type packed struct {
	text            jsontext.Value
	secret, unknown *Mask

	mutex sync.Mutex
	// opened is set once one attribute has been asked for.
	opened *opened
}

type opened struct {
	// members are in order of name. They are nil where only the whole can be built.
	members []member
	built   []builtAttribute
}

type builtAttribute struct {
	name  string
	value cty.Value
}

// member is where a name, without its quotes, and its value lie in an object's text.
type member struct{ nameStart, nameEnd, valueStart, valueEnd int32 }

func (p *packed) name(m member) []byte            { return p.text[m.nameStart:m.nameEnd] }
func (p *packed) valueOf(m member) jsontext.Value { return p.text[m.valueStart:m.valueEnd] }

func (p *packed) Build() cty.Value { return Value(p.text, p.secret, p.unknown) }

// mostMembers is the size past which an object is no resource, and is cheaper to build whole.
const mostMembers = 1000

func (p *packed) open() *opened {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.opened == nil {
		p.opened = &opened{members: slices.Clone(p.members(make([]member, 0, 64)))}
	}
	return p.opened
}

// members is nil unless the text is an object that is not masked whole, and whose names are distinct and need no decoding.
func (p *packed) members(found []member) []member {
	if p.text.Kind() != '{' || p.secret.isWhole() || p.unknown.isWhole() {
		return nil
	}
	d := borrow(p.text)
	defer d.giveBack()
	inOrder := true
	for _, _ = d.ReadToken(); d.PeekKind() == '"'; {
		name, _ := d.ReadValue()
		nameEnd := int32(d.InputOffset())
		if len(found) == mostMembers || slices.ContainsFunc(name, func(b byte) bool { return b == '\\' || b >= utf8.RuneSelf }) {
			return nil
		}
		value, _ := d.ReadValue()
		end := int32(d.InputOffset())
		next := member{nameEnd - int32(len(name)) + 1, nameEnd - 1, end - int32(len(value)), end}
		inOrder = inOrder && (len(found) == 0 || bytes.Compare(p.name(found[len(found)-1]), p.name(next)) < 0)
		found = append(found, next)
	}
	if inOrder && len(found) > 0 {
		return found
	}
	byName := func(a, b member) int { return bytes.Compare(p.name(a), p.name(b)) }
	slices.SortFunc(found, byName)
	if count := len(found); count == 0 || len(slices.CompactFunc(found, func(a, b member) bool { return byName(a, b) == 0 })) < count {
		return nil
	}
	return found
}

func (p *packed) find(members []member, name string) jsontext.Value {
	for _, m := range members {
		if string(p.name(m)) == name {
			return p.valueOf(m)
		}
	}
	return nil
}

func (p *packed) Attribute(name string) (cty.Value, bool) {
	o := p.open()
	if o.members == nil {
		return cty.NilVal, false
	}
	key, text := model.StringKey(name), p.find(o.members, name)
	if text == nil && !p.unknown.part(key).isWhole() { // Plan JSON leaves unknown attributes out of the value.
		return cty.NilVal, true
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	at, found := slices.BinarySearchFunc(o.built, name, func(a builtAttribute, name string) int { return strings.Compare(a.name, name) })
	if !found {
		o.built = slices.Insert(o.built, at, builtAttribute{name, Value(text, p.secret.part(key), p.unknown.part(key))})
	}
	return o.built[at].value, true
}

func (p *packed) Unlike(other model.Packed) (names []string, ok bool) {
	q, ok := other.(*packed)
	if !ok {
		return nil, false
	}
	left, right := p.open().members, q.open().members
	if left == nil || right == nil {
		return nil, false
	}
	for len(left) > 0 || len(right) > 0 {
		switch {
		case len(right) == 0 || len(left) > 0 && bytes.Compare(p.name(left[0]), q.name(right[0])) < 0:
			names, left = append(names, string(p.name(left[0]))), left[1:]
		case len(left) == 0 || !bytes.Equal(p.name(left[0]), q.name(right[0])):
			names, right = append(names, string(q.name(right[0]))), right[1:]
		default:
			if !bytes.Equal(p.valueOf(left[0]), q.valueOf(right[0])) {
				names = append(names, string(p.name(left[0])))
			}
			left, right = left[1:], right[1:]
		}
	}
	return slices.AppendSeq(slices.AppendSeq(names, maps.Keys(p.unknown.attributes())), maps.Keys(q.unknown.attributes())), true
}

func (p *packed) Attributes(each func(model.PackedAttribute)) bool {
	members := p.members(make([]member, 0, 64))
	for _, m := range members {
		name := p.name(m)
		if secret, unknown := p.secret.attributes()[string(name)], p.unknown.attributes()[string(name)]; secret != nil || unknown != nil {
			each(model.PackedAttribute{Name: name, Value: Value(p.valueOf(m), secret, unknown)})
		} else {
			each(model.PackedAttribute{Name: name, JSON: p.valueOf(m)})
		}
	}
	return members != nil
}
