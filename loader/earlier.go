package loader

import (
	"context"
	"errors"
	"fmt"

	"planwalk/loader/files"
	"planwalk/loader/git"
)

// Earlier resolves --before: a folder, or else a git ref of the repository around dir.
// The tree is read lazily, so call release only once it is no longer used.
func Earlier(ctx context.Context, dir, before string) (tree *files.Tree, release func(), err error) {
	if isFolder(before) {
		tree, err = files.Disk(before)
		return tree, func() {}, err
	}
	fail := func(err error) (*files.Tree, func(), error) {
		return nil, nil, fmt.Errorf("--before %s: not a folder, and %w. Give a folder, a git ref, or none", before, err)
	}
	if dir == "" {
		return fail(errors.New("a git ref needs the configuration's folder (--config DIR)"))
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return fail(err)
	}
	if tree, err = repo.Tree(ctx, before); err != nil {
		repo.Close()
		return fail(err)
	}
	return tree, repo.Close, nil
}
