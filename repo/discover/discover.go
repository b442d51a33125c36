// Package discover finds the stacks in one version of a repository, reads each, and works out which reads whose state.
// It predicts nothing. Paths are absolute, with forward slashes.
//
// Reading records what it asks for. Another version, whether earlier or just saved, then reads again only what that touches.
package discover

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"planwalk/internal/memo"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/terragrunt"
)

// Version is one version of a repository, and all that it is read with.
type Version struct {
	Tree *files.Tree
	// Root is the folder that is searched, and Top that of the git repository around it, or else Root again.
	Root, Top string
	// Files are those under Top that match Patterns, in order.
	Files   []string
	Environ []string
	// Values are given to every root module that declares them.
	Values []config.Assignment
	Engine model.Engine
	Around config.Surroundings
	// Current is today's layout, if this is an earlier version.
	Current *Layout
	// Progress may be nil.
	Progress func(done, total int)
}

// Patterns match the names of all files that bear on which stacks there are.
var Patterns = []string{"*.tf", "*.tofu", "*.tfvars", "*.hcl", "*.tf.json", "*.tofu.json", "*.tfvars.json", "*.hcl.json", "*backend", "*.conf", "*atlantis.y*ml", "*" + SettingsFile}

// Layout is the stacks of a version.
type Layout struct {
	// Stacks are by name. Those outside the root are there only because one inside depends on them.
	Stacks map[string]*Stack
	// Links says what each stack reads, by name.
	Links map[string]*Links
	// Stray are the variable files that no stack reads.
	Stray   []string
	Notices []string

	declared declared
	folders  map[string]*folder
	read     map[string]*Stack
}

// Spec says which stack is meant, and how it is planned.
type Spec struct {
	Dir                    string
	IsUnit                 bool
	Environment, Workspace string
	// NotWorkspaces are those that have stacks of their own, where this one stands for all the rest.
	NotWorkspaces          []string
	VarFiles, BackendFiles []string
	Values                 []Value
	// BackendValues are as -backend-config takes them: NAME=VALUE.
	BackendValues []string
	// Group orders it after the stacks of every lower group.
	Group int
	// commands are the words of those that a workflow runs before its plan, and unknown names what it passes and only it can tell.
	commands [][]string
	unknown  []string
	// engine is "" unless one is declared.
	engine model.Engine
	// After names further stacks, or the folders of those, that it is applied after.
	After []string
	// several says that its folder makes other stacks too, and isAlike that one of those has the same backend and workspace.
	several, isAlike bool
	// toldApartBy names the settings of the backend that any stack of its folder is given.
	toldApartBy []string
	// placed tells apart the sources of a generated unit.
	placed string
}

// Key is the same for two specs exactly when they are.
func (s Spec) Key() string { return fmt.Sprintf("%#v", s) }

// Name is its folder, and its environment where that folder makes several stacks.
func (s Spec) Name(root string) string {
	if s.several {
		return files.Relative(root, s.Dir) + ":" + s.Environment
	}
	return files.Relative(root, s.Dir)
}

// finder is the state of one Find.
type finder struct {
	Version
	*Layout
	ctx  context.Context
	site *terragrunt.Site
	// previous may be reused where isStale is false.
	previous *Layout
	isStale  func(*files.Footprint) bool
	// byDir holds the names of the files in each folder.
	byDir map[string][]string
	// owned holds the variable and backend files under each module, and unowned those under none. above holds the folders that lead to a module.
	owned   map[string][]string
	unowned []string
	above   map[string]bool
	// assigned holds what each variable file sets.
	assigned memo.Cache[string, []config.Assignment]
	// effects holds those of each text, by its first byte.
	effects sync.Map
	// generated holds the units of the stack files that have been expanded, by the folder of each file.
	generated map[string][]*terragrunt.Placed
}

