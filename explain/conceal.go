package explain

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/internal/memo"
	"planwalk/model"
)

type concealer struct {
	*facts.Facts
	largeSteps memo.Cache[stepKey, [2]cty.Value]
}

// conceal makes roots and steps fit to show. It waits until all is traced, since evaluating is what finds secrets.
func (t *concealer) conceal(report *cause.Report) {
	for _, e := range report.Changes {
		for _, cause := range e.Causes {
			// Plan JSON does not say whether an input is the secret that it feeds, or only stands beside one.
			cause.Secret = cause.Secret || t.Now.Config.Sketch && cause.Last != nil && isMarked(cause.Last.After)
		}
	}
	done := map[*cause.Root]bool{}
	for _, e := range report.Changes {
		for _, cause := range e.Causes {
			if !done[cause.Root] {
				done[cause.Root] = true
				t.concealRoot(cause.Root, cause.Certain)
			}
			for step := cause.Last; step != nil && !step.Concealed; step = step.Previous {
				t.concealStep(step, cause.Secret && t.Now.Config.Sketch)
			}
			for _, step := range cause.Beside {
				if !step.Concealed {
					t.concealStep(step, false)
				}
			}
		}
	}
}

func (t *concealer) concealRoot(root *cause.Root, certain bool) {
	if t.Blame != nil && certain {
		root.Commit = t.Text(t.Blame(root))
	}
	root.Subject, root.Detail = t.Text(root.Subject), t.Text(root.Detail)
	root.Before, root.After = t.masked(root.Before, root.After, root.Secret)
}

func (t *concealer) concealStep(step *cause.Step, isSecret bool) {
	step.Path, step.Concealed = slices.Clone(step.Path), true
	for i, key := range step.Path {
		if name, ok := key.Name(); ok && t.Secrets.Key(name) != name {
			step.Path[i] = model.StringKey(t.Secrets.Key(name))
		}
	}
	if step.Part != nil {
		step.Part.Reference = t.Text(step.Part.Reference)
	}
	if step.Object != nil {
		step.Subject, step.Fold = step.Object.String(), step.Object.Block().String()+step.Path.Suffix()
	}
	step.Subject, step.Fold = t.Text(step.Subject+step.Path.Suffix()), cmp.Or(step.Fold, step.Subject)
	fit := func() [2]cty.Value {
		before, after := t.masked(step.Before, step.After, isSecret)
		return abridged(before, after)
	}
	var values [2]cty.Value
	if max(length(step.Before), length(step.After)) > mostElements {
		values = t.largeSteps.Get(stepKey{step.Subject, step.Range, step.Before == cty.NilVal, isSecret}, fit)
	} else {
		values = fit()
	}
	step.Before, step.After = values[0], values[1]
}

// stepKey tells apart the values that steps show.
type stepKey struct {
	subject           string
	at                hcl.Range
	noPast, allSecret bool
}

// mostElements is the size of the largest collection that a step shows whole.
const mostElements = 200

func length(value cty.Value) int {
	if value == cty.NilVal {
		return 0
	}
	return model.Length(value)
}

// abridged cuts a large collection down to its first elements that differ. A thousand causes may pass through one map,
// and no view shows more than the start of it.
func abridged(before, after cty.Value) [2]cty.Value {
	cut := func(value, other cty.Value) cty.Value {
		const shown = 20
		if length(value) <= mostElements || value.IsMarked() {
			return value
		}
		others := map[model.Key]cty.Value{}
		if other != cty.NilVal {
			maps.Insert(others, model.Elements(other))
		}
		named, listed := map[string]cty.Value{"…": cty.StringVal("…")}, []cty.Value(nil)
		for key, element := range model.Elements(value) {
			if was, has := others[key]; len(listed) < shown && (!has || !model.Same(was, element)) {
				name, _ := key.Name()
				named[name], listed = element, append(listed, element)
			}
		}
		if model.IsMapping(value.Type()) {
			return cty.ObjectVal(named)
		}
		return cty.TupleVal(append(listed, named["…"]))
	}
	return [2]cty.Value{cut(before, after), cut(after, before)}
}

// masked marks the secrets in an old and a new value. If one is a secret then so is the other, though nothing may say so.
func (t *concealer) masked(before, after cty.Value, isSecret bool) (cty.Value, cty.Value) {
	mask := func(value cty.Value, whole bool) cty.Value {
		if value == cty.NilVal {
			return value
		}
		if whole && facts.IsSet(value) {
			value = value.Mark(model.Sensitive)
		}
		return t.Secrets.Mask(value)
	}
	before, after = mask(before, isSecret), mask(after, isSecret)
	if isMarked(before) != isMarked(after) {
		return mask(before, true), mask(after, true)
	}
	return before, after
}

func isMarked(value cty.Value) bool { return value != cty.NilVal && value.IsMarked() }
