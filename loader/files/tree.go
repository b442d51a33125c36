// Package files reads the files around a root module, wherever they are kept: on disk, in a commit, or in a saved plan.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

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
	t := &Tree{fsys: fsys, root: path.Clean(root), base: filepath.ToSlash(base)}
	t.real = new(sync.OnceValue(func() string { return t.Resolve(t.Abs(".")) }))
	return t
}

// Abs is the absolute path of a name, with forward slashes.
func (t *Tree) Abs(name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(filepath.ToSlash(name))
	}
	return path.Join(t.base, t.root, filepath.ToSlash(name))
}

// locate gives a name's place in fsys. For a name outside it, that is a path which fsys refuses.
func (t *Tree) locate(name string) string {
	absolute := t.Abs(name)
	if first, _, _ := strings.Cut(path.Clean(filepath.ToSlash(name)), "/"); first == ".." {
		absolute = path.Join((*t.real)(), filepath.ToSlash(name))
	}
	if absolute == path.Clean(t.base) {
		return "."
	}
	return strings.TrimPrefix(absolute, strings.TrimSuffix(t.base, "/")+"/")
}

// Stat describes a file, following links.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(t.fsys, t.locate(name))
	return info, named(name, err)
}

// ReadDir lists a folder in order of name.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	if info, err := t.Stat(name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: not a folder", name)
	}
	entries, err := fs.ReadDir(t.fsys, t.locate(name))
	return entries, named(name, err)
}

// Sub is the file system below a folder.
func (t *Tree) Sub(name string) (fs.FS, error) { return fs.Sub(t.fsys, t.locate(name)) }

// ErrSpecial says that a name leads to a device or a pipe. It is refused unopened, since opening it may never return.
var ErrSpecial = errors.New("not a regular file")

// Open opens a regular file of any size. The null device is an empty one.
func (t *Tree) Open(name string) (io.ReadCloser, error) {
	if name == os.DevNull {
		return io.NopCloser(strings.NewReader("")), nil
	}
	switch info, err := t.Stat(name); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s: a folder, not a regular file", name)
	case !info.Mode().IsRegular():
		return nil, named(name, ErrSpecial)
	}
	file, err := t.fsys.Open(t.locate(name))
	return file, named(name, err)
}

// ReadFile returns a regular file's bytes.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	file, err := t.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileBytes+1))
	if len(data) > model.MaxFileBytes {
		err = model.ErrFileSize
	}
	return data, named(name, err)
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
