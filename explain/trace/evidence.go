package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/guess"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider"
)

// part traces one changed part of an argument, by the best method that the evidence allows.
func (t *Objects) part(change *model.Change, path model.Path) ([]cause.Cause, hcl.Range) {
	name, _ := path[0].Name()
	inner, before, after := path[1:], change.Before.At(path), change.After.At(path)
	here := t.argumentSite(t.Past(), change.Address, facts.OldAddress(change), name)
	at := t.Declaration(change.Address)
	if here.Now == nil {
		return nil, at
	}
	if old := formerName(facts.OldAddress(change), change.Address, name); old != name && before.IsNull() {
		before = change.Before.At(model.Attribute(old).Join(inner...))
	}
	drift := t.drifted(change.Address, path)
	if drift != nil {
		before = t.Drift[change.Address].Before.At(path)
	}
	if here.Expression == nil && here.Was == nil && slices.Contains(provider.Locations, name) {
		if causes := t.inherited(change, path, name, inner); causes != nil {
			return causes, at
		}
	}
	if here.Expression == nil {
		return cause.Merged(drift, t.unwritten(here, change, name)), at
	}
	narrowed, _ := t.Narrowed(here, inner)
	if narrowed.Expression != nil {
		at = narrowed.Expression.Range()
	}

	causes := t.expressions.exactly(here, inner, nil)
	if causes == nil && len(t.Lacking) > 0 && after.IsWhollyKnown() && !inner.In(t.Value(here)).IsWhollyKnown() {
		return cause.Merged(drift, t.guess(here, inner, before, after)), at // What cannot be evaluated proves nothing.
	}
	if drift != nil && causes == nil && sameDocument(before, after) {
		return drift, at // The apply only puts back what was there.
	}
	if t.reproduces(here, inner, before) || t.Earlier != nil && causes != nil && t.accountsFor(here, change, path) {
		return cause.Merged(causes, drift), at
	}
	var edits []cause.Cause
	if t.Earlier != nil {
		if !change.Certain() && here.Earlier != nil && here.Was != nil {
			return cause.Merged(causes, drift), at // The prediction lacks a fact, which is no reason to suspect lines that are as they were.
		}
		if known := t.besidesEarlier(here, inner, causes, !conform.Alike(inner.In(t.Value(here)), after)); known != nil {
			return cause.Merged(known, drift), at
		}
		if here.Earlier != nil && facts.IsEmpty(inner.In(t.Old(here))) && facts.IsEmpty(inner.In(t.Value(here))) {
			return drift, at // Neither version sets it, so the old value was the provider's.
		}
		// The earlier configuration is not what made this object, so it is no evidence.
		edits = cause.Weakened(causes, false, true)
		here = t.argumentSite(t.Assumed, change.Address, facts.OldAddress(change), name)
		if causes = t.expressions.exactly(here, inner, nil); t.reproduces(here, inner, before) {
			return cause.Merged(causes, drift), at
		}
	}
	if t.Now.Config.Sketch && !after.IsKnown() {
		return cause.Merged(causes, drift), at
	}
	return cause.Merged(drift, cause.Weakened(causes, !after.IsKnown(), true), edits, t.guess(here, inner, before, after)), at
}

// guess leaves out the lines and files that are the same in both versions.
func (t *Objects) guess(s facts.Site, path model.Path, before, after cty.Value) []cause.Cause {
	suspects := slices.DeleteFunc(slices.Clone(t.guesser.Suspects(s.Now, s.Expression, path)), func(one guess.Suspect) bool {
		root := one.Root
		return t.Earlier != nil && (root.Kind == cause.Expression || root.Kind == cause.File) &&
			t.unedited.Get(root.Subject, func() bool { return root.HoldsIn(t.Now, t.Earlier) })
	})
	return t.guesser.Rank(suspects, before, after)
}

// sameDocument is Alike, and also disregards the layout of a policy.
func sameDocument(a, b cty.Value) bool {
	left, isText := model.TextOf(a)
	right, bothText := model.TextOf(b)
	return conform.Alike(a, b) && conform.Alike(b, a) || isText && bothText && provider.Policy.Equates(left, right)
}

// reproduces reports whether the past gives the value that the object had. What it cannot evaluate does not count against it.
func (t *Objects) reproduces(s facts.Site, path model.Path, before cty.Value) bool {
	if s.Earlier == nil || s.Earlier.Snapshot().Config.Sketch {
		return false
	}
	old := path.In(t.Old(s))
	// A secret in a plan's text fits anything, but it does change.
	fitsText := abridged.Is(t.Plan) && old.IsWhollyKnown() && abridged.Fits(before, old) && !model.Same(old, path.In(t.Value(s)))
	return conform.Alike(old, before) || sameDocument(old, before) || fitsText || !old.IsWhollyKnown() && !path.In(t.Value(s)).IsWhollyKnown()
}

// accountsFor reports whether the past gives the old value once the provider has filled it in or respelled it.
func (t *Objects) accountsFor(s facts.Site, change *model.Change, path model.Path) bool {
	return s.Earlier != nil && !s.Earlier.Snapshot().Config.Sketch &&
		predict.AccountsFor(change.Address, t.Now.Schema(change.Address.ResourceName), path, t.Old(s), change.Before.Get())
}

// besidesEarlier handles an earlier configuration that does not give the old value. The provider may store the value in
// another form, or a data source may have had a result that is not on record. It returns nil if neither is so.
func (t *Objects) besidesEarlier(s facts.Site, path model.Path, causes []cause.Cause, respelled bool) []cause.Cause {
	if s.Earlier == nil {
		return nil
	}
	var data []cause.Cause
	var unexplained int
	for _, suspect := range t.guesser.Suspects(s.Now, s.Expression, path) {
		if suspect.Root.Kind != cause.Data {
			continue
		}
		found := t.dataInputs(suspect.Data)
		if found == nil {
			found = t.Start(t.DataRoot(suspect.Data, returnsOther), t.Plan.Source != model.FromPrediction) // A prediction reads none.
			unexplained++
		}
		data = append(data, cause.Along(found, suspect.Steps)...)
	}
	switch {
	case data != nil:
		// A data source is proven only if nothing else is possible.
		return cause.Merged(causes, cause.Weakened(data, unexplained == 0 || unexplained == 1 && len(data) == 1 && causes == nil, true))
	case causes != nil && (respelled || !path.In(t.Value(s)).IsKnown()):
		return causes
	}
	return nil
}

// unwritten is the cause for an argument that changes though it is not in the configuration.
func (t *Objects) unwritten(s facts.Site, change *model.Change, name string) []cause.Cause {
	header := t.Declaration(change.Address)
	field := t.Field(change.Address, name)
	switch {
	case t.Earlier != nil && s.Was != nil:
		return t.expressions.unset(header, name, s.Earlier, s.Was)
	case t.Earlier != nil && s.Earlier != nil, t.Drift[change.Address] != nil, field != nil && !field.Optional && field.Block == nil:
		return nil
	}
	return t.expressions.edited(header, "may have set "+name+" before", false)
}
