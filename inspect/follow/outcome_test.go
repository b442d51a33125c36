package follow

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/inspect/schedule"
)

func TestOnlyTerraformsOwnWordsDecideTheOutcome(t *testing.T) {
	const (
		start    = "terraform_data.a: Creating...\n"
		done     = start + "terraform_data.a: Creation complete after 0s [id=1]\n"
		complete = "\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.\n"
		outputs  = done + complete + "\nOutputs:\n\n"
		failure  = "\nError: Resource postcondition failed\n\n  on main.tf line 3, in resource \"terraform_data\" \"a\":\n"
	)
	a := analysistest.Applying(t, "", `resource "terraform_data" "a" {}`, analysis.Options{})
	for _, c := range []struct {
		log  string
		want schedule.Outcome
	}{
		{outputs + "a = <<EOT\nError: expired\nsee EOT\nError: again\nx.y: Creating...\nEOT\n", schedule.Complete},
		{outputs + "a = <<EOT_\nEOT\nError: expired\nEOT_\n", schedule.Complete},
		{outputs + "a = [\n  \"on: Error: x\",\n  <<-EOT\n  Error: y\n  EOT,\n]\n", schedule.Complete},
		{outputs + "a = <<EOT\nx\nEOT\nError: Failed to release the lock\n", schedule.Failed},
		{done + "Warning: Old\n\n  on main.tf line 2:\n   2:   input = <<EOT\n" + complete, schedule.Complete},
		{done + complete + "╷\n│ Warning: Old\n│ \n│ Error: quoted\n╵\n", schedule.Complete},
		{start + `terraform_data.a (local-exec): {"@level":"error","@timestamp":"2026-01-01T00:00:00Z"}` + "\n", schedule.EndedEarly},
		{"      + input = <<-EOT\n            Apply complete! Resources: 1 added.\n        EOT\n" + done, schedule.EndedEarly},
		{"      + input = \"Apply complete! Resources: 1 added.\"\n" + done, schedule.EndedEarly},
		{start + "Error: local-exec provisioner error\n\nOutput: starting\n" + complete, schedule.Failed},
		{done + failure + complete, schedule.Failed},
		{start + failure + done + complete, schedule.Complete},
		{complete, schedule.OfAnotherPlan},
		{strings.ReplaceAll(done, ".a:", ".b:") + done + complete, schedule.OfAnotherPlan},
		{"data.x.y: Reading...\ndata.x.y: Read complete after 0s\n" + done + complete, schedule.Complete},
	} {
		for _, prefix := range []string{"", "2026-03-02T10:15:42.1234567Z ", "10:15:42.123 STDOUT tofu: ", "\x1b_bk;t=1772446542123\x07"} {
			f := New(a, "log", schedule.Scenario{})
			for line := range strings.Lines(c.log) {
				f.Read(prefix + line)
			}
			f.Close()
			if got := f.Scenario().Progress.Outcome; got != c.want {
				t.Errorf("behind %q: got %s, want %s, for\n%s", prefix, got, c.want, c.log)
			}
		}
	}
}

func TestAPipeIsReadToItsEndThoughNobodyTakesIt(t *testing.T) {
	log := strings.Repeat("a line\n", 10_000)
	pipe := Drain(iotest.OneByteReader(strings.NewReader(log)))
	<-pipe.Ended
	if got, err := io.ReadAll(pipe); string(got) != log || err != nil {
		t.Errorf("got %d of %d bytes, %v", len(got), len(log), err)
	}
	source := strings.NewReader(log)
	pipe = drain(iotest.OneByteReader(source), 100, time.Millisecond)
	<-pipe.Ended
	if _, err := io.ReadAll(pipe); source.Len() > 0 || !errors.Is(err, errBacklog) {
		t.Errorf("past the backlog, %d bytes are unread, and the reader gets %v", source.Len(), err)
	}
}
