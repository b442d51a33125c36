package trace

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider"
)

// change gives the causes of an object's action.
func (t *Objects) change(change *model.Change) []cause.Cause {
	return t.once(facts.Question{About: "change", Change: change}, func() []cause.Cause {
		var causes []cause.Cause
		switch {
		case change.Deposed != "":
			causes = t.ofObject(change, cause.Deposed, "has an old object that an unfinished create-first replacement left behind", "has the old object deleted")
		case change.Importing && change.Reason != model.ReplaceRequested && (change.Actions.Replaces() || change.Actions.Is(model.Update)):
			causes = t.imported(change)
		case change.Actions.Replaces():
			causes = t.replacement(change)
		case change.Actions.Is(model.Update):
			causes = t.update(change)
		case change.Actions.Is(model.Read):
			causes = t.deferral(change)
		default:
			causes = t.existence(change)
		}
		if len(causes) == 0 && !change.Certain() {
			causes = cause.Through(t.surroundings(change), cause.Step{Object: &change.Address, Range: t.Declaration(change.Address), Note: cause.EffectOf(change)})
		}
		if len(causes) == 0 {
			causes = t.unexplained(change)
		}
		return cause.Weakened(causes, change.Certain() || change.MayReplace, true)
	})
}

// ofObject is a cause that lies in the object itself.
func (t *Objects) ofObject(change *model.Change, kind cause.Kind, detail, effect string) []cause.Cause {
	root := cause.Root{Kind: kind, Subject: change.Address.String(), Range: t.Declaration(change.Address), Detail: detail}
	return cause.Through(t.Start(root, kind != cause.Provider && kind != cause.Unknown), cause.Step{Object: &change.Address, Range: root.Range, Note: effect})
}

// imported is the cause for an object that differs from its configuration as it is found. No earlier version made it.
func (t *Objects) imported(change *model.Change) []cause.Cause {
	return t.ofObject(change, cause.Import, "is imported, and differs from its configuration in "+t.differing(change), cause.EffectOf(change))
}

// differing names the attributes that force a replacement, or else those that change.
func (t *Objects) differing(change *model.Change) string {
	var names []string
	for _, path := range change.ReplacePaths {
		names = append(names, outsideSecrets(change, path).String())
	}
	for _, path := range model.DifferingPaths(change.Before, change.After) {
		if name := path[:min(1, len(path))].String(); len(change.ReplacePaths) == 0 && name != "" && name != model.OpenAttribute {
			names = append(names, name)
		}
	}
	return cmp.Or(display.List(slices.Compact(names), 4), "no attribute that the plan shows")
}

func (t *Objects) unexplained(change *model.Change) []cause.Cause {
	effect, damaged := cause.EffectOf(change), abridged.IsDamaged(t.Plan, change.Address)
	lacks := slices.IndexFunc(t.Lacking, func(gap model.Gap) bool { return len(gap.Reach) == 0 || gap.Reach[0].Covers(change.Address) })
	switch {
	case !change.Certain():
		return t.ofObject(change, cause.Unknown, "may change: "+change.Doubt, effect)
	case damaged && !t.Now.Config.Sketch:
		return t.ofObject(change, cause.Unknown, "cannot be traced, because part of its text is masked or missing: the saved plan would give more", effect)
	case !damaged && len(change.ReplacePaths) > 0 && !slices.ContainsFunc(change.ReplacePaths, func(path model.Path) bool {
		return !change.After.At(path).IsWhollyKnown() || !model.Same(change.Before.At(path), change.After.At(path))
	}):
		return t.ofObject(change, cause.Provider, "is replaced for "+t.differing(change)+", though that did not change: its provider asks for it", effect)
	case t.Now.Config.Sketch:
		root := cause.Root{Kind: cause.Unknown, Subject: change.Address.Block().String(), Detail: "cannot be traced further from the plan alone: --config DIR would give more"}
		return cause.Through(t.Start(root, false), cause.Step{Object: &change.Address, Note: effect})
	case change.Actions.Is(model.Update) && model.DifferingPaths(change.Before, change.After) == nil:
		return t.ofObject(change, cause.Provider, "keeps its values; only which of them are sensitive changes", effect)
	case lacks >= 0:
		return t.ofObject(change, cause.Unknown, fmt.Sprintf("differs in %s, which cannot be traced without %s", t.differing(change), t.Lacking[lacks].Subject), effect)
	case t.Now.Config.Resource(change.Address.Resource) == nil || t.inMissingModule(change.Address):
		return t.ofObject(change, cause.Unknown, fmt.Sprintf("differs in %s, and its source is not at hand", t.differing(change)), effect)
	case t.dropsUnwritten(change):
		detail := fmt.Sprintf("has %s in its state, which neither version writes, so its provider removes it", t.differing(change))
		root := cause.Root{Kind: cause.Provider, Subject: change.Address.String(), Range: t.Declaration(change.Address), Detail: detail}
		return cause.Through(t.Start(root, true), cause.Step{Object: &change.Address, Range: root.Range, Note: effect})
	}
	if t.Earlier != nil && t.writesChanged(change) {
		detail := fmt.Sprintf("differs in %s, which is written as it was: another version may have been applied, or its provider stores it in another form", t.differing(change))
		return t.ofObject(change, cause.Provider, detail, effect)
	}
	return t.ofObject(change, cause.Provider, fmt.Sprintf("differs in %s, and no input explains it: a provider's default or upgrade may be the reason", t.differing(change)), effect)
}

