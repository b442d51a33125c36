package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
	"planwalk/provider"
)

// This file reads the values of a grant's arguments, and notes those that cannot be read.

// note keeps a value as a part of the content.
func (r *reader) note(value cty.Value) {
	plain := value
	if model.AnyWithin(value, cty.Value.IsMarked) {
		plain, _ = value.UnmarkDeep()
	}
	text, isText := model.TextOf(plain)
	switch {
	case isText:
		r.content.WriteString(text + "\x04")
	case model.HasElements(plain):
		for key, element := range model.Elements(plain) {
			if name, _ := key.Name(); !element.IsNull() && (!model.HasElements(element) || element.LengthInt() > 0) && !element.RawEquals(cty.StringVal("")) {
				r.content.WriteString(name + "{")
				r.note(element)
				r.content.WriteString("}")
			}
		}
	case !plain.IsKnown():
		r.content.WriteString(r.object.stamp)
	default:
		r.content.WriteString(textOf(plain) + "\x04")
	}
}

// members gives the elements at a path, from the nested block if that has it.
func (r *reader) members(path string) (found []member) {
	if path == "" {
		return nil
	}
	steps := strings.Split(path, ".")
	value := model.Attribute(steps[0]).In(r.block.value)
	if kind := r.block.value.Type(); !kind.IsObjectType() || !kind.HasAttribute(steps[0]) {
		if schema := r.known.Schema(r.address.Resource); r.Each == "" || path == r.Each || schema == nil || schema.Fields[steps[0]] != nil {
			value = r.object.argument(steps[0])
		}
	}
	found = flatten(nil, value, "")
	for _, step := range steps[1:] {
		var inner []member
		for _, m := range found {
			if model.IsMapping(m.value.Type()) {
				inner = flatten(inner, model.Attribute(step).In(m.value), m.when)
			} else {
				inner = append(inner, m)
			}
		}
		found = inner
	}
	if path == r.Each {
		return found
	}
	for _, m := range found {
		r.note(m.value)
		switch {
		case !r.known.Secrets.Reveals() && (m.value.ContainsMarked() || r.spoilsDocument(m.value)):
			r.unread = isSecret
		case !m.value.IsKnown() || abridged.IsNotShown(m.value):
			r.unread = cmp.Or(r.unread, r.reasonFor(m.value))
		}
	}
	return found
}

// spoilsDocument reports whether a secret takes in more than one value of a document. Its parts would not be known for secrets.
func (r *reader) spoilsDocument(value cty.Value) bool {
	text, _ := model.TextOf(value)
	if !provider.IsDocument(text) {
		return false
	}
	scrubbed := r.known.Secrets.Scrub(text)
	return scrubbed != text && !provider.IsDocument(scrubbed)
}

// flatten takes lists apart, and tokens that stand for a choice or for a list whose entries are known. It leaves out what is empty.
func flatten(into []member, value cty.Value, when string) []member {
	t := term.Of(value)
	switch text, isText := model.TextOf(value); {
	case value.IsNull() || isText && text == "":
		return into
	case t != nil && t.Op == term.Choice:
		on, _ := model.TextOf(t.Args[0])
		cases := ""
		for key, one := range model.Elements(t.Args[1]) {
			into, cases = flatten(into, one.WithSameMarks(value), when+on+key.String()), cases+key.String()
		}
		for _, other := range t.Args[2:] {
			into = flatten(into, other.WithSameMarks(value), when+on+"!"+cases)
		}
		return into
	case t != nil && t.Op == term.Collection:
		shape, entries, _ := term.Entries(value, "access")
		if shape == term.Map {
			break
		}
		for _, entry := range entries {
			guard, _ := model.TextOf(entry.When)
			into = flatten(into, entry.Value.WithSameMarks(value), when+guard)
		}
		return into
	case value.IsKnown() && model.IsSequence(value.Type()):
		for _, element := range model.Elements(value) {
			if !abridged.IsNotShown(element) { // An element that a plan's text hides is on both sides.
				into = flatten(into, element, when)
			}
		}
		return into
	}
	return append(into, member{value, when})
}

// textOf spells a string, a number or a switch.
func textOf(value cty.Value) string {
	plain, _ := value.Unmark()
	switch {
	case !plain.IsKnown():
		return "(known after apply)"
	case plain.IsNull():
		return ""
	case plain.Type() == cty.String:
		return plain.AsString()
	case plain.Type() == cty.Bool:
		return fmt.Sprint(plain.True())
	case plain.Type() == cty.Number && !model.IsHugeNumber(plain):
		if text, isWhole := model.TextOf(funcs.SpellInteger(plain)); isWhole {
			return text
		}
		return plain.AsBigFloat().Text('f', -1)
	}
	var parts []string
	for key, element := range model.Elements(plain) {
		name, _ := key.Name()
		parts = append(parts, strings.TrimPrefix(name+"="+textOf(element), "="))
	}
	return strings.Join(parts, ", ")
}

func (r *reader) namesOf(members []member, read func(string) name) (names []name) {
	for _, m := range members {
		text := textOf(m.value)
		n := plain(text)
		switch {
		case !m.value.IsKnown():
			n.key = r.object.stamp
		case text == "":
			continue
		case !abridged.IsNotShown(m.value):
			if n = read(text); r.known.Secrets.Scrub(text) != text { // Only the whole of it would be hidden.
				n.party = Party{Text: text}
			}
		}
		n.when = m.when
		names = append(names, n)
	}
	return names
}

func (r *reader) names(paths []string, read func(string) name) (names []name) {
	for _, path := range paths {
		names = append(names, r.namesOf(r.members(path), read)...)
	}
	return names
}

// ifAssumedUnset is an unknown name if one of some arguments was only taken to be unset. It is for where one of them must be set.
func (r *reader) ifAssumedUnset(paths []string) []name {
	if !slices.ContainsFunc(paths, func(path string) bool { return r.object.assumedUnset[path] }) {
		return nil
	}
	r.unread = cmp.Or(r.unread, noCode)
	return r.namesOf([]member{{value: cty.DynamicVal}}, plain)
}

// word is the one value of an argument. It notes that the grant cannot be read if that is not known.
func (r *reader) word(path string) string {
	members := r.members(path)
	if len(members) == 0 {
		return ""
	}
	text := textOf(members[0].value)
	if len(members) > 1 || members[0].when != "" || term.InText(text) {
		r.unread = cmp.Or(r.unread, notKnown)
	}
	return text
}

func (r *reader) isOn(path string) bool {
	text := r.word(path)
	return text != "" && text != "false" && r.unread == nil
}
