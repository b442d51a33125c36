package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"planwalk/assets/catalog"
)

// providerNames are the hashicorp providers in the catalog, besides the built-in one.
var providerNames = []string{
	"archive", "aws", "azurerm", "cloudinit", "google", "local", "null", "random", "template", "time", "tls",
}

const builtinProvider = "terraform"

// installation is a Terraform working directory that has every provider.
type installation struct{ dir string }

func install(dir string, pluginDirs []string) (installation, error) {
	config := "resource \"terraform_data\" \"builtin\" {}\n"
	for _, name := range providerNames {
		config += fmt.Sprintf("provider %q {}\n", name)
	}
	in := installation{dir}
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600); err != nil {
		return in, err
	}
	args := []string{"init"}
	for _, plugins := range pluginDirs {
		absolute, err := filepath.Abs(plugins)
		if err != nil {
			return in, err
		}
		args = append(args, "-plugin-dir="+absolute)
	}
	_, err := in.terraform(args...)
	return in, err
}

func (in installation) terraform(args ...string) ([]byte, error) {
	cmd := exec.Command("terraform", args...)
	cmd.Dir, cmd.Stderr = in.dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("terraform %s: %w", args[0], err)
	}
	return out, nil
}

// providers reads every provider's version and schemas.
func (in installation) providers() ([]catalog.Contents, error) {
	out, err := in.terraform("version", "-json")
	if err != nil {
		return nil, err
	}
	var versions struct {
		Terraform string            `json:"terraform_version"`
		Providers map[string]string `json:"provider_selections"`
	}
	if err := json.Unmarshal(out, &versions); err != nil {
		return nil, err
	}
	if out, err = in.terraform("providers", "schema", "-json"); err != nil {
		return nil, err
	}
	providers, err := catalog.Parse(bytes.NewReader(out))
	for i, p := range providers {
		providers[i].Version = versions.Providers[sourceAddress(p.Provider)]
		if p.Name == builtinProvider {
			providers[i].Version = versions.Terraform
		}
	}
	return providers, err
}

func sourceAddress(p catalog.Provider) string {
	return strings.Join([]string{"registry.terraform.io", p.Namespace, p.Name}, "/")
}

func (in installation) executable(p catalog.Provider) (string, error) {
	pattern := filepath.Join(in.dir, ".terraform", "providers", sourceAddress(p), p.Version, "*", "terraform-provider-*")
	matches, err := filepath.Glob(pattern)
	if err != nil || len(matches) != 1 {
		return "", fmt.Errorf("no single executable matches %s", pattern)
	}
	return matches[0], nil
}
