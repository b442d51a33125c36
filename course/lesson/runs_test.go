package lesson

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"planwalk/course/labtest"
	"planwalk/internal/must"
)

// run is a transcript, and the code that takes the place of the lesson's own, if any.
type run struct{ name, text, code string }

func runsOf(lesson *Lesson) (runs []run) {
	for _, name := range slices.Sorted(maps.Keys(lesson.runs)) {
		runs = append(runs, run{"page " + name, lesson.runs[name], ""})
	}
	for _, question := range lesson.written {
		if question.Run != "" && !question.Shares {
			runs = append(runs, run{question.Name, question.Run, question.Code})
		}
	}
	return runs
}

func confirmationFile(lesson *Lesson) string { return "testdata/confirmed/" + lesson.ID }

func confirmation(lesson *Lesson) string {
	return fmt.Sprintf("%s %s\n", recordedWith, labtest.Digest(lesson.folder, fmt.Sprint(runsOf(lesson))))
}

func TestEveryRunHasBeenConfirmed(t *testing.T) {
	for _, lesson := range builtin() {
		if stored, _ := os.ReadFile(confirmationFile(lesson)); runsOf(lesson) != nil && string(stored) != confirmation(lesson) {
			t.Errorf("the runs of %s have changed: confirm them again, as docs/development/course.md says", lesson.ID)
		}
	}
}

// TestConfirm plays each run with real Terraform, and notes the lessons whose runs all hold.
func TestConfirm(t *testing.T) {
	labtest.SkipUnlessRecording(t)
	if have := labtest.New(t).Version(); have != recordedWith {
		t.Fatalf("the runs are shown as those of Terraform %s, and this is %s", recordedWith, have)
	}
	for _, lesson := range builtin() {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			played := 0
			for _, r := range runsOf(lesson) {
				t.Run(r.name, func(t *testing.T) { played++; r.play(t, lesson) })
			}
			if !t.Failed() && played > 0 && played == len(runsOf(lesson)) {
				must.Succeed(t, os.WriteFile(confirmationFile(lesson), []byte(confirmation(lesson)), 0o644))
			}
		})
	}
}

var (
	nextFile = regexp.MustCompile(`(?m)^# (\S+\.tf)\n`)
	stepEnd  = regexp.MustCompile(`\n@@ (\d+)\n`)
)

func (r run) play(t *testing.T, lesson *Lesson) {
	lab, code := labtest.New(t), r.code
	if code == "" {
		lab.Install(must.Get(fs.Sub(lesson.folder, "after")))
		code = string(must.Get(fs.ReadFile(lesson.folder, "after/main.tf")))
	} else {
		names := append([][]string{{"", "main.tf"}}, nextFile.FindAllStringSubmatch(code, -1)...)
		for i, text := range nextFile.Split(code, -1) {
			lab.Write(names[i][1], []byte(text+"\n"))
		}
	}
	if strings.Contains(code+r.text, "aws_") {
		lab.StartMoto()
	}
	folder := filepath.Join(t.TempDir(), "lesson")
	must.Succeed(t, os.CopyFS(folder, lesson.folder))
	lab.Env = append(lab.Env, "LESSON="+folder)
	if !strings.Contains(r.text, "terraform init") {
		_, _ = lab.Try("init") // Code that is wrong on purpose may stop it.
	}
	steps, script := parseRun(r.text), ""
	for _, step := range steps {
		script += step.Command + "\nprintf '\\n@@ %d\\n' $?\n"
	}
	out, _ := lab.Shell(script)
	outputs, statuses := stepEnd.Split(ansi.Strip(out), -1), stepEnd.FindAllStringSubmatch(out, -1)
	if len(statuses) != len(steps) {
		t.Fatalf("the run ended early:\n%s", out)
	}
	for i, step := range steps {
		fault := step.Mismatch(outputs[i])
		if step.Prints == nil && statuses[i][1] != "0" {
			fault = "it fails"
		}
		if fault != "" {
			t.Fatalf("%s: %s\n%s", step.Command, fault, outputs[i])
		}
	}
}
