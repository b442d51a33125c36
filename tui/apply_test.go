package tui

import (
	"math/rand/v2"
	"strings"
	"testing"

	"planwalk/tui/shell"
)

func TestSteppingBackUndoesSteppingForward(t *testing.T) {
	h := explore(t, recorded(t, "provisioners")).presses(shell.ApplyKey)
	var frames []string
	for range h.Playback.Current().Events {
		frames = append(frames, h.text())
		h.presses("n")
	}
	for step := len(frames) - 1; step >= 0; step-- {
		if h.presses("p"); h.text() != frames[step] {
			t.Fatalf("step %d was\n%s\nand is now\n%s", step, frames[step], h.text())
		}
	}
}

func TestApplySurvivesAnyKeysAtAnySize(t *testing.T) {
	keys := strings.Fields("j k g G h l n p 0 $ x X + - s f tab enter space")
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"provisioners", "cluster-image", "deposed", "odd-keys", "module-instances", "no-changes"} {
		h := explore(t, recorded(t, name)).presses(shell.ApplyKey)
		for range 40 {
			h.resize(random.IntN(130), random.IntN(40))
			for range 5 {
				h.presses(keys[random.IntN(len(keys))])
			}
			if schedule := h.Playback.Current(); schedule != nil && (h.Playback.Step() > len(schedule.Events) || h.Playback.Clock() > schedule.Total) {
				t.Fatalf("%s: the clock is past the end", name)
			}
		}
	}
}

func TestApplySaysWhyItIsEmpty(t *testing.T) {
	explore(t, recorded(t, "no-changes")).presses(shell.ApplyKey).sees("There is nothing to apply")
	explore(t, recorded(t, "timing")).presses(shell.ApplyKey, "/zzz").sees("Nothing matches")
	loop := "resource \"terraform_data\" \"a\" { input = terraform_data.b.id }\nresource \"terraform_data\" \"b\" { input = terraform_data.a.id }"
	explore(t, predicted(t, loop)).presses(shell.ApplyKey).sees("The configuration has a cycle")
}

func TestApplyPointsToItsNotices(t *testing.T) {
	h := explore(t, recorded(t, "timing")).resize(80, 24)
	h.Options.Scenario.Fail = []string{"time_sleep.gat"}
	h.presses(shell.ApplyKey).sees("! 1 notice: press s").presses("s").sees("the nearest is", "nothing fails here")
}

// BenchmarkApplyStepIn50000Operations steps with the row selected that waits for all the others.
func BenchmarkApplyStepIn50000Operations(b *testing.B) {
	h := explore(b, predicted(b, `
resource "terraform_data" "many" { count = 50000 }
resource "terraform_data" "last" { depends_on = [terraform_data.many] }`)).presses(shell.ApplyKey, "glG")
	for b.Loop() {
		h.presses("n")
	}
}

func TestWhatRunsFirstMayStartWithAProvisioner(t *testing.T) {
	demo(t, "lifecycle").presses("5").sees("Runs first: delete null_resource.dns")
}
