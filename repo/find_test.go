package repo

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/loader/files"
	"planwalk/model"
)

const (
	thing    = `resource "terraform_data" "a" {}` + "\n"
	needsEnv = `variable "env" {}` + "\n" + thing
)

func setups(t *testing.T, dir string) string {
	var lines []string
	for _, s := range open(t, against(dir, "none")).Stacks {
		parts := append(append([]string{s.Name}, s.VarFiles...), s.BackendFiles...)
		if s.Workspace != "" && s.Workspace != "default" {
			parts = append(parts, "in "+s.Workspace)
		}
		if len(s.DependsOn) > 0 {
			parts = append(parts, "after "+strings.Join(s.DependsOn, ","))
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return strings.Join(lines, "; ")
}

func TestStacksAreFound(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"roots, and not what they call": {tree{
			"a/main.tf": `module "m" { source = "../lib" }`, "lib/main.tf": thing, "modules/unused/main.tf": thing, "unused/main.tf": needsEnv,
			"b/main.tf": needsEnv + `provider "aws" { region = "x" }`, "only/variables.tf": `variable "x" {}`, "a/.terraform/modules/x/main.tf": thing,
		}, "a; b"},
		"a file for each environment": {tree{
			"a/main.tf": needsEnv, "a/dev.tfvars": `env = "d"`, "a/prod.tfvars.json": `{"env": "p"}`, "a/common.tfvars": `env = ""`, "a/example.tfvars": `env = ""`, "a/x.auto.tfvars": "\n",
		}, "a:dev common.tfvars dev.tfvars; a:prod common.tfvars prod.tfvars.json"},
		"one environment": {tree{"a/main.tf": needsEnv, "a/env/prod.tfvars": `env = "p"`}, "a env/prod.tfvars"},
		"a folder for each": {tree{
			"a/main.tf": needsEnv, "a/envs/dev/terraform.tfvars": `env = "d"`, "a/envs/dev/backend.hcl": `key = "d"`, "a/envs/prod/terraform.tfvars": `env = "p"`, "a/envs/prod/backend.hcl": `key = "p"`,
		}, "a:dev envs/dev/terraform.tfvars envs/dev/backend.hcl; a:prod envs/prod/terraform.tfvars envs/prod/backend.hcl"},
		"backend files alone": {tree{"a/main.tf": thing, "a/backend-dev.hcl": `key = "d"`, "a/backend-prod.hcl": `key = "p"`}, "a:dev backend-dev.hcl; a:prod backend-prod.hcl"},
		"joined by backend files": {tree{
			"a/main.tf": "terraform {\n backend \"s3\" {}\n}\n" + thing, "a/dev.s3.tfbackend": `key = "d"`, "a/prod.s3.tfbackend": `key = "p"`, "b/main.tf": reading("a", "p"),
		}, "a:dev dev.s3.tfbackend; a:prod prod.s3.tfbackend; b after a:prod"},
		"workspaces": {tree{
			"a/main.tf": backend("a") + needsEnv + "locals { w = terraform.workspace }", "a/dev.tfvars": `env = "d"`, "a/prod.tfvars": `env = "p"`,
			"b/main.tf": strings.Replace(reading("a", "a"), "backend", "workspace = \"prod\"\nbackend", 1), "c/main.tf": thing, "c/terraform.tfstate.d/x/keep": "x", "c/terraform.tfstate.d/y/keep": "x",
		}, "a:dev dev.tfvars in dev; a:prod prod.tfvars in prod; b after a:prod; c:x in x; c:y in y"},
		"files beside the roots": {tree{
			"a/main.tf": backend("a") + needsEnv, "b/main.tf": backend("b") + thing, "vars/dev.tfvars": `env = "d"`, "vars/prod.tfvars": `env = "p"`,
		}, "a:dev ../vars/dev.tfvars; a:prod ../vars/prod.tfvars; b"},
		"files named for the root": {tree{
			"d/mobile-backend/main.tf": backend("m") + needsEnv, "v/dev/mobile-backend.tfvars": `env = "d"`, "v/dev/common.tfvars": "\n", "v/test/common.tfvars": `env = "t"`,
		}, "d/mobile-backend ../../v/dev/common.tfvars ../../v/dev/mobile-backend.tfvars"},
		"a local state by its path": {tree{
			"a/main.tf": thing, "b/main.tf": "data \"terraform_remote_state\" \"a\" {\n backend = \"local\"\n config = { path = \"${path.module}/../a/terraform.tfstate\" }\n}\n",
		}, "a; b after a"},
		"atlantis": {tree{"a/main.tf": needsEnv, "a/x/d.tfvars": `env = "d"`, "a/x/p.tfvars": `env = "p"`, "b/main.tf": needsEnv, "b/env/blue.tfvars": `env = "b"`, "atlantis.yaml": `
version: 3
projects:
  - {name: one, dir: a, workflow: d}
  - {name: two, dir: ./a, workflow: p}
  - {dir: b, workspace: blue, depends_on: [two]}
workflows:
  d: {plan: {steps: [init, {plan: {extra_args: ["-var-file", "x/d.tfvars"]}}]}}
  p: {plan: {steps: [{run: "terraform plan -var-file=x/p.tfvars -out $PLANFILE"}]}}
`}, "a:d x/d.tfvars; a:p x/p.tfvars; b env/blue.tfvars in blue after a:p"},
		"corrected": {tree{"a/main.tf": needsEnv, "a/1.tfvars": `env = "d"`, "a/2.tfvars": `env = "p"`, "old/x/main.tf": thing, "b/main.tf": reading("a", "k"), "modules/m/main.tf": thing, "planwalk.yaml": `
ignore: [old]
stacks:
  - {dir: a, var_files: [1.tfvars, 2.tfvars]}
  - {dir: modules/m, depends_on: [a]}
`}, "a 1.tfvars 2.tfvars; b; modules/m after a"},
		"units, and not what they include or copy": {tree{
			"terragrunt.hcl": `inputs = {}`, "a/terragrunt.hcl": "include { path = find_in_parent_folders() }\nterraform { source = \"../src\" }", "src/main.tf": thing,
			"b/terragrunt.hcl": `dependencies { paths = ["../a"] }`, "b/main.tf": thing, "catalog/unused/terragrunt.hcl": "terraform { source = \"../../src\" }\ninputs = { x = values.x }",
		}, "a; b after a"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, setups(t, c.files.write(t, t.TempDir())), c.want) })
	}
}

