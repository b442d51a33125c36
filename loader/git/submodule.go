package git

import (
	"fmt"
	"os"
	"path/filepath"

	"planwalk/loader/files"
)

var errSubmodule = fmt.Errorf("%w; `git submodule update --init` and a fetch in the submodule get them", files.ErrNotAtHand)

// submodule is the commit that the repository pins in a folder, read from the submodule's own clone.
func (c *commitFS) submodule(folder, commit string) (*commitFS, error) {
	relative, _ := c.inRepo(folder)
	top := filepath.Join(c.repo.top, filepath.FromSlash(relative))
	if _, err := os.Stat(filepath.Join(top, ".git")); err != nil {
		return nil, errSubmodule
	}
	cached, _ := c.repo.submodules.LoadOrStore(top, newRepo(top, top))
	inner := cached.(*Repo)
	root, err := inner.objects.rootOf(commit)
	if err != nil {
		return nil, errSubmodule
	}
	return &commitFS{repo: inner, root: root, disk: c.disk, top: folder}, nil
}
