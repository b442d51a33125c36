package files

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"

	"planwalk/model"
)

// ToolFolders are those that tools fill, in which no stack and no edit is looked for.
var ToolFolders = []string{".git", ".terraform", ".terragrunt-cache", ".terragrunt-stack", ".external_modules", "node_modules"}

// Edit is a file that is not as it was. A submodule, or a link to a folder, may stand for all that is in it.
type Edit struct {
	Name           string
	Added, Removed bool
	// OnlyMode says that its content is the same, and that it gained or lost the executable bit.
	OnlyMode bool
	// LeftOut says that a sparse checkout keeps it off the disk.
	LeftOut bool
}

// maxCompared bounds the search of a folder, which may be a whole home folder.
const maxCompared = 200_000

var errTooMany = &model.LimitError{Limit: "200,000 files in a folder that is compared"}

// Edits lists, by absolute names, all that differs from an earlier version: in the whole repository if that is a commit, and else in the tree's folder.
func (t *Tree) Edits(ctx context.Context, was *Tree) ([]Edit, error) {
	now, was := t.Recording(nil).At("."), was.Recording(nil).At(".")
	version, isCommit := was.fsys.(Versioned)
	if !isCommit {
		return now.EditsBelow(ctx, was, now.Abs("."), func(entry string) bool { return slices.Contains(ToolFolders, entry) })
	}
	suspects, err := version.Differing(ctx)
	var edits []Edit
	for _, edit := range suspects {
		differs := edit.LeftOut
		if !differs {
			edit, differs = now.compare(was, edit.Name)
		}
		if differs {
			edits = append(edits, edit)
		}
	}
	return edits, err
}

// EditsBelow lists what differs at or below a name, as seen through layers and links. It passes over the entries that skip names.
func (t *Tree) EditsBelow(ctx context.Context, was *Tree, name string, skip func(entry string) bool) (edits []Edit, err error) {
	budget, entered := maxCompared, map[[2]string]bool{}
	var search func(name string, mayBeLink bool) error
	search = func(name string, mayBeLink bool) error {
		if budget--; budget < 0 {
			return errTooMany
		}
		if mayBeLink { // One may lead in a circle.
			targets := [2]string{t.Resolve(name), was.Resolve(name)}
			if entered[targets] {
				return nil
			}
			entered[targets] = true
		}
		entries, folders := map[string]bool{}, 0
		for _, version := range []*Tree{t, was} {
			listed, err := version.ReadDir(name)
			if err == nil {
				folders++
			}
			for _, entry := range listed {
				entries[entry.Name()] = entries[entry.Name()] || entry.Type()&fs.ModeSymlink != 0
			}
		}
		if folders == 0 || len(entries) == 0 && folders == 1 {
			if edit, differs := t.compare(was, name); differs {
				edits = append(edits, edit)
			}
		}
		for _, entry := range slices.Sorted(maps.Keys(entries)) {
			if skip(entry) || was.isUnversioned(path.Join(name, entry)) {
				continue
			}
			if err := search(path.Join(name, entry), entries[entry]); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	if !was.isUnversioned(name) {
		err = search(name, true)
	}
	return edits, err
}

// isUnversioned reports whether a file is kept out of git for good, so that no commit can have changed it.
func (t *Tree) isUnversioned(name string) bool {
	version, isCommit := t.fsys.(Versioned)
	return isCommit && t.StandsIn(name) && version.Ignores(t.locate(name))
}

func (t *Tree) compare(was *Tree, name string) (edit Edit, differs bool) {
	info, err := t.Stat(name)
	old, oldErr := was.Stat(name)
	edit = Edit{Name: name, Added: oldErr != nil || was.StandsIn(name), Removed: err != nil}
	switch {
	case edit.Added && edit.Removed:
		return edit, errors.Is(oldErr, ErrNotAtHand)
	case edit.Added || edit.Removed:
		return edit, true
	case !t.hasContentOf(was, name):
		return edit, info.Mode().IsRegular() || info.IsDir() || old.Mode().IsRegular()
	}
	if version, isCommit := was.fsys.(Versioned); isCommit {
		edit.OnlyMode = !was.IsGenerated(name) && version.ModeChanged(was.locate(name))
	} else {
		edit.OnlyMode = (info.Mode()^old.Mode())&0o100 != 0
	}
	return edit, edit.OnlyMode
}

func (t *Tree) hasContentOf(was *Tree, name string) bool {
	digest := t.digest(name)
	return digest != nil && bytes.Equal(digest, was.digest(name))
}

// digest is nil for what cannot be read.
func (t *Tree) digest(name string) []byte {
	file, err := t.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
}
