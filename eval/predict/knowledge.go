package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// This file applies what package provider has learned of a type, and its rules.

// isKnownType reports whether the block is of the resource type that goes by its name, and no data source or namesake.
func (p *proposal) isKnownType() bool {
	return p.address.Mode == model.Managed && p.schema != nil && !p.schema.Foreign
}

func (p *proposal) observations() provider.Observations {
	if !p.isKnownType() {
		return nil
	}
	return provider.ObservationsOf(p.address.Type)
}

func (p *proposal) rules() *provider.Rules {
	if !p.isKnownType() {
		return &provider.Rules{}
	}
	return provider.RulesOf(p.address.Type)
}

// applyRules drops the findings that the provider disregards, and settles those whose effect turns on the values.
func (p *proposal) applyRules(all []finding, question func() *conform.Question) (kept []finding) {
	asApplied := func() *conform.Question { return question().With("declared", p.declaredTypes()) }
	for _, found := range all {
		path := withoutIndexes(found.path)
		if found.marksOnly || found.inherited {
			kept = append(kept, found)
			continue
		}
		if found.overFill && p.wasUnwritten(found.path) && conform.Holds(p.rules().MayFill, path, asApplied) == cty.False {
			found.doubt = ""
		}
		switch conform.Holds(p.rules().Ignores, path, question) {
		case cty.True:
			if p.olderDisagrees(path) {
				kept = append(kept, onlyForOlder(found.path))
			}
			continue
		case cty.False, cty.NilVal:
		default:
			found.doubt = fmt.Sprintf("whether its provider disregards %s turns on a value that is not known", found.path)
		}
		switch conform.Holds(p.rules().Replaces, path, question) {
		case cty.NilVal:
		case cty.True:
			found.forcing = catalog.Forces
		case cty.False:
			found.forcing = catalog.InPlace
		default:
			found.forcing = catalog.Depends
		}
		if p.olderDisagrees(path) {
			found.forcing, found.doubt = catalog.Depends, cmp.Or(found.doubt, onlyForOlder(found.path).doubt)
		}
		kept = append(kept, found)
	}
	return kept
}

// onlyForOlder is an edit that the catalog's provider disregards, and that the locked one may not.
func onlyForOlder(path model.Path) finding {
	return finding{path: path, forcing: catalog.Depends, suspect: true, doubt: fmt.Sprintf("the lock file has an older provider, which treats %s otherwise", path)}
}

// unseenByNewer finds the edits to an argument that the comparison took for none, such as a default that is written out, where the locked provider may not.
func (p *proposal) unseenByNewer(name string, given cty.Value) (all []finding) {
	written := p.writtenBefore(name)
	if written == cty.NilVal || !p.olderDisagrees(name) || isSame(given, written) || model.IsBlank(given) && model.IsBlank(written) {
		return nil
	}
	for _, path := range model.Differences(written, given) {
		if path = append(model.Attribute(name), path...); p.olderDisagrees(withoutIndexes(path)) {
			all = append(all, onlyForOlder(path))
		}
	}
	return all
}

func (p *proposal) olderDisagrees(path string) bool {
	if p.predictor == nil || !provider.OlderDisagrees(p.address.Type, path) {
		return false
	}
	name, _, _ := strings.Cut(p.address.Type, "_")
	known, _ := p.snapshot.Catalog.Provider(name)
	if p.locked == nil {
		p.locked = p.snapshot.Config.LockedVersions()
	}
	return known.MajorsAhead(p.locked[name]) > 0
}

// wasUnwritten reports whether the earlier configuration left out the top-level argument of a path, whose new value is not in doubt.
func (p *proposal) wasUnwritten(path model.Path) bool {
	name, _ := path[0].Name()
	_, doubted := p.given.Doubts[name]
	earlier, block := p.earlier()
	return earlier != nil && !doubted && !block.Body.Sets(name)
}

