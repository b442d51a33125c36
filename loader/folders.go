package loader

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planwalk/loader/files"
)

// ToolFolders are those that tools fill, in which no stack is looked for.
var ToolFolders = files.ToolFolders

// FilesBelow lists the files under a folder that is in no repository, without those in ToolFolders. It stops after most of them.
func FilesBelow(ctx context.Context, folder fs.FS, most int) (names []string, whole bool) {
	whole = true
	_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case len(names) == most || ctx.Err() != nil:
			whole = false
			return fs.SkipAll
		case err != nil || entry.IsDir() && slices.Contains(ToolFolders, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir():
			names = append(names, name)
		}
		return nil
	})
	return names, whole
}

// SavedSince gives a function that reports whether a file may have been saved, added or removed since a time. It asks the system once for each.
func SavedSince(since time.Time) func(path string) bool {
	known := map[string]bool{}
	var touched func(path string) bool
	touched = func(path string) bool {
		if _, asked := known[path]; !asked {
			if info, err := os.Stat(path); err == nil {
				lag := 20 * time.Millisecond // The clock of a file system is coarse.
				if info.ModTime().Nanosecond() == 0 {
					lag = 2 * time.Second
				}
				known[path] = info.ModTime().After(since.Add(-lag))
			} else {
				known[path] = path != filepath.Dir(path) && touched(filepath.Dir(path))
			}
		}
		return known[path]
	}
	// A file that is moved into place keeps its time, and only its folder shows it.
	return func(path string) bool {
		return touched(filepath.FromSlash(path)) || filepath.Ext(path) != "" && touched(filepath.Dir(filepath.FromSlash(path)))
	}
}

// WatchFolders is Watch for every file in some folders, and in the folders that are made in those. The list is asked for again now and then.
func WatchFolders(ctx context.Context, folders func() []string) <-chan struct{} {
	list := newWatchList()
	list.more, list.quiet = folders, 30*time.Millisecond
	return list.start(ctx)
}

// noteFolder adds a folder that has just been made.
func (w watchList) noteFolder(name string) {
	if base := filepath.Base(name); w.more != nil && isFolder(name) && !strings.HasPrefix(base, ".") && !slices.Contains(ToolFolders, base) {
		w.folders[name] = true
	}
}
