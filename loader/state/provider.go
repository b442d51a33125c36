package state

import (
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
