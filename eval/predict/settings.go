package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// settings are the arguments and blocks of a provider block.
type settings map[string]cty.Value

// editedFile is among the settings, with a doubt as its value, if one of them names a file that has changed. No provider has such a name.
const editedFile = " edited file"

type providerIn struct {
	module *eval.Module
	name   config.ProviderName
}

// ProviderBlock finds the provider block behind a name, in this module or in a caller. With none, it gives the root module and nil.
func ProviderBlock(m *eval.Module, name config.ProviderName) (*eval.Module, *config.Provider) {
	if block := m.Declared.Providers[name]; m.Caller == nil || block != nil && len(eval.FieldNames(block.Body)) > 0 {
		return m, block
	}
	passed := m.Caller.In.Declared.Calls[m.Address.Name()].Providers
	if i := slices.IndexFunc(passed, func(one config.PassedProvider) bool { return one.Inner == name }); i >= 0 {
		name = passed[i].Outer
	}
	return ProviderBlock(m.Caller.In, name)
}

// providerSettings evaluates the provider block behind a name. It is nil if there is none.
func (p *predictor) providerSettings(m *eval.Module, name config.ProviderName) settings {
	m, block := ProviderBlock(m, name)
	if block == nil {
		return nil
	}
	return p.providers.Get(providerIn{m, block.ProviderName}, nil, func() settings {
		values := settings{}
		for _, field := range eval.FieldNames(block.Body) {
			values[field] = m.Scope.Value(m.Field(block.Body, field))
		}
		if p.past != nil {
			if edited := p.editNamedIn(cty.ObjectVal(values), false); edited != "" {
				values[editedFile] = cty.StringVal(edited)
			}
		}
		return values
	})
}

// editNamedIn tells of an edit to a file that a setting names, as config_path names the file that says which cluster is meant.
func (p *predictor) editNamedIn(value cty.Value, namesFile bool) string {
	if text, isText := model.TextOf(value); isText && namesFile && !value.IsMarked() {
		return p.editNamedBy(text)
	}
	for key, element := range model.Elements(value) {
		name, isNamed := key.Name()
		if edited := p.editNamedIn(element, isNamed && provider.SettingNamesFile(name) || !isNamed && namesFile); edited != "" {
			return edited
		}
	}
	return ""
}

// location is all of the settings that bears on what a provider finds.
func (s settings) location() cty.Value {
	bearing := maps.Clone(s)
	delete(bearing, provider.DefaultTags)
	return cty.ObjectVal(bearing)
}

func (s settings) defaultTags() cty.Value {
	if blocks := s[provider.DefaultTags]; blocks != cty.NilVal && (!blocks.IsKnown() || term.Of(blocks) != nil) {
		return blocks
	}
	for _, block := range conform.BlockList(conform.FirstSet(s[provider.DefaultTags], cty.EmptyTupleVal)) {
		return eval.Converted(model.Attribute(provider.Tags).In(block), cty.Map(cty.String))
	}
	return model.Null
}

// providerFindings looks for what the provider block changes in an object whose own block may be as it was.
func (p *proposal) providerFindings(given map[string]cty.Value, before cty.Value) []finding {
	if !model.IsCloud(p.address.Type) {
		return nil
	}
	now := p.providerSettings(p.scope.In, p.block.Provider)
	was, names := settings(eval.AttributesOf(before)), provider.Locations
	stored := model.Attribute(provider.AllTags).In(before)
	if earlier, block := p.earlier(); earlier != nil {
		was = p.providerSettings(earlier.In, block.Provider)
		names = slices.Sorted(maps.Keys(now))
		names, stored = append(names, slices.Sorted(maps.Keys(was))...), was.defaultTags()
	}
	var all []finding
	if p.address.Mode == model.Managed && p.field(provider.AllTags) != nil && !p.ignores(provider.AllTags) && tagsDiffer(now.defaultTags(), stored, given[provider.Tags], before) {
		found := finding{path: model.Attribute(provider.AllTags), forcing: catalog.InPlace, doubt: "its provider's default_tags are not the ones that it has"}
		if p.Imagined != nil && now["ignore_tags"] == cty.NilVal && !p.block.IgnoreAll && setsNewTag(now.defaultTags(), stored, given[provider.Tags]) {
			found.doubt = ""
		}
		// With no tag left to set, the old SDK plans nothing for tags_all. Only a refresh moves the stale ones into tags.
		if p.schema.Legacy && model.IsBlank(now.defaultTags()) && model.IsBlank(cmp.Or(given[provider.Tags], model.Null)) {
			found.suspect, found.doubt = true, "it has default_tags that are no longer written, which its provider removes only after a refresh"
		}
		all = append(all, found)
	}
	if edited, isEdited := now[editedFile]; isEdited {
		return append(all, finding{path: model.Attribute("provider"), suspect: true, doubt: "its provider " + edited.AsString()})
	}
	for _, name := range names {
		value, old := conform.FirstSet(now[name], cty.StringVal("")), conform.FirstSet(was[name], cty.StringVal(""))
		// A state tells only of a setting that the object repeats, and the environment may supply one that is not written.
		untold := p.Imagined == nil && (model.IsBlank(value) || model.IsBlank(old) || !value.IsKnown() || conform.MayBeRespelled(value, old))
		if name != provider.DefaultTags && conform.IsUnset(given[name]) && !untold && !model.Same(value, old) && !isSame(value, old) {
			return append(all, finding{path: model.Attribute(name), suspect: true, doubt: fmt.Sprintf("its provider's %s is not what it was", name)})
		}
	}
	return all
}

// tagsDiffer compares default tags with stored ones, leaving out the keys that the object sets or used to set itself.
func tagsDiffer(defaults, stored, own, before cty.Value) bool {
	own, ownBefore := conform.FirstSet(own, cty.EmptyObjectVal), model.Attribute(provider.Tags).In(before)
	if !defaults.IsKnown() || !stored.IsKnown() {
		return false
	}
	if term.Of(defaults) != nil || term.Of(stored) != nil {
		return !isSame(defaults, stored)
	}
	for _, tags := range []cty.Value{defaults, stored} {
		for key := range model.Elements(tags) {
			at := model.Path{key}
			if at.In(own).IsNull() && at.In(ownBefore).IsNull() && at.In(defaults).IsKnown() && !conform.Alike(at.In(defaults), at.In(stored)) && !isSame(at.In(defaults), at.In(stored)) {
				return true
			}
		}
	}
	return false
}

// setsNewTag reports whether default tags surely give an object a value that it did not have.
func setsNewTag(defaults, stored, own cty.Value) bool {
	for key, value := range model.Elements(defaults) {
		at := model.Path{key}
		if old := at.In(stored); value.IsKnown() && old.IsKnown() && !term.In(value) && !term.In(old) && !model.IsBlank(value) && !conform.Alike(value, old) &&
			term.Of(stored) == nil && (conform.IsUnset(own) || model.HasElements(own) && at.In(own).IsNull()) {
			return true
		}
	}
	return false
}
