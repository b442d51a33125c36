package trace

import (
	"slices"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// argumentSite finds an instance's argument now, and in a snapshot of the past.
func (t *Objects) argumentSite(past *eval.Snapshot, address, old model.Instance, name string) facts.Site {
	var s facts.Site
	if block := t.Now.Config.Resource(address.Resource); block != nil {
		s.Now, s.Expression = t.Now.InstanceScope(address), t.Now.Field(block.Body, name)
	}
	for _, candidate := range []model.Instance{old, address} {
		if scope := past.InstanceScope(candidate); scope != nil {
			s.Earlier, s.Was = scope, past.Field(past.Config.Resource(candidate.Resource).Body, formerName(candidate, address, name))
			break
		}
	}
	return s
}

// formerName is what an argument was called before its object moved to another type.
func formerName(from, to model.Instance, name string) string {
	if old := provider.Facts(from.Type).BecomesBuiltin; old != "" && to.Type == provider.Builtin && name == "triggers_replace" {
		return old
	}
	return name
}

// argument gives the causes of a change within one argument of an object.
func (t *Objects) argument(change *model.Change, path model.Path, note string) []cause.Cause {
	if len(path) == 0 {
		return nil
	}
	return t.once(facts.Question{About: note, Change: change, Path: path.String()}, func() []cause.Cause {
		var causes []cause.Cause
		for _, part := range t.changedParts(change, path) {
			step := cause.Step{Object: &change.Address, Path: outsideSecrets(change, part), Before: change.Before.At(part), After: change.After.At(part), Note: note}
			found, at := t.part(change, part)
			step.Range = at
			causes = append(causes, cause.Through(found, step)...)
		}
		return t.withPerpetual(change, path, note, cause.Merged(causes))
	})
}

// changedParts narrows a path to what differs inside it, such as the one key of triggers. It leaves out what is in
// ignore_changes, and what the provider fills in.
func (t *Objects) changedParts(change *model.Change, path model.Path) []model.Path {
	block := t.Now.Config.Resource(change.Address.Resource)
	if block == nil {
		return nil
	}
	before, after := change.Before, change.After
	var parts []model.Path
	for _, inner := range changedLeaves(before.At(path), after.At(path), nil, false) {
		part := t.asWritten(change, block, path.Join(inner...))
		filledIn := len(part) > 1 && !after.At(part).IsKnown() && t.Written(change.Address, block, part).IsNull()
		differs := !after.At(part).IsKnown() || !conform.Alike(after.At(part), before.At(part))
		if differs && !filledIn && !slices.ContainsFunc(block.IgnoreChanges, part.HasPrefix) {
			parts = append(parts, part)
		}
	}
	if parts = slices.CompactFunc(parts, slices.Equal); len(parts) == 0 || len(parts) > facts.MaxParts {
		return []model.Path{t.asWritten(change, block, path)}
	}
	return parts
}

// asWritten cuts a path of the plan where it stops leading through the configuration's value in the same way:
// at a set, whose order is the provider's, and at a single block, which is written as a list of one.
func (t *Objects) asWritten(change *model.Change, block *config.Resource, path model.Path) model.Path {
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
		if t.Written(change.Address, block, path[:i]).Type().IsSetType() {
			return path[:i]
		}
	}
	return path
}
