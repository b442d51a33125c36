package discover

import (
	"path"
	"slices"
	"strings"

	"planwalk/model"
	"planwalk/repo/terragrunt"
)

// units reads the Terragrunt units, and leaves out the folders that only look like one: those whose file is there to be included,
// and those that stack files copy from.
func (f *finder) units(unitDirs, stackDirs []string) ([]*Stack, error) {
	copied, count := map[string]bool{}, 0
	for _, dir := range stackDirs {
		units, sources, err := f.site.Expand(f.ctx, dir, model.MaxStacks-count)
		if err != nil {
			return nil, about(f.Root, path.Join(dir, terragrunt.StackFile), err)
		}
		f.generated[dir], count = units, count+len(units)
		for _, source := range sources {
			copied[source] = source != dir
		}
	}
	var specs []Spec
	var broken []*Stack
	taken := map[string]bool{}
	for _, dir := range stackDirs {
		for _, unit := range f.generated[dir] {
			switch {
			case copied[dir] || unit.NeedsValues || taken[unit.Dir]:
			case unit.Err != nil:
				broken = append(broken, failed(Spec{Dir: unit.Dir, IsUnit: true}, unit.Err))
			default:
				specs, taken[unit.Dir] = append(specs, Spec{Dir: unit.Dir, IsUnit: true, placed: unit.Identity()}), true
			}
		}
	}
	for _, dir := range unitDirs {
		if !copied[dir] && !taken[dir] {
			specs = append(specs, Spec{Dir: dir, IsUnit: true})
		}
	}
	units, included, awaited := f.readAll(specs), map[string]bool{}, map[string]bool{}
	for _, unit := range units {
		for _, file := range unit.Unit.Includes {
			included[file] = true
		}
		for _, dir := range unit.Unit.Awaits {
			awaited[dir] = true
		}
	}
	return append(broken, slices.DeleteFunc(units, func(s *Stack) bool {
		isShared := included[path.Join(s.Dir, terragrunt.UnitFile)] && !s.Unit.HasOwnFiles
		return !awaited[s.Dir] && s.placed == "" && (s.Unit.Empty || s.Unit.NeedsValues || isShared)
	})...), nil
}

// addAwaited reads the units outside the searched folder that those inside depend on.
func (f *finder) addAwaited() error {
	seen := map[string]bool{}
	var pending []*Stack
	for _, stack := range f.Stacks {
		seen[stack.Dir], pending = true, append(pending, stack)
	}
	for len(pending) > 0 {
		var specs []Spec
		for _, stack := range pending {
			for _, dir := range slices.Concat(stack.Unit.Awaits, stack.Unit.Reads) {
				if !seen[dir] {
					seen[dir], specs = true, append(specs, f.unitsAt(dir)...)
				}
			}
		}
		pending = f.readAll(specs)
		for _, stack := range pending {
			f.Stacks[stack.Name(f.Root)] = stack
		}
		if len(f.Stacks) > model.MaxStacks {
			return model.ErrStacks
		}
	}
	return nil
}

// unitsAt gives the unit in a folder, or all those that a stack file there generates.
func (f *finder) unitsAt(dir string) (specs []Spec) {
	has := func(dir, name string) bool {
		_, err := f.Tree.Stat(path.Join(dir, name))
		return err == nil
	}
	if outer, _, _ := strings.Cut(dir, "/"+terragrunt.GeneratedDir+"/"); has(outer, terragrunt.StackFile) {
		if f.generated[outer] == nil {
			f.generated[outer], _, _ = f.site.Expand(f.ctx, outer, model.MaxStacks)
		}
		for _, unit := range f.generated[outer] {
			if Within(dir, unit.Dir) && unit.Err == nil && f.Stacks[Spec{Dir: unit.Dir}.Name(f.Root)] == nil {
				specs = append(specs, Spec{Dir: unit.Dir, IsUnit: true, placed: unit.Identity()})
			}
		}
	}
	if specs == nil && (has(dir, terragrunt.UnitFile) || has(dir, terragrunt.UnitFileJSON)) {
		return []Spec{{Dir: dir, IsUnit: true}}
	}
	return specs
}
