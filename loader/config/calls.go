package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"planwalk/loader/files"
	"planwalk/model"
)

// installedModule is an entry of the list that `init` keeps.
type installedModule struct{ Key, Source, Version, Dir string }

func (l *loading) readManifest() {
	l.installed = map[string]installedModule{}
	manifestFile := path.Join(l.modulesDir(), "modules.json")
	text, err := l.Files.ReadText(manifestFile)
	if err != nil {
		return
	}
	var manifest struct{ Modules []installedModule }
	if err := json.Unmarshal(text, &manifest); err != nil {
		l.warn(startOf(manifestFile), "Damaged list of installed modules", "%s. Run `%s init` to write it again.", err, l.Engine)
	}
	for _, module := range manifest.Modules {
		l.installed[module.Key] = module
	}
}

func (l *loading) modulesDir() string {
	return path.Join(cmp.Or(slashed(l.around.DataDir), ".terraform"), "modules")
}

// fetch has a module that is not installed appear where `init` would put it, so that path.module is the same for every version.
func (l *loading) fetch(call *Call, key string) error {
	fetched, err := l.around.Fetch(call.Source, call.Version)
	if err == nil {
		place := path.Join(l.modulesDir(), key)
		l.Files = l.Files.Mounted(place, fetched.Package)
		l.installed[key] = installedModule{Key: key, Dir: path.Join(place, files.Relative(fetched.Package, fetched.Dir))}
	}
	return err
}

// extent is the size of a module with all that it calls. A few small files can call each other into billions of blocks.
type extent struct{ blocks, depth int }

var (
	errModuleDepth = &model.LimitError{Limit: fmt.Sprintf("modules %d deep", model.MaxModuleDepth)}
	errBlockCount  = &model.LimitError{Limit: "200,000 blocks, counting a module's once for each call"}
)

func (l *loading) loadCalls(caller *decoder, key string) {
	module := caller.module
	folder, _ := l.Files.Stat(module.Dir)
	l.callers = append(l.callers, folder)
	defer func() { l.callers = l.callers[:len(l.callers)-1] }()

	for name, call := range ByName(module.Calls) {
		if dir, _ := l.folderOf(module, call, keyOf(key, name)); dir != "" {
			l.reserve(dir)
		}
	}
	total := extent{blocks: 1 + len(module.Resources) + len(module.Variables) + len(module.Locals) + len(module.Outputs)}
	for name, call := range ByName(module.Calls) {
		if len(l.callers) <= model.MaxModuleDepth && l.refusal == nil {
			l.loadCall(caller, call, keyOf(key, name))
		}
		inner := l.extents[call.Module]
		total = extent{total.blocks + inner.blocks, max(total.depth, inner.depth+1)}
		switch {
		case l.refusal != nil:
		case total.depth > model.MaxModuleDepth:
			l.refusal = fmt.Errorf("%s: %w", call.Range, errModuleDepth)
		case total.blocks > model.MaxInstances && call.Module != nil:
			l.refusal = fmt.Errorf("%s: %w", call.Range, errBlockCount)
		}
	}
	l.extents[module] = total
}

// folderOf finds where a call's module is. The folder is "" if the module is neither local nor installed as the call names it.
func (l *loading) folderOf(caller *Module, call *Call, key string) (dir string, local bool) {
	installed, isInstalled := l.installed[key]
	switch {
	case isLocal(call.Source):
		// `init` follows links, so "../b" in a module that is a link to ../shared/a means ../shared/b.
		written := path.Join(caller.Dir, slashed(call.Source))
		if dir = l.Files.Resolve(written); l.Files.LeavesOut(dir) { // A wrapper copies what a link leads to.
			dir = written
		}
		if l.Files.HasNoLinks() && isInstalled && path.Clean(slashed(installed.Source)) == path.Clean(slashed(call.Source)) {
			dir = path.Clean(slashed(installed.Dir))
		}
		return dir, true
	case isInstalled && installed.serves(call):
		return path.Clean(slashed(installed.Dir)), false
	}
	return "", false
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isLocal(source string) bool {
	first, _, _ := strings.Cut(slashed(source), "/")
	return first == "." || first == ".."
}

func keyOf(callerKey, name string) string { return strings.TrimPrefix(callerKey+"."+name, ".") }

func (l *loading) loadCall(caller *decoder, call *Call, key string) {
	dir, local := l.folderOf(caller.module, call, key)
	missing := func(why Absence) {
		call.Missing, call.Remedy = why, l.installing()
	}
	if dir == "" && l.around.Fetch != nil && !call.computed {
		if err := l.fetch(call, key); err != nil {
			call.Missing, call.Remedy = Absence{Kind: FetchFailed}, strings.TrimSuffix(err.Error(), ".")+"."
			return
		}
		dir, _ = l.folderOf(caller.module, call, key)
	}
	if dir == "" {
		switch installed, stale := l.installed[key]; {
		case stale:
			missing(Absence{InstalledOtherwise, strings.TrimSpace(installed.Source + " " + installed.Version)})
		case call.computed:
			missing(Absence{Kind: SourceUnknown})
		default:
			missing(Absence{Kind: NotInstalled})
		}
		return
	}
	folder, err := l.Files.Stat(dir)
	if err == nil && l.isCaller(dir, folder) {
		call.Missing, call.Remedy = Absence{Kind: CallsItself}, "Correct its source."
		l.Broken = true
		l.fail(call.Range, "Module calls itself", "The source %q leads back to a module that is being read, so it would never end.", call.Source)
		return
	}
	call.Module, err = l.module(dir, key, caller, call)
	switch {
	case err == nil:
	case errors.Is(err, files.ErrNotAtHand):
		call.Missing, call.Remedy = Absence{Kind: PinnedElsewhere}, "Run `git submodule update --init`, and fetch in the submodule."
	case local:
		call.Missing, call.Remedy = Absence{Kind: UnreadableFolder}, "Correct its source."
		l.fail(call.Range, "Unreadable module directory", "%s. A local source is a path from the folder of the calling module.", err)
		l.Diagnostics[len(l.Diagnostics)-1].Extra = files.Missing{Path: l.Files.Place(dir), IsModule: true}
	default:
		missing(Absence{Kind: Uninstalled})
	}
}

// installing is the remedy for a module that is not installed. Among many stacks, `init` would have to be run in each.
func (l *loading) installing() string {
	if l.around.Parsed != nil {
		return fmt.Sprintf("Pass --fetch-modules, or run `%s init -backend=false`, which installs it.", l.Engine)
	}
	return fmt.Sprintf("Run `%s init -backend=false`, which installs it.", l.Engine)
}

// isCaller reports whether a folder is one whose calls are being followed, under this name or through a link.
func (l *loading) isCaller(dir string, folder fs.FileInfo) bool {
	return l.begun[dir] && l.modules[dir] == nil ||
		slices.ContainsFunc(l.callers, func(caller fs.FileInfo) bool { return os.SameFile(caller, folder) })
}
