package learn

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func progressFileWith(t *testing.T, content string) string {
	file := filepath.Join(t.TempDir(), "progress.json")
	check(t, os.WriteFile(file, []byte(content), 0o600))
	return file
}

// Learners have such files. Never edit the fixture: a new format gets one of its own.
func TestProgressVersion1Opens(t *testing.T) {
	fixture := string(must(os.ReadFile("testdata/progress-v1.json")))
	lessons := map[string]Score{"a-lesson-of-another-release": {1, 4}, "count": {2, 3}}
	for _, content := range []string{fixture, "\ufeff" + strings.ReplaceAll(fixture, "\n", "\r\n")} {
		file := progressFileWith(t, content)
		p := must(OpenProgress(file))
		if !reflect.DeepEqual(p.Lessons, lessons) || !reflect.DeepEqual(p.Exams, []ExamResult{{4711, Score{8, 10}}}) {
			t.Errorf("got %+v", p.record)
		}
		check(t, p.FinishLesson("count", Score{1, 3}))
		if saved := string(must(os.ReadFile(file))); saved != fixture {
			t.Errorf("a worse score changed the file to\n%s", saved)
		}
	}
}

func TestProgressOfTwoTerminalsAddsUp(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "progress.json")
	one, two := must(OpenProgress(file)), must(OpenProgress(file))
	check(t, one.FinishLesson("count", Score{0, 2}))
	check(t, two.FinishLesson("moved", Score{1, 2}))
	check(t, one.FinishLesson("count", Score{2, 2}))
	check(t, two.FinishExam(ExamResult{7, Score{9, 10}}))
	want := record{1, map[string]Score{"count": {2, 2}, "moved": {1, 2}}, []ExamResult{{7, Score{9, 10}}}}
	if got := must(OpenProgress(file)).record; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if entries := must(os.ReadDir(filepath.Dir(file))); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestDamagedProgressIsKeptAside(t *testing.T) {
	file := progressFileWith(t, "")
	damaged := []string{"", `{"version": 1, "less`, "[]", "{}", `{"version": 1, "lessons": null}`, `{"version": 1, "lessons": {"a": {}, "b": 3}}`}
	for _, content := range damaged {
		check(t, os.WriteFile(file, []byte(content), 0o600))
		p, err := OpenProgress(file)
		wantError(t, err, "kept as progress.json.damaged-")
		if len(p.Lessons) != 0 {
			t.Errorf("%s gave %v", content, p.Lessons)
		}
		check(t, p.FinishLesson("count", Score{1, 1}))
	}
	for i, aside := range must(filepath.Glob(file + ".damaged-*")) {
		if kept := string(must(os.ReadFile(aside))); kept != damaged[i] {
			t.Errorf("%s holds %q", aside, kept)
		}
	}
}

func TestNewerProgressIsNeverOverwritten(t *testing.T) {
	const newer = `{"lessons": ["another", "shape"], "version": 2}`
	file := progressFileWith(t, newer)
	p, err := OpenProgress(file)
	wantError(t, err, "newer planwalk")
	wantError(t, p.FinishLesson("count", Score{1, 1}), "newer planwalk")
	if now := string(must(os.ReadFile(file))); now != newer {
		t.Errorf("it holds %s", now)
	}
}

func TestUnwritableHomeCostsOnlyTheSaving(t *testing.T) {
	// A file in a folder's place stops root too.
	for _, file := range []string{filepath.Join(progressFileWith(t, ""), "planwalk", "progress.json"), t.TempDir(), ""} {
		p, _ := OpenProgress(file)
		wantError(t, p.FinishLesson("count", Score{1, 2}), "progress is not saved")
		if p.Lessons["count"] != (Score{1, 2}) {
			t.Errorf("got %v", p.Lessons)
		}
	}
}

func TestProgressFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_STATE_HOME", dir)
	if got := ProgressFile(); got != filepath.Join(dir, "planwalk", "progress.json") {
		t.Errorf("got %s", got)
	}
	t.Setenv("XDG_STATE_HOME", "relative")
	t.Setenv("HOME", dir)
	if got := ProgressFile(); runtime.GOOS == "linux" && got != dir+"/.local/state/planwalk/progress.json" {
		t.Errorf("got %s", got)
	}
}
