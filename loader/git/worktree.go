package git

import (
	"context"
	"path"
	"strings"
	"sync"
)

// workTree knows what git makes of the files on disk. Names are relative to the top of the repository.
type workTree struct {
	// index has an entry for each tracked file, and an empty one for each folder above it.
	index func() map[string]indexEntry
	// settings are the lines of git's configuration that bear on conversions.
	settings func() string
	// stamps gives git's own record of each tracked file's size and times.
	stamps func() map[string]string

	attributes, ignores server
	// conversions holds what attributes has said of each file.
	conversions sync.Map
}

type indexEntry struct {
	hash string
	// isSkipped says that git does not look at the disk for it, as in a sparse checkout.
	isSkipped bool
	kind      entryKind
}

func newWorkTree(top string) *workTree {
	output := func(args ...string) string {
		out, _ := run(context.Background(), top, "", args...)
		return out
	}
	return &workTree{
		index:      sync.OnceValue(func() map[string]indexEntry { return readIndex(output("ls-files", "-z", "-t", "--stage")) }),
		settings:   sync.OnceValue(func() string { return output("config", "--get-regexp", `^(core\.autocrlf|core\.filemode|filter\..*)$`) }),
		stamps:     sync.OnceValue(func() map[string]string { return readStamps(output("ls-files", "-z", "--debug")) }),
		attributes: server{dir: top, args: append([]string{"check-attr", "-z", "--stdin"}, convertingAttributes...)},
		ignores:    server{dir: top, args: []string{"check-ignore", "-z", "--stdin", "--no-index", "--verbose", "--non-matching"}},
	}
}

// readIndex reads entries such as "S 100644 HASH 0\tNAME".
func readIndex(listed string) map[string]indexEntry {
	index := map[string]indexEntry{}
	for entry := range strings.SplitSeq(listed, "\x00") {
		header, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(header); len(fields) == 4 {
			index[name] = indexEntry{hash: fields[2], isSkipped: fields[0] == "S", kind: entryKind(fields[1])}
			for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
				index[dir] = indexEntry{}
			}
		}
	}
	return index
}

// readStamps reads each name, and the lines that follow it up to the one with its flags.
func readStamps(listed string) map[string]string {
	stamps := map[string]string{}
	for listed != "" {
		name, rest, _ := strings.Cut(listed, "\x00")
		stamps[name], rest, _ = strings.Cut(rest, "flags:")
		_, listed, _ = strings.Cut(rest, "\n")
	}
	return stamps
}

// tracks reports whether a file, or anything in a folder, is in the index.
func (w *workTree) tracks(name string) bool {
	_, tracked := w.index()[name]
	return tracked
}

// standing picks, from untracked names, those that stay out of git for good. Any other is
// new work, which no earlier commit had.
func (w *workTree) standing(names []string) []string {
	var kept []string
	for _, name := range names {
		if w.isIgnored(name) || path.Base(name) == ".terraform" || path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars" {
			kept = append(kept, name)
		}
	}
	return kept
}

func (w *workTree) isIgnored(name string) bool {
	// The prefix keeps a name such as ":x" from being read as a pattern. The answer is a file, a line, its pattern, and the name.
	answer, err := w.ignores.fields("./"+name, 4)
	return err == nil && answer[2] != "" && !strings.HasPrefix(answer[2], "!")
}
