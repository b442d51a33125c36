package trace

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider"
)

// This file follows chains into provider blocks, from which an object takes its region, its project and default tags.

// providerBlock is the block behind an instance in one snapshot. Where none is written, the block is nil.
type providerBlock struct {
	module *eval.Module
	block  *config.Provider
}

func providerBlockOf(snapshot *eval.Snapshot, address model.Instance) providerBlock {
	scope, resource := snapshot.InstanceScope(address), snapshot.Config.Resource(address.Resource)
	if scope == nil || resource == nil {
		return providerBlock{}
	}
	module, block := predict.ProviderBlock(scope.In, resource.Provider)
	return providerBlock{module, block}
}

func (p providerBlock) setting(name string) (*eval.Scope, config.Expression) {
	switch {
	case p.module == nil:
		return nil, nil
	case p.block == nil:
		return p.module.Scope, nil
	}
	return p.module.Scope, p.module.Field(p.block.Body, name)
}

func (p providerBlock) settings() []string {
	if p.block == nil {
		return nil
	}
	return eval.FieldNames(p.block.Body)
}

func (p providerBlock) name() string {
	if p.block.Alias == "" {
		return p.module.Address.Qualify("provider." + p.block.Name)
	}
	return p.module.Address.Qualify("provider." + p.block.Name + "." + p.block.Alias)
}

// settingSite finds a setting of an instance's provider now, and in a snapshot of the past.
func (t *Objects) settingSite(past *eval.Snapshot, change *model.Change, name string) (s facts.Site) {
	s.Now, s.Expression = providerBlockOf(t.Now, change.Address).setting(name)
	s.Earlier, s.Was = providerBlockOf(past, facts.OldAddress(change)).setting(name)
	return s
}

// setting gives the causes of a change at a path within a setting of an instance's provider.
func (t *Objects) setting(change *model.Change, name string, path model.Path) []cause.Cause {
	now, was := providerBlockOf(t.Now, change.Address), providerBlockOf(t.Past(), facts.OldAddress(change))
	s := t.settingSite(t.Past(), change, name)
	before, after := path.In(t.Old(s)), path.In(t.Value(s))
	switch {
	case s.Now == nil || s.Earlier == nil || t.Now.Config.Sketch || after.IsWhollyKnown() && model.Same(before, after):
		return nil
	case now.block == nil:
		return t.expressions.unset(t.Declaration(change.Address), name+" through its provider", s.Earlier, s.Was)
	case was.block != nil && now.block.Alias != was.block.Alias:
		return t.expressions.edited(t.providerChoice(change), "now uses "+now.name(), true)
	case s.Expression == nil:
		return t.expressions.unset(now.block.Range, name, s.Earlier, s.Was)
	}
	return cause.Through(t.expressions.exactly(s, path, nil), t.settingStep(change, s, name, path))
}

func (t *Objects) settingStep(change *model.Change, s facts.Site, name string, path model.Path) cause.Step {
	subject := providerBlockOf(t.Now, change.Address).name() + "." + name
	step := cause.Step{Subject: subject, Fold: subject, Range: s.Expression.Range(), After: path.In(t.Value(s))}
	if len(path) > 0 {
		step.Path = path[len(path)-1:]
		step.Fold += step.Path.Suffix()
	}
	if narrowed, _ := t.Narrowed(s, path); narrowed.Expression != nil {
		step.Range = narrowed.Expression.Range()
	}
	if t.Earlier != nil {
		step.Before = path.In(t.Old(s))
	}
	return step
}

// providerChoice is the block that gives an instance another provider than it had: a module block, or its own.
func (t *Objects) providerChoice(change *model.Change) hcl.Range {
	for _, module := range change.Address.Module.Lineage() {
		now, was := t.Now.Config.Call(module), t.Past().Config.Call(module)
		if was != nil && !slices.EqualFunc(now.Providers, was.Providers, func(a, b config.PassedProvider) bool { return a.Inner == b.Inner && a.Outer == b.Outer }) {
			return now.Range
		}
	}
	return t.Declaration(change.Address)
}

