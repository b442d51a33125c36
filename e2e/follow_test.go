//go:build unix

package e2e

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func applyLog(t *testing.T, name string) []string {
	log, err := os.ReadFile(filepath.Join("..", "testdata", "cases", name, "apply.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.SplitAfter(string(log), "\n")
}

func following(name, flags string, log io.Reader) launch {
	l := inCase(name, "follow plan.json --config after "+flags)
	l.stdin = log
	return l
}

func pipe(t *testing.T) (from, to *os.File) {
	from, to, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = from.Close(), to.Close() })
	return from, to
}

const gatedApply = `
resource "terraform_data" "first" {}
resource "terraform_data" "gate" {
  input = terraform_data.first.id
  provisioner "local-exec" { command = "echo at the gate; until [ -f open ]; do sleep 0.1; done" }
}
resource "terraform_data" "last" { input = terraform_data.gate.id }
`

func TestQuittingHalfWayLeavesARealApplyToEndWell(t *testing.T) {
	if _, err := exec.LookPath("terraform"); err != nil && os.Getenv("PLANWALK_REQUIRE_ENGINES") != "1" {
		t.Skip("terraform is not on PATH")
	}
	l := inFolder(t, map[string]string{"main.tf": gatedApply}, "follow tfplan")
	terraform := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "terraform", args...)
		cmd.Dir, cmd.Env = l.dir, append(os.Environ(), "CHECKPOINT_DISABLE=1")
		return cmd
	}
	if out, err := terraform("plan", "-out=tfplan").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	open := func() { _ = os.WriteFile(filepath.Join(l.dir, "open"), nil, 0o600) }
	defer open()
	from, to := pipe(t)
	applying := terraform("apply", "-json", "tfplan")
	applying.Stdout, l.stdin, l.env = to, from, []string{"CHECKPOINT_DISABLE=1"}
	u := start(t, l)
	u.check(applying.Start())
	_, _ = from.Close(), to.Close() // Only the two programs hold the pipe now.

	u.sees("applying", "1 running, 1 done, 1 waiting", "> at the gate", "left")
	u.presses("G").sees("Waits for create terraform_data.gate")
	u.presses("q").sees("The apply goes on")
	open()
	u.check(applying.Wait())
	if code := u.getsTerminalBack(); code != 0 {
		t.Errorf("exit %d", code)
	}
	u.sees("terraform_data.last  done", "Apply complete")
	if out, _ := terraform("state", "list").Output(); bytes.Count(out, []byte("\n")) != 3 {
		t.Errorf("the state holds %s", out)
	}
}

func TestAFailedApplyStaysOnScreenAndItsErrorOutlivesTheView(t *testing.T) {
	u := start(t, following("provisioner-failure", "", strings.NewReader(strings.Join(applyLog(t, "provisioner-failure"), ""))))
	u.sees("apply failed", "2 skipped", "tainted", "Error: local-exec provisioner error").presses("3").sees("apply failed").presses("q")
	if code := u.getsTerminalBack(); code != 1 {
		t.Errorf("exit %d", code)
	}
	u.sees("Error running command 'exit 1'", "Skipped", "tainted")
}

func TestFollowWithNoTerminal(t *testing.T) {
	lines := applyLog(t, "timing")
	whole, half := strings.Join(lines, ""), strings.Join(lines[:len(lines)/2], "")
	const warning = `{"@level":"warn","@message":"Warning: Old","@timestamp":"2026-01-01T00:00:00Z","diagnostic":{"detail":"Use the new one."}}` + "\n"
	execute(t, following("timing", "", strings.NewReader("\x00\xff{bad\n"+warning+whole))).says(0, `\u0000\xff{bad`, "time_sleep.gate  done in 2s", "Use the new one.", "11 done")
	execute(t, following("timing", "", strings.NewReader(half))).says(1, "the log ends before the apply does", "were left")
	execute(t, following("timing", "--format json", strings.NewReader(half))).says(1, `"outcome": "ended_early"`, `"status": "running"`, `"remaining_seconds"`)
	execute(t, following("timing", "--format json", strings.NewReader(""))).says(1, `"outcome": "ended_early"`)
	execute(t, following("drift", "", strings.NewReader(whole))).says(1, "the log is not the apply of this plan")
	execute(t, following("timing", "--log apply.jsonl", nil)).says(0, "Apply complete")
	execute(t, following("provisioner-failure", "--log apply.jsonl --format json", nil)).says(1, `"outcome": "failed"`, `"fate": "tainted"`)
	leak := `{"@level":"error","@message":"Error: old-walrus-4471","@timestamp":"2026-01-01T00:00:00Z"}` + "\nold-walrus-4471\n"
	for _, format := range []string{"text", "json", "markdown"} {
		execute(t, following("sensitive", "--format "+format, strings.NewReader(leak))).says(1, "Error: (sensitive)").neverSays("walrus")
	}
}

// Each of these would end another command at once. The log is longer than a pipe holds, so the writer fails unless all is read.
func TestNothingBreaksThePipe(t *testing.T) {
	log := strings.Repeat("noise\n", 30_000) + strings.Join(applyLog(t, "timing"), "")
	for _, c := range []struct {
		line    string
		disturb func(*exec.Cmd, *os.File)
		code    int
	}{
		{line: "follow missing.json", code: 1},
		{line: "follow plan.json --no-such-flag", code: 1},
		{line: "follow plan.json --chdir missing", code: 1},
		{line: "follow plan.json --durations missing.log", code: 1},
		{line: "follow", code: 1},
		{line: "--no-such-flag follow plan.json", code: 1},
		{line: "folow plan.json", code: 1},
		{line: "follow --help"},
		{line: "follow plan.json --log apply.jsonl"},
		{line: "follow plan.json --log missing.log", code: 1},
		{line: "follow missing.json --log apply.jsonl", code: 1},
		{line: "follow plan.json", code: 1, disturb: func(_ *exec.Cmd, stdout *os.File) { _ = stdout.Close() }},
		{line: "follow plan.json", disturb: func(cmd *exec.Cmd, _ *os.File) {
			for _, signal := range []os.Signal{os.Interrupt, syscall.SIGHUP, os.Interrupt, syscall.SIGTERM} {
				_ = cmd.Process.Signal(signal)
			}
		}},
	} {
		l := inCase("timing", c.line)
		cmd := exec.Command(binary, l.args...)
		stdin, apply := pipe(t)
		screen, stdout := pipe(t)
		cmd.Dir, cmd.Stdin, cmd.Stdout = l.dir, stdin, stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = stdin.Close(), stdout.Close()
		go func() { _, _ = io.Copy(io.Discard, screen) }()
		_, err := apply.WriteString(log[:len(log)/2])
		if c.disturb != nil {
			c.disturb(cmd, screen)
		}
		if err == nil {
			_, err = apply.WriteString(log[len(log)/2:])
		}
		_, _ = apply.Close(), cmd.Wait()
		if code := cmd.ProcessState.ExitCode(); err != nil || code != c.code {
			t.Errorf("%s: exit %d, and the apply met %v", c.line, code, err)
		}
	}
}
