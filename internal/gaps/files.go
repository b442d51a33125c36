package gaps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"planwalk/graph"
	"planwalk/internal/lang"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// files finds the files that cannot be read, and those whose earlier version is not on record.
func (f *finder) files() (found []model.Gap) {
	today := map[string]lang.FileUse{}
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
func Unreadable(use lang.FileUse) model.Gap {
	gap := model.Gap{Kind: model.GapFile, Subject: use.Name, Range: use.Range,
		Detail: "it cannot be read (" + strings.TrimPrefix(use.Err.Error(), use.Name+": ") + ")", Next: "A real plan has its value: `planwalk plan`."}
	if errors.Is(use.Err, fs.ErrNotExist) {
		gap.Detail, gap.Next = "it cannot be read, since it is not there", "Pass the folder that holds it with --config DIR."
	}
	return gap
}

// enclosing is the node whose declaration holds a call: the last one to start before it in its file.
func (f *finder) enclosing(use lang.FileUse) (found graph.Node) {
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

// providerVersions finds the providers that the change moves to another version. No provider runs here, so what that does is
// not known. By semantic versioning, only a new major version may replace what exists.
func (f *finder) providerVersions() (found []model.Gap) {
	if f.Imagined == nil || f.Imagined.Config.Files == nil {
		return nil
	}
	was := versionsOf(f.Imagined.Config)
	for name, now := range config.ByName(versionsOf(f.Snapshot.Config)) {
		if was[name] == "" || was[name] == now {
			continue
		}
		gap := model.Gap{
			Kind: model.GapProvider, Subject: "provider " + name, Hides: model.Updates, Next: "A real plan settles it: `planwalk plan`.",
			Detail: fmt.Sprintf("it goes from %s to %s, and only the provider can tell what that changes", was[name], now),
		}
		if majorOf(was[name]) != majorOf(now) {
			gap.Hides |= model.Replaces
		}
		found = append(found, gap)
	}
	return found
}

// versionsOf gives each provider's locked version, or else the root module's constraint.
func versionsOf(c *config.Config) map[string]string {
	versions := c.LockedVersions()
	for name, requirement := range c.Root.Requirements {
		if name = path.Base(cmp.Or(requirement.Source, name)); versions[name] == "" && requirement.Version != "" {
			versions[name] = requirement.Version
		}
	}
	return versions
}

func majorOf(version string) string {
	major, _, _ := strings.Cut(strings.TrimLeft(version, "~><=!v "), ".")
	return major
}
