package explain

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
	"planwalk/secret"
)

// conceal makes roots and steps fit to show. It waits until all is traced, since evaluating is what finds secrets.
func (t *tracer) conceal(report *Report) {
	for _, e := range report.Changes {
		for _, cause := range e.Causes {
			// Plan JSON does not say whether an input is the secret that it feeds, or only stands beside one.
			cause.secret = cause.secret || t.Now.Config.Sketch && cause.last != nil && isMarked(cause.last.After)
		}
	}
	done := map[*Root]bool{}
	for _, e := range report.Changes {
		for _, cause := range e.Causes {
			if !done[cause.Root] {
				done[cause.Root] = true
				t.concealRoot(cause.Root, cause.Certain)
			}
			for step := cause.last; step != nil && !step.concealed; step = step.previous {
				t.concealStep(step, cause.secret && t.Now.Config.Sketch)
			}
		}
	}
}

func (t *tracer) concealRoot(root *Root, certain bool) {
	if t.Blame != nil && certain {
		root.Commit = t.text(t.Blame(root))
	}
	root.Subject, root.Detail = t.text(root.Subject), t.text(root.Detail)
	root.Before, root.After = t.masked(root.Before, root.After, root.secret)
}

func (t *tracer) concealStep(step *Step, isSecret bool) {
	step.path, step.concealed = slices.Clone(step.path), true
	for i, key := range step.path {
		if name, ok := key.Name(); ok && t.Secrets.Contains(name) {
			step.path[i] = model.StringKey(secret.Placeholder)
		}
	}
	if step.instance != nil {
		step.Subject, step.fold = step.instance.String(), step.instance.Block().String()+step.path.Suffix()
	}
	step.Subject, step.fold = t.text(step.Subject+step.path.Suffix()), cmp.Or(step.fold, step.Subject)
	fit := func() [2]cty.Value {
		before, after := t.masked(step.Before, step.After, isSecret)
		return abridged(before, after)
	}
	var values [2]cty.Value
	if max(length(step.Before), length(step.After)) > mostElements {
		values = t.largeSteps.get(stepKey{step.Subject, step.Range, step.Before == cty.NilVal, isSecret}, fit)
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

// outsideSecrets cuts a path where it enters a secret, whose keys may be secrets too.
func outsideSecrets(change *model.Change, path model.Path) model.Path {
	for i := 1; i < len(path); i++ {
		if path[:i].In(change.Before.Get()).IsMarked() || path[:i].In(change.After.Get()).IsMarked() {
			return path[:i]
		}
	}
	return path
}

// masked marks the secrets in an old and a new value. If one is a secret then so is the other, though nothing may say so.
func (t *tracer) masked(before, after cty.Value, isSecret bool) (cty.Value, cty.Value) {
	mask := func(value cty.Value, whole bool) cty.Value {
		if value == cty.NilVal {
			return value
		}
		if whole && isSet(value) {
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

func (t *tracer) text(text string) string { return display.Safe(t.Secrets.Scrub(text)) }
