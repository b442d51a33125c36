//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// ticks presses the digit of each option that is named.
func (u *user) ticks(options ...string) *user {
	u.t.Helper()
	for _, row := range regexp.MustCompile(`(\d) [(\[] [)\]] (\S+)`).FindAllStringSubmatch(u.settledText(), -1) {
		if slices.Contains(options, row[2]) {
			u.presses(row[1])
		}
	}
	return u
}

// learnPrints runs planwalk learn with no terminal.
func learnPrints(t *testing.T, env []string, args ...string) string {
	t.Helper()
	command := exec.Command(binary, append([]string{"learn"}, args...)...)
	command.Env = env
	out, err := command.Output()
	if err != nil {
		t.Fatalf("learn %v: %v", args, err)
	}
	return string(out)
}

func TestLessonToItsEndAndProgressAfterARestart(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 48}} {
		l := launch{args: []string{"learn", "--short"}, env: []string{"XDG_STATE_HOME=" + t.TempDir()}, width: size[0], height: size[1]}
		u := start(t, l).sees("learn  0 of")
		u.clicks("moved: a new address").presses("enter").sees("1/4 A rename is a destroy", "moved {")
		u.presses("]").sees("2/4", "Try:", "for_each = toset(var.teams)")
		u.presses("]").sees("3/4", `["web"]`)
		u.presses("]").sees("4/4", "Decision:")

		u.presses("]").sees("question 1 of 3", "Which are destroyed", "Choose one").seesNo("Changes")
		u.ticks(`google_storage_bucket.team["ads"]`).presses("enter")
		u.sees("Not quite", "✓ ( ) google_storage_bucket.team[2]", "Yes: it is destroyed", "The plan")

		u.presses("]").sees("question 2 of 3", "Which are created")
		u.ticks(`google_storage_bucket.team["web"]`).presses("enter").sees("✓ Right")

		u.presses("]").sees("question 3 of 3")
		u.ticks(`google_storage_bucket.team["ads"]`, `google_storage_bucket.team["ops"]`, `google_storage_bucket.team["web"]`)
		u.presses("enter").sees("✓ Right").presses("]").sees("2 of 3 right")
		if code := u.presses("q").getsTerminalBack(); code != 0 {
			t.Errorf("exit status %d", code)
		}

		start(t, l).sees("learn  0 of", "2 of 3 known", "1 due")
		if out := learnPrints(t, l.env); !regexp.MustCompile(`moved +2 of 3`).MatchString(out) {
			t.Errorf("with no terminal:\n%s", out)
		}
	}
}

func TestTheListHasEveryObjective(t *testing.T) {
	var list struct {
		Version    string `json:"format_version"`
		Objectives []struct {
			ID, Title string
			Lessons   []string
			Questions int
		}
		Exercises []struct{ Name, Objective string }
	}
	err := json.Unmarshal([]byte(learnPrints(t, []string{"XDG_STATE_HOME=" + t.TempDir()}, "--list", "--format", "json")), &list)
	if err != nil || list.Version != "1.0" || len(list.Objectives) != 37 || len(list.Exercises) < 25 {
		t.Fatalf("%v: %+v", err, list)
	}
	for _, o := range list.Objectives {
		if o.ID == "" || o.Title == "" || len(o.Lessons) == 0 || o.Questions < 8 {
			t.Errorf("got %+v", o)
		}
	}
}

func TestAnExerciseIsJudgedOnEachSave(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "try")
	l := launch{args: []string{"learn", "--practice", "rename-safely", dir}, env: []string{"XDG_STATE_HOME=" + t.TempDir()}}
	u := start(t, l).sees("· The bucket is at", "✓ Nothing is created")
	save := func(text string) { u.check(os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text), 0o600)) }
	const renamed = "resource \"aws_s3_bucket\" \"invoices\" { bucket = \"acme-invoices\" }\noutput \"bucket\" { value = aws_s3_bucket.invoices.bucket }\n"
	save(renamed)
	u.sees("✓ The bucket is at", "· Nothing is created", "aws_s3_bucket.b1").presses("i").sees("Hint 1").seesNo("Hint 2")
	save(renamed + "variable \"key\" {\nsensitive = true\ndefault = \"hunter2-planted\"\n}\nlocals { a = tonumber(var.key) }")
	u.sees("Errors", "· The bucket is at").wasNeverSent("hunter2")
	save(renamed + "moved {\nfrom = aws_s3_bucket.b1\nto = aws_s3_bucket.invoices\n}\n")
	u.sees("Solved.").presses("q").getsTerminalBack()
	if out := learnPrints(t, l.env, l.args[1:]...); !strings.Contains(out, "Goals met: 3 of 3") || !strings.Contains(learnPrints(t, l.env), "✓ 6d  rename-safely") {
		t.Errorf("taken up again:\n%s", out)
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

func TestATourAndThenQuestionsAboutOwnCode(t *testing.T) {
	for folder, subject := range map[string]string{"../testdata/cases/count-shift/after": "count over a list", "../assets/demos/repository/after": "can lose its data"} {
		l := launch{args: []string{"learn", "--seed", "1", "--from", folder}, env: []string{"XDG_STATE_HOME=" + t.TempDir()}}
		u := start(t, l).sees("1 of 7", "Stacks").presses("]").sees("What it builds").presses("]", "]", "]", "]", "]").sees("Dangerous to edit", subject)
		u.presses("]").sees("Your code · question 1 of", "None of these").ticks("None").presses("enter").sees("Not quite", "Yes: ")
		if out := learnPrints(t, l.env, l.args[1:]...); !strings.Contains(out, subject) {
			t.Errorf("with no terminal:\n%s", out)
		}
	}
}

func TestLearnSaysWhatIsWrong(t *testing.T) {
	for args, want := range map[string]string{
		"cuont": `"count"`, "--exam": "need a terminal", "count --exam": "not both", "--var a=1": "add --from",
		"--mock --review": "not both", "--practice let-go": "NAME DIR", "--practice let-og x": `"let-go"`, "--practice let-go .": "not empty", "let-go": "is an exercise",
	} {
		command := exec.Command(binary, strings.Fields("learn "+args)...)
		command.Env = []string{"XDG_STATE_HOME=" + t.TempDir()}
		if out, err := command.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("learn %s: %v\n%s", args, err, out)
		}
	}
}
