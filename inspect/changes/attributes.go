package changes

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
)

// This file compares what two plans do to the attributes of one object.

// Edit is what one plan does to a value.
type Edit struct{ Before, After cty.Value }

func (e Edit) at(step model.Key) Edit {
	path := model.Path{step}
	return Edit{path.In(e.Before), path.In(e.After)}
}

// Attribute is a value that two plans change differently. Was or Now is nil where that plan leaves it as it is.
type Attribute struct {
	Path     model.Path
	Was, Now *Edit
}

// form says how much of each value a plan gives.
type form uint8

const (
	whole     form = iota // Plan JSON has all of it.
	text                  // A plan's text leaves out what does not change, and secrets.
	predicted             // A prediction lacks what the provider fills in.
)

func formOf(plan *model.Plan) form {
	switch {
	case plan.Source == model.FromPrediction:
		return predicted
	case abridged.Is(plan):
		return text
	}
	return whole
}

// comparer holds the forms of the older plan and the newer.
type comparer struct{ was, now form }

func comparerOf(was, now *analysis.Analysis) comparer {
	return comparer{formOf(was.Plan), formOf(now.Plan)}
}

// values fills in the attributes of a pair with the same actions.
func (c comparer) values(d Difference) Difference {
	if !d.Alters() || d.Now.Actions.Is(model.Delete) || d.Now.Actions.Is(model.Forget) {
		return d
	}
	names, ok := unlike(d.Was.Before, d.Now.Before)
	more, isPacked := unlike(d.Was.After, d.Now.After)
	if !ok || !isPacked {
		c.walk(&d, nil, Edit{d.Was.Before.Glance(), d.Was.After.Glance()}, Edit{d.Now.Before.Glance(), d.Now.After.Glance()})
		return d
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(names, more...)))) {
		path := model.Attribute(name)
		c.walk(&d, path, Edit{d.Was.Before.At(path), d.Was.After.At(path)}, Edit{d.Now.Before.At(path), d.Now.After.At(path)})
	}
	return d
}

// unlike names the attributes that may differ between two values, without building them. It reports false if it cannot.
func unlike(a, b model.Lazy) ([]string, bool) {
	if a.Packed() != nil && b.Packed() != nil {
		if names, ok := a.Packed().Unlike(b.Packed()); ok {
			return names, true
		}
	}
	return nil, a.At(model.Attribute("id")).IsNull() && a.Glance().IsNull() && b.Glance().IsNull()
}

// walk finds the innermost values that change differently. One that neither plan changes is no difference, whatever it is:
// a refresh may have moved last_modified on between the two.
func (c comparer) walk(d *Difference, path model.Path, was, now Edit) {
	wasChanges, nowChanges := c.alters(was), c.alters(now)
	if !wasChanges && !nowChanges {
		return
	}
	if steps := c.stepsInto(was, now); steps != nil {
		for _, step := range steps {
			c.walk(d, path.Join(step), was.at(step), now.at(step))
		}
		return
	}
	switch verdict := c.edits(was, now, wasChanges == nowChanges); verdict {
	case term.Unsure:
		d.Untold = append(d.Untold, path)
	case term.Differs:
		attribute := Attribute{Path: path}
		if wasChanges {
			attribute.Was = &was
		}
		if nowChanges {
			attribute.Now = &now
		}
		d.Attributes = append(d.Attributes, attribute)
	}
}

// alters reports whether an edit changes its value. The forms disagree on whether null to "" or [] is a change.
func (c comparer) alters(e Edit) bool {
	return !model.Same(e.Before, e.After) && (c.was == c.now || !sameButForEmpties(e.Before, e.After))
}

// stepsInto lists the parts by which two edits can be compared, or nothing if they must be taken whole. The keys of a secret are secret too.
func (c comparer) stepsInto(was, now Edit) []model.Key {
	isMapping, length := model.IsMapping(now.After.Type()), model.Length(now.After)
	if !model.HasElements(was.After) || !model.HasElements(now.After) {
		return nil
	}
	values := []cty.Value{was.Before, was.After, now.Before, now.After}
	for _, value := range values {
		switch {
		case value.IsMarked():
			return nil
		case value.IsNull():
		case !model.HasElements(value) || model.IsMapping(value.Type()) != isMapping:
			return nil
		case !isMapping && (model.Length(value) != length || length > 1 && (c.was != whole || c.now != whole)):
			return nil // Each form has its own order for a set.
		}
	}
	return keysOf(values...)
}

// edits compares two edits of one value. bothChange is false if only one of them changes it.
func (c comparer) edits(was, now Edit, bothChange bool) term.Verdict {
	switch {
	case c.was == predicted && c.now == predicted:
		if model.Same(was.After, now.After) {
			return term.Same
		}
		return term.Compare(now.After, was.After).Verdict
	case c.was == predicted || c.now == predicted:
		return c.alike(was.After, now.After)
	case !bothChange:
		return term.Differs
	case c.was == whole && c.now == whole, c.was == c.now && isPlain(was) && isPlain(now):
		return verdictOf(model.Same(was.Before, now.Before) && model.Same(was.After, now.After))
	case model.IsSequence(was.After.Type()) && model.IsSequence(now.After.Type()):
		was, now = withoutKept(was), withoutKept(now)
	}
	if c.alike(was.Before, now.Before) == term.Differs {
		return term.Differs
	}
	return c.alike(was.After, now.After)
}

func isPlain(e Edit) bool { return abridged.IsExact(e.Before) && abridged.IsExact(e.After) }

// withoutKept leaves the elements that go and those that come. A text does not show the others.
func withoutKept(e Edit) Edit {
	if e.Before.IsMarked() || e.After.IsMarked() || !e.After.IsKnown() {
		return e
	}
	gone, come := unmatched(abridged.ElementsOf(e.Before), abridged.ElementsOf(e.After), sameButForEmpties)
	return Edit{cty.TupleVal(gone), cty.TupleVal(come)}
}
