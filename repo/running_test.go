package repo

import (
	"slices"
	"strings"
	"testing"

	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// result spells a stack's output o as a first apply gives it, or else the summaries of its faults.
func result(t *testing.T, files tree, name string, environ ...string) string {
	t.Helper()
	request := against(files.write(t, t.TempDir()), "none")
	request.Loader.Environ = environ
	return resultOf(t, open(t, request), name)
}

func resultOf(t *testing.T, set *stackset.Set, name string) string {
	t.Helper()
	stack := set.Named(name)
	if stack == nil || stack.Err != nil {
		t.Fatalf("%s is not among %v, or cannot be read", name, set.Facts())
	}
	var faults []string
	for _, fault := range stack.Analysis.Diagnostics {
		faults = append(faults, fault.Summary)
	}
	outputs := stack.Analysis.Plan.Outputs
	if i := slices.IndexFunc(outputs, func(o *model.OutputChange) bool { return o.Name == "o" }); faults == nil && i >= 0 {
		return strings.ReplaceAll(display.Short(outputs[i].After.Get(), 500), " ", "")
	}
	return strings.Join(faults, "; ")
}

func giving(value string) string { return "\noutput \"o\" { value = " + value + " }\n" }

// The values are those of Terragrunt 1.0.6.
func TestAUnitRunsAsTerragruntRunsIt(t *testing.T) {
	const null = `inputs = { x = null }`
	plain, anyType := `variable "x" { default = "d" }`+giving("[var.x]"), "variable \"x\" { type = any }"
	extra := func(text string) string {
		return "terraform {\n extra_arguments \"a\" {\n commands = [\"plan\"]\n" + text + "\n }\n}\n"
	}
	generate := func(name, more string) string {
		return "\ngenerate \"g\" {\n path = \"" + name + "\"\n if_exists = \"overwrite\"\n contents = \"\"\n" + more + "\n}\n"
	}
	sourced := func(more string) string { return "terraform {\n source = \"../m\"\n" + more + "\n}\n" }
	for name, c := range map[string]struct {
		unit, module string
		files        tree
		environ      []string
		want         string
	}{
		"null":                        {null, plain, nil, nil, `[null]`},
		"null over the environment":   {null, plain, nil, []string{"TF_VAR_x=e"}, `[null]`},
		"null over terraform.tfvars":  {null, plain, tree{"u/terraform.tfvars": `x = "t"`}, nil, `[null]`},
		"null under an automatic one": {null, plain, tree{"u/a.auto.tfvars": `x = "a"`}, nil, `["a"]`},
		"null that is not allowed":    {null, strings.Replace(plain, `{ default = "d" }`, "{\n default = \"d\"\n nullable = false\n}", 1), nil, nil, `["d"]`},
		"no type":                     {`inputs = { x = ["$${a}"] }`, `variable "x" {}` + giving("length(var.x)"), nil, nil, `9`},
		"any takes a set as a tuple":  {`inputs = { x = toset(["a"]) }`, anyType + giving(`var.x == ["a"]`), nil, nil, `true`},
		"any parses a string":         {`inputs = { x = "12" }`, anyType + giving("var.x"), nil, nil, `12`},
		"any refuses a word":          {`inputs = { x = "prod" }`, anyType, nil, nil, "Invalid value for input variable"},

		"env_vars over the environment": {extra(`env_vars = { TF_VAR_x = "v" }`), plain, nil, []string{"TF_VAR_x=e"}, `["v"]`},
		"TF_CLI_ARGS_plan":              {extra(`env_vars = { TF_CLI_ARGS_plan = "-var-file=p.tfvars" }`), plain, tree{"u/p.tfvars": `x = "p"`}, nil, `["p"]`},
		"TF_CLI_ARGS over that":         {extra(`env_vars = { TF_CLI_ARGS = "-var 'x=a b'", TF_CLI_ARGS_plan = "-var x=p" }`), plain, nil, nil, `["ab"]`},
		"arguments over both":           {extra("env_vars = { TF_CLI_ARGS = \"-var x=a\" }\narguments = [\"-var=x=g\"]"), plain, nil, nil, `["g"]`},

		"what a file leaves out": {
			"locals { e = read_terragrunt_config(\"../e.hcl\") }\ninputs = { x = [local.e.inputs, local.e.locals, local.e.iam_role, local.e.generate] }", anyType + giving("var.x"), tree{"e.hcl": "\n"}, nil, `[null,null,"",{}]`,
		},
		"a stack file": {
			"locals { s = read_terragrunt_config(\"../s/terragrunt.stack.hcl\") }\ninputs = { x = \"${local.s.local.a}${local.s.unit.n.name}${local.s.unit.n.values.v}\" }", plain,
			tree{"s/terragrunt.stack.hcl": "locals { a = 1 }\nunit \"n\" {\n source = \"../c\"\n path = \"p\"\n values = { v = 2 }\n}", "c/terragrunt.hcl": "\n"}, nil, `["1n2"]`,
		},
		"a path in a template": {`include { path = "../root.hcl" }`, plain, tree{"root.hcl": `inputs = { x = templatefile("t/a.tpl", {}) }`, "t/a.tpl": `${file("n")}`, "n": "root", "u/n": "unit"}, nil, `["root"]`},

		"a signature":         {generate("g.txt", ""), giving(`substr(file("g.txt"), 0, 11)`), nil, nil, `"#Generated"`},
		"no signature":        {generate("g.txt", "disable_signature = true"), giving(`file("g.txt")`), nil, nil, `""`},
		"a file that is gone": {generate("x.tf", "disable = true\nif_disabled = \"remove\""), giving("1"), tree{"u/x.tf": giving("2")}, nil, `1`},
		"a name used twice":   {`include { path = "../root.hcl" }` + generate("a.tf", ""), giving("1"), tree{"root.hcl": generate("a.tf", "")}, nil, "Duplicate generate block"},
		"no backend block":    {"remote_state {\n backend = \"local\"\n config = {}\n}", giving("1"), nil, nil, "Missing backend block"},

		"a module outside the copy": {sourced(""), "\n", tree{"m/m.tf": `module "x" { source = "../modules/x" }`, "modules/x/main.tf": thing}, nil, "Unreadable module directory"},
		"a module inside the copy":  {`terraform { source = "..//m" }`, giving("1"), tree{"m/m.tf": `module "x" { source = "../modules/x" }`, "modules/x/main.tf": thing}, nil, `1`},
		"a module outside the unit": {"\n", `module "x" { source = "../modules/x" }`, tree{"modules/x/main.tf": thing}, nil, "Module outside the unit"},
		"files that are not copied": {
			sourced("exclude_from_copy = [\"ex*\"]\ninclude_in_copy = [\".b\"]"), giving(`[fileexists(".a"), fileexists(".b"), fileexists("../c"), fileset(".", "*.txt")]`),
			tree{"m/ex.tf": giving("2"), "u/.a": "a", "m/.b": "b", "c": "c", "u/ex.txt": "x", "u/in.txt": "x"}, nil, `[false,true,false,["in.txt"]]`,
		},

		"an engine that is named":    {`terraform_binary = "tofu"`, giving(`urldecode("a")`), nil, []string{"TG_TF_PATH=/bin/terraform"}, "Call to unknown function"},
		"an engine that a call fits": {"\n", giving(`urldecode("a")`), nil, nil, `"a"`},
		"an engine that blocks fit":  {"\n", "resource \"terraform_data\" \"a\" {\n lifecycle { enabled = true }\n}" + giving("1"), nil, nil, `1`},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{"u/terragrunt.hcl": c.unit, "u/main.tf": c.module}
			for file, text := range c.files {
				files[file] = text
			}
			expect(t, result(t, files, "u", c.environ...), c.want)
		})
	}
}

