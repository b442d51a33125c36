package fix_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/repo/fix"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir string, files map[string]string) string {
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("PLANWALK_REQUIRE_ENGINES") == "1" {
		t.Fatalf("%s is not on PATH", program)
	} else if err != nil {
		t.Skipf("%s is not on PATH", program)
	}
}

func run(t *testing.T, dir, stdin string, words ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	var stderr bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = dir, strings.NewReader(stdin), &stderr
	command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_INPUT=0", "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s\n%s", words, err, out, &stderr, stdin)
	}
	return string(out)
}

func open(t testing.TB, input, before string) *analysis.Analysis {
	t.Helper()
	loaded, err := loader.Load(t.Context(), loader.Request{Input: input})
	must(t, err)
	a, err := analysis.Open(t.Context(), loaded, analysis.Options{Before: before})
	must(t, err)
	t.Cleanup(a.Close)
	return a
}

func fixOf(t testing.TB, a *analysis.Analysis, name string) *fix.Fix {
	var named []model.Target
	if target, err := model.ParseTarget(name); err == nil {
		named = append(named, target)
	}
	found, err := fix.Of([]fix.Stack{{Analysis: a}}, named)
	must(t, err)
	return found
}

func apply(t *testing.T, found *fix.Fix) {
	t.Helper()
	need(t, "git")
	if found.Patch != "" {
		run(t, found.Top, found.Patch, "git", "apply")
	}
}

// planned has Terraform plan a folder.
func planned(t *testing.T, dir string) *analysis.Analysis {
	t.Helper()
	run(t, dir, "", "terraform", "init")
	run(t, dir, "", "terraform", "plan", "-no-color", "-out=tfplan")
	write(t, dir, map[string]string{"plan.json": run(t, dir, "", "terraform", "show", "-json", "tfplan")})
	return open(t, filepath.Join(dir, "plan.json"), analysis.NoBefore)
}

func applied(t *testing.T, dir string) string {
	run(t, dir, "", "terraform", "init")
	run(t, dir, "", "terraform", "apply", "-no-color", "-auto-approve")
	return dir
}

// actions spells what a plan does, and counts what it destroys.
func actions(a *analysis.Analysis) (all string, destroyed int) {
	var words []string
	for _, change := range a.Plan.Changes {
		if !change.Actions.Idle() {
			words = append(words, change.Actions.Symbol()+" "+change.Label())
		}
		if change.Actions.Has(model.Delete) {
			destroyed++
		}
	}
	return strings.Join(words, ", "), destroyed
}