func TestWhatGitIgnoresIsSkipped(t *testing.T) {
	expect(t, setups(t, tree{"a/main.tf": thing, "build/main.tf": thing, ".gitignore": "build"}.committed(t)), "a")
}

func TestAFaultInTheSettingsNamesItsLine(t *testing.T) {
	_, err := Open(t.Context(), against(tree{"planwalk.yaml": "stacks:\n  - folder: a\n"}.write(t, t.TempDir()), "none"), nil)
	if err == nil || !strings.Contains(err.Error(), "planwalk.yaml: line 2: field folder not found") {
		t.Errorf("got %v", err)
	}
}

func TestTooManyStacksAreRefusedByName(t *testing.T) {
	var projects strings.Builder
	for i := range model.MaxStacks + 1 {
		fmt.Fprintf(&projects, "- {dir: a, workspace: w%d}\n", i)
	}
	blocks := func(kind, source string) (text string) {
		for i := range 30 {
			text += fmt.Sprintf("%s \"n%d\" {\n source = \"${get_repo_root()}/%s\"\n path = \"n%[2]d\"\n}\n", kind, i, source)
		}
		return text
	}
	for name, files := range map[string]tree{
		"listed":    {"a/main.tf": thing, "atlantis.yaml": "projects:\n" + projects.String()},
		"generated": {"a/terragrunt.stack.hcl": blocks("stack", "b"), "b/terragrunt.stack.hcl": blocks("stack", "c"), "c/terragrunt.stack.hcl": blocks("unit", "d"), "d/terragrunt.hcl": "\n"},
	} {
		if _, err := Open(t.Context(), against(files.write(t, t.TempDir()), "none"), nil); !errors.Is(err, model.ErrStacks) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAStackIsNamedFromTheFolderOrFromTheTop(t *testing.T) {
	dir := tree{"a/main.tf": needsEnv, "a/dev.tfvars": `env = "d"`, "a/prod.tfvars": `env = "p"`, "b/main.tf": thing}.committed(t)
	for name, want := range map[string]string{"prod": ".:prod", "a:dev": "a:dev", "./b/": "b"} {
		expect(t, open(t, Request{Dir: dir + "/a", Stack: name}).Stacks[0].Name, want)
	}
	if _, err := Open(t.Context(), Request{Dir: dir, Stack: "a"}, nil); err == nil || !strings.Contains(err.Error(), "a:dev and a:prod") {
		t.Errorf("a folder of several stacks gives %v", err)
	}
}

func TestAHugeFolderOutsideGitIsRefused(t *testing.T) {
	folder, empty := fstest.MapFS{}, &fstest.MapFile{}
	for i := range maxWalked + 1 {
		folder[fmt.Sprint(i)] = empty
	}
	if _, err := walk(t.Context(), files.New(folder, ".", "")); err == nil || !strings.Contains(err.Error(), "limit of 200,000 files") {
		t.Errorf("got %v", err)
	}
}

func TestFindingNoStackNamesTheFileThatCouldNotBeRead(t *testing.T) {
	dir := tree{"app/main.tf": needsEnv, "atlantis.yaml": "projects:\n\t- dir: app\n"}.write(t, t.TempDir())
	if _, err := Open(t.Context(), against(dir, "none"), nil); !errors.Is(err, ErrNoStacks) || !strings.Contains(err.Error(), "atlantis.yaml: line 2") {
		t.Errorf("got %v", err)
	}
}
