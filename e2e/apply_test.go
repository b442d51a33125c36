//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestPlaysAndStepsThroughAnApply(t *testing.T) {
	atBothSizes(t, planOf("cluster-image"), func(u *user) {
		u.sees("Resources").presses("G").sees("Provisioners that run again:  1 file, 2 remote-exec").
			presses("5").sees("0:00 of ~1:47", "one possible schedule", "aws_instance.node ×3").
			presses("g", "j", "j", "j").sees("Waits for create aws_instance.node[0..2]", "triggers.members reads aws_instance.node (main.tf:18)").
			presses("n").sees("Event 1 of 18: delete null_resource.join starts").
			presses("n", "n", "p").sees("Event 2 of 18").
			presses("G").sees("form-ring /etc/ring/peers", "host = «aws_instance.node[0].public_ip»").
			presses(" ").sees("space pause", "3 running").presses(" ").sees("space play").
			presses("$").sees("1:47 of ~1:47", "8 done").
			presses("g", "j", "l").sees("[2]")
	})
}

func TestChangesParallelism(t *testing.T) {
	atBothSizes(t, planOf("timing", "-parallelism=3"), func(u *user) {
		u.sees("Resources").presses("5").sees("of 0:12.0 · parallelism 3").
			presses("-").sees("of 0:18.0 · parallelism 2").
			presses("+", "+").sees("parallelism 4").
			presses("s").sees("Critical path").presses("G").sees("would end 2s sooner")
	})
}

func TestFailsAProvisioner(t *testing.T) {
	atBothSizes(t, planOf("provisioner-failure"), func(u *user) {
		u.sees("Resources").presses("5").sees("1 local-exec").clicks("1 local-exec").sees("exit 1").
			presses("x").sees("1 failed", "is tainted").
			clicks("app ×2").sees("Skipped, because create terraform_data.migrate fails").
			presses("X").seesNo("failed").sees("6 done")
	})
}

func TestReplaysALog(t *testing.T) {
	atBothSizes(t, planOf("provisioner-failure", "--replay", "apply.jsonl"), func(u *user) {
		u.sees("as recorded").presses("$").sees("1 failed, 2 skipped").seesNo("x fail").
			presses("s").sees("What the failure leaves", "tainted")
	})
}

func simulation(name string, flags ...string) launch {
	l := planOf(name, flags...)
	l.args = append([]string{"simulate"}, l.args...)
	return l
}

func TestSimulatePrints(t *testing.T) {
	for _, c := range []struct {
		launch
		code int
		want []string
	}{
		{simulation("timing", "--parallelism", "3"), 0, []string{
			"11 operations in 12s · parallelism 3 · one possible schedule", "time_sleep.job ×9", "12s  ◀ this schedule",
			"depends_on names time_sleep.job (main.tf:13). Without it, the apply would end 1s sooner.",
		}},
		{simulation("cluster-image", "--format", "markdown"), 0, []string{"#### Downtime", "aws_instance.node[0..2]  down for ~1m15s"}},
		{simulation("provisioners", "--fail", "create terraform_data.replaced:3"), 0, []string{"but goes on: on_failure = continue", "echo leave 1"}},
		{simulation("provisioner-failure", "--fail", "terraform_data.migrate:1", "--fail", "terraform_data.app[0]"), 0, []string{
			"1 failed, 2 skipped", "but is tainted", "create terraform_data.app[0] does not get as far as its --fail",
		}},
		{simulation("timing", "--fail", "create time_sleep.gat"), 1, []string{"the nearest is 'create time_sleep.gate'"}},
		{simulation("timing", "--parallelism", "0"), 1, []string{"1 or more"}},
		{simulation("timing", "--durations", "absent.log"), 1, []string{"absent.log"}},
		{simulation("timing", "--replay", "apply.jsonl", "--parallelism", "2"), 1, []string{"pass its log as --durations"}},
	} {
		execute(t, c.launch).says(c.code, c.want...)
	}
}

func TestSimulateAsJSON(t *testing.T) {
	done := execute(t, simulation("timing", "--parallelism", "3", "--format", "json")).says(0)
	var got struct {
		Seconds      float64
		CriticalPath []string `json:"critical_path"`
		Operations   []struct {
			ID     string
			Source string `json:"duration_source"`
		}
	}
	if done.decode(&got); strings.Contains(done.stdout, "null") {
		t.Errorf("a null in\n%s", done.stdout)
	}
	if got.Seconds != 12 || len(got.CriticalPath) != 5 || got.Operations[0].ID != "create time_sleep.finish" || got.Operations[0].Source != "argument" {
		t.Errorf("got %+v", got)
	}
}
