package config

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"planwalk/model"
)

// Pin is the version of an engine that a version manager, such as tfenv, asdf or mise, picks for a root module.
type Pin struct {
	// Version is as it is written, which may be "latest". File is relative to the root module, or to the unit.
	Version, File string
}

var (
	// ownPinFiles hold one engine's version alone, and sharedPinFiles a line for each tool.
	ownPinFiles    = map[model.Engine][]string{model.Terraform: {".terraform-version", ".tfswitchrc"}, model.Tofu: {".opentofu-version"}}
	sharedPinFiles = []string{".tool-versions", "mise.toml", ".mise.toml"}
	// pinnedVersion keeps any other text from being shown, since the file may be a link to a secret.
	pinnedVersion = regexp.MustCompile(`^(v?\d{1,3}(\.\d{1,3}){0,2}(-(alpha|beta|rc)\d*)?|latest\S*|min-required)$`)
	pinLine       = regexp.MustCompile(`(?m)^[ \t]*(terraform|opentofu)[ \t=]+["']?([^\s"'#\[{]+)`)
)

// IsPinFile reports whether a file may pick the engine's version for the folders below it.
func IsPinFile(name string) bool {
	return slices.Contains(slices.Concat(ownPinFiles[model.Terraform], ownPinFiles[model.Tofu], sharedPinFiles), path.Base(name))
}

// Pins finds the nearest pin of each engine, in the root module's folder or above it.
func (c *Config) Pins() map[model.Engine]Pin {
	pins, tree := map[model.Engine]Pin{}, c.Files.Home().Recording(nil)
	note := func(engine model.Engine, version, file string) {
		if _, nearer := pins[engine]; !nearer && pinnedVersion.MatchString(version) {
			pins[engine] = Pin{version, file}
		}
	}
	for dir, left := ".", strings.Count(tree.Abs("."), "/"); left > 0; dir, left = path.Join(dir, ".."), left-1 {
		for engine, names := range ownPinFiles {
			for _, name := range names {
				text, _ := tree.ReadText(path.Join(dir, name))
				first, _, _ := strings.Cut(strings.TrimSpace(string(text)), "\n")
				note(engine, strings.TrimSpace(first), path.Join(dir, name))
			}
		}
		for _, name := range sharedPinFiles {
			text, _ := tree.ReadText(path.Join(dir, name))
			for _, line := range pinLine.FindAllStringSubmatch(string(text), -1) {
				note(map[string]model.Engine{"terraform": model.Terraform, "opentofu": model.Tofu}[line[1]], line[2], path.Join(dir, name))
			}
		}
	}
	return pins
}
