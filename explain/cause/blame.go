package cause

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/eval"
	"planwalk/model"
)

// removal is a piece of source that an earlier version had.
type removal struct{ file, text string }

func RemovalAt(past *eval.Snapshot, at hcl.Range) removal {
	return removal{at.Filename, past.Config.Text(at)}
}

// Versioned reports whether the root is of a kind that a commit can bring about.
func (r *Root) Versioned() bool { return r.Kind == Variable || r.Kind == File || r.Kind == Expression }

// HoldsIn reports whether a variable, a file or an edited line was in another version as it is now.
func (r *Root) HoldsIn(now, then *eval.Snapshot) bool {
	// Lines move, so source is looked for by its text, and must be there as often as it is now.
	count := func(version *eval.Snapshot, file string, text []byte) int {
		return bytes.Count(withoutSpace(version.Config.Sources[file]), withoutSpace(text))
	}
	switch {
	case r.Kind == Variable:
		name := strings.TrimPrefix(r.Subject, "var.")
		value, old := now.Variable(model.Root, name), then.Variable(model.Root, name)
		return model.Same(value, old) && eval.SameMarks(value, old)
	case r.Kind == File:
		return !eval.FileChanged(now.ModuleScope(model.Root), then.ModuleScope(model.Root), r.Subject)
	case r.Gone.text != "":
		return count(then, r.Gone.file, []byte(r.Gone.text)) <= count(now, r.Gone.file, []byte(r.Gone.text))
	}
	lines := bytes.Split(now.Config.Sources[r.Range.Filename], []byte("\n"))
	if r.Range.Start.Line < 1 || r.Range.Start.Line > len(lines) {
		return false
	}
	line := lines[r.Range.Start.Line-1]
	return count(then, r.Range.Filename, line) >= count(now, r.Range.Filename, line)
}

func withoutSpace(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }
