package discover

import (
	"maps"
	"slices"

	"planwalk/loader/config"
	"planwalk/loader/files"
)

// IsAmongModules reports whether a relative path runs through a folder such as modules.
func IsAmongModules(dir string) bool { return moduleFolder.MatchString(dir) }

// Ignores reports whether planwalk.yaml keeps a folder out.
func (l *Layout) Ignores(dir string) bool { return l.declared.ignores(dir) }

// CallsOf lists the folders of the modules that one calls, directly or not.
func (l *Layout) CallsOf(dir string) []string {
	if found := l.folders[dir]; found != nil {
		return slices.Clone(found.calls)
	}
	return nil
}

// ModuleAt reports whether a folder has Terraform files, and whether any stack reads those.
func (l *Layout) ModuleAt(dir string) (isModule, isRead bool) {
	for _, stack := range l.Stacks {
		if stack.Dir == dir || l.folders[dir] != nil && stack.Footprint.Lists(dir) {
			return true, true
		}
	}
	return l.folders[dir] != nil, false
}

// RunsScript reports whether Terragrunt would run a script of the repository for the stack.
func (s *Stack) RunsScript() bool {
	for _, part := range s.Unit.Unread {
		if part.RunsScript {
			return true
		}
	}
	return false
}

// Unplaced is a folder of Terraform files that is not taken for a stack, and that nothing calls. It may be a root module all the same.
type Unplaced struct {
	Config    *config.Config
	Footprint *files.Footprint
}

// Unplaced lists those by folder.
func (l *Layout) Unplaced() map[string]Unplaced {
	all := map[string]Unplaced{}
	for dir, found := range l.folders {
		if found.err == nil && len(found.config.Root.Resources)+len(found.config.Root.Calls) > 0 {
			all[dir] = Unplaced{found.config, found.footprint}
		}
	}
	for _, found := range l.folders {
		for _, callee := range found.calls {
			delete(all, callee)
		}
	}
	for _, stack := range l.Stacks {
		for _, dir := range append(l.fragmentsOf(stack), stack.Dir) {
			delete(all, dir)
		}
	}
	maps.DeleteFunc(all, func(dir string, _ Unplaced) bool { _, isRead := l.ModuleAt(dir); return isRead })
	return all
}
