package loader

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"planwalk/loader/files"
)

// Repository gives a test of whether a file belongs to the repository around a folder. The modules that were installed for it do,
// and so does a --before folder. Where there is no git, the current folder stands for the repository if it holds dir, and so do the folders of loose.
func Repository(dir, before string, loose ...string) func(path string) bool {
	dir = cmp.Or(dir, ".")
	folders := []string{files.Top(dir)}
	if folders[0] == "" {
		folders = slices.Concat(loose, []string{dir})
		here, _ := os.Getwd()
		if target, _ := filepath.EvalSymlinks(absolute(dir)); files.Among(here)(target) && here != filepath.Dir(here) {
			folders = append(folders, here)
		}
	}
	if isFolder(before) {
		folders = append(folders, before)
	}
	if cache, err := os.UserCacheDir(); err == nil {
		folders = append(folders, filepath.Join(cache, "planwalk", "modules"))
	}
	if data := os.Getenv(dataDirVariable); data != "" {
		folders = append(folders, filepath.Join(within(dir, data), "modules"))
	}
	return files.Among(folders...)
}
