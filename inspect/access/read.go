package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
	"planwalk/provider"
)

// reading is what one version of an object grants.
type reading struct {
	held, defined []*statement
	// defines is the object's key, if it is a policy or a role.
	defines string
}

// reader reads one grant of an object: the object's own, or that of one nested block.
type reader struct {
	known   *objects
	address model.Instance
	object  *object
	provider.Grant
	block member
	// unread is the first reason met why the grant cannot be read, and content all that has been read of it.
	unread  *reason
	content *strings.Builder
}

// member is one element of an argument, with the token that decides whether it is there.
type member struct {
	value cty.Value
	when  string
}

func read(known *objects, address model.Instance, o *object) (found reading) {
	if o == nil {
		return found
	}
	for _, grant := range provider.Grants(address.Type) {
		whole := reader{known: known, address: address, object: o, Grant: grant, content: &strings.Builder{}}
		blocks := []member{{value: model.Null}}
		if grant.Each != "" {
			blocks = whole.members(grant.Each)
		}
		for _, block := range blocks {
			r := whole
			r.block, r.unread, r.content = block, nil, &strings.Builder{}
			if grant.Kind == provider.Defines {
				found.defined = append(found.defined, r.statements()...)
			} else {
				found.held = append(found.held, r.statements()...)
			}
		}
		if grant.Kind == provider.Defines {
			found.defines = known.name(address, "", "").key
		}
	}
	return found
}

func (r *reader) statements() (all []*statement) {
	var templates []*statement
	switch {
	case r.Each != "" && !model.IsMapping(r.block.value.Type()):
		r.note(r.block.value)
		templates = []*statement{r.opaque(r.reasonFor(r.block.value))}
	case r.Unless != "" && r.isOn(r.Unless):
	case r.Kind == provider.Network:
		templates = r.networkRules()
	case r.Kind == provider.Unread:
		for _, path := range r.What {
			r.members(path)
		}
		if r.content.Len() > 0 {
			templates = []*statement{r.opaque(notRead)}
		}
	case r.Kind == provider.Limits:
		templates = r.limits()
	case r.Document != "" || r.Bindings != "":
		templates = r.documents()
	default:
		templates = r.bindings()
	}
	if len(templates) == 0 {
		return nil
	}
	argument, _, _ := strings.Cut(cmp.Or(r.Each, r.Document, strings.Join(slices.Concat(r.Role, r.What), ".")), ".")
	mirror := r.Mirrors && r.object.isCopy(argument)
	for _, holder := range r.holders() {
		for _, template := range templates {
			s := *template
			s.address, s.owner, s.mirror, s.place, s.unread = r.address, holder.name.party.Object, mirror, holder.place, cmp.Or(s.unread, holder.unread)
			if holder.standsIn {
				s.owner = model.Instance{}
			}
			s.holder = fmt.Sprint(r.Kind, s.form, r.Apart, holder.name.key)
			if when := r.block.when + holder.name.when; when != "" {
				s.clauses = append(slices.Clip(s.clauses), clause{operator: presence, key: when})
			}
			holder.name.when = ""
			r.attach(&s, holder.name)
			all = append(all, &s)
		}
	}
	return all
}

// attach puts the holder in its place in a statement.
func (r *reader) attach(s *statement, holder name) {
	switch {
	case s.what == nil || r.Kind == provider.Defines:
	case r.Kind == provider.HeldBy:
		s.who = []name{holder}
	case s.on == nil:
		s.on = []name{holder}
	default:
		s.on = slices.Clone(s.on)
		for i, on := range s.on {
			switch {
			case r.Kind == provider.Network && on.key != "*":
				s.on[i].party = holder.party
				s.on[i].party.Text += " at " + on.shown().String()
			case on.except == nil && (on.key == "*" || on.key == holder.key && !r.HasParts): // In a resource's own policy, both mean that resource.
				s.on[i] = name{key: "*", text: "*", party: holder.party, when: on.when}
			}
		}
	}
}

type holder struct {
	name   name
	place  map[string]string
	unread *reason
	// standsIn says that the object is named in the place of its holder, which outlasts it.
	standsIn bool
}

func (r *reader) holders() (all []holder) {
	own := *r
	own.unread, own.block, own.content = nil, member{value: model.Null}, &strings.Builder{}
	place := map[string]string{}
	for _, argument := range r.Place {
		if text, _ := model.TextOf(r.object.argument(argument)); text != "" && text != abridged.NotShown {
			place[argument] = text[strings.LastIndexByte(text, '/')+1:]
		}
	}
	for _, n := range own.names(r.Holder, func(text string) name {
		n := r.named(text, r.Of)
		if n.party.Object != (model.Instance{}) || r.Of == "" || strings.HasPrefix(text, "arn:") {
			return n
		}
		// Google's provider stores "b/logs" for "logs", and "projects/p/topics/t" for "t".
		if parts := strings.Split(text, "/"); len(parts) > 1 {
			if at := slices.Index(parts, "projects"); at >= 0 && at+2 < len(parts) && parts[at+1] != "-" {
				place["project"] = parts[at+1]
			}
			n = r.named(parts[len(parts)-1], r.Of)
		}
		return n
	}) {
		if n.text == abridged.NotShown { // It is not changed, so it is the same on both sides.
			n.key, own.unread = r.address.String(), nil
		}
		if !n.party.isObject() && r.Of != "" && !term.InText(n.text) && !strings.ContainsAny(n.party.Text, ":(") {
			n.party.noun = provider.Noun(r.Of)
		}
		all = append(all, holder{name: n, place: place, unread: own.unread})
	}
	if len(r.Holder) == 0 || all == nil && r.Kind != provider.HeldBy && !model.IsSequence(r.object.argument(r.Holder[0]).Type()) {
		return []holder{{name: r.known.name(r.address, "", ""), standsIn: r.StandsIn || len(r.Holder) > 0}}
	}
	return all
}

