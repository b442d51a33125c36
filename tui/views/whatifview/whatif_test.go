package whatifview_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/loader/config"
	"planwalk/tui/shell"
	"planwalk/tui/tuitest"
	"planwalk/tui/views/inputsview"
)

const fleet = `
variable "image" { default = "v0" }
variable "size" {
  type    = number
  default = %d
}
resource "terraform_data" "node" {
  count            = var.size
  input            = { name = "node-${count.index}", zone = count.index %% 3 }
  triggers_replace = var.image
}
`

func TestWhatIfIsUndoneStepByStep(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, fmt.Sprintf(fleet, 2))).Presses("6").Types("v1").Sees(`var.image = "v1"`, "adds 2 to replace")
	h.Presses("j").Types("3").Sees(`var.image = "v1" · var.size = 3`, "adds 2 to replace, 1 to create")
	h.Presses("u").Sees("adds 2 to replace").SeesNo("var.size = 3").Presses("u").SeesNo("what-if", "u undo")
	if h.Analysis() != h.WhatIf.Opened() {
		t.Error("undoing everything did not bring the input back")
	}
}

func TestBadValueKeepsTheLastView(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, fmt.Sprintf(fleet, 2))).Presses("6", "j").Types("3")
	for value, reason := range map[string]string{"many": "a number is required", "-1": "whole number", "999999": "200,000 instances"} {
		good := h.Analysis()
		h.Types(value).Sees("Not taken", reason, "var.size = "+value).Presses("esc").SeesNo("Not taken")
		if h.Analysis() != good {
			t.Errorf("%s was taken", value)
		}
	}
	h.Presses("u").SeesNo("what-if")
}

func TestWhatIfIsComparedWithTheRealPlan(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "template-dir")).Sees("· plan").Presses("6").Types("7").Sees("· prediction", "alters 1 to replace")
	h.Presses("u", "D").Sees("destroy prediction", "to delete", "removes 2 to replace").Presses("w").Sees("in place of -/+")
	h.Presses("D").Sees("· plan", "Nothing is supposed")
}

func TestWhatIfKeepsWhatAPlanWasMadeWith(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "destroy-all")).Presses("D").Sees("· prediction", "removes 6 to delete")
	h.Presses("u").Sees("destroy plan")
	tuitest.Explore(t, tuitest.Recorded(t, "requested")).Presses("D").Sees("destroy · replace random_string.key")
}

func TestKeysPressedDuringAPredictionAddUp(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, fmt.Sprintf(fleet, 2))).Presses("G")
	h.Update(tea.KeyPressMsg{Code: 'r', Text: "r"})
	h.Presses("D").Sees("destroy · replace terraform_data.node[1]").Presses("u").Sees("adds 1 to replace").SeesNo("destroy ·")
}

func TestBlocksThatAreOffComeLastInWhatAnInputReaches(t *testing.T) {
	tuitest.Explore(t, tuitest.Predicted(t, `
variable "team" { default = "a" }
resource "terraform_data" "off" {
  count = 0
  input = var.team
}
resource "terraform_data" "on" { input = var.team }`)).Presses("6").Sees("Affects      terraform_data.on: input", "If turned on terraform_data.off")
}

func TestAMarkedInstanceMayBeEditedAway(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, fmt.Sprintf(fleet, 2))).Presses("G", "r", "6", "j").Types("1")
	h.Sees("replace terraform_data.node[1] (no longer configured)", "adds 1 to delete").SeesNo("Not taken")
	h.Presses("1", "/node[1]", "enter", "G", "r").SeesNo("no longer configured)").Presses("r").Sees("cannot be replaced")
	h.Presses("u", "u").Sees("adds 1 to replace")
}

// BenchmarkWhatIf runs from the edit to the finished frame. Its evaluator-share is the part spent predicting.
func BenchmarkWhatIf(b *testing.B) {
	for _, key := range []string{shell.ChangesKey, shell.InputsKey} {
		b.Run("view"+key, func(b *testing.B) {
			opened := tuitest.Predicted(b, fmt.Sprintf(fleet, 1000))
			h := tuitest.Explore(b, opened).Presses(key)
			edit := func(round int) analysis.Edit {
				return analysis.Edit{}.With(config.Assignment{Name: "image", Raw: "w" + strconv.Itoa(round)})
			}
			b.ResetTimer()
			for round := range b.N {
				h.Step(func() { h.WhatIf.Suppose(edit(round), nil) })
				for h.Working(shell.PredictingJob) || h.Working(inputsview.ReadingInputsJob) {
					h.Update(<-h.Calls)
				}
				b.StopTimer() // The causes are traced afterwards, behind the frame.
				h.Sees("adds 1000 to replace").Send(nil)
				b.StartTimer()
			}
			whole := b.Elapsed()
			b.StopTimer()
			start := time.Now()
			for round := range b.N {
				if _, err := opened.WhatIf(edit(round)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(time.Since(start))/float64(whole), "evaluator-share")
		})
	}
}

func TestACountAndAnArgumentAreEditedInMemory(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, "resource \"terraform_data\" \"a\" {\n  count = 2\n}\n"))
	h.Presses("E", "count", "enter", "backspace", "3", "enter", "w").Sees("terraform_data.a[2]").SeesNo("-/+")
	h.Presses("1", "E", "triggers_replace", "enter", "7", "enter").Sees("-/+2")
	h.Presses("u", "u", "w").Sees("Nothing is supposed yet")
}
