package gaps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
	for name, move := range config.ByName(versionMoves(f.Imagined.Config, f.Snapshot.Config)) {
		gap := model.Gap{
			Kind: model.GapProvider, Subject: "provider " + name, Hides: model.Updates, Next: "A real plan settles it: `planwalk plan`.",
			Detail: fmt.Sprintf("it goes from %s to %s, and only the provider can tell what that changes", move.from, move.to),
		}
		if move.isMajor() {
			gap.Hides |= model.Replaces
		}
		found = append(found, gap)
	}
	return found
}

type versionMove struct{ from, to string }

func (m versionMove) isMajor() bool { return majorOf(m.from) != majorOf(m.to) }

// versionMoves compares the providers' versions in each module that both configurations have, since any module's constraint binds the whole.
func versionMoves(was, now *config.Config) map[string]versionMove {
	moves, lockedThen, locked := map[string]versionMove{}, was.LockedVersions(), now.LockedVersions()
	for address, module := range now.Modules() {
		old := was.Module(address)
		if old == nil {
			continue
		}
		then := versionsOf(old, lockedThen)
		for name, version := range versionsOf(module, locked) {
			move := versionMove{then[name], version}
			if _, found := moves[name]; move.from != "" && move.from != move.to && (!found || move.isMajor() && !moves[name].isMajor()) {
				moves[name] = move
			}
		}
	}
	return moves
}

// versionsOf gives each provider's locked version, or else the module's constraint.
func versionsOf(module *config.Module, locked map[string]string) map[string]string {
	versions := map[string]string{}
	for name, requirement := range module.Requirements {
		if requirement.Version != "" {
			versions[path.Base(cmp.Or(requirement.Source, name))] = requirement.Version
		}
	}
	maps.Copy(versions, locked)
	return versions
}

func majorOf(version string) string {
	major, _, _ := strings.Cut(strings.TrimLeft(version, "~><=!v "), ".")
	return major
}