func (t *Objects) writesChanged(change *model.Change) bool {
	return slices.ContainsFunc(changedFields(change), t.Now.Config.Resource(change.Address.Resource).Body.Sets)
}

// dropsUnwritten reports whether all that changes is the loss of blocks which neither configuration has: the cloud put them there.
func (t *Objects) dropsUnwritten(change *model.Change) bool {
	names := differingFields(change, model.Same)
	return t.Earlier != nil && len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		s, field := t.argumentSite(t.Earlier, change.Address, facts.OldAddress(change), name), t.Field(change.Address, name)
		return s.Earlier == nil || s.Was != nil || s.Expression != nil || field == nil || field.Block == nil ||
			!model.IsBlank(model.Attribute(name).In(change.After.Get()))
	})
}

func (t *Objects) inMissingModule(address model.Instance) bool {
	return slices.ContainsFunc(address.Module.Lineage(), func(module model.Module) bool { return t.Now.Config.Call(module).IsMissing() })
}

func (t *Objects) replacement(change *model.Change) []cause.Cause {
	var causes []cause.Cause
	switch change.Reason {
	case model.ReplaceTainted:
		causes = t.ofObject(change, cause.Tainted, "is tainted", "is replaced")
	case model.ReplaceRequested:
		causes = t.ofObject(change, cause.Requested, "was named in -replace", "is replaced")
	}
	causes = append(causes, t.triggers(change)...)
	for _, path := range change.ReplacePaths {
		if after := change.After.At(path); !after.IsWhollyKnown() || !model.Same(change.Before.At(path), after) || t.Drift[change.Address] != nil {
			causes = append(causes, t.argument(change, path, cause.ForcesReplacement)...)
		}
	}
	return cause.Merged(t.shifts.WithShift(change, causes))
}

func (t *Objects) triggers(change *model.Change) []cause.Cause {
	block, scope := t.Now.Config.Resource(change.Address.Resource), t.Now.InstanceScope(change.Address)
	if block == nil || scope == nil {
		return nil
	}
	var causes []cause.Cause
	for _, trigger := range scope.Triggers(block) {
		fired := t.fired(trigger)
		step := cause.Step{Object: &change.Address, Range: trigger.Expression.Range(), Note: "is replaced, by replace_triggered_by"}
		causes = append(causes, cause.Through(fired, step)...)
	}
	return causes
}

// fired gives the causes of the changes that set a trigger off.
func (t *Objects) fired(trigger eval.Trigger) []cause.Cause {
	return t.once(facts.Question{About: "trigger " + trigger.Target.Instance.String(), Path: trigger.Path.String()}, func() (causes []cause.Cause) {
		watched := []*model.Change{t.Plan.ChangeOf(trigger.Target.Instance)}
		if watched[0] == nil {
			watched = t.Plan.ChangesOf(trigger.Target.Resource)
		}
		for _, other := range watched {
			if trigger.Fires(other) {
				causes = cause.Merged(causes, t.attribute(other.Address, trigger.Path))
			}
		}
		return causes
	})
}

