package explain

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// site is an expression in its scope, and its counterpart in the past. The counterpart's parts may be nil.
type site struct {
	now        *eval.Scope
	expression config.Expression
	earlier    *eval.Scope
	was        config.Expression
}

func (s site) value() cty.Value { return valueIn(s.now, s.expression) }
func (s site) old() cty.Value   { return valueIn(s.earlier, s.was) }

func valueIn(scope *eval.Scope, expression config.Expression) cty.Value {
	if scope == nil || expression == nil {
		return model.Null
	}
	return scope.Value(expression)
}

func (t *tracer) field(address model.Instance, name string) *catalog.Field {
	if schema := t.Now.Catalog.Schema(address.Mode, address.Type); schema != nil {
		return schema.Fields[name]
	}
	return nil
}

// argumentSite finds an instance's argument now, and in a snapshot of the past.
func (t *tracer) argumentSite(past *eval.Snapshot, address, old model.Instance, name string) site {
	var s site
	if block := t.Now.Config.Resource(address.Resource); block != nil {
		s.now, s.expression = t.Now.InstanceScope(address), t.Now.Field(block.Body, name)
	}
	for _, candidate := range []model.Instance{old, address} {
		if scope := past.InstanceScope(candidate); scope != nil {
			s.earlier, s.was = scope, past.Field(past.Config.Resource(candidate.Resource).Body, name)
			break
		}
	}
	return s
}

// maxParts is how many changed parts of one argument are traced apart. Past it the argument is traced as a whole.
const maxParts = 16

// argument gives the causes of a change within one argument of an object.
func (t *tracer) argument(change *model.Change, path model.Path, note string) []Cause {
	if len(path) == 0 {
		return nil
	}
	return t.once(question{about: note, change: change, place: place{path: path.String()}}, func() []Cause {
		var causes []Cause
		for _, part := range t.changedParts(change, path) {
			step := Step{instance: &change.Address, path: part, Before: part.In(change.Before.Get()), After: part.In(change.After.Get()), Note: note}
			found, at := t.part(change, part)
			step.Range = at
			causes = append(causes, t.through(found, step)...)
		}
		return merged(causes)
	})
}

// changedParts narrows a path to what differs inside it, such as the one key of triggers. It leaves out what is in
// ignore_changes, and what the provider fills in.
func (t *tracer) changedParts(change *model.Change, path model.Path) []model.Path {
	block := t.Now.Config.Resource(change.Address.Resource)
	if block == nil {
		return nil
	}
	before, after := change.Before.Get(), change.After.Get()
	var parts []model.Path
	for _, inner := range model.Differences(path.In(before), path.In(after)) {
		part := t.asWritten(change, block, path.Join(inner...))
		filledIn := len(part) > 1 && !part.In(after).IsKnown() && t.written(change.Address, block, part).IsNull()
		differs := !part.In(after).IsKnown() || !eval.Alike(part.In(after), part.In(before))
		if differs && !filledIn && !slices.ContainsFunc(block.IgnoreChanges, part.HasPrefix) {
			parts = append(parts, part)
		}
	}
	if parts = slices.CompactFunc(parts, slices.Equal); len(parts) == 0 || len(parts) > maxParts {
		return []model.Path{t.asWritten(change, block, path)}
	}
	return parts
}

// asWritten cuts a path of the plan where it stops leading through the configuration's value in the same way:
// at a set, whose order is the provider's, and at a single block, which is written as a list of one.
func (t *tracer) asWritten(change *model.Change, block *config.Resource, path model.Path) model.Path {
	schema := t.Now.Catalog.Schema(block.Mode, block.Type)
	for i, step := range path {
		name, isName := step.Name()
		if !isName || schema == nil {
			continue
		}
		field := schema.Fields[name]
		if field == nil || field.Block == nil && !field.Type.IsSetType() {
			break
		}
		if field.Block == nil || field.Nesting != catalog.List {
			return path[:i+1]
		}
		schema = field.Block
	}
	for i := 1; i < len(path); i++ {
		if t.written(change.Address, block, path[:i]).Type().IsSetType() {
			return path[:i]
		}
	}
	return path
}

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
	narrowed, _ := here.narrowed(inner)
	if narrowed.expression != nil {
		at = narrowed.expression.Range()
	}

	causes := t.exactly(here, inner)
	if reproduces(here, inner, before) {
		return merged(causes, drift), at
	}
	if t.Earlier != nil {
		if known := t.besidesEarlier(here, inner, causes, !eval.Alike(inner.In(here.value()), after)); known != nil {
			return merged(known, drift), at
		}
		// The earlier configuration is not what made this object, so it is no evidence.
		here = t.argumentSite(t.Assumed, change.Address, oldAddress(change), name)
		if causes = t.exactly(here, inner); reproduces(here, inner, before) {
			return merged(causes, drift), at
		}
	}
	if t.Now.Config.Sketch && !after.IsKnown() {
		return merged(causes, drift), at
	}
	return merged(drift, weakened(causes, !after.IsKnown(), true), t.guess(here, inner, before, after)), at
}

// reproduces reports whether the past gives the value that the object had. What it cannot evaluate does not count against it.
func reproduces(s site, path model.Path, before cty.Value) bool {
	if s.earlier == nil || s.earlier.Snapshot().Config.Sketch {
		return false
	}
	old := path.In(s.old())
	return eval.Alike(old, before) || !old.IsWhollyKnown() && !path.In(s.value()).IsWhollyKnown()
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
			found = t.cause(suspect.root, true)
			unexplained++
		}
		data = append(data, t.along(found, suspect.steps)...)
	}
	switch {
	case data != nil:
		// A data source is proven only if nothing else is possible.
		return merged(causes, weakened(data, unexplained == 0 || unexplained == 1 && len(data) == 1 && causes == nil, true))
	case causes != nil && (respelled || !path.In(s.value()).IsKnown()):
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
		return t.edited(header, "no longer sets "+name, true)
	case t.Earlier != nil && s.earlier != nil, t.drift[change.Address] != nil, field != nil && !field.Optional && field.Block == nil:
		return nil
	}
	return t.edited(header, "may have set "+name+" before", false)
}

// Reproduced counts the changed arguments whose old values a snapshot of the past gives, out of those that can be told.
func Reproduced(inputs Inputs, past *eval.Snapshot) (reproduced, total int) {
	const enough = 200
	t := newTracer(inputs)
	for _, change := range inputs.Plan.Changes {
		if total >= enough || change.Deposed != "" || change.Address.Mode != model.Managed || change.Actions.Is(model.NoOp) {
			continue
		}
		total++
		if configured(past, oldAddress(change)) == (change.Actions.Is(model.Create) && t.drift[change.Address] == nil) {
			continue
		}
		reproduced++
		if !change.Actions.Replaces() && !change.Actions.Is(model.Update) {
			continue
		}
		for _, name := range changedFields(change) {
			s, path := t.argumentSite(past, change.Address, oldAddress(change), name), model.Attribute(name)
			if s.expression != nil || s.was != nil {
				if total++; reproduces(s, nil, path.In(change.Before.Get())) || t.drifted(change.Address, path) != nil {
					reproduced++
				}
			}
		}
	}
	return reproduced, total
}

// configured reports whether a snapshot's own count and for_each give the instance, whatever state holds.
func configured(snapshot *eval.Snapshot, address model.Instance) bool {
	found := levels(snapshot, address)
	return len(found) > len(address.Module.Lineage()) && !slices.ContainsFunc(found, func(l level) bool { return !l.expansion.Gives(l.key) })
}
