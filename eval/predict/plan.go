package predict

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

func (p *predictor) plan() *model.Plan {
	s := p.snapshot
	s.EvaluateAll()
	for m := range s.AllModules() {
		p.checkImports(m)
	}
	plan := &model.Plan{
		Source: model.FromPrediction, Destroy: p.Destroy, Variables: map[string]cty.Value{}, Secrets: p.Prior.Secrets,
		Prior: &model.State{Objects: p.reads, Outputs: p.Prior.Outputs, Raw: p.Prior.Raw},
	}
	for name := range s.Config.Root.Variables {
		plan.Variables[name] = s.RootModule.Input(name).Value
	}
	if !p.Destroy {
		plan.Changes = slices.Concat(slices.Collect(maps.Values(p.changes))...)
	}
	for _, object := range p.prior.Objects {
		if object.Address.Mode != model.Managed {
			continue
		}
		plan.Prior.Objects = append(plan.Prior.Objects, object)
		if p.Destroy || object.Deposed != "" || s.InstanceScope(object.Address) == nil {
			plan.Changes = append(plan.Changes, p.removal(object))
		}
	}
	model.SortChanges(plan.Changes)
	plan.Outputs = p.outputChanges()
	plan.Gaps = p.gaps()
	if !p.Destroy {
		plan.Invocations = slices.SortedStableFunc(slices.Values(p.invocations), func(a, b model.Invocation) int { return a.Trigger.Compare(b.Trigger) })
	}
	plan.Errored = slices.ContainsFunc(s.Diagnostics(), IsPrevention)
	return plan
}

// removal is the change for an object that the configuration no longer asks for.
func (p *predictor) removal(object *model.Object) *model.Change {
	s, address := p.snapshot, object.Address
	change := &model.Change{
		Address: address, Deposed: object.Deposed, MovedFrom: p.prior.Origin[object],
		Actions: model.Actions{model.Delete}, Before: object.Value,
	}
	if !p.Destroy && object.Deposed == "" {
		if unknown := undecided(s, address); unknown != "" {
			change.Actions, change.After, change.Doubt = model.Actions{model.NoOp}, object.Value, unknown
			change.Could, change.Lacks = model.Updates|model.Replaces|model.Deletes, p.presenceOf(address).lacks
			return change
		}
		change.Reason = deleteReason(s, change)
		if found := p.presenceOf(address); found.conditional || s.ExpandResource(address.Resource) != nil || !address.StandsForMany() {
			change.Doubt, change.Lacks = found.doubt, found.lacks
		}
	}
	block, removed := s.Config.Resource(address.Resource), s.Config.RemovedBlock(address)
	switch {
	case block != nil && block.Abandon, block == nil && removed != nil && !removed.Destroy && !p.Destroy:
		change.Actions = model.Actions{model.Forget}
	case block != nil && block.PreventDestroy.On && object.Deposed == "":
		s.Report(preventedDestroy(address, block))
	}
	if object.Deposed == "" && change.Doubt == "" {
		p.checkProviderStays(object, block)
	}
	return change
}

// undecided says why it is not known whether an object is still configured, or nothing if that is known.
func undecided(s *eval.Snapshot, address model.Instance) string {
	for _, module := range address.Module.Lineage() {
		expansion := s.ExpandCall(module.Parent(), module.Name())
		switch {
		case expansion == nil:
			return ""
		case expansion.Unknown != "":
			return expansion.Unknown
		case expansion.Scope(module.Key()) != nil && s.Config.Module(module) == nil:
			return missingModule(s, address)
		}
	}
	if expansion := s.ExpandResource(address.Resource); expansion != nil {
		return expansion.Unknown
	}
	return ""
}

// missingModule names the module around an address that is not at hand, and says why. It is empty if there is none.
func missingModule(s *eval.Snapshot, address model.Instance) string {
	for _, module := range address.Module.Lineage() {
		if call := s.Config.Call(module); call != nil && call.Module == nil {
			return module.Static().String() + " is " + call.Missing.String()
		}
	}
	return ""
}

func deleteReason(s *eval.Snapshot, change *model.Change) model.Reason {
	address := change.Address
	block := s.Config.Resource(address.Resource)
	_, isIndex := address.Key.Index()
	_, isName := address.Key.Name()
	switch {
	case block == nil && change.MovedFrom != nil:
		return model.DeleteNoMoveTarget
	case block == nil:
		return model.DeleteNoConfig
	case s.ModuleAt(address.Module) == nil:
		return model.DeleteNoModule
	case (isIndex || address.Key == model.AnyKey) && block.Count != nil:
		return model.DeleteCountIndex
	case (isName || address.Key == model.AnyKey) && block.ForEach != nil:
		return model.DeleteEachKey
	case address.Key == model.NoKey && block.Enabled != nil:
		return model.DeleteDisabled
	}
	return model.DeleteWrongRepetition
}

// prevention marks a diagnostic, as its Extra.
type prevention struct{}

// IsPrevention reports whether an error is prevent_destroy stopping the plan, and so no fault of the configuration.
func IsPrevention(d *hcl.Diagnostic) bool { return d.Extra == prevention{} }

func preventedDestroy(address model.Instance, block *config.Resource) *hcl.Diagnostic {
	fault := model.Error(block.PreventDestroy.Range, "Instance cannot be destroyed", "%s would be destroyed, and prevent_destroy stops any plan that does that.", address)
	fault.Extra = prevention{}
	return fault
}

func (p *predictor) outputChanges() []*model.OutputChange {
	root := p.snapshot.RootModule
	names := slices.AppendSeq(slices.Collect(maps.Keys(root.Declared.Outputs)), maps.Keys(p.Prior.Outputs))
	slices.Sort(names)
	var changes []*model.OutputChange
	for _, name := range slices.Compact(names) {
		before, after := p.Prior.Outputs[name], model.Null
		if output := root.Declared.Outputs[name]; output != nil && !p.Destroy {
			after = root.Output(output).Value
		}
		action := model.Update
		switch {
		case model.Same(before.Get(), after), p.past != nil && isSame(after, before.Get()):
			action = model.NoOp
		case before.Get().IsNull():
			action = model.Create
		case after.IsNull():
			action = model.Delete
		}
		changes = append(changes, &model.OutputChange{Name: name, Actions: model.Actions{action}, Before: before, After: model.Ready(after)})
	}
	return changes
}
