// Package files reads the files around a root module, wherever they are kept: on disk, in a commit, or in a saved plan.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"planwalk/model"
)

// Tree is a file system seen from a root module. Names are as a configuration gives them:
// relative to the root module, perhaps through "..", or absolute.
type Tree struct {
	fsys fs.FS
	root string // the root module's folder within fsys
	base string // the absolute path that the top of fsys stands for
	// real is the absolute path of the root module once links are followed. That is where ".." starts from.
	real *func() string

	// top, the highest layer, and held lie over what fsys has, and swap lies under them.
	top  *layer
	held *fstest.MapFS
	swap layer
	// home is the absolute path that Origin names files from. It is "" if names are left as they are.
	home      string
	footprint *Footprint
	// lacks may be nil. It says why a relative name leads nowhere, though there may be a file.
	lacks func(name string) error
}

// Disk is the tree around a folder on disk.
func Disk(dir string) (*Tree, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	base := filepath.VolumeName(absolute) + "/"
	return New(os.DirFS(base), filepath.ToSlash(absolute[len(base):]), base), nil
}

// New is the tree around the folder root of fsys. The top of fsys stands for the absolute path base.
func New(fsys fs.FS, root, base string) *Tree {
	t := &Tree{fsys: fsys, base: filepath.ToSlash(base)}
	t.setRoot(root)
	return t
}

func (t *Tree) setRoot(root string) {
	t.root = path.Clean(root)
	t.real = new(sync.OnceValue(func() string { return t.Resolve(t.Abs(".")) }))
}

// Abs is the absolute path of a name, with forward slashes.
func (t *Tree) Abs(name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(filepath.ToSlash(name))
	}
	return path.Join(t.base, t.root, filepath.ToSlash(name))
}

// absolute is Abs as the system takes a name: ".." starts from where the root module's links lead.
func (t *Tree) absolute(name string) string {
	if first, _, _ := strings.Cut(path.Clean(filepath.ToSlash(name)), "/"); first == ".." {
		return path.Join((*t.real)(), filepath.ToSlash(name))
	}
	return t.Abs(name)
}

// inFS spells an absolute path as fsys does. For one outside it, that is a path which fsys refuses.
func (t *Tree) inFS(absolute string) string {
	if absolute == path.Clean(t.base) {
		return "."
	}
	return strings.TrimPrefix(absolute, strings.TrimSuffix(t.base, "/")+"/")
}

// locate gives a name's place in fsys.
func (t *Tree) locate(name string) string { return t.stored(t.uncovered(t.absolute(name), t.top)) }

// find gives the file system that has a name, and its place there.
func (t *Tree) find(name string) (fs.FS, string) {
	absolute := t.absolute(name)
	if t.holds(absolute) {
		return t.held, t.inFS(absolute)
	}
	absolute = t.uncovered(absolute, t.top)
	t.footprint.add(absolute, false)
	if err := t.leftOut(name); err != nil {
		return nothing{err}, "."
	}
	return t.fsys, t.stored(absolute)
}

// Stat describes a file, following links.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(t.find(name))
	return info, named(name, err)
}

// ReadDir lists a folder in order of name.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	if info, err := t.Stat(name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: not a folder", name)
	}
	found := map[string]fs.DirEntry{}
	err := t.list(t.absolute(name), t.top, found)
	maps.DeleteFunc(found, func(entry string, _ fs.DirEntry) bool { return t.LeavesOut(path.Join(name, entry)) })
	if t.held != nil {
		held, _ := t.held.ReadDir(t.inFS(t.absolute(name)))
		for _, entry := range held {
			found[entry.Name()] = entry
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), named(name, err)
}

// Sub is the file system below a folder.
func (t *Tree) Sub(name string) (fs.FS, error) {
	if t.top == nil && t.held == nil && t.footprint == nil {
		return fs.Sub(t.fsys, t.locate(name))
	}
	return below{t, t.absolute(name)}, nil
}

// ErrSpecial says that a name leads to a device or a pipe. It is refused unopened, since opening it may never return.
var ErrSpecial = errors.New("not a regular file")

// Open opens a regular file of any size. The null device is an empty one.
func (t *Tree) Open(name string) (io.ReadCloser, error) {
	file, _, err := t.open(name)
	return file, err
}

func (t *Tree) open(name string) (file io.ReadCloser, size func() int64, err error) {
	if name == os.DevNull {
		return io.NopCloser(strings.NewReader("")), func() int64 { return 0 }, nil
	}
	fsys, place := t.find(name)
	info, err := fs.Stat(fsys, place)
	switch {
	case err != nil:
		return nil, nil, named(name, err)
	case info.IsDir():
		return nil, nil, fmt.Errorf("%s: a folder, not a regular file", name)
	case !info.Mode().IsRegular():
		return nil, nil, named(name, ErrSpecial)
	}
	file, err = fsys.Open(place)
	return file, info.Size, named(name, err)
}

// ReadFile returns a regular file's bytes.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	file, size, err := t.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, min(size(), model.MaxFileBytes)+bytes.MinRead))
	if _, err = data.ReadFrom(io.LimitReader(file, model.MaxFileBytes+1)); data.Len() > model.MaxFileBytes {
		err = model.ErrFileSize
	}
	return data.Bytes(), named(name, err)
}

// ReadText returns a file as UTF-8.
func (t *Tree) ReadText(name string) ([]byte, error) {
	data, err := t.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(utf8Decoder(), data)
	return text, named(name, err)
}

// Text turns a stream into UTF-8.
func Text(r io.Reader) io.Reader { return transform.NewReader(r, utf8Decoder()) }

func utf8Decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// named words an error with the name that the user knows, not the one inside the file system.
func named(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Missing is the Extra of a diagnostic for a file or a module's folder that is not there. Path is absolute.
type Missing struct {
	Path     string
	IsModule bool
}