func (t *Objects) update(change *model.Change) []cause.Cause {
	block := t.Now.Config.Resource(change.Address.Resource)
	if block == nil {
		return nil
	}
	var causes []cause.Cause
	names := changedFields(change)
	if len(names) == 0 { // Some providers tell null from empty.
		names = differingFields(change, model.Same)
	}
	for _, name := range names {
		path := model.Attribute(name)
		written := block.Body.Sets(name)
		if field := t.Field(change.Address, name); written || change.After.At(path).IsWhollyKnown() && (field == nil || !field.Computed || t.restores(change, name)) {
			causes = append(causes, t.argument(change, path, "is updated in place")...)
		}
	}
	if causes = append(causes, t.defaults(change)...); len(causes) == 0 {
		causes = t.sensitivity(change)
	}
	return cause.Merged(t.shifts.WithShift(change, causes))
}

// restores reports whether an attribute that the provider fills in follows the provider block, or is put back after a change by hand.
func (t *Objects) restores(change *model.Change, name string) bool {
	isMerged := slices.ContainsFunc(provider.InheritedMaps, func(merged provider.Inherited) bool { return merged.Merged == name })
	return slices.Contains(provider.Locations, name) || !isMerged && t.drifted(change.Address, model.Attribute(name)) != nil
}

func changedFields(change *model.Change) []string { return differingFields(change, conform.Alike) }

func differingFields(change *model.Change, same func(after, before cty.Value) bool) []string {
	var names []string
	for _, path := range model.DifferingPaths(change.Before, change.After) {
		if len(path) > 0 && !same(change.After.At(path), change.Before.At(path)) {
			name, _ := path[0].Name()
			names = append(names, name)
		}
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == model.OpenAttribute })
}

// attribute gives the causes of a change in what another expression reads from an object.
func (t *Objects) attribute(address model.Instance, path model.Path) []cause.Cause {
	change := t.Plan.ChangeOf(address)
	switch {
	case address.Mode == model.Data:
		return t.dataAttribute(address, path)
	case change == nil || change.Actions.Is(model.NoOp):
		return t.drifted(address, path)
	case len(path) == 0 || !change.Actions.Replaces() && !change.Actions.Is(model.Update):
		return t.change(change)
	}
	name, _ := path[0].Name()
	block := t.Now.Config.Resource(address.Resource)
	if block != nil && block.Body.Sets(name) && (!t.Written(address, block, path).IsNull() || change.After.At(path).IsKnown()) {
		note := "changes"
		if slices.ContainsFunc(change.ReplacePaths, path.Overlaps) {
			note = cause.ForcesReplacement
		}
		if causes := t.argument(change, path, note); len(causes) > 0 {
			return causes
		}
	}
	causes := t.change(change)
	if input := model.Attribute("input"); address.Type == provider.Builtin && name == "output" && change.Actions.Replaces() &&
		!model.Same(change.Before.At(input), change.After.At(input)) {
		causes = cause.Merged(causes, t.argument(change, input, "changes"))
	}
	step := cause.Step{Object: &address, Path: path, Range: t.Declaration(address), Before: change.Before.At(path), After: change.After.At(path), Note: "changes"}
	if !step.After.IsKnown() {
		step.Note = "becomes unknown"
	}
	return cause.Through(causes, step)
}

// bugDetail starts the detail of a cause whose tracing crashed.
const bugDetail = "could not be traced, because of a bug in planwalk"

// Guarded is change, except that a crash costs one object its causes and leaves the others theirs.
func (t *Objects) Guarded(change *model.Change) (causes []cause.Cause) {
	defer func() {
		if fault := recover(); fault != nil {
			causes = t.ofObject(change, cause.Unknown, fmt.Sprintf("%s. Please report it: %v", bugDetail, fault), cause.EffectOf(change))
		}
	}()
	return t.behindCopies(t.change(change))
}

// outsideSecrets cuts a path where it enters a secret, whose keys may be secrets too.
func outsideSecrets(change *model.Change, path model.Path) model.Path {
	for i := 1; i < len(path); i++ {
		if change.Before.At(path[:i]).IsMarked() || change.After.At(path[:i]).IsMarked() {
			return path[:i]
		}
	}
	return path
}
