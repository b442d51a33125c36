package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// candidate is one input of an expression that differs from the past. One of its fields is set.
type candidate struct {
	read *facts.Read
	edit *config.Edit
	file string
}

// inputs is all that may make an expression differ from the past.
type inputs struct {
	all []candidate
	// opaque are the reads that are unknown on both sides.
	opaque []facts.Read
	impure []*hclsyntax.FunctionCallExpr
}

func (t *expressions) inputsOf(s facts.Site, path model.Path) inputs {
	var found inputs
	for _, edit := range t.Diff(s.Expression, s.Was).Edits {
		found.all = append(found.all, candidate{edit: edit})
	}
	feeding, seen := t.Feeds(s, path), map[string]bool{}
	for _, one := range feeding.Reads {
		if !declares(s.Now, one.Reference) || !declares(s.Earlier, one.Reference) {
			continue // Only an edit can refer to something new.
		}
		if t.isOnlyPlanned(one) {
			for _, leaf := range t.plannedLeaves(s.Now.Module(), one) {
				if name := one.Subject() + leaf.Suffix(); !seen[name] {
					seen[name], found.all = true, append(found.all, candidate{read: &facts.Read{Reference: one.Reference, Path: leaf}})
				}
			}
			continue
		}
		now, was := s.Now.Referenced(one.Reference), s.Earlier.Referenced(one.Reference)
		for _, leaf := range changedLeaves(was, now, one.Path, one.Kind == config.ToResource || one.Kind == config.ToModule) {
			switch name := one.Subject() + leaf.Suffix(); {
			case seen[name]:
			case !leaf.In(now).IsKnown() && !leaf.In(was).IsKnown():
				seen[name], found.opaque = true, append(found.opaque, facts.Read{Reference: one.Reference, Path: leaf})
			default:
				seen[name], found.all = true, append(found.all, candidate{read: &facts.Read{Reference: one.Reference, Path: leaf}})
			}
		}
	}
	effects := t.Effects(s.Now, s.Expression)
	found.impure = slices.DeleteFunc(slices.Clone(effects.Impure), func(call *hclsyntax.FunctionCallExpr) bool { return !feeding.Reaches(s.Expression, call) })
	for _, name := range comparableFiles(effects.Files, t.Effects(s.Earlier, s.Was).Files) {
		if eval.FileChanged(s.Now, s.Earlier, name) {
			found.all = append(found.all, candidate{file: name})
		}
	}
	return found
}

// comparableFiles lists the files that both sides read, or that a fileset lists. Where one file is read in place
// of another, the cause is whatever names it.
func comparableFiles(now, was []eval.FileRead) []string {
	readBefore := map[string]bool{}
	var names []string
	for _, file := range was {
		if readBefore[file.Name] = true; eval.FunctionName(file.Call) == "fileset" {
			names = append(names, file.Name)
		}
	}
	for _, file := range now {
		if readBefore[file.Name] || eval.FunctionName(file.Call) == "fileset" {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func declares(scope *eval.Scope, ref config.Reference) bool {
	c := scope.Snapshot().Config
	module := c.Module(scope.Module())
	switch ref.Kind {
	case config.ToVariable:
		return module.Variables[ref.Name] != nil
	case config.ToLocal:
		return module.Locals[ref.Name] != nil || c.Sketch
	case config.ToWrapper:
		return c.Wrapper() != nil && (c.Wrapper().Define(ref.Name) != nil || c.Wrapper().Dependencies[ref.Name].Path != nil)
	case config.ToResource:
		return module.Resources[ref.Resource] != nil
	case config.ToModule:
		return module.Calls[ref.Name] != nil
	}
	return ref.Kind == config.ToEach || ref.Kind == config.ToCount
}

// changedLeaves lists the innermost paths, within one that may have wildcards, at which a value differs or is unknown.
// positional says that its elements are a block's instances, which are compared by key however many there are.
func changedLeaves(was, now cty.Value, within model.Path, positional bool) []model.Path {
	if len(within) == 0 && model.IsWhollyKnown(now) && model.Same(was, now) {
		return nil
	}
	var steps []model.Key
	switch {
	case len(within) > 0 && within[0] != model.AnyKey:
		steps = within[:1]
	case comparesByKey(was, now) || positional && model.HasElements(was) && model.HasElements(now):
		for _, side := range []cty.Value{was, now} {
			for key := range model.Elements(side) {
				steps = append(steps, key)
			}
		}
		slices.SortFunc(steps, model.Key.Compare)
		steps = slices.DeleteFunc(slices.Compact(steps), func(key model.Key) bool { return key == model.StringKey(model.OpenAttribute) })
	case model.IsWhollyKnown(now) && model.Same(was, now):
		return nil
	default:
		return []model.Path{{}}
	}
	var leaves []model.Path
	for _, key := range steps {
		step := model.Path{key}
		innerWas, innerNow := step.In(was), step.In(now)
		if innerWas.IsNull() != innerNow.IsNull() && (model.HasElements(innerWas) || model.HasElements(innerNow)) {
			leaves = append(leaves, step) // An element that comes or goes is one change, whichever part of it is read.
			continue
		}
		for _, inner := range changedLeaves(innerWas, innerNow, within[min(1, len(within)):], false) {
			leaves = append(leaves, step.Join(inner...))
		}
	}
	return leaves
}

// comparesByKey reports whether two collections can be compared element by element. Sets have no keys,
// and in a list that grew or shrank an index may stand for another item.
func comparesByKey(was, now cty.Value) bool {
	if !model.HasElements(was) || !model.HasElements(now) || was.Type().IsSetType() || now.Type().IsSetType() {
		return false
	}
	if model.IsMapping(was.Type()) {
		return model.IsMapping(now.Type())
	}
	return model.IsSequence(now.Type()) && model.Length(was) == model.Length(now)
}
