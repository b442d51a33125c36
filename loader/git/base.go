package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file finds the commit to compare with.

// line runs a command that prints one line. It gives "" if that fails.
func (r *Repo) line(ctx context.Context, args ...string) string {
	out, err := run(ctx, r.dir, "", args...)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(out)
}

// Resolve gives the commit that a ref stands for now.
func (r *Repo) Resolve(ctx context.Context, ref string) (string, error) {
	// It takes two steps because a ref such as ":/text" would take a suffix for part of its text.
	hash := ref
	for _, suffix := range []string{"", "^{commit}"} {
		if hash = r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", hash+suffix); !isHash(hash) {
			return "", cmp.Or(ctx.Err(), fmt.Errorf("git knows no commit %q", ref))
		}
	}
	return hash, nil
}

// Base gives the commit that --before names.
//
//	main, origin/main    where HEAD left that branch; its tip, if the clone has no commit that they share
//	main...HEAD          where the two parted, as in git diff
//	v1.2, 3f2a1c, main~0 that very commit
func (r *Repo) Base(ctx context.Context, ref string) (string, error) {
	tip, err := r.Resolve(ctx, ref)
	if left, right, isRange := strings.Cut(ref, "..."); isRange && err != nil {
		return r.parting(ctx, cmp.Or(left, "HEAD"), cmp.Or(right, "HEAD"))
	}
	if err != nil {
		if _, unknown := r.Resolve(ctx, "origin/"+ref); unknown == nil {
			err = fmt.Errorf("%w, but it knows origin/%s", err, ref)
		}
		return "", err
	}
	name := r.line(ctx, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", ref)
	if ref == "FETCH_HEAD" || strings.HasPrefix(name, "refs/heads/") || strings.HasPrefix(name, "refs/remotes/") {
		return cmp.Or(r.leftAt(ctx, tip), tip), ctx.Err()
	}
	return tip, ctx.Err()
}

func (r *Repo) parting(ctx context.Context, left, right string) (string, error) {
	first, firstErr := r.Resolve(ctx, left)
	second, secondErr := r.Resolve(ctx, right)
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return "", err
	}
	if base := r.line(ctx, "merge-base", first, second); base != "" {
		return base, nil
	}
	return "", fmt.Errorf("%s and %s share no commit in this clone (`git fetch --unshallow` completes a shallow one)", left, right)
}

// leftAt is the newest commit of a branch that the work tree holds, or "". A merge that is under way has brought its commits in already.
func (r *Repo) leftAt(ctx context.Context, branch string) string {
	if base := r.line(ctx, "merge-base", "--end-of-options", branch, "HEAD", "MERGE_HEAD"); base != "" {
		return base
	}
	return r.line(ctx, "merge-base", "--end-of-options", branch, "HEAD")
}

// targetVariables name what a pull request is to be merged into, as a branch or a commit.
var targetVariables = []string{
	"GITHUB_BASE_REF",
	"CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", // GitLab
	"BITBUCKET_PR_DESTINATION_BRANCH",
	"SYSTEM_PULLREQUEST_TARGETBRANCH", // Azure Pipelines
	"BUILDKITE_PULL_REQUEST_BASE_BRANCH",
	"CODEBUILD_WEBHOOK_BASE_REF",
	"CHANGE_TARGET",    // Jenkins
	"BASE_BRANCH_NAME", // Atlantis
}

// trunkVariables name a repository's default branch.
var trunkVariables = []string{"CI_DEFAULT_BRANCH", "BUILDKITE_PIPELINE_DEFAULT_BRANCH"}

var usualTrunks = []string{"main", "master", "trunk", "develop"}

// BranchPoint is where HEAD left the trunk.
type BranchPoint struct {
	// Commit is "" in a repository that has none yet.
	Commit, Trunk string
	IsHead        bool
	// Lost says why no trunk was found. HEAD then stands in, so only what is not committed shows as a change.
	Lost error
}

// BranchPoint finds the trunk from the CI system's variables, then from what the remotes call their default branch, and last by its name.
func (r *Repo) BranchPoint(ctx context.Context, environ []string) BranchPoint {
	head, err := r.Resolve(ctx, "HEAD")
	if err != nil {
		return BranchPoint{Trunk: "HEAD", IsHead: true}
	}
	branches := r.branches(ctx)
	isShallow := r.line(ctx, "rev-parse", "--is-shallow-repository") == "true"
	names, lost := valuesOf(environ, targetVariables), errors.New("no branch is known to be the trunk")
	if names != nil { // No other branch will do: it may lack what this change deletes.
		lost = fmt.Errorf("the clone does not have the commit where this branch left %s", names[len(names)-1])
	} else {
		defaults := branches.defaults
		if isShallow { // A clone of one branch may call that the default.
			lost = errors.New("the clone is shallow, and does not reach back to the trunk")
			defaults = slices.DeleteFunc(defaults, func(name string) bool { return branches.tips[name] == head })
		}
		names = slices.Concat(valuesOf(environ, trunkVariables), defaults, strings.Fields(r.line(ctx, "config", "--get", "init.defaultBranch")), usualTrunks)
	}
	for _, name := range names {
		for _, trunk := range branches.called(name) {
			if base := r.leftAt(ctx, cmp.Or(branches.tips[trunk], trunk)); base != "" {
				return BranchPoint{Commit: base, Trunk: trunk, IsHead: base == head}
			}
		}
	}
	return BranchPoint{Commit: head, Trunk: "HEAD", IsHead: true, Lost: lost}
}

func valuesOf(environ, variables []string) (values []string) {
	for _, variable := range variables {
		for _, entry := range environ {
			if value, ok := strings.CutPrefix(entry, variable+"="); ok && value != "" {
				values = append(values, strings.TrimPrefix(value, "refs/heads/"))
			}
		}
	}
	return values
}

// branches are the local and the remote ones, by their short names.
type branches struct {
	tips map[string]string
	// remotes has origin first. defaults are the branches that their HEADs point to.
	remotes, defaults []string
}

func (r *Repo) branches(ctx context.Context) branches {
	all := branches{tips: map[string]string{}, remotes: []string{"origin"}}
	defaults := map[string]string{}
	for line := range strings.Lines(r.line(ctx, "for-each-ref", "--format=%(objectname) %(refname:lstrip=2) %(symref:lstrip=2)", "refs/heads", "refs/remotes")) {
		fields := strings.Fields(line)
		all.tips[fields[1]] = fields[0]
		if remote, isHead := strings.CutSuffix(fields[1], "/HEAD"); isHead && len(fields) == 3 {
			defaults[remote] = fields[2]
		}
	}
	all.remotes = append(all.remotes, slices.DeleteFunc(strings.Fields(r.line(ctx, "remote")), func(name string) bool { return name == "origin" })...)
	for _, remote := range all.remotes {
		if name := defaults[remote]; name != "" {
			all.defaults = append(all.defaults, name)
		}
	}
	return all
}

// called lists the branches that a name may stand for. A remote one comes first, since a local copy may be stale.
func (b branches) called(name string) (found []string) {
	if isHash(name) {
		return []string{name}
	}
	for _, remote := range b.remotes {
		found = append(found, remote+"/"+name)
	}
	return slices.DeleteFunc(append(found, name), func(branch string) bool { return b.tips[branch] == "" })
}