// drift doubts an imagined object whose real apply may not have settled.
func (p *proposal) drift(given map[string]cty.Value, question func() *conform.Question) (all []finding) {
	for _, name := range slices.Sorted(maps.Keys(p.rules().Drifts)) {
		if model.IsBlank(conform.FirstSet(given[name], cty.False)) && !p.ignores(name) && conform.Holds(p.rules().Drifts, name, question) != cty.False {
			found := finding{path: model.Attribute(name), forcing: catalog.InPlace, everyPlan: true}
			all = append(all, found.unlikely("its cloud may store an empty %s, which its provider then removes in every plan")...)
		}
	}
	return all
}

// supply gives what the provider works out while it plans a create. In an imagined apply it instead writes into the
// arguments what the cloud would fill in for those that are left out.
func (p *proposal) supply(arguments map[string]cty.Value) (planned map[string]cty.Value) {
	rules := p.rules()
	question := sync.OnceValue(func() *conform.Question {
		return conform.NewQuestion(p.schema, p.given.Values, cty.DynamicVal).With("declared", p.declaredTypes())
	})
	planned = map[string]cty.Value{}
	if p.applied != nil {
		p.fill(arguments, rules, question)
		for name, rule := range rules.Fills { // An argument with no blocks would be taken for one that is not written.
			if question().Ask(rule, name).RawEquals(cty.EmptyTupleVal) && p.field(name) != nil && p.field(name).Block != nil && model.IsBlank(arguments[name]) {
				planned[name] = cty.EmptyTupleVal
			}
		}
	}
	for name, rule := range rules.Plans {
		if value := question().Ask(rule, name); value.IsKnown() && p.field(name) != nil && conform.IsUnset(arguments[name]) && len(p.given.Doubts) == 0 {
			planned[name] = conform.Planned(value, p.field(name), p.given.Values)
		}
	}
	return planned
}

func (p *proposal) fill(arguments map[string]cty.Value, rules *provider.Rules, question func() *conform.Question) {
	for path, rule := range rules.Fills {
		if name, _, _ := strings.Cut(path, "."); p.field(name) != nil {
			conform.Fill(p.schema, arguments, path, question().Ask(rule, path))
		}
	}
	// A provider that never misses an argument does so since the cloud may fill it in.
	for path, learned := range p.observations() {
		if learned.Lingers && p.field(path) != nil && p.field(path).Block == nil && conform.IsUnset(arguments[path]) {
			arguments[path] = cty.UnknownVal(p.field(path).ValueType())
		}
	}
	region := p.providerSettings(p.scope.In, p.block.Provider)[provider.Region]
	if field := p.field(provider.Region); field != nil && field.Preset && !conform.IsUnset(region) {
		conform.Fill(p.schema, arguments, provider.Region, region)
	}
}

// declaredTypes lists the resource types in the configuration whose apply is imagined, some of which fill in parts of other objects.
func (p *predictor) declaredTypes() cty.Value {
	if p.declared == cty.NilVal {
		var names []cty.Value
		for _, module := range cmp.Or(p.Imagined, p.snapshot).Config.Modules() {
			for name := range module.Resources {
				if name.Mode == model.Managed && !slices.Contains(names, cty.StringVal(name.Type)) {
					names = append(names, cty.StringVal(name.Type))
				}
			}
		}
		p.declared = cty.TupleVal(names)
	}
	return p.declared
}

// recomputed says of each attribute that has a rule whether an update surely leaves it unknown.
func (p *proposal) recomputed(given map[string]cty.Value, before cty.Value, v verdict) map[string]cty.Value {
	if v.doubt != "" || v.hedged || p.foreseen == nil && len(p.rules().Recomputes) == 0 {
		return nil
	} else if p.foreseen != nil {
		return p.foreseenRecomputed()
	}
	var changed []cty.Value
	for name := range v.changed {
		changed = append(changed, cty.StringVal(name))
	}
	question, answers := conform.NewQuestion(p.schema, given, before).With("changed", cty.TupleVal(changed)), map[string]cty.Value{}
	for name, rule := range p.rules().Recomputes {
		answers[name] = question.Ask(rule, name)
	}
	return answers
}
