package discover

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"sync"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// folder is a folder of Terraform files, read as if it were a root module.
type folder struct {
	config    *config.Config
	err       error
	footprint *files.Footprint
	// calls are the folders of all the modules that it calls, directly or not.
	calls []string
	// wasRun says that it holds a state, or what `init` leaves of a backend.
	wasRun bool
	// workspaces are those that have a local state.
	workspaces []string
	named      func() namedWorkspaces
}

func (f *finder) survey(dirs []string) {
	for i, found := range inParallel(f, dirs, f.folder) {
		f.folders[dirs[i]] = found
	}
}

func (f *finder) folder(dir string) *folder {
	if known := f.folders[dir]; known != nil {
		return known
	}
	if old := f.previous.folders[dir]; old != nil && !f.isStale(old.footprint) {
		return old
	}
	found, around := &folder{footprint: &files.Footprint{}}, f.Around
	tree := f.Tree.At(dir).Recording(found.footprint)
	around.Fetch = nil // It may turn out to be no stack.
	found.config, found.err = f.load(tree, around)
	if found.named = sync.OnceValue(func() namedWorkspaces { return findWorkspaces(f.ctx, found.config) }); found.err != nil {
		return found
	}
	for address, module := range found.config.Modules() {
		if !address.IsRoot() {
			found.calls = append(found.calls, tree.Abs(module.Dir))
		}
	}
	for _, name := range []string{stateFile, ".terraform/" + stateFile} {
		_, err := tree.Stat(name)
		found.wasRun = found.wasRun || err == nil
	}
	entries, _ := tree.ReadDir(stateFile + ".d")
	for _, entry := range entries {
		if entry.IsDir() {
			found.workspaces = append(found.workspaces, entry.Name())
		}
	}
	return found
}

func (v Version) load(tree *files.Tree, around config.Surroundings) (c *config.Config, err error) {
	defer survive(&err)
	engine := v.Engine
	if found := config.EngineOf(tree); engine == "" {
		engine = found
	}
	if c, err = config.Load(tree, engine, around); errors.Is(err, config.ErrNoFiles) && config.EngineOf(tree) == model.Tofu {
		err = errors.New("it is written for OpenTofu. Pass --engine tofu")
	}
	return c, err
}

// moduleFolder matches a path that runs through a folder such as modules, _modules or shared-modules.
var moduleFolder = regexp.MustCompile(`(^|/)([^/]*[-_.])?modules?(/|$)`)

// roots tells the root modules from those that are only called.
func (f *finder) roots(dirs []string, units []*Stack) []string {
	called := map[string]bool{}
	for _, dir := range dirs {
		for _, callee := range f.folders[dir].calls {
			called[callee] = true
		}
	}
	wrapped := map[string]bool{}
	for _, unit := range units {
		wrapped[unit.Unit.ModuleDir] = true
		for _, dir := range f.fragmentsOf(unit) {
			called[dir] = true
		}
		if unit.Config != nil {
			for _, module := range unit.Config.Modules() {
				called[unit.Config.Files.Abs(module.Dir)] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		found, amongModules := f.folders[dir], moduleFolder.MatchString(files.Relative(f.Root, dir))
		if found.err != nil {
			return called[dir] || errors.Is(found.err, config.ErrNoFiles)
		}
		root := found.config.Root
		switch backend := root.Backend; {
		case wrapped[dir]:
			return true
		case found.wasRun || found.workspaces != nil || backend != nil && len(backend.Body.Attributes)+len(backend.Body.Blocks) > 0:
			return false
		case called[dir]:
			return true
		case backend != nil:
			return amongModules && len(units) > 0 // Terragrunt fills such a block in.
		case amongModules && len(found.config.Values) == 0:
			return true
		}
		return !f.standsAlone(dir, found.config)
	})
}

// fragmentsOf lists the folders whose HCL a unit reads, as it may with file() to generate it into its module.
func (l *Layout) fragmentsOf(unit *Stack) (dirs []string) {
	if !unit.IsUnit {
		return nil
	}
	for name := range unit.Footprint.Paths() {
		if found := l.folders[path.Dir(name)]; found != nil && config.IsSource(path.Base(name)) && !found.wasRun && found.backend() == "" {
			dirs = append(dirs, path.Dir(name))
		}
	}
	return dirs
}

// standsAlone reports whether a module that nothing calls has something to apply, and can be given all that it needs.
func (f *finder) standsAlone(dir string, c *config.Config) bool {
	root := c.Root
	if c.Broken {
		return true
	}
	if len(root.Resources)+len(root.Calls)+len(root.Outputs) == 0 {
		return false
	}
	for _, provider := range root.Providers {
		if len(provider.Body.Attributes)+len(provider.Body.Blocks) > 0 || provider.Alias == "" {
			return true
		}
	}
	for _, variable := range root.Variables {
		if variable.Default == nil {
			return len(c.Values) > 0 || len(f.ownFiles(dir)) > 0
		}
	}
	return true
}
