package check

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider/catalog"
)

func requiring(fields string) string {
	return "terraform {\nrequired_providers {\nnull = { " + fields + " }\n}\n}\n"
}

func declaring(name, namespace string) string {
	return fmt.Sprintf("terraform {\nrequired_providers {\n%s = { source = \"%s/%[1]s\" }\n}\n}\n", name, namespace)
}

func TestConfiguration(t *testing.T) {
	const misspelt = `resource "null_resource" "a" { trigers = {} }`
	tests := []struct {
		name, text, lock string
		values           []config.Assignment
		// want is the start and the end of the only finding, around an ellipsis.
		want string
	}{
		{name: "argument", text: misspelt, want: `error Unsupported argument…Did you mean "triggers"?`},
		{name: "type", text: `resource "aws_instanse" "a" {}`, want: `error Invalid resource type…Did you mean "aws_instance"?`},
		{name: "mode", text: `resource "aws_region" "a" {}`, want: `error Invalid resource type…Did you mean a data block?`},
		{name: "required", text: `resource "random_id" "a" {}`, want: `error Missing required argument…"byte_length".`},
		{name: "block as an argument", text: "resource \"aws_instance\" \"a\" {\nami = \"a\"\ninstance_type = \"b\"\nroot_block_device = {}\n}", want: `error Unsupported argument…without the equals sign.`},
		{name: "argument as blocks", text: "resource \"aws_security_group\" \"a\" {\ningress {}\n}"},
		{name: "variable of the wrong type", text: "variable \"v\" { type = list(string) }\nresource \"aws_vpc\" \"a\" { cidr_block = var.v }", want: `error Incorrect attribute value type…`},
		{name: "variable of any type", text: "variable \"v\" {}\nresource \"aws_vpc\" \"a\" { tags = { a = var.v, b = 1, c = null, d = f() } }"},
		{name: "one of", text: `resource "aws_instance" "a" { instance_type = "a" }`, want: `error Missing required argument…needs ami or launch_template.`},
		{name: "one of, from a variable", text: "variable \"v\" {}\nresource \"aws_instance\" \"a\" {\ninstance_type = \"a\"\nami = var.v\n}"},
		{name: "conflict", text: "resource \"aws_sqs_queue\" \"a\" {\nname = \"a\"\nname_prefix = \"a\"\n}", want: `error Conflicting arguments…and not both.`},
		{name: "conflict with what may be null", text: "variable \"v\" {}\nresource \"aws_sqs_queue\" \"a\" {\nname = \"a\"\nname_prefix = var.v\n}"},
		{name: "needs", text: `resource "aws_vpc" "a" { ipv4_netmask_length = 20 }`, want: `error Missing required argument…also needs ipv4_ipam_pool_id.`},
		{name: "other version", text: requiring(`version = "~> 2.0"`) + misspelt, want: `warning Unsupported argument…--schema FILE would settle it.`},
		{name: "same version", text: requiring(`version = ">= 2.0"`) + misspelt, want: `error Unsupported argument…`},
		{name: "locked version", text: misspelt, lock: `provider "registry.terraform.io/hashicorp/null" { version = "2.0.0" }`, want: `warning Unsupported argument…would settle it.`},
		{name: "kubernetes", text: `resource "kubernetes_namespace_v1" "a" {}`, want: `error Insufficient metadata blocks…`},
		{name: "publisher other than HashiCorp", text: declaring("docker", "kreuzwerker") + `resource "docker_volume" "a" { nane = "a" }`, want: `error Unsupported argument…Did you mean "name"?`},
		{name: "publisher that is not declared", text: `resource "docker_volume" "a" {}`, want: `warning Provider is not declared…`},
		{name: "outdated provider", text: declaring("github", "integrations") + `resource "github_team_of_tomorrow" "a" {}`, want: `warning Invalid resource type…would settle it.`},
		{name: "other publisher", text: requiring(`source = "acme/null"`) + misspelt},
		{name: "provider outside the catalog", text: `resource "nomad_job" "a" { anything = 1 }`},
		{name: "made-up provider", text: `resource "cloud_storage_bucket" "a" {}`, want: `warning Provider is not declared…"google_storage_bucket"?`},
		{name: "alias", text: "provider \"null\" { alias = \"west\" }\nresource \"null_resource\" \"a\" { provider = null.wset }", want: `error Provider configuration not present…"null.west"?`},
		{name: "alias from a caller", text: requiring(`configuration_aliases = [null.west]`) + `resource "null_resource" "a" { provider = null.west }`},
		{name: "backend", text: "terraform {\nbackend \"s3\" {}\n}"},
		{name: "made-up backend", text: "terraform {\nbackend \"azurem\" {}\n}", want: `error Unsupported backend type…Did you mean "azurerm"?`},
		{name: "cloud as a backend", text: "terraform {\nbackend \"cloud\" {}\n}", want: `error Unsupported backend type…in place of the backend block.`},
		{name: "retired backend", text: "terraform {\nbackend \"swift\" {}\n}", want: `error Unsupported backend type…say so in required_version.`},
		{name: "backend of an old release", text: "terraform {\nrequired_version = \"~> 0.14\"\nbackend \"swift\" {}\n}", want: `warning Unsupported backend type…`},
		{name: "--var", text: `variable "size" {}`, values: []config.Assignment{{Name: "sise", Origin: "--var"}}, want: `error Value for undeclared variable…"size"?`},
		{name: "environment", values: []config.Assignment{{Name: "size", Origin: "TF_VAR_size"}}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			fsys := fstest.MapFS{"main.tf": {Data: []byte(test.text)}, ".terraform.lock.hcl": {Data: []byte(test.lock)}}
			c, err := config.Load(files.New(fsys, ".", "/project"), model.Terraform, config.Surroundings{})
			if err != nil || c.Diagnostics.HasErrors() {
				t.Fatal(err, c.Diagnostics)
			}
			got := ""
			for _, d := range Configuration(c, test.values, catalog.Builtin()) {
				got += fmt.Sprintf("%s %s: %s\n", map[hcl.DiagnosticSeverity]string{hcl.DiagError: "error", hcl.DiagWarning: "warning"}[d.Severity], d.Summary, d.Detail)
			}
			start, end, found := strings.Cut(test.want, "…")
			if found != (got != "") || found && (strings.Count(got, "\n") != 1 || !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end+"\n")) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
