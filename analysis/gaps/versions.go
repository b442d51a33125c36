package gaps

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"strings"

	"planwalk/loader/config"
	"planwalk/model"
)

// providerVersions finds the providers that the change moves to another version. Their schemas tell only part of what
// that does. By semantic versioning, only a new major version may replace what exists.
func (f *finder) providerVersions() (found []model.Gap) {
	if f.Imagined == nil || f.Imagined.Config.Files == nil {
		return nil
	}
	for name, move := range config.ByName(versionMoves(f.Imagined.Config, f.Snapshot.Config)) {
		gap := model.Gap{
			Kind: model.GapProvider, Subject: "provider " + name, Hides: model.Updates, Next: "A real plan settles it: `planwalk plan`.",
			Detail: fmt.Sprintf("it goes from %s to %s, and only the provider can tell what that changes", move.from, move.to),
		}
		if was, now := f.Versions(name); was != nil && now != nil {
			gap.Detail = fmt.Sprintf("it goes from %s to %s: %s; what else it does to existing objects is not known", move.from, move.to, describeBump(f.Snapshot.Config, was, now))
		} else if f.Snapshot.Providers == nil && f.Snapshot.Config.LockedVersions()[name] != "" {
			gap.Next += " With both versions installed, --ask-providers lists the arguments and defaults that differ."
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
