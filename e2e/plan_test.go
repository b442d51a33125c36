//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// planningWith runs `planwalk plan` with a script in Terraform's place, and checks that no temporary file is left.
func planningWith(t *testing.T, script string) *user {
	t.Helper()
	l := inFolder(t, map[string]string{"main.tf": `resource "terraform_data" "a" {}`, "engine": "#!/bin/sh\n" + script}, "plan --binary")
	engine, scratch := filepath.Join(l.dir, "engine"), t.TempDir()
	if err := os.Chmod(engine, 0o700); err != nil {
		t.Fatal(err)
	}
	l.args, l.env = append(l.args, engine), []string{"TMPDIR=" + scratch}
	t.Cleanup(func() {
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
	return start(t, l)
}

func TestPlanningShowsProgressAndCanBeInterrupted(t *testing.T) {
	u := planningWith(t, "trap 'sleep 1; exit 1' INT TERM\necho 'terraform_data.a: Refreshing state...'\nwhile :; do sleep 0.1; done")
	u.sees("Refreshing state", "q cancel").presses("ctrl+c").sees("Waiting for the work under way to stop")
	if u.getsTerminalBack() == 0 {
		t.Error("a plan that was never made exits 0")
	}
}

func TestAPlanThatFailedSaysSo(t *testing.T) {
	saved, err := filepath.Abs(filepath.Join(planOf("odd-keys").dir, "plan.tfplan"))
	if err != nil {
		t.Fatal(err)
	}
	u := planningWith(t, `
if [ "$1" = show ]; then
  echo '{"format_version":"1.2","terraform_version":"1.15.5","planned_values":{},"errored":true}'
  exit
fi
for argument; do case $argument in -out=*) cp "`+saved+`" "${argument#-out=}";; esac; done
printf 'Error: Incorrect value type\na number is required.\n' >&2
exit 1`)
	u.sees("failed plan", "Planning failed before it reached any resource").seesNo("no resource changes").
		presses("!").sees("a number is required").seesNo(`\n`).presses("q").getsTerminalBack()
}
