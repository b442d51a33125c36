// Package unabridge fills in, from the HCL and any state, what a plan's text leaves out.
//
// What the text hides does not change, so it is what the HCL says, provided that the HCL is evaluated as it was for the plan.
// The text has no variables to show that. So the HCL is first held against all that the text does show, and a variable
// that feeds a disagreement is taken from the text, or else made unknown.
package unabridge

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider"
)

// Sources are what a plan is filled in from.
type Sources struct {
	eval.Inputs
	// State is the one that the plan was made from, or nil.
	State *model.State
	// Dependencies gives the blocks that an object of the block may have depended on when it was last applied.
	Dependencies func(model.Resource) []model.Resource
}

// Plan is the plan with its unchanged instances and attributes, its prior state, and a gap that says what is still missing.
func Plan(ctx context.Context, text *model.Plan, from Sources) *model.Plan {
	f := fill(ctx, text, from)
	variables := f.evidence.variables()
	if len(variables) > 0 {
		from.Fixed = variables
		first := f.evidence
		f = fill(ctx, text, from)
		f.evidence.doubted = first.doubted
	}
	plan := *text
	plan.Variables, plan.Changes = variables, f.changes()
	plan.Prior = f.prior(plan.Changes)
	plan.Gaps = f.evidence.gaps(text.Gaps, from.State != nil)
	return &plan
}

// filler completes each instance as the evaluator asks for it.
type filler struct {
	Sources
	text     *model.Plan
	snapshot *eval.Snapshot
	// listed are the text's changes of current objects, and filled those and the unchanged ones, completed.
	listed, filled map[model.Instance]*model.Change
	// refreshed are the objects that the log names before the plan, and stored those of the state.
	refreshed, stored map[model.Instance]*model.Object
	read              []*model.Object
	keys              eval.Objects
	evidence          *evidence
}

func fill(ctx context.Context, text *model.Plan, from Sources) *filler {
	f := &filler{
		Sources: from, text: text, listed: map[model.Instance]*model.Change{}, filled: map[model.Instance]*model.Change{},
		refreshed: current(text.Prior), stored: current(from.State),
	}
	exists := map[model.Instance]model.Lazy{}
	for _, objects := range []map[model.Instance]*model.Object{f.refreshed, f.stored} {
		for address := range objects {
			exists[address] = model.Lazy{}
		}
	}
	for _, change := range text.Changes {
		if change.Deposed != "" {
			continue
		}
		f.listed[change.Address], exists[change.Address] = change, model.Lazy{}
		if change.MovedFrom != nil {
			delete(exists, *change.MovedFrom)
		}
		if goes(change) {
			delete(exists, change.Address)
		}
	}
	f.keys = recorded.Objects(exists)
	f.snapshot = eval.New(ctx, from.Inputs, f, eval.Planning)
	f.evidence = newEvidence(f.snapshot)
	f.snapshot.EvaluateAll()
	for _, change := range text.Changes {
		if change.Deposed == "" && !text.Destroy {
			f.evidence.weighInstance(change)
		}
	}
	return f
}

func goes(change *model.Change) bool {
	return change.Actions.Is(model.Delete) || change.Actions.Is(model.Forget)
}

func current(state *model.State) map[model.Instance]*model.Object {
	objects := map[model.Instance]*model.Object{}
	for _, object := range cmp.Or(state, &model.State{}).Objects {
		if object.Deposed == "" {
			objects[object.Address] = object
		}
	}
	return objects
}

func (f *filler) RecordedKeys(parent model.Module, name string) []model.Key {
	return f.keys.RecordedKeys(parent, name)
}

func (f *filler) Object(address model.Instance, block *config.Resource, scope *eval.Scope) eval.Result {
	schema, given := scope.In.Schema(block.ResourceName), scope.ArgumentsOf(block.Body)
	change := f.listed[address]
	if change == nil && provider.IsPure(block.ResourceName) {
		if computed, ok := recorded.ComputeData(scope, block, given); ok {
			return eval.Result{Value: computed}
		}
	}
	if address.StandsForMany() || address.Mode == model.Ephemeral || change != nil && goes(change) {
		return eval.UnknownBecause("%s is not in the plan", address)
	}
	written := map[string]cty.Value{}
	for name, value := range given.Values {
		if !block.IgnoreAll && !slices.ContainsFunc(block.IgnoreChanges, model.Attribute(name).Overlaps) {
			written[name] = value
		}
	}
	if schema != nil {
		conform.To(schema, written)
	}
	if change == nil {
		change = f.unchanged(address)
	} else {
		f.evidence.weighArguments(change, block, scope, written)
	}
	change = f.completed(change, cty.ObjectVal(written))
	if isWritten := block.Range.Filename != ""; change.Reason == model.ReadConfigUnknown && isWritten && !hasUnknownArgument(f.listed[address], given.Values) {
		// Before 1.2, Terraform gave this reason for every read that it put off.
		reworded := *change
		reworded.Reason, change = model.ReadDependencyPending, &reworded
	}
	if address.Mode == model.Data && f.listed[address] == nil {
		f.read = append(f.read, &model.Object{Address: address, Value: change.After})
	} else {
		f.filled[address] = change
	}
	return eval.Result{Value: conform.Restored(change.After.Get(), schema)}
}

