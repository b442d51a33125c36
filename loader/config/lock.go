package config

import "path"

const lockFile = ".terraform.lock.hcl"

// LockedVersions maps the type of each provider in the lock file, such as "aws", to its version.
func (c *Config) LockedVersions() map[string]string {
	versions := map[string]string{}
	text, err := c.Files.ReadText(lockFile)
	if err != nil {
		return versions
	}
	body, _ := parseBody(lockFile, text, "")
	for _, block := range body.BlocksOf("provider") {
		if version, ok := constantText(block.Body.take("version")); ok && len(block.Labels) == 1 {
			versions[path.Base(block.Labels[0])] = version
		}
	}
	return versions
}
