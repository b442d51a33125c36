// Package repo predicts a change across all the stacks of a repository.
//
// Package discover finds and reads the stacks, as they are and as they were. Here each is joined with those that it reads,
// and evaluated after them. A stack is evaluated only if the change can reach it, or one that is reached needs its outputs.
package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/loader/git"
	"planwalk/model"
	"planwalk/repo/discover"
	"planwalk/repo/stackset"
)

// Request says what to open.
type Request struct {
	// Dir is the folder that is searched.
	Dir string
	// Example, if it is set, is read in place of the disk. It has the repository in after/, and what was last applied in before/.
	Example fs.FS
	// Stack names the one stack that is asked about. The flags that name variables and addresses are then for it alone.
	Stack   string
	Loader  loader.Request
	Options analysis.Options
	// All has the stacks evaluated that the change does not reach, too. Trace has the causes traced as each is evaluated.
	All, Trace bool
	// Alone keeps an earlier version from being guessed at.
	Alone bool
}

// ErrNoStacks says that a folder holds nothing to plan.
var ErrNoStacks = errors.New("no root module and no Terragrunt unit is in it or below it")

// repository is what lasts from one reading of the files to the next.
type repository struct {
	Request
	ctx context.Context
	// git is nil outside a repository.
	git     *git.Repo
	version discover.Version
	before  earlier

	// mutex lets one reading run at a time, and guards what the last one has left.
	mutex   sync.Mutex
	now     *discover.Layout
	edited  *edits
	members map[string]*member
	readAt  time.Time
	watched atomic.Pointer[func() []string]
}

// Open finds the stacks and predicts each. The context bounds all later evaluation too. Close the set when it is no longer used.
func Open(ctx context.Context, request Request, progress stackset.Progress) (*stackset.Set, error) {
	r, err := newRepository(ctx, request)
	if err != nil {
		return nil, err
	}
	if err = r.findEarlier(); err == nil {
		var set *stackset.Set
		if set, err = r.Reload(ctx, progress); err == nil {
			return set, nil
		}
	}
	if r.Close(); r.isElsewhere(err) {
		request.Dir = r.version.Top
		if set, fromTop := Open(ctx, request, progress); fromTop == nil {
			return set, nil
		}
	}
	return nil, err
}

// isElsewhere reports whether --stack may be a name from the top of the repository, though planwalk was started further in.
func (r *repository) isElsewhere(err error) bool {
	return r.Stack != "" && r.Stack != "." && r.version.Root != r.version.Top && (errors.Is(err, ErrNoSuchStack) || errors.Is(err, ErrNoStacks))
}

func newRepository(ctx context.Context, request Request) (*repository, error) {
	r := &repository{Request: request, ctx: ctx}
	if r.Dir = cmp.Or(r.Dir, "."); r.Stack != "" {
		r.Stack = path.Clean(filepath.ToSlash(r.Stack))
	}
	v, flags := &r.version, request.Loader
	v.Environ, v.Engine, v.Around.Parsed = flags.Environ, flags.NamedEngine(), &config.Parsed{}
	for _, entry := range flags.Environ {
		if key, raw, _ := strings.Cut(entry, "="); strings.HasPrefix(key, "TF_VAR_") {
			v.Values = append(v.Values, config.Assignment{Name: strings.TrimPrefix(key, "TF_VAR_"), Raw: raw, Origin: key})
		} else if key == "TF_DATA_DIR" {
			v.Around.DataDir = raw
		}
	}
	for _, flag := range flags.Variables {
		if name, raw, _ := strings.Cut(flag.Text, "="); !flag.IsFile && r.Stack == "" {
			v.Values = append(v.Values, config.Assignment{Name: name, Raw: raw, Origin: "--var"})
		}
	}
	if flags.FetchModules {
		v.Around.Fetch = flags.Fetcher(ctx)
	}
	if r.Example != nil {
		v.Tree, v.Root, v.Top = files.New(r.Example, "after", "/"), "/after", "/after"
		return r, nil
	}
	if info, err := os.Stat(r.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: not a folder. Give the folder that holds the stacks", r.Dir)
	}
	// Links are followed once, here, so that ".." and the paths that git gives lead to the same files.
	dir, err := filepath.Abs(r.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	v.Tree, _ = files.Disk(dir)
	v.Root, v.Top = filepath.ToSlash(dir), filepath.ToSlash(dir)
	v.Around.Secrets = r.Options.Posted
	v.Around.Secrets.Within(loader.Repository(dir, r.Options.Before))
	if repo, err := git.Open(ctx, dir); err == nil {
		if v.Top = filepath.ToSlash(repo.Top()); !repo.IsIgnored(ctx) {
			r.git = repo
		}
	}
	return r, nil
}

// Close implements stackset.Origin.
func (r *repository) Close() {
	if r.git != nil {
		r.git.Close()
	}
}

// maxWalked bounds the search of a folder that is in no git repository, which may be a whole home folder.
const maxWalked = 200_000

// list gives the files that bear on which stacks there are.
func (r *repository) list(ctx context.Context) ([]string, error) {
	var names []string
	if r.git != nil {
		names = r.git.Files(ctx, discover.Patterns...)
	} else {
		all, err := walk(ctx, r.version.Tree)
		if err != nil {
			return nil, err
		}
		names = slices.DeleteFunc(all, func(name string) bool { return !bearsOnStacks(name) })
	}
	for i, name := range names {
		names[i] = path.Join(r.version.Root, name)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func walk(ctx context.Context, tree *files.Tree) ([]string, error) {
	folder, err := tree.Sub(".")
	if err != nil {
		return nil, err
	}
	names, whole := loader.FilesBelow(ctx, folder, maxWalked)
	if !whole {
		return nil, cmp.Or[error](ctx.Err(), &model.LimitError{Limit: "200,000 files in a folder that is in no git repository"})
	}
	return names, nil
}

func bearsOnStacks(name string) bool {
	return slices.ContainsFunc(discover.Patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, path.Base(name))
		return matches
	})
}

// Reload implements stackset.Origin. It keeps all that no file which was saved since can reach.
func (r *repository) Reload(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if progress == nil {
		progress = func(string, int, int) {}
	}
	began := time.Now()
	now, was, edits, err := r.layOut(ctx, progress)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Dir, err)
	}
	round := r.newRound(now, was, edits)
	set, err := round.predict(ctx, progress)
	if err != nil {
		return nil, err
	}
	r.now, r.edited, r.members, r.readAt = now, edits, round.members, began
	version := r.version
	r.watched.Store(new(sync.OnceValue(func() []string { return foldersOf(version, now) })))
	return set, nil
}