// hasUnknownArgument goes by the text. Within a block, what a provider fills in is unknown too, so there the HCL must agree.
func hasUnknownArgument(read *model.Change, arguments map[string]cty.Value) bool {
	for name, value := range arguments {
		if shown := model.Attribute(name).In(read.After.Get()); !shown.IsKnown() || !shown.IsWhollyKnown() && !value.IsWhollyKnown() {
			return true
		}
	}
	return false
}

// unchanged is the change of an instance that the text does not list.
func (f *filler) unchanged(address model.Instance) *model.Change {
	value := model.Ready(abridged.Nothing)
	if object := f.refreshed[address]; object != nil {
		value = object.Value
	}
	return &model.Change{Address: address, Actions: model.Actions{model.NoOp}, Before: value, After: value}
}

// completed takes what is hidden from the stored object, if that is the one that the text shows, and then from the arguments.
func (f *filler) completed(change *model.Change, written cty.Value) *model.Change {
	if written.IsNull() && len(f.stored) == 0 { // There is nothing to add, so its values can stay unbuilt.
		return change
	}
	filled := *change
	before, after := change.Before.Get(), change.After.Get()
	stored := cmp.Or(f.stored[*cmp.Or(change.MovedFrom, &change.Address)], &model.Object{}).Value.Get()
	id := model.Attribute("id")
	// A data source is read anew, so the state may hold an outdated result.
	isStored := !before.IsNull() && !stored.IsNull() && change.Deposed == "" && change.Address.Mode == model.Managed && abridged.Fits(id.In(before), id.In(stored))
	switch {
	case isStored && after.IsNull():
		before, _ = abridged.Complete(before, before, stored)
	case isStored:
		before, after = abridged.Complete(before, after, stored)
	}
	switch {
	case written.IsNull():
	case before.IsNull():
		after, _ = abridged.Complete(after, after, written)
	default:
		after, before = abridged.Complete(after, before, written)
	}
	if change.Address.Type == provider.Builtin {
		before, after = withOutput(before), withOutput(after)
	}
	filled.Before, filled.After, filled.ReplacePaths = model.Ready(before), model.Ready(after), nil
	for _, path := range change.ReplacePaths {
		filled.ReplacePaths = append(filled.ReplacePaths, stillLeading(path, change.After.Get(), after))
	}
	return &filled
}

// withOutput applies the rule of the built-in type: once it is applied, its output is its input.
func withOutput(object cty.Value) cty.Value {
	input, output := model.Attribute("input").In(object), model.Attribute("output").In(object)
	if input.IsNull() || !output.IsKnown() {
		return object
	}
	attributes := eval.AttributesOf(object)
	attributes["output"] = input
	return cty.ObjectVal(attributes)
}

// stillLeading cuts a path at a list of blocks that has been given its hidden ones, and so has other positions.
func stillLeading(path model.Path, shown, filled cty.Value) model.Path {
	for i, step := range path {
		if _, isIndex := step.Index(); isIndex && model.Length(path[:i].In(shown)) != model.Length(path[:i].In(filled)) {
			return path[:i]
		}
	}
	return path
}

// changes lists an instance as unchanged if it is known to exist, or if nothing speaks against the HCL and the text is whole.
func (f *filler) changes() []*model.Change {
	var changes []*model.Change
	for _, change := range f.text.Changes {
		if filled := f.filled[change.Address]; filled != nil && change.Deposed == "" {
			changes = append(changes, filled)
		} else {
			changes = append(changes, f.completed(change, model.Null))
		}
	}
	if f.text.Destroy || model.Hidden(f.text.Gaps)&model.Updates != 0 {
		return changes
	}
	managed := func(address model.Instance) bool { return address.Mode == model.Managed }
	onRecord := len(f.stored) > 0 || slices.ContainsFunc(slices.Collect(maps.Keys(f.refreshed)), managed)
	for address, change := range f.filled {
		exists := f.refreshed[address] != nil || f.stored[address] != nil || !onRecord && !f.evidence.otherInstances
		if f.listed[address] == nil && exists {
			changes = append(changes, change)
		}
	}
	model.SortChanges(changes)
	return changes
}

func (f *filler) prior(changes []*model.Change) *model.State {
	prior := &model.State{Objects: f.read, Secrets: f.text.Secrets}
	for _, change := range changes {
		if change.Address.Mode != model.Managed || change.Actions.Is(model.Create) {
			continue
		}
		object := &model.Object{
			Address: change.Address, Deposed: change.Deposed, Tainted: change.Reason == model.ReplaceTainted, Value: change.Before,
			Dependencies: f.Dependencies(change.Address.Block()),
		}
		if stored := f.stored[*cmp.Or(change.MovedFrom, &change.Address)]; stored != nil && goes(change) {
			object.Dependencies = stored.Dependencies
		} else if stored != nil && !change.Actions.Idle() {
			object.Dependencies = slices.Concat(object.Dependencies, stored.Dependencies)
			slices.SortFunc(object.Dependencies, model.Resource.Compare)
			object.Dependencies = slices.Compact(object.Dependencies)
		}
		prior.Objects = append(prior.Objects, object)
	}
	return prior
}
