// Package check holds a configuration against the provider catalog, and finds what else shows without evaluating it.
package check

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

type checker struct {
	config      *config.Config
	catalog     *catalog.Catalog
	mismatches  map[string]string
	rules       memo.Cache[string, []provider.Combination]
	diagnostics hcl.Diagnostics
}

// Configuration finds made-up types and backends, wrong arguments, undeclared provider aliases, and values for undeclared variables.
func Configuration(c *config.Config, values []config.Assignment, known *catalog.Catalog) hcl.Diagnostics {
	k := &checker{config: c, catalog: known}
	k.mismatches = k.versionMismatches()
	seen := map[*config.Module]bool{}
	for address, module := range c.Modules() {
		k.aliases(address, module)
		if !seen[module] {
			seen[module] = true
			for _, resource := range module.SortedResources() {
				k.resource(module, resource)
			}
		}
	}
	k.assignments(values)
	k.backend()
	return k.diagnostics
}

func (k *checker) add(diagnostic *hcl.Diagnostic) { k.diagnostics = append(k.diagnostics, diagnostic) }

func (k *checker) aliases(address model.Module, module *config.Module) {
	declared := map[config.ProviderName]bool{}
	for name := range module.Providers {
		declared[name] = true
	}
	for name, requirement := range module.Requirements {
		for _, alias := range requirement.Aliases {
			declared[config.ProviderName{Name: name, Alias: alias}] = true
		}
	}
	if call := k.config.Call(address); call != nil {
		for _, passed := range call.Providers {
			declared[passed.Inner] = true
		}
	}
	use := func(name config.ProviderName, at hcl.Range) {
		if name.Alias == "" || declared[name] {
			return
		}
		var names []string
		for other := range declared {
			names = append(names, other.String())
		}
		slices.Sort(names)
		k.add(model.Error(at, "Provider configuration not present", "%s needs a provider %q block with alias = %q.%s",
			name, name.Name, name.Alias, config.DidYouMean(name.String(), names)))
	}
	for _, resource := range module.SortedResources() {
		use(resource.Provider, resource.ProviderRange)
	}
	for _, call := range config.ByName(module.Calls) {
		for _, passed := range call.Providers {
			use(passed.Outer, passed.Range)
		}
	}
}

func (k *checker) assignments(values []config.Assignment) {
	variables := k.config.Root.Variables
	for _, assignment := range values {
		if variables[assignment.Name] != nil || assignment.FromEnvironment() {
			continue
		}
		report := model.Warning
		if assignment.Value == nil { // Terraform refuses it on the command line, and only warns of it in a file.
			report = model.Error
		}
		k.add(report(assignment.Range, "Value for undeclared variable", "%s sets %q, and the root module declares no such variable.%s",
			assignment.Origin, assignment.Name, config.DidYouMean(assignment.Name, slices.Collect(maps.Keys(variables)))))
	}
}
