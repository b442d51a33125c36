package predict

import (
	"cmp"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// checkProviderStays reports an object that is to be deleted or forgotten, and whose provider is gone with it. Its block may be nil.
// While the block is there, the engine takes the provider that it names, and from the state only the key.
func (p *predictor) checkProviderStays(object *model.Object, block *config.Resource) {
	s, used := p.snapshot, object.Provider
	if p.Imagined != nil {
		used = providerOf(p.Imagined, *cmp.Or(p.prior.Origin[object], &object.Address))
	}
	if used == nil || s.Config.Broken || missingModule(s, object.Address) != "" {
		return
	}
	name := used.Module.Qualify(strings.TrimSuffix("provider."+used.Type+"."+used.Alias, "."))
	const remedy = "Keep it until the object is gone, and take it out in a later change."
	provider := findProvider(s.Config.Module(used.Module), used)
	switch m := s.ModuleAt(used.Module); {
	case provider == nil && block == nil:
		s.Report(model.Error(hcl.Range{}, "Provider configuration not present", "Only %s can remove %s, and it is gone too. %s", name, object.Address, remedy))
	case provider != nil && provider.ForEach != nil && used.Key != model.NoKey && m != nil:
		if instances := m.ExpandProvider(provider); instances.Unknown == "" && instances.Scope(used.Key) == nil {
			s.Report(model.Error(provider.ForEach.Range(), "Provider instance not present", "Only %s%s can remove %s, and for_each no longer gives that key. %s", name, used.Key, object.Address, remedy))
		}
	}
}

// providerType is the last part of the source of a provider that a module has a name for.
func providerType(module *config.Module, name string) string {
	if requirement := module.Requirements[name]; requirement != nil && requirement.Source != "" {
		return strings.ToLower(path.Base(requirement.Source))
	}
	return name
}

func findProvider(module *config.Module, used *model.ProviderInstance) *config.Provider {
	if module == nil {
		return nil
	}
	for name, provider := range module.Providers {
		if name.Alias == used.Alias && providerType(module, name.Name) == used.Type {
			return provider
		}
	}
	return nil
}

// providerOf follows an instance's provider up through the module blocks, to what a state would record of it.
func providerOf(s *eval.Snapshot, address model.Instance) *model.ProviderInstance {
	block, scope := s.Config.Resource(address.Resource), s.InstanceScope(address)
	if block == nil || scope == nil {
		return nil
	}
	name, key := block.Provider, block.ProviderKey
	for m := scope.In; ; m = scope.In {
		// An empty block in a module only asks for a provider of its caller's.
		if provider := m.Declared.Providers[name]; provider != nil && (m.Caller == nil && name.Alias != "" || m.Caller != nil && len(provider.Body.Attributes)+len(provider.Body.Blocks) > 0) {
			used := &model.ProviderInstance{Module: m.Address.Static(), Type: providerType(m.Declared, name.Name), Alias: name.Alias}
			if key != nil {
				used.Key, _ = model.KeyOf(eval.Converted(scope.Value(key), cty.String))
			}
			return used
		}
		if m.Caller == nil {
			return nil
		}
		scope, key = m.Caller, nil
		for _, passed := range scope.In.Declared.Calls[m.Address.Name()].Providers {
			if passed.Inner == name {
				name, key = passed.Outer, passed.Key
				break
			}
		}
	}
}
