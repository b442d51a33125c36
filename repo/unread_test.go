package repo

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEveryEditedFileIsAccountedFor(t *testing.T) {
	const thing, other = "resource \"terraform_data\" \"a\" { input = 1 }\n", "resource \"terraform_data\" \"a\" { input = 2 }\n"
	const needy = "variable \"v\" {}\n"
	calling := func(source string) string { return "module \"m\" { source = \"" + source + "\" }\n" }
	running := func(command string) tree {
		return tree{"unit/terragrunt.hcl": "inputs = { v = run_cmd(" + command + ") }", "unit/main.tf": needy, "unit/id.sh": "cat ../data/id"}
	}
	sourced := func(source string) tree { return tree{"unit/terragrunt.hcl": "terraform { source = " + source + " }"} }
	for name, c := range map[string]struct {
		files, edits tree
		want         string
	}{
		"a root that is not taken for one": {tree{"b/main.tf": needy + thing}, tree{"b/main.tf": needy + other}, "b lacks stack b/main.tf"},
		"a comment and an unused local":    {tree{"b/main.tf": needy + thing}, tree{"b/main.tf": "# Why.\n" + needy + thing + "locals { x = 1 }"}, ""},
		"a local that is read": {
			tree{"b/main.tf": needy + `resource "terraform_data" "a" { input = local.x }`, "b/x.tf": "locals { x = 1 }"}, tree{"b/x.tf": "locals { x = 2 }"}, "b lacks stack b/x.tf",
		},
		"a module that only such a root calls": {tree{"b/main.tf": needy + calling("../modules/m")}, tree{"modules/m/main.tf": other}, "b lacks stack modules/m/main.tf"},
		"a fragment that such a root reads": {
			tree{"b/main.tf": needy + `resource "terraform_data" "a" { input = file("parts/x.tf") }`, "b/parts/x.tf": "# 1"}, tree{"b/parts/x.tf": "# 2"}, "b lacks stack b/parts/x.tf",
		},
		"a state that such a root reads": {
			tree{"a/out.tf": backend("a") + giving("1"), "b/main.tf": needy + reading("a", "a")}, tree{"a/out.tf": backend("a") + giving("2")}, "b lacks stack a",
		},
		"a module that nothing calls": {nil, tree{"modules/m/main.tf": other}, ""},
		"an example":                  {tree{"examples/main.tf": needy + thing}, tree{"examples/main.tf": needy + other}, ""},
		"an ignored folder":           {tree{"b/main.tf": thing, "planwalk.yaml": "ignore: [b]"}, tree{"b/main.tf": other}, ""},
		"a module at a branch": {
			tree{"a/m.tf": calling("git::https://example.com/infra.git//modules/m?ref=main")}, tree{"modules/m/main.tf": other}, "a lacks stack modules/m/main.tf",
		},
		"a source that may be the folder":      {sourced(`get_env("UNSET") == "" ? "../modules//m" : "tfr:///a/b/c?version=1"`), tree{"modules/m/main.tf": other}, "unit lacks stack modules/m/main.tf"},
		"a source that may be another folder":  {sourced(`get_env("UNSET") == "" ? "../data" : "tfr:///a/b/c?version=1"`), tree{"modules/m/main.tf": other}, ""},
		"a source that may be any folder":      {sourced(`"${get_env("UNSET")}/m"`), tree{"modules/m/main.tf": other}, "unit lacks stack modules/m/main.tf"},
		"a source that may be any root":        {sourced(`get_env("UNSET")`), tree{"a/main.tf": "# Why.\n" + thing + "\noutput \"x\" { value = 1 }"}, "unit lacks stack a/main.tf"},
		"a source that is one of some folders": {sourced(`"../modules/${get_env("UNSET")}"`), tree{"modules/m/main.tf": other}, "unit lacks stack modules/m/main.tf"},
		"a source that is far away":            {sourced(`"git::https://example.com/m.git?ref=${get_env("UNSET")}"`), tree{"modules/m/main.tf": other}, ""},
		"a module at a tag":                    {tree{"a/m.tf": calling("git::https://example.com/infra.git//modules/m?ref=v1.2.0")}, tree{"modules/m/main.tf": other}, ""},
		"data of a script":                     {running(`"./id.sh"`), tree{"data/id": "2"}, "unit lacks command run_cmd()"},
		"prose and a script":                   {running(`"./id.sh"`), tree{"README.md": "Hello"}, ""},
		"data and a tool":                      {running(`"git", "rev-parse", "HEAD"`), tree{"data/id": "2"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{"a/main.tf": thing, "modules/m/main.tf": thing, "data/id": "1"}
			for name, text := range c.files {
				files[name] = text
			}
			_, got := predict(t, files, c.edits)
			expect(t, got, c.want)
		})
	}
}

func TestAnEditOutsideASparseCheckoutIsAGap(t *testing.T) {
	dir := tree{"a/main.tf": `resource "terraform_data" "a" {}`, "b/main.tf": `resource "terraform_data" "a" {}`}.committed(t)
	tree{"b/main.tf": `resource "terraform_data" "b" {}`}.write(t, dir)
	runGit(t, dir, "commit", "-qam", "Rename")
	runGit(t, dir, "sparse-checkout", "set", "a")
	expect(t, outcome(t, open(t, against(dir, "HEAD~"))), "b lacks file b/main.tf")
}

func TestAnArchiveHoldsTheModesOfItsFiles(t *testing.T) {
	for settings, changes := range map[string]bool{"": true, `output_file_mode = "0644"`: false} {
		dir := tree{"src/app.py": "pass", "main.tf": "data \"archive_file\" \"z\" {\ntype = \"zip\"\nsource_dir = \"src\"\noutput_path = \"z.zip\"\n" + settings +
			"\n}\nresource \"terraform_data\" \"a\" { input = data.archive_file.z.output_md5 }"}.committed(t)
		if err := os.Chmod(filepath.Join(dir, "src/app.py"), 0o755); err != nil {
			t.Fatal(err)
		}
		runGit(t, dir, "update-index", "--chmod=+x", "src/app.py")
		if got := outcome(t, open(t, against(dir, "HEAD"))); (got != "") != changes {
			t.Errorf("with %q: got %q", settings, got)
		}
	}
}

func TestARootModuleDoesNotHideTheStacksBelowIt(t *testing.T) {
	const thing, other = `resource "terraform_data" "a" {}`, `resource "terraform_data" "b" {}`
	files := tree{
		"main.tf": "variable \"v\" {}\n" + `module "m" { source = "./modules/m" }`, "prod/main.tf": `module "m" { source = "../modules/m" }`, "modules/m/main.tf": thing, "modules/spare/main.tf": thing, "examples/one/main.tf": thing,
	}
	for edited, want := range map[string]string{"prod/main.tf": "prod", "modules/m/main.tf": "prod", "main.tf": "", "modules/spare/main.tf": "", "examples/one/main.tf": ""} {
		got := ""
		for _, gap := range Beyond(t.Context(), against(tree{edited: other}.write(t, files.committed(t)), "HEAD")) {
			got += gap.Subject
		}
		if got != want {
			t.Errorf("an edit of %s reaches %q, want %q", edited, got, want)
		}
	}
}
