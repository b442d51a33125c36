package predict

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// lookup is the result of a data source that only its provider can read, where two versions are compared with no state.
// Whatever asks the same of the same provider gets the same answer, under any address.
func (p *proposal) lookup() eval.Result {
	asked, facts := maps.Clone(p.given.Values), provider.Facts(p.address.Type)
	maps.DeleteFunc(asked, func(name string, value cty.Value) bool {
		fallback, hasDefault := facts.ReadDefaults[name]
		return conform.IsUnset(value) || value.RawEquals(cty.EmptyTupleVal) || hasDefault && eval.Converted(value, cty.String).RawEquals(cty.StringVal(fallback))
	})
	edited, sources := "", sourcesSame
	if p.past != nil {
		_, edited = p.fileDoubt()
		if sources = p.sources(); sources != sourcesSame {
			edited = "may pack a file that has changed"
		}
	}
	settings := p.providerSettings(p.scope.In, p.block.Provider)
	where := settings.location()
	if facts.Computes == provider.OwnTags {
		where = cty.ObjectVal(settings)
	}
	leaf := term.Term{Source: term.Lookup, Args: []cty.Value{cty.StringVal(p.address.Type), cty.ObjectVal(asked), where, cty.StringVal(edited)}}
	question := leaf.Value().AsString()
	if p.past != nil && p.lookups[question] == cty.NilVal {
		p.lookups[question] = p.past.lookups[question]
	}
	if p.lookups[question] == cty.NilVal {
		leaf.Name, leaf.Block = p.nameOf(p.address), p.address.Block().String()
		p.lookups[question] = leaf.Value()
	}
	derived := p.derived()
	if facts.Computes == provider.Archive {
		derived = p.packed(sources, edited)
	}
	if derived == nil || sources == sourcesUnknown {
		p.unread[p.address.Block()] = cmp.Or(p.unread[p.address.Block()], edited)
	}

	attributes := p.newObject().attributes
	attributes[model.OpenAttribute] = cty.DynamicVal
	for name, value := range attributes {
		if _, written := asked[name]; !written {
			attributes[name] = cty.UnknownVal(value.Type()).WithSameMarks(value)
			if field := p.field(name); field == nil || field.Block != nil {
				attributes[name] = cty.DynamicVal.WithSameMarks(value)
			}
		} else if len(p.block.Body.BlocksOf(name)) > 0 && p.schema == nil { // A provider may add to any nested block.
			delete(attributes, name)
		}
	}
	maps.Copy(attributes, derived)
	return eval.Result{Value: eval.Identified(cty.ObjectVal(attributes), p.lookups[question], func(name string, part *term.Term) {
		if slices.Contains(provider.AssignedOnCreate, name) {
			part.Sure = term.NotEmpty
		}
	}, nil)}
}

// AbsentModule implements eval.Surroundings. The same source, given the same arguments and providers, has the same outputs.
func (p *predictor) AbsentModule(call *config.Call, instance *eval.Scope) cty.Value {
	m, arguments, edited := instance.In, map[string]cty.Value{}, ""
	for _, argument := range call.Arguments.Attributes {
		arguments[argument.Name] = instance.Value(argument.Value)
		for _, text := range textsIn(arguments[argument.Name]) {
			if p.past != nil && edited == "" && (strings.Contains(text, "/") || provider.NamesFile(argument.Name)) {
				edited = p.editNamedBy(text)
			}
		}
	}
	if edited == "" && strings.HasPrefix(call.Source, ".") {
		edited = p.editOf(path.Join(m.Declared.Dir, call.Source))
	}
	providers := map[string]cty.Value{}
	for name, settings := range p.providersOf(m, call) {
		providers[name] = settings.location()
	}
	address := m.Address.Child(call.Name, instance.Key())
	return term.Term{Source: term.Module, Name: address.String(), Block: address.Static().String(), Bound: address.StandsForMany(), Args: []cty.Value{
		cty.StringVal(call.Source + " " + call.Version), cty.ObjectVal(arguments), cty.ObjectVal(providers), cty.BoolVal(p.past != nil && p.awaitsChange(m, call)), cty.StringVal(edited),
	}}.Value()
}

// providersOf gives the settings of the providers that a module gets, by the names that it has for them.
func (p *predictor) providersOf(m *eval.Module, call *config.Call) map[string]settings {
	all := map[string]settings{}
	for outer := m; ; outer = outer.Caller.In {
		for name := range outer.Declared.Providers {
			if name.Alias == "" {
				all[name.String()] = p.providerSettings(m, name)
			}
		}
		if outer.Caller == nil {
			break
		}
	}
	for _, passed := range call.Providers {
		all[passed.Inner.String()] = p.providerSettings(m, passed.Outer)
	}
	return all
}

// awaitsChange reports whether a module's depends_on names something that changes, which puts off its data sources.
func (p *predictor) awaitsChange(m *eval.Module, call *config.Call) bool {
	return slices.ContainsFunc(call.DependsOn, func(ref config.Reference) bool {
		return slices.ContainsFunc(gatedBlocks(m.Config, p.Graph, m.Address.Static(), ref, true), func(block model.Resource) bool {
			return len(p.pendingChanges(block)) > 0
		})
	})
}
