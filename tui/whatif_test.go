package tui

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/loader/config"
	"planwalk/tui/shell"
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

func (h *harness) types(value string) *harness {
	h.t.Helper()
	return h.presses("enter").send(tea.KeyPressMsg{Code: 'u', Mod: tea.ModCtrl}).presses(value, "enter")
}

func TestWhatIfIsUndoneStepByStep(t *testing.T) {
	h := explore(t, predicted(t, fmt.Sprintf(fleet, 2))).presses("6").types("v1").sees(`var.image = "v1"`, "adds 2 to replace")
	h.presses("j").types("3").sees(`var.image = "v1" · var.size = 3`, "adds 2 to replace, 1 to create")
	h.presses("u").sees("adds 2 to replace").seesNo("var.size = 3").presses("u").seesNo("what-if", "u undo")
	if h.Analysis() != h.WhatIf.Opened() {
		t.Error("undoing everything did not bring the input back")
	}
}

func TestBadValueKeepsTheLastView(t *testing.T) {
	h := explore(t, predicted(t, fmt.Sprintf(fleet, 2))).presses("6", "j").types("3")
	for value, reason := range map[string]string{"many": "a number is required", "-1": "whole number", "999999": "200,000 instances"} {
		good := h.Analysis()
		h.types(value).sees("Not taken", reason, "var.size = "+value).presses("esc").seesNo("Not taken")
		if h.Analysis() != good {
			t.Errorf("%s was taken", value)
		}
	}
	h.presses("u").seesNo("what-if")
}

func TestWhatIfIsComparedWithTheRealPlan(t *testing.T) {
	h := explore(t, recorded(t, "template-dir")).sees("· plan").presses("6").types("7").sees("· prediction", "alters 1 to replace")
	h.presses("u", "D").sees("destroy prediction", "to delete", "removes 2 to replace").presses("w").sees("in place of -/+")
	h.presses("D").sees("· plan", "Nothing is supposed")
}

func TestWhatIfKeepsWhatAPlanWasMadeWith(t *testing.T) {
	h := explore(t, recorded(t, "destroy-all")).presses("D").sees("· prediction", "removes 6 to delete")
	h.presses("u").sees("destroy plan")
	explore(t, recorded(t, "requested")).presses("D").sees("destroy · replace random_string.key")
}

func TestKeysPressedDuringAPredictionAddUp(t *testing.T) {
	h := explore(t, predicted(t, fmt.Sprintf(fleet, 2))).presses("G")
	h.Update(tea.KeyPressMsg{Code: 'r', Text: "r"})
	h.presses("D").sees("destroy · replace terraform_data.node[1]").presses("u").sees("adds 1 to replace").seesNo("destroy ·")
}

func TestBlocksThatAreOffComeLastInWhatAnInputReaches(t *testing.T) {
	explore(t, predicted(t, `
variable "team" { default = "a" }
resource "terraform_data" "off" {
  count = 0
  input = var.team
}
resource "terraform_data" "on" { input = var.team }`)).presses("6").sees("Affects      terraform_data.on: input", "If turned on terraform_data.off")
}

func TestAMarkedInstanceMayBeEditedAway(t *testing.T) {
	h := explore(t, predicted(t, fmt.Sprintf(fleet, 2))).presses("G", "r", "6", "j").types("1")
	h.sees("replace terraform_data.node[1] (no longer configured)", "adds 1 to delete").seesNo("Not taken")
	h.presses("1", "/node[1]", "enter", "G", "r").seesNo("no longer configured)").presses("r").sees("cannot be replaced")
	h.presses("u", "u").sees("adds 1 to replace")
}

// BenchmarkWhatIf runs from the edit to the finished frame. Its evaluator-share is the part spent predicting.
func BenchmarkWhatIf(b *testing.B) {
	for _, key := range []string{shell.ChangesKey, shell.InputsKey} {
		b.Run("view"+key, func(b *testing.B) {
			opened := predicted(b, fmt.Sprintf(fleet, 1000))
			h := explore(b, opened).presses(key)
			edit := func(round int) analysis.Edit {
				return analysis.Edit{}.With(config.Assignment{Name: "image", Raw: "w" + strconv.Itoa(round)})
			}
			b.ResetTimer()
			for round := range b.N {
				h.Step(func() { h.WhatIf.Suppose(edit(round), nil) })
				for h.Working(shell.PredictingJob) || h.Working(inputsview.ReadingInputsJob) {
					h.Update(<-h.calls)
				}
				b.StopTimer() // The causes are traced afterwards, behind the frame.
				h.sees("adds 1000 to replace").send(nil)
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
	h := explore(t, predicted(t, "resource \"terraform_data\" \"a\" {\n  count = 2\n}\n"))
	h.presses("E", "count", "enter", "backspace", "3", "enter", "w").sees("terraform_data.a[2]").seesNo("-/+")
	h.presses("1", "E", "triggers_replace", "enter", "7", "enter").sees("-/+2")
	h.presses("u", "u", "w").sees("Nothing is supposed yet")
}
