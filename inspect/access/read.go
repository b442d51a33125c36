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
		if whole.block = blocks[0]; !whole.applies() {
			continue
		}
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
		if grant.RBAC.Name != "" {
			if whole.unread = nil; found.defines == "" {
				found.defines = whole.roleKey()
			}
			if whole.unread != nil { // No binding can be told to be its own, so it is for whoever has it.
				found.defines = address.String()
			}
		} else if grant.Kind == provider.Defines {
			found.defines = known.name(address, "", "").key
		}
	}
	return found
}

// applies reports whether the object is of the sort that a grant is for, or may be.
func (r reader) applies() bool {
	if r.Only == nil {
		return true
	}
	r.content = &strings.Builder{}
	value := r.word(r.Only[0])
	return slices.Contains(r.Only[1:], value) || r.unread != nil && (r.unread != isSecret || term.InText(value))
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
	case r.IsUse():
		templates = r.uses()
	case r.Kind == provider.Binds:
		templates = r.rbacSubject()
	case r.RBAC.Name != "":
		templates = r.rbacRule()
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
	argument, _, _ := strings.Cut(cmp.Or(r.Each, r.Document, strings.Join(slices.Concat(r.Role, r.What, r.Who), ".")), ".")
	mirror := r.Mirrors && r.object.isCopy(argument)
	for _, holder := range r.holders() {
		for _, template := range templates {
			s := *template
			s.address, s.owner, s.mirror, s.place, s.unread = r.address, holder.name.party.Object, mirror, holder.place, cmp.Or(s.unread, holder.unread)
			if holder.standsIn {
				s.owner = model.Instance{}
			}
			if s.holder = fmt.Sprint(r.Kind, s.form, r.Apart, holder.name.key); r.Kind == provider.Binds {
				s.holder = string(r.Kind) // A cluster's bindings add up.
			}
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
	case s.what == nil || r.Kind == provider.Defines || r.Kind == provider.Binds:
	case r.Kind == provider.HeldBy || r.IsUse():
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