func TestMocksFillInOnlyWhatTerragruntLetsThem(t *testing.T) {
	const outputs, strategy = `output "m" { value = { a = "real" } }`, "mock_outputs_merge_strategy_with_state = "
	for _, c := range []struct{ dependency, settings, read, want string }{
		{outputs, "", "", `{m={a="real"}}`},
		{outputs, "", ".n", "Error"},
		{thing, "", ".n", `1`},
		{outputs, "mock_outputs_merge_with_state = true", "", `{m={a="real"},n=1}`},
		{outputs, strategy + `"deep_map_only"`, "", `{m={a="real",b="mock"},n=1}`},
		{outputs, strategy + "\"shallow\"\nmock_outputs_allowed_terraform_commands = [\"validate\"]", "", `{m={a="real"}}`},
		{outputs, "enabled = false\nmock_outputs_allowed_terraform_commands = [\"validate\"]", ".n", `1`},
	} {
		got := result(t, tree{
			"a/terragrunt.hcl": "\n", "a/main.tf": c.dependency, "u/main.tf": `variable "x" { type = any }` + giving("var.x"),
			"u/terragrunt.hcl": "dependency \"a\" {\n config_path = \"../a\"\n mock_outputs = { m = { a = \"mock\", b = \"mock\" }, n = 1 }\n" + c.settings + "\n}\ninputs = { x = dependency.a.outputs" + c.read + " }",
		}, "u")
		expect(t, got, strings.Replace(c.want, "Error", "Unsupported attribute", 1))
	}
}

