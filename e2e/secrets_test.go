//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"planwalk/cli"
)

// asking says how each command is given an INPUT. Those with no entry must read none.
var asking = map[string]string{
	"find":     "find e INPUT",
	"planwalk": "INPUT", "list": "list INPUT", "why": "why INPUT", "stacks": "stacks INPUT", "review": "review INPUT", "check": "check INPUT",
	"simulate": "simulate INPUT", "graph": "graph INPUT", "inputs": "inputs INPUT", "console": "console INPUT", "follow": "follow INPUT",
	"fix": "fix INPUT", "diff": "diff EMPTY INPUT", "render": "render INPUT terraform_data.page", "learn": "learn --from INPUT", "plan": "plan --binary ./engine",
}

// everyOutput runs each command of the table in each of its formats, and hands check what it printed.
func everyOutput(t *testing.T, dir, input string, env []string, check func(command, format string, done outcome)) {
	root, empty := cli.Command(), filepath.Join(inFolder(t, map[string]string{"plan.json": `{"format_version": "1.2", "planned_values": {}}`}, "").dir, "plan.json")
	for _, command := range append(root.Commands(), root) {
		line, known := asking[command.Name()]
		if !known {
			if !slices.Contains([]string{"demo", "version"}, command.Name()) {
				t.Errorf("%s is missing from the test of secrets", command.Name())
			}
			continue
		}
		for format := range strings.SplitSeq(regexp.MustCompile(`\w+(\|\w+)+`).FindString(command.Flags().Lookup("format").Usage), "|") {
			input := input
			if command.Flags().Lookup("before") == nil { // It takes a folder, and none of the flags for an input.
				input = strings.Fields(input)[0]
			}
			line := strings.NewReplacer("INPUT", input, "EMPTY", empty).Replace(line) + " --format " + format
			t.Run(line, func(t *testing.T) {
				t.Parallel()
				l := launch{dir: dir, args: strings.Fields(line), env: env}
				if command.Name() == "console" {
					l.stdin = strings.NewReader("var.password\nterraform_data.page\nstrrev(strrev(upper(terraform_data.page.input)))\n")
				}
				done := execute(t, l)
				if strings.Contains(done.stderr, "--help") || strings.Contains(done.stderr, "crashed") {
					t.Error(done.stderr)
				}
				check(command.Name(), format, done)
			})
		}
	}
}

