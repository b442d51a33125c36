//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestReviewGates(t *testing.T) {
	const line = "review plan.txt --config after --before before --format markdown "
	execute(t, inCase("aws-network", line+"--fail-on replace")).says(2, "<!-- planwalk review -->", "`var.cidr` changed", "--fail-on matched")
	execute(t, inCase("aws-network", line+"--fail-on replace --allow aws_*")).says(0, "plan · complete")
	execute(t, inCase("aws-network", line+"--marker a-->b")).says(1, "--marker")
	for _, format := range []string{"text", "markdown", "json", "github"} {
		execute(t, inCase("sensitive", "review plan.txt --config after --before before --format "+format)).says(0, "var.password").neverSays("walrus")
	}
}

func TestReviewOfARepositoryGivesASharedCauseOnce(t *testing.T) {
	files := map[string]string{}
	for side, name := range map[string]string{"old": "a", "new": "b"} {
		files[side+"/modules/store/main.tf"] = "variable \"env\" {}\nresource \"aws_s3_bucket\" \"b\" {\n  bucket = \"${var.env}-" + name + "\"\n}\n"
		for _, env := range []string{"dev", "prod"} {
			files[side+"/"+env+"/main.tf"] = "provider \"aws\" {}\nmodule \"s\" {\n  source = \"../modules/store\"\n  env = \"" + env + "\"\n}\n"
		}
	}
	got := execute(t, inFolder(t, files, "review new --before old --format markdown --fail-on data-loss")).
		says(2, "2 to replace in 2 of 2 stacks", "**Data loss:** `dev and prod: module.s.aws_s3_bucket.b`", "2 replacements in dev and prod", "| `-/+` replace | `dev and prod` |",
			"in prod:\n!       bucket = \"prod-a\" → \"prod-b\"")
	if count := strings.Count(got.stdout, "modules/store/main.tf:3"); count != 1 {
		t.Errorf("the cause is there %d times:\n%s", count, got.stdout)
	}
}

func TestALogWithSeveralPlansOpensAsStacks(t *testing.T) {
	files := map[string]string{}
	for _, unit := range []string{"app", "net"} {
		files[unit+"/terragrunt.hcl"] = `inputs = { size = 2 }`
		files[unit+"/main.tf"] = "variable \"size\" {}\nresource \"terraform_data\" \"" + unit + "\" {\n  triggers_replace = var.size\n}\n"
		for line := range strings.Lines(`OpenTofu will perform the following actions:
  # terraform_data.` + unit + ` must be replaced
-/+ resource "terraform_data" "` + unit + `" {
      ~ triggers_replace = 1 -> 2
    }
Plan: 1 to add, 0 to change, 1 to destroy.
`) {
			files["run.log"] += "10:15:42.123 STDOUT [" + unit + "] tofu: " + line
		}
	}
	files["run.log"] += "10:15:43.000 STDERR [db] tofu: Error: No value for required variable\n"
	execute(t, inFolder(t, files, "stacks run.log")).says(0, "3 stacks", "terraform_data.net", "var.size")
	execute(t, inFolder(t, files, "review run.log --fail-on delete")).says(2, "at least 2 to replace in 2 of 3 stacks", "not complete", "net/terragrunt.hcl:1", "In db.")
	execute(t, inFolder(t, files, "list run.log")).says(1, "holds 3 plans: app, net and db", "--stack")
	execute(t, inFolder(t, files, "why run.log --stack net")).says(0, "terraform_data.net", "var.size").neverSays("terraform_data.app")
	execute(t, inFolder(t, files, "list run.log --stack web")).says(1, `no plan "web"`)
	piped := inFolder(t, files, "")
	piped.stdin = strings.NewReader(files["run.log"])
	execute(t, piped).says(0, "3 stacks")
}
