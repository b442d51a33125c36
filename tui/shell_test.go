package tui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/assets"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/repo"
	"planwalk/tui/shell"
	"planwalk/tui/views/graphview"
	"planwalk/tui/widget"
)

func TestEveryViewFitsAnySize(t *testing.T) {
	h := explore(t, recorded(t, "odd-keys"))
	for _, tab := range h.Tabs {
		for _, size := range [][2]int{{1, 1}, {2, 9}, {9, 2}, {13, 7}, {40, 12}, {80, 24}, {100, 4}} {
			h.resize(size[0], size[1]).presses(tab.Key)
			for _, key := range []string{"j", "tab", "G", "?", "j", "esc", "g"} {
				lines := strings.Split(h.presses(key).Frame, "\n")
				if len(lines) != size[1] || slices.ContainsFunc(lines, func(line string) bool { return display.Width(line) != size[0] }) {
					t.Fatalf("%s does not fill %v:\n%s", tab.Name, size, h.text())
				}
			}
		}
	}
}

func TestEveryRecordedPlanCanBeWalked(t *testing.T) {
	plans, _ := filepath.Glob("../testdata/cases/*/plan.json")
	if len(plans) == 0 {
		t.Fatal("no cases")
	}
	for _, plan := range plans {
		h := explore(t, recorded(t, filepath.Base(filepath.Dir(plan)))).resize(80, 24)
		for _, key := range "jjsjsajGlj4nnnnpG" {
			h.presses(string(key)).seesNo("old-walrus-4471", "new-heron-9035")
		}
	}
}

func TestEscGoesBackTheWayYouCame(t *testing.T) {
	h := explore(t, recorded(t, "cluster-image")).presses("j", "4", "n", "1").sees("aws_instance.node[2]")
	h.presses("esc").sees("Repeated blocks").presses("esc").sees("Resources", "aws_instance.node[1]").seesNo("esc back")
}

func TestFilterCyclesThroughTheActionsPresent(t *testing.T) {
	h := explore(t, recorded(t, "count-shift"))
	h.presses("f").sees("only replace").seesNo("[3]")
	h.presses("f").sees("only delete", "null_resource.queue[3]")
	h.presses("f").seesNo("only ")
}

func TestSwapKeepsTheSelection(t *testing.T) {
	const blocks = `resource "terraform_data" "b" { count = %d }`
	h := explore(t, predicted(t, fmt.Sprintf(blocks, 3))).presses("jj").sees("terraform_data.b[2]")
	next := predicted(t, `resource "terraform_data" "a" {}`+"\n"+fmt.Sprintf(blocks, 40))
	h.Swap(next)
	h.send(nil).sees("+41", "terraform_data.b[2]")
}

func TestSidePanelStaysBesideEveryView(t *testing.T) {
	h := explore(t, recorded(t, "cluster-image"))
	h.Side = &shell.SidePanel{Title: display.Lit("Lesson")}
	h.Side.Text.Set(func(width int) []widget.Line { return widget.Plain.Wrap(display.Lit("Look at the image."), width) })
	h.presses("4").sees("Look at the image.", "Repeated blocks").resize(80, 24).presses("1").sees("Look at the image.", "Resources")
}

func TestCancelledWorkIsDropped(t *testing.T) {
	h := explore(t, recorded(t, "cluster-image"))
	h.Background("Slow", func(ctx context.Context, _ func(string)) func() {
		<-ctx.Done()
		return func() { t.Error("the result was used") }
	})
	for !strings.Contains(h.text(), "esc cancel") {
		h.Update(<-h.calls)
	}
	h.sees("Slow…").presses("esc").seesNo("Slow…")
	go func() { h.Workers.Wait(); h.calls <- nil }()
	for call := <-h.calls; call != nil; call = <-h.calls {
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
			h := explore(t, recorded(t, "sensitive"))
			h.Step(func() { crash(h.Shell) })
			for !strings.Contains(h.text(), "This view has failed") {
				h.Update(<-h.calls)
			}
			h.sees("report").seesNo("new-heron").presses("4").seesNo("has failed").presses("1", "enter").sees("Resources")
			if h.Err != nil {
				t.Error(h.Err)
			}
		})
	}
}

func TestProblemsShowTheirSource(t *testing.T) {
	h := explore(t, predicted(t, "resource \"terraform_data\" \"a\" {\n  input = var.absent\n}\n")).sees("! 1 error")
	h.presses("!").sees("main.tf:2", "input = var.absent").presses("e").sees("is not on disk")
}

func TestAnErrorIsAboveEveryView(t *testing.T) {
	h := explore(t, predicted(t, `resource "terraform_data" "a" { input = var.absent }`))
	for _, key := range "1234567" {
		h.presses(string(key)).sees("✗ main.tf:1: Reference to undeclared")
	}
}

