package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// change gives the causes of an object's action.
func (t *tracer) change(change *model.Change) []Cause {
	return t.once(question{about: "change", change: change}, func() []Cause {
		var causes []Cause
		switch {
		case change.Deposed != "":
			causes = t.ofObject(change, Deposed, "has an old object that an unfinished create-first replacement left behind", "has the old object deleted")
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
		if len(causes) == 0 {
			causes = t.unexplained(change)
		}
		return weakened(causes, change.Certain() || change.MayReplace, true)
	})
}

func (t *tracer) declaration(address model.Instance) hcl.Range {
	if block := t.Now.Config.Resource(address.Resource); block != nil {
		return block.Range
	}
	return hcl.Range{}
}

// ofObject is a cause that lies in the object itself.
func (t *tracer) ofObject(change *model.Change, kind Kind, detail, effect string) []Cause {
	root := Root{Kind: kind, Subject: change.Address.String(), Range: t.declaration(change.Address), Detail: detail}
	return t.through(t.cause(root, kind != Provider && kind != Unknown), Step{instance: &change.Address, Range: root.Range, Note: effect})
}

// imported is the cause for an object that differs from its configuration as it is found. No earlier version made it.
func (t *tracer) imported(change *model.Change) []Cause {
	return t.ofObject(change, Import, "is imported, and differs from its configuration in "+t.differing(change), effectOf(change))
}

// differing names the attributes that force a replacement, or else those that change.
func (t *tracer) differing(change *model.Change) string {
	var names []string
	for _, path := range change.ReplacePaths {
		names = append(names, outsideSecrets(change, path).String())
	}
	for _, path := range model.Differences(change.Before.Get(), change.After.Get()) {
		if name := path[:min(1, len(path))].String(); len(change.ReplacePaths) == 0 && name != "" && name != model.OpenAttribute {
			names = append(names, name)
		}
	}
	return cmp.Or(display.List(slices.Compact(names), 4), "no attribute that the plan shows")
}

func (t *tracer) unexplained(change *model.Change) []Cause {
	effect, before, after := effectOf(change), change.Before.Get(), change.After.Get()
	lacks := slices.IndexFunc(t.Lacking, func(gap model.Gap) bool { return len(gap.Reach) == 0 || gap.Reach[0].Covers(change.Address) })
	switch {
	case !change.Certain():
		return t.ofObject(change, Unknown, "may change: "+change.Doubt, effect)
	case len(change.ReplacePaths) > 0 && !slices.ContainsFunc(change.ReplacePaths, func(path model.Path) bool {
		return !path.In(after).IsWhollyKnown() || !model.Same(path.In(before), path.In(after))
	}):
		return t.ofObject(change, Provider, "is replaced for "+t.differing(change)+", though that did not change: its provider asks for it", effect)
	case t.Now.Config.Sketch:
		return t.ofObject(change, Unknown, "cannot be traced further from plan JSON alone: --config DIR would give more", effect)
	case change.Actions.Is(model.Update) && model.Same(before, after):
		return t.ofObject(change, Provider, "keeps its values; only which of them are sensitive changes", effect)
	case lacks >= 0:
		return t.ofObject(change, Unknown, fmt.Sprintf("differs in %s, which cannot be traced without %s", t.differing(change), t.Lacking[lacks].Subject), effect)
	case t.Now.Config.Resource(change.Address.Resource) == nil || t.inMissingModule(change.Address):
		return t.ofObject(change, Unknown, fmt.Sprintf("differs in %s, and its source is not at hand", t.differing(change)), effect)
	}
	return t.ofObject(change, Provider, fmt.Sprintf("differs in %s, and no input explains it: a provider's default or upgrade may be the reason", t.differing(change)), effect)
}

func (t *tracer) inMissingModule(address model.Instance) bool {
	return slices.ContainsFunc(address.Module.Lineage(), func(module model.Module) bool { return t.Now.Config.Call(module).Missing != "" })
}

var effects = map[string]string{
	"create": "is created", "delete": "is deleted", "update": "is updated", "replace": "is replaced",
	"read": "is read during apply", "forget": "is forgotten",
}

func effectOf(change *model.Change) string { return effects[change.Actions.Verb()] }

func (t *tracer) replacement(change *model.Change) []Cause {
	var causes []Cause
	switch change.Reason {
	case model.ReplaceTainted:
		causes = t.ofObject(change, Tainted, "is tainted", "is replaced")
	case model.ReplaceRequested:
		causes = t.ofObject(change, Requested, "was named in -replace", "is replaced")
	}
	causes = append(causes, t.triggers(change)...)
	for _, path := range change.ReplacePaths {
		if after := path.In(change.After.Get()); !after.IsWhollyKnown() || !model.Same(path.In(change.Before.Get()), after) || t.drift[change.Address] != nil {
			causes = append(causes, t.argument(change, path, forcesReplacement)...)
		}
	}
	return merged(t.withShift(change, causes))
}

const forcesReplacement = "forces replacement"

func (t *tracer) triggers(change *model.Change) []Cause {
	block, scope := t.Now.Config.Resource(change.Address.Resource), t.Now.InstanceScope(change.Address)
	if block == nil || scope == nil {
		return nil
	}
	var causes []Cause
	for _, trigger := range scope.Triggers(block) {
		fired := t.fired(trigger)
		step := Step{instance: &change.Address, Range: trigger.Expression.Range(), Note: "is replaced, by replace_triggered_by"}
		causes = append(causes, t.through(fired, step)...)
	}
	return causes
}

// fired gives the causes of the changes that set a trigger off.
func (t *tracer) fired(trigger eval.Trigger) []Cause {
	return t.once(question{about: "trigger " + trigger.Target.Instance.String(), path: trigger.Path.String()}, func() (causes []Cause) {
		watched := t.byResource[trigger.Target.Resource]
		if one := t.changes[trigger.Target.Instance]; one != nil {
			watched = []*model.Change{one}
		}
		for _, other := range watched {
			if trigger.Fires(other) {
				causes = merged(causes, t.attribute(other.Address, trigger.Path))
			}
		}
		return causes
	})
}

func (t *tracer) update(change *model.Change) []Cause {
	block := t.Now.Config.Resource(change.Address.Resource)
	if block == nil {
		return nil
	}
	var causes []Cause
	names := changedFields(change)
	if len(names) == 0 { // Some providers tell null from empty.
		names = differingFields(change, model.Same)
	}
	for _, name := range names {
		path := model.Attribute(name)
		written := block.Body.Sets(name)
		if field := t.field(change.Address, name); written || path.In(change.After.Get()).IsWhollyKnown() && (field == nil || !field.Computed) {
			causes = append(causes, t.argument(change, path, "is updated in place")...)
		}
	}
	return merged(t.withShift(change, causes))
}

func changedFields(change *model.Change) []string { return differingFields(change, eval.Alike) }

func differingFields(change *model.Change, same func(after, before cty.Value) bool) []string {
	var names []string
	for _, path := range model.Differences(change.Before.Get(), change.After.Get()) {
		if len(path) > 0 && !same(path.In(change.After.Get()), path.In(change.Before.Get())) {
			name, _ := path[0].Name()
			names = append(names, name)
		}
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == model.OpenAttribute })
}

