package gaps

import (
	"errors"
	"io/fs"
	"strings"

	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader/files"
	"planwalk/model"
)

// files finds the files that cannot be read, and those whose earlier version is not on record.
func (f *finder) files() (found []model.Gap) {
	today := map[string]eval.FileUse{}
	for _, use := range f.Snapshot.FilesUsed() {
		today[use.Name] = use
		// A file that is not there is an error of the configuration, which is a gap already.
		if use.Err != nil && !errors.Is(use.Err, fs.ErrNotExist) {
			found = append(found, f.follow(Unreadable(use), f.enclosing(use)))
		}
	}
	if f.Imagined == nil || f.Imagined.Config.Files == nil {
		return found
	}
	for _, use := range f.Imagined.FilesUsed() {
		gap := model.Gap{Kind: model.GapEarlier, Subject: use.Name, Next: "Give the state with --state, or a --before folder that holds it as it was."}
		switch {
		case errors.Is(use.Err, files.ErrNotAtHand) && errors.Is(today[use.Name].Err, fs.ErrNotExist): // Today's is missing too, which has a gap.
			continue
		case errors.Is(use.Err, files.ErrNotAtHand):
			gap.Detail = "its earlier version is not at hand"
		case use.Err == nil && f.Imagined.Config.Files.StandsIn(use.Name) && exists(f.Imagined.Config.Files, use.Name):
			gap.Detail = "git does not track it, so what it held before is not known"
		default:
			continue
		}
		gap = f.follow(gap, f.enclosing(today[use.Name]))
		gap.Hides |= model.Updates | model.Replaces
		found = append(found, gap)
	}
	return found
}

func exists(tree *files.Tree, name string) bool {
	_, err := tree.Stat(name)
	return err == nil
}

// Unreadable is the gap of a file that an expression could not read.
func Unreadable(use eval.FileUse) model.Gap {
	gap := model.Gap{Kind: model.GapFile, Subject: use.Name, Range: use.Range,
		Detail: "it cannot be read (" + strings.TrimPrefix(use.Err.Error(), use.Name+": ") + ")", Next: "A real plan has its value: `planwalk plan`."}
	if errors.Is(use.Err, fs.ErrNotExist) {
		gap.Detail, gap.Next = "it cannot be read, since it is not there", "Pass the folder that holds it with --config DIR."
	}
	return gap
}

// enclosing is the node whose declaration holds a call: the last one to start before it in its file.
func (f *finder) enclosing(use eval.FileUse) (found graph.Node) {
	start := -1
	for _, node := range f.Graph.Nodes() {
		module := node.Module
		if node.Kind == graph.Module || node.Kind == graph.Placeholder {
			module = module.Parent()
		}
		if at := f.Graph.Range(node); module == use.Module && at.Filename == use.Range.Filename && start < at.Start.Byte && at.Start.Byte <= use.Range.Start.Byte {
			found, start = node, at.Start.Byte
		}
	}
	return found
}