func TestTabsKeepTheirNames(t *testing.T) {
	a := recorded(t, "cluster-image")
	a.Name = "plan.json"
	h := explore(t, a)
	for width, headerRows := range map[int]int{80: 2, 90: 2, 100: 1, 160: 1} {
		rows := strings.Split(h.resize(width, 24).text(), "\n")
		header := strings.Join(strings.Fields(strings.Join(rows[:headerRows], " ")), " ")
		const want = "plan.json · plan -/+4 1 Changes 2 Why 3 Graph 4 Expand 5 Apply 6 Inputs 7 Templates = Console"
		if !strings.HasSuffix(header, want) || !strings.Contains(rows[headerRows], "Resources") {
			t.Errorf("at %d:\n%s", width, h.text())
		}
	}
}

func TestHelpListsEscAndFilterOnce(t *testing.T) {
	h := explore(t, recorded(t, "cluster-image")).resize(80, 100)
	for _, tab := range h.Tabs {
		if h.presses(tab.Key); tab.Key == shell.ConsoleKey {
			h.presses("esc") // It opens at its prompt.
		}
		help, filters := h.presses("?").text(), 0
		help = help[strings.Index(help, "Marks in this view")+1:] // What to try comes first, and may name either key.
		if tab.Filters {
			filters = 1
		}
		if strings.Count(help, "┃   esc ") != 1 || strings.Count(help, "┃   f ") != filters {
			t.Errorf("%s:\n%s", tab.Name, help)
		}
		h.presses("esc")
	}
}

func TestNoViewWaitsForTheEvaluator(t *testing.T) {
	a := predicted(t, `
resource "terraform_data" "a" {
  count = 200
  input = count.index
  provisioner "local-exec" { command = "echo ${count.index}" }
}
resource "terraform_data" "none" { count = 0 }`)
	h := explore(t, a).presses("4", "5", "1")
	watchdog := time.AfterFunc(time.Minute, func() { panic("a view is waiting for the evaluator") })
	defer watchdog.Stop()
	a.Evaluate(func(*eval.Snapshot) {
		for _, key := range "2j3tj5jl6j7j4nGk" {
			h.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	})
	h.send(nil).presses("tab", "tab", "tab", "G").sees("input = 199").presses("5").sees("echo 199")
}

func TestALargeGraphIsLaidOutInTheBackground(t *testing.T) {
	var blocks strings.Builder
	for i := range graphview.LargeGraph + 1 {
		fmt.Fprintf(&blocks, "resource \"terraform_data\" \"n%d\" {}\n", i)
	}
	h := explore(t, predicted(t, blocks.String())).presses("3")
	h.Update(tea.KeyPressMsg{Code: 'a', Text: "a"})
	h.sees("not laid out yet").send(nil).sees("│ + terraform_data.n1 │")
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

func TestKeysPageIsCurrent(t *testing.T) {
	h := explore(t, recorded(t, "cluster-image"))
	groups := h.SharedKeys()
	for _, tab := range h.Tabs {
		groups = append(groups, shell.KeyGroup{Title: tab.Name.String(), Actions: h.presses("esc", tab.Key).Tab.View.Actions()})
	}
	groups = append(groups, shell.KeyGroup{Title: "Stacks", Actions: exploreStacks(t, repo.Request{Example: assets.Demo("repository")}).Tab.View.Actions()})
	want := "# Keys\n\nThe footer shows the keys that work now, and `?` lists them all. The mouse selects a row, a pane, a view or a\n" +
		"key in the footer, and the wheel scrolls. `y` sets the clipboard through the terminal (OSC 52), which must allow it.\n" +
		"[The explorer](explorer.md) says what the views are for.\n"
	for _, group := range groups {
		if len(group.Actions) > 0 {
			want += "\n## " + group.Title + "\n\n| Key | Does |\n| --- | --- |\n"
		}
		for _, a := range group.Actions {
			want += "| `" + strings.Join(a.Labels(), "` `") + "` | " + a.About + " |\n"
		}
	}
	holdAgainst(t, "../docs/keys.md", want)
}

func manyInstances(b *testing.B, count int) *harness {
	return explore(b, predicted(b, fmt.Sprintf("resource \"terraform_data\" \"a\" {\n  count = %d\n  input = \"n${count.index}\"\n}\n", count)))
}

func BenchmarkKeyPressIn20000Rows(b *testing.B) {
	h := manyInstances(b, 20_000)
	for _, bench := range []struct{ name, before, keys string }{
		{"move", "1", "jk"}, {"fold", "g", "hl"}, {"expand", "4", "np"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			h.presses(bench.before)
			for i := 0; b.Loop(); i++ {
				h.presses(bench.keys[i%2 : i%2+1])
			}
		})
	}
	b.Run("search", func(b *testing.B) {
		h.presses("1/dat")
		for i := 0; b.Loop(); i++ {
			h.presses([]string{"a", "backspace"}[i%2])
		}
		h.presses("esc")
	})
}

func TestThePaletteFindsActionsAndAddresses(t *testing.T) {
	h := demo(t, "network").presses(":", "secgroup", "enter").sees("╭ aws_security_group.web")
	h.presses(":", "suppose a destroy", "enter").sees("prediction", "-8")
}
