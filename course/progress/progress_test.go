package progress

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"planwalk/internal/must"
)

func progressFileWith(t *testing.T, content string) string {
	file := filepath.Join(t.TempDir(), "progress.json")
	must.Succeed(t, os.WriteFile(file, []byte(content), 0o600))
	return file
}

var noon = time.Date(2030, 5, 1, 12, 0, 0, 0, time.UTC)

// Learners have such files. Never edit a fixture: a new format gets one of its own.
func TestFormat1OpensWholeAndIsSavedAsFormat2(t *testing.T) {
	for name, want := range map[string]record{
		"progress-v1.json":          {Lessons: map[string]Score{"a-lesson-of-another-release": {1, 4}, "count": {2, 3}}, Exams: []ExamResult{{4711, Score{8, 10}}}},
		"progress-v1-released.json": {Lessons: map[string]Score{"duplicate-name": {1, 1}, "resources": {0, 2}}, Exams: []ExamResult{{7, Score{0, 10}}}},
	} {
		fixture := string(must.Get(os.ReadFile("testdata/" + name)))
		for _, content := range []string{fixture, "\ufeff" + strings.ReplaceAll(fixture, "\n", "\r\n")} {
			file := progressFileWith(t, content)
			opened := must.Get(Open(file))
			if string(must.Get(os.ReadFile(file))) != content {
				t.Errorf("opening %s changed it", name)
			}
			before := opened.record
			must.Succeed(t, must.Get(Open(file)).Answer("count/addresses", true, noon))
			for _, got := range []record{before, must.Get(Open(file)).record} {
				if !reflect.DeepEqual(got.Lessons, want.Lessons) || !reflect.DeepEqual(got.Exams, want.Exams) {
					t.Errorf("%s gave %+v", name, got)
				}
			}
			if saved := string(must.Get(os.ReadFile(file))); !strings.Contains(saved, `"version": 2`) || strings.Contains(saved, "null") {
				t.Errorf("%s was saved as\n%s", name, saved)
			}
		}
	}
}

func TestFormat2IsWrittenAndReadAsItsFixture(t *testing.T) {
	file := progressFileWith(t, string(must.Get(os.ReadFile("testdata/progress-v1.json"))))
	s := must.Get(Open(file))
	must.Succeed(t, s.FinishLesson("count", Score{1, 3}))
	must.Succeed(t, s.Answer("count/addresses", false, noon))
	must.Succeed(t, s.Answer("count/addresses", true, noon.Add(time.Minute)))
	must.Succeed(t, s.FinishMock(9, noon.Add(time.Hour), 41*time.Minute, map[string]Score{"1": {1, 1}, "4": {0, 1}}, map[string]bool{"why-iac/review": true, "types/set": false}))
	must.Succeed(t, s.Practise("rename-safely", 1, false, noon))
	must.Succeed(t, s.Practise("rename-safely", 2, true, noon.Add(time.Hour)))
	must.Succeed(t, s.Practise("rename-safely", 0, false, noon.Add(2*time.Hour)))
	must.Succeed(t, s.Practise("break-the-cycle", 1, false, noon))
	if saved := must.Get(os.ReadFile(file)); string(saved) != string(must.Get(os.ReadFile("testdata/progress-v2.json"))) {
		t.Errorf("it is saved as\n%s", saved)
	}
	if got := must.Get(read("testdata/progress-v2.json")); !reflect.DeepEqual(got, s.record) {
		t.Errorf("got %+v, want %+v", got, s.record)
	}
}

func TestAMissedQuestionComesBackAtGrowingIntervals(t *testing.T) {
	s, now := must.Get(Open(filepath.Join(t.TempDir(), "progress.json"))), noon
	must.Succeed(t, s.Answer("known", true, now))
	must.Succeed(t, s.Answer("missed", false, now))
	var waits []int
	for len(s.Due(now.Add(1000*day))) > 0 {
		due := s.Questions["missed"].Due
		if due.After(now) { // An early answer is no review.
			must.Succeed(t, s.Answer("missed", true, now))
		}
		if s.Questions["missed"].Due != due || len(s.Due(due.Add(-time.Second))) != 0 || !slices.Equal(s.Due(due), []string{"missed"}) {
			t.Fatalf("at %s: %+v", now, s.Questions)
		}
		waits, now = append(waits, int(due.Sub(now)/day)), due
		must.Succeed(t, s.Answer("missed", true, now))
	}
	if !slices.Equal(waits, []int{0, 1, 3, 7, 21}) {
		t.Errorf("it waited %v days", waits)
	}
	must.Succeed(t, s.Answer("missed", false, now))
	if got := s.Questions["missed"]; got.Due != now || got.Streak != 0 || got.Reviews != 0 {
		t.Errorf("a new miss gives %+v", got)
	}
}

