package files

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// MaxLinks is how many links in a row are followed, as in Linux.
const MaxLinks = 40

// Resolve follows the links in a name, as filepath.EvalSymlinks does: a relative name stays relative,
// unless a link's target is absolute. What cannot be followed is left as it is.
func (t *Tree) Resolve(name string) string {
	done, rest := ".", path.Clean(filepath.ToSlash(name))
	for links := 0; rest != ""; {
		if volume := filepath.VolumeName(rest) + "/"; strings.HasPrefix(rest, volume) {
			done, rest = volume, rest[len(volume):]
		}
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		target, err := fs.ReadLink(t.fsys, t.locate(path.Join(done, step)))
		if err != nil || links == MaxLinks {
			done = path.Join(done, step)
		} else {
			rest, links = filepath.ToSlash(target)+"/"+rest, links+1
		}
	}
	return done
}

// Versioned is a file system that holds an earlier version.
type Versioned interface {
	// Pins reports whether the version says what a file held. For one that it does not, today's copy stands in.
	Pins(name string) bool
	// Ignores reports whether a file that it does not pin stays out of every version, and is not just new.
	Ignores(name string) bool
	// Differing lists, by absolute names, the files that may be otherwise on disk. Only Name and LeftOut are set.
	Differing(ctx context.Context) ([]Edit, error)
	// ModeChanged reports whether a file has gained or lost its executable bit since.
	ModeChanged(name string) bool
}

// ErrNotAtHand says that a file belongs to a version, and its content as of then cannot be had.
var ErrNotAtHand = errors.New("git does not have its contents at that commit")

// IsVersioned reports whether the tree comes from version control.
func (t *Tree) IsVersioned() bool {
	_, versioned := t.fsys.(Versioned)
	return versioned
}

// StandsIn reports whether a file of an earlier version is really today's copy, as one that git ignores is.
func (t *Tree) StandsIn(name string) bool {
	version, versioned := t.fsys.(Versioned)
	return versioned && !t.holds(t.absolute(name)) && !version.Pins(t.locate(name))
}

// HasNoLinks reports whether the tree is a copy that has lost its links, as that in a saved plan has.
func (t *Tree) HasNoLinks() bool {
	_, reads := t.fsys.(fs.ReadLinkFS)
	return !reads
}
