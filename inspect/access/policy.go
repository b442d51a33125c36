package access

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/payload"
	"planwalk/model/term"
	"planwalk/provider"
)

// documents reads the policy in an argument.
func (r *reader) documents() (all []*statement) {
	for _, m := range r.members(r.Document + r.Bindings) {
		text, _ := model.TextOf(m.value)
		document, ok := payload.JSONValue(text)
		found := []*statement{r.opaque(r.reasonFor(m.value))}
		if ok {
			found = r.document(document)
		} else if text != "" && !term.InText(text) && !abridged.IsNotShown(m.value) {
			found[0] = r.opaque(notPolicy)
		}
		for _, s := range found {
			if s.sole = r.Kind == provider.Guards; r.unread == isSecret {
				s.unread = isSecret
			}
			if m.when != "" {
				s.clauses = append(s.clauses, clause{operator: presence, key: m.when})
			}
		}
		all = append(all, found...)
	}
	return all
}

func (r *reader) document(document cty.Value) (all []*statement) {
	list, read := "Statement", (*reader).policyStatement
	if r.Bindings != "" {
		list, read = "bindings", (*reader).binding
	}
	for _, m := range flatten(nil, fieldOf(document, list), "") {
		one := *r
		one.unread, one.content = nil, &strings.Builder{}
		one.note(m.value)
		s := one.opaque(notKnown)
		if hidesPart(m.value) {
			if s.unread = notShown; r.Document != "" {
				if shown := one.policyStatement(one.withStandIns(m.value)); shown != nil {
					shown.unread, shown.content, shown.mayHideDeny = notShown, s.content, true
					s = shown
				}
			}
		} else if model.IsMapping(m.value.Type()) {
			s = cmp.Or(read(&one, m.value), one.opaque(notPolicy))
		}
		if m.when != "" {
			s.clauses = append(s.clauses, clause{operator: presence, key: m.when})
		}
		all = append(all, s)
	}
	return all
}

// hidesPart reports whether a plan's text leaves out a key somewhere in a statement.
func hidesPart(value cty.Value) bool {
	if !model.IsMapping(value.Type()) {
		return false
	}
	for _, element := range model.Elements(value) {
		if hidesPart(element) {
			return true
		}
	}
	return abridged.Hidden(value) > 0
}

// withStandIns fills in the keys that a plan's text hides of a statement, so that what it does show can be told as possible.
func (r *reader) withStandIns(statement cty.Value) cty.Value {
	fields := statement.AsValueMap()
	for field, standIn := range map[string]string{"Effect": "Allow", "Action": abridged.NotShown, "Resource": abridged.NotShown, "Principal": abridged.NotShown} {
		if fields[field] == cty.NilVal && fields["Not"+field] == cty.NilVal && (field != "Resource" || r.Kind != provider.Guards) {
			fields[field] = cty.StringVal(standIn)
		}
	}
	return cty.ObjectVal(fields)
}

// fieldOf finds a key whatever its case.
func fieldOf(object cty.Value, name string) cty.Value {
	for key, value := range model.Elements(object) {
		if text, _ := key.Name(); strings.EqualFold(text, name) {
			return value
		}
	}
	return model.Null
}

// policyStatement reads one statement of an AWS policy. It is nil if that makes no sense.
func (r *reader) policyStatement(written cty.Value) *statement {
	s := &statement{}
	for key, value := range model.Elements(written) {
		if name, _ := key.Name(); term.InText(name) {
			s.clauses = append(s.clauses, clause{operator: presence, key: name})
		} else if term.Of(value) != nil && (strings.HasSuffix(name, "Condition") || name == "Effect") {
			return r.opaque(notKnown)
		}
	}
	effect := strings.ToLower(textOf(fieldOf(written, "Effect")))
	s.deny = effect == "deny"
	either := func(field string, read func(cty.Value) []name) []name {
		if except := read(fieldOf(written, "Not"+field)); except != nil {
			return []name{{key: "*", text: "*", party: anything.party, except: except}}
		}
		return read(fieldOf(written, field))
	}
	s.what = either("Action", func(value cty.Value) []name { return r.namesOf(flatten(nil, value, ""), folded) })
	s.on = either("Resource", func(value cty.Value) []name {
		return r.namesOf(flatten(nil, value, ""), func(text string) name { return r.named(text, "") })
	})
	s.who = either("Principal", r.principals)
	if effect != "allow" && !s.deny || s.what == nil {
		return nil
	}
	if s.on == nil && r.Kind == provider.Guards {
		s.on = []name{anything}
	}
	for operator, keys := range model.Elements(fieldOf(written, "Condition")) {
		test, _ := operator.Name()
		if !model.IsMapping(keys.Type()) {
			s.clauses = append(s.clauses, clause{operator: presence, key: test + textOf(keys)})
			continue
		}
		for key, values := range model.Elements(keys) {
			c := clause{operator: test, negated: strings.Contains(test, "Not")}
			c.key, _ = key.Name()
			c.values = r.namesOf(flatten(nil, values, ""), func(text string) name {
				if n, ok := addresses(text); ok && strings.Contains(test, "IpAddress") {
					return n
				}
				return r.named(text, "")
			})
			s.clauses = append(s.clauses, c)
		}
	}
	return s
}

// principals reads "*", or identifiers by their type.
func (r *reader) principals(written cty.Value) (names []name) {
	if !model.IsMapping(written.Type()) {
		return r.namesOf(flatten(nil, written, ""), r.principal)
	}
	for key, identifiers := range model.Elements(written) {
		if kind, _ := key.Name(); term.InText(kind) && !term.In(identifiers) {
			names = append(names, plain(kind+" "+textOf(identifiers)))
		} else {
			names = append(names, r.namesOf(flatten(nil, identifiers, ""), r.principal)...)
		}
	}
	return names
}

// binding reads one binding of a Google policy.
func (r *reader) binding(written cty.Value) *statement {
	s := &statement{role: true, who: r.namesOf(flatten(nil, fieldOf(written, "members"), ""), r.principal)}
	if s.what = r.namesOf(flatten(nil, fieldOf(written, "role"), ""), r.role); len(s.what) != 1 {
		return nil
	}
	if expression := textOf(fieldOf(fieldOf(written, "condition"), "expression")); expression != "" {
		s.clauses = []clause{{key: "condition", values: []name{plain(strings.Join(strings.Fields(expression), " "))}}}
	}
	return s
}
