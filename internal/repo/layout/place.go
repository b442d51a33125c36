package layout

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/loader"
	"planwalk/loader/files"
	"planwalk/model"
)

// Place is where a state is kept.
type Place struct {
	// Type is the backend's, or "" if that is not known. HCP Terraform is "remote".
	Type string
	// Container is the bucket or the organization. It is "" if there is none, or it is not known, as when it is passed to `init`.
	Container string
	// Key tells the state from the others there, and takes the workspace in. If Vague, it is only how the key starts.
	Key   string
	Vague bool
}

// identities gives, for each type of backend, the settings that name its container and then the one that is its key.
var identities = map[string][]string{
	"s3": {"bucket", "key"}, "gcs": {"bucket", "prefix"}, "azurerm": {"storage_account_name", "container_name", "key"},
	"oss": {"bucket", "prefix", "key"}, "cos": {"bucket", "prefix", "key"}, "oci": {"bucket", "key"},
	"consul": {"path"}, "http": {"address"}, "pg": {"schema_name"}, "kubernetes": {"namespace", "secret_suffix"},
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
	text, _ = model.TextOf(lang.Converted(value, cty.String))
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
	return lang.AttributesOf(value)
}

// placeOf is where a backend keeps a workspace's state. A relative path starts from dir.
func placeOf(dir string, backend loader.Backend, workspace string) Place {
	place := Place{Type: backend.Type}
	settings, isDefault := backend.Settings, cmp.Or(workspace, defaultWorkspace) == defaultWorkspace
	switch names := identities[backend.Type]; {
	case backend.Type == "local":
		place.Key, place.Vague = partOf(settings["path"])
		if place.Key = cmp.Or(place.Key, stateFile); !isDefault {
			folder, _ := partOf(settings["workspace_dir"])
			place.Key = path.Join(cmp.Or(folder, stateFile+".d"), workspace, stateFile)
		}
		if !path.IsAbs(place.Key) && !filepath.IsAbs(place.Key) {
			place.Key = path.Join(dir, place.Key)
		}
		if place.Key = path.Clean(place.Key); place.Vague {
			place.Key = ""
		}
	case backend.Type == "remote" || backend.Type == "cloud":
		place.Type = "remote"
		place.Container = knownPart(settings["organization"])
		if place.Key, place.Vague = partOf(workspacesOf(backend)["name"]); place.Key == "" && !place.Vague {
			place.Key, place.Vague = knownPart(workspacesOf(backend)["prefix"])+workspace, isDefault
			place.Key = strings.TrimSuffix(place.Key, defaultWorkspace)
		}
		place.Key = strings.ToLower(place.Key)
	case names == nil:
		place.Vague = true
	default:
		for _, name := range names[:len(names)-1] {
			place.Container = path.Join(place.Container, knownPart(settings[name]))
		}
		place.Key, place.Vague = partOf(settings[names[len(names)-1]])
		if place.Vague = place.Vague || place.Key == "" && (backend.Type != "gcs" || place.Container == ""); place.Vague {
			break
		}
		switch place.Key = strings.Trim(place.Key, "/"); {
		case isDefault:
		case backend.Type == "s3":
			place.Key = path.Join(cmp.Or(knownPart(settings["workspace_key_prefix"]), "env:"), workspace, place.Key)
		default:
			place.Key += "env:" + workspace
		}
	}
	return place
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
		return Place{"remote", knownPart(arguments["organization"]), strings.ToLower(workspace), vague}
	}
	backend := loader.Backend{Type: knownPart(arguments["backend"])}
	if settings, set := arguments["config"]; set {
		backend.Settings, vague = lang.AttributesOf(settings), vague || !settings.IsKnown()
	}
	place := placeOf(dir, backend, workspace)
	if vague {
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
			s.Places = append(s.Places, Place{Type: own.Type, Container: own.Container, Key: strings.ToLower(strings.Trim(name, "-_"))})
		}
		if !s.several {
			s.Places = append(s.Places, Place{Type: own.Type, Container: own.Container, Key: strings.ToLower(base)})
		}
	case workspace == "" && s.Environment != "" && s.BackendFiles == nil && s.BackendValues == nil:
		s.Places = append(s.Places, placeOf(s.Dir, s.Backend, s.Environment))
	}
	if s.Places = slices.Compact(s.Places); own.Type == "local" && !own.Vague {
		s.findStateFile(tree, own.Key)
	}
}

func (s *Stack) findStateFile(tree *files.Tree, file string) {
	_, err := tree.Stat(file)
	if s.several && s.Workspace == "" && s.BackendFiles == nil && s.BackendValues == nil && err == nil {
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

// mayBe reports whether two places could be one.
func (p Place) mayBe(other Place) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return agree(p.Type, other.Type) && agree(p.Container, other.Container) &&
		(p.Key == other.Key || p.Vague && strings.HasPrefix(other.Key, p.Key) || other.Vague && strings.HasPrefix(p.Key, other.Key))
}
