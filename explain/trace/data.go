package trace

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// dataAttribute gives the causes of a change in what is read from a data source.
func (t *Objects) dataAttribute(address model.Instance, path model.Path) []cause.Cause {
	step := cause.Step{Object: &address, Path: path, Range: t.Declaration(address), Note: "changes"}
	if change := t.Plan.ChangeOf(address); change != nil && !change.After.At(path).IsWhollyKnown() {
		step.Note = "becomes unknown"
		return cause.Through(t.change(change), step)
	}
	now, was := t.Now.InstanceScope(address), t.Past().InstanceScope(address)
	if now == nil || was == nil {
		return t.presence(&model.Change{Address: address})
	}
	whole := config.Reference{Kind: config.ToResource, Resource: address.ResourceName}
	if address.Key != model.NoKey {
		path = model.Path{address.Key}.Join(path...)
	}
	step.Before, step.After = path.In(was.Referenced(whole)), path.In(now.Referenced(whole))
	causes := t.dataInputs(address)
	if causes == nil {
		causes = t.handedOver(address, step.Path)
	}
	switch {
	case causes != nil:
	case !step.After.IsKnown():
		causes = t.Untraceable(address.String(), "is read only by its provider, so its result is not known here")
	case t.Earlier == nil || provider.IsPure(address.ResourceName):
		causes = t.guesser.Rank(t.guesser.DataSuspects(address), step.Before, step.After)
	default:
		causes = t.Start(t.DataRoot(address, returnsOther), true)
	}
	if term.In(step.Before) && term.In(step.After) { // Both are made up.
		step.Before, step.After = cty.NilVal, cty.NilVal
	}
	return cause.Through(causes, step)
}

const returnsOther = "now returns something else"

// dataInputs gives the causes of all that differs in what a data source is asked, in the files that it packs, and in its provider.
func (t *Objects) dataInputs(address model.Instance) []cause.Cause {
	return t.once(facts.Question{About: "inputs of " + address.String()}, func() []cause.Cause {
		causes := t.dataArguments(t.Past(), address)
		for _, edit := range t.repacked(t.Earlier, address) {
			causes = append(causes, t.expressions.changedFile(t.Now.InstanceScope(address), t.Earlier.InstanceScope(address), edit.Name)...)
		}
		return cause.Merged(causes, t.surroundings(&model.Change{Address: address}))
	})
}

// repacked lists the files that differ from a past in an archive that is packed from the same place.
func (t *Objects) repacked(past *eval.Snapshot, address model.Instance) []files.Edit {
	if past == nil || provider.Facts(address.Type).Computes != provider.Archive {
		return nil
	}
	now, was, block := t.Now.InstanceScope(address), past.InstanceScope(address), t.Now.Config.Resource(address.Resource)
	if now == nil || was == nil {
		return nil
	}
	source, _ := predict.PackedSource(now, block)
	if old, _ := predict.PackedSource(was, past.Config.Resource(address.Resource)); old != source {
		return nil
	}
	edits := predict.PackedEdits(now, block, past.Config.Files)
	return edits[:min(len(edits), cause.MaxCauses)]
}

// dataArguments gives the causes of all that differs from the past in what a data source is asked.
func (t *Objects) dataArguments(past *eval.Snapshot, address model.Instance) []cause.Cause {
	block, old := t.Now.Config.Resource(address.Resource), past.Config.Resource(address.Resource)
	if block == nil || old == nil {
		return nil
	}
	names := slices.Concat(eval.FieldNames(block.Body), eval.FieldNames(old.Body))
	slices.Sort(names)
	var causes []cause.Cause
	for _, name := range slices.Compact(names) {
		s := t.argumentSite(past, address, address, name)
		if s.Now == nil || s.Earlier == nil {
			return nil
		}
		if s.Expression == nil {
			causes = append(causes, t.expressions.unset(block.Range, name, s.Earlier, s.Was)...)
			continue
		}
		step := cause.Step{Object: &address, Path: model.Attribute(name), Range: s.Expression.Range(), Before: t.Old(s), After: t.Value(s)}
		causes = append(causes, cause.Through(t.expressions.exactly(s, nil, nil), step)...)
		if file, ok := facts.FileArgument(block, name, t.Value(s)); ok && eval.FileChanged(s.Now, s.Earlier, file) {
			causes = append(causes, t.expressions.changedFile(s.Now, s.Earlier, file)...)
		}
	}
	return cause.Merged(causes)
}

// deferral gives the causes of a read being put off until apply: the deferral itself, and what is behind it.
func (t *Objects) deferral(change *model.Change) []cause.Cause {
	address := change.Address
	root := cause.Root{Kind: cause.DeferredRead, Subject: address.String(), Range: t.Declaration(address), Detail: "is read only during apply, because " + change.Reason.Words()}
	behind := t.dataArguments(t.Past(), address)
	gate, pending := t.holdingGate(address)
	if change.Reason == model.ReadConfigUnknown || pending == nil {
		return cause.Merged(behind, t.Start(root, true))
	}
	step := cause.Step{Object: &address, Range: gate.Reference.Range, Note: "is read only during apply"}
	var labels []string
	for _, one := range pending {
		labels = append(labels, one.Address.String())
		behind = cause.Merged(behind, cause.Through(t.change(one), step))
	}
	if !gate.Explicit {
		root.Detail = fmt.Sprintf("is read only during apply, because of the pending change of %s", display.List(labels, 2))
		return cause.Merged(behind, t.Start(root, true))
	}
	root.Range = gate.Reference.Range
	root.Detail = fmt.Sprintf("is read only during apply, because the depends_on of %s waits for the pending change of %s", gate.Owner, display.List(labels, 2))
	return cause.Merged(t.Start(root, true), behind)
}

// holdingGate finds the first dependency of a data source that has pending changes.
func (t *Objects) holdingGate(address model.Instance) (predict.Gate, []*model.Change) {
	for _, gate := range predict.Gates(t.Now.Config, t.Graph, address.Resource) {
		var pending []*model.Change
		for _, block := range gate.Blocks {
			for _, change := range t.ByBlock[block] {
				if gate.Holds(address, change) && len(pending) < cause.MaxCauses {
					pending = append(pending, change)
				}
			}
		}
		if pending != nil {
			return gate, pending
		}
	}
	return predict.Gate{}, nil
}
