package stack

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/drift"
	"planwalk/model"
	"planwalk/provider"
)

// Drift weighs each object that refreshing found changed, in the plan's order. The result must not be changed.
func (a *Stack) Drift() []drift.Object { return a.drift() }

// SplitDrift parts the plan's drift into what matters to it and the rest.
func (a *Stack) SplitDrift() (relevant, rest []*model.Change) {
	for _, object := range a.Drift() {
		if object.Relevant {
			relevant = append(relevant, object.Change)
		} else {
			rest = append(rest, object.Change)
		}
	}
	return relevant, rest
}

// Drifted counts the objects whose drift matters to the plan.
func (a *Stack) Drifted() int {
	relevant, _ := a.SplitDrift()
	return len(relevant)
}

// KeepingEdits gives, for each value of an object, the edit that keeps it. That is zero where no apply would put the value back.
func (a *Stack) KeepingEdits(object drift.Object) []drift.Edit {
	edits := make([]drift.Edit, len(object.Values))
	for i, value := range object.Values {
		if value.Undone {
			a.Evaluate(func(now *eval.Snapshot) { edits[i] = drift.Keep(now, object.Address, value) })
		}
	}
	return edits
}

// DriftWords says what was done to an object by hand, with an entry for each value. place names a range as the reader knows it, and may be nil.
func (a *Stack) DriftWords(object drift.Object, place func(hcl.Range) hcl.Range) (all []display.Text) {
	switch {
	case object.Restored:
		return []display.Text{display.Lit("was deleted. The apply creates it again.")}
	case object.Deleted():
		return []display.Text{display.Lit("was deleted.")}
	}
	edits := a.KeepingEdits(object)
	mask, apply, onlyRefreshes := a.Masker(), display.Lit("The apply"), drift.OnlyRefreshes(a.Plan)
	if onlyRefreshes {
		apply = display.Lit("The next full apply")
	}
	was, now := a.Values(object.Change)
	for i, value := range object.Values {
		words := display.Format("%s %s.", mask.Text(value.Path.String()), difference(mask, value.Path.In(was), value.Path.In(now)))
		if value.Undone {
			words = display.Format("%s %s undoes this.", words, apply)
		} else if !onlyRefreshes {
			words = display.Format("%s The apply leaves it so.", words)
		}
		if edit := edits[i]; edit.Range.Filename != "" {
			at := edit.Range
			if edit.Value = value.Path.In(now).WithSameMarks(value.Path.In(was)); place != nil {
				at = place(at)
			}
			words = display.Format("%s To keep it, %s.", words, edit.Words(mask, at))
		}
		all = append(all, words)
	}
	return all
}

// difference takes values whose secrets are marked.
func difference(mask display.Masker, was, now cty.Value) display.Text {
	const valueWidth, elementWidth, shown = 48, 200, 6
	var parts []display.Text
	if isList := func(value cty.Value) bool { return value.IsNull() || model.IsSequence(value.Type()) }; isList(was) && isList(now) && !was.IsMarked() && !now.IsMarked() {
		for _, element := range drift.Besides(now, was) {
			parts = append(parts, display.Format("gained %s", mask.Short(withoutEmpty(element), elementWidth)))
		}
		for _, element := range drift.Besides(was, now) {
			parts = append(parts, display.Format("lost %s", mask.Short(withoutEmpty(element), elementWidth)))
		}
	} else if !was.IsMarked() && !now.IsMarked() {
		for _, line := range cause.Lines(mask, was, now) {
			parts = append(parts, line.Plain())
		}
	}
	if len(parts) > shown {
		parts = append(slices.Clip(parts[:shown]), display.Format("and %d more", len(parts)-shown))
	}
	if parts == nil {
		old, found := mask.Pair(was, now, valueWidth)
		return display.Format("%s → %s", old, found)
	}
	return display.Join(parts, "; ")
}

// withoutEmpty leaves out the attributes of a block that are not set, and opens those that hold a policy.
func withoutEmpty(block cty.Value) cty.Value {
	if block.IsMarked() || !model.HasElements(block) || !model.IsMapping(block.Type()) {
		return block
	}
	set := map[string]cty.Value{}
	for key, value := range model.Elements(block) {
		if text, _ := model.TextOf(value); !value.IsMarked() && provider.IsIAMPolicy(text) {
			if policy, err := stdlib.JSONDecode(value); err == nil {
				value = model.Attribute("Statement").In(policy)
			}
		}
		if name, _ := key.Name(); value.Type() == cty.Number && !value.IsNull() || !model.IsBlank(value) {
			set[name] = value
		}
	}
	return cty.ObjectVal(set)
}
