package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"planwalk/provider"
)

// keyPattern spells the key of the default workspace, and what stands around the name of any other.
type keyPattern struct{ byDefault, before, after string }

func (p keyPattern) of(workspace string) string {
	if cmp.Or(workspace, defaultWorkspace) == defaultWorkspace {
		return p.byDefault
	}
	return p.before + workspace + p.after
}

// covers reports whether a key is that of some workspace.
func (p keyPattern) covers(key string) bool {
	rest, starts := strings.CutPrefix(key, p.before)
	name, ends := strings.CutSuffix(rest, p.after)
	return key == p.byDefault || starts && ends && name != "" && !strings.Contains(name, "/")
}

// backendKind says how one type of backend tells its states apart.
type backendKind struct {
	// container names the settings that give the bucket, and server those that say which installation is meant.
	container, server []string
	// isPrivate says that the same names on another server are another place, and that the environment may name the server.
	isPrivate bool
	// key names the settings that make up the key. Those in defaults need not be set.
	key      []string
	defaults map[string]string
	// pattern is given the values of key.
	pattern func(parts []string) keyPattern
}

func suffixed(separator string) func([]string) keyPattern {
	return func(parts []string) keyPattern {
		key := strings.Join(parts, "/")
		return keyPattern{key, key + separator, ""}
	}
}

// inFolder is for a prefix and a key, between which a workspace stands.
func inFolder(parts []string) keyPattern {
	return keyPattern{path.Join(parts...), strings.TrimPrefix(parts[0]+"/", "/"), "/" + parts[1]}
}

// asideInFolder is inFolder where the default workspace has no prefix.
func asideInFolder(parts []string) keyPattern {
	pattern := inFolder(parts)
	pattern.byDefault = parts[1]
	return pattern
}

const workspacePrefix = "workspace_key_prefix"

var backendKinds = map[string]backendKind{
	"s3": {
		container: []string{"bucket"}, server: []string{"endpoint", "endpoints"},
		key: []string{workspacePrefix, "key"}, defaults: map[string]string{workspacePrefix: "env:"}, pattern: asideInFolder,
	},
	"oci": {
		container: []string{"namespace", "bucket"},
		key:       []string{workspacePrefix, "key"}, defaults: map[string]string{workspacePrefix: "tf-state-env", "key": stateFile}, pattern: asideInFolder,
	},
	"gcs":     {container: []string{"bucket"}, key: []string{"prefix"}, defaults: map[string]string{"prefix": ""}, pattern: suffixed("/workspace:")},
	"azurerm": {container: []string{"storage_account_name", "container_name"}, key: []string{"key"}, pattern: suffixed("env:")},
	"oss":     {container: []string{"bucket"}, key: []string{"prefix", "key"}, defaults: map[string]string{"prefix": "env:", "key": stateFile}, pattern: inFolder},
	"cos":     {container: []string{"bucket"}, key: []string{"prefix", "key"}, defaults: map[string]string{"prefix": "", "key": stateFile}, pattern: inFolder},
	"consul":  {server: []string{"address", "datacenter"}, isPrivate: true, key: []string{"path"}, pattern: suffixed("-env:")},
	"http":    {key: []string{"address"}, pattern: suffixed(" workspace:")},
	"pg": {
		server: []string{"conn_str"}, isPrivate: true,
		key: []string{"schema_name", "table_name"}, defaults: map[string]string{"schema_name": provider.RemoteState, "table_name": "states"}, pattern: suffixed(" workspace:"),
	},
	"kubernetes": {
		container: []string{"namespace"}, server: []string{"host", "config_context", "config_path"}, isPrivate: true,
		key: []string{"secret_suffix"}, pattern: suffixed(" workspace:"),
	},
}

var remoteKind = backendKind{container: []string{"organization"}, server: []string{"hostname"}, key: []string{"workspaces"}}

func kindOf(backendType string) backendKind {
	switch backendType {
	case "remote", "cloud":
		return remoteKind
	case "local":
		return backendKind{key: []string{"path", "workspace_dir"}}
	}
	return backendKinds[backendType]
}

// identity names the settings that decide which state is meant.
func (k backendKind) identity() []string { return slices.Concat(k.container, k.key) }

// namesState reports whether a setting says, for any type of backend, which state is meant.
func namesState(setting string) bool {
	return setting == "workspaces" || slices.ContainsFunc(slices.Collect(maps.Values(backendKinds)), func(k backendKind) bool { return slices.Contains(k.identity(), setting) })
}
