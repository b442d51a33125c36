//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// twoUnits has a secret flow from one unit into the next, under names that mean something in each format.
var twoUnits = map[string]string{
	"module/main.tf":             "variable \"x\" { sensitive = true }\nresource \"terraform_data\" \"a\" { triggers_replace = var.x }\noutput \"x\" {\n value = var.x\n sensitive = true\n}\n",
	"env.hcl":                    `locals { x = "hunter2-old" }`,
	"first/terragrunt.hcl":       "terraform { source = \"../module\" }\ninputs = { x = read_terragrunt_config(\"../env.hcl\").locals.x }\n",
	"se|cond`[x]/terragrunt.hcl": "dependency \"first\" { config_path = \"../first\" }\ninputs = { y = dependency.first.outputs.x }\n",
	"se|cond`[x]/main.tf":        "variable \"y\" {}\nresource \"terraform_data\" \"b\" { input = \"is ${var.y}\" }\n",
}

// edited lays out a repository as it was and as it is, and gives a way to run commands in a folder of the second.
func edited(t *testing.T, before, edits map[string]string, env ...string) func(dir, line string) outcome {
	after := maps.Clone(before)
	maps.Copy(after, edits)
	was, now := inFolder(t, before, "").dir, inFolder(t, after, "").dir
	return func(dir, line string) outcome {
		t.Helper()
		return execute(t, launch{dir: filepath.Join(now, dir), args: strings.Fields(strings.ReplaceAll(line, "BEFORE", was)), env: env})
	}
}

func TestStacksInEveryFormat(t *testing.T) {
	t.Parallel()
	run := edited(t, twoUnits, map[string]string{"env.hcl": `locals { x = "hunter2-new" }`})
	for format, want := range map[string]string{
		"text": "env.hcl:1 · ", "markdown": "| ``se\\|cond`[x]`` | 1 to update | first |", "json": `"file": "env.hcl"`,
		"dot": "n0 -> n1;", "mermaid": "se#124;cond#96;#91;x#93;",
	} {
		run(".", "stacks --before BEFORE --format "+format).says(0, want).neverSays("hunter2")
	}
	run(".", "--before BEFORE").says(0, "2 stacks", "2 change")
	run(".", "stacks --before BEFORE --show-sensitive").says(0, "hunter2-new")
	run(".", "stacks --before BEFORE --fail-on replace").says(2, "first: --fail-on matched replace terraform_data.a")
	run(".", "stacks --before BEFORE --fail-on replace,data-loss --allow terraform_data.a").says(0)
	var document struct{ Matrix []struct{ Name string } }
	edited(t, twoUnits, map[string]string{"se|cond`[x]/main.tf": `variable "y" {}`})(".", "stacks --before BEFORE --format json").decode(&document)
	if len(document.Matrix) != 1 || document.Matrix[0].Name == "first" {
		t.Errorf("the matrix has %v", document.Matrix)
	}
}

func TestEveryCommandTakesAStack(t *testing.T) {
	t.Parallel()
	run := edited(t, twoUnits, map[string]string{"env.hcl": `locals { x = "hunter2-new" }`})
	for _, command := range []string{"", "list", "why", "simulate", "graph", "inputs", "check", "stacks"} {
		run(".", command+" --stack se|cond`[x] --before BEFORE").says(0, "cond").neverSays("hunter2", "no value is given")
		run("se|cond`[x]", command).says(0).neverSays("hunter2", "no value is given")
	}
	run(".", "why --stack se|cond`[x] --before BEFORE").says(0, "../env.hcl:1", "first › output.x")
	run(".", "list --stack frist").says(1, `Did you mean "first"?`)
	run(".", "list .").says(1, "--stack NAME")
	run(".", "demo repository --stack envs/prod/app").says(0, "3 to replace")
}

func TestABrokenStackLeavesTheOthers(t *testing.T) {
	t.Parallel()
	run := edited(t, twoUnits, map[string]string{"broken/main.tf": "resource {", "first/terragrunt.hcl": twoUnits["first/terragrunt.hcl"] + "locals { a = local.no }"})
	run(".", "stacks --before none").says(0, "1 is broken", "terraform_data.b", "Broken: broken.")
	run(".", "stacks --before BEFORE --fail-on delete").says(2, "broken: --fail-on cannot be ruled out")
	run(".", "check").says(1, "on broken/main.tf:1", "on first/terragrunt.hcl:3", "in 3 stacks").neverSays("hunter2")
	edited(t, twoUnits, nil)(".", "check --format json").says(0, `"diagnostics": []`)
}

func needs(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("PLANWALK_REQUIRE_ENGINES") == "" {
			t.Skip(program, "is not installed")
		}
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error { names = append(names, name); return err }); err != nil {
		t.Fatal(err)
	}
	return names
}

