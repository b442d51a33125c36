package exercise

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"planwalk/assets"
	"planwalk/course/labtest"
	"planwalk/internal/must"
)

var builtin = sync.OnceValue(func() []*Exercise { return must.Get(Read(must.Get(fs.Sub(assets.Course(), "exercises")))) })

// attempts names the starter, and each folder that is laid over it: solution, wrong, trick, and any more such as wrong-2.
func attempts(e *Exercise) (names []string) {
	for _, entry := range must.Get(fs.ReadDir(e.folder, ".")) {
		if entry.IsDir() && entry.Name() != "before" {
			names = append(names, entry.Name())
		}
	}
	return names
}

func written(t *testing.T, e *Exercise, attempt string) string {
	dir := t.TempDir()
	must.Get(e.Begin(t.Context(), dir))
	_ = fs.WalkDir(e.part(attempt), ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := fs.ReadFile(e.part(attempt), name); err == nil {
			put(t, filepath.Join(dir, name), string(text))
		}
		return nil
	})
	return dir
}

func put(t *testing.T, file, text string) {
	if os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, []byte(text), 0o600) != nil {
		t.Fatal("cannot write", file)
	}
}

func signs(results []Result) (text string) {
	for _, result := range results {
		text += result.Status.Sign()
	}
	return text
}

// recording holds, for each attempt, how the goals stand on real Terraform's plans.
type recording struct {
	Terraform string            `json:"terraform"`
	Digest    string            `json:"digest"`
	Goals     map[string]string `json:"goals"`
}

// digest leaves the wording out, so that it can be mended without recording again.
func digest(e *Exercise) string {
	source, parts := must.Get(fs.ReadFile(e.folder, "exercise.hcl")), []string{fmt.Sprint(e.Applied), e.Prepare}
	for _, goal := range e.Goals {
		parts = append(parts, fmt.Sprint(goal.scenarios(), goal.Later, goal.Refused), string(goal.Holds.Range().SliceBytes(source)))
	}
	return labtest.Digest(e.folder, parts...)
}

func TestOnlySolutionsPassAndTerraformAgrees(t *testing.T) {
	if len(builtin()) < 25 {
		t.Errorf("there are %d exercises", len(builtin()))
	}
	for _, e := range builtin() {
		t.Run(e.Name, func(t *testing.T) {
			var recorded recording
			if text, _ := os.ReadFile("testdata/" + e.Name + ".json"); json.Unmarshal(text, &recorded) != nil || recorded.Digest != digest(e) {
				t.Error("it has changed: record it again, as docs/development/course.md says")
			}
			if !slices.Contains(attempts(e), "solution") || !slices.Contains(attempts(e), "wrong") || len(e.Hints) < 2 {
				t.Error("it needs a solution, a wrong one and two hints")
			}
			for _, attempt := range attempts(e) {
				report := must.Get(e.Judge(t.Context(), written(t, e, attempt)))
				got := signs(report.Results)
				if report.Solved() != strings.HasPrefix(attempt, "solution") || strings.Contains(got, "?") || got != recorded.Goals[attempt] {
					t.Errorf("%s gives %s, and with Terraform %s: %v", attempt, got, recorded.Goals[attempt], report.Analysis.Diagnostics)
				}
				for _, result := range report.Results {
					t.Log(attempt, result.Status.Sign(), result.Text, result.Note)
				}
			}
		})
	}
}

func TestBeginNeverOverwrites(t *testing.T) {
	e, other := must.Get(Find(builtin(), "rename-safely")), must.Get(Find(builtin(), "let-go"))
	dir := filepath.Join(t.TempDir(), "new", "deeper")
	if !must.Get(e.Begin(t.Context(), dir)) {
		t.Error("a new folder got no starter")
	}
	put(t, filepath.Join(dir, "main.tf"), "# mine")
	put(t, filepath.Join(dir, sheet), "\ufeff"+strings.ReplaceAll(e.sheetText(), "\n", "\r\n"))
	if must.Get(e.Begin(t.Context(), dir)) {
		t.Error("it was begun twice")
	}
	hidden := t.TempDir()
	put(t, filepath.Join(hidden, ".keep"), "")
	for _, place := range []string{dir, hidden, filepath.Join(dir, "main.tf")} {
		if _, err := other.Begin(t.Context(), place); err == nil || !strings.Contains(err.Error(), "new or empty folder") {
			t.Errorf("%s gave %v", place, err)
		}
	}
	if text := string(must.Get(os.ReadFile(filepath.Join(dir, "main.tf")))); text != "# mine" || len(must.Get(os.ReadDir(hidden))) != 1 {
		t.Errorf("something was written: %q", text)
	}
}

