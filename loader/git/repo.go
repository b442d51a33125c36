// Package git reads a folder's history through the user's git. It writes nothing, fetches nothing and runs no hook.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"planwalk/loader/files"
)

// Repo is the repository around a folder. It is safe for concurrent use.
type Repo struct {
	dir, top   string // absolute
	objects    objectReader
	converter  server
	work       *workTree
	submodules sync.Map // folder to *Repo
}

// Commit is one entry of the history.
type Commit struct{ Hash, Subject string }

// ErrOwner is git's refusal of another user's repository, which is what a job in a container often finds.
var ErrOwner = errors.New("git does not trust the repository, since another user owns it. " +
	"If you do, run `git config --global --add safe.directory DIR` with its top folder")

// Open finds the repository that holds dir. Its trees can be read until Close, whatever becomes of ctx.
func Open(ctx context.Context, dir string) (*Repo, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	out, err := run(ctx, absolute, "", "rev-parse", "--show-toplevel", "--show-cdup")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not installed")
	case errors.Is(err, ErrOwner):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%s is not in a git repository that can be read (%w)", dir, err)
	}
	realTop, up, _ := strings.Cut(strings.TrimSuffix(out, "\n"), "\n")
	// The path is kept as the user spells it, so that abspath() gives the same at every commit, unless a link leads into the repository.
	top := filepath.Join(absolute, up)
	if !sameFolder(top, realTop) {
		if absolute, err = filepath.EvalSymlinks(absolute); err != nil {
			return nil, err
		}
		top = filepath.Join(absolute, up)
	}
	return newRepo(absolute, top), nil
}

func newRepo(dir, top string) *Repo {
	return &Repo{
		dir: dir, top: top, work: newWorkTree(top),
		objects:   objectReader{stored: server{dir: top, args: []string{"cat-file", "--batch"}}},
		converter: server{dir: top, args: []string{"cat-file", "--batch=", "--filters"}},
	}
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Close ends the git processes that serve the trees.
func (r *Repo) Close() {
	for _, running := range []*server{&r.objects.stored, &r.converter, &r.work.attributes, &r.work.ignores} {
		running.close()
	}
	for _, inner := range r.submodules.Range {
		inner.(*Repo).Close()
	}
}

// Files lists what is in the work tree, is not ignored, and matches one of the patterns. Names are relative to the folder.
func (r *Repo) Files(ctx context.Context, patterns ...string) []string {
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"}
	for _, pattern := range patterns {
		args = append(args, ":(top)"+pattern)
	}
	listed, _ := run(ctx, r.dir, "", args...)
	folder, _ := filepath.Rel(r.top, r.dir)
	return slices.DeleteFunc(strings.Split(listed, "\x00"), func(name string) bool {
		return name == "" || r.IsLeftOut(filepath.ToSlash(filepath.Join(folder, name)))
	})
}

// Tree is the folder as of a commit, with the rest of the repository around it.
// What git does not track, such as installed modules and ignored variable files, is as it is on disk now.
func (r *Repo) Tree(ctx context.Context, ref string) (*files.Tree, error) {
	return r.tree(ctx, ref, r.dir)
}

// TopTree is Tree for the repository's own folder, which every commit has.
func (r *Repo) TopTree(ctx context.Context, ref string) (*files.Tree, error) {
	return r.tree(ctx, ref, r.top)
}

func (r *Repo) tree(ctx context.Context, ref, dir string) (*files.Tree, error) {
	hash, err := "", fs.ErrNotExist
	if isHash(ref) { // A search of the history asks for many commits, and this starts no process.
		hash, err = r.objects.rootOf(ref)
	}
	if err != nil {
		commit, err := r.Resolve(ctx, ref)
		if err != nil {
			return nil, err
		}
		if hash, err = r.objects.rootOf(commit); err != nil {
			return nil, fmt.Errorf("commit %q cannot be read: %w", ref, err)
		}
	}
	base := filepath.VolumeName(r.top) + "/"
	commit := &commitFS{repo: r, root: hash, disk: os.DirFS(base), top: filepath.ToSlash(r.top[len(base):])}
	tree := files.New(commit, filepath.ToSlash(dir[len(base):]), base)
	if _, err := tree.Stat("."); err != nil {
		return nil, fmt.Errorf("the folder cannot be read as of %q: %w", ref, errors.Unwrap(err))
	}
	return tree, nil
}

func isHash(ref string) bool { return len(ref) >= 40 && strings.Trim(ref, "0123456789abcdef") == "" }

// History lists up to limit commits, newest first, that lead to HEAD and touch one of the paths.
// Paths are relative to the folder, which is also the default. Those outside the repository are passed over.
func (r *Repo) History(ctx context.Context, limit int, paths ...string) ([]Commit, error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		if !filepath.IsAbs(name) {
			name = filepath.Join(r.dir, name)
		}
		relative, err := filepath.Rel(r.top, name)
		return err != nil || !filepath.IsLocal(relative)
	})
	if len(paths) == 0 {
		paths = []string{"."}
	}
	// --ignore-missing covers a repository with no commit yet.
	args := []string{"--literal-pathspecs", "rev-list", "--ignore-missing", "--encoding=UTF-8", "--format=oneline", "--max-count=" + strconv.Itoa(limit), "HEAD", "--"}
	out, err := run(ctx, r.dir, "", append(args, paths...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot read git's history: %w", err)
	}
	var commits []Commit
	for line := range strings.Lines(out) {
		hash, subject, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		commits = append(commits, Commit{hash, subject})
	}
	return commits, nil
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	safe := []string{"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "protocol.allow=never"}
	cmd := exec.CommandContext(ctx, "git", append(safe, args...)...)
	cmd.Dir = dir
	// Within a hook, these point at a repository by a path that is relative to another folder.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0")
	return cmd
}

func run(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := command(ctx, dir, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		if bytes.Contains(exit.Stderr, []byte("safe.directory")) {
			return "", ErrOwner
		}
		firstLine, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		err = errors.New(strings.TrimPrefix(string(firstLine), "fatal: "))
	}
	return string(out), err
}
