package discover

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider"
)

// Place is where a state is kept.
type Place struct {
	// Type is the backend's, or "" if that is not known. HCP Terraform is "remote".
	Type string
	// Container is the bucket or the organization, in parts. One is "" if there is none, or it is not known, as when it is passed to `init`.
	Container [2]string
	// Key tells the state from the others there, and takes the workspace in. If Vague, it is only how the key starts.
	Key   string
	Vague bool
	// IsGuess says that the key is only the likeliest one.
	IsGuess bool
	// workspaces gives the keys of the other workspaces of the same backend.
	workspaces keyPattern
}

// partOf gives a setting's text, or how it starts if that is all that is known.
func partOf(value cty.Value) (text string, vague bool) {
	if value == cty.NilVal {
		return "", false
	}
	value, _ = value.Unmark()
	if !value.IsKnown() && value.Type() == cty.String {
		return value.Range().StringPrefix(), true
	}
	text, _ = model.TextOf(eval.Converted(value, cty.String))
	return text, !value.IsKnown()
}

// workspacesOf gives the settings of the workspaces block of HCP Terraform, which may be written as an object too.
func workspacesOf(backend loader.Backend) map[string]cty.Value {
	value, set := backend.Settings["workspaces"]
	if !set {
		return nil
	}
	if model.IsSequence(value.Type()) {
		value = model.Path{model.IntKey(0)}.In(value)
	}
	if !value.IsKnown() {
		return map[string]cty.Value{"name": value}
	}
	return eval.AttributesOf(value)
}

// placeOf is where a backend keeps a workspace's state. A relative path starts from dir. A setting that is left to its default makes it a guess.
func placeOf(dir string, backend loader.Backend, workspace string) Place {
	place, kind, settings := Place{Type: backend.Type}, kindOf(backend.Type), backend.Settings
	for i, name := range kind.container {
		place.Container[i] = knownPart(settings[name])
	}
	switch {
	case backend.Type == "local":
		file, vague := partOf(settings["path"])
		if place.Vague = vague; vague {
			break
		}
		place.workspaces = keyPattern{from(dir, cmp.Or(file, stateFile)), from(dir, cmp.Or(knownPart(settings["workspace_dir"]), stateFile+".d")) + "/", "/" + stateFile}
		place.Key = place.workspaces.of(workspace)
	case backend.Type == "remote" || backend.Type == "cloud":
		place.Type = "remote"
		if place.Key, place.Vague = partOf(workspacesOf(backend)["name"]); place.Key == "" && !place.Vague {
			prefix := strings.ToLower(knownPart(workspacesOf(backend)["prefix"]))
			pattern := keyPattern{prefix, prefix, ""}
			if place.Key = pattern.of(workspace); prefix != "" {
				place.workspaces = pattern
			}
			place.Vague = place.Key == prefix
		}
		place.Key = strings.ToLower(place.Key)
	case kind.pattern == nil:
		place.Vague = true
	default:
		parts := make([]string, len(kind.key))
		for i, name := range kind.key {
			text, vague := partOf(settings[name])
			fallback, isOptional := kind.defaults[name]
			if vague && name == workspacePrefix && cmp.Or(workspace, defaultWorkspace) == defaultWorkspace {
				vague = false
			}
			if vague || text == "" && !isOptional {
				if place.Vague = true; len(kind.key) == 1 || i > 0 && kind.key[0] == workspacePrefix && cmp.Or(workspace, defaultWorkspace) == defaultWorkspace {
					place.Key = strings.TrimLeft(text, "/")
				}
				return place
			}
			parts[i] = strings.Trim(cmp.Or(text, fallback), "/")
			place.IsGuess = place.IsGuess || text == "" && name != workspacePrefix && name != "table_name"
		}
		place.workspaces = kind.pattern(parts)
		place.Key = place.workspaces.of(workspace)
	}
	return place
}

