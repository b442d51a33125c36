package gaps

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/model/term"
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

// generatedOtherwise finds the files that a wrapper generates in one of several forms, where the change edits a form that was not the one read:
//
//	contents = get_env("STAGE", "dev") == "dev" ? file("dev.tf") : file("live.tf")      live.tf is edited
func (f *finder) generatedOtherwise() (found []model.Gap) {
	if f.Imagined == nil || f.Snapshot.Config.Wrapper() == nil || f.Imagined.Config.Wrapper() == nil {
		return nil
	}
	either := map[string]config.Generated{}
	maps.Copy(either, f.Imagined.Config.Wrapper().Generated)
	maps.Copy(either, f.Snapshot.Config.Wrapper().Generated)
	for name, generated := range config.ByName(either) {
		if generated.Contents == nil || !config.IsSource(name) {
			continue
		}
		now, read := formsOf(f.Snapshot, name)
		was, readBefore := formsOf(f.Imagined, name)
		differ := func(a, b cty.Value) bool { return term.Compare(a, b).Verdict == term.Differs }
		if slices.ContainsFunc(term.Outcomes(now, was), func(pair [2]cty.Value) bool {
			return term.Compare(pair[0], pair[1]).Verdict != term.Same && (differ(pair[0], read) || differ(pair[1], readBefore)) && !f.meanTheSame(name, pair)
		}) {
			found = append(found, model.Gap{
				Kind: model.GapEnvironment, Subject: name, Range: generated.Contents.Range(), Hides: model.AnyVerb, Next: "Set that as it is for the plan.",
				Detail: "which text is generated comes " + term.Origin(cty.TupleVal([]cty.Value{now, was})) + ", and the change edits one that was not read",
			})
		}
	}
	return found
}

// meanTheSame reports whether two forms of a generated file differ only in comments and the like.
func (f *finder) meanTheSame(name string, forms [2]cty.Value) bool {
	var trees [2]*files.Tree
	for i, version := range []*eval.Snapshot{f.Snapshot, f.Imagined} {
		text, isText := model.TextOf(forms[i])
		if !isText || term.InText(text) {
			return false
		}
		// A local may be read by a form of another file that was not the one generated here.
		var others []byte
		for other := range version.Config.Wrapper().Generated {
			all, _ := formsOf(version, other)
			for _, outcome := range term.Outcomes(all, all) {
				form, _ := model.TextOf(outcome[0])
				others = append(others, form+"\n"...)
			}
		}
		trees[i] = version.Config.Files.Holding(name, []byte(text)).Holding("other forms.hcl", others)
	}
	return config.SameMeaning(trees[0], trees[1], name)
}

// formsOf gives every text that a file may have in one version, and the one that was read.
func formsOf(version *eval.Snapshot, name string) (forms, read cty.Value) {
	read = cty.StringVal(string(version.Config.Sources[name]))
	if contents := version.Config.Wrapper().Generated[name].Contents; contents != nil {
		return term.Spread(version.RootModule.Scope.Value(contents)), read
	}
	return read, read
}
