package git

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"planwalk/loader/files"
)

var errLinkLoop = errors.New("too many levels of symbolic links")

// commitFS is the whole disk, with a commit in place of what the repository tracks.
type commitFS struct {
	repo *Repo
	root string // the hash of the commit's tree
	disk fs.FS
	top  string // the repository's folder within disk
}

// place is where a name leads once links are followed.
type place struct {
	name   string
	onDisk bool
	entry  treeEntry
	// in is the commit that holds the entry, which is a submodule's for a name inside one.
	in *commitFS
}

// inRepo makes a name relative to the top of the repository.
func (c *commitFS) inRepo(name string) (string, bool) {
	switch {
	case c.top == "":
		return name, true
	case name == c.top:
		return ".", true
	}
	return strings.CutPrefix(name, c.top+"/")
}

func (c *commitFS) find(name string) (place, error) {
	if !fs.ValidPath(name) {
		return place{}, fs.ErrInvalid
	}
	for range files.MaxLinks {
		found, err := c.descend(name)
		if err != nil || found.entry.kind != linkEntry {
			return found, err
		}
		name = found.name
	}
	return place{}, errLinkLoop
}

// descend stops at the first link, and then gives the name with that link replaced.
func (c *commitFS) descend(name string) (place, error) {
	relative, inside := c.inRepo(name)
	if !inside {
		return place{name: name, onDisk: true}, nil
	}
	entry, reached := treeEntry{c.root, folderEntry}, c.top
	for rest := relative; rest != "" && rest != "."; {
		if entry.kind != folderEntry {
			return place{}, fs.ErrNotExist
		}
		entries, err := c.repo.objects.folder(entry.hash)
		if err != nil {
			return place{}, err
		}
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		switch entry = entries[step]; {
		case entry.hash == "" && c.repo.work.tracks(relative):
			return place{}, fs.ErrNotExist
		case entry.hash == "":
			return place{name: name, onDisk: true}, nil
		case entry.kind == submoduleEntry:
			inner, err := c.submodule(path.Join(reached, step), entry.hash)
			if err != nil {
				return place{}, err
			}
			return inner.descend(name)
		case entry.kind == linkEntry:
			target, err := c.repo.objects.blob(entry.hash)
			if path.IsAbs(string(target)) {
				reached = ""
			}
			return place{name: path.Join(".", path.Join("/", reached, string(target), rest)), entry: entry}, err
		}
		reached = path.Join(reached, step)
	}
	return place{name: name, entry: entry, in: c}, nil
}

// ReadLink gives the target of a link.
func (c *commitFS) ReadLink(name string) (string, error) {
	parent, err := c.find(path.Dir(name))
	if parent.onDisk {
		return fs.ReadLink(c.disk, name)
	}
	if err != nil || parent.entry.kind != folderEntry {
		return "", fs.ErrNotExist
	}
	entries, err := parent.in.repo.objects.folder(parent.entry.hash)
	if entry := entries[path.Base(name)]; entry.kind == linkEntry {
		target, err := parent.in.repo.objects.blob(entry.hash)
		return string(target), err
	}
	return "", cmp.Or(err, fs.ErrInvalid)
}

// Lstat completes fs.ReadLinkFS.
func (c *commitFS) Lstat(name string) (fs.FileInfo, error) {
	if _, err := c.ReadLink(name); err == nil {
		return entryInfo{path.Base(name), treeEntry{kind: linkEntry}, c.repo}, nil
	}
	return c.Stat(name)
}

// Pins implements files.Versioned. What lies outside the repository is no part of any version.
func (c *commitFS) Pins(name string) bool {
	found, _ := c.find(name)
	_, inside := c.inRepo(found.name)
	return !found.onDisk || !inside
}

func (c *commitFS) Stat(name string) (fs.FileInfo, error) {
	found, err := c.find(name)
	switch {
	case err != nil:
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	case found.onDisk:
		return fs.Stat(c.disk, found.name)
	}
	return entryInfo{path.Base(name), found.entry, found.in.repo}, nil
}

func (c *commitFS) Open(name string) (fs.File, error) {
	found, err := c.find(name)
	if found.onDisk {
		return c.disk.Open(found.name)
	}
	content := io.NopCloser(bytes.NewReader(nil))
	if err == nil && found.entry.kind != folderEntry {
		content, err = found.in.checkout(found)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return openEntry{content, entryInfo{path.Base(name), found.entry, found.in.repo}}, nil
}

func (c *commitFS) ReadDir(name string) ([]fs.DirEntry, error) {
	found, err := c.find(name)
	if found.onDisk {
		return fs.ReadDir(c.disk, found.name)
	}
	if err == nil && found.entry.kind != folderEntry {
		err = errors.New("not a folder")
	}
	var committed map[string]treeEntry
	if err == nil {
		committed, err = found.in.repo.objects.folder(found.entry.hash)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: err}
	}
	entries := found.in.standingEntries(found.name, committed)
	for name, entry := range committed {
		entries = append(entries, fs.FileInfoToDirEntry(entryInfo{name, entry, found.in.repo}))
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

// standingEntries lists what a folder on disk adds to the commit's.
func (c *commitFS) standingEntries(folder string, committed map[string]treeEntry) []fs.DirEntry {
	relative, _ := c.inRepo(folder)
	onDisk, _ := fs.ReadDir(c.disk, folder)
	untracked := map[string]fs.DirEntry{}
	for _, entry := range onDisk {
		name := path.Join(relative, entry.Name())
		if committed[entry.Name()].hash == "" && entry.Name() != ".git" && !c.repo.work.tracks(name) {
			untracked[name] = entry
		}
	}
	var entries []fs.DirEntry
	for _, name := range c.repo.work.standing(slices.Collect(maps.Keys(untracked))) {
		entries = append(entries, untracked[name])
	}
	return entries
}

// entryInfo describes a file or a folder of a commit.
type entryInfo struct {
	name  string
	entry treeEntry
	repo  *Repo
}

func (e entryInfo) Name() string       { return e.name }
func (e entryInfo) IsDir() bool        { return e.Mode().IsDir() }
func (e entryInfo) ModTime() time.Time { return time.Time{} }
func (e entryInfo) Sys() any           { return nil }

func (e entryInfo) Size() int64 {
	data, _ := e.repo.objects.blob(e.entry.hash)
	return int64(len(data))
}

func (e entryInfo) Mode() fs.FileMode {
	switch e.entry.kind {
	case folderEntry, submoduleEntry:
		return fs.ModeDir | 0o555
	case linkEntry:
		return fs.ModeSymlink | 0o555
	}
	return 0o444
}

type openEntry struct {
	io.ReadCloser
	info entryInfo
}

func (o openEntry) Stat() (fs.FileInfo, error) { return o.info, nil }