// attribute gives the causes of a change in what another expression reads from an object.
func (t *tracer) attribute(address model.Instance, path model.Path) []Cause {
	change := t.changes[address]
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
	if block != nil && block.Body.Sets(name) && (!t.written(address, block, path).IsNull() || path.In(change.After.Get()).IsKnown()) {
		note := "changes"
		if slices.ContainsFunc(change.ReplacePaths, path.Overlaps) {
			note = forcesReplacement
		}
		if causes := t.argument(change, path, note); len(causes) > 0 {
			return causes
		}
	}
	causes := t.change(change)
	if input := model.Attribute("input"); address.Type == "terraform_data" && name == "output" && change.Actions.Replaces() &&
		!model.Same(input.In(change.Before.Get()), input.In(change.After.Get())) {
		causes = merged(causes, t.argument(change, input, "changes"))
	}
	step := Step{instance: &address, path: path, Range: t.declaration(address), Before: path.In(change.Before.Get()), After: path.In(change.After.Get()), Note: "changes"}
	if !step.After.IsKnown() {
		step.Note = "becomes unknown"
	}
	return t.through(causes, step)
}

// drifted is the cause for an object, or a part of it, that was changed outside Terraform. It is nil if it was not.
func (t *tracer) drifted(address model.Instance, path model.Path) []Cause {
	drift := t.drift[address]
	if drift == nil {
		return nil
	}
	root := Root{Kind: Drift, Subject: address.String(), Range: t.declaration(address), Detail: "was deleted outside Terraform"}
	if !drift.Actions.Is(model.Delete) {
		if model.Same(path.In(drift.Before.Get()), path.In(drift.After.Get())) {
			return nil
		}
		root.Detail = "was changed outside Terraform"
	}
	return t.cause(root, true)
}

// written is what the configuration gives for a path within an instance.
func (t *tracer) written(address model.Instance, block *config.Resource, path model.Path) cty.Value {
	name, _ := path[0].Name()
	scope, expression := t.Now.InstanceScope(address), t.Now.Field(block.Body, name)
	if scope == nil || expression == nil {
		return model.Null
	}
	return path[1:].In(t.value(t.shared(site{now: scope, expression: expression})))
}

// bugDetail starts the detail of a cause whose tracing crashed.
const bugDetail = "could not be traced, because of a bug in planwalk"

// guarded is change, except that a crash costs one object its causes and leaves the others theirs.
func (t *tracer) guarded(change *model.Change) (causes []Cause) {
	defer func() {
		if fault := recover(); fault != nil {
			causes = t.ofObject(change, Unknown, fmt.Sprintf("%s. Please report it: %v", bugDetail, fault), effectOf(change))
		}
	}()
	return t.change(change)
}
