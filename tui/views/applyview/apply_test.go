package applyview_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"planwalk/tui/shell"
	"planwalk/tui/tuitest"
)

func TestSteppingBackUndoesSteppingForward(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "provisioners")).Presses(shell.ApplyKey)
	var frames []string
	for range h.Playback.Current().Events {
		frames = append(frames, h.Text())
		h.Presses("n")
	}
	for step := len(frames) - 1; step >= 0; step-- {
		if h.Presses("p"); h.Text() != frames[step] {
			t.Fatalf("step %d was\n%s\nand is now\n%s", step, frames[step], h.Text())
		}
	}
}

func TestApplySurvivesAnyKeysAtAnySize(t *testing.T) {
	keys := strings.Fields("j k g G h l n p 0 $ x X + - s f tab enter space")
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"provisioners", "cluster-image", "deposed", "odd-keys", "module-instances", "no-changes"} {
		h := tuitest.Explore(t, tuitest.Recorded(t, name)).Presses(shell.ApplyKey)
		for range 40 {
			h.Resize(random.IntN(130), random.IntN(40))
			for range 5 {
				h.Presses(keys[random.IntN(len(keys))])
			}
			if schedule := h.Playback.Current(); schedule != nil && (h.Playback.Step() > len(schedule.Events) || h.Playback.Clock() > schedule.Total) {
				t.Fatalf("%s: the clock is past the end", name)
			}
		}
	}
}

func TestApplySaysWhyItIsEmpty(t *testing.T) {
	tuitest.Explore(t, tuitest.Recorded(t, "no-changes")).Presses(shell.ApplyKey).Sees("There is nothing to apply")
	tuitest.Explore(t, tuitest.Recorded(t, "timing")).Presses(shell.ApplyKey, "/zzz").Sees("Nothing matches")
	loop := "resource \"terraform_data\" \"a\" { input = terraform_data.b.id }\nresource \"terraform_data\" \"b\" { input = terraform_data.a.id }"
	tuitest.Explore(t, tuitest.Predicted(t, loop)).Presses(shell.ApplyKey).Sees("The configuration has a cycle")
}

func TestApplyPointsToItsNotices(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "timing")).Resize(80, 24)
	h.Options.Scenario.Fail = []string{"time_sleep.gat"}
	h.Presses(shell.ApplyKey).Sees("! 1 notice: press s").Presses("s").Sees("the nearest is", "nothing fails here")
}

// BenchmarkApplyStepIn50000Operations steps with the row selected that waits for all the others.
func BenchmarkApplyStepIn50000Operations(b *testing.B) {
	h := tuitest.Explore(b, tuitest.Predicted(b, `
resource "terraform_data" "many" { count = 50000 }
resource "terraform_data" "last" { depends_on = [terraform_data.many] }`)).Presses(shell.ApplyKey, "glG")
	for b.Loop() {
		h.Presses("n")
	}
}

func TestWhatRunsFirstMayStartWithAProvisioner(t *testing.T) {
	tuitest.Demo(t, "lifecycle").Presses("5").Sees("Runs first: delete null_resource.dns")
}