func TestAModuleBumpIsPredictedOnceBothVersionsAreFetched(t *testing.T) {
	t.Parallel()
	needs(t, "terraform", "git")
	origin := inFolder(t, map[string]string{"m/main.tf": "variable \"x\" {}\nresource \"terraform_data\" \"a\" { triggers_replace = [var.x, 1] }\nresource \"terraform_data\" \"b\" { input = path.module }\n"}, "").dir
	tagging := exec.Command("sh", "-c", "g() { git -c user.name=test -c user.email=test@example.com \"$@\"; }; g init -q && g add -A && g commit -qm One && g tag v1.0.0 && "+
		"sed 's/, 1/, 2/' m/main.tf >new && mv new m/main.tf && g commit -qam Two && g tag v2.0.0")
	if tagging.Dir = origin; tagging.Run() != nil {
		t.Fatal("the module's repository could not be made")
	}
	at := func(tag string) map[string]string {
		source := fmt.Sprintf("git::file://%s//m?ref=%s", origin, tag)
		return map[string]string{
			"root/main.tf": "module \"m\" {\n source = \"" + source + "\"\n x = 1\n}\n", "unit/terragrunt.hcl": "terraform { source = \"" + source + "\" }\ninputs = { x = 1 }\n",
		}
	}
	cache := t.TempDir()
	l := inFolder(t, at("v2.0.0"), "stacks --before "+inFolder(t, at("v1.0.0"), "").dir)
	l.env = []string{"XDG_CACHE_HOME=" + cache, "HOME=" + cache}
	held := filesIn(t, l.dir)
	if execute(t, l).says(0, "2 may change", "--fetch-modules"); len(filesIn(t, cache)) > 1 {
		t.Error("something was fetched unasked")
	}
	l.args = append(l.args, "--fetch-modules")
	execute(t, l).says(0, "root  1 to replace", "unit  1 to replace", "root/main.tf:1 takes module.m from another source or version", "unit/terragrunt.hcl:1 was edited").neverSays("gap")
	alone := launch{dir: l.dir, args: []string{"why", "root", "--fetch-modules", "--before", filepath.Join(l.args[2], "root")}, env: l.env}
	execute(t, alone).says(0, "1 cause explains 1 replacement", "main.tf:1 takes module.m")
	if now := filesIn(t, l.dir); !slices.Equal(held, now) {
		t.Errorf("the repository now holds %v", now)
	}
}

func TestAPulledStateIsWhatAStackStartsFrom(t *testing.T) {
	t.Parallel()
	needs(t, "terraform")
	const state = `{"version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "l", "outputs": {"id": {"value": "real-id", "type": "string"}}, "resources": [
		{"mode": "managed", "type": "terraform_data", "name": "a", "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [
			{"schema_version": 0, "attributes": {"id": "real-id", "input": null, "output": null, "triggers_replace": {"value": "%s", "type": "string"}}}]}]}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("the backend got a %s", r.Method)
		}
		_, _ = fmt.Fprintf(w, state, map[string]string{"/net": "one", "/app": "real-id"}[r.URL.Path])
	}))
	defer server.Close()
	stack := func(name, trigger string) string {
		return fmt.Sprintf("terraform {\n backend \"http\" { address = \"%s/%s\" }\n}\nresource \"terraform_data\" \"a\" { triggers_replace = %s }\noutput \"id\" { value = terraform_data.a.id }\n", server.URL, name, trigger)
	}
	files := map[string]string{
		"net/main.tf": stack("net", `"one"`),
		"app/main.tf": stack("app", "data.terraform_remote_state.net.outputs.id") + "data \"terraform_remote_state\" \"net\" {\n backend = \"http\"\n config = { address = \"" + server.URL + "/net\" }\n}\n",
	}
	edited(t, files, nil)(".", "stacks --pull-state").says(0, "2 stacks · prediction · no changes")
	run := edited(t, files, map[string]string{"net/main.tf": stack("net", `"two"`)})
	run(".", "stacks --pull-state --before BEFORE").says(0, "app  1 to replace", "net/main.tf:4 · 1 replacement").neverSays("gap")
	run("net", "list --pull-state").says(0, "1 to replace")
	run(".", "stacks --pull-state --binary false").says(0, "it could not be pulled")
}

func TestTheRootOfARepositoryOpensItsStacks(t *testing.T) {
	t.Parallel()
	atBothSizes(t, launch{args: []string{"demo", "repository"}}, func(u *user) {
		u.sees("6 stacks", "3 unchanged stacks").presses("j", "enter").sees("aws_ebs_volume.orders").presses("esc").sees("3 unchanged stacks")
	})
}

func TestAStacksFirstCauseIsTheEdit(t *testing.T) {
	t.Parallel()
	before := map[string]string{"a/main.tf": "variable \"l\" {}\nresource \"terraform_data\" \"a\" {\n count = length(var.l)\n triggers_replace = var.l[count.index]\n}\n", "a/prod.tfvars": `l = ["x", "y"]`}
	var document struct {
		Stacks []struct {
			Changes []struct{ Causes []struct{ Kind, File string } }
		}
	}
	edited(t, before, map[string]string{"a/prod.tfvars": `l = ["y"]`})(".", "stacks --before BEFORE --format json").decode(&document)
	if causes := document.Stacks[0].Changes[0].Causes; len(causes) != 2 || causes[0].File != "a/prod.tfvars" || causes[1].Kind != "index_shift" {
		t.Errorf("the causes are %v", causes)
	}
}