// inherited gives the causes of a change in an attribute that an object takes from a setting of its provider.
func (t *Objects) inherited(change *model.Change, attribute model.Path, name string, path model.Path) []cause.Cause {
	causes := t.setting(change, name, path)
	before, after := change.Before.At(attribute), change.After.At(attribute)
	if causes != nil || conform.Alike(after, before) {
		return causes
	}
	if drift := t.drifted(change.Address, attribute); drift != nil {
		return drift
	}
	s := t.settingSite(t.Assumed, change, name)
	if t.Earlier != nil || s.Expression == nil || t.Now.Config.Sketch || !after.IsKnown() {
		return nil
	}
	return cause.Through(t.guesser.Guess(s, path, before, after), t.settingStep(change, s, name, path))
}

// defaults gives the causes of a change in the tags or labels that an object has from its provider.
func (t *Objects) defaults(change *model.Change) (causes []cause.Cause) {
	for _, merged := range provider.InheritedMaps {
		for _, key := range t.inheritedKeys(t.Past(), change, merged) {
			attribute := model.Attribute(merged.Merged).Join(key...)
			step := cause.Step{Object: &change.Address, Path: outsideSecrets(change, attribute), Range: t.Declaration(change.Address), Note: "is updated in place"}
			if before, after := change.Before.At(attribute), change.After.At(attribute); !model.Same(before, after) {
				step.Before, step.After = before, after
			}
			causes = cause.Merged(causes, cause.Through(t.inherited(change, attribute, merged.Setting, merged.Path.Join(key...)), step))
		}
	}
	return causes
}

// inheritedKeys lists the changing entries of a merged map that the object does not write itself.
func (t *Objects) inheritedKeys(past *eval.Snapshot, change *model.Change, merged provider.Inherited) []model.Path {
	all, own := model.Attribute(merged.Merged), model.Attribute(merged.Own)
	if t.Plan.Source == model.FromPlan && !abridged.Is(t.Plan) && !slices.ContainsFunc(model.DifferingPaths(change.Before, change.After), all.Overlaps) {
		return nil
	}
	before, after := change.Before.At(all), change.After.At(all)
	if t.Field(change.Address, merged.Merged) == nil && !model.HasElements(after) {
		return nil
	}
	if t.Plan.Source == model.FromPrediction || !after.IsKnown() { // The plan does not tell which keys they are.
		s := t.settingSite(past, change, merged.Setting)
		before, after = merged.Path.In(t.Old(s)), merged.Path.In(t.Value(s))
	}
	if !after.IsKnown() {
		return []model.Path{nil}
	}
	keys := maps.Collect(model.Elements(before))
	maps.Insert(keys, model.Elements(after))
	var changed []model.Path
	for _, key := range slices.SortedFunc(maps.Keys(keys), model.Key.Compare) {
		at := model.Path{key}
		if written := at.In(change.After.At(own)); (written.IsNull() || !written.IsKnown()) && at.In(change.Before.At(own)).IsNull() &&
			(!at.In(after).IsKnown() || !model.Same(at.In(before), at.In(after))) {
			changed = append(changed, at)
		}
	}
	return changed
}

// surroundings gives the causes of all that differs in where an instance's provider looks, and as whom.
// Only a change of place is sure to give a lookup another answer.
func (t *Objects) surroundings(change *model.Change) (causes []cause.Cause) {
	if t.Earlier == nil || provider.IsPure(change.Address.ResourceName) || !model.IsCloud(change.Address.Type) {
		return nil
	}
	names := slices.Concat(providerBlockOf(t.Now, change.Address).settings(), providerBlockOf(t.Earlier, facts.OldAddress(change)).settings())
	slices.Sort(names)
	readsTags := provider.Facts(change.Address.Type).Computes == provider.OwnTags
	for _, name := range slices.Compact(names) {
		isTags := slices.ContainsFunc(provider.InheritedMaps, func(merged provider.Inherited) bool { return merged.Setting == name })
		if isTags == readsTags && !slices.Contains(provider.CredentialArguments, name) {
			causes = cause.Merged(causes, cause.Weakened(t.setting(change, name, nil), isTags || slices.Contains(provider.Locations, name), true))
		}
	}
	return causes
}

// isRelocated reports whether an instance's provider has another region or project than in a past.
func (t *Objects) isRelocated(past *eval.Snapshot, address model.Instance) bool {
	return slices.ContainsFunc(provider.Locations, func(name string) bool {
		s := t.settingSite(past, &model.Change{Address: address}, name)
		return s.Now != nil && s.Earlier != nil && !model.Same(t.Value(s), t.Old(s))
	})
}
