package repo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/discover"
	"planwalk/repo/stackset"
	"planwalk/repo/terragrunt"
)

// This file accounts for the edited files that no stack has read. Each is shown not to matter, or is a gap.

var (
	// forShow matches what nobody applies: examples, tests, and the patterns that new stacks are copied from.
	forShow = regexp.MustCompile(`(?i)(^|/)([._]?(examples?|samples?|tests?|testdata|fixtures?|docs?|boilerplate|skeleton)/|([^/]*[-_.])?(example|sample)\.tfvars$)`)
	// isPinned matches a version or a commit, as against a branch.
	isPinned    = regexp.MustCompile(`^([0-9a-f]{7,64}|(.*[-/_@])?v?\d+(\.\d+)+([-+].*)?|v\d+)$`)
	backendFile = regexp.MustCompile(`(\.tfbackend|backend[^/]*\.(hcl|conf)|backends?(-configs?)?/[^/]+\.(hcl|conf))$`)
)

func isCode(name string) bool {
	base := path.Base(name)
	return config.IsSource(base) || base == terragrunt.UnitFile || base == terragrunt.UnitFileJSON || base == terragrunt.StackFile
}

func isValues(name string) bool { return path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars" }

// unreadEdits lists the edited files that no stack has read so far, in either version.
func (r *round) unreadEdits() []string {
	if r.was == nil {
		return nil
	}
	unread := maps.Clone(r.edits.changed)
	for _, version := range []*discover.Layout{r.now, r.was} {
		for name, stack := range version.Stacks {
			if len(unread) > 0 && (version == r.now || stack != r.now.Stacks[name]) {
				r.edits.strike(unread, stack.Footprint)
			}
		}
	}
	return slices.Sorted(maps.Keys(unread))
}

// isAside reports whether a file is where no stack is looked for, or where nothing is applied.
func (r *round) isAside(name string) bool {
	below := files.Relative(r.version.Root, name)
	return !discover.Within(r.version.Root, name) || r.now.Ignores(path.Dir(name)) || forShow.MatchString(below) || files.IsHousekeeping(below) ||
		slices.ContainsFunc(strings.Split(below, "/"), func(folder string) bool { return slices.Contains(files.ToolFolders, folder) })
}

// unaccounted gives the gaps of the edits that may be to something which is applied, by folder.
func (r *round) unaccounted() map[string][]model.Gap {
	gaps := map[string][]model.Gap{}
	add := func(name string, gap model.Gap) {
		dir := path.Dir(name)
		if gap.Subject, gap.Hides = display.Safe(files.Relative(r.version.Root, name)), model.AnyVerb; r.edits.appeared[dir] && r.edits.added[name] && isCode(name) {
			gap.Hides = model.Creates
		}
		gaps[dir] = append(gaps[dir], gap)
	}
	for _, name := range r.edits.leftOut {
		if !r.isAside(name) {
			add(name, model.Gap{Kind: model.GapFile, Detail: "it has changed, and the sparse checkout leaves it out", Next: "Check it out with `git sparse-checkout add`."})
		}
	}
	for _, name := range r.unreadEdits() {
		if r.isAside(name) || discover.IsAmongModules(files.Relative(r.version.Root, path.Dir(name))) || r.isFetched(name) {
			continue
		}
		gap := model.Gap{Kind: model.GapStack, Detail: "it has changed, and no stack reads it", Next: declareIt}
		switch {
		case isValues(name) && r.isTried(name):
			continue
		case isValues(name):
			gap.Kind = model.GapVariableFile
		case !isCode(name) && !backendFile.MatchString(files.Relative(r.version.Root, name)) && !r.isOfUnknownStack(name):
			continue
		}
		if r.matters(name) {
			add(name, gap)
		}
	}
	for dir, unplaced := range r.now.Unplaced() {
		if main := path.Join(dir, "main.tf"); gaps[dir] != nil || r.isAside(main) || discover.IsAmongModules(files.Relative(r.version.Root, dir)) || r.isFetched(main) {
			continue
		}
		if name := r.editFor(unplaced); name != "" {
			gaps[dir] = []model.Gap{{
				Kind: model.GapStack, Subject: display.Safe(files.Relative(r.version.Root, name)), Hides: model.AnyVerb, Next: declareIt,
				Detail: "it has changed, and this folder reads it but is not known to be a stack",
			}}
		} else if name := r.changingUpstream(dir); name != "" {
			gaps[dir] = []model.Gap{{
				Kind: model.GapStack, Subject: display.Safe(name), Hides: model.AnyVerb, Next: declareIt,
				Detail: "its outputs may change, and this folder may read them but is not known to be a stack",
			}}
		}
	}
	return gaps
}

const declareIt = "Declare the stack in planwalk.yaml, or ignore the folder there."

// editFor finds an edit to a module that a folder calls, to a file within one, or to a file that one names.
func (r *round) editFor(u discover.Unplaced) string {
	unread := maps.Clone(r.edits.changed)
	r.edits.strike(unread, u.Footprint)
	for name := range config.ByName(r.edits.changed) {
		isRead, owner := !unread[name], r.moduleAround(name)
		for source := range u.Config.Sources {
			isRead = isRead || path.Dir(u.Config.Files.Abs(source)) == owner && !files.IsInert(name)
		}
		if mentions(u.Config, name) || isRead && r.matters(name) {
			return name
		}
	}
	return ""
}

// mentions reports whether a configuration spells a file's name. Every folder has a main.tf and a README.md, so those need their folder too.
func mentions(c *config.Config, name string) bool {
	spelling := path.Base(name)
	if files.IsInert(name) {
		spelling = path.Join(path.Base(path.Dir(name)), spelling) + `"`
	}
	return c != nil && slices.ContainsFunc(slices.Collect(maps.Values(c.Sources)), func(text []byte) bool { return bytes.Contains(text, []byte(spelling)) })
}

// isTried reports whether some stack is predicted with a variable file, to see what that would do.
func (r *round) isTried(name string) bool {
	for _, m := range r.members {
		if slices.Contains(m.stray, files.Relative(m.now.Dir, name)) {
			return true
		}
	}
	return false
}

// isOfUnknownStack reports whether a file lies with Terraform files that no stack reads, or is a submodule or a link that holds some.
func (r *round) isOfUnknownStack(name string) bool {
	if info, err := r.version.Tree.Stat(name); err == nil && info.IsDir() {
		inside, _ := walk(r.ctx, r.version.Tree.At(name))
		return slices.ContainsFunc(inside, func(file string) bool { return isCode(file) && !forShow.MatchString(file) })
	}
	dir := r.moduleAround(name)
	isModule, isRead := r.now.ModuleAt(dir)
	return isModule && !isRead && (dir != r.version.Root || dir == path.Dir(name) && path.Ext(name) == ".hcl")
}

// moduleAround is the nearest folder with Terraform files that holds a file, or "".
func (r *round) moduleAround(name string) string {
	for dir := path.Dir(name); discover.Within(r.version.Root, dir) && dir != path.Dir(dir); dir = path.Dir(dir) {
		if isModule, _ := r.now.ModuleAt(dir); isModule {
			return dir
		}
	}
	return ""
}

// changingUpstream names a stack whose outputs may change, and whose state a folder reads. A state that cannot be placed may be any stack's.
func (r *round) changingUpstream(dir string) string {
	var changing []string
	for name, m := range config.ByName(r.members) {
		if m.outputsChange() {
			changing = append(changing, name)
		}
	}
	if changing == nil {
		return ""
	}
	reader := discover.ReadOne(r.ctx, r.version, discover.Spec{Dir: dir})
	for _, read := range reader.Reads {
		if name := cmp.Or(discover.NewIndex(r.now.Stacks).Match(reader, read.Place).Name, changing[0]); slices.Contains(changing, name) {
			return name
		}
	}
	return ""
}

// matters reports whether an edit is to more than comments, layout, descriptions and locals that nothing reads.
func (r *round) matters(name string) bool {
	return !config.SameMeaning(r.version.Tree, r.before.tree, name)
}

// ownSource is a module that a stack fetches from the repository that it is in itself, or may.
type ownSource struct {
	call *config.Call
	terragrunt.Folder
	ref string
	// isUnsure says that the source is not known, and that this is one of its values.
	isUnsure bool
}

// ownSources finds those by the folder after "//", and by the name of the origin if there is one.
func (r *round) ownSources(s *discover.Stack) (found []ownSource) {
	if s.Config == nil {
		return nil
	}
	for _, folder := range s.Unit.MayBeFrom {
		found = append(found, ownSource{call: s.Config.Root.Calls[terragrunt.SourceCall], Folder: folder, isUnsure: true})
	}
	for _, module := range s.Config.Modules() {
		for _, call := range config.ByName(module.Calls) {
			address, query, _ := strings.Cut(call.Source, "?")
			at := strings.LastIndex(address, "//")
			if at < 1 || address[at-1] == ':' || address[0] == '.' || address[0] == '/' || call.Version != "" {
				continue
			}
			if origin := r.origin(); origin == "" || strings.EqualFold(origin, repositoryName(address[:at])) {
				values, _ := url.ParseQuery(query)
				found = append(found, ownSource{call: call, Folder: terragrunt.Folder{Dir: path.Join(r.version.Top, address[at+2:])}, ref: values.Get("ref")})
			}
		}
	}
	return found
}

// top is the folder in which the source's own examples and tests are told by their names.
func (s ownSource) top(root string) string {
	if s.OrBelow {
		return root
	}
	return s.Dir
}

func repositoryName(address string) string {
	return strings.TrimSuffix(address[strings.LastIndexAny(address, "/:")+1:], ".git")
}

func (r *round) holds(source ownSource, name string) bool {
	if source.OrBelow { // A module there may call any other.
		return r.moduleAround(name) != "" && (source.Dir == "" || discover.Within(source.Dir, name) || discover.IsAmongModules(files.Relative(r.version.Root, path.Dir(name))))
	}
	return slices.ContainsFunc(append(r.now.CallsOf(source.Dir), source.Dir), func(dir string) bool { return discover.Within(dir, name) })
}

// isFetched reports whether stacks get a file through git. They then have a gap if the edit can reach them.
func (r *round) isFetched(name string) bool {
	for _, stack := range r.now.Stacks {
		if slices.ContainsFunc(r.ownSources(stack), func(source ownSource) bool { return r.holds(source, name) }) {
			return true
		}
	}
	return false
}

// movingSources are the gaps of the modules that a stack will get with the edits, once those are merged.
//
//	source = "git::https://example.com/infra.git//modules/queue?ref=main"
func (r *round) movingSources(s *discover.Stack) (gaps []model.Gap) {
	for _, source := range r.ownSources(s) {
		if isPinned.MatchString(source.ref) {
			continue
		}
		for name := range config.ByName(r.edits.changed) {
			if below := files.Relative(source.top(r.version.Root), name); r.holds(source, name) && !files.IsHousekeeping(below) && !forShow.MatchString(below) && r.matters(name) {
				gap := model.Gap{
					Kind: model.GapStack, Subject: display.Safe(files.Relative(r.version.Root, name)), Range: source.call.Range, Hides: model.AnyVerb,
					Detail: "it has changed, and this stack fetches it from a branch of this repository", Next: "Call the module by its path, or pin it to a tag.",
				}
				if source.isUnsure {
					gap.Detail, gap.Next = "it has changed, and may be part of this unit's source, which is not known", source.call.Remedy
				}
				gaps = append(gaps, gap)
				break
			}
		}
	}
	return gaps
}

// withUnaccounted lists each folder with such gaps among the stacks, since it may be one.
func (r *round) withUnaccounted(shown []*stackset.Stack) []*stackset.Stack {
	for dir, gaps := range config.ByName(r.unaccounted()) {
		name := files.Relative(r.version.Root, dir)
		at := slices.IndexFunc(shown, func(s *stackset.Stack) bool { return s.Dir == name })
		if at >= 0 {
			shown[at].Lacks, shown[at].Reached = append(shown[at].Lacks, gaps...), true
			continue
		}
		shown = append(shown, &stackset.Stack{Name: name, Dir: name, Lacks: gaps, Evaluate: func() (*analysis.Analysis, error) {
			return nil, errors.New("this folder is not known to be a stack. " + gaps[0].Next)
		}})
	}
	return shown
}

// Beyond gives the gaps of a root module that is evaluated alone: what the change does to the stacks below it, and to modules that it fetches.
func Beyond(ctx context.Context, request Request) (gaps []model.Gap) {
	r, err := newRepository(ctx, request)
	if err != nil {
		return nil // Reading the folder meets the same fault, and reports it.
	}
	defer r.Close()
	if r.findEarlier() != nil || r.before.tree == nil {
		return nil
	}
	root := r.version.Root
	own := discover.ReadOne(ctx, r.version, discover.Spec{Dir: root})
	alone := r.newRound(&discover.Layout{}, nil, nil)
	names, _ := r.list(ctx)
	if alone.edits, err = r.before.edits(ctx, r); err != nil || own.Config == nil {
		return nil
	}
	isBelow := func(name string) bool {
		return isCode(name) && path.Dir(name) != root && !alone.isAside(name) && own.Config.Sources[files.Relative(root, name)] == nil
	}
	if gaps = alone.movingSources(own); !slices.ContainsFunc(slices.Concat(names, slices.Collect(maps.Keys(alone.edits.changed)), alone.edits.leftOut), isBelow) {
		return gaps
	}
	now, was, edits, err := r.layOut(ctx, func(string, int, int) {})
	if err != nil {
		return append(gaps, model.Gap{Kind: model.GapStack, Subject: "the stacks below", Detail: err.Error(), Next: "Put that right, and run planwalk again.", Hides: model.AnyVerb})
	} else if was == nil {
		return gaps
	}
	return append(gaps, r.newRound(now, was, edits).reachedBelow(own)...)
}

// reachedBelow has a gap for each folder under a root module that the change may reach.
func (r *round) reachedBelow(own *discover.Stack) (gaps []model.Gap) {
	root, reached := r.version.Root, map[string]bool{}
	others, changed := maps.Clone(r.edits.changed), slices.Collect(maps.Keys(r.edits.changed))
	maps.DeleteFunc(others, func(name string, _ bool) bool {
		return files.IsHousekeeping(files.Relative(root, name)) || !r.matters(name)
	})
	hasData := slices.ContainsFunc(slices.Collect(maps.Keys(others)), func(name string) bool { return !files.IsInert(name) })
	for _, version := range []*discover.Layout{r.now, r.was} {
		for name, stack := range version.Stacks {
			left := maps.Clone(others)
			r.edits.strike(left, stack.Footprint)
			isStray := slices.ContainsFunc(r.now.Stray, func(file string) bool { return others[file] && discover.MayBeFor(stack, r.version.Tree, file) })
			readsEdit := stack.ReadsFiles && (hasData || slices.ContainsFunc(changed, func(file string) bool { return mentions(stack.Config, file) }))
			if len(left) < len(others) || readsEdit || r.edits.mayRepin(stack) || hasData && stack.RunsScript() || isStray || r.was.Stacks[name] == nil || r.movingSources(stack) != nil {
				reached[stack.Dir] = true
			}
		}
	}
	for dir := range r.unaccounted() {
		entries, _ := own.Config.Files.ReadDir(dir)
		isOwn := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			return own.Config.Sources[files.Relative(root, path.Join(dir, entry.Name()))] != nil
		})
		hasCode := len(entries) == 0 || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isCode(entry.Name()) })
		reached[dir] = reached[dir] || !isOwn && (hasCode || r.isOfUnknownStack(path.Join(dir, entries[0].Name())))
	}
	for dir, isReached := range config.ByName(reached) {
		if isReached && dir != root && !r.isAside(path.Join(dir, terragrunt.UnitFile)) {
			gaps = append(gaps, model.Gap{
				Kind: model.GapStack, Subject: display.Safe(files.Relative(root, dir)), Hides: model.AnyVerb,
				Detail: "the change reaches it too, and it is no part of this root module", Next: "`planwalk stacks` predicts every stack.",
			})
		}
	}
	return gaps
}
