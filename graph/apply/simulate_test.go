package apply

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestSleepsTakeWhatTheirArgumentsSay(t *testing.T) {
	timeline := Simulate(recorded(t, "timing"), Options{Parallelism: 3})
	expect(t, fmt.Sprint(timeline.Total, timeline.Guessed, len(timeline.CriticalPath)), "12s false 5")
	expect(t, timeline.Curve(), "[{1 30s} {2 18s} {3 12s} {5 9s} {10 6s}]")
}

func TestLogPredictsItsOwnApply(t *testing.T) {
	order, log := recorded(t, "timing"), recordedLog("timing")
	replay, simulated := Replay(order, log), Simulate(order, Options{Parallelism: 3, Durations: NewDurations(log)})
	if (simulated.Total - replay.Total).Abs() > replay.Total/50 {
		t.Errorf("predicts %s, took %s", simulated.Total, replay.Total)
	}
	expect(t, fmt.Sprint(replay.Parallelism, replay.Notices, simulated.Notices, simulated.Runs[0].Segments[0].Source), "3 [] [] as logged for this instance")
}

func TestDurationsFallBackInTurn(t *testing.T) {
	order := Build(nil, planned("create aws_vpc.a[0]", "create aws_vpc.a[1]", "create aws_vpc.b", "create aws_nat_gateway.c", "create x_r.d"), nil)
	durations := NewDurations(textLog("aws_vpc.a[0]: Creation complete after 7s\naws_vpc.other: Creation complete after 9s"))
	timeline := Simulate(order, Options{Durations: durations})
	want := []estimate{{7 * time.Second, FromInstanceLog}, {7 * time.Second, FromBlockLog}, {8 * time.Second, FromTypeLog}, {100 * time.Second, FromTable}, {2 * time.Second, FromDefault}}
	for i, run := range timeline.Runs {
		expect(t, estimate{run.End - run.Start, run.Segments[0].Source}, fmt.Sprint(want[i]))
	}
	for _, part := range []string{"apply.log is cut short", "time 1 of this plan's 5 operations"} {
		expect(t, strings.Contains(fmt.Sprint(timeline.Notices), part), "true")
	}
}

func TestSlackAndTheCostOfDependsOn(t *testing.T) {
	order := Build(configured(`resource "aws_vpc" "a" {}
resource "aws_nat_gateway" "b" {}
resource "aws_instance" "c" {
  vpc        = aws_vpc.a.id
  depends_on = [aws_nat_gateway.b]
}`), planned("create aws_vpc.a", "create aws_nat_gateway.b", "create aws_instance.c"), nil)
	timeline := Simulate(order, Options{})
	expect(t, ids(timeline.CriticalPath), "create aws_nat_gateway.b, create aws_instance.c")
	expect(t, timeline.Runs[0].Slack, "1m30s")
	cost := timeline.DependsOnCosts()[0]
	expect(t, fmt.Sprint(cost.Edge.Explain(), " ", cost.Time), "depends_on names aws_nat_gateway.b (main.tf:5) 30s")
}

func TestFailureSkipsWhatTheRealOneDid(t *testing.T) {
	order := recorded(t, "provisioner-failure")
	simulated := Simulate(order, Options{Fail: []Failure{must(order.Failure("terraform_data.migrate:1"))}})
	replay := Replay(order, recordedLog("provisioner-failure"))
	for i, run := range replay.Runs {
		expect(t, fmt.Sprint(simulated.Runs[i].Status, simulated.Runs[i].StoppedBy), fmt.Sprint(run.Status, run.StoppedBy))
	}
	expect(t, fates(simulated), "not created, not created, tainted")
	expect(t, fates(replay), fates(simulated))
}

func fates(timeline *Timeline) string {
	var all []string
	for _, leftover := range timeline.Leftovers() {
		all = append(all, leftover.Fate.String())
	}
	return strings.Join(all, ", ")
}

const provisioned = `resource "aws_instance" "a" {
  provisioner "local-exec" { on_failure = continue }
  provisioner "file" {}
  provisioner "local-exec" { when = destroy }
}`

func TestWhatAFailureLeaves(t *testing.T) {
	for _, c := range []struct{ actions, fail, fate, windows string }{
		{"create", "create aws_instance.a", "not created", ""},
		{"delete,create", "create aws_instance.a:1", "", "down 2s-1m21s"},
		{"delete,create", "create aws_instance.a:2", "tainted", "down 2s-1m21s open"},
		{"delete,create", "create aws_instance.a", "gone", "down 2s-1m17s open"},
		{"delete,create", "delete aws_instance.a:3", "unchanged", ""},
		{"create,delete", "create aws_instance.a:1", "", "both 34s-1m19s"},
		{"create,delete", "create aws_instance.a:2", "tainted and deposed", ""},
		{"create,delete", "create aws_instance.a", "unchanged", ""},
		{"create,delete", "delete aws_instance.a", "deposed", "both 34s-1m19s open"},
	} {
		t.Run(c.actions+" "+c.fail, func(t *testing.T) {
			order := Build(configured(provisioned), planned(c.actions+" aws_instance.a"), nil)
			timeline := Simulate(order, Options{Fail: []Failure{must(order.Failure(c.fail))}})
			expect(t, fates(timeline), c.fate)
			windows := ""
			for _, w := range timeline.Windows() {
				windows += fmt.Sprintf("%s %s-%s%s", map[bool]string{false: "down", true: "both"}[w.Overlap], w.Start, w.End, map[bool]string{true: " open"}[w.Open])
			}
			expect(t, windows, c.windows)
		})
	}
}

func TestBadFailTargets(t *testing.T) {
	order := Build(configured(provisioned), planned("delete,create aws_instance.a", "create aws_vpc.main"), nil)
	for text, want := range map[string]string{
		"aws_vpc.mian":            `no operation "aws_vpc.mian" to fail; the nearest is 'create aws_vpc.main'`,
		"update aws_vpc.main":     `no operation "update aws_vpc.main" to fail; the nearest is 'create aws_vpc.main'`,
		"aws_instance.a":          "aws_instance.a is replaced: name one half, 'delete aws_instance.a' or 'create aws_instance.a'",
		"create aws_instance.a:4": "create aws_instance.a has no provisioner 4: it has 3 provisioners",
		"create aws_instance.a:3": "provisioner 3 of create aws_instance.a cannot fail: it is skipped because it has when = destroy",
	} {
		_, err := order.Failure(text)
		expect(t, err, want)
	}
}

func TestReplayOfAShortLogFromAnotherPlan(t *testing.T) {
	order := Build(nil, planned("create x_r.a", "create x_r.b"), nil)
	timeline := Replay(order, textLog("x_r.c: Creating...\nx_r.c: Creation complete after 4s\nx_r.a: Creating...\nx_r.a: Still creating... [10s elapsed]"))
	var lines []string
	for _, run := range timeline.Runs {
		lines = append(lines, fmt.Sprint(run.ID, " ", run.Start, run.End, run.Status))
	}
	expect(t, strings.Join(lines, ", "), "create x_r.a 4s 14s unknown, create x_r.b 14s 14s unknown, create x_r.c 0s 4s done")
	expect(t, fmt.Sprint(len(timeline.Notices), len(timeline.Leftovers())), "3 0")
	expect(t, timeline.Runs[0].StatusAfter(timeline.StepAt(5*time.Second)), "running")
}
