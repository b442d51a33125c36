package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/dirhash"

	"planwalk/loader/config"
	"planwalk/loader/git"
)

// locate finds the folder of a locked provider among those that are laid out as .terraform/providers is.
func locate(lock config.Lock, folders []string) (string, error) {
	name := filepath.Join(filepath.FromSlash(lock.Source), lock.Version, runtime.GOOS+"_"+runtime.GOARCH)
	for _, folder := range folders {
		if dir, err := filepath.EvalSymlinks(filepath.Join(folder, name)); err == nil && filepath.IsLocal(name) {
			return filepath.Abs(dir)
		}
	}
	return "", ErrNotInstalled
}

// ErrNotInstalled says that `init` has not put a locked provider in place.
var ErrNotInstalled = errors.New("it is not installed")

// vet finds the program in a provider's folder, and gives the folder's hash. It refuses one that the lock file does not vouch for.
// Whoever writes a change can write the lock file too, so it also refuses one that came with the repository.
func vet(ctx context.Context, lock config.Lock, dir string) (executable, hash string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", "", err
	}
	i := slices.IndexFunc(entries, func(entry os.DirEntry) bool {
		return !entry.IsDir() && strings.HasPrefix(entry.Name(), "terraform-provider-"+path.Base(lock.Source))
	})
	if i < 0 {
		return "", "", ErrNotInstalled
	}
	if executable, err = filepath.EvalSymlinks(filepath.Join(dir, entries[i].Name())); err != nil {
		return "", "", err
	}
	for _, name := range []string{dir, executable} {
		if tracked, err := git.Tracks(ctx, name); err != nil {
			return "", "", fmt.Errorf("git cannot tell whether its program is part of the repository: %w", err)
		} else if tracked {
			return "", "", errors.New("git tracks its program, and planwalk runs nothing that comes with a repository")
		}
	}
	if hash, err = dirhash.HashDir(dir, "", dirhash.Hash1); err != nil {
		return "", "", err
	}
	if !slices.Contains(lock.Hashes, hash) {
		return "", "", errors.New("the lock file does not have the hash of what is installed")
	}
	return executable, hash, nil
}
