//go:build unix

package e2e

import (
	"crypto/md5"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const watched = `
variable "v" { default = "1" }
resource "terraform_data" "a" { triggers_replace = var.v }
`

func TestTheEnvironmentAddsArguments(t *testing.T) {
	l := inFolder(t, map[string]string{"main.tf": watched, "my file.tfvars": `v = "filed"`}, "list --format json")
	l.env = []string{`TF_CLI_ARGS_plan=-lock=false -var-file "my file.tfvars"`}
	execute(t, l).says(0, `"filed"`)
	l.env = append(l.env, "TF_CLI_ARGS=-var=v=general")
	execute(t, l).says(0, `"general"`)
	l.args = append(l.args, "--var", "v=typed")
	execute(t, l).says(0, `"typed"`)
}

func TestChdirLeavesPathCwd(t *testing.T) {
	l := inFolder(t, map[string]string{"sub/main.tf": `resource "terraform_data" "a" { input = [basename(path.cwd), basename(abspath(path.root))] }`}, "-chdir=sub list --format json")
	execute(t, l).says(0, `"`+filepath.Base(l.dir)+`",`, `"sub"`)
}

func TestLinksAreFollowedAsInitDoes(t *testing.T) {
	l := inFolder(t, map[string]string{
		"root/main.tf": `module "a" { source = "./a" }`, "shared/a/main.tf": `module "b" { source = "../b" }`,
		"shared/b/main.tf": `resource "terraform_data" "x" { input = path.module }`, "deep/er/.keep": "",
	}, "list deep/er/root --format json")
	if err := errors.Join(os.Symlink("../shared/a", filepath.Join(l.dir, "root/a")), os.Symlink("../../root", filepath.Join(l.dir, "deep/er/root"))); err != nil {
		t.Fatal(err)
	}
	execute(t, l).says(0, "module.a.module.b.terraform_data.x", `"../shared/b"`)
}

func TestOverridesMergeAsTheEnginesDo(t *testing.T) {
	block := func(name, body string) string {
		return fmt.Sprintf("resource \"terraform_data\" %q {\n%s\n}\n", name, body)
	}
	const follows = "lifecycle { replace_triggered_by = [terraform_data.a] }"
	files := map[string]string{
		"main.tf": watched + block("kept", "triggers_replace = var.v\nlifecycle { ignore_changes = [triggers_replace] }") + block("plain", "") +
			block("all", "triggers_replace = var.v\nlifecycle { ignore_changes = all }") + block("follows", follows),
		"override.tf": block("kept", "lifecycle { ignore_changes = [] }") + block("plain", follows) +
			block("all", "lifecycle { ignore_changes = [input] }") + block("follows", "lifecycle { replace_triggered_by = [] }"),
	}
	execute(t, inFolder(t, files, "list --before . --var v=2")).says(0, "2 to replace", "-/+ terraform_data.follows")
}

func TestATriggerFiresOnlyThroughStepsThatFitTheType(t *testing.T) {
	text := watched + `
resource "terraform_data" "object" { input = { k = var.v } }
resource "terraform_data" "map" { input = tomap({ k = var.v }) }
`
	for name, trigger := range map[string]string{"yes1": "object.input.k", "yes2": `map.input["k"]`, "no1": `object.input["k"]`, "no2": "map.input.k"} {
		text += fmt.Sprintf("resource \"terraform_data\" %q {\nlifecycle { replace_triggered_by = [terraform_data.%s] }\n}\n", name, trigger)
	}
	execute(t, inFolder(t, map[string]string{"main.tf": text}, "list --before . --var v=2")).says(0, "3 to replace", "-/+ terraform_data.yes1", "-/+ terraform_data.yes2")
}

func TestLargeFilesAreHashedOrUnknown(t *testing.T) {
	files := map[string]string{"big.zip": strings.Repeat("\x00", 9_000_000), "main.tf": `resource "terraform_data" "a" { input = [filemd5("big.zip"), filebase64("big.zip")] }`}
	sum := md5.Sum([]byte(files["big.zip"]))
	execute(t, inFolder(t, files, "list --format json")).says(0, hex.EncodeToString(sum[:]), `"kind": "file"`)
}

func TestJSONSyntaxHasDynamicBlocksAtAnyDepth(t *testing.T) {
	files := map[string]string{"main.tf.json": `{"resource": {"aws_s3_bucket_lifecycle_configuration": {"a": {"bucket": "b", "rule": {"id": "r", "status": "Enabled",
		"dynamic": {"transition": {"for_each": [30], "content": {"days": "${transition.value}", "storage_class": "GLACIER"}}}}}}}}`}
	execute(t, inFolder(t, files, "list --format json")).says(0, `"days": 30`).neverSays("Error")
}

func TestEphemeralValuesAreHidden(t *testing.T) {
	files := map[string]string{"main.tf": "variable \"t\" {\ndefault = \"hunter2\"\nephemeral = true\n}\n" +
		`resource "terraform_data" "a" { input = ephemeralasnull({ t = var.t, user = "ci" }) }`}
	execute(t, inFolder(t, files, "list --format json")).says(0, `"t": null`, `"user": "ci"`)
	execute(t, inFolder(t, files, "inputs")).says(0).neverSays("hunter2")
}

func git(t *testing.T, dir, line string) {
	t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}, strings.Fields(line)...)...)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", line, err, out)
	}
}

