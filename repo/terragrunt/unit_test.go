package terragrunt

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/display"
	"planwalk/loader/files"
	"planwalk/model"
)

func siteOf(texts map[string]string) *Site {
	disk := fstest.MapFS{}
	for name, text := range texts {
		disk["repo/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return &Site{Tree: files.New(disk, "repo", "/"), Top: "/repo", Environ: []string{"SET=1", "TG_FEATURE=f=true"}}
}

func read(t *testing.T, unit string, others map[string]string) *Unit {
	texts := map[string]string{"live/app/terragrunt.hcl": unit, "live/app/main.tf": `variable "x" { default = 1 }`}
	for name, text := range others {
		texts[name] = text
	}
	site := siteOf(texts)
	return site.Read(t.Context(), site.Tree, "/repo/live/app", "")
}

func including(strategy string) string {
	return "include \"root\" {\n path = find_in_parent_folders(\"root.hcl\")\n expose = true\n merge_strategy = \"" + strategy + "\"\n}\n"
}

func TestInputs(t *testing.T) {
	const root, own = "locals { l = 1 }\ninputs = { list = [1], map = { a = 1 }, kept = 1 }", "inputs = { list = [2], map = { b = 2 } }"
	for name, c := range map[string]struct{ unit, root, want string }{
		"shallow":  {including("shallow") + own, root, `{kept = 1, list = [2], map = {b = 2}}`},
		"deep":     {including("deep") + own, root, `{kept = 1, list = [1, 2], map = {a = 1, b = 2}}`},
		"no merge": {including("no_merge") + "inputs = { x = include.root.inputs.kept + include.root.locals.l }", root, `{x = 2}`},
		"paths in an included file": {
			including("shallow"), `inputs = { x = [path_relative_to_include(), path_relative_from_include(), get_terragrunt_dir(), get_parent_terragrunt_dir(), get_path_from_repo_root(), get_path_to_repo_root(), file("name")] }`,
			`{x = ["live/app", "../..", "/repo/live/app", "/repo", "live/app", "../..", "beside root"]}`,
		},
		"paths in a file that is read": {`inputs = read_terragrunt_config("../../root.hcl").inputs`, `inputs = { x = [get_terragrunt_dir(), get_original_terragrunt_dir()] }`, `{x = ["/repo", "/repo/live/app"]}`},
		"fallbacks": {
			`inputs = { x = [find_in_parent_folders("no", "a"), read_terragrunt_config("no", "b"), try(read_terragrunt_config("no"), "c"), get_env("NO", "d"), try(get_env("NO"), "e"), get_env("SET")] }`, "",
			`{x = ["a", "b", "c", "d", "e", "1"]}`,
		},
		"an iterator named like a variable": {`inputs = { x = [for values in [{ a = 1 }] : values.a] }`, "", `{x = [1]}`},
		"a feature that is overridden":      {"feature \"f\" { default = false }\ninputs = { x = feature.f.value, y = constraint_check(\"1.2.0\", \">= 1.1\") }", "", `{x = true, y = true}`},
		"an included dependency's path": {
			including("no_merge") + "dependency \"d\" { config_path = include.root.dependency.d.config_path }\ninputs = { x = dependency.d.config_path }", `dependency "d" { config_path = "../d" }`, `{x = "../d"}`,
		},
	} {
		u := read(t, c.unit, map[string]string{"root.hcl": c.root, "name": "beside root"})
		if u.Err != nil || u.Config.Diagnostics.HasErrors() {
			t.Errorf("%s: %v", name, errors.Join(u.Err, u.Config.Diagnostics))
		} else if got := display.Short(u.Inputs, 200); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(c.want, " ", "") {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for want, unit := range map[string]string{
		"terragrunt.hcl:1: Included file not found":             `include { path = "no.hcl" }`,
		"../../root.hcl:1: Nested include":                      including("deep"),
		"terragrunt.hcl:2: Cycle in Terragrunt's configuration": "locals {\n a = local.b\n b = local.a\n}",
		"terragrunt.hcl:1: Source not found":                    `terraform { source = "../no" }`,
		"terragrunt.hcl:1: Error in function call":              `inputs = { x = var.x }`,
		"terragrunt.hcl:2: Error in function call":              "\ninputs = deep_merge({ x = 1 }, { x = [1] })",
		"terragrunt.hcl:1: Invalid inputs":                      `inputs = [1]`,
		"terragrunt.hcl:4: Generated file exists":               "generate \"g\" {\n path = \"main.tf\"\n if_exists = \"error\"\n contents = \"\"\n}",
		"terragrunt.hcl:1: Unclosed configuration block":        "locals {\n",
	} {
		faults := read(t, unit, map[string]string{"root.hcl": `include { path = "x" }`}).Config.Diagnostics
		if len(faults) == 0 || display.Location(*faults[0].Subject)+": "+faults[0].Summary != want {
			t.Errorf("want %s, got %v", want, faults)
		}
	}
}

func TestAFileThatReadsItselfIsAFault(t *testing.T) {
	if u := read(t, `inputs = read_terragrunt_config("terragrunt.hcl").inputs`, nil); !u.Config.Diagnostics.HasErrors() {
		t.Error("no fault was found")
	}
}

func TestLimitsAreRefusedByName(t *testing.T) {
	many, chain, includes := map[string]string{}, map[string]string{}, ""
	for i := range maxFiles + 1 {
		many[fmt.Sprint(i, ".hcl")] = "\n"
		chain[fmt.Sprint(i, ".hcl")] = fmt.Sprintf(`locals { x = read_terragrunt_config("%d.hcl").locals.x }`, i+1)
		includes += fmt.Sprintf("include \"n%d\" { path = \"../../%[1]d.hcl\" }\n", i)
	}
	const loop = `inputs = { x = [for n in ["../../loop.hcl"] : read_terragrunt_config(n)] }`
	for name, c := range map[string]struct {
		unit  string
		files map[string]string
		want  error
	}{
		"includes":        {includes, many, errFiles},
		"a chain":         {`inputs = read_terragrunt_config("../../0.hcl").locals`, chain, errFiles},
		"a loop of reads": {loop, map[string]string{"loop.hcl": `locals { x = [for n in ["loop.hcl"] : read_terragrunt_config(n)] }`}, errDepth},
	} {
		if err := read(t, c.unit, c.files).Err; !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	fewer, _, _ := strings.Cut(includes, `include "n900"`)
	if u := read(t, fewer, many); u.Err != nil || len(u.Includes) != 900 {
		t.Errorf("900 includes are within the limit, and give %v", u.Err)
	}
	site := siteOf(map[string]string{"s/terragrunt.stack.hcl": "stack \"again\" {\n source = \"${get_repo_root()}/s\"\n path = \"again\"\n}"})
	if _, _, err := site.Expand(t.Context(), "/repo/s", model.MaxStacks); !errors.Is(err, errDepth) {
		t.Errorf("a stack that generates itself gives %v", err)
	}
}
