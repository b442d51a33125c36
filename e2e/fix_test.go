//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestFixHandsABlockFromOneStackToAnother(t *testing.T) {
	dir := scripted(t, `mkdir app data; git init -q -b main
for stack in app data; do echo 'terraform {
  backend "local" {}
}' >$stack/main.tf; done
echo 'resource "aws_s3_bucket" "logs" { bucket = "logs" }' >app/logs.tf
echo 'resource "terraform_data" "a" { triggers_replace = 1 }' >app/a.tf
commit; git checkout -qb split; git mv app/logs.tf data; sed s/1/2/ app/a.tf >x; mv x app/a.tf; commit`)
	done := runIn(t, dir, "fix")
	done.says(0, "+++ b/app/removed.tf", "+++ b/data/imports.tf", "2 destroyed → 1", "Apply data first")
	if !strings.HasPrefix(done.stdout, "diff --git") || strings.Contains(done.stdout, "destroyed") {
		t.Errorf("standard output is more than the patch:\n%s", done.stdout)
	}
	runIn(t, dir, "fix . terraform_data.a").says(0, "ignore_changes = [triggers_replace]").hides("removed.tf")
	runIn(t, dir, "fix . terraform_data.b").says(1, "terraform_data.b")
}