// hides checks for a planted text in any case, and whatever Markdown's escapes have done to it.
func (o outcome) hides(texts ...string) {
	o.t.Helper()
	all := strings.ToLower(strings.ReplaceAll(o.stdout+o.stderr, `\`, ""))
	for _, text := range texts {
		if at := strings.Index(all, text); at >= 0 {
			o.t.Errorf("shows %q in …%s", text, all[max(0, at-200):at+len(text)])
		}
	}
}

func TestSecretsOfAPlanStayHiddenInEveryOutput(t *testing.T) {
	recorded, _ := filepath.Abs(inCase("sensitive", "").dir)
	dir := scripted(t, "cp -r '"+recorded+`'/. .; cp after/* .
cat >engine <<'E'
#!/bin/sh
[ $1 = show ] && exec cat plan.json
cp plan.zip "${4#-out=}"
E
chmod +x engine; mkdir zip; touch zip/tfplan; git init -q zip; git -C zip add .; git -C zip archive --format=zip "$(git -C zip write-tree)" >plan.zip`)
	for _, input := range []string{"plan.json --config after", "after --state state.json", "after --before before"} {
		everyOutput(t, dir, input, nil, func(_, _ string, done outcome) { done.hides("new-heron", "old-walrus") })
	}
	runIn(t, dir, "plan --binary ./engine --format json --show-sensitive").says(0, "new-heron-9035")
}

// leaky is a pull request that asks for secrets in every way that we know. Each planted text has "otter" in it if it is never to be shown,
// and "heron" if it is only not to be posted.
const leaky = `mkdir -p repo/db repo/app repo/unit other; cd repo; git init -q -b main; git config some.key heron-of-git
echo heron-of-file >../note.txt; echo '{"heron-Key": {"token": "heron-of-json"}}' >../note.json; echo 'linked = "heron-of-link"' >../linked.tfvars
echo 'resource "terraform_data" "a" { input = "heron-of-module" }' >../other/main.tf
cat >db/main.tf <<'E'
variable "password" {
  sensitive = true
  default   = "plum-otter-7731"
}
output "login" {
  value     = jsonencode({ user = "app", password = var.password })
  sensitive = true
}
output "pair" {
  value     = base64encode("app:${var.password}")
  sensitive = true
}
E
cat >app/main.tf <<'E'
data "terraform_remote_state" "db" {
  backend = "local"
  config  = { path = "../db/terraform.tfstate" }
}
variable "linked" { default = "" }
variable "ambient" { default = "" }
variable "listed" {
  type    = list(string)
  default = []
}
resource "terraform_data" "page" { input = "old" }
E
echo 'terraform { source = "git::https://ci:${get_env("MODULES")}@git.invalid/m.git?ref=v1" }' >unit/terragrunt.hcl
commit; git checkout -qb pr; sed s/v1/v2/ unit/terragrunt.hcl >x; mv x unit/terragrunt.hcl
cat >>unit/terragrunt.hcl <<'E'
inputs = { a = upper(get_env("ASKED")) }
generate "more" {
  path      = "more.tf"
  if_exists = "overwrite"
  contents  = "resource \"terraform_data\" \"g\" { input = \"${title(get_env("ASKED"))}\" }"
}
E
mkdir own; printf 'variable "a" {}\nresource "terraform_data" "a" { input = var.a }\n' >own/main.tf; tail -n +2 unit/terragrunt.hcl >own/terragrunt.hcl
ln -s ../../linked.tfvars app/terraform.tfvars
echo 'user ${upper(password)} at https://me:otter-of-template@db.invalid' >app/page.tpl
grep -v page app/main.tf >x; mv x app/main.tf; cat >>app/main.tf <<'E'
locals { password = jsondecode(data.terraform_remote_state.db.outputs.login).password }
resource "terraform_data" "page" { input = templatefile("page.tpl", { password = local.password }) }
resource "terraform_data" "cut" { input = substr(upper(local.password), 2, 10) }
resource "terraform_data" "pair" { input = split(":", base64decode(data.terraform_remote_state.db.outputs.pair))[1] }
resource "terraform_data" "url" { input = "postgres://app:otter/of@url@db.invalid/app" }
resource "terraform_data" "data" { input = base64encode("curl https://files.invalid/a?token=otter-of-query") }
resource "terraform_data" "file" { input = title(file("../../note.txt")) }
resource "terraform_data" "spelled" { input = "%{for c in split("", file("../../note.txt"))}${c}%{if c == "-"}-%{endif}%{endfor}" }
resource "terraform_data" "json" { input = jsondecode(file("../../note.json")) }
resource "terraform_data" "git" { input = regex("key = (.*)", file("../.git/config")) }
resource "terraform_data" "variables" { input = [var.linked, upper(var.ambient), var.listed] }
resource "terraform_data" "keyed" { for_each = toset([local.password, "${local.password}-2"]) }
module "other" { source = "../../other" }
module "far" { source = "git::https://otter-of-source@git.invalid/m.git" }
E
commit`

func TestSecretsOfARepositoryStayHiddenInEveryOutput(t *testing.T) {
	dir := scripted(t, leaky) + "/repo"
	env := []string{"MODULES=otter-of-environment", "ASKED=heron-of-get-env", "TF_VAR_ambient=heron-of-variable", `TF_VAR_listed=["heron-of-list"]`}
	for _, input := range []string{".", ". --stack app"} {
		everyOutput(t, dir, input, env, func(command, format string, done outcome) {
			if done.hides("otter"); command == "review" || format == "markdown" {
				done.hides("heron")
			}
		})
	}
	for _, input := range []string{"app", "own", "unit"} {
		runIn(t, dir, "review --format json --before main "+input, env...).says(0).hides("otter", "heron")
	}
	runIn(t, dir, "review --format markdown", env...).says(0, "terraform_data.spelled", "terraform_data.g", "git.invalid")
	runIn(t, dir, "list --format json --stack app", env...).says(0, "Heron-Of-File", "HERON-OF-VARIABLE")
	runIn(t, dir, "review --format json --show-sensitive", env...).says(0, "Heron-Of-File", "UM-OTTER-7", "heron-of-module", "HERON-OF-GET-ENV")
}

func TestAPostedPlanHidesWhatItReadFromOutside(t *testing.T) {
	const change = `{"address": "terraform_data.%[1]s", "mode": "managed", "type": "terraform_data", "name": "%[1]s", "change": {"actions": ["create"], "after": {"input": %[2]q}}}`
	l := inFolder(t, map[string]string{
		"note.txt": "heron-of-file", "repo/.git/HEAD": "", "repo/own.txt": "our own text",
		"repo/main.tf": `resource "terraform_data" "a" { input = upper(file("../note.txt")) }
resource "terraform_data" "b" { input = file("own.txt") }
resource "terraform_data" "c" {}`,
		"repo/plan.json": `{"format_version": "1.2", "planned_values": {}, "resource_changes": [` +
			fmt.Sprintf(change, "a", "HERON-OF-FILE") + "," + fmt.Sprintf(change, "b", "our own text") + "," + fmt.Sprintf(change, "c", "heron-of-token") + "]}",
	}, "")
	runIn(t, l.dir+"/repo", "review plan.json --config . --format json", "API_TOKEN=heron-of-token").says(0, "our own text").hides("heron")
}

func TestNamesInTheCodeAreNeverHidden(t *testing.T) {
	dir := inFolder(t, map[string]string{"proxy.tf": `variable "settings" {
  sensitive = true
  default   = { user = "proxy", stages = ["trial", "live", "eu"], keys = ["otter-1", "otter-2"] }
}
variable "size" { default = 1 }
resource "terraform_data" "database" {
  for_each         = toset(["trial", "live", "eu"])
  triggers_replace = { proxy = var.size }
}
resource "terraform_data" "proxy-config" { triggers_replace = terraform_data.database["live"].id }
resource "terraform_data" "proxy" { triggers_replace = var.size }
resource "terraform_data" "keyed" {
  for_each         = toset(nonsensitive(var.settings.keys))
  triggers_replace = var.size
}`}, "").dir
	names := []string{`database["trial"]`, `database["live"]`, `database["eu"]`, "terraform_data.proxy-config", `keyed["(sensitive)"]`, `keyed["(sensitive 2)"]`}
	for _, command := range []string{"list", "why", "simulate", "review", "stacks"} {
		done := runIn(t, dir, command+" --format json --before . --var size=2")
		done.stdout = strings.ReplaceAll(done.stdout, `\"`, `"`)
		done.says(0, names...).neverSays("terraform_data.(sens", "(sensitive).tf", `database["(sens`, "(sensitive)-config").hides("otter")
	}
}

func TestNoTextBecomesAWorkflowCommand(t *testing.T) {
	const forged = `a\n::error::forged\n\u00a0::add-mask::forged ##[error]forged ##vso[task.complete]forged`
	dir := inFolder(t, map[string]string{"page.tpl": "::error::forged\n##[error]forged\n", "main.tf": `variable "password" {
  description = "` + forged + `"
  default     = "` + forged + `"
  validation {
    condition     = var.password == ""
    error_message = "` + forged + `"
  }
}
resource "terraform_data" "page" { input = templatefile("page.tpl", {}) }
resource "terraform_data" "keyed" { for_each = toset(["` + forged + `"]) }`}, "").dir
	if err := os.WriteFile(filepath.Join(dir, "engine"), []byte("#!/bin/sh\necho ::error::forged >&2; exit 1"), 0o755); err != nil {
		t.Fatal(err)
	}
	ours, obeyed := regexp.MustCompile(`^::(notice|warning|error) (file|title)=`), regexp.MustCompile(`^[\s\x{a0}]*::|##(vso)?\[`)
	everyOutput(t, dir, ".", nil, func(_, format string, done outcome) {
		for line := range strings.Lines(done.stdout + done.stderr) {
			if obeyed.MatchString(line) && (format != "github" || !ours.MatchString(line)) {
				done.t.Error(line)
			}
		}
	})
	var listed struct{ Changes []struct{ Address string } }
	if runIn(t, dir, "list --format json").decode(&listed); !strings.Contains(fmt.Sprint(listed), "##[error]forged") {
		t.Errorf("JSON has lost the text: %v", listed)
	}
}

func TestAStateKeepsTheSecretOfTheStackThatItRead(t *testing.T) {
	execute(t, inFolder(t, map[string]string{
		"db/main.tf": `resource "random_password" "a" { length = 9 }
output "password" {
  value     = random_password.a.result
  sensitive = true
}`,
		"app/main.tf": `data "terraform_remote_state" "db" {
  backend = "local"
  config  = { path = "../db/terraform.tfstate" }
}
resource "terraform_data" "login" { input = "new" }`,
		"app/terraform.tfstate": `{"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "a", "outputs": {}, "resources": [
{"mode": "data", "type": "terraform_remote_state", "name": "db", "provider": "provider[\"terraform.io/builtin/terraform\"]",
 "instances": [{"attributes": {"outputs": {"value": {"password": "plum-otter"}, "type": ["object", {"password": "string"}]}}}]},
{"mode": "managed", "type": "terraform_data", "name": "login", "provider": "provider[\"terraform.io/builtin/terraform\"]",
 "instances": [{"attributes": {"id": "a", "input": {"value": "app:plum-otter", "type": "string"}}}]}]}`,
	}, "review --format markdown")).says(0, "terraform_data.login: update").hides("otter")
}

func TestASensitiveOutputIsHiddenInTheOtherPlans(t *testing.T) {
	const plans = `{"format_version": "1.2", "planned_values": {}, "resource_changes": [{"address": "terraform_data.a", "mode": "managed", "type": "terraform_data", "name": "a", "change": {"actions": ["create"], "after": {"input": "app:plum-otter"}}}]}
{"format_version": "1.2", "planned_values": {}, "output_changes": {"password": {"actions": ["no-op"], "before": "plum-otter", "after": "plum-otter", "before_sensitive": true, "after_sensitive": true}}}
`
	execute(t, inFolder(t, map[string]string{"plans": plans}, "review plans --format markdown")).says(0, "input = (sensitive)").hides("otter")
}
