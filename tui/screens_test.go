package tui_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"planwalk/assets"
	"planwalk/repo"
	"planwalk/tui/shell"
	"planwalk/tui/tuitest"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md and testdata/screens")

// holdAgainst compares text with the file that holds it, or with -update writes that.
func holdAgainst(t *testing.T, file, text string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	held, _ := os.ReadFile(file)
	got, want := strings.Split(text, "\n"), strings.Split(string(held), "\n")
	for i, line := range got {
		if i >= len(want) || line != want[i] || i == len(got)-1 && len(want) > len(got) {
			t.Fatalf("%s:%d is now\n%s\n%q\nIf that is right, run go test ./tui -update", file, i+1, ansi.Strip(line), line)
		}
	}
}

// everyView opens each view on something that it has to show.
var everyView = []struct{ name, demo, keys string }{
	{"Changes", "cluster", "1"},
	{"Why", "network", "2"},
	{"Graph", "network", "3"},
	{"Expand", "shift", "4"},
	{"Apply", "lifecycle", "5 n n n"},
	{"Inputs", "network", "6"},
	{"Templates", "cloudinit", "7"},
	{"What-if", "cluster", "D w"},
	{"Console", "network", "= cidrsubnet(var.cidr,8,1) enter"},
	{"Problems", "", "!"},
	{"Origin", "network", ": aws_subnet.private enter <"},
	{"Uses", "network", ": var.cidr enter >"},
	{"Stacks", "repository", ""},
	{"Overview", "repository", "1 j"},
	{"Between stacks", "repository", "3"},
	{"Environments", "repository", "4"},
	{"Find", "repository", "/ zone"},
	{"Help", "cluster", "?"},
	{"Palette", "network", ": subnet"},
}

func openView(t *testing.T, name string) *tuitest.Harness {
	switch name {
	case "":
		return tuitest.Explore(t, tuitest.Predicted(t, "variable \"size\" {}\nresource \"terraform_data\" \"a\" {\n  count = var.size\n}\n"))
	case "repository":
		return tuitest.ExploreStacks(t, repo.Request{Example: assets.Demo(name)})
	}
	return tuitest.Demo(t, name)
}

// The files hold each frame with its colours, so `cat` shows them.
func TestGoldenScreens(t *testing.T) {
	for _, theme := range []string{"light", "dark"} {
		for _, size := range [][2]int{{80, 24}, {160, 48}} {
			name := fmt.Sprintf("%s-%dx%d", theme, size[0], size[1])
			t.Run(name, func(t *testing.T) {
				t.Setenv("PLANWALK_THEME", theme)
				var screens strings.Builder
				for _, view := range everyView {
					h := openView(t, view.demo).Send(tea.ColorProfileMsg{Profile: colorprofile.ANSI256}).Resize(size[0], size[1])
					fmt.Fprintf(&screens, "## %s\n%s\n", view.name, h.Presses(strings.Fields(view.keys)...).Frame)
				}
				holdAgainst(t, "testdata/screens/"+name+".txt", screens.String())
			})
		}
	}
}

func TestEveryViewCanBeDrawnInASCII(t *testing.T) {
	t.Setenv("PLANWALK_ASCII", "1")
	for _, view := range everyView {
		h := openView(t, view.demo).Presses(strings.Fields(view.keys)...)
		for _, text := range []string{h.Text(), h.Presses("?").Text()} {
			if at := strings.IndexFunc(text, func(r rune) bool { return r > '~' }); at >= 0 {
				t.Errorf("%s has %.20q", view.name, text[at:])
			}
		}
	}
}

func TestKeysPageIsCurrent(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Recorded(t, "cluster-image"))
	groups := h.SharedKeys()
	for _, tab := range h.Tabs {
		h.Presses("esc", "1", tab.Key) // Not every view opens from every other.
		if h.Tab != tab {
			t.Fatalf("%s does not open %s", tab.Key, tab.Name)
		}
		groups = append(groups, shell.KeyGroup{Title: tab.Name.String(), Actions: tab.View.Actions()})
	}
	root := tuitest.ExploreStacks(t, repo.Request{Example: assets.Demo("repository")})
	groups = append(groups, shell.KeyGroup{Title: "Stacks", Actions: root.Tab.View.Actions()})
	groups = append(groups, shell.KeyGroup{Title: "At a repository's root", Actions: append(root.Presses("1").SharedKeys()[0].Actions, root.Tab.View.Actions()...)})
	want := "# Keys\n\nThe footer shows the keys that matter most, and `?` lists them all. The mouse selects a row, a pane, a view or a\n" +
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
