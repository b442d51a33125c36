package perpetual

import (
	"maps"
	"path"
	"slices"
	"strings"

	"planwalk/model"
	"planwalk/provider"
)

// rival is a resource that exists, and manages a part of another's object.
type rival struct {
	address model.Instance
	// versions are its values as Terraform last stored them and as it means them to be. What refreshing found is no evidence:
	// two resources that own one policy both read back whatever was put there by hand.
	versions []model.Lazy
}

func (f *Finder) rivalsOf(rule *provider.Contested, address model.Instance, object model.Lazy) []*rival {
	names := slices.Sorted(maps.Keys(rule.Link))
	index := f.rivals.Get(rule, func() map[string][]*rival { return f.index(rule, rule.Link[names[0]]) })
	own := func(name string) string {
		text, _ := model.TextOf(object.At(model.Attribute(name)))
		return text
	}
	return slices.DeleteFunc(slices.Clone(index[own(names[0])]), func(one *rival) bool {
		return one.address == address || slices.ContainsFunc(names, func(name string) bool {
			return !slices.Contains(linked(one.versions[0], rule.Link[name]), own(name))
		})
	})
}

// linked lists what a rival may name an object by: "service/main/api" names the service api.
func linked(object model.Lazy, attributes string) (names []string) {
	for attribute := range strings.FieldsSeq(attributes) {
		for _, text := range leaves(object.At(model.Attribute(attribute))) {
			names = append(names, text, path.Base(text))
		}
	}
	return slices.Compact(names)
}

func (f *Finder) index(rule *provider.Contested, attributes string) map[string][]*rival {
	stored, planned := map[model.Instance]model.Lazy{}, map[model.Instance]model.Lazy{}
	counts := func(address model.Instance) bool {
		return address.Mode == model.Managed && slices.Contains(rule.Rivals, address.Type)
	}
	for _, object := range f.plan.Prior.Objects {
		if counts(object.Address) && object.Deposed == "" {
			stored[object.Address] = object.Value
		}
	}
	for _, change := range slices.Concat(f.plan.Changes, f.plan.Drift) {
		if counts(change.Address) && change.Deposed == "" && !change.Actions.Is(model.Create) {
			stored[change.Address] = change.Before
		}
	}
	for _, change := range f.plan.Changes {
		if counts(change.Address) && change.Deposed == "" {
			planned[change.Address] = change.After
		}
	}
	index := map[string][]*rival{}
	for _, address := range slices.SortedFunc(maps.Keys(stored), model.Instance.Compare) {
		one := &rival{address, []model.Lazy{stored[address]}}
		if after, ok := planned[address]; ok {
			one.versions = append(one.versions, after)
		}
		for _, name := range linked(one.versions[0], attributes) {
			index[name] = append(index[name], one)
		}
	}
	return index
}
