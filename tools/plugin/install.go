package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"planwalk/provider/catalog"
)

// Names are the providers in the catalog, besides the built-in one.
var Names = strings.Fields(`archive aws azuread azurerm cloudinit dns docker external github gitlab google helm http kubernetes
	local null oci postgresql random template time tls vault`)

// publishers are the namespaces of the providers that are not HashiCorp's. conda-forge files them all under hashicorp.
var publishers = map[string]string{
	"docker": "kreuzwerker", "github": "integrations", "gitlab": "gitlabhq", "oci": "oracle", "postgresql": "cyrilgdn",
}

// Builtin is the provider that is part of Terraform.
const Builtin = "terraform"

// Installation is a Terraform working directory that has providers.
type Installation struct{ dir string }

// Install readies the named providers in dir, from folders that are laid out as a filesystem mirror.
func Install(dir string, names, pluginDirs []string) (Installation, error) {
	config := "resource \"terraform_data\" \"builtin\" {}\n"
	for _, name := range names {
		config += fmt.Sprintf("provider %q {}\n", name)
	}
	in := Installation{dir}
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

func (in Installation) terraform(args ...string) ([]byte, error) {
	cmd := exec.Command("terraform", args...)
	cmd.Dir, cmd.Stderr = in.dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("terraform %s: %w", args[0], err)
	}
	return out, nil
}

// Providers reads every provider's version and schemas.
func (in Installation) Providers() ([]catalog.Contents, error) {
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
		providers[i].Namespace = cmp.Or(publishers[p.Name], p.Namespace)
		if p.Name == Builtin {
			providers[i].Version = versions.Terraform
		}
	}
	return providers, err
}

func sourceAddress(p catalog.Provider) string {
	return "registry.terraform.io/hashicorp/" + p.Name
}

func (in Installation) executable(p catalog.Provider) (string, error) {
	pattern := filepath.Join(in.dir, ".terraform", "providers", sourceAddress(p), p.Version, "*", "terraform-provider-*")
	matches, err := filepath.Glob(pattern)
	if err != nil || len(matches) != 1 {
		return "", fmt.Errorf("no single executable matches %s", pattern)
	}
	return matches[0], nil
}