// layOut reads the stacks as they are, and as they were. There is no earlier layout if there is nothing to compare with.
func (r *repository) layOut(ctx context.Context, progress stackset.Progress) (now, was *discover.Layout, edits *edits, err error) {
	progress("Finding stacks", 0, 0)
	v := r.version
	v.Progress = func(done, total int) { progress("Reading", done, total) }
	var asking errgroup.Group
	asking.Go(func() (err error) { v.Files, err = r.list(ctx); return err })
	asking.Go(func() (err error) { edits, err = r.before.edits(ctx, r); return err })
	if err = asking.Wait(); err != nil {
		return nil, nil, nil, err
	}
	if r.edited != nil {
		edits.keepLinksOf(r.edited)
	}
	v.Files = slices.DeleteFunc(v.Files, func(file string) bool { return edits.removed[file] })
	r.version.Files = v.Files
	if now, err = discover.Find(r.ctx, v, r.now, savedSince(r.readAt)); err != nil {
		return nil, nil, nil, err
	}
	if r.before.tree == nil {
		return now, nil, edits, ctx.Err()
	}
	v.Tree, v.Files, v.Current = r.before.tree, edits.earlierFiles(v.Files), now
	if was, err = discover.Find(r.ctx, v, now, edits.touch); err != nil {
		return nil, nil, nil, fmt.Errorf("as of %s: %w", r.before.name, err)
	}
	supposes := len(r.Loader.Variables)+len(r.Options.Replace) > 0 || r.Options.Destroy
	if r.before.isOnlyHead && !supposes && !edits.reachAny(now, was) {
		was = nil
	}
	return now, was, edits, ctx.Err()
}

func savedSince(since time.Time) func(*files.Footprint) bool {
	var mutex sync.Mutex
	saved := loader.SavedSince(since)
	return func(footprint *files.Footprint) bool {
		mutex.Lock()
		defer mutex.Unlock()
		for name := range footprint.Paths() {
			if saved(name) {
				return true
			}
		}
		return false
	}
}

// Fetch implements stackset.Origin.
func (r *repository) Fetch(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
	r.mutex.Lock()
	r.version.Around.Fetch, r.now = r.Loader.Fetcher(r.ctx), nil
	r.mutex.Unlock()
	return r.Reload(ctx, progress)
}

// AskProviders implements stackset.Origin.
func (r *repository) AskProviders(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
	r.mutex.Lock()
	r.Options.Providers.Allow()
	r.now, r.members = nil, nil
	r.mutex.Unlock()
	return r.Reload(ctx, progress)
}

// Watch implements stackset.Origin.
func (r *repository) Watch(ctx context.Context) <-chan struct{} {
	if r.Example != nil {
		return nil
	}
	// A stack that was not evaluated has not told which templates it reads, so every folder counts, up to what the system may allow.
	const most = 5000
	var names []string
	if r.git != nil {
		names = r.git.Files(ctx, "*")
	} else {
		names, _ = walk(ctx, r.version.Tree)
	}
	others := map[string]bool{}
	for _, name := range names {
		if filepath.IsLocal(name) && len(others) < most {
			others[path.Join(r.version.Root, path.Dir(name))] = true
		}
	}
	return loader.WatchFolders(ctx, func() []string { return slices.AppendSeq(slices.Clip((*r.watched.Load())()), maps.Keys(others)) })
}

// foldersOf lists the folders that hold a file of any stack, and all between them and the root, where a new stack may turn up.
func foldersOf(v discover.Version, now *discover.Layout) []string {
	folders := map[string]bool{}
	add := func(dir string) {
		for ; discover.Within(v.Top, dir) && !folders[dir] && dir != path.Dir(dir); dir = path.Dir(dir) {
			folders[dir] = !strings.Contains(dir, "/.terra")
		}
	}
	add(v.Root)
	for _, file := range v.Files {
		if discover.Within(v.Root, file) {
			add(path.Dir(file))
		}
	}
	for _, stack := range now.Stacks {
		for name, isListed := range stack.Footprint.Paths() {
			if add(path.Dir(name)); isListed {
				add(name)
			}
		}
	}
	maps.DeleteFunc(folders, func(_ string, isWatched bool) bool { return !isWatched })
	return slices.Collect(maps.Keys(folders))
}
