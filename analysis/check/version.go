package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// provider finds the catalog's provider behind a module's local name for it. One of the same name from another
// publisher is a different provider.
func (k *checker) provider(module *config.Module, localName string) (catalog.Provider, bool) {
	name, namespace := localName, ""
	if requirement := module.Requirements[localName]; requirement != nil && strings.Contains(requirement.Source, "/") {
		source := strings.ToLower(requirement.Source)
		name, namespace = path.Base(source), path.Base(path.Dir(source))
	}
	provider, ok := k.catalog.Provider(name)
	return provider, ok && (namespace == "" || namespace == provider.Namespace || namespace == "opentofu" || provider.FromUser)
}

// versionMismatches says, for each provider that the configuration pins to another version than the catalog's, what it asks for.
func (k *checker) versionMismatches() map[string]string {
	mismatches := map[string]string{}
	note := func(provider catalog.Provider, wish string) {
		if !provider.FromUser && mismatches[provider.Name] == "" {
			mismatches[provider.Name] = fmt.Sprintf(" This is by %s %s, and %s, so it may be no fault. --schema FILE would settle it.", provider.Name, provider.Version, wish)
		}
	}
	for name, locked := range k.config.LockedVersions() {
		if provider, ok := k.catalog.Provider(name); ok && locked != provider.Version {
			note(provider, "the lock file has "+locked)
		}
	}
	for _, module := range k.config.Modules() {
		for localName, requirement := range config.ByName(module.Requirements) {
			if provider, ok := k.provider(module, localName); ok && !allows(requirement.Version, provider.Version) {
				note(provider, "the configuration asks for "+requirement.Version)
			}
		}
	}
	for _, name := range provider.Outdated {
		if old, ok := k.catalog.Provider(name); ok && k.config.LockedVersions()[name] == "" {
			note(old, "there are newer ones")
		}
	}
	return mismatches
}

func allows(constraint, have string) bool {
	constraints, err := version.NewConstraint(constraint)
	parsed, parseErr := version.NewVersion(have)
	return err != nil || parseErr != nil || constraints.Check(parsed)
}

// undeclaredProvider warns of a type whose prefix names no provider that `init` could find.
func (k *checker) undeclaredProvider(module *config.Module, resource *config.Resource) {
	name := resource.Provider.Name
	if module.Requirements[name] != nil || name == "" || slices.Contains(provider.PublishedByHashiCorp, name) {
		return
	}
	hint := " Add its source to required_providers."
	_, rest, _ := strings.Cut(resource.Type, "_")
	for _, publisher := range provider.PublishedByHashiCorp {
		if other := publisher + "_" + rest; k.catalog.Schema(resource.Mode, other) != nil {
			hint = fmt.Sprintf(" Did you mean %q?", other)
			break
		}
	}
	k.add(model.Warning(resource.Range, "Provider is not declared",
		"No provider is declared for %s, so `init` looks for hashicorp/%s, which is not known to exist.%s", resource.Type, name, hint))
}
