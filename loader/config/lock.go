package config

import (
	"path"

	"planwalk/model"
)

const lockFile = ".terraform.lock.hcl"

// Lock is what the lock file has for one provider.
type Lock struct {
	// Source is its whole address: registry.terraform.io/hashicorp/aws.
	Source, Version string
	Hashes          []string
}

// Locks lists the providers in the lock file.
func (c *Config) Locks() (locks []Lock) {
	text, err := c.Files.ReadText(lockFile)
	if err != nil {
		return nil
	}
	body, _ := parseBody(lockFile, text, "")
	for _, block := range body.BlocksOf("provider") {
		version, ok := constantText(block.Body.take("version"))
		if !ok || len(block.Labels) != 1 {
			continue
		}
		lock := Lock{Source: block.Labels[0], Version: version}
		if hashes := block.Body.take("hashes"); hashes != nil {
			listed, _ := hashes.Value(nil)
			for _, hash := range model.Elements(listed) {
				if text, ok := model.TextOf(hash); ok {
					lock.Hashes = append(lock.Hashes, text)
				}
			}
		}
		locks = append(locks, lock)
	}
	return locks
}

// LockedVersions maps the type of each provider in the lock file, such as "aws", to its version.
func (c *Config) LockedVersions() map[string]string {
	versions := map[string]string{}
	for _, lock := range c.Locks() {
		versions[path.Base(lock.Source)] = lock.Version
	}
	return versions
}
