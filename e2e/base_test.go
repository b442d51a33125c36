//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// scripted is a new folder in which a shell script has run. The script may call `commit`.
func scripted(t *testing.T, script string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	shell := exec.Command("sh", "-ec", "commit() { git add -A; git -c user.name=t -c user.email=t@example.com commit -qm change; }\n"+script)
	shell.Dir = t.TempDir()
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return shell.Dir
}

func runIn(t *testing.T, dir, line string, env ...string) outcome {
	t.Helper()
	return execute(t, launch{dir: dir, args: strings.Fields(line), env: env})
}

// twoStacks leaves the shell in repo/, on the branch pr, which has left the branch $trunk.
const twoStacks = `mkdir -p repo/dev repo/prod; cd repo; git init -q -b $trunk
echo 'resource "terraform_data" "k" {}' | tee dev/main.tf >prod/main.tf
echo 'resource "aws_s3_bucket" "data" { bucket = "data" }' >prod/data.tf
commit; git checkout -qb pr
`

func TestAGateNeedsSomethingToCompareWith(t *testing.T) {
	dir := scripted(t, "trunk=stable\n"+twoStacks+`rm prod/data.tf; commit
git clone -q --depth 1 "file://$PWD" ../shallow; echo '# edited' >>../shallow/dev/main.tf
git checkout -q stable; git clone -q -b pr . ../clone; git checkout -q pr
mkdir ../plain; cp -r dev prod ../plain`)
	const lacks, finds = "Pass --before REF", "matched delete aws_s3_bucket.data"
	for _, command := range []string{"stacks", "review", "list prod", "review prod"} {
		gate := command + " --fail-on delete"
		runIn(t, dir+"/shallow", gate).says(2, lacks, "shallow").neverSays("· complete")
		runIn(t, dir+"/repo", gate).says(2, lacks)
		runIn(t, dir+"/plain", gate).says(2, lacks)
		runIn(t, dir+"/plain", gate+" --before none").says(0)
		runIn(t, dir+"/clone", gate).says(2, finds)
		runIn(t, dir+"/clone", gate, "GITHUB_BASE_REF=release").says(2, lacks, "release")
		runIn(t, dir+"/repo", gate, "SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/stable").says(2, finds)
		runIn(t, dir+"/clone", command+" --fail-on replace").says(0)
	}
}

func TestBeforeIsWhereTheBranchLeft(t *testing.T) {
	dir := scripted(t, "trunk=main\n"+twoStacks+`echo 'resource "terraform_data" "new" {}' >prod/new.tf; commit
git checkout -q main; echo 'resource "aws_s3_bucket" "later" { bucket = "later" }' >prod/later.tf; commit; git checkout -q pr`) + "/repo"
	for _, command := range []string{"stacks", "list prod"} {
		for _, ref := range []string{"main", "main...HEAD", "main..."} {
			runIn(t, dir, command+" --fail-on delete --before "+ref).says(0, "1 to create")
		}
		runIn(t, dir, command+" --fail-on delete --before main~0").says(2, "aws_s3_bucket.later")
		runIn(t, dir, command+" --before main", "GIT_TEST_ASSUME_DIFFERENT_OWNER=1", "GIT_CONFIG_NOSYSTEM=1").says(1, "safe.directory")
	}
}

func TestSparseCheckout(t *testing.T) {
	dir := scripted(t, "trunk=main\n"+twoStacks+`echo '# edited' | tee -a dev/main.tf >>prod/main.tf; commit; git sparse-checkout set dev`) + "/repo"
	runIn(t, dir, "check").says(0).neverSays("prod")
	runIn(t, dir, "stacks --before main").says(0, "dev").neverSays("removed", "Broken")
}

func TestFewGitProcessesReadAnEarlierCommit(t *testing.T) {
	dir := scripted(t, `mkdir bin repo; printf '#!/bin/sh\necho >>%s/calls\nexec %s "$@"\n' "$PWD" "$(command -v git)" >bin/git; chmod +x bin/git
cd repo; git init -q -b main; echo '*.txt text eol=crlf' >.gitattributes; echo '*.log' >.gitignore
printf 'resource "terraform_data" "page" {\n for_each = fileset(".", "*/*.txt")\n input = file(each.key)\n}\n' >main.tf
for i in $(seq 60); do mkdir $i; printf 'old %s\r\n' $i >$i/a.txt; echo >$i/a.log; done; commit
for i in $(seq 2 60); do echo new >$i/a.txt; done`)
	runIn(t, dir+"/repo", "list --before main", "PATH="+dir+"/bin:"+os.Getenv("PATH")).says(0, "59 to update")
	runIn(t, dir+"/repo", `review --before main --format json`).says(0, `old 60\\r\\n`)
	if calls, err := os.ReadFile(filepath.Join(dir, "calls")); err != nil || len(calls) > 40 {
		t.Errorf("%d processes, %v", len(calls), err)
	}
}

func TestPlanPassesItsArgumentsOn(t *testing.T) {
	dir := scripted(t, `touch main.tf; printf '#!/bin/sh\nshift 4; echo "got $*" >&2; exit 1' >engine; chmod +x engine`)
	for _, folder := range []string{"", "."} {
		runIn(t, dir, "plan --binary ./engine "+folder+" -- -refresh=false -target=module.app").says(1, "got -refresh=false -target=module.app")
	}
}

func TestOpeningRunsNoCommandOfTheFolder(t *testing.T) {
	for name, text := range map[string]string{
		"main.tf":     "terraform {\n encryption {\n key_provider \"external\" \"k\" { command = [\"x\"] }\n}\n}",
		"a.tofu":      "terraform {\n encryption {\n method external m {}\n}\n}",
		"a.tofu.json": `{"terraform": [{"\u0065ncryption": {"key_provider": {"external": {"k": {}}}}}]}`,
	} {
		l := inFolder(t, map[string]string{name: text, "tfplan": `{"meta": {}, "encrypted_data": "AAAA", "encryption_version": "v0"}`}, "list tfplan --binary false")
		execute(t, l).says(1, name, "runs no command").neverSays("`false show`")
	}
}

func TestTheEngineShowsAPlanThatTerragruntWillNot(t *testing.T) {
	dir := scripted(t, `mkdir bin zip unit; touch zip/tfplan unit/terragrunt.hcl; echo 'resource "terraform_data" "a" {}' >unit/main.tf
git init -q zip; git -C zip add .; git -C zip archive --format=zip "$(git -C zip write-tree)" >plan.zip
printf '#!/bin/sh\n[ $1 = plan ] && mkdir -p .terragrunt-cache/a/b/.terraform && cp ../plan.zip "${4#-out=}"' >bin/terragrunt
printf '#!/bin/sh\nexit 1' >bin/terraform
printf '#!/bin/sh\n[ -d .terraform ] && cat %s/plan.json' "$PWD" >bin/tofu; chmod +x bin/*
echo '{"format_version": "1.2", "planned_values": {}, "resource_changes": [
{"address": "terraform_data.a", "mode": "managed", "type": "terraform_data", "name": "a", "change": {"actions": ["create"], "after": {}}}]}' >plan.json`)
	runIn(t, dir+"/unit", "plan", "PATH="+dir+"/bin:"+os.Getenv("PATH")).says(0, "1 to create")
}
