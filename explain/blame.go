package explain

import (
	"bytes"
	"strings"

	"planwalk/eval"
	"planwalk/model"
)

// HoldsIn reports whether a variable, a file or an edited line was in another version as it is now.
func (r *Root) HoldsIn(now, then *eval.Snapshot) bool {
	switch r.Kind {
	case Variable:
		name := strings.TrimPrefix(r.Subject, "var.")
		return model.Same(now.Variable(model.Root, name), then.Variable(model.Root, name))
	case File:
		return !eval.FileChanged(now.ModuleScope(model.Root), then.ModuleScope(model.Root), r.Subject)
	}
	// Lines move, so the line is looked for by its text, and must be there as often as it is now.
	today := bytes.Split(now.Config.Sources[r.Range.Filename], []byte("\n"))
	if r.Range.Start.Line < 1 || r.Range.Start.Line > len(today) {
		return false
	}
	line := bytes.Join(bytes.Fields(today[r.Range.Start.Line-1]), nil)
	count := func(source []byte) int { return bytes.Count(bytes.Join(bytes.Fields(source), nil), line) }
	return count(then.Config.Sources[r.Range.Filename]) >= count(now.Config.Sources[r.Range.Filename])
}
