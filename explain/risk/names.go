package risk

import (
	"net/netip"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Pair is an object that is deleted and one that is created. In a replacement they are one change.
type Pair struct{ Old, New *model.Change }

// Remade are the objects that a plan deletes and makes again.
type Remade struct{ Renames, SameNames []Pair }

// SameNames finds each object that is created with the name of one that is deleted, where no two may share a name.
func SameNames(plan *model.Plan, c *config.Config) (pairs []Pair) {
	type name struct{ resourceType, name string }
	deleted := map[name][]*model.Change{}
	keyOf := func(change *model.Change, object model.Lazy) (name, bool) {
		naming := provider.NamingOf(change.Address.Type)
		if naming.Name == "" || change.Address.Mode != model.Managed {
			return name{}, false
		}
		key := name{resourceType: change.Address.Type, name: text(attribute(object, naming.Name))}
		return key, key.name != ""
	}
	for _, change := range plan.Changes {
		if change.Actions.Has(model.Delete) {
			if key, named := keyOf(change, change.Before); named {
				deleted[key] = append(deleted[key], change)
			}
		}
	}
	for _, change := range plan.Changes {
		if len(deleted) == 0 || !change.Actions.Has(model.Create) {
			continue
		}
		key, _ := keyOf(change, change.After)
		// A name that hundreds of objects have, each in its own place, is looked for only in the object that this one replaces.
		const mostRivals = 200
		rivals := deleted[key]
		if len(rivals) > mostRivals {
			rivals = nil
		}
		if change.Actions.Has(model.Delete) && !slices.Contains(rivals, change) {
			rivals = append(slices.Clip(rivals), change)
		}
		for _, old := range rivals {
			if pair := (Pair{old, change}); pair.SharesName(c) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// SharesName reports whether the new object has the old one's name, in the same place.
func (p Pair) SharesName(c *config.Config) bool {
	naming := provider.NamingOf(p.New.Address.Type)
	name := text(attribute(p.New.After, naming.Name))
	if naming.Name == "" || name == "" || !overlap(naming.Name, name, text(attribute(p.Old.Before, naming.Name))) {
		return false
	}
	block := c.Resource(p.New.Address.Resource)
	return !slices.ContainsFunc(naming.Within, func(argument string) bool {
		switch place := attribute(p.New.After, argument); {
		case place.IsWhollyKnown():
			return text(place) != "" && text(place) != text(attribute(p.Old.Before, argument))
		case p.New.Actions.Replaces():
			return slices.ContainsFunc(p.New.ReplacePaths, model.Attribute(argument).Overlaps)
		}
		// What the provider fills in stays as it was. What is written and unknown is most often a new parent.
		return block != nil && block.Body.Sets(argument) && !slices.Contains(provider.Locations, argument)
	})
}

// overlap reports whether two names are equal, or are address ranges with an address in common.
func overlap(argument, a, b string) bool {
	if argument == "cidr_block" {
		first, errFirst := netip.ParsePrefix(a)
		second, errSecond := netip.ParsePrefix(b)
		if errFirst == nil && errSecond == nil {
			return first.Overlaps(second)
		}
	}
	return a == b
}

// CanCoexist reports whether the old and the new object of a replacement are known to be able to exist at once.
func CanCoexist(change *model.Change, block *config.Resource) bool {
	naming := provider.NamingOf(change.Address.Type)
	switch name := text(attribute(change.After, naming.Name)); {
	case !model.IsCloud(change.Address.Type) && naming.Name == "":
		return true
	case block == nil || naming.Numbered && slices.ContainsFunc(naming.HeldAlone, block.Body.Sets):
		return false
	case naming.Name == "":
		return naming.Numbered
	case name == "":
		return !block.Body.Sets(naming.Name) && (naming.Numbered || block.Body.Sets(naming.Name+"_prefix") || strings.HasSuffix(naming.Name, "name"))
	default:
		return !overlap(naming.Name, name, text(attribute(change.Before, naming.Name)))
	}
}

// Name is the argument that holds the name.
func (p Pair) Name() string { return provider.NamingOf(p.New.Address.Type).Name }

// ClashOutcome says what comes of creating an object while another has its name.
const ClashOutcome = "The create is likely to fail, or to take over the object that is then deleted."

// ClashInReplacement follows the address of a replacement that is created first and keeps its name.
func ClashInReplacement(p Pair) string {
	return " is created before the old object is deleted, and the two have the same " + p.Name() + ". " + ClashOutcome
}
