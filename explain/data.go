package explain

import (
	"fmt"
	"path"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// dataAttribute gives the causes of a change in what is read from a data source.
func (t *tracer) dataAttribute(address model.Instance, path model.Path) []Cause {
	step := Step{instance: &address, path: path, Range: t.declaration(address), Note: "changes"}
	if change := t.changes[address]; change != nil && !path.In(change.After.Get()).IsWhollyKnown() {
		step.Note = "becomes unknown"
		return t.through(t.change(change), step)
	}
	now, was := t.Now.InstanceScope(address), t.past().InstanceScope(address)
	if now == nil || was == nil {
		return t.presence(&model.Change{Address: address})
	}
	whole := config.Reference{Kind: config.ToResource, Resource: address.ResourceName}
	if address.Key != model.NoKey {
		path = model.Path{address.Key}.Join(path...)
	}
	step.Before, step.After = path.In(was.Referenced(whole)), path.In(now.Referenced(whole))
	causes := t.dataArguments(t.past(), address)
	switch {
	case causes != nil:
	case !step.After.IsKnown():
		causes = t.untraceable(address.String(), "is read only by its provider, so its result is not known here")
	case t.Earlier == nil || eval.IsPure(address.ResourceName):
		causes = t.rank(t.dataSuspects(address), step.Before, step.After)
	default:
		causes = t.cause(t.dataRoot(address, returnsOther), true)
	}
	return t.through(causes, step)
}

const returnsOther = "now returns something else"

func (t *tracer) dataRoot(address model.Instance, detail string) Root {
	return Root{Kind: Data, Subject: address.String(), Range: t.declaration(address), Detail: detail}
}

// dataArguments gives the causes of all that differs from the past in what a data source is asked.
func (t *tracer) dataArguments(past *eval.Snapshot, address model.Instance) []Cause {
	block, old := t.Now.Config.Resource(address.Resource), past.Config.Resource(address.Resource)
	if block == nil || old == nil {
		return nil
	}
	names := slices.Concat(eval.FieldNames(block.Body), eval.FieldNames(old.Body))
	slices.Sort(names)
	var causes []Cause
	for _, name := range slices.Compact(names) {
		s := t.argumentSite(past, address, address, name)
		if s.now == nil || s.earlier == nil {
			return nil
		}
		if s.expression == nil {
			causes = append(causes, t.unset(block.Range, name, s.earlier, s.was)...)
			continue
		}
		step := Step{instance: &address, path: model.Attribute(name), Range: s.expression.Range(), Before: t.old(s), After: t.value(s)}
		causes = append(causes, t.through(t.exactly(s, nil, nil), step)...)
		if file, ok := fileArgument(block, name, t.value(s)); ok && eval.FileChanged(s.now, s.earlier, file) {
			causes = append(causes, t.changedFile(s.now, s.earlier, file)...)
		}
	}
	return merged(causes)
}

// fileArgument gives the file that an argument makes a pure data source read.
func fileArgument(block *config.Resource, name string, value cty.Value) (string, bool) {
	if name != "filename" || !eval.IsPure(block.ResourceName) {
		return "", false
	}
	file, ok := nameOf(value).Name()
	return path.Clean(file), ok
}

// deferral gives the causes of a read being put off until apply: the deferral itself, and what is behind it.
func (t *tracer) deferral(change *model.Change) []Cause {
	address := change.Address
	root := Root{Kind: DeferredRead, Subject: address.String(), Range: t.declaration(address), Detail: "is read only during apply, because " + change.Reason.Words()}
	behind := t.dataArguments(t.past(), address)
	gate, pending := t.holdingGate(address)
	if change.Reason == model.ReadConfigUnknown || pending == nil {
		return merged(behind, t.cause(root, true))
	}
	step := Step{instance: &address, Range: gate.Reference.Range, Note: "is read only during apply"}
	var labels []string
	for _, one := range pending {
		labels = append(labels, one.Address.String())
		behind = merged(behind, t.through(t.change(one), step))
	}
	if !gate.Explicit {
		root.Detail = fmt.Sprintf("is read only during apply, because of the pending change of %s", display.List(labels, 2))
		return merged(behind, t.cause(root, true))
	}
	root.Range, root.advice = gate.Reference.Range, []Advice{narrowerDependency(gate, address)}
	root.Detail = fmt.Sprintf("is read only during apply, because the depends_on of %s waits for the pending change of %s", gate.Owner, display.List(labels, 2))
	return merged(t.cause(root, true), behind)
}

// holdingGate finds the first dependency of a data source that has pending changes.
func (t *tracer) holdingGate(address model.Instance) (eval.Gate, []*model.Change) {
	for _, gate := range eval.Gates(t.Now.Config, t.Graph, address.Resource) {
		var pending []*model.Change
		for _, block := range gate.Blocks {
			for _, change := range t.byBlock[block] {
				if gate.Holds(address, change) && len(pending) < maxCauses {
					pending = append(pending, change)
				}
			}
		}
		if pending != nil {
			return gate, pending
		}
	}
	return eval.Gate{}, nil
}
