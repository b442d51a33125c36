package trace

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/drift"
	"planwalk/explain/perpetual"
	"planwalk/model"
)

// drifted is the cause for an object, or a part of it, that was changed outside Terraform. It is nil if it was not.
func (t *Objects) drifted(address model.Instance, path model.Path) []cause.Cause {
	found := t.Drift[address]
	if found == nil {
		return nil
	}
	root := cause.Root{Kind: cause.Drift, Subject: address.String(), Range: t.Declaration(address), Detail: "was deleted outside Terraform"}
	if !found.Actions.Is(model.Delete) {
		if model.Same(found.Before.At(path), found.After.At(path)) {
			return nil
		}
		root.Detail = "was changed outside Terraform"
		root.Advice = t.keeping.Get(address, func() []cause.Advice { return t.toKeep(found) })
	}
	return t.Start(root, true)
}

// toKeep says which lines to edit, so that the apply leaves a change by hand as it is.
func (t *Objects) toKeep(found *model.Change) []cause.Advice {
	var edits []string
	was, now := t.Secrets.Mask(found.Before.Get()), t.Secrets.Mask(found.After.Get()) // Some secrets are known only by their place in the object.
	for _, value := range t.drifts.Of(found).Values {
		value.Was, value.Now = value.Path.In(was), value.Path.In(now)
		if keep := drift.Keep(t.Now, found.Address, value); value.Undone && keep.Range.Filename != "" {
			edits = append(edits, keep.Words(display.NewMasker(t.Secrets), keep.Range).String())
		}
	}
	if edits == nil {
		return nil
	}
	return []cause.Advice{{Title: "To keep what was changed by hand, " + display.List(edits, 6), Cost: "Whatever else those lines feed changes too."}}
}

// unsettled finds the known reason, if any, why an argument differs on every plan.
func (t *Objects) unsettled(change *model.Change, name string) *perpetual.Diff {
	diff := t.drifts.Perpetual.Between(change.Address, name, change.Before, change.After)
	if diff == nil {
		return nil
	}
	// A rival that this plan deletes is the end of it.
	diff.Rivals = slices.DeleteFunc(diff.Rivals, func(rival model.Instance) bool {
		return t.Plan.ChangeOf(rival) != nil && t.Plan.ChangeOf(rival).Actions.Is(model.Delete)
	})
	if len(diff.Rivals) == 0 && diff.Because == "" {
		return nil
	}
	return diff
}

// withPerpetual puts a diff that comes back on every plan in place of the drift and the guesses that it looks like. An edit stays.
func (t *Objects) withPerpetual(change *model.Change, path model.Path, note string, causes []cause.Cause) []cause.Cause {
	name, _ := path[0].Name()
	diff := t.unsettled(change, name)
	isEdit := func(one cause.Cause) bool { return one.Certain && one.Kind != cause.Drift }
	if diff == nil || !diff.Proven && slices.ContainsFunc(causes, isEdit) {
		return causes
	}
	path = path[:1]
	at := t.Declaration(change.Address)
	if s := t.argumentSite(t.Assumed, change.Address, change.Address, name); s.Expression != nil && s.Expression.Range().Filename != "" {
		at = s.Expression.Range()
	}
	because, verb := diff.Because, "differs"
	if because == "" {
		var rivals []string
		for _, rival := range diff.Rivals {
			rivals = append(rivals, rival.String())
		}
		because = "it is also managed by " + display.List(rivals, 3)
	}
	if !diff.Proven {
		verb = "may differ"
	}
	root := cause.Root{
		Kind: cause.Perpetual, Subject: change.Address.String() + path.Suffix(), Range: at, Detail: fmt.Sprintf("%s on every plan: %s", verb, because),
		Advice: []cause.Advice{{Title: diff.Fix, Cost: "None. Applying without it does not settle the difference."}},
	}
	step := cause.Step{Object: &change.Address, Path: path, Range: at, Note: note}
	if step.Before, step.After = change.Before.At(path), change.After.At(path); model.HasElements(model.Path{model.IntKey(0)}.In(step.Before)) {
		step.Before, step.After = cty.NilVal, cty.NilVal // Whole blocks do not fit a line.
	}
	others := slices.DeleteFunc(slices.Clone(causes), func(one cause.Cause) bool { return diff.Whole() && !isEdit(one) })
	return cause.Merged(others, cause.Through(t.Start(root, diff.Proven), step))
}
