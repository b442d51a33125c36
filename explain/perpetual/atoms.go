package perpetual

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/provider"
)

// atom is the least that a rival can add to a collection, by field. A cloud merges rules that differ only in a list, so
//
//	{ from_port = 22, cidr_blocks = ["10.0.0.0/8", "0.0.0.0/0"] }
//
// is two atoms, of which one may be a rival's and the other added by hand.
type atom map[string]string

func atomsOf(collection cty.Value) (all []atom) {
	for key, element := range model.Elements(collection) {
		if name, isName := key.Name(); isName {
			all = append(all, atom{"key": name, "value": spelled("", element)})
			continue
		} else if !model.HasElements(element) {
			all = append(all, atom{"": spelled("", element)})
			continue
		}
		shared, lists := atom{}, map[string][]string{}
		for field, value := range model.Elements(element) {
			if name, _ := field.Name(); model.HasElements(value) {
				lists[name] = leaves(value)
			} else if value.IsKnown() && name != model.OpenAttribute {
				shared[name] = spelled(name, value)
			}
		}
		first := len(all)
		for _, name := range slices.Sorted(maps.Keys(lists)) {
			for _, text := range lists[name] {
				one := maps.Clone(shared)
				one[name], all = text, append(all, one)
			}
		}
		if len(all) == first {
			all = append(all, shared)
		}
	}
	return all
}

// covers reports whether the atom has all that another spells out.
func (a atom) covers(other atom) bool {
	for name, text := range other {
		if a[name] != text {
			return false
		}
	}
	return true
}

// isIn reports whether a rival holds the atom: under the same names where it has those, and else under any.
func (a atom) isIn(object cty.Value) bool {
	var anywhere []string
	named := map[string]string{}
	for field, value := range model.Elements(object) {
		if name, _ := field.Name(); model.HasElements(value) {
			anywhere = append(anywhere, leaves(value)...)
		} else {
			named[name] = spelled(name, value)
			anywhere = append(anywhere, named[name])
		}
	}
	for name, text := range a {
		if own, has := named[name]; has && own != text || !has && text != "" && !slices.Contains(anywhere, text) {
			return false
		}
	}
	return true
}

// leaves spells all that is set within a value.
func leaves(value cty.Value) (all []string) {
	if text := spelled("", value); text != "" {
		return []string{text}
	}
	for _, element := range model.Elements(value) {
		all = append(all, leaves(element)...)
	}
	return all
}

// spelled gives one spelling to a protocol or a JSON document. It is "" for a collection, and for what is empty or unknown.
func spelled(name string, value cty.Value) string {
	value, _ = value.Unmark()
	if !value.IsKnown() || model.HasElements(value) || model.IsBlank(value) {
		return ""
	}
	text, _ := model.TextOf(eval.Converted(value, cty.String))
	if strings.HasSuffix(name, "protocol") {
		return provider.IPProtocol.Apply(text)
	}
	return provider.Policy.Apply(text)
}
