package analysis

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"planwalk/analysis/gaps"
	"planwalk/loader/config"
	"planwalk/loader/plugin"
	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// installation holds the providers in one lock file that may be asked.
type installation struct {
	// catalog has their own schemas in the place of those that are from another version.
	catalog *catalog.Catalog
	// providers is nil without --ask-providers.
	providers map[string]protocol.Provider
	found     map[string]plugin.Provider
	notices   []string
}

const installThem = " `terraform init -backend=false` installs them, and needs no credentials."

// install finds the providers that a configuration locks. It starts only those whose schemas are in neither the catalog nor the cache.
func (f *shared) install(c *config.Config, known *catalog.Catalog) installation {
	in := installation{catalog: known}
	if !f.options.Providers.IsAllowed() || c.Files == nil || f.opened.Dir == "" {
		return in
	}
	in.providers, in.found = map[string]protocol.Provider{}, map[string]plugin.Provider{}
	locks := c.Locks()
	if len(locks) == 0 {
		in.notices = append(in.notices, "No provider was asked, since no lock file lists any."+installThem)
	}
	for _, lock := range locks {
		own := catalog.Provider{Name: path.Base(lock.Source), Namespace: path.Base(path.Dir(lock.Source)), Version: lock.Version}
		found, err := f.options.Providers.Find(f.ctx, lock, f.opened.ProviderFolders(f.options.Before))
		if slices.ContainsFunc(locks, func(other config.Lock) bool {
			return other.Source != lock.Source && path.Base(other.Source) == own.Name
		}) {
			err = errors.New("the lock file has two providers of that name")
		}
		builtin, isBuiltin := catalog.Builtin().Provider(own.Name)
		isCharted := isBuiltin && !known.IsForeign(own) && (builtin.Version == own.Version || !model.IsCloud(own.Name))
		var types map[model.Mode][]string
		if err == nil && !isCharted {
			types, err = found.Types()
		}
		if err != nil {
			in.notices = append(in.notices, notAsked(own.Name, err))
			continue
		}
		if in.providers[own.Name], in.found[own.Name] = found, found; !isCharted {
			in.catalog = in.catalog.WithLazy(own, types, func(mode model.Mode, name string) *catalog.Schema { return schemaOf(found, own, mode, name) })
		}
	}
	return in
}

func notAsked(name string, err error) string {
	notice := fmt.Sprintf("The %s provider could not be asked, since %v.", name, err)
	if errors.Is(err, plugin.ErrNotInstalled) {
		notice += " Run `terraform init -backend=false`, which needs no credentials."
	}
	return notice
}

// schemaOf is a provider's own schema of a type, with what the catalog knows of another version, or else with the provider's defaults.
func schemaOf(found plugin.Provider, own catalog.Provider, mode model.Mode, name string) *catalog.Schema {
	builtin := catalog.Builtin()
	needsDefaults := mode == model.Managed && (builtin.IsForeign(own) || builtin.Schema(mode, name) == nil)
	schema, hasDefaults := found.OwnSchema(mode, name, needsDefaults)
	if schema == nil || mode != model.Managed {
		return schema
	}
	if builtin.Adopt(own, name, schema); needsDefaults && !hasDefaults {
		for _, field := range schema.Fields { // Any argument may have a default, so that reading one is a doubt.
			if field.Block == nil && field.Optional {
				field.Computed, field.Preset = true, true
			}
		}
	}
	return schema
}

// remarks says which providers could not be asked, or failed at something.
func (in installation) remarks() []string {
	notices := slices.Clone(in.notices)
	for name, found := range config.ByName(in.found) {
		if err := found.Trouble(); err != nil {
			notices = append(notices, notAsked(name, err))
		}
	}
	return notices
}

// installationOf gives the providers of another version of the configuration, whose lock file may differ.
func (f *shared) installationOf(c *config.Config) installation {
	if f.installed.providers == nil || c.Files == nil || len(c.Locks()) == 0 || fmt.Sprint(c.Locks()) == fmt.Sprint(f.opened.Config.Locks()) {
		return f.installed
	}
	return f.install(c, catalog.Builtin())
}

// versionsOf gives the schemas of a provider before the change and after it, if both versions are installed.
func (a *Analysis) versionsOf(name string) (was, now gaps.Schemas) {
	schemas := func(in installation) gaps.Schemas {
		found, ok := in.found[name]
		if !ok {
			return nil
		}
		return func(resource model.ResourceName) (*catalog.Schema, bool) {
			return found.OwnSchema(resource.Mode, resource.Type, resource.Mode == model.Managed)
		}
	}
	earlier := a.from.snapshot.Config
	if locked := earlier.LockedVersions()[name]; locked == "" || locked == a.Config.LockedVersions()[name] {
		return nil, nil
	}
	return schemas(a.installationOf(earlier)), schemas(a.installationOf(a.Config))
}
