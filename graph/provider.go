package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/model"
)

// connectProviders adds the provider configurations that are written or used, each with its close node.
func (g *Graph) connectProviders() {
	blocks := g.nodes
	for address, module := range g.config.Modules() {
		for _, name := range slices.SortedFunc(maps.Keys(module.Providers), compareProviders) {
			if provider := module.Providers[name]; address.IsRoot() || configures(provider) {
				node := g.addProvider(address, name, provider.Range)
				r := reader{graph: g, from: node, scope: address}
				r.body("", provider.Body)
				r.repetition(config.Repetition{ForEach: provider.ForEach})
			}
		}
	}
	for _, node := range blocks {
		switch node.Kind {
		case Resource:
			resource := g.config.Resource(node.Block())
			g.useProvider(node, node.Module, resource.Provider, resource.ProviderRange)
		case Placeholder:
			for _, passed := range g.config.Call(node.Module).Providers {
				g.useProvider(node, node.Module.Parent(), passed.Outer, passed.Range)
			}
		}
	}
}

func compareProviders(a, b config.ProviderName) int { return cmp.Compare(a.String(), b.String()) }

// configures is false for an empty block, which in a child module only stands in for the caller's.
func configures(provider *config.Provider) bool {
	return provider != nil && provider.Body != nil && len(provider.Body.Attributes)+len(provider.Body.Blocks) > 0
}

func (g *Graph) addProvider(module model.Module, name config.ProviderName, at hcl.Range) Node {
	node := Node{Kind: Provider, Module: module, Name: name.String()}
	if !g.Has(node) {
		g.add(node, at)
		g.add(closeOf(node), at)
		g.connect(Edge{From: closeOf(node), To: node, Reason: Completion})
	}
	return node
}

func closeOf(provider Node) Node {
	provider.Kind = ProviderClose
	return provider
}

func (g *Graph) useProvider(user Node, module model.Module, name config.ProviderName, at hcl.Range) {
	for ; !module.IsRoot() && !configures(g.config.Module(module).Providers[name]); module = module.Parent() {
		name = g.callersName(module, name)
	}
	provider := g.addProvider(module, name, hcl.Range{})
	g.connect(Edge{From: user, To: provider, Reason: UsesProvider, Argument: "provider", Range: at})
	g.connect(Edge{From: closeOf(provider), To: user, Reason: Completion})
}

// callersName is what a module's caller calls a provider configuration: the one passed, or the one with the same source.
func (g *Graph) callersName(module model.Module, name config.ProviderName) config.ProviderName {
	call := g.config.Call(module)
	for _, passed := range call.Providers {
		if passed.Inner == name {
			return passed.Outer
		}
	}
	caller := g.config.Module(module.Parent())
	if source := sourceOf(call.Module, name.Name); source != sourceOf(caller, name.Name) {
		for local := range config.ByName(caller.Requirements) {
			if sourceOf(caller, local) == source {
				return config.ProviderName{Name: local, Alias: name.Alias}
			}
		}
	}
	return name
}

// sourceOf is a provider's namespace and type, without the registry's host.
func sourceOf(module *config.Module, name string) string {
	if requirement := module.Requirements[name]; requirement != nil && requirement.Source != "" {
		name = requirement.Source
	}
	parts := strings.Split("hashicorp/"+strings.ToLower(name), "/")
	return strings.Join(parts[len(parts)-2:], "/")
}
