package loader

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/git"
)

// maxListed bounds the search for variable files in a folder that is in no repository.
const maxListed = 5000

// UnreadVariableFiles lists the variable files that may be meant for the input and were not read: those below its folder,
// and those of its repository that belong to no other module. Names are relative to the input's folder.
func (in *Input) UnreadVariableFiles(ctx context.Context) []string {
	if stack := in.origin.Stack; stack != nil {
		return stack.UnreadFiles
	}
	if in.Dir == "" || in.Config.Files == nil {
		return nil
	}
	names := variableFilesBelow(in.Dir)
	if repo, err := git.Open(ctx, in.Dir); err == nil {
		names = append(names, repo.Files(ctx, "*.tfvars", "*.tfvars.json")...)
		repo.Close()
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return in.Config.Sources[name] != nil || in.ownedByOther(path.Dir(name))
	})
}

func variableFilesBelow(dir string) (names []string) {
	listed := 0
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch listed++; {
		case listed > maxListed:
			return fs.SkipAll
		case err != nil || name != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars":
			names = append(names, name)
		}
		return nil
	})
	return names
}

// ownedByOther reports whether a folder lies in a module other than the root, and than those above the root.
func (in *Input) ownedByOther(dir string) bool {
	for ; dir != "." && path.Base(dir) != ".."; dir = path.Dir(dir) {
		entries, _ := in.Config.Files.ReadDir(dir)
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return config.IsSource(entry.Name()) }) {
			return true
		}
	}
	return false
}