// Find lays a version out. What previous has read is reused unless isStale says otherwise; both may be nil.
func Find(ctx context.Context, v Version, previous *Layout, isStale func(*files.Footprint) bool) (*Layout, error) {
	f := &finder{
		Version: v, ctx: ctx, previous: cmp.Or(previous, &Layout{}), isStale: isStale, byDir: map[string][]string{}, generated: map[string][]*terragrunt.Placed{},
		Layout: &Layout{Stacks: map[string]*Stack{}, folders: map[string]*folder{}, read: map[string]*Stack{}},
		site:   &terragrunt.Site{Tree: v.Tree, Top: v.Top, Environ: v.Environ, Around: v.Around},
	}
	for _, file := range v.Files {
		below := strings.Split(strings.TrimPrefix(strings.TrimPrefix(file, v.Root+"/"), v.Top+"/"), "/")
		if !slices.ContainsFunc(below, func(name string) bool { return slices.Contains(loader.ToolFolders, name) }) {
			f.byDir[path.Dir(file)] = append(f.byDir[path.Dir(file)], path.Base(file))
		}
	}
	if err := f.search(v.Root); err != nil {
		return nil, err
	}
	// A state that no stack here keeps may be that of one elsewhere in the repository.
	if f.link(); v.Root != v.Top && slices.ContainsFunc(slices.Collect(maps.Values(f.Links)), func(l *Links) bool { return l.unmatched }) {
		inside, notices := f.Stacks, f.Notices
		if f.Stacks = map[string]*Stack{}; f.search(v.Top) != nil {
			clear(f.Stacks)
		}
		maps.Copy(f.Stacks, inside)
		f.Notices = notices
		f.link()
		f.keepUpstreamOf(inside)
	}
	return f.Layout, ctx.Err()
}

// ReadOne reads one stack in a version that is not laid out.
func ReadOne(ctx context.Context, v Version, spec Spec) *Stack {
	f := &finder{Version: v, Layout: &Layout{}, ctx: ctx, previous: &Layout{}, site: &terragrunt.Site{Tree: v.Tree, Top: v.Top, Environ: v.Environ, Around: v.Around}}
	return f.readStack(spec)
}

// search finds and reads the stacks under a folder, and the units that those depend on.
func (f *finder) search(scope string) error {
	declared, err := f.declarations(scope)
	if err != nil {
		return err
	}
	if scope == f.Root {
		f.declared = declared
	}
	var moduleDirs, unitDirs, stackDirs []string
	for dir, names := range config.ByName(f.byDir) {
		if !Within(scope, dir) || declared.ignores(dir) {
			continue
		}
		if slices.Contains(names, terragrunt.StackFile) {
			stackDirs = append(stackDirs, dir)
		}
		if slices.Contains(names, terragrunt.UnitFile) || slices.Contains(names, terragrunt.UnitFileJSON) {
			unitDirs = append(unitDirs, dir)
		} else if slices.ContainsFunc(names, config.IsSource) {
			moduleDirs = append(moduleDirs, dir)
		}
	}
	if len(moduleDirs)+len(unitDirs) > model.MaxStacks {
		return model.ErrStacks
	}
	units, err := f.units(unitDirs, stackDirs)
	if err != nil {
		return err
	}
	f.survey(moduleDirs)
	specs := f.markAlike(append(f.environments(f.roots(moduleDirs, units), declared.dirs()), declared.specs...))
	if len(specs)+len(units) > model.MaxStacks {
		return model.ErrStacks
	}
	for _, stack := range append(units, f.readAll(specs)...) {
		if !declared.ignores(stack.Dir) {
			f.Stacks[stack.Name(f.Root)] = stack
		}
	}
	f.findStray(scope)
	return f.addAwaited()
}

// readAll reads stacks on every core.
func (f *finder) readAll(specs []Spec) []*Stack {
	stacks := inParallel(f, specs, func(spec Spec) *Stack {
		if known := f.read[spec.Key()]; known != nil {
			return known
		}
		if old := f.previous.read[spec.Key()]; old != nil && !f.isStale(old.Footprint) {
			return old
		}
		return f.readStack(spec)
	})
	for _, stack := range stacks {
		f.read[stack.Key()] = stack
	}
	return stacks
}

func inParallel[From, To any](f *finder, list []From, work func(From) To) []To {
	var group errgroup.Group
	var done atomic.Int32
	group.SetLimit(runtime.GOMAXPROCS(0))
	results := make([]To, len(list))
	for i, item := range list {
		group.Go(func() error {
			if results[i] = work(item); f.Progress != nil {
				f.Progress(int(done.Add(1)), len(list))
			}
			return nil
		})
	}
	_ = group.Wait()
	return results
}

func (f *finder) keepUpstreamOf(inside map[string]*Stack) {
	kept := map[string]*Stack{}
	var keep func(name string)
	keep = func(name string) {
		if kept[name] == nil && f.Stacks[name] != nil {
			kept[name] = f.Stacks[name]
			for _, other := range slices.Concat(f.Links[name].DependsOn, f.Links[name].Perhaps) {
				keep(other)
			}
		}
	}
	for name := range inside {
		keep(name)
	}
	f.Stacks = kept
}

// Within reports whether a path is a folder, or lies under it.
func Within(dir, name string) bool {
	return name == dir || strings.HasPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
