package git

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"planwalk/loader/files"
)

// Top is the absolute path of the repository's own folder.
func (r *Repo) Top() string { return r.top }

// IsIgnored reports whether git ignores the folder that the repository was opened at.
func (r *Repo) IsIgnored(ctx context.Context) bool {
	if r.dir == r.top {
		return false
	}
	_, err := run(ctx, r.dir, "", "check-ignore", "--quiet", ".")
	return err == nil
}

// IsLeftOut reports whether a sparse checkout keeps a tracked file off the disk. The name is relative to the top.
func (r *Repo) IsLeftOut(name string) bool {
	if !r.work.index()[name].isSkipped {
		return false
	}
	_, err := os.Lstat(filepath.Join(r.top, filepath.FromSlash(name)))
	return err != nil
}

// Differing implements files.Versioned. Files that are new and not ignored count too. Git goes by sizes and times, so some may turn out to be the same.
func (c *commitFS) Differing(ctx context.Context) (edits []files.Edit, err error) {
	r := c.repo
	var added string
	var listing errgroup.Group
	listing.Go(func() (err error) {
		added, err = run(ctx, r.top, "", "ls-files", "-z", "--others", "--exclude-standard", "--exclude=.terraform/", "--exclude=.terragrunt-cache/")
		return err
	})
	// To settle a file that was saved in the same instant as the index, git would run its filter.
	var args []string
	filters, _ := run(ctx, r.top, "", "config", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	for key := range strings.Lines(filters) {
		args = append(args, "-c", strings.TrimSpace(key)+"=")
	}
	changed, err := run(ctx, r.top, "", append(args, "diff-index", "--name-only", "--ignore-submodules=dirty", "-z", c.root, "--")...)
	unlisted := listing.Wait()
	if err != nil {
		return nil, fmt.Errorf("cannot compare with the earlier commit: %w", err)
	}
	for name := range strings.SplitSeq(changed+added, "\x00") {
		if name != "" {
			edits = append(edits, files.Edit{Name: path.Join(filepath.ToSlash(r.top), name), LeftOut: r.IsLeftOut(name)})
		}
	}
	return edits, unlisted
}

// Ignores implements files.Versioned.
func (c *commitFS) Ignores(name string) bool {
	relative, _ := c.inRepo(name)
	return c.repo.work.standing([]string{relative}) != nil || strings.Contains("/"+relative, "/.terraform/")
}

// ModeChanged implements files.Versioned. Where git does not trust the disk's modes, as on Windows, the index has them.
func (c *commitFS) ModeChanged(name string) bool {
	found, err := c.find(name)
	if err != nil || found.onDisk {
		return false
	}
	wasProgram, work := found.entry.kind == programEntry, found.in.repo.work
	if strings.Contains(work.settings(), "core.filemode false") {
		relative, _ := found.in.inRepo(found.name)
		return wasProgram != (work.index()[relative].kind == programEntry)
	}
	info, err := fs.Stat(c.disk, name)
	return err == nil && wasProgram != (info.Mode()&0o100 != 0)
}

// WhyLeftOut says why a checkout lacks a file that a real plan may have, or nothing if it has no reason to. The name is absolute.
func (r *Repo) WhyLeftOut(ctx context.Context, name string) string {
	relative, err := filepath.Rel(r.top, filepath.FromSlash(name))
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	for dir := filepath.ToSlash(relative); dir != "."; dir = path.Dir(dir) {
		if r.IsLeftOut(dir) {
			return "the sparse checkout leaves it out"
		}
		if r.work.index()[dir].kind == submoduleEntry {
			if entries, _ := os.ReadDir(filepath.Join(r.top, dir)); len(entries) == 0 {
				return "the submodule " + dir + " is not checked out"
			}
			return ""
		}
	}
	if _, err := run(ctx, r.top, "", "check-ignore", "--quiet", "--", relative); err == nil {
		return "git ignores it"
	}
	return ""
}
