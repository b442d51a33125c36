package eval

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/loader/config"
	"planwalk/model"
)

// settings are the arguments and blocks of a provider block.
type settings map[string]cty.Value

// providerSettings evaluates the provider block behind a name, in this module or in a caller. It is nil if there is none.
func (m *moduleInstance) providerSettings(name config.ProviderName) settings {
	if block := m.config.Providers[name]; block != nil && (m.caller == nil || len(FieldNames(block.Body)) > 0) {
		return m.providers.get(name, nil, func() settings {
			values := settings{}
			for _, field := range FieldNames(block.Body) {
				values[field] = m.scope.Value(m.Field(block.Body, field))
			}
			return values
		})
	}
	if m.caller == nil {
		return nil
	}
	passed := m.caller.module.config.Calls[m.address.Name()].Providers
	if i := slices.IndexFunc(passed, func(p config.PassedProvider) bool { return p.Inner == name }); i >= 0 {
		name = passed[i].Outer
	}
	return m.caller.module.providerSettings(name)
}

func (s settings) defaultTags() cty.Value {
	if blocks := s["default_tags"]; blocks != cty.NilVal && !blocks.IsKnown() {
		return cty.DynamicVal
	}
	for _, block := range blockList(firstSet(s["default_tags"], cty.EmptyTupleVal)) {
		return converted(model.Attribute("tags").In(block), cty.Map(cty.String))
	}
	return model.Null
}

// locations are the settings that say where an object is, and that it has as attributes unless it sets them itself.
var locations = []string{"region", "project", "zone"}

// providerFindings looks for what the provider block changes in an object whose own block may be as it was.
func (p *proposal) providerFindings(given map[string]cty.Value, before cty.Value) []finding {
	if !model.IsCloud(p.address.Type) {
		return nil
	}
	now := p.scope.module.providerSettings(p.block.Provider)
	was, names := settings(attributesOf(before)), locations
	stored := model.Attribute("tags_all").In(before)
	if earlier, block := p.earlier(); earlier != nil {
		was = earlier.module.providerSettings(block.Provider)
		names = slices.Sorted(maps.Keys(now))
		names, stored = append(names, slices.Sorted(maps.Keys(was))...), was.defaultTags()
	}
	var all []finding
	if p.address.Mode == model.Managed && p.field("tags_all") != nil && !p.ignores("tags_all") && tagsDiffer(now.defaultTags(), stored, given["tags"], before) {
		all = append(all, finding{path: model.Attribute("tags_all"), forcing: catalog.InPlace, doubt: "its provider's default_tags are not the ones that it has"})
	}
	for _, name := range names {
		value, old := firstSet(now[name], cty.StringVal("")), firstSet(was[name], cty.StringVal(""))
		// A state tells only of a setting that the object repeats, and the environment may supply one that is not written.
		untold := p.Imagined == nil && (isEmpty(value) || isEmpty(old) || !value.IsKnown() || mayBeRespelled(value, old))
		if name != "default_tags" && isUnset(given[name]) && !untold && !model.Same(value, old) {
			return append(all, finding{path: model.Attribute(name), suspect: true, doubt: fmt.Sprintf("its provider's %s is not what it was", name)})
		}
	}
	return all
}

// tagsDiffer compares default tags with stored ones, leaving out the keys that the object sets or used to set itself.
func tagsDiffer(defaults, stored, own, before cty.Value) bool {
	own, ownBefore := firstSet(own, cty.EmptyObjectVal), model.Attribute("tags").In(before)
	if !defaults.IsKnown() || !stored.IsKnown() {
		return false
	}
	for _, tags := range []cty.Value{defaults, stored} {
		for key := range model.Elements(tags) {
			at := model.Path{key}
			if at.In(own).IsNull() && at.In(ownBefore).IsNull() && at.In(defaults).IsKnown() && !Alike(at.In(defaults), at.In(stored)) {
				return true
			}
		}
	}
	return false
}
