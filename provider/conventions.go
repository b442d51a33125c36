package provider

import (
	"strings"

	"planwalk/model"
)

// This file holds what many types have in common, which goes by the names of types and arguments.

// IsPolicy reports whether an argument is an IAM policy, whose layout its provider disregards.
func IsPolicy(resourceType string, path model.Path) bool {
	return strings.HasPrefix(resourceType, "aws_") && strings.HasSuffix(path.String(), "policy")
}

// NamesFile reports whether an argument's name suggests a local file or folder, as values_file does. It is for types that are not in the catalog.
func NamesFile(argument string) bool {
	switch strings.TrimSuffix(argument[strings.LastIndexByte(argument, '_')+1:], "s") {
	case "file", "filename", "path", "dir", "directory", "pattern", "source", "chart":
		return true
	}
	return false
}

// SettingNamesFile is NamesFile for a setting of a provider block, at any depth. Google's credentials may be a file's name, and so may a part of
// the command that gives Kubernetes a token.
func SettingNamesFile(name string) bool {
	return NamesFile(name) || name == "credentials" || name == "kubeconfig" || name == "command" || name == "args"
}

// NamingArguments identify an object, so that it is the same one even if settings that update in place differ.
var NamingArguments = []string{"name", "bucket", "identifier", "function_name", "cidr_block", "ip_cidr_range"}

// Locations are the settings that say where an object is, and that it has as attributes unless it sets them itself.
var Locations = []string{"region", "project", "zone"}

// Region is the setting of a provider that an object repeats as an argument of its own.
const Region = "region"

// AssignedOnCreate are the attributes that no provider knows before the object exists.
var AssignedOnCreate = []string{"id", "arn", "self_link"}

// CredentialArguments are the arguments of provider and connection blocks that hold a secret. No schema at hand says so.
var CredentialArguments = []string{
	"password", "private_key", "bastion_password", "bastion_private_key", "proxy_user_password",
	"secret_key", "token", "access_token", "client_secret", "client_key", "credentials", "api_key", "api_token",
}

// Outdated are the providers whose version in the catalog is years behind the one that `init` installs.
var Outdated = []string{"github", "gitlab"}

// PublishedByHashiCorp are the providers that `init` finds with no required_providers entry.
var PublishedByHashiCorp = strings.Fields(`ad archive aws awscc azuread azurerm azurestack boundary cloudinit consul dns external
	google google-beta googleworkspace hcp hcs helm http kubernetes local nomad null opc random template terraform tfe time tls vault vsphere`)

// These say how AWS tags objects. The provider block has DefaultTags, which it merges with each object's own Tags into AllTags.
const (
	DefaultTags = "default_tags"
	Tags        = "tags"
	AllTags     = "tags_all"
)

// Inherited is a map that an object takes from its provider block, besides the entries that it writes in Own.
type Inherited struct {
	// Setting is the provider's argument or block, and Path leads to the map within it.
	Setting string
	Path    model.Path
	// Merged is the attribute that holds both.
	Own, Merged string
}

// InheritedMaps are AWS's tags and Google's labels.
var InheritedMaps = []Inherited{
	{DefaultTags, model.Path{model.IntKey(0), model.StringKey(Tags)}, Tags, AllTags},
	{"default_labels", nil, "labels", "terraform_labels"},
}
