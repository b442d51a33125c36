package files

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OnDisk is the absolute path of the file that a name stands for, once layers and links are followed.
// It is "" for one that is not on the disk, such as a generated file or one of an earlier commit.
func (t *Tree) OnDisk(name string) string {
	if t == nil || t.IsGenerated(name) {
		return ""
	}
	unrecorded := t.Recording(nil)
	resolved, _ := filepath.EvalSymlinks(filepath.FromSlash(unrecorded.uncovered(t.absolute(name), t.top)))
	return resolved
}

// IsGenerated reports whether a file is only in memory.
func (t *Tree) IsGenerated(name string) bool { return t.holds(t.absolute(name)) }

// Top is the top of the git repository around a folder, or "". It asks no git, which may be missing or may refuse.
func Top(dir string) string {
	for dir = resolved(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		marker := filepath.Join(dir, ".git")
		info, err := os.Stat(marker)
		if err == nil && info.Mode().IsRegular() { // A submodule is a part of the repository around it.
			if pointer, _ := os.ReadFile(marker); bytes.Contains(pointer, []byte(".git/modules/")) {
				continue
			}
		}
		if err == nil {
			return dir
		}
	}
	return ""
}

// Among gives a test of whether a path from OnDisk lies in one of the folders, and not in a .git of theirs.
func Among(folders ...string) func(path string) bool {
	for i, folder := range folders {
		folders[i] = resolved(folder)
	}
	return func(path string) bool {
		return path == "" || slices.ContainsFunc(folders, func(folder string) bool {
			below, err := filepath.Rel(folder, path)
			return err == nil && filepath.IsLocal(below) && !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(below)), "/"), ".git")
		})
	}
}

func resolved(dir string) string {
	dir, _ = filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}

// Place is OnDisk for a file that need not be there. It follows no link.
func (t *Tree) Place(name string) string { return t.Recording(nil).uncovered(t.absolute(name), t.top) }
