package discover

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"planwalk/internal/parallel"
	"planwalk/loader/config"
	"planwalk/loader/files"
)

var (
	// sharedName matches a variable file that is for every environment.
	sharedName = regexp.MustCompile(`^_?(common|shared|globals?|defaults?|base|all|secrets?)$`)
	// plainName matches one that is named for what it is, so that its folder names the environment.
	plainName = regexp.MustCompile(`^(terraform|variables|vars|values|inputs|main|env|config|backend|state|)$`)
	// sampleName matches one that is not meant to be used as it is.
	sampleName = regexp.MustCompile(`(^|[-_.])(examples?|samples?|templates?|dist)([-_.]|$)`)
	// affixes are the parts of a name that say what kind of file it is, and backendAffixes those of a backend file's.
	affixes        = regexp.MustCompile(`^(terraform|variables|vars|env|config)[-_.]|[-_.](vars|auto)$`)
	backendAffixes = regexp.MustCompile(`^backend([-_]config)?[-_.]|[-_.](backend([-_]config)?|s3|gcs|azurerm|http|remote|local|consul|pg)$`)
	backendName    = regexp.MustCompile(`^backends?([-_]configs?)?/|/(.*[-_.])?backend([-_.].*)?\.\w+$`)
	testFolder     = regexp.MustCompile(`(^|/)(tests?|examples?)(/|$)`)
)

func (f *finder) isVariableFile(name string) bool {
	return path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars" && !f.isBackendFile(name)
}

// isBackendFile goes by the name, and where that leaves it open, as mobile-backend.tfvars does, by what the file sets.
func (f *finder) isBackendFile(name string) bool {
	switch path.Ext(name) {
	case ".tfbackend", ".backend":
		return true
	case ".hcl", ".conf", ".tfvars":
		return backendName.MatchString(path.Join(path.Base(path.Dir(name)), path.Base(name))) && slices.ContainsFunc(f.assignedBy(name), func(a config.Assignment) bool {
			return namesState(a.Name)
		})
	}
	return false
}

func (f *finder) assignedBy(file string) []config.Assignment {
	return f.assigned.Get(file, func() []config.Assignment { return assignedIn(f.Tree, file) })
}

// stem is a file's name without all that tells its kind: "prod" of prod.s3.tfbackend and of backend-prod.hcl.
func (f *finder) stem(name string) string {
	if f.isBackendFile(name) {
		return backendAffixes.ReplaceAllString(stem(name), "")
	}
	return stem(name)
}

func stem(name string) string {
	base := strings.TrimSuffix(path.Base(name), ".json")
	return affixes.ReplaceAllString(strings.TrimSuffix(base, path.Ext(base)), "")
}

// loose is a variable file or a backend file, with the environment that its path names. That is "" for one that all share.
type loose struct{ file, environment string }

// ownFiles lists the variable and backend files in a root module's folder, and in those below it that hold no module.
func (f *finder) ownFiles(root string) (found []loose) {
	if f.owned == nil {
		f.owned = map[string][]string{}
		for dir, names := range config.ByName(f.byDir) {
			owner := dir
			for !f.holdsModule(owner) && Within(f.Top, path.Dir(owner)) && owner != path.Dir(owner) {
				owner = path.Dir(owner)
			}
			for _, name := range names {
				if file := path.Join(dir, name); (f.isVariableFile(file) || f.isBackendFile(file)) && !sampleName.MatchString(name) {
					if f.holdsModule(owner) {
						f.owned[owner] = append(f.owned[owner], file)
					} else {
						f.unowned = append(f.unowned, file)
					}
				}
			}
		}
	}
	for _, file := range f.owned[root] {
		name, dir := f.stem(file), path.Dir(file)
		isAutomatic := strings.Contains(file, ".auto.tfvars") || strings.HasPrefix(path.Base(file), "terraform.tfvars")
		switch inside := files.Relative(root, dir); {
		case dir == root && isAutomatic, testFolder.MatchString(inside) && !plainName.MatchString(name):
		case dir != root && (plainName.MatchString(name) || f.hasNamesake(root, file)):
			found = append(found, loose{file, path.Base(dir)})
		case sharedName.MatchString(name) || plainName.MatchString(name):
			found = append(found, loose{file, ""})
		default:
			found = append(found, loose{file, name})
		}
	}
	return found
}

