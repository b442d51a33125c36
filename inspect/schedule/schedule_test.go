package schedule_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/loader"
)

func scheduled(t *testing.T, a *analysis.Analysis, scenario schedule.Scenario) *schedule.Schedule {
	t.Helper()
	s, err := schedule.Play(a, scenario)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func runNamed(t *testing.T, s *schedule.Schedule, id string) *apply.Run {
	t.Helper()
	i := slices.Index(s.IDs(), id)
	if i < 0 {
		t.Fatalf("no %q among %q", id, s.IDs())
	}
	return &s.Runs[i]
}

const gatedJobs = `
resource "time_sleep" "gate" { create_duration = "2s" }
resource "time_sleep" "job" {
  count           = 4
  create_duration = "3s"
  depends_on      = [time_sleep.gate]
}
resource "time_sleep" "finish" {
  create_duration = "2s"
  depends_on      = [time_sleep.job]
}`

func TestLanesAndTracks(t *testing.T) {
	s := scheduled(t, analysistest.Applying(t, "", gatedJobs, analysis.Options{}), schedule.Scenario{Parallelism: 2})
	spell := func(lane *schedule.Lane) string {
		text := lane.Label + " "
		for _, mark := range s.Track(10, lane.Runs...) {
			text += string("_.#=x"[mark])
		}
		return text
	}
	var got []string
	for _, lane := range append(s.Lanes, s.Lane(runNamed(t, s, "create time_sleep.job[3]"))) {
		got = append(got, spell(lane))
	}
	want := []string{"time_sleep.gate ##________", "time_sleep.job ×4 __######__", "time_sleep.finish ________##", "time_sleep.job[3] __...###__"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if total := s.Time(s.Total); total != "10s" {
		t.Errorf("written durations are no guess, but the total is %s", total)
	}
}

func TestBlockersShrinkAsTheApplyGoesOn(t *testing.T) {
	s := scheduled(t, analysistest.Applying(t, "", gatedJobs, analysis.Options{}), schedule.Scenario{Parallelism: 2})
	finish := runNamed(t, s, "create time_sleep.finish")
	for step, want := range map[int]string{
		0: "create time_sleep.job[0..3]", s.StepAt(s.Total / 2): "create time_sleep.job[2..3]",
	} {
		got := s.Blockers(finish.Operation)
		if len(got) != 1 || s.Pending(got[0], step) != want || got[0].Why != "depends_on names time_sleep.job (main.tf:10)" {
			t.Errorf("at step %d: got %v, want %s", step, got, want)
		}
	}
}

func TestADeleteNamesTheLineThatOrdersIt(t *testing.T) {
	a := analysistest.Applying(t, "", "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" { input = terraform_data.a.id }", analysis.Options{Destroy: true})
	s := scheduled(t, a, schedule.Scenario{})
	got := s.Blockers(runNamed(t, s, "delete terraform_data.a").Operation)
	if len(got) != 1 || !strings.HasSuffix(got[0].Why, "input reads terraform_data.a.id (main.tf:2)") {
		t.Errorf("got %v", got)
	}
}

func TestAFailedReplacementStaysDown(t *testing.T) {
	node := func(generation string) string {
		return "resource \"terraform_data\" \"node\" {\ncount = 3\ntriggers_replace = " + generation + "\n}"
	}
	s := scheduled(t, analysistest.Applying(t, node("1"), node("2"), analysis.Options{}), schedule.Scenario{Fail: []string{"create terraform_data.node[1]"}})
	var got []string
	for _, outage := range s.Outages() {
		got = append(got, outage.Label+": "+outage.Words)
	}
	want := []string{"terraform_data.node[1]: down from 0s, and still at the end", "terraform_data.node[0,2]: down for ~0.2s, from 0s to ~0.2s"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if left := s.Aftermath(); len(left) != 1 || left[0].Fate != apply.Gone {
		t.Errorf("the aftermath is %v", left)
	}
}

func TestSecretKeysStayOutOfOperations(t *testing.T) {
	a := analysistest.Applying(t, "", `
variable "a" {
  default   = "q7"
  sensitive = true
}
variable "b" {
  default   = "hunter2-hunter2"
  sensitive = true
}
resource "terraform_data" "user" { for_each = toset([nonsensitive(var.a), nonsensitive(var.b)]) }`, analysis.Options{})
	want := []string{`create terraform_data.user["(sensitive)"]`, `create terraform_data.user["(sensitive 2)"]`}
	if got := scheduled(t, a, schedule.Scenario{}).IDs(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	_, err := schedule.Play(a, schedule.Scenario{Fail: []string{"create terraform_data.user"}})
	if err == nil || !strings.Contains(err.Error(), `the nearest is 'create terraform_data.user["(sensitive`) {
		t.Errorf("got %v", err)
	}
}

func TestACycleInTheApplyAloneIsAnError(t *testing.T) {
	stored := func(name, other string) string {
		return `{"mode": "managed", "type": "terraform_data", "name": "` + name + `", "provider": "provider[\"terraform.io/builtin/terraform\"]",
			"instances": [{"attributes": {"id": "1"}, "dependencies": ["terraform_data.` + other + `"]}]}`
	}
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{
		"after/main.tf": {Data: []byte(`locals {}`)},
		"state.json":    {Data: []byte(`{"version": 4, "serial": 1, "lineage": "x", "resources": [` + stored("a", "b") + "," + stored("b", "a") + `]}`)},
	}, "cycle")
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, analysis.Options{Before: analysis.NoBefore})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := schedule.Play(a, schedule.Scenario{}); err == nil || !strings.Contains(err.Error(), "delete terraform_data.a waits for delete terraform_data.b") {
		t.Errorf("got %v", err)
	}
}