func judged(t *testing.T, goals, code string) *Report {
	e := must.Get(Read(fstest.MapFS{"x/exercise.hcl": {Data: []byte("title = 1\nobjective = 1\ntask = 1\nhints = []\n" + goals)}}))[0]
	dir := t.TempDir()
	put(t, filepath.Join(dir, "main.tf"), code)
	return must.Get(e.Judge(t.Context(), dir))
}

func TestWhatCannotBePredictedIsNotTicked(t *testing.T) {
	for _, code := range []string{
		`module "far" { source = "acme/x/aws" }`,
		"data \"aws_availability_zones\" \"all\" {}\nresource \"terraform_data\" \"a\" { count = length(data.aws_availability_zones.all.names) }",
	} {
		if report := judged(t, `goal "g" { holds = length(created) < 5 }`, code); signs(report.Results) != "?" || !strings.Contains(report.Results[0].Note, "cannot tell") {
			t.Errorf("%s gives %+v", code, report.Results)
		}
	}
}

func TestAnImportByIdentityIsNeitherTickedNorFailed(t *testing.T) {
	report := judged(t, `goal "g" { holds = objects[0].import_id == "b" }`, `
		resource "aws_s3_bucket" "b" { bucket = "b" }
		import {
		  to       = aws_s3_bucket.b
		  identity = { bucket = "b" }
		}`)
	if signs(report.Results) != "?" || !strings.Contains(report.Results[0].Note, "identity") {
		t.Errorf("got %+v", report.Results)
	}
}

func TestALaterGoalNeedsSomethingToTry(t *testing.T) {
	_, err := Read(fstest.MapFS{"x/exercise.hcl": {Data: []byte("title = 1\nobjective = 1\ntask = 1\nhints = []\ngoal \"g\" { later = true }")}})
	if err == nil || !strings.Contains(err.Error(), "needs given or destroy") {
		t.Errorf("got %v", err)
	}
}

func TestBrokenCodeDoesNotCountAsRefusing(t *testing.T) {
	const goal = "goal \"g\" {\ngiven = [{ n = 1 }]\nrefused = true\n}"
	for _, code := range []string{"variable \"n\" { default = 2 }\nlocals { a = var.nope }", "locals {", "locals {}"} {
		if report := judged(t, goal, code); report.Solved() {
			t.Errorf("%s passes", code)
		}
	}
}

func TestAnUnseenValueIsJudgedAndNotShown(t *testing.T) {
	const goal = "goal \"g\" {\ngiven = [{ n = 1 }]\nunseen = [{ n = 4711 }]\nholds = outputs.n == 1\n}"
	result := judged(t, goal, "variable \"n\" { default = 2 }\noutput \"n\" { value = var.n }").Results[0]
	if result.Status != Unmet || result.Note == "" || strings.Contains(result.Note, "4711") {
		t.Errorf("got %+v", result)
	}
}

func TestAnArgumentReadsThroughLocalsAndNotThroughDependsOn(t *testing.T) {
	const goal = `goal "g" { holds = reads("terraform_data.b", "input", "terraform_data.a.id") }`
	for arguments, want := range map[string]bool{
		"input = terraform_data.a.id": true, "input = local.id": true, "input = local.whole.id": true,
		"input = terraform_data.a.output": false, "triggers_replace = local.id": false, "input = 1\ndepends_on = [terraform_data.a]": false,
	} {
		code := "locals {\nid = local.whole.id\nwhole = terraform_data.a\n}\nresource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" {\n" + arguments + "\n}"
		if judged(t, goal, code).Solved() != want {
			t.Errorf("%s should give %t", arguments, want)
		}
	}
}

func TestANoteShowsNoSecret(t *testing.T) {
	report := judged(t, "goal \"g\" {\ngiven = [{ n = 1 }]\nholds = false\n}", `
		variable "n" { default = 2 }
		variable "key" {
		  default   = "hunter2-planted"
		  sensitive = true
		}
		output "leak" { value = nonsensitive(var.key) }`)
	if note := report.Results[0].Note; !strings.Contains(note, "`leak` is") || strings.Contains(note, "hunter2") {
		t.Errorf("the note is %q", note)
	}
}

func TestIgnoringChangesSolvesNothingThatDoesNotNeedIt(t *testing.T) {
	e, dir := must.Get(Find(builtin(), "tidy-up")), t.TempDir()
	put(t, filepath.Join(dir, "main.tf"), `resource "local_file" "hosts" {
  filename = "hosts.txt"
  content  = "anything"

  lifecycle {
    ignore_changes = all
  }
}
`)
	if got := signs(must.Get(e.Judge(t.Context(), dir)).Results); got != "✓·" {
		t.Errorf("the goals stand at %s", got)
	}
}
