package shell_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/tui/shell"
	"planwalk/tui/tuitest"
	"planwalk/tui/views/graphview"
	"planwalk/tui/widget"
)

func TestEveryViewFitsAnySize(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "odd-keys"))
	for _, tab := range h.Tabs {
		for _, size := range [][2]int{{1, 1}, {2, 9}, {9, 2}, {13, 7}, {40, 12}, {80, 24}, {100, 4}} {
			h.Resize(size[0], size[1]).Presses(tab.Key)
			for _, key := range []string{"j", "tab", "G", "?", "j", "esc", "g"} {
				lines := strings.Split(h.Presses(key).Frame, "\n")
				if len(lines) != size[1] || slices.ContainsFunc(lines, func(line string) bool { return display.Width(line) != size[0] }) {
					t.Fatalf("%s does not fill %v:\n%s", tab.Name, size, h.Text())
				}
			}
		}
	}
}

func TestEveryRecordedPlanCanBeWalked(t *testing.T) {
	plans, _ := filepath.Glob(tuitest.Path("testdata/cases/*/plan.json"))
	if len(plans) == 0 {
		t.Fatal("no cases")
	}
	for _, plan := range plans {
		h := tuitest.Explore(t, tuitest.Recorded(t, filepath.Base(filepath.Dir(plan)))).Resize(80, 24)
		for _, key := range "jjsjsajGlj4nnnnpG" {
			h.Presses(string(key)).SeesNo("old-walrus-4471", "new-heron-9035")
		}
	}
}

func TestEscGoesBackTheWayYouCame(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "cluster-image")).Presses("j", "4", "n", "1").Sees("aws_instance.node[2]")
	h.Presses("esc").Sees("Repeated blocks").Presses("esc").Sees("Resources", "aws_instance.node[1]").SeesNo("esc back")
}

func TestFilterCyclesThroughTheActionsPresent(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "count-shift"))
	h.Presses("f").Sees("only replace").SeesNo("[3]")
	h.Presses("f").Sees("only delete", "null_resource.queue[3]")
	h.Presses("f").SeesNo("only ")
}

func TestSwapKeepsTheSelection(t *testing.T) {
	const blocks = `resource "terraform_data" "b" { count = %d }`
	h := tuitest.Explore(t, tuitest.Predicted(t, fmt.Sprintf(blocks, 3))).Presses("jj").Sees("terraform_data.b[2]")
	next := tuitest.Predicted(t, `resource "terraform_data" "a" {}`+"\n"+fmt.Sprintf(blocks, 40))
	h.Swap(next)
	h.Send(nil).Sees("41 to create", "terraform_data.b[2]")
}

func TestSidePanelStaysBesideEveryView(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "cluster-image"))
	h.Side = &shell.SidePanel{Title: display.Lit("Lesson")}
	h.Side.Text.Set(func(width int) []widget.Line { return widget.Plain.Wrap(display.Lit("Look at the image."), width) })
	h.Presses("4").Sees("Look at the image.", "Repeated blocks").Resize(80, 24).Presses("1").Sees("Look at the image.", "Resources")
}

func TestCancelledWorkIsDropped(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "cluster-image"))
	h.Background("Slow", func(ctx context.Context, _ func(string)) func() {
		<-ctx.Done()
		return func() { t.Error("the result was used") }
	})
	for !strings.Contains(h.Text(), "esc cancel") {
		h.Update(<-h.Calls)
	}
	h.Sees("Slow…").Presses("esc").SeesNo("Slow…")
	go func() { h.Workers.Wait(); h.Calls <- nil }()
	for call := <-h.Calls; call != nil; call = <-h.Calls {
		h.Update(call)
	}
}

func TestAViewThatCrashesSaysSoWithoutSecretsAndTheRestLivesOn(t *testing.T) {
	for name, crash := range map[string]func(*shell.Shell){
		"view": func(*shell.Shell) { panic("new-heron-9035") },
		"work": func(s *shell.Shell) {
			s.Background("Work", func(context.Context, func(string)) func() { panic("new-heron-9035") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := tuitest.Explore(t, tuitest.Recorded(t, "sensitive"))
			h.Step(func() { crash(h.Shell) })
			for !strings.Contains(h.Text(), "This view has failed") {
				h.Update(<-h.Calls)
			}
			h.Sees("report").SeesNo("new-heron").Presses("4").SeesNo("has failed").Presses("1", "enter").Sees("Resources")
			if h.Err != nil {
				t.Error(h.Err)
			}
		})
	}
}

func TestProblemsShowTheirSource(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, "resource \"terraform_data\" \"a\" {\n  input = var.absent\n}\n")).Sees("! 1 error")
	h.Presses("!").Sees("main.tf:2", "input = var.absent").Presses("e").Sees("is not on disk")
}

func TestAnErrorIsAboveEveryView(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, `resource "terraform_data" "a" { input = var.absent }`))
	for _, key := range "1234567" {
		h.Presses(string(key)).Sees("✗ main.tf:1: Reference to undeclared")
	}
}

func TestTabsKeepTheirNames(t *testing.T) {
	a := tuitest.Recorded(t, "cluster-image")
	a.Name = "plan.json"
	h := tuitest.Explore(t, a)
	for width, headerRows := range map[int]int{80: 2, 90: 2, 100: 1, 160: 1} {
		rows := strings.Split(h.Resize(width, 24).Text(), "\n")
		header := strings.Join(strings.Fields(strings.Join(rows[:headerRows], " ")), " ")
		counts := "4 to replace"
		if width == 100 { // Here the signs save the header a row.
			counts = "-/+4"
		}
		want := "plan.json · plan " + counts + " 1 Changes 2 Why 3 Graph 4 Expand 5 Apply 6 Inputs 7 Templates = Console"
		if !strings.HasSuffix(header, want) || !strings.Contains(rows[headerRows], "Resources") {
			t.Errorf("at %d:\n%s", width, h.Text())
		}
	}
}

