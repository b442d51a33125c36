package loader

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long the files must rest before a change is reported, since one save is often several writes.
const quiet = 100 * time.Millisecond

// Watch reports each time that a file which the input was read from is saved, added or removed.
// So it does for the names, which are relative to the input's folder; one that ends in a slash is a folder, and stands for all its files.
// The channel is closed when ctx ends. It is nil if nothing can be watched.
// After a Reload, watch the new input: it may have other modules.
func Watch(ctx context.Context, in *Input, names []string) <-chan struct{} {
	if in.Dir == "" {
		return nil
	}
	return watchedBy(in, names).start(ctx)
}

// start watches folders, not files, since an editor saves by putting a new file in the old one's place.
func (w watchList) start(ctx context.Context) <-chan struct{} {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil
	}
	w.arm(watcher)
	changes := make(chan struct{}, 1)
	go func() {
		defer close(changes)
		defer func() { _ = watcher.Close() }()
		w.relay(ctx, watcher, changes)
	}()
	return changes
}

// watchList holds absolute paths.
type watchList struct {
	modules, folders, files map[string]bool
	// armed holds each folder as it was when its watch began.
	armed map[string]os.FileInfo
	// more lists further folders. It may be nil.
	more  func() []string
	quiet time.Duration
}

func newWatchList() watchList {
	return watchList{modules: map[string]bool{}, folders: map[string]bool{}, files: map[string]bool{}, armed: map[string]os.FileInfo{}, quiet: quiet}
}

func watchedBy(in *Input, names []string) watchList {
	list := newWatchList()
	root := absolute(in.Dir)
	for _, module := range in.Config.Modules() {
		list.modules[within(root, filepath.FromSlash(module.Dir))] = true
	}
	named := []string{within(in.origin.dataDir(root), "environment"), within(in.origin.dataDir(root), "modules/modules.json")}
	for _, name := range slices.AppendSeq(slices.Clip(names), maps.Keys(in.Config.Sources)) {
		if path := within(root, filepath.FromSlash(name)); strings.HasSuffix(name, "/") {
			list.folders[filepath.Clean(path)] = true
		} else {
			named = append(named, path)
		}
	}
	if file := in.origin.stored.file; file != "" && file != Stdin {
		named = append(named, absolute(file))
	}
	for _, file := range named {
		list.files[file] = true
		if target, err := filepath.EvalSymlinks(file); err == nil {
			list.files[target] = true
		}
	}
	return list
}

func (w watchList) covers(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	if event.Op == fsnotify.Chmod {
		return false
	}
	extension := filepath.Ext(strings.TrimSuffix(name, ".json"))
	folder, isScratch := filepath.Dir(event.Name), strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
	return w.files[event.Name] || w.modules[event.Name] || !isScratch && (w.folders[folder] || w.modules[folder] && slices.Contains(watchedExtensions, extension))
}

var watchedExtensions = []string{".tf", ".tofu", ".tfvars", ".tftpl", ".tpl"}

func (w watchList) relay(ctx context.Context, watcher *fsnotify.Watcher, changes chan<- struct{}) {
	var settled <-chan time.Time
	retry := time.NewTicker(3 * quiet)
	defer retry.Stop()
	for {
		select {
		case <-retry.C:
			if w.arm(watcher) {
				settled = time.After(quiet)
			}
		case <-ctx.Done():
			return
		case event := <-watcher.Events:
			if w.noteFolder(event.Name); w.covers(event) {
				settled = time.After(w.quiet)
			}
		case <-watcher.Errors: // Events were lost.
			settled = time.After(quiet)
		case <-settled:
			select {
			case changes <- struct{}{}:
			default:
			}
		}
	}
}

// arm watches the folders that are not watched, and reports whether there were any. The system drops the watch
// of a folder that is removed, as a branch switch or a generator may do, and does not tell when it is back.
func (w watchList) arm(watcher *fsnotify.Watcher) (added bool) {
	if w.more != nil {
		for _, folder := range w.more() {
			w.folders[filepath.FromSlash(folder)] = true
		}
	}
	watching := slices.Sorted(slices.Values(watcher.WatchList()))
	folders := slices.AppendSeq(slices.Collect(maps.Keys(w.modules)), maps.Keys(w.folders))
	for file := range w.files {
		folders = append(folders, filepath.Dir(file))
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		info, err := os.Stat(folder)
		if _, isWatched := slices.BinarySearch(watching, folder); err == nil && os.SameFile(info, w.armed[folder]) && isWatched {
			continue
		}
		_ = watcher.Remove(folder)
		if err == nil && watcher.Add(folder) == nil {
			added, w.armed[folder] = true, info
		}
	}
	return added
}
