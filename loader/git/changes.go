package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Top is the absolute path of the repository's own folder.
func (r *Repo) Top() string { return r.top }

// IsIgnored reports whether git ignores the folder that the repository was opened at.
func (r *Repo) IsIgnored(ctx context.Context) bool {
	_, err := run(ctx, r.dir, "", "check-ignore", "--quiet", ".")
	return err == nil && r.dir != r.top
}

// IsLeftOut reports whether a sparse checkout keeps a tracked file off the disk. The name is relative to the top.
func (r *Repo) IsLeftOut(name string) bool {
	if !r.work.index()[name].isSkipped {
		return false
	}
	_, err := os.Lstat(filepath.Join(r.top, filepath.FromSlash(name)))
	return err != nil
}

// Differing lists the files that may differ between a commit and the work tree, those that are new and not ignored included.
// Names are relative to the top. Git goes by sizes and times, so some may turn out to be the same.
// Those that a sparse checkout leaves out are not among them.
func (r *Repo) Differing(ctx context.Context, commit string) ([]string, error) {
	// To settle a file that was saved in the same instant as the index, git would run its filter.
	var args []string
	filters, _ := run(ctx, r.top, "", "config", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	for key := range strings.Lines(filters) {
		args = append(args, "-c", strings.TrimSpace(key)+"=")
	}
	changed, err := run(ctx, r.top, "", append(args, "diff-index", "--name-only", "--ignore-submodules=dirty", "-z", commit, "--")...)
	if err != nil {
		return nil, fmt.Errorf("cannot compare with %s: %w", commit, err)
	}
	added, err := run(ctx, r.top, "", "ls-files", "-z", "--others", "--exclude-standard", "--exclude=.terraform/", "--exclude=.terragrunt-cache/")
	return slices.DeleteFunc(strings.Split(changed+added, "\x00"), func(name string) bool { return name == "" || r.IsLeftOut(name) }), err
}