func committed(t *testing.T, files map[string]string, line string) launch {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	l := inFolder(t, files, line)
	for _, step := range []string{"init -q -b main", "add .", "commit -qm one"} {
		git(t, l.dir, step)
	}
	return l
}

func rewrite(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

const gated = "why --before main --fail-on replace"

func TestTheEarlierFileIsWhatACheckoutWrites(t *testing.T) {
	l := committed(t, map[string]string{".gitattributes": "*.ps1 text eol=crlf", "s.ps1": "a\r\nb\r\n", "main.tf": `resource "terraform_data" "a" { triggers_replace = file("s.ps1") }`}, gated)
	execute(t, l).says(0, "Nothing is replaced")
	rewrite(t, l.dir, "s.ps1", "a\r\nc\r\n")
	execute(t, l).says(2, "s.ps1:2")
}

func TestAFilterIsNeverRun(t *testing.T) {
	l := committed(t, map[string]string{".gitattributes": "*.bin filter=x", "a.bin": "one", "main.tf": `resource "terraform_data" "a" { triggers_replace = filemd5("a.bin") }`}, gated)
	rewrite(t, l.dir, ".git/config", "[filter \"x\"]\nsmudge = touch ran\nclean = touch ran\n")
	rewrite(t, l.dir, "a.bin", "other")
	execute(t, l).says(2, "its earlier version is not at hand")
	if _, err := os.Stat(filepath.Join(l.dir, "ran")); err == nil {
		t.Error("the filter ran")
	}
}

func TestAnIgnoredFileHasNoPast(t *testing.T) {
	l := committed(t, map[string]string{".gitignore": "*.zip", "a.zip": "built", "main.tf": `resource "terraform_data" "a" { triggers_replace = filemd5("a.zip") }`}, gated)
	execute(t, l).says(2, "git does not track it").neverSays("Nothing is replaced")
}

func TestASubmoduleIsReadAtThePinnedCommit(t *testing.T) {
	inner := committed(t, map[string]string{"main.tf": watched}, "")
	l := committed(t, map[string]string{"main.tf": `module "m" { source = "./m" }`}, gated)
	git(t, l.dir, "submodule -q add "+inner.dir+" m")
	git(t, l.dir, "commit -qm two")
	execute(t, l).says(0, "Nothing is replaced")
	rewrite(t, l.dir, "m/main.tf", strings.Replace(watched, `"1"`, `"2"`, 1))
	git(t, filepath.Join(l.dir, "m"), "commit -qam bump")
	execute(t, l).says(2, "m/main.tf:2")
}

func TestTodaysModuleDoesNotStandInForAnEarlierVersion(t *testing.T) {
	l := committed(t, map[string]string{
		".gitignore": ".terraform", "main.tf": `module "m" { source = "git::https://example.com/m.git?ref=v1" }`, ".terraform/modules/m/main.tf": watched,
		".terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Source": "git::https://example.com/m.git?ref=v2", "Dir": ".terraform/modules/m"}]}`,
	}, gated)
	rewrite(t, l.dir, "main.tf", `module "m" { source = "git::https://example.com/m.git?ref=v2" }`)
	execute(t, l).says(2, "ref=v1").neverSays("Nothing is replaced")
}

func TestAPlansVariablesFindTheirFile(t *testing.T) {
	l := committed(t, map[string]string{"main.tf": watched, "env/prod.tfvars": `v = "old"`, "env/dev.tfvars": `v = "dev"`}, "why plan.json --before main")
	rewrite(t, l.dir, "env/prod.tfvars", `v = "new"`)
	rewrite(t, l.dir, "plan.json", `{"format_version": "1.2", "variables": {"v": {"value": "new"}}, "resource_changes": [{"address": "terraform_data.a",
		"change": {"actions": ["delete", "create"], "before": {"triggers_replace": "old"}, "after": {"triggers_replace": "new"}, "replace_paths": [["triggers_replace"]]}}]}`)
	execute(t, l).says(0, "1 cause explains", "match env/prod.tfvars", "env/prod.tfvars:1")
}

func TestWhyNamesTheTrueCauseOrSaysThatItCannot(t *testing.T) {
	for _, c := range []struct{ expression, before, more, says, never string }{
		{`"new"`, "old", `"importing": {"id": "x"},`, "is imported, and differs from its configuration in triggers_replace", "edited"},
		{`"new"`, "new", "", "though that did not change", "edited"},
		{`file("gone.txt")`, "old", "", "gone.txt: it cannot be read", "no input explains"},
		{`"${""}new"`, "nev", "", "may have been edited", "crashed"},
	} {
		execute(t, inFolder(t, map[string]string{
			"main.tf": `resource "terraform_data" "a" { triggers_replace = ` + c.expression + ` }`,
			"plan.json": fmt.Sprintf(`{"format_version": "1.2", "resource_changes": [{"address": "terraform_data.a", "change": {"actions": ["delete", "create"], %s
				"before": {"triggers_replace": %q}, "after": {"triggers_replace": "new"}, "replace_paths": [["triggers_replace"]]}}]}`, c.more, c.before),
		}, "why plan.json --before none")).says(0, c.says).neverSays(c.never)
	}
}
