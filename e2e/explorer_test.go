//go:build unix

package e2e

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestReadsWhatForcesAReplacement(t *testing.T) {
	atBothSizes(t, planOf("cluster-image"), func(u *user) {
		u.sees("plan.json · plan", "4 to replace", "aws_instance.node[0]", "forces replacement").
			presses("G").sees("triggers.members").
			presses("s").sees(`resource "null_resource" "join"`).
			presses("?").sees("Try this").presses("esc").seesNo("Try this").
			presses("q")
		if code := u.getsTerminalBack(); code != 0 {
			u.t.Errorf("exit code %d", code)
		}
	})
}

func TestStepsThroughAnIndexShift(t *testing.T) {
	atBothSizes(t, planOf("count-shift"), func(u *user) {
		u.sees("Resources").presses("4").sees("count = length(var.queues)", "var.queues[1]", "slid from [2]", "step 5 of 7").
			presses("n").sees("step 6 of 7").
			presses("enter").sees("Resources", "null_resource.queue[2]").
			presses("esc").sees("step 6 of 7")
	})
}

func TestSearchesAndClicks(t *testing.T) {
	atBothSizes(t, planOf("cluster-image"), func(u *user) {
		u.clicks("[1]").sees("aws_instance.node[1]").
			scrolls("Resources").sees("triggers.members").
			presses("/", "zzz").sees("Nothing matches").presses("esc").
			presses("/", "nlrjn", "enter").seesNo("×3").sees("null_resource.join").
			presses("esc").sees("×3").
			clicks("4 Expand").sees("Repeated blocks")
	})
}

func TestKeysWorkWithAPipedPlan(t *testing.T) {
	plan, err := os.ReadFile(filepath.Join(planOf("cluster-image").dir, "plan.json"))
	if err != nil {
		t.Fatal(err)
	}
	u := start(t, launch{dir: t.TempDir(), stdin: strings.NewReader(string(plan))})
	u.sees("aws_instance.node[0]").presses("down").sees("aws_instance.node[1]").presses("y")
	u.waitUntil("the clipboard", func() bool { return strings.Contains(u.raw.String(), ansi.SetSystemClipboard("aws_instance.node[1]")) })
	u.presses("!").sees("--config").presses("q").getsTerminalBack()
}

func TestEditorGetsTheFileAsOneArgument(t *testing.T) {
	dir, name := t.TempDir(), "a b;$(touch ran).tf"
	editor := filepath.Join(dir, "my editor")
	for file, text := range map[string]string{
		filepath.Join(dir, name): "\nresource \"terraform_data\" \"one\" {}\n",
		editor:                   "#!/bin/sh\necho \"[$1][$2][${3##*/}]\"\nread reply\n",
	} {
		if err := os.WriteFile(file, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	start(t, launch{dir: dir, env: []string{`EDITOR="` + editor + `" --wait`}}).
		sees("prediction", "terraform_data.one").presses("e").sees("[--wait][+2][" + name + "]").
		presses("enter").sees("terraform_data.one").presses("q").getsTerminalBack()
}

func TestSurvivesResizing(t *testing.T) {
	u := start(t, planOf("cluster-image")).sees("forces replacement")
	u.resize(1, 1).presses("j").resize(7, 3).resize(160, 48).sees("┓╭ aws_instance.node[1]")
	u.resize(80, 24).seesNo("┓╭").sees("aws_instance.node[1]")
}

func TestSelectionShowsWithoutColour(t *testing.T) {
	l := planOf("cluster-image")
	l.env = []string{"NO_COLOR=1"}
	start(t, l).sees("forces replacement", "▌").wasNeverSent("38;5;", "48;5;")
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			u := start(t, planOf("cluster-image")).sees("Resources")
			u.check(u.cmd.Process.Signal(signal))
			u.getsTerminalBack()
		})
	}
}

func TestLoadErrorIsLeftOnTheScreen(t *testing.T) {
	u := start(t, launch{dir: t.TempDir(), args: []string{"./absent.json"}})
	if code := u.getsTerminalBack(); code != 1 {
		t.Errorf("exit code %d", code)
	}
	u.sees("absent.json")
}

func TestLoadingCanBeCancelled(t *testing.T) {
	silent, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = silent.Close(), writer.Close() }()
	start(t, launch{dir: t.TempDir(), args: []string{"-"}, stdin: silent}).sees("q cancel").presses("q").getsTerminalBack()
}

func TestSecretsAreNeverSent(t *testing.T) {
	atBothSizes(t, planOf("sensitive"), func(u *user) {
		u.sees("(sensitive)").presses("a", "j").sees("terraform_data.vault ─").presses("G").sees("output.url").
			presses("s").sees("s diff").presses("4").sees("Repeated blocks").presses("q")
		u.getsTerminalBack()
		u.wasNeverSent("old-walrus-4471", "new-heron-9035", base64.StdEncoding.EncodeToString([]byte("new-heron-9035")))
	})
}

func TestEscapesStayText(t *testing.T) {
	text := "resource \"terraform_data\" \"a\" {\n  input = \"\\u001b]0;title\\u0007\" # \x1b]0;title\x07\n}\n"
	start(t, inFolder(t, map[string]string{"main.tf": text}, "")).sees(`\u001b]0;title`).presses("s").sees(`# \u001b]0;title`).wasNeverSent("\x1b]0;title")
}
