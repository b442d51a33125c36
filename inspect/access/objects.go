package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
	"planwalk/provider"
)

// objects finds the stack's objects by the texts that name them. One index serves both versions, so equal texts always name the same.
type objects struct {
	*analysis.Analysis
	// home is what tokens put after the name of an object of this stack, in a repository.
	home    string
	changes map[model.Instance]*model.Change
	// byText holds identifiers and labels. byLeaf holds what tokens call an object, and byOrigin what they called it before a move.
	byText           map[label][]model.Instance
	byLeaf, byOrigin map[string]model.Instance
	// successors holds the object that is created under the name of one that is deleted.
	successors map[model.Instance]model.Instance
}

// label is a text that names an object of a type. With no type, it names only one object anywhere.
type label struct{ resourceType, text string }

func index(a *analysis.Analysis) *objects {
	o := &objects{
		Analysis: a, changes: map[model.Instance]*model.Change{}, byText: map[label][]model.Instance{},
		byLeaf: map[string]model.Instance{}, byOrigin: map[string]model.Instance{}, successors: map[model.Instance]model.Instance{},
	}
	if a.Plan.Source == model.FromPrediction {
		a.Evaluate(func(s *eval.Snapshot) {
			if s.Upstream != nil {
				o.home = " in " + s.Upstream.Reader()
			}
		})
	}
	known := provider.KnownAccess()
	attributes := slices.Concat(known.Identifiers, known.Labels)
	all := slices.Clip(a.Plan.Changes)
	if len(all) == 0 { // A refresh-only plan has its objects in the prior state alone.
		for _, found := range a.Plan.Prior.Objects {
			all = append(all, &model.Change{Address: found.Address, Deposed: found.Deposed, Actions: model.Actions{model.NoOp}, Before: found.Value, After: found.Value})
		}
	}
	for _, change := range all {
		address := change.Address
		if change.Deposed != "" || address.Mode != model.Managed || !model.IsCloud(address.Type) {
			continue
		}
		o.changes[address], o.byLeaf[address.String()], o.byLeaf[address.String()+o.home] = change, address, address
		if change.MovedFrom != nil && a.Plan.Source == model.FromPrediction {
			o.byOrigin[change.MovedFrom.String()+o.home] = address
		}
		schema := a.Schema(address.Resource)
		for i, attribute := range attributes {
			if schema != nil && schema.Fields[attribute] == nil {
				continue
			}
			isOwn := i < len(known.Identifiers) && (schema == nil || schema.Fields[attribute].Computed)
			if o.learn(address, change.Before.At(model.Attribute(attribute)), isOwn); !change.Actions.Idle() {
				o.learn(address, change.After.At(model.Attribute(attribute)), isOwn)
			}
		}
	}
	for key, found := range o.byText {
		if key.resourceType != "" && len(found) == 2 {
			for i, gone := range found {
				if other := found[1-i]; o.changes[gone].Actions.Is(model.Delete) && o.changes[other].Actions.Is(model.Create) && o.sameName(gone, other) {
					o.successors[gone] = other
				}
			}
		}
	}
	return o
}

func (o *objects) sameName(gone, created model.Instance) bool {
	naming := provider.NamingOf(gone.Type)
	for _, argument := range append([]string{cmp.Or(naming.Name, "name")}, naming.Within...) {
		was, now := o.changes[gone].Before.At(model.Attribute(argument)), o.changes[created].After.At(model.Attribute(argument))
		if isName := !slices.Contains(naming.Within, argument); isName && (now.IsNull() || !now.IsKnown()) || now.IsKnown() && !was.IsNull() && !model.Same(was, now) {
			return false
		}
	}
	return true
}

func (o *objects) learn(address model.Instance, value cty.Value, isIdentifier bool) {
	text, _ := model.TextOf(value)
	if text == "" || abridged.IsNotShown(value) || term.Of(value) != nil && isIdentifier {
		return
	}
	keys := []label{{address.Type, text}}
	// An id is often a mere name, which things of other types have too.
	if isIdentifier && (strings.ContainsAny(text, "/:@") || looksAssigned(text)) {
		keys = append(keys, label{"", text})
	}
	for _, key := range keys {
		if found := o.byText[key]; len(found) == 0 || found[len(found)-1] != address {
			o.byText[key] = append(found, address)
		}
	}
}

// looksAssigned is true of "sg-0a1b2c3d" and of a UUID.
func looksAssigned(text string) bool {
	at := strings.LastIndexByte(text, '-')
	return at > 0 && len(text)-at > 8 && strings.Trim(text[at+1:], "0123456789abcdef") == ""
}

func (o *objects) current(address model.Instance) model.Instance {
	return cmp.Or(o.successors[address], address)
}

func (o *objects) goes(address model.Instance) bool {
	return o.changes[address] != nil && o.changes[address].Actions.Is(model.Delete)
}

func (o *objects) comes(address model.Instance) bool {
	return o.changes[address] != nil && o.changes[address].Actions.Is(model.Create)
}

func (o *objects) name(address model.Instance, text, rest string) name {
	return objectName(o.current(address), text, rest)
}

// named reads a text as the name of an object, or of a part of one, if it is. A mere label counts only for the type that is expected.
func (o *objects) named(text, resourceType string, from model.Module) name {
	if address, ok := o.find(label{resourceType, text}, from); ok {
		return o.name(address, text, "")
	}
	for piece, t := range term.Pieces(text) {
		if address, attribute, ok := o.objectOf(t); ok {
			known, rest := provider.KnownAccess(), text[len(piece):]
			if slices.Contains(known.Identifiers, attribute) && (rest == "" || rest[0] == '/' || rest[0] == ':') ||
				rest == "" && address.Type == resourceType && slices.Contains(known.Labels, attribute) {
				return o.name(address, text, rest)
			}
		}
		break
	}
	for end := len(text); end > 0; end = strings.LastIndexAny(text[:end], "/:") {
		if address, ok := o.find(label{"", text[:end]}, from); ok {
			return o.name(address, text, text[end:])
		} else if !strings.HasPrefix(text, "arn:") {
			break
		}
	}
	return plain(text)
}

// find picks among the objects that a text names. Those that only add to another repeat its id, and have longer types.
func (o *objects) find(key label, from model.Module) (model.Instance, bool) {
	found := o.byText[key]
	if len(found) == 0 {
		return model.Instance{}, false
	}
	best := slices.MinFunc(found, func(x, y model.Instance) int { return len(x.Type) - len(y.Type) })
	rivals := slices.DeleteFunc(slices.Clone(found), func(other model.Instance) bool { return other.Type != best.Type || o.current(other) != other })
	if len(rivals) > 1 && key.resourceType != "" {
		rivals = slices.DeleteFunc(rivals, func(other model.Instance) bool { return other.Module != from })
		if len(rivals) != 1 {
			return model.Instance{}, false
		}
		best = rivals[0]
	}
	return best, true
}

// objectOf finds the object of which a token is an attribute.
func (o *objects) objectOf(t *term.Term) (address model.Instance, attribute string, ok bool) {
	if t == nil || t.Op != term.Part {
		return address, "", false
	}
	attribute, _ = model.TextOf(t.Args[1])
	for t != nil && t.Op == term.Part {
		t = term.Of(t.Args[0])
	}
	if t == nil || t.Op != term.Leaf || t.Source > term.Unsettled {
		return address, "", false
	}
	if address, ok = o.byOrigin[t.Name]; !ok || t.Source != term.Object {
		address, ok = o.byLeaf[t.Name]
	}
	return address, attribute, ok
}
