package state

import (
	"path"
	"strings"

	"planwalk/model"
)

// NoteProvider learns the engine from a provider's address. OpenTofu can be told to use
// Terraform's registry, but not the other way round, so one provider from its own decides.
func (r *Reader) NoteProvider(address string) {
	switch {
	case strings.Contains(address, "registry.opentofu.org/"):
		r.Engine = model.Tofu
	case r.Engine == "" && strings.Contains(address, "registry.terraform.io/"):
		r.Engine = model.Terraform
	}
}

// providerInstance reads an address such as module.a.provider["registry.opentofu.org/hashicorp/aws"].by_region["west"].
func providerInstance(address string) *model.ProviderInstance {
	module, rest, _ := strings.Cut(address, `provider["`)
	source, alias, isAddress := strings.Cut(rest, `"]`)
	if !isAddress || module == "" && alias == "" {
		return nil
	}
	within, err := model.ParseModule(strings.TrimSuffix(module, "."))
	found := &model.ProviderInstance{Module: within, Type: path.Base(source)}
	if err == nil && alias != "" {
		var named model.Instance
		named, err = model.ParseInstance("provider" + alias) // An alias and its key are spelled as a resource's name and key are.
		found.Alias, found.Key = named.Name, named.Key
	}
	if err != nil {
		return nil
	}
	return found
}
