package git

import (
	"context"
	"path"
	"strings"
	"sync"
)

// workTree knows what git makes of the files on disk. Names are relative to the top of the repository.
type workTree struct {
	top string

	mutex   sync.Mutex
	index   map[string]bool
	ignored map[string]bool
	// settings are the lines of git's configuration that bear on conversions.
	settings    string
	conversions map[string]conversion
}

// tracks reports whether a file, or anything in a folder, is in the index.
func (w *workTree) tracks(name string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.index == nil {
		w.index = map[string]bool{}
		listed, _ := run(context.Background(), w.top, "", "ls-files", "-z", "--cached")
		for file := range strings.SplitSeq(listed, "\x00") {
			for ; file != "." && !w.index[file]; file = path.Dir(file) {
				w.index[file] = true
			}
		}
	}
	return w.index[name]
}

// standing picks, from untracked names, those that stay out of git for good. Any other is
// new work, which no earlier commit had.
func (w *workTree) standing(names []string) []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.checkIgnored(names)
	var kept []string
	for _, name := range names {
		if w.ignored[name] || path.Base(name) == ".terraform" || path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars" {
			kept = append(kept, name)
		}
	}
	return kept
}

func (w *workTree) checkIgnored(names []string) {
	if w.ignored == nil {
		w.ignored = map[string]bool{}
	}
	var question strings.Builder
	for _, name := range names {
		if _, asked := w.ignored[name]; !asked {
			w.ignored[name] = false
			question.WriteString("./" + name + "\x00") // The prefix keeps a name such as ":x" from being read as a pattern.
		}
	}
	if question.Len() == 0 {
		return
	}
	// It fails when none is ignored.
	listed, _ := run(context.Background(), w.top, question.String(), "check-ignore", "-z", "--stdin")
	for name := range strings.SplitSeq(listed, "\x00") {
		w.ignored[path.Clean(name)] = true
	}
}