// from resolves a name that may be relative to a folder.
func from(dir, name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func knownPart(value cty.Value) string {
	if text, vague := partOf(value); !vague {
		return text
	}
	return ""
}

// PlaceRead is the place that a data source reads, given its arguments and the folder of its stack.
func PlaceRead(dir, dataType string, arguments map[string]cty.Value) Place {
	workspace, vague := partOf(arguments["workspace"])
	if reader, _ := provider.ReadsState(dataType); reader.ByWorkspace {
		return Place{Type: "remote", Container: [2]string{knownPart(arguments["organization"])}, Key: strings.ToLower(workspace), Vague: vague}
	}
	backend := loader.Backend{Type: knownPart(arguments["backend"])}
	if settings, set := arguments["config"]; set {
		backend.Settings, vague = eval.AttributesOf(settings), vague || !settings.IsKnown()
	}
	place := placeOf(dir, backend, workspace)
	if place.IsGuess = false; vague { // A data source is given all its settings, so a default holds.
		place.Key, place.Vague = "", true
	}
	return place
}

// findPlaces works out the workspace and the place of the state. An environment that nothing ties to a workspace may still have one,
// and one of HCP Terraform that goes by tags is likely to be named for its folder and its environment.
func (s *Stack) findPlaces(tree *files.Tree, workspace string) {
	s.InWorkspace, s.Places = workspace, []Place{placeOf(s.Dir, s.Backend, workspace)}
	own, workspaces := s.Places[0], workspacesOf(s.Backend)
	switch base := path.Base(s.Dir); {
	case own.Type == "remote" && !own.Vague:
		if s.Backend.Type == "cloud" {
			s.InWorkspace = cmp.Or(knownPart(workspaces["name"]), workspace)
		}
	case own.Type == "remote" && knownPart(workspaces["prefix"]) != "" && s.Environment != "":
		s.InWorkspace, s.Places = s.Environment, []Place{placeOf(s.Dir, s.Backend, s.Environment)}
	case own.Type == "remote" && workspaces["tags"] != cty.NilVal:
		s.Places = nil
		for _, name := range []string{base + "-" + s.Environment, s.Environment + "-" + base, base + "_" + s.Environment, s.Environment + "_" + base} {
			s.Places = append(s.Places, Place{Type: own.Type, Container: own.Container, Key: strings.ToLower(strings.Trim(name, "-_")), IsGuess: true})
		}
		if !s.several {
			s.Places = append(s.Places, Place{Type: own.Type, Container: own.Container, Key: strings.ToLower(base), IsGuess: true})
		}
	case workspace == "" && s.Environment != "" && s.BackendFiles == nil && s.BackendValues == nil:
		named := placeOf(s.Dir, s.Backend, s.Environment)
		named.IsGuess = true
		s.Places = append(s.Places, named)
	}
	// `init` may be given what the backend block leaves out, and a workspace that goes by tags may have any name.
	if s.Places[0].IsGuess || own.Type == "local" && s.Config.Root.Backend != nil && s.Backend.Settings["path"] == cty.NilVal {
		s.Places = append(s.Places, Place{Type: own.Type, Container: own.Container, Vague: true})
	}
	s.Backend.Identity = kindOf(s.Backend.Type).identity()
	s.Backend.Unset = slices.DeleteFunc(slices.Clone(s.toldApartBy), func(name string) bool { return s.Backend.Settings[name] != cty.NilVal })
	if s.several {
		s.Backend.Environment, s.Backend.IsShared = s.Environment, s.isAlike && s.InWorkspace == s.Workspace && !computesBackend(s.Config)
	}
	if s.Places = slices.Compact(s.Places); own.Type == "local" && !own.Vague {
		s.findStateFile(tree, own.Key)
	}
}

// computesBackend reports whether the backend block reads variables, as OpenTofu lets it.
func computesBackend(c *config.Config) bool {
	return c.Root.Backend != nil && len(c.Root.Backend.Body.References()) > 0
}

func (s *Stack) findStateFile(tree *files.Tree, file string) {
	_, err := tree.Stat(file)
	if err == nil && (s.Backend.IsShared || s.several && s.Workspace == "" && s.BackendFiles == nil && s.BackendValues == nil && !computesBackend(s.Config)) {
		return // It is that of one of the environments, and nothing says which.
	}
	s.StateFile = file
	if cache, _ := tree.Sub(".terragrunt-cache"); s.IsUnit && Within(s.Dir, file) && !path.IsAbs(knownPart(s.Backend.Settings["path"])) {
		// Terragrunt runs the engine in a copy of the source, which is some part of the way to the root module.
		var found []string
		for _, below := range []string{"", "*", "*/*", "*/*/*"} {
			matches, _ := fs.Glob(cache, path.Join("*/*", below, files.Relative(s.Dir, file)))
			found = append(found, slices.DeleteFunc(matches, func(name string) bool { return strings.Contains(name, "/.terraform/") })...)
		}
		if len(found) == 1 {
			s.StateFile = path.Join(s.Dir, ".terragrunt-cache", found[0])
		} else if len(found) > 1 {
			s.StateFile = ""
		}
	}
}

// mayShareContainer reports whether two places could be in one bucket.
func (p Place) mayShareContainer(other Place) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return agree(p.Type, other.Type) && agree(p.Container[0], other.Container[0]) && agree(p.Container[1], other.Container[1])
}

// mayBe reports whether two places could be one.
func (p Place) mayBe(other Place) bool {
	return p.mayShareContainer(other) &&
		(p.Key == other.Key || p.Vague && strings.HasPrefix(other.Key, p.Key) || other.Vague && strings.HasPrefix(p.Key, other.Key))
}

// mayBeWorkspaceOf reports whether a place could be that of another workspace of a backend. A backend has any number, and no file need name them.
func (p Place) mayBeWorkspaceOf(own Place) bool {
	switch before := own.workspaces.before; {
	case !p.mayShareContainer(own) || own.workspaces == keyPattern{}:
		return false
	case p.Vague:
		return before != "" && (strings.HasPrefix(before, p.Key) || strings.HasPrefix(p.Key, before))
	}
	return own.workspaces.covers(p.Key) || p.workspaces != keyPattern{} && p.workspaces.byDefault == own.workspaces.byDefault
}

// isSettled reports whether all of a place is written down.
func (p Place) isSettled() bool {
	return !p.Vague && !p.IsGuess && !slices.Contains(p.Container[:len(kindOf(p.Type).container)], "")
}
