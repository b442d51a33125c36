//go:build unix

package e2e

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func applyOf(name string, flags ...string) launch {
	l := planOf(name)
	l.args = append(l.args, flags...)
	return l
}

func TestPlaysAndStepsThroughAnApply(t *testing.T) {
	atBothSizes(t, applyOf("cluster-image"), func(u *user) {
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
	atBothSizes(t, applyOf("timing", "-parallelism=3"), func(u *user) {
		u.sees("Resources").presses("5").sees("of 0:12.0 · parallelism 3").
			presses("-").sees("of 0:18.0 · parallelism 2").
			presses("+", "+").sees("parallelism 4").
			presses("s").sees("Critical path").presses("G").sees("would end 2s sooner")
	})
}

func TestFailsAProvisioner(t *testing.T) {
	atBothSizes(t, applyOf("provisioner-failure"), func(u *user) {
		u.sees("Resources").presses("5").sees("1 local-exec").clicks("1 local-exec").sees("exit 1").
			presses("x").sees("1 failed", "is tainted").
			clicks("app ×2").sees("Skipped, because create terraform_data.migrate fails").
			presses("X").seesNo("failed").sees("6 done")
	})
}

func TestReplaysALog(t *testing.T) {
	atBothSizes(t, applyOf("provisioner-failure", "--replay", "apply.jsonl"), func(u *user) {
		u.sees("as recorded").presses("$").sees("1 failed, 2 skipped").seesNo("x fail").
			presses("s").sees("What the failure leaves", "tainted")
	})
}

func runSimulate(l launch) (string, error) {
	cmd := exec.Command(binary, append([]string{"simulate"}, l.args...)...)
	cmd.Dir = l.dir
	var problems strings.Builder
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return problems.String(), err
	}
	return string(out), nil
}

func TestSimulatePrints(t *testing.T) {
	for _, c := range []struct {
		launch
		fails bool
		want  []string
	}{
		{applyOf("timing", "--parallelism", "3"), false, []string{
			"11 operations in 12s · parallelism 3 · one possible schedule", "time_sleep.job ×9", "12s  ◀ this schedule",
			"depends_on names time_sleep.job (main.tf:13). Without it, the apply would end 1s sooner.",
		}},
		{applyOf("cluster-image", "--format", "markdown"), false, []string{"#### Downtime", "aws_instance.node[0..2]  down for ~1m15s"}},
		{applyOf("provisioners", "--fail", "create terraform_data.replaced:3"), false, []string{"but goes on: on_failure = continue", "echo leave 1"}},
		{applyOf("provisioner-failure", "--fail", "terraform_data.migrate:1", "--fail", "terraform_data.app[0]"), false, []string{
			"1 failed, 2 skipped", "but is tainted", "create terraform_data.app[0] does not get as far as its --fail",
		}},
		{applyOf("timing", "--fail", "create time_sleep.gat"), true, []string{"the nearest is 'create time_sleep.gate'"}},
		{applyOf("timing", "--parallelism", "0"), true, []string{"1 or more"}},
		{applyOf("timing", "--durations", "absent.log"), true, []string{"absent.log"}},
		{applyOf("timing", "--replay", "apply.jsonl", "--parallelism", "2"), true, []string{"pass its log as --durations"}},
	} {
		out, err := runSimulate(c.launch)
		if (err != nil) != c.fails || slices.ContainsFunc(c.want, func(text string) bool { return !strings.Contains(out, text) }) {
			t.Errorf("%q gives %v, and should show %q:\n%s", c.args, err, c.want, out)
		}
	}
}

func TestSimulateAsJSON(t *testing.T) {
	out, err := runSimulate(applyOf("timing", "--parallelism", "3", "--format", "json"))
	var got struct {
		Seconds      float64
		CriticalPath []string `json:"critical_path"`
		Operations   []struct {
			ID     string
			Source string `json:"duration_source"`
		}
	}
	if err != nil || json.Unmarshal([]byte(out), &got) != nil || strings.Contains(out, "null") {
		t.Fatalf("%v:\n%s", err, out)
	}
	if got.Seconds != 12 || len(got.CriticalPath) != 5 || got.Operations[0].ID != "create time_sleep.finish" || got.Operations[0].Source != "argument" {
		t.Errorf("got %+v", got)
	}
}
