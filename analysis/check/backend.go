package check

import (
	"slices"

	"planwalk/loader/config"
	"planwalk/model"
)

var (
	// backends are those of Terraform 1.15. OpenTofu 1.11 has them all but oci, and a stack's engine is often only assumed.
	backends = []string{"azurerm", "consul", "cos", "gcs", "http", "inmem", "kubernetes", "local", "oci", "oss", "pg", "remote", "s3"}
	// retiredBackends work only in a release before 1.3.
	retiredBackends = []string{"artifactory", "atlas", "azure", "etcd", "etcdv3", "manta", "swift"}
)

// backend finds a type of backend that `init` refuses. The engines disregard that of a child module, and one that an override replaces.
func (k *checker) backend() {
	block := k.config.Root.Backend
	if block == nil || block.Type != "backend" || slices.Contains(backends, block.Labels[0]) {
		return
	}
	const summary = "Unsupported backend type"
	switch name := block.Labels[0]; {
	case name == "cloud":
		k.add(model.Error(block.Range, summary, "There is no backend named \"cloud\". Write a cloud block in place of the backend block."))
	case !slices.Contains(retiredBackends, name):
		k.add(model.Error(block.Range, summary, "Neither Terraform nor OpenTofu has a backend named %q.%s", name, config.DidYouMean(name, backends)))
	case slices.ContainsFunc(k.config.Root.RequiredVersions, func(constraint string) bool { return !allows(constraint, "1.999.0") && !allows(constraint, "1.3.0") }):
		k.add(model.Warning(block.Range, summary, "The %q backend is gone from Terraform 1.3 and later, and from OpenTofu.", name))
	default:
		k.add(model.Error(block.Range, summary, "The %q backend is gone from Terraform 1.3 and later, and from OpenTofu. If you use an older release, say so in required_version.", name))
	}
}
