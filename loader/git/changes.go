package git

import (
	"cmp"
	"context"
	"fmt"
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

// Resolve gives the commit that a ref stands for now.
func (r *Repo) Resolve(ctx context.Context, ref string) (string, error) {
	hash, err := run(ctx, r.dir, "", "rev-parse", "--verify", "--quiet", "--end-of-options", ref)
	if hash = strings.TrimSpace(hash); err != nil || strings.HasPrefix(hash, "^") {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("git knows no commit %q", ref))
	}
	return hash, nil
}

// BranchPoint finds the commit at which HEAD left the main branch, and that branch's name. With no such branch it is HEAD.
// The commit is "" if there is none yet.
func (r *Repo) BranchPoint(ctx context.Context) (commit, branch string, isHead bool) {
	head, _ := r.Resolve(ctx, "HEAD")
	remote, _ := run(ctx, r.dir, "", "symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
	for _, branch := range append(strings.Fields(remote), "origin/main", "origin/master", "main", "master") {
		if base, err := run(ctx, r.dir, "", "merge-base", "--end-of-options", "HEAD", branch); err == nil {
			return strings.TrimSpace(base), branch, strings.TrimSpace(base) == head
		}
	}
	return head, "HEAD", true
}

// Differing lists the files that may differ between a commit and the work tree, those that are new and not ignored included.
// Names are relative to the top. Git goes by sizes and times, so some may turn out to be the same.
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
	return slices.DeleteFunc(strings.Split(changed+added, "\x00"), func(name string) bool { return name == "" }), err
}
