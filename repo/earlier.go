package repo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"planwalk/analysis"
	"planwalk/internal/memo"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/loader/git"
	"planwalk/model"
	"planwalk/repo/discover"
)

// earlier is the version that was last applied. It has no tree if there is none.
type earlier struct {
	name string
	tree *files.Tree
	// Either commit is set, or dir, the folder that a copy takes the place of.
	commit, dir string
	// isGuess says that nobody named it, and isOnlyHead that it is then the commit which is checked out.
	isGuess, isOnlyHead bool
	// lost says why the trunk was not found, where there should be one.
	lost error
}

// findEarlier resolves --before. With none given, it is the commit at which the branch left the main one.
func (r *repository) findEarlier() (err error) {
	b, named := &r.before, r.Options.Before
	info, _ := os.Stat(named)
	switch b.name = named; {
	case named == analysis.NoBefore || named == "" && r.Alone:
		return nil
	case r.Example != nil:
		b.name, b.dir, b.tree = "its earlier version", r.version.Root, r.version.Tree.Swapped("/before")
		return nil
	case info != nil && info.IsDir():
		copied, err := filepath.Abs(named)
		// Given old/live/app for new/live/app, the files that it includes from further up are those in old too.
		b.dir, copied = r.version.Root, filepath.ToSlash(copied)
		for path.Base(b.dir) == path.Base(copied) && b.dir != copied && (r.git == nil || b.dir != r.version.Top) && path.Dir(b.dir) != path.Dir(path.Dir(b.dir)) {
			b.dir, copied = path.Dir(b.dir), path.Dir(copied)
		}
		b.tree = r.version.Tree.At(b.dir).Swapped(copied).At(r.version.Root)
		return err
	case r.git == nil:
		repo, refusal := git.Open(r.ctx, r.version.Root)
		if refusal == nil {
			repo.Close()
			refusal = errors.New("git ignores " + r.Dir)
		}
		if named != "" {
			err = refusal
		} else if errors.Is(refusal, git.ErrOwner) {
			b.lost = refusal
		}
	case named == "":
		point := r.git.BranchPoint(r.ctx, r.Loader.Environ)
		b.commit, b.name, b.isOnlyHead, b.lost, b.isGuess = point.Commit, point.Trunk, point.IsHead, point.Lost, true
	default:
		b.commit, err = r.git.Base(r.ctx, named)
	}
	if err == nil && b.commit != "" {
		if b.tree, err = r.git.TopTree(r.ctx, b.commit); err == nil {
			b.tree = b.tree.At(r.version.Root)
		}
	}
	if err != nil {
		return loader.NoSuchBefore(named, err)
	}
	return nil
}

// baseGaps is the gap of a stack with no state, if the trunk cannot be found, or if a gate has nothing to compare it with.
func (m *member) baseGaps() []model.Gap {
	if m.hasState || m.Options.Before != "" || m.Example != nil || m.before.lost == nil && (m.compared || !m.Options.IsGated) {
		return nil
	}
	return []model.Gap{loader.NoBase(m.before.lost)}
}

// edits are the files that differ between the two versions.
type edits struct {
	changed, added, removed map[string]bool
	// relisted holds the folders that gained or lost an entry, and appeared those that only one version has.
	relisted, appeared map[string]bool
	// beyondHCL says that one of the files is of a kind that an expression might read.
	beyondHCL bool
	// pins are the files that may pick the engine's version.
	pins []string
	// data is the first that a script may read, named from the top. leftOut are those outside a sparse checkout, which are not among the changed.
	data    string
	leftOut []string

	mutex sync.Mutex
	// real holds where each path leads once links are followed.
	real map[string]string
	// edited holds, for each path that was asked about, whether it or a folder around it is among the changed.
	edited memo.Cache[string, bool]
}

func (b earlier) edits(ctx context.Context, r *repository) (*edits, error) {
	e := &edits{changed: map[string]bool{}, added: map[string]bool{}, removed: map[string]bool{}, relisted: map[string]bool{}, appeared: map[string]bool{}, real: map[string]string{}}
	now := r.version.Tree
	if b.tree == nil {
		return e, nil
	}
	dir := cmp.Or(b.dir, r.version.Root)
	all, err := now.At(dir).Edits(ctx, b.tree.At(dir))
	for _, edit := range all {
		if below := files.Relative(r.version.Top, edit.Name); e.data == "" && !files.IsInert(below) {
			e.data = below
		}
		if edit.LeftOut {
			e.leftOut = append(e.leftOut, edit.Name)
		} else {
			e.add(now, b.tree, edit)
		}
	}
	return e, err
}

