package access

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/eval"
	"planwalk/internal/memo"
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
	// all are the changes of objects in a cloud, in order. Most have nothing to do with a grant, so each index is made when it is needed.
	all []*model.Change
	// labels holds the objects of each type by their identifiers and labels. With no type, it holds those of any type by their identifiers.
	labels memo.Cache[string, map[string][]model.Instance]
	// leaves holds what tokens call an object, and origins what they called it before a move.
	leaves, origins map[string]model.Instance
	// successors holds, for each type, the object that is created under the name of one that is deleted.
	successors memo.Cache[string, map[model.Instance]model.Instance]
	// heirs holds those successors as a set.
	heirs memo.Cache[string, map[model.Instance]bool]
	// clusters holds the Kubernetes cluster of each object, and newAccounts the keys of the service accounts that are created in one.
	clusters    memo.Cache[model.Instance, string]
	newAccounts map[string]bool
}

// label is a text that names an object of a type. With no type, it names only one object anywhere.
type label struct{ resourceType, text string }

func index(a *analysis.Analysis) *objects {
	o := &objects{Analysis: a, changes: make(map[model.Instance]*model.Change, len(a.Plan.Changes)), all: slices.Clone(a.Plan.Changes)}
	if a.Plan.Source == model.FromPrediction {
		a.Evaluate(func(s *eval.Snapshot) {
			if s.Upstream != nil {
				o.home = " in " + s.Upstream.Reader()
			}
		})
	}
	if len(o.all) == 0 { // A refresh-only plan has its objects in the prior state alone.
		for _, found := range a.Plan.Prior.Objects {
			o.all = append(o.all, &model.Change{Address: found.Address, Deposed: found.Deposed, Actions: model.Actions{model.NoOp}, Before: found.Value, After: found.Value})
		}
	}
	o.all = slices.DeleteFunc(o.all, func(change *model.Change) bool {
		return change.Deposed != "" || change.Address.Mode != model.Managed || !model.IsCloud(change.Address.Type)
	})
	for _, change := range o.all {
		o.changes[change.Address] = change
	}
	return o
}

func (o *objects) labelled(resourceType string) map[string][]model.Instance {
	return o.labels.Get(resourceType, func() map[string][]model.Instance {
		byText := map[string][]model.Instance{}
		for _, change := range o.all {
			if resourceType != "" && change.Address.Type != resourceType {
				continue
			}
			for text := range o.textsOf(change, resourceType == "") {
				if found := byText[text]; len(found) == 0 || found[len(found)-1] != change.Address {
					byText[text] = append(found, change.Address)
				}
			}
		}
		return byText
	})
}

// textsOf yields what an object is called before and after its change, or only those texts that name it among objects of any type.
func (o *objects) textsOf(change *model.Change, amongAll bool) iter.Seq[string] {
	known, schema, sides := provider.KnownAccess(), o.Schema(change.Address.Resource), []model.Lazy{change.Before, change.After}
	if change.Actions.Idle() {
		sides = sides[:1]
	}
	return func(yield func(string) bool) {
		for i, attribute := range slices.Concat(known.Identifiers, known.Labels) {
			if schema != nil && schema.Fields[attribute] == nil {
				continue
			}
			isIdentifier := i < len(known.Identifiers) && (schema == nil || schema.Fields[attribute].Computed)
			if amongAll && !isIdentifier {
				continue
			}
			for _, side := range sides {
				value := side.At(model.Attribute(attribute))
				switch text, _ := model.TextOf(value); {
				case text == "" || abridged.IsNotShown(value) || term.Of(value) != nil && isIdentifier:
				case amongAll && !strings.ContainsAny(text, "/:@") && !looksAssigned(text): // An id is often a mere name, which things of other types have too.
				case !yield(text):
					return
				}
			}
		}
	}
}

func (o *objects) successorsAmong(resourceType string) map[model.Instance]model.Instance {
	return o.successors.Get(resourceType, func() map[model.Instance]model.Instance {
		successors := map[model.Instance]model.Instance{}
		for _, found := range o.labelled(resourceType) {
			for i, gone := range found {
				if len(found) == 2 && o.goes(gone) && o.comes(found[1-i]) && o.sameName(gone, found[1-i]) {
					successors[gone] = found[1-i]
				}
			}
		}
		return successors
	})
}

func (o *objects) indexLeaves() {
	o.leaves, o.origins = map[string]model.Instance{}, map[string]model.Instance{}
	for _, change := range o.all {
		address := change.Address
		o.leaves[address.String()], o.leaves[address.String()+o.home] = address, address
		if change.MovedFrom != nil && o.Plan.Source == model.FromPrediction {
			o.origins[change.MovedFrom.String()+o.home] = address
		}
	}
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

// looksAssigned is true of "sg-0a1b2c3d" and of a UUID.
func looksAssigned(text string) bool {
	at := strings.LastIndexByte(text, '-')
	return at > 0 && len(text)-at > 8 && strings.Trim(text[at+1:], "0123456789abcdef") == ""
}

func (o *objects) current(address model.Instance) model.Instance {
	if !o.goes(address) {
		return address
	}
	return cmp.Or(o.successorsAmong(address.Type)[address], address)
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
	found := o.labelled(key.resourceType)[key.text]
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
	if o.leaves == nil {
		o.indexLeaves()
	}
	if address, ok = o.origins[t.Name]; !ok || t.Source != term.Object {
		address, ok = o.leaves[t.Name]
	}
	return address, attribute, ok
}