func (r *reader) named(text, resourceType string) name {
	return r.known.named(text, resourceType, r.address.Module)
}

func (r *reader) opaque(why *reason) *statement {
	if r.unread == isSecret || r.unread == notShown {
		why = r.unread
	}
	return &statement{unread: why, content: r.content.String(), mayHideDeny: r.Document != "" || r.Effect != "" || r.Kind == provider.Unread || r.Kind == provider.Limits}
}

func (r *reader) reasonFor(value cty.Value) *reason {
	switch {
	case abridged.IsNotShown(value):
		return notShown
	case !value.IsKnown() && (r.known.Config.Sketch || r.known.Config.Resource(r.address.Resource) == nil):
		return noCode
	}
	return notKnown
}

// note keeps a value as a part of the content.
func (r *reader) note(value cty.Value) {
	plain, _ := value.UnmarkDeep()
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
	scrubbed := r.known.Secrets.Scrub(text)
	return scrubbed != text && provider.IsDocument(text) && !provider.IsDocument(scrubbed)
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

// conditions has a clause for each argument that narrows a grant.
func (r *reader) conditions() (clauses []clause) {
	for _, path := range r.Conditions {
		values := r.names([]string{path}, func(text string) name {
			if strings.Contains(text, " ") {
				return plain(strings.Join(strings.Fields(text), " "))
			}
			return r.named(text, "")
		})
		if len(values) > 0 && !slices.ContainsFunc(values, func(n name) bool { return n.key == "*" || n.key == "false" }) {
			key := strings.TrimSuffix(strings.TrimSuffix(path, ".expression"), "_ranges")
			clauses = append(clauses, clause{key: strings.TrimSuffix(key, "_range"), values: values})
		}
	}
	return clauses
}

// principal reads "123456789012", "arn:aws:iam::123456789012:root", "serviceAccount:a@b" and the like.
func (r *reader) principal(text string) name {
	if account, isRoot := accountOf(text); isRoot {
		n := plain(text)
		n.key = account
		return n
	}
	if kind, email, found := strings.Cut(text, ":"); found && kind == "serviceAccount" {
		if n := r.named(email, ""); n.party.Object != (model.Instance{}) {
			return n
		}
	}
	n := r.named(text, r.WhoOf)
	if n.party.Object == (model.Instance{}) && strings.Contains(text, "@") {
		n.key = strings.ToLower(text)
	}
	return n
}

func accountOf(text string) (string, bool) {
	parts := strings.Split(text, ":")
	if len(parts) == 6 && parts[0] == "arn" && parts[2] == "iam" && parts[5] == "root" {
		return parts[4], true
	}
	return "", false
}

// bindings reads a grant whose arguments name who, and a role or some actions.
func (r *reader) bindings() (all []*statement) {
	s := statement{who: r.names(r.Who, r.principal), clauses: r.conditions()}
	if s.who = slices.DeleteFunc(s.who, func(n name) bool { return n.key == "private" }); r.Who != nil && len(s.who) == 0 {
		return nil
	}
	if r.Kind != provider.Guards {
		s.on = []name{{}}
	}
	roles := r.roles()
	except := r.names(r.Except, folded)
	s.what = r.names(r.What, func(text string) name {
		n := folded(strings.TrimSpace(r.Says + " " + text))
		n.except = except
		return n
	})
	if r.What == nil && r.Says != "" {
		s.what = []name{plain(r.Says)}
	}
	if s.unread = r.unread; r.unread == notShown && len(roles)+len(s.what) > 0 {
		return []*statement{r.opaque(notShown)}
	}
	if len(s.what) > 0 {
		all = append(all, &s)
	}
	for _, role := range roles {
		one := s
		one.what, one.role = []name{role}, true
		all = append(all, &one)
	}
	return all
}

func (r *reader) role(text string) name {
	n := r.named(text, r.RoleOf)
	if n.party.Object != (model.Instance{}) {
		return n
	}
	// Azure takes a role's id with or without the subscription in front.
	if _, id, isID := strings.Cut(strings.ToLower(text), "/roledefinitions/"); isID {
		if builtin := provider.KnownAccess().RoleNames[id]; builtin != "" {
			n = plain(builtin)
		} else {
			n.key = id
			return n
		}
	}
	n.key = strings.ToLower(n.key)
	return n
}

func (r *reader) roles() []name {
	roles := r.names(r.Role, r.role)
	if roles == nil && !r.Mirrors {
		return r.ifAssumedUnset(r.Role)
	}
	if len(r.Role) < 2 || len(roles) < 2 || roles[0].when+roles[1].when != "" {
		return roles
	}
	if roles[1].party.Object != (model.Instance{}) {
		roles[0], roles[1] = roles[1], roles[0]
	}
	roles[0].alias = roles[1].key
	return roles[:1]
}

// limits has a deny for each restriction that is in force.
func (r *reader) limits() (all []*statement) {
	for _, path := range r.What {
		r.unread = nil
		for _, value := range r.names([]string{path}, func(text string) name { return r.named(text, "") }) {
			if value.key == "false" || strings.EqualFold(value.key, "allow") {
				continue
			}
			what := plain(path)
			if what.when = value.when; r.Says != "" {
				what.key, what.party = value.key, Party{Text: r.Says + " " + value.party.String()}
			}
			all = append(all, &statement{who: []name{anything}, what: []name{what}, deny: true, form: limit, unread: r.unread})
		}
	}
	return all
}