// keepLinksOf takes over where the last reading found paths to lead, unless one that is or was edited leads elsewhere now.
func (e *edits) keepLinksOf(last *edits) {
	for _, changed := range []map[string]bool{e.changed, last.changed} {
		for name := range changed {
			if known := last.real[name]; known != "" && known != e.follow(name) {
				return
			}
		}
	}
	e.real = last.real
}

func (e *edits) add(now, was *files.Tree, edit files.Edit) {
	exists := func(tree *files.Tree, name string) bool {
		_, err := tree.Stat(name)
		return err == nil
	}
	name, isThere, wasThere := edit.Name, !edit.Removed, !edit.Added
	e.changed[name], e.added[name], e.removed[name] = true, !wasThere, !isThere
	if e.beyondHCL = e.beyondHCL || !isCode(name); config.IsPinFile(name) {
		e.pins = append(e.pins, name)
	}
	for dir := path.Dir(name); isThere != wasThere && !e.relisted[dir]; dir = path.Dir(dir) {
		e.relisted[dir] = true
		isThere, wasThere = exists(now, dir), exists(was, dir) && !was.StandsIn(dir)
		e.appeared[dir] = isThere != wasThere
	}
}

// earlierFiles undoes the edits in a list of files.
func (e *edits) earlierFiles(now []string) []string {
	was := slices.DeleteFunc(slices.Clone(now), func(name string) bool { return e.added[name] })
	for name, isRemoved := range e.removed {
		if isRemoved && bearsOnStacks(name) {
			was = append(was, name)
		}
	}
	slices.Sort(was)
	return was
}

// touch reports whether reading again could give anything else.
func (e *edits) touch(footprint *files.Footprint) bool { return e.meet(footprint, true) }

// meet reports whether a file in a footprint is edited or, with listings, whether a folder in it has other entries.
func (e *edits) meet(footprint *files.Footprint, listings bool) bool {
	if len(e.changed) == 0 {
		return false
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for written, isListed := range footprint.Paths() {
		for _, name := range []string{written, e.follow(written)} {
			if e.isEdited(name) || listings && (e.appeared[name] || isListed && e.relisted[name]) {
				return true
			}
		}
	}
	return false
}

// strike takes the files of a footprint out of a set of edited ones.
func (e *edits) strike(edited map[string]bool, footprint *files.Footprint) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for written := range footprint.Paths() {
		for _, name := range []string{written, e.follow(written)} {
			for ; e.isEdited(name) && name != path.Dir(name); name = path.Dir(name) {
				delete(edited, name)
			}
		}
	}
}

// isEdited takes a submodule or a link for one edit, to all that is in it.
func (e *edits) isEdited(name string) bool {
	return e.edited.Get(name, func() bool {
		parent := path.Dir(name)
		return e.changed[name] || parent != name && e.isEdited(parent)
	})
}

func (e *edits) follow(name string) string {
	if e.real[name] == "" && name == path.Dir(name) {
		return name
	} else if e.real[name] == "" {
		e.real[name] = path.Join(e.follow(path.Dir(name)), path.Base(name))
		if info, err := os.Lstat(e.real[name]); err == nil && info.Mode()&os.ModeSymlink != 0 {
			if target, err := filepath.EvalSymlinks(e.real[name]); err == nil {
				e.real[name] = filepath.ToSlash(target)
			}
		}
	}
	return e.real[name]
}

// alter reports whether a stack is not read as it was. Either version may be nil.
func (e *edits) alter(now, was *discover.Stack) bool {
	switch {
	case now == was:
		return false
	case now == nil || was == nil || now.Key() != was.Key() || (now.Config == nil) != (was.Config == nil):
		return true
	}
	return e.meet(now.Footprint, false) || e.meet(was.Footprint, false) ||
		now.Config != nil && !maps.EqualFunc(now.Config.Sources, was.Config.Sources, bytes.Equal)
}

// mayRepin reports whether a stack may get another version of its engine.
func (e *edits) mayRepin(stack *discover.Stack) bool {
	return slices.ContainsFunc(e.pins, func(name string) bool { return discover.Within(path.Dir(name), stack.Dir) })
}

// reachAny reports whether the edits may bear on any stack.
func (e *edits) reachAny(now, was *discover.Layout) bool {
	for name, stack := range now.Stacks {
		if e.alter(stack, was.Stacks[name]) || stack.ReadsFiles && e.beyondHCL || e.mayRepin(stack) || stack.RunsScript() && e.data != "" {
			return true
		}
	}
	return len(now.Stacks) != len(was.Stacks) || slices.ContainsFunc(now.Stray, func(file string) bool { return e.changed[file] })
}
