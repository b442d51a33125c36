package loader

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/loader/git"
	"planwalk/model"
)

// Earlier resolves --before: a folder, or else a git ref of the repository around dir.
// The tree is read lazily, so call release only once it is no longer used.
func Earlier(ctx context.Context, dir, before string) (tree *files.Tree, release func(), err error) {
	if isFolder(before) {
		tree, err = files.Disk(before)
		return tree, func() {}, err
	}
	fail := func(err error) (*files.Tree, func(), error) {
		return nil, nil, NoSuchBefore(before, err)
	}
	if dir == "" {
		return fail(errors.New("a git ref needs the configuration's folder (--config DIR)"))
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return fail(err)
	}
	commit, err := repo.Base(ctx, before)
	if err == nil {
		tree, err = repo.Tree(ctx, commit)
	}
	if err != nil {
		repo.Close()
		return fail(err)
	}
	return tree, repo.Close, nil
}

// NoSuchBefore words the reason why --before leads nowhere.
func NoSuchBefore(before string, err error) error {
	if errors.Is(err, git.ErrOwner) {
		return fmt.Errorf("--before %s: %w", before, err)
	}
	return fmt.Errorf("--before %s: not a folder, and %w. Give a folder, a git ref, or none", before, err)
}

// NoBase is the gap of a prediction that has neither a state nor an earlier version. The reason may be nil.
func NoBase(reason error) model.Gap {
	gap := model.Gap{
		Kind: model.GapEarlier, Subject: "what was last applied", Hides: model.AnyVerb &^ model.Creates,
		Detail: "there is no state, and no earlier commit to compare with",
		Next:   "Pass --before REF or --state FILE, or --before none if nothing was applied yet.",
	}
	if reason != nil {
		gap.Detail += ": " + reason.Error()
	}
	return gap
}

// Trunk finds what to compare a folder with when nobody names it: the branch that HEAD left, or HEAD if there is work on top of it.
// It is "" if there is no such thing. lost says why the trunk was not found, where there should be one.
func Trunk(ctx context.Context, dir string, environ []string) (ref string, lost error) {
	repo, err := git.Open(ctx, dir)
	if errors.Is(err, git.ErrOwner) {
		return "", err
	} else if err != nil {
		return "", nil
	}
	defer repo.Close()
	if repo.IsIgnored(ctx) {
		return "", nil
	}
	point := repo.BranchPoint(ctx, environ)
	if _, err := repo.Tree(ctx, point.Commit); err != nil || point.Lost != nil {
		return "", point.Lost
	}
	if point.IsHead && !hasEdits(ctx, repo, point.Commit) {
		return "", nil
	}
	return point.Trunk, nil
}

// hasEdits reports whether a file of a commit has changed, or HCL was added. Any other new file may be what a CI job has left around.
func hasEdits(ctx context.Context, repo *git.Repo, commit string) bool {
	was, err := repo.TopTree(ctx, commit)
	if err != nil {
		return false
	}
	now, _ := files.Disk(repo.Top())
	edits, _ := now.Edits(ctx, was)
	return slices.ContainsFunc(edits, func(edit files.Edit) bool { return !edit.Added || config.IsSource(path.Base(edit.Name)) })
}

// WhyLeftOut says why the checkout around a folder lacks a file that a real plan may have, or nothing if it has no reason to.
func WhyLeftOut(ctx context.Context, dir, file string) string {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return ""
	}
	defer repo.Close()
	return repo.WhyLeftOut(ctx, file)
}