func TestHelpListsEscAndFilterOnce(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "cluster-image")).Resize(80, 100)
	for _, tab := range h.Tabs {
		if h.Presses(tab.Key); tab.Key == shell.ConsoleKey {
			h.Presses("esc") // It opens at its prompt.
		}
		help, filters := h.Presses("?").Text(), 0
		help = help[strings.Index(help, "Marks in this view")+1:] // What to try comes first, and may name either key.
		if tab.Filters {
			filters = 1
		}
		if strings.Count(help, "┃   esc ") != 1 || strings.Count(help, "┃   f ") != filters {
			t.Errorf("%s:\n%s", tab.Name, help)
		}
		h.Presses("esc")
	}
}

func TestNoViewWaitsForTheEvaluator(t *testing.T) {
	a := tuitest.Predicted(t, `
resource "terraform_data" "a" {
  count = 200
  input = count.index
  provisioner "local-exec" { command = "echo ${count.index}" }
}
resource "terraform_data" "none" { count = 0 }`)
	h := tuitest.Explore(t, a).Presses("4", "5", "1")
	watchdog := time.AfterFunc(time.Minute, func() { panic("a view is waiting for the evaluator") })
	defer watchdog.Stop()
	a.Evaluate(func(*eval.Snapshot) {
		for _, key := range "2j3tj5jl6j7j4nGk" {
			h.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	})
	h.Send(nil).Presses("tab", "tab", "tab", "G").Sees("input = 199").Presses("5").Sees("echo 199")
}

func TestALargeGraphIsLaidOutInTheBackground(t *testing.T) {
	var blocks strings.Builder
	for i := range graphview.LargeGraph + 1 {
		fmt.Fprintf(&blocks, "resource \"terraform_data\" \"n%d\" {}\n", i)
	}
	h := tuitest.Explore(t, tuitest.Predicted(t, blocks.String())).Presses("3")
	h.Update(tea.KeyPressMsg{Code: 'a', Text: "a"})
	h.Sees("not laid out yet").Send(nil).Sees("│ + terraform_data.n1 │")
}

func TestEditorCommand(t *testing.T) {
	for setting, want := range map[string]string{
		"vim":                   "vim|+7|/a b.tf",
		"code --wait":           "code|--wait|--goto|/a b.tf:7",
		`"/my apps/subl" -w`:    "/my apps/subl|-w|/a b.tf:7",
		`emacsclient -a '' -nw`: "emacsclient|-a||-nw|+7|/a b.tf",
		`/my\ apps/nano`:        "/my apps/nano|+7|/a b.tf",
		" ":                     "",
	} {
		if got := strings.Join(shell.EditorCommand(setting, "/a b.tf", 7), "|"); got != want {
			t.Errorf("%s: got %s, want %s", setting, got, want)
		}
	}
}

func manyInstances(b *testing.B, count int) *tuitest.Harness {
	return tuitest.Explore(b, tuitest.Predicted(b, fmt.Sprintf("resource \"terraform_data\" \"a\" {\n  count = %d\n  input = \"n${count.index}\"\n}\n", count)))
}

func BenchmarkKeyPressIn20000Rows(b *testing.B) {
	h := manyInstances(b, 20_000)
	for _, bench := range []struct{ name, before, keys string }{
		{"move", "1", "jk"}, {"fold", "g", "hl"}, {"expand", "4", "np"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			h.Presses(bench.before)
			for i := 0; b.Loop(); i++ {
				h.Presses(bench.keys[i%2 : i%2+1])
			}
		})
	}
	b.Run("search", func(b *testing.B) {
		h.Presses("1/dat")
		for i := 0; b.Loop(); i++ {
			h.Presses([]string{"a", "backspace"}[i%2])
		}
		h.Presses("esc")
	})
}

func TestThePaletteFindsActionsAndAddresses(t *testing.T) {
	h := tuitest.Demo(t, "network").Presses(":", "secgroup", "enter").Sees("╭ aws_security_group.web")
	h.Presses(":", "suppose a destroy", "enter").Sees("prediction", "8 to delete")
}

func TestTheFooterNamesSixKeysAtMost(t *testing.T) {
	h := tuitest.Demo(t, "network").Resize(200, 48)
	for _, key := range []string{"1", "2", "3", "4", "5", "6", "7", "<"} {
		lines := strings.Split(strings.TrimRight(h.Presses(key).Text(), " \n"), "\n")
		if hints := strings.Split(strings.TrimSpace(lines[len(lines)-1]), "  "); len(hints) > 6 || !slices.Contains(hints, "? help") {
			t.Errorf("view %s has %q", key, hints)
		}
	}
}

func TestAPromptOpensWithItsStartInSight(t *testing.T) {
	for _, words := range []int{5, 12, 40, 400} {
		value := "first" + strings.Repeat(" word", words)
		h := tuitest.Explore(t, tuitest.Predicted(t, `variable "note" { default = "`+value+`" }`)).Resize(80, 24).Presses("6", "enter")
		if _, prompt, _ := strings.Cut(h.Text(), "var.note ="); !strings.Contains(prompt, "first word") {
			t.Errorf("with %d words:\n%s", words, h.Text())
		}
	}
}