func TestAnInputThatADependencyDoesNotGiveLeavesTheDefault(t *testing.T) {
	expect(t, result(t, tree{
		"a/terragrunt.hcl": "\n", "a/main.tf": giving("1"), "u/main.tf": `variable "x" { default = "d" }` + giving("var.x"),
		"u/terragrunt.hcl": "dependency \"a\" { config_path = \"../a\" }\ninputs = dependency.a.outputs",
	}, "u"), `"d"`)
}

func TestCredentialsAreAGapOnceTheyChange(t *testing.T) {
	files := tree{"u/main.tf": thing, "u/terragrunt.hcl": "terraform {\n extra_arguments \"a\" {\n commands = [\"plan\"]\n env_vars = { AWS_REGION = \"east\" }\n }\n}\n"}
	_, got := predict(t, files, files.edited(t, "u/terragrunt.hcl", "east", "west"))
	expect(t, got, "u lacks command env_vars.AWS_REGION")
	if set, _ := predict(t, files, tree{"u/main.tf": thing + "\n"}); len(set.Stacks[0].Gaps()) != 0 {
		t.Errorf("the gaps are %v", set.Stacks[0].Gaps())
	}
}

func TestAWorkflowOfAtlantisGivesValues(t *testing.T) {
	const stage = "{env: {name: S, value: p}}, "
	for steps, want := range map[string]string{
		`init, plan`: `"env"`,
		stage + `{run: 'terraform plan -var-file=$S.tfvars'}`:                                               `"p"`,
		stage + `{run: {command: 'terraform init && terraform plan -var-file "${S}.tfvars" | tee log'}}`:    `"p"`,
		`{run: "export S=p\nterraform plan \\\n -var-file=$DIR/$S.tfvars"}`:                                 `"p"`,
		`{env: {name: S, command: 'echo p'}}, {run: 'terraform plan -var-file=$S.tfvars'}`:                  `"p"`,
		`{multienv: 'echo A=1,S=p'}, {run: 'terraform plan -var-file=$S.tfvars'}`:                           `"p"`,
		`{env: {name: S, command: ./stage.sh}}, {run: 'terraform plan -var-file=$S.tfvars'}`:                `"d"`,
		`{run: 'sops -d x > s.tfvars'}, {run: 'terraform plan -var-file=s.tfvars'}`:                         `"d"`,
		`{env: {name: TF_VAR_x, value: e}}, {run: 'terraform plan'}`:                                        `"e"`,
		`{env: {name: TF_CLI_ARGS_plan, value: -var-file=p.tfvars}}, {run: 'terraform plan'}`:               `"p"`,
		`{run: 'terraform plan -var x=v -var-file=p.tfvars'}`:                                               `"p"`,
		`{run: 'terraform plan -var-file=p.tfvars -var x=$REPO_REL_DIR'}, {run: 'tflint --var-file=other'}`: `"a"`,
		`{plan: {extra_args: [-var x=v]}}`:                                                                  `"env"`,
	} {
		got := result(t, tree{
			"a/main.tf": `variable "x" { default = "d" }` + giving("var.x"), "a/p.tfvars": `x = "p"`, "a/env/default.tfvars": `x = "env"`,
			"atlantis.yaml": "projects: [{dir: a, workflow: w}]\nworkflows: {w: {plan: {steps: [" + steps + "]}}}",
		}, "a")
		if got != want {
			t.Errorf("%s: got %s, want %s", steps, got, want)
		}
	}
}

func TestProjectsOfAtlantis(t *testing.T) {
	files := tree{
		"envs/a/main.tf": thing, "envs/b/main.tf": thing, "envs/docs/notes.txt": "x", "net/main.tf": giving(`urldecode("a")`),
		"atlantis.yaml": "projects: [{dir: 'envs/*', workspace: w, execution_order_group: 2}, {dir: net, execution_order_group: 1, terraform_distribution: opentofu}]",
	}
	expect(t, setups(t, files.write(t, t.TempDir())), "net; envs/a in w; envs/b in w")
	expect(t, result(t, files, "net"), `"a"`)
}

