package explain

import (
	"slices"

	"planwalk/assets/catalog"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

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
	return t.once(question{about: note, change: change, path: path.String()}, func() []Cause {
		var causes []Cause
		for _, part := range t.changedParts(change, path) {
			step := Step{instance: &change.Address, path: outsideSecrets(change, part), Before: part.In(change.Before.Get()), After: part.In(change.After.Get()), Note: note}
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
	for _, inner := range changedLeaves(path.In(before), path.In(after), nil, false) {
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