// TestRunsAtOnceLoseNothing starts itself again, since a lock between processes is what is being tested.
func TestRunsAtOnceLoseNothing(t *testing.T) {
	const runs, saves = 4, 15
	if file := os.Getenv("PROGRESS_FILE"); file != "" {
		s := must.Get(Open(file))
		for i := range saves {
			must.Succeed(t, s.Answer("shared", true, noon))
			must.Succeed(t, s.FinishLesson(fmt.Sprint(os.Getpid(), "-", i), Score{1, 1}))
		}
		return
	}
	file := progressFileWith(t, string(must.Get(os.ReadFile("testdata/progress-v1.json"))))
	var all sync.WaitGroup
	for range runs {
		all.Go(func() {
			run := exec.Command(os.Args[0], "-test.run=^TestRunsAtOnceLoseNothing$")
			run.Env = append(os.Environ(), "PROGRESS_FILE="+file)
			if out, err := run.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
	all.Wait()
	if s := must.Get(Open(file)); s.Questions["shared"].Asked != runs*saves || len(s.Lessons) != 2+runs*saves {
		t.Errorf("%d answers and %d lessons are left", s.Questions["shared"].Asked, len(s.Lessons))
	}
	if entries := must.Get(os.ReadDir(filepath.Dir(file))); len(entries) != 2 {
		t.Errorf("left beside the file and its lock: %v", entries)
	}
}

func TestWhatCouldNotBeSavedGoesWithTheNextSave(t *testing.T) {
	defer func(was time.Duration) { patience = was }(patience)
	patience = 10 * time.Millisecond
	file := filepath.Join(t.TempDir(), "progress.json")
	s, other := must.Get(Open(file)), flock.New(file+".lock")
	must.Succeed(t, other.Lock())
	must.Fail(t, s.Answer("a", true, noon), "another planwalk holds")
	must.Succeed(t, other.Unlock())
	must.Succeed(t, s.Answer("a", true, noon))
	if got := must.Get(Open(file)).Questions["a"]; got.Asked != 2 || s.Questions["a"] != got {
		t.Errorf("got %+v", got)
	}
}

func TestDamagedProgressIsKeptAside(t *testing.T) {
	file := progressFileWith(t, "")
	damaged := []string{"", `{"version": 1, "less`, "[]", "{}", `{"version": 1, "lessons": null}`, `{"version": 2, "questions": null}`, `{"version": 1, "lessons": {"a": {}, "b": 3}}`}
	for _, content := range damaged {
		must.Succeed(t, os.WriteFile(file, []byte(content), 0o600))
		p, err := Open(file)
		must.Fail(t, err, "kept as progress.json.damaged-")
		if len(p.Lessons) != 0 {
			t.Errorf("%s gave %v", content, p.Lessons)
		}
		must.Succeed(t, p.FinishLesson("count", Score{1, 1}))
	}
	for i, aside := range must.Get(filepath.Glob(file + ".damaged-*")) {
		if kept := string(must.Get(os.ReadFile(aside))); kept != damaged[i] {
			t.Errorf("%s holds %q", aside, kept)
		}
	}
}

func TestNewerProgressIsNeverOverwritten(t *testing.T) {
	const newer = `{"lessons": ["another", "shape"], "version": 3}`
	file := progressFileWith(t, newer)
	p, err := Open(file)
	must.Fail(t, err, "newer planwalk")
	must.Fail(t, p.FinishLesson("count", Score{1, 1}), "newer planwalk")
	if now := string(must.Get(os.ReadFile(file))); now != newer {
		t.Errorf("it holds %s", now)
	}
}

func TestUnwritableHomeCostsOnlyTheSaving(t *testing.T) {
	// A file in a folder's place stops root too.
	for _, file := range []string{filepath.Join(progressFileWith(t, ""), "planwalk", "progress.json"), t.TempDir(), ""} {
		p, _ := Open(file)
		must.Fail(t, p.FinishLesson("count", Score{1, 2}), "progress is not saved")
		if p.Lessons["count"] != (Score{1, 2}) {
			t.Errorf("got %v", p.Lessons)
		}
	}
}

func TestDefaultFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_STATE_HOME", dir)
	if got := DefaultFile(); got != filepath.Join(dir, "planwalk", "progress.json") {
		t.Errorf("got %s", got)
	}
	t.Setenv("XDG_STATE_HOME", "relative")
	t.Setenv("HOME", dir)
	if got := DefaultFile(); runtime.GOOS == "linux" && got != dir+"/.local/state/planwalk/progress.json" {
		t.Errorf("got %s", got)
	}
}
