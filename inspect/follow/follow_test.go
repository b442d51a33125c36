package follow

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/loader"
	"planwalk/loader/applylog"
	"planwalk/model"
)

func recorded(t *testing.T, dir string) (*analysis.Analysis, []string) {
	log, err := os.ReadFile(filepath.Join(dir, "apply.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	request := loader.Request{Input: filepath.Join(dir, "plan.json"), ConfigDir: filepath.Join(dir, "after")}
	return analysistest.OpenRequest(t, request, analysis.Options{}), strings.Split(strings.TrimSpace(string(log)), "\n")
}

func played(t testing.TB, a *analysis.Analysis, f *Apply) *schedule.Schedule {
	t.Helper()
	s, err := schedule.Play(a, f.Scenario())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAfterEachLineTheTimelineIsWhatTheLogSays(t *testing.T) {
	logs, _ := filepath.Glob("../../testdata/cases/*/apply.jsonl")
	if len(logs) == 0 {
		t.Fatal("no logs")
	}
	for _, name := range logs {
		a, lines := recorded(t, filepath.Dir(name))
		f, want := New(a, "log", schedule.Scenario{}), map[apply.Status]int{}
		for _, line := range lines {
			f.Read(line)
			switch applylog.Parse(line).Kind {
			case applylog.Started:
				want[apply.Running]++
			case applylog.Finished:
				want[apply.Running], want[apply.Done] = want[apply.Running]-1, want[apply.Done]+1
			case applylog.Failed:
				want[apply.Running], want[apply.Failed] = want[apply.Running]-1, want[apply.Failed]+1
			}
			s, got := played(t, a, f), map[apply.Status]int{}
			for i := range s.Runs {
				run := &s.Runs[i]
				if !run.IsJoin() && run.Action != model.Forget {
					got[s.StatusAt(run, s.Step())]++
				}
				for _, wait := range run.WaitsFor {
					if run.Start > s.Progress.Now && s.Runs[wait.On.Index].End > run.Start {
						t.Fatalf("%s: %s is to start before %s ends", name, run.ID, wait.On.ID)
					}
				}
			}
			for _, status := range []apply.Status{apply.Running, apply.Done, apply.Failed} {
				if got[status] != want[status] {
					t.Fatalf("%s: after %.90s: got %v, want %v", name, line, got, want)
				}
			}
		}
		f.Close()
		if s := played(t, a, f); s.Left() != 0 || (s.Progress.Outcome == schedule.Failed) != (want[apply.Failed] > 0) || s.Progress.Outcome == schedule.EndedEarly || s.Progress.Outcome == schedule.OfAnotherPlan {
			t.Errorf("%s ends as %s, with %s left", name, s.Progress.Outcome, s.Left())
		}
	}
}

func TestTimeLeftWithKnownDurations(t *testing.T) {
	const dir = "../../testdata/cases/timing"
	a, lines := recorded(t, dir)
	log, err := applylog.Load(dir + "/apply.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	f := New(a, "log", schedule.Scenario{Parallelism: 3, Durations: apply.NewDurations(log)})
	for _, line := range lines {
		f.Read(line)
		s := played(t, a, f)
		real, bound := endOf(log)-s.Progress.Now, f.estimate.left(s.Progress.Now)
		if (s.Left()-real).Abs() > time.Second/2 || bound > real+time.Second/2 || bound < real/2-time.Second/2 {
			t.Errorf("at %s, %s were left: the forecast is %s, and the quick estimate %s", s.Progress.Now, real, s.Left(), bound)
		}
	}
}

const provisioned = `
variable "token" {
  default   = "hunter2-walrus"
  sensitive = true
}
resource "terraform_data" "a" {
  provisioner "local-exec" { command = "true" }
}
resource "terraform_data" "b" { input = terraform_data.a.id }
`

func TestPlainTextWithAFailure(t *testing.T) {
	a := analysistest.Applying(t, "", provisioned, analysis.Options{})
	f := New(a, "log", schedule.Scenario{})
	var said []string
	for line := range Lines(strings.NewReader(`terraform_data.a: Creating...
terraform_data.a: Provisioning with 'local-exec'...
terraform_data.a (local-exec): token hunter2-walrus ` + "\x07" + `
terraform_data.a (local-exec): Apply complete! Resources: 0 added
{"@level":"info","@timestamp":
terraform_data.a: Still creating... [00m10s elapsed]
╷
│ Error: local-exec provisioner error
│ 
│ Output: hunter2-walrus
╵
Releasing state lock.
`)) {
		said = append(said, f.Read(line).Lines...)
	}
	f.Close()
	s := played(t, a, f)
	got := fmt.Sprintln(strings.Join(said, "\n"), s.Progress.Outcome, s.Progress.Diagnostics, s.Progress.Output[0], s.Aftermath()[0].Fate, s.Runs[1].Status)
	for _, want := range []string{
		`local-exec: token (sensitive) \u0007`, "has run for 10s, expected ~2.1s", `{"@level":"info","@timestamp":`,
		"Releasing state lock. failed [{true [Error: local-exec provisioner error Output: (sensitive)]}] [token (sensitive)", "tainted skipped",
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("want %q, and no secret, in\n%s", want, got)
		}
	}
}

func TestPastALimitLinesAreStillPassedOn(t *testing.T) {
	a := analysistest.Applying(t, "", provisioned, analysis.Options{})
	f := New(a, "log", schedule.Scenario{})
	start := applylog.Parse("x.y: Creating...")
	for err := error(nil); err == nil; {
		_, err = f.recorder.Record(start)
	}
	if got := f.Read("x.y: Creating...").Lines; !strings.Contains(got[0], "limit of 600,000 operations") || f.Fault() == nil {
		t.Errorf("got %q", got)
	}
	report := f.Read(`{"@level":"error","@message":"Error: hunter2-walrus","@timestamp":"2026-01-01T00:00:00Z","diagnostic":{"detail":"Why."}}`)
	if !slices.Equal(report.Lines, []string{"Error: (sensitive)", "Why."}) || report.Tracked {
		t.Errorf("got %+v", report)
	}

	f = New(a, "log", schedule.Scenario{})
	f.kept.bytes = maxDiagnosticBytes
	if report := f.Read("Warning: one too many"); report.Tracked || len(report.Lines) != 1 {
		t.Errorf("a warning that is not kept is not printed either: %+v", report)
	}
	long := `{"@level":"error","@message":"Error: long","@timestamp":"2026-01-01T00:00:00Z","x":"` + strings.Repeat("x", 2*maxLineBytes) + "\"}\nnext\n"
	var got []string
	for line := range Lines(strings.NewReader(long)) {
		got = append(got, f.Read(line).Lines...)
	}
	if !slices.Equal(got, []string{"Error: long", "next"}) {
		t.Errorf("got %.80q", got)
	}
}

func TestAFileIsReadAsItGrows(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	writer, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	reader, _ := os.Open(name)
	defer func() { _, _ = reader.Close(), writer.Close() }()
	pieces := []string{"one\ntw", "o\n", "three"}
	patience := func() time.Duration { // It is asked each time that the reader has caught up.
		if len(pieces) == 0 {
			return 0
		}
		_, _ = writer.WriteString(pieces[0])
		pieces = pieces[1:]
		return time.Hour
	}
	var got []string
	for line := range Lines(&Growing{File: reader, Ctx: t.Context(), Patience: patience}) {
		got = append(got, line)
	}
	if !slices.Equal(got, []string{"one", "two", "three"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("terraform_data.a: Creating...\nterraform_data.a: Provisioning with 'local-exec'...\nterraform_data.a (local-exec): x\nterraform_data.a: Creation complete after 9s\n│ Error: x\n")
	f.Add(`{"@timestamp":"2026-01-01T00:00:00Z","type":"apply_errored","hook":{"resource":{"addr":"terraform_data.b"},"action":"create","elapsed_seconds":3}}` + "\nPlan: 1 to add, \nx.y: Still destroying... [5s elapsed]")
	a := predicted(f, provisioned)
	f.Fuzz(func(t *testing.T, log string) {
		followed := New(a, "log", schedule.Scenario{})
		for line := range Lines(strings.NewReader(log)) {
			followed.Read(line)
		}
		if s := played(t, a, followed); followed.Fault() != nil || s.Total < 0 {
			t.Fatal(followed.Fault(), s.Total)
		} else {
			s.Aftermath()
			s.Outages()
		}
	})
}

func predicted(t testing.TB, hcl string) *analysis.Analysis {
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{"after/main.tf": {Data: []byte(hcl)}}, "test")
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// BenchmarkFollow follows 50,000 operations, and reports the slowest event beside a frame's 16.7 ms.
// It also gives the time of one whole timeline, which the view works out in the background.
func BenchmarkFollow(b *testing.B) {
	const blocks, instances = 50, 1000
	var hcl strings.Builder
	var lines []string
	at := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for block := range blocks {
		fmt.Fprintf(&hcl, "resource \"terraform_data\" \"b%d\" {\n count = %d\n", block, instances)
		if block > 0 {
			fmt.Fprintf(&hcl, " depends_on = [terraform_data.b%d]\n", block-1)
		}
		hcl.WriteString("}\n")
		for i := range 2 * instances {
			at = at.Add(10 * time.Millisecond)
			lines = append(lines, fmt.Sprintf(`{"@level":"info","@timestamp":%q,"hook":{"resource":{"addr":"terraform_data.b%d[%d]"},"action":"create"},"type":%q}`,
				at.Format(time.RFC3339Nano), block, i/20*10+i%10, []string{"apply_start", "apply_complete"}[i/10%2]))
		}
	}
	a := predicted(b, hcl.String())
	// Each event counts with its best time over the rounds, which leaves out the machine's other work.
	best, timeline := slices.Repeat([]time.Duration{time.Hour}, len(lines)), time.Hour
	for b.Loop() {
		f := New(a, "log", schedule.Scenario{})
		for i, line := range lines {
			start := time.Now()
			f.Read(line)
			if best[i] = min(best[i], time.Since(start)); i == len(lines)/2 {
				played(b, a, f)
				timeline = min(timeline, time.Since(start))
			}
		}
		if f.estimate.done != blocks*instances {
			b.Fatalf("%d are done", f.estimate.done)
		}
	}
	b.ReportMetric(slices.Max(best).Seconds()*1000, "ms/slowest-event")
	b.ReportMetric(timeline.Seconds()*1000, "ms/timeline")
}