func TestTheRulesOfTheEngines(t *testing.T) {
	importing := func(id string) string {
		return thing + "locals { l = terraform_data.a.id }\nimport {\n to = terraform_data.a\n id = " + id + "\n}"
	}
	for text, want := range map[string]string{
		"output \"o\" {\n type = object({ a = string, b = optional(number, 2) })\n value = { a = 1, c = 3 }\n}": `{a="1",b=2}`,
		"output \"o\" {\n type = number\n value = \"x\"\n}":                                                     "Invalid output value",
		"output \"o\" {\n deprecated = \"x\"\n value = 1\n}":                                                    "Root module output deprecated",
		"variable \"v\" {\n const = true\n sensitive = true\n default = 1\n}\n" + thing:                         "Invalid const variable",
		backend("a") + backend("b"):      "Duplicate backend configuration",
		importing("terraform_data.a.id"): "Invalid import id argument",
		importing("local.l"):             "Cycle in an import block",
	} {
		expect(t, result(t, tree{"a/main.tf": text}, "a"), want)
	}
	expect(t, result(t, tree{
		"a/main.tf": "module \"m\" { source = \"./m\" }\nimport {\n to = module.m.terraform_data.a\n id = module.m.o\n}", "a/m/main.tf": thing + giving("terraform_data.a.id"),
	}, "a"), "Cycle in an import block")
	expect(t, result(t, tree{
		"a/main.tf":   "module \"m\" {\n source = \"./m\"\n v = 1\n}" + giving("module.m.o"),
		"a/m/main.tf": "variable \"v\" { deprecated = \"x\" }\noutput \"o\" {\n deprecated = \"x\"\n value = 1\n}",
	}, "a"), "Deprecated variable; Deprecated output")
}

func TestAProviderOutlivesItsObjects(t *testing.T) {
	const (
		aliased  = "provider \"null\" { alias = \"p\" }\n"
		object   = "resource \"null_resource\" \"n\" { provider = null.p }\n"
		repeated = "provider \"null\" {\n alias = \"p\"\n for_each = toset([\"a\", \"b\"])\n}\n"
		objects  = "resource \"null_resource\" \"n\" {\n for_each = toset([\"a\", \"b\"])\n provider = null.p[each.key]\n}\n"
	)
	fewer := strings.NewReplacer(`, "b"`, "").Replace
	for _, c := range []struct{ was, now, want string }{
		{aliased + object, aliased, ""},
		{aliased + object, "", "Provider configuration not present"},
		{aliased + object, "removed { from = null_resource.n }", "Provider configuration not present"},
		{repeated + objects, repeated + fewer(objects), ""},
		{repeated + objects, fewer(repeated + objects), "Provider instance not present"},
	} {
		set, _ := predict(t, tree{"a/main.tofu": thing + c.was}, tree{"a/main.tofu": thing + c.now})
		expect(t, resultOf(t, set, "a"), c.want)
	}
	const state = `{"version": 4, "serial": 1, "resources": [{"mode": "managed", "type": "null_resource", "name": "n", "instances": [
		{"index_key": "b", "provider": "provider[\"registry.opentofu.org/hashicorp/null\"].p[\"b\"]", "attributes": {"id": "1"}}]}]}`
	expect(t, result(t, tree{"a/main.tofu": fewer(repeated + objects), "a/terraform.tfstate": state}, "a"), "Provider instance not present")
}

func TestACommandOfAWorkflowIsAGapOnceItChanges(t *testing.T) {
	files := tree{
		"a/main.tf": thing + `variable "x" { default = 1 }`, "a/x.sh": "echo 1",
		"atlantis.yaml": "projects: [{dir: a}]\nworkflows: {default: {plan: {steps: [{env: {name: TF_VAR_x, command: ./x.sh one}}, plan, {run: notify all}]}}}",
	}
	for _, edit := range []tree{{"a/x.sh": "echo 2"}, files.edited(t, "atlantis.yaml", "one", "two")} {
		_, got := predict(t, files, edit)
		expect(t, got, "a lacks command TF_VAR_x")
	}
	_, got := predict(t, files, files.edited(t, "atlantis.yaml", "notify all", "notify some"))
	expect(t, got)
}

func TestTheTypeOfAnOutputIsACause(t *testing.T) {
	files := tree{
		"a/main.tf":   "module \"m\" { source = \"./m\" }\n" + `resource "terraform_data" "a" { input = module.m.o.b }`,
		"a/m/main.tf": "output \"o\" {\n type = object({ b = optional(number, 1) })\n value = {}\n}",
	}
	_, got := predict(t, files, files.edited(t, "a/m/main.tf", "1", "2"))
	expect(t, got, "a update terraform_data.a a/m/main.tf:1")
}

func TestPlansInTheWorkingFolderAreNoInputOfAStack(t *testing.T) {
	dir := tree{"app/main.tf": `resource "terraform_data" "a" {}`}.write(t, t.TempDir())
	t.Chdir(tree{"app/tfplan.json": `{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {}, "resource_changes": []}`}.write(t, t.TempDir()))
	if stack := open(t, Request{Dir: dir}).Stacks[0]; stack.Err != nil || len(stack.Changes()) != 1 {
		t.Errorf("%d changes, and the error %v", len(stack.Changes()), stack.Err)
	}
}
