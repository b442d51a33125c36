package repo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const module = `variable "x" { default = "default" }
resource "terraform_data" "a" { triggers_replace = var.x }
output "id" { value = terraform_data.a.id }
`

func unit(text string) string { return "terraform { source = \"../modules//m\" }\n" + text + "\n" }

func TestACauseIsTracedThroughTerragruntsFiles(t *testing.T) {
	const included = `include "root" { path = find_in_parent_folders("root.hcl") }` + "\n"
	generating := func(contents string) string {
		return "generate \"g\" {\n path = \"g.tf\"\n if_exists = \"overwrite\"\n contents = <<EOT\n" + contents + "\nEOT\n}"
	}
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"an input":            {tree{"u/terragrunt.hcl": unit(`inputs = { x = "ONE" }`)}, "u/terragrunt.hcl:2"},
		"a list with no type": {tree{"u/terragrunt.hcl": unit(`inputs = { x = ["ONE"] }`)}, "u/terragrunt.hcl:2"},
		"merged locals":       {tree{"u/terragrunt.hcl": unit(included), "root.hcl": "locals { env = read_terragrunt_config(\"../env.hcl\") }\ninputs = merge(local.env.locals, {})", "env.hcl": "locals {\n y = 1\n x = \"ONE\"\n}"}, "env.hcl:3"},
		"a deep merge":        {tree{"u/terragrunt.hcl": unit("include {\n path = \"../root.hcl\"\n merge_strategy = \"deep\"\n}\ninputs = { x = { a = 1 } }"), "root.hcl": "\ninputs = { x = { b = \"ONE\" } }"}, "root.hcl:2"},
		"a YAML file":         {tree{"u/terragrunt.hcl": unit(`inputs = yamldecode(file("../x.yaml"))`), "x.yaml": "y: 1\nx: ONE\n"}, "x.yaml:2"},
		"read in a loop":      {tree{"u/terragrunt.hcl": unit(`inputs = { x = [for n in ["env"] : read_terragrunt_config("../${n}.hcl").locals.x] }`), "env.hcl": `locals { x = "ONE" }`}, "env.hcl:1"},
		"read_tfvars_file":    {tree{"u/terragrunt.hcl": unit(`inputs = jsondecode(read_tfvars_file("../v.tfvars"))`), "v.tfvars": `x = "ONE"`}, "v.tfvars:1"},
		"extra_arguments":     {tree{"u/terragrunt.hcl": "terraform {\n source = \"../modules/m\"\n extra_arguments \"v\" {\n commands = get_terraform_commands_that_need_vars()\n optional_var_files = [\"${get_terragrunt_dir()}/../v.tfvars\", \"none\"]\n }\n}\ninputs = { x = 1 }", "v.tfvars": `x = "ONE"`}, "v.tfvars:1"},
		"-var":                {tree{"u/terragrunt.hcl": "terraform {\n source = \"../modules/m\"\n extra_arguments \"v\" {\n commands = [\"plan\"]\n arguments = [\"-var\", \"x=${local.x}\"]\n }\n}\nlocals { x = \"ONE\" }"}, "u/terragrunt.hcl:8"},
		"its own tfvars":      {tree{"u/terragrunt.hcl": unit(`inputs = { x = 1 }`), "u/terraform.tfvars": `x = "ONE"`}, "u/terraform.tfvars:1"},
		"a generated file":    {tree{"u/terragrunt.hcl": unit("locals { x = \"ONE\" }\n" + strings.Replace(generating(`x = "${local.x}"`), "g.tf", "g.auto.tfvars", 1))}, "u/terragrunt.hcl:2"},
		"a feature":           {tree{"u/terragrunt.hcl": unit("feature \"f\" { default = \"ONE\" }\ninputs = { x = feature.f.value }")}, "u/terragrunt.hcl:2"},
		"another source":      {tree{"u/terragrunt.hcl": `terraform { source = "../modules/ONE" }`, "modules/ONE/main.tf": module, "modules/TWO/main.tf": strings.Replace(module, `= "default"`, "= 2", 1)}, "u/terragrunt.hcl:1"},
		"the module's file": {tree{
			"u/terragrunt.hcl": unit(""), "modules/m/main.tf": `resource "terraform_data" "a" { triggers_replace = file("${path.module}/x.sh") }`, "modules/m/x.sh": "ONE",
		}, "modules/m/x.sh:1"},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := tree{"modules/m/main.tf": module}, tree{"modules/m/main.tf": module}
			for file, text := range c.files {
				before[file], after[file] = text, strings.ReplaceAll(text, "ONE", "TWO")
			}
			set := open(t, against(after.write(t, t.TempDir()), before.write(t, t.TempDir())))
			expect(t, outcome(t, set), "u replace terraform_data.a "+c.want)
		})
	}
}

