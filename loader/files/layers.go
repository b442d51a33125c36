package files

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// layer shows the files of one folder in another, as if they had been copied there. Both are absolute.
type layer struct {
	at, from string
	// hides says that nothing of what was there shows through.
	hides bool
	// foreign says that its files are kept where no user would look, so that they go by the names that they have here.
	foreign bool
	below   *layer
}

func (l layer) source(absolute string) (string, bool) {
	rest, inside := strings.CutPrefix(absolute, l.at)
	return l.from + rest, l.at != "" && inside && (rest == "" || rest[0] == '/')
}

// At is the same tree, seen from another folder.
func (t *Tree) At(dir string) *Tree {
	moved := *t
	moved.lacks = nil
	moved.setRoot(t.inFS(t.absolute(dir)))
	return &moved
}

// Overlaid is the tree as if the files of one folder had been copied over those of another. Nothing is written.
func (t *Tree) Overlaid(dir, from string) *Tree {
	return t.with(layer{t.absolute(dir), t.absolute(from), false, false, t.top})
}

// Copied is Overlaid for a folder that was emptied first.
func (t *Tree) Copied(dir, from string) *Tree {
	return t.with(layer{t.absolute(dir), t.absolute(from), true, false, t.top})
}

// Mounted is Copied for files that come from a cache.
func (t *Tree) Mounted(dir, from string) *Tree {
	return t.with(layer{t.absolute(dir), t.absolute(from), true, true, t.top})
}

func (t *Tree) with(top layer) *Tree {
	covered := *t
	if top.at != top.from {
		covered.top = &top
	}
	return &covered
}

// Holding is the tree with one more file, which is only in memory.
func (t *Tree) Holding(name string, content []byte) *Tree {
	more := *t
	more.held = &fstest.MapFS{}
	if t.held != nil {
		maps.Copy(*more.held, *t.held)
	}
	(*more.held)[t.inFS(t.absolute(name))] = &fstest.MapFile{Data: content}
	return &more
}

// Originals is the tree without the files that Holding has added.
func (t *Tree) Originals() *Tree {
	bare := *t
	bare.held = nil
	return &bare
}

func (t *Tree) holds(absolute string) bool {
	return t.held != nil && (*t.held)[t.inFS(absolute)] != nil
}

// Without is the tree as a partial copy has it. For a clean relative name, lacks gives an error that is fs.ErrNotExist if the copy
// has no such file. Absolute names lead to the originals, and so does the tree that At gives.
func (t *Tree) Without(lacks func(name string) error) *Tree {
	partial := *t
	partial.lacks = lacks
	return &partial
}

// LeavesOut reports whether a name is one that Without has taken away.
func (t *Tree) LeavesOut(name string) bool { return t.leftOut(name) != nil }

func (t *Tree) leftOut(name string) error {
	if t.lacks == nil || path.IsAbs(name) || filepath.IsAbs(name) {
		return nil
	}
	return t.lacks(path.Clean(filepath.ToSlash(name)))
}

// nothing is a file system that has one answer to every name.
type nothing struct{ err error }

func (n nothing) Open(string) (fs.File, error) { return nil, n.err }

// Swapped is another version of the tree, in which a copy that is kept elsewhere takes the place of the root folder. Paths stay as they are.
func (t *Tree) Swapped(copied string) *Tree {
	version := *t
	version.swap = layer{at: t.Abs("."), from: t.absolute(copied)}
	return &version
}

// In is the tree, with its folder and its layers, in the version that another shows.
func (t *Tree) In(version *Tree) *Tree {
	other := *t
	other.fsys, other.swap = version.fsys, version.swap
	return &other
}

// NamedFrom is the tree with the folder that Origin names files from.
func (t *Tree) NamedFrom(home string) *Tree {
	renamed := *t
	renamed.home = t.absolute(home)
	return &renamed
}

// Home is the tree in which the names that Origin gives can be read.
func (t *Tree) Home() *Tree {
	if t.home == "" {
		return t
	}
	return t.At(t.home)
}

// Origin is the name under which a user finds a file: that of the original, where it is a copy. One that is held keeps a relative name.
func (t *Tree) Origin(name string) string {
	if t.home == "" || t.holds(t.absolute(name)) && name != t.absolute(name) {
		return name
	}
	original := t.uncovered(t.absolute(name), t.top)
	for l := t.top; l != nil; l = l.below {
		if mounted, inside := (layer{at: l.from, from: l.at}).source(original); inside && l.foreign {
			return Relative(t.home, mounted)
		}
	}
	return Relative(t.home, original)
}

// Relative names an absolute path from a folder, with forward slashes.
func Relative(dir, absolute string) string {
	if relative, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(absolute)); err == nil {
		return filepath.ToSlash(relative)
	}
	return absolute
}

// uncovered follows a path down through a layer and those below it, to where its file really is.
func (t *Tree) uncovered(absolute string, top *layer) string {
	for ; top != nil; top = top.below {
		if source, inside := top.source(absolute); inside {
			source = t.uncovered(source, top.below)
			t.footprint.add(source, false)
			if _, err := fs.Stat(t.fsys, t.stored(source)); err == nil || top.hides {
				return source
			}
		}
	}
	return absolute
}

// stored is the place in fsys of a path that no layer covers.
func (t *Tree) stored(absolute string) string {
	if source, inside := t.swap.source(absolute); inside {
		absolute = source
	}
	return t.inFS(absolute)
}

// list gathers a folder's entries from a layer and those below it.
func (t *Tree) list(absolute string, top *layer, into map[string]fs.DirEntry) (err error) {
	gather := func(entries []fs.DirEntry, err error) error {
		for _, entry := range entries {
			into[entry.Name()] = entry
		}
		return err
	}
	if top == nil {
		t.footprint.add(absolute, true)
		return gather(fs.ReadDir(t.fsys, t.stored(absolute)))
	}
	source, inside := top.source(absolute)
	if !inside || !top.hides {
		if err = t.list(absolute, top.below, into); !inside {
			return err
		}
	}
	if above := t.list(source, top.below, into); top.hides || !errors.Is(above, fs.ErrNotExist) {
		return above
	}
	return err
}

// below is a folder of a tree as a file system.
type below struct {
	tree *Tree
	dir  string
}

func (b below) Open(name string) (fs.File, error) {
	fsys, place := b.tree.find(path.Join(b.dir, name))
	return fsys.Open(place)
}

func (b below) Stat(name string) (fs.FileInfo, error) { return b.tree.Stat(path.Join(b.dir, name)) }

func (b below) ReadDir(name string) ([]fs.DirEntry, error) {
	return b.tree.ReadDir(path.Join(b.dir, name))
}
