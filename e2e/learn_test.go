//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// ticks moves down the options of a question, and ticks those that are named.
func (u *user) ticks(options ...string) *user {
	u.t.Helper()
	for _, row := range regexp.MustCompile(`\[ \] (\S+)`).FindAllStringSubmatch(u.sees("None of these").settledText(), -1) {
		for _, option := range options {
			if row[1] == option {
				u.presses(" ").sees("[x] " + option)
			}
		}
		u.presses("j")
	}
	return u
}

func TestLessonToItsEndAndProgressAfterARestart(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 48}} {
		l := launch{args: []string{"learn"}, env: []string{"XDG_STATE_HOME=" + t.TempDir()}, width: size[0], height: size[1]}
		u := start(t, l).sees("learn  0 of")
		u.clicks("moved: a new address").presses("enter").sees("1/3 A rename is a destroy", "Try:", `["ads"]`, "moved")
		u.presses("]").sees("2/3", "Gotcha:", "for_each = toset(var.teams)")
		u.presses("]").sees("3/3", "Decision:")

		u.presses("]").sees("question 1 of 3", "Which are destroyed").seesNo("Changes")
		u.ticks(`google_storage_bucket.team["ads"]`).presses("enter")
		u.sees("Not quite", "You missed google_storage_bucket.team[2]", "Resources", "Deleted because")

		u.presses("]").sees("question 2 of 3", "Which are created")
		u.ticks(`google_storage_bucket.team["web"]`).presses("enter").sees("✓ Right")

		u.presses("]").sees("question 3 of 3")
		u.ticks(`google_storage_bucket.team["ads"]`, `google_storage_bucket.team["ops"]`, `google_storage_bucket.team["web"]`)
		u.presses("enter").sees("✓ Right").presses("]").sees("learn  1 of")
		if code := u.presses("q").getsTerminalBack(); code != 0 {
			t.Errorf("exit status %d", code)
		}

		start(t, l).sees("learn  1 of", "✓", "2 of 3 right")
		piped := exec.Command(binary, "learn")
		piped.Env = l.env
		if out, err := piped.Output(); err != nil || !regexp.MustCompile(`moved +2 of 3`).Match(out) {
			t.Errorf("with no terminal: %v\n%s", err, out)
		}
	}
}

func TestDamagedProgressIsReported(t *testing.T) {
	state := t.TempDir()
	file := filepath.Join(state, "planwalk", "progress.json")
	if os.Mkdir(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, []byte(`{"version": 1, "le`), 0o600) != nil {
		t.Fatal("cannot write", file)
	}
	start(t, launch{args: []string{"learn"}, env: []string{"XDG_STATE_HOME=" + state}}).sees("learn  0 of", "progress.json.damaged-1")
}

func TestQuestionsAboutOwnCode(t *testing.T) {
	u := start(t, launch{args: []string{"learn", "--seed", "1", "--from", "../testdata/cases/count-shift/after"}})
	u.sees("Your code · question 1 of", "null_resource.queue").ticks("None").presses("enter").sees("Not quite", "You missed")
}

func TestLearnSaysWhatIsWrong(t *testing.T) {
	for args, want := range map[string]string{
		"cuont": `"count"`, "--exam": "need a terminal", "count --exam": "not both", "--var a=1": "add --from",
	} {
		command := exec.Command(binary, strings.Fields("learn "+args)...)
		command.Env = []string{"XDG_STATE_HOME=" + t.TempDir()}
		if out, err := command.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("learn %s: %v\n%s", args, err, out)
		}
	}
}