func TestOutputsReachAUnitAndMocksDoNot(t *testing.T) {
	depending := func(settings, use string) string {
		return unit("dependency \"a\" {\n config_path = \"../a\"\n mock_outputs = { id = \"mock\", other = \"mock\" }\n" + settings + "\n}\n" + use)
	}
	files := tree{
		"modules/m/main.tf": module, "a/terragrunt.hcl": unit(`inputs = { x = 1 }`),
		"b/terragrunt.hcl": depending("", `inputs = { x = dependency.a.outputs.id }`),
		"c/terragrunt.hcl": depending("skip_outputs = true", `inputs = { x = dependency.a.outputs.id }`),
		"d/terragrunt.hcl": depending("", "generate \"g\" {\n path = \"g.tf\"\n if_exists = \"skip\"\n contents = \"resource \\\"terraform_data\\\" \\\"g\\\" { input = \\\"in ${dependency.a.outputs.id}\\\" }\"\n}"),
		"e/terragrunt.hcl": depending("", `inputs = { for name, value in dependency.a.outputs : "x" => value if name == "id" }`),
	}
	_, got := predict(t, files, files.edited(t, "a/terragrunt.hcl", "= 1", "= 2"))
	expect(t, got, "a replace terraform_data.a a/terragrunt.hcl:2", "b replace terraform_data.a a/terragrunt.hcl:2", "d update terraform_data.g a/terragrunt.hcl:2", "e replace terraform_data.a a/terragrunt.hcl:2")

	planOnly := "mock_outputs_merge_with_state = true\nmock_outputs_allowed_terraform_commands = [\"plan\"]"
	_, got = predict(t, files, tree{"b/terragrunt.hcl": depending(planOnly, `inputs = { x = dependency.a.outputs.other }`)})
	expect(t, got, "b replace terraform_data.a? b/terragrunt.hcl:8", "b lacks provider terraform_data.a")
	_, got = predict(t, files, files.edited(t, "b/terragrunt.hcl", `id = "mock"`, `id = "changed"`))
	expect(t, got)
}

func TestNoCommandIsRunAndTheRestIsRead(t *testing.T) {
	mark := filepath.Join(t.TempDir(), "ran")
	files := tree{
		"modules/m/main.tf": module + "variable \"y\" {}\nresource \"terraform_data\" \"b\" { input = var.y }\n", "u/tell.sh": "echo 1",
		"u/terragrunt.hcl": "terraform {\n source = \"../modules/m\"\n before_hook \"h\" {\n commands = [\"plan\"]\n execute = [\"touch\", \"" + mark + "\"]\n }\n}\n" +
			"locals { x = run_cmd(\"sh\", \"tell.sh\", \"" + mark + "\") }\ninputs = { x = local.x, y = 1 }\n",
	}
	set, got := predict(t, files, files.edited(t, "u/terragrunt.hcl", "y = 1", "y = 2"))
	if expect(t, got, "u update terraform_data.b u/terragrunt.hcl:9"); len(set.Stacks[0].Gaps()) != 2 {
		t.Errorf("the command and the hook are gaps, and these are %v", set.Stacks[0].Gaps())
	}
	_, got = predict(t, files, tree{"u/tell.sh": "touch $1"})
	expect(t, got, "u lacks command run_cmd()")
	if _, got = predict(t, files, files.edited(t, "u/terragrunt.hcl", "x = local.x", "x = upper(local.x)")); !strings.Contains(got, "terraform_data.a?") {
		t.Errorf("an edit to what is not known may change it, and the outcome is\n%s", got)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("a command ran")
	}
}

func TestASourceThatIsNotFetchedHidesNothingUntilItsUnitChanges(t *testing.T) {
	files := tree{
		"modules/m/main.tf": module, "a/terragrunt.hcl": "terraform { source = \"git::https://example.com/m.git?ref=v1\" }\ninputs = { x = 1 }\n",
		"b/terragrunt.hcl": unit("dependency \"a\" { config_path = \"../a\" }\ninputs = { x = dependency.a.outputs.id }"),
	}
	_, got := predict(t, files, files.edited(t, "a/terragrunt.hcl", "inputs", "# A remark.\ninputs"))
	expect(t, got)
	for _, edit := range [][2]string{{"v1", "v2"}, {"= 1", "= 2"}} {
		if _, got = predict(t, files, files.edited(t, "a/terragrunt.hcl", edit[0], edit[1])); !strings.Contains(got, "a lacks module") || !strings.Contains(got, "b lacks") {
			t.Errorf("after %v:\n%s", edit, got)
		}
	}
}

func TestValuesComeThroughNestedStackFiles(t *testing.T) {
	files := tree{
		"modules/m/main.tf":         module,
		"live/terragrunt.stack.hcl": "locals { x = 1 }\nstack \"s\" {\n source = \"../stacks/s\"\n path = \"s\"\n values = { x = local.x }\n}\n",
		"stacks/s/terragrunt.stack.hcl": "unit \"u\" {\n source = \"${get_repo_root()}/units/u\"\n path = \"u\"\n values = values\n}\n" +
			"unit \"v\" {\n source = \"${get_repo_root()}/units/u\"\n path = \"v\"\n no_dot_terragrunt_stack = true\n values = { x = 0 }\n" +
			" autoinclude {\n dependency \"u\" { config_path = unit.u.path }\n inputs = { x = dependency.u.outputs.id }\n }\n}\n",
		"units/u/terragrunt.hcl": "terraform { source = \"${get_repo_root()}/modules/m\" }\ninputs = { x = values.x }\n",
	}
	_, got := predict(t, files, files.edited(t, "live/terragrunt.stack.hcl", "= 1", "= 2"))
	expect(t, got, "live/.terragrunt-stack/s/.terragrunt-stack/u replace terraform_data.a live/terragrunt.stack.hcl:1", "live/.terragrunt-stack/s/v replace terraform_data.a live/terragrunt.stack.hcl:1")
}

func TestAnEarlierCopyOfAUnitBringsWhatItIncludes(t *testing.T) {
	files := tree{"modules/m/main.tf": module, "u/terragrunt.hcl": unit(`include { path = "../root.hcl" }`), "root.hcl": `inputs = { x = 1 }`}
	now := tree{"root.hcl": `inputs = { x = 2 }`}.write(t, files.write(t, t.TempDir()))
	expect(t, outcome(t, open(t, against(filepath.Join(now, "u"), filepath.Join(files.write(t, t.TempDir()), "u")))), ". replace terraform_data.a ../root.hcl:1")
}
