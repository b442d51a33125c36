package explain

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
)

// part traces one changed part of an argument, by the best method that the evidence allows.
func (t *tracer) part(change *model.Change, path model.Path) ([]Cause, hcl.Range) {
	name, _ := path[0].Name()
	inner, before, after := path[1:], path.In(change.Before.Get()), path.In(change.After.Get())
	here := t.argumentSite(t.past(), change.Address, oldAddress(change), name)
	at := t.declaration(change.Address)
	if here.now == nil {
		return nil, at
	}
	drift := t.drifted(change.Address, path)
	if drift != nil {
		before = path.In(t.drift[change.Address].Before.Get())
	}
	if here.expression == nil {
		return merged(drift, t.unwritten(here, change, name)), at
	}
	narrowed, _ := t.narrowed(here, inner)
	if narrowed.expression != nil {
		at = narrowed.expression.Range()
	}

	causes := t.exactly(here, inner, nil)
	if causes == nil && len(t.Lacking) > 0 && after.IsWhollyKnown() && !inner.In(t.value(here)).IsWhollyKnown() {
		return merged(drift, t.guess(here, inner, before, after)), at // What cannot be evaluated proves nothing.
	}
	if t.reproduces(here, inner, before) {
		return merged(causes, drift), at
	}
	if t.Earlier != nil {
		if known := t.besidesEarlier(here, inner, causes, !eval.Alike(inner.In(t.value(here)), after)); known != nil {
			return merged(known, drift), at
		}
		if here.earlier != nil && isEmpty(inner.In(t.old(here))) && isEmpty(inner.In(t.value(here))) {
			return drift, at // Neither version sets it, so the old value was the provider's.
		}
		// The earlier configuration is not what made this object, so it is no evidence.
		here = t.argumentSite(t.Assumed, change.Address, oldAddress(change), name)
		if causes = t.exactly(here, inner, nil); t.reproduces(here, inner, before) {
			return merged(causes, drift), at
		}
	}
	if t.Now.Config.Sketch && !after.IsKnown() {
		return merged(causes, drift), at
	}
	return merged(drift, weakened(causes, !after.IsKnown(), true), t.guess(here, inner, before, after)), at
}

// reproduces reports whether the past gives the value that the object had. What it cannot evaluate does not count against it.
func (t *tracer) reproduces(s site, path model.Path, before cty.Value) bool {
	if s.earlier == nil || s.earlier.Snapshot().Config.Sketch {
		return false
	}
	old := path.In(t.old(s))
	return eval.Alike(old, before) || !old.IsWhollyKnown() && !path.In(t.value(s)).IsWhollyKnown()
}

// besidesEarlier handles an earlier configuration that does not give the old value. The provider may store the value in
// another form, or a data source may have had a result that is not on record. It returns nil if neither is so.
func (t *tracer) besidesEarlier(s site, path model.Path, causes []Cause, respelled bool) []Cause {
	if s.earlier == nil {
		return nil
	}
	var data []Cause
	var unexplained int
	for _, suspect := range t.suspects(s.now, s.expression, path) {
		if suspect.root.Kind != Data {
			continue
		}
		found := t.dataArguments(t.Earlier, suspect.data)
		if found == nil {
			found = t.cause(t.dataRoot(suspect.data, returnsOther), true)
			unexplained++
		}
		data = append(data, t.along(found, suspect.steps)...)
	}
	switch {
	case data != nil:
		// A data source is proven only if nothing else is possible.
		return merged(causes, weakened(data, unexplained == 0 || unexplained == 1 && len(data) == 1 && causes == nil, true))
	case causes != nil && (respelled || !path.In(t.value(s)).IsKnown()):
		return causes
	}
	return nil
}

// unwritten is the cause for an argument that changes though it is not in the configuration.
func (t *tracer) unwritten(s site, change *model.Change, name string) []Cause {
	header := t.declaration(change.Address)
	field := t.field(change.Address, name)
	switch {
	case t.Earlier != nil && s.was != nil:
		return t.unset(header, name, s.earlier, s.was)
	case t.Earlier != nil && s.earlier != nil, t.drift[change.Address] != nil, field != nil && !field.Optional && field.Block == nil:
		return nil
	}
	return t.edited(header, "may have set "+name+" before", false)
}
