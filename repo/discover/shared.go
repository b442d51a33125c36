package discover

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// markAlike finds the environments of one folder that no file gives different states. Only `init`, or the choice of a workspace, tells those apart.
func (f *finder) markAlike(specs []Spec) []Spec {
	several := slices.DeleteFunc(pointers(specs), func(spec *Spec) bool { return !spec.several })
	for _, folder := range memo.GroupBy(several, func(spec *Spec) string { return spec.Dir }) {
		setByAny := map[string]string{}
		for _, same := range memo.GroupBy(folder, func(spec *Spec) string {
			settings := f.stateSettings(spec)
			maps.Copy(setByAny, settings)
			return fmt.Sprintf("%q", []any{cmp.Or(spec.Workspace, defaultWorkspace), settings})
		}) {
			for _, spec := range same {
				spec.isAlike = len(same) > 1
			}
		}
		for _, spec := range folder {
			spec.toldApartBy = slices.Sorted(maps.Keys(setByAny))
		}
	}
	return specs
}

// stateSettings gives what `init` is passed that says which state is meant, as it is written.
func (f *finder) stateSettings(spec *Spec) map[string]string {
	settings := map[string]string{}
	for _, file := range spec.BackendFiles {
		text, _ := f.Tree.ReadText(file)
		if f.assignedBy(file) == nil { // It has a block.
			settings["workspaces"] += string(text)
		}
		for _, one := range f.assignedBy(file) {
			settings[one.Name] = string(one.Value.Range().SliceBytes(text))
		}
	}
	for _, entry := range spec.BackendValues {
		name, text, _ := strings.Cut(entry, "=")
		settings[name] = strconv.Quote(text)
	}
	maps.DeleteFunc(settings, func(name, _ string) bool { return !namesState(name) })
	return settings
}

// refuseSharedStates gives an error to each stack that is sure to write the state of another.
func (f *finder) refuseSharedStates() {
	byPlace := map[string][]string{}
	for name, s := range config.ByName(f.Stacks) {
		if place := s.surePlace(); place != "" && !testFolder.MatchString(files.Relative(f.Top, s.Dir)) {
			byPlace[place] = append(byPlace[place], name)
		}
	}
	for _, names := range byPlace {
		first := f.Stacks[names[0]]
		if !slices.ContainsFunc(names, func(name string) bool { return !first.isSetUpLike(f.Stacks[name]) }) {
			continue
		}
		for i, name := range names {
			if s := *f.Stacks[name]; !s.sharesState {
				c, other := *s.Config, names[(i+1)%len(names)]
				c.Diagnostics = append(slices.Clip(c.Diagnostics), model.Error(s.backendRange(), "Two stacks write one state",
					"%s keeps its state in the same place, so applying either destroys what the other has made. Give each a key of its own. If `init` or a workspace does, say so in %s.", display.Safe(other), SettingsFile))
				s.Config, s.sharesState = &c, true
				f.Stacks[name] = &s // The original may serve another version.
			}
		}
	}
}

// isSetUpLike reports whether two stacks have one folder and the very same files for their backend. Then something else must tell them apart.
func (s *Stack) isSetUpLike(other *Stack) bool {
	return s.Dir == other.Dir && slices.Equal(s.BackendFiles, other.BackendFiles) && slices.Equal(s.BackendValues, other.BackendValues)
}

// surePlace spells where the state is, or is "" if `init`, the environment or a workspace may put it elsewhere.
func (s *Stack) surePlace() string {
	if s.Config == nil || s.Config.Broken || len(s.Places) != 1 || !s.Places[0].isSettled() {
		return ""
	}
	place, kind, settings := s.Places[0], kindOf(s.Backend.Type), s.Backend.Settings
	if file := knownPart(settings["path"]); place.Type == "local" && (file == "" || s.IsUnit && !path.IsAbs(file)) {
		return ""
	}
	var server []string
	for _, name := range kind.server {
		if value, set := settings[name]; set && !value.IsWhollyKnown() {
			return ""
		} else if set {
			value, _ = value.UnmarkDeep()
			server = append(server, name, display.Value(value))
		}
	}
	if kind.isPrivate && server == nil || s.InWorkspace == "" && place.Type != "remote" && (settings[workspacePrefix] != cty.NilVal || readsWorkspace(s.Config)) {
		return ""
	}
	return fmt.Sprintf("%q", []any{place.Type, place.Container, place.Key, server})
}

// backendRange is where a user would give the stack another key.
func (s *Stack) backendRange() hcl.Range {
	start := func(name string) hcl.Range {
		return hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}
	}
	switch {
	case s.BackendFiles != nil:
		return start(files.Relative(s.Dir, s.BackendFiles[len(s.BackendFiles)-1]))
	case s.Unit.Backend != "":
		return s.Unit.BackendRange
	case s.Config.Root.Backend != nil:
		return s.Config.Root.Backend.Range
	}
	return hcl.Range{}
}