// holdsModule is false for a folder that only declares variables for others, as one beside the variable files may.
func (f *finder) holdsModule(dir string) bool {
	if found := f.folders[dir]; found != nil && found.config != nil {
		root := found.config.Root
		return len(root.Resources)+len(root.Calls)+len(root.Outputs) > 0 || root.Backend != nil || found.config.Broken
	}
	return slices.ContainsFunc(f.byDir[dir], func(name string) bool { return config.IsSource(name) || strings.HasPrefix(name, "terragrunt.") })
}

// hasNamesake reports whether a folder beside a file's has a file of the same name, as in prod/network.tfvars and dev/network.tfvars.
func (f *finder) hasNamesake(root, file string) bool {
	return slices.ContainsFunc(f.owned[root], func(other string) bool {
		return other != file && path.Base(other) == path.Base(file) && path.Dir(path.Dir(other)) == path.Dir(path.Dir(file)) && f.isBackendFile(other) == f.isBackendFile(file)
	})
}

// outsideFiles sorts the files that lie in no module by the root modules that they are for:
//
//	variables/prod/vpc.tfvars   is for prod, and for the nearest root module in a folder named vpc
//	variables/vpc/prod.tfvars   is too
//	variables/prod/common.tfvars   goes with those
//	variables/prod.tfvars       is for each root module beside variables that declares most of what it sets
func (f *finder) outsideFiles(roots []string) map[string][]loose {
	named, found := map[string][]string{}, map[string][]loose{}
	for _, root := range roots {
		named[path.Base(root)] = append(named[path.Base(root)], root)
	}
	var rest []string
	claimedDirs := map[string]bool{}
	for _, file := range f.unowned {
		name, dir := f.stem(file), path.Base(path.Dir(file))
		environment, candidates := dir, named[name]
		if candidates == nil {
			environment, candidates = name, named[dir]
		}
		if candidates != nil && plainName.MatchString(environment) {
			environment = path.Base(path.Dir(path.Dir(file)))
		} else if sharedName.MatchString(environment) {
			environment = ""
		}
		if candidates == nil {
			rest = append(rest, file)
			continue
		}
		root := slices.MinFunc(candidates, func(a, b string) int {
			return cmp.Compare(strings.Count(files.Relative(path.Dir(file), a), "../"), strings.Count(files.Relative(path.Dir(file), b), "../"))
		})
		found[root], claimedDirs[path.Dir(file)] = append(found[root], loose{file, environment}), true
	}
	for _, root := range roots {
		byName := len(found[root]) > 0
		for _, file := range rest {
			dir, name := path.Dir(file), f.stem(file)
			isBeside := slices.ContainsFunc(found[root], func(l loose) bool { return path.Dir(l.file) == dir })
			switch {
			case isBeside && sharedName.MatchString(name):
				found[root] = append(found[root], loose{file, path.Base(dir)})
			case byName || f.isBackendFile(file) || !f.fits(root, file):
			case (sharedName.MatchString(name) && claimedDirs[dir] || plainName.MatchString(name)) && Within(path.Dir(path.Dir(dir)), root) && !Within(dir, root):
				if f.lacksValues(root) {
					found[root] = append(found[root], loose{file, path.Base(dir)})
				}
			case claimedDirs[dir] || !Within(path.Dir(dir), root) || !Within(dir, root) && f.leadsToModules(dir):
			case sharedName.MatchString(name) || plainName.MatchString(name):
				found[root] = append(found[root], loose{file, ""})
			default:
				found[root] = append(found[root], loose{file, name})
			}
		}
	}
	return found
}

// leadsToModules reports whether there is a module anywhere under a folder, so that its files are for those.
func (f *finder) leadsToModules(dir string) bool {
	if f.above == nil {
		f.above = map[string]bool{}
		for inner := range f.folders {
			for isModule := f.holdsModule(inner); isModule && !f.above[inner]; inner = path.Dir(inner) {
				f.above[inner] = true
			}
		}
	}
	return f.above[dir]
}

func (f *finder) lacksValues(root string) bool {
	c := f.folders[root].config
	for name, variable := range c.Root.Variables {
		if variable.Default == nil && !slices.ContainsFunc(c.Values, func(a config.Assignment) bool { return a.Name == name }) {
			return true
		}
	}
	return false
}

