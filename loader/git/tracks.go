package git

import (
	"context"
	"os"
	"path/filepath"
)

// Tracks reports whether any repository around an absolute path tracks it, or a file below it. Each is asked from its own top,
// since a commit can hold a folder that git would take for another repository.
func Tracks(ctx context.Context, name string) (bool, error) {
	for below, top := name, filepath.Dir(name); below != top; below, top = top, filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err != nil {
			continue
		}
		within, _ := filepath.Rel(top, name)
		if listed, err := run(ctx, top, "", "ls-files", "--", ":(literal,icase)"+filepath.ToSlash(within)); err != nil || listed != "" {
			return listed != "", err
		}
	}
	return false, nil
}