// fits reports whether a root module declares most of what a variable file sets.
func (f *finder) fits(root, file string) bool {
	c := f.folders[root].config
	if c == nil {
		return false
	}
	return declaresMost(c, f.assignedBy(file))
}

// MayBeFor reports whether a variable file that no stack reads may be meant for one.
func MayBeFor(s *Stack, tree *files.Tree, file string) bool {
	return s.Config != nil && !s.IsUnit && declaresMost(s.Config, assignedIn(tree, file))
}

func assignedIn(tree *files.Tree, file string) []config.Assignment {
	text, _ := tree.ReadText(file)
	return config.ParseValues(file, text)
}

func declaresMost(c *config.Config, names []config.Assignment) bool {
	declared := 0
	for _, assignment := range names {
		if c.Root.Variables[assignment.Name] != nil {
			declared++
		}
	}
	return 2*declared > len(names)
}

// environments gives the stacks of each root module, but for those in the folders that are declared.
func (f *finder) environments(roots []string, declared map[string]bool) (specs []Spec) {
	f.owned, f.unowned, f.above = nil, nil, nil
	f.ownFiles("")
	outside := f.outsideFiles(roots)
	parallel.Map(roots, func(root string) (named namedWorkspaces) { // That evaluates locals, so it is done beforehand, on every core.
		if found := f.folders[root]; found.err == nil && !declared[root] && !found.wasRun && outside[root] == nil && f.owned[root] == nil {
			named = found.named()
		}
		return named
	})
	for _, root := range roots {
		if !declared[root] {
			specs = append(specs, f.environmentsOf(root, append(outside[root], f.ownFiles(root)...))...)
		}
	}
	return specs
}

func (f *finder) environmentsOf(root string, all []loose) (specs []Spec) {
	found, names := f.folders[root], map[string]bool{}
	for _, one := range all {
		names[one.environment] = true
	}
	for _, workspace := range found.workspaces {
		names[workspace] = true
	}
	if delete(names, ""); len(names) == 0 {
		names[""] = true
	} else if _, err := f.Tree.Stat(path.Join(root, stateFile)); found.workspaces != nil && err == nil {
		names[defaultWorkspace] = true
	}
	slices.SortStableFunc(all, func(a, b loose) int { return cmp.Compare(precedence(a), precedence(b)) })
	for _, name := range slices.Sorted(maps.Keys(names)) {
		spec := Spec{Dir: root, Environment: name, several: len(names) > 1}
		for _, one := range all {
			switch {
			case one.environment != name && one.environment != "":
			case f.isBackendFile(one.file):
				spec.BackendFiles = append(spec.BackendFiles, one.file)
			default:
				spec.VarFiles = append(spec.VarFiles, one.file)
			}
		}
		if slices.Contains(found.workspaces, name) || name != "" && spec.BackendFiles == nil && readsWorkspace(found.config) {
			spec.Workspace = name
		}
		specs = append(specs, spec)
	}
	if names[""] && !found.wasRun {
		return f.inWorkspaces(specs[0])
	}
	return specs
}

// precedence puts the files that all environments share first, so that an environment's own outrank them.
func precedence(l loose) int {
	switch {
	case l.environment == "":
		return 0
	case sharedName.MatchString(stem(l.file)):
		return 1
	}
	return 2
}

func readsWorkspace(c *config.Config) bool {
	return c != nil && slices.ContainsFunc(slices.Collect(maps.Values(c.Sources)), func(text []byte) bool {
		return bytes.Contains(text, []byte("terraform.workspace")) || bytes.Contains(text, []byte("tofu.workspace"))
	})
}

// findStray lists the variable files that no stack reads.
func (f *finder) findStray(scope string) {
	used := map[string]bool{}
	for _, stack := range f.Stacks {
		if stack.Config != nil {
			for name := range stack.Config.Sources {
				used[path.Join(stack.Dir, name)] = true
			}
		}
	}
	f.Stray = nil
	for _, file := range slices.Concat(f.unowned, slices.Concat(slices.Collect(maps.Values(f.owned))...)) {
		if f.isVariableFile(file) && !used[file] && (Within(scope, file) || slices.Contains(f.unowned, file)) {
			f.Stray = append(f.Stray, file)
		}
	}
	slices.Sort(f.Stray)
}
