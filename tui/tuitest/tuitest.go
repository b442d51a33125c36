// Package tuitest drives the explorer without a terminal, for the tests of its shell and its views.
package tuitest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"planwalk/analysis"
	"planwalk/assets"
	"planwalk/loader"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/tui"
	"planwalk/tui/shell"
)

// Harness drives the shell without a terminal. Each step waits for background work to end.
type Harness struct {
	*shell.Shell
	T     testing.TB
	Calls chan tea.Msg
}

func Analyse(t testing.TB, input *loader.Input, err error) *analysis.Analysis {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return AnalyseSince(t, input, analysis.NoBefore)
}

func AnalyseSince(t testing.TB, input *loader.Input, before string) *analysis.Analysis {
	t.Helper()
	a, err := analysis.Open(t.Context(), input, analysis.Options{Before: before})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// Recorded is a case's plan with its configuration.
func Recorded(t testing.TB, name string) *analysis.Analysis {
	t.Helper()
	dir := Path("testdata", "cases", name)
	input, err := loader.Load(t.Context(), loader.Request{Input: filepath.Join(dir, "plan.json"), ConfigDir: filepath.Join(dir, "after")})
	return Analyse(t, input, err)
}

// Predicted is the prediction for one file of HCL, with no state.
func Predicted(t testing.TB, text string) *analysis.Analysis {
	t.Helper()
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{"after/main.tf": {Data: []byte(text)}}, ".")
	return Analyse(t, input, err)
}

// Edited is the prediction for one file of HCL, after an imagined apply of another.
func Edited(t testing.TB, before, after string) *analysis.Analysis {
	t.Helper()
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{"after/main.tf": {Data: []byte(after)}}, ".")
	if err != nil {
		t.Fatal(err)
	}
	earlier := t.TempDir()
	if err := os.WriteFile(filepath.Join(earlier, "main.tf"), []byte(before), 0o600); err != nil {
		t.Fatal(err)
	}
	return AnalyseSince(t, input, earlier)
}

func Explore(t testing.TB, a *analysis.Analysis) *Harness {
	return Start(t, shell.Options{Load: func(context.Context, func(string)) (*analysis.Analysis, error) { return a, nil }})
}

func Start(t testing.TB, options shell.Options) *Harness {
	h := &Harness{T: t, Calls: make(chan tea.Msg)}
	ctx := t.Context()
	h.Shell = tui.NewShell(ctx, options, func(call tea.Msg) {
		select {
		case h.Calls <- call:
		case <-ctx.Done():
		}
	})
	h.SetLook(shell.LookFromEnvironment())
	h.Init()
	return h.Resize(160, 48)
}

func (h *Harness) Send(msg tea.Msg) *Harness {
	h.T.Helper()
	h.Update(msg)
	for len(h.Jobs) > 0 && h.Err == nil {
		h.Update(<-h.Calls)
	}
	if h.Err != nil {
		h.T.Fatal(h.Err)
	}
	return h
}

func (h *Harness) Resize(width, height int) *Harness {
	h.T.Helper()
	return h.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

var namedKeys = map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace, "space": tea.KeySpace}

// Presses sends keys by name. Anything else is typed letter by letter.
func (h *Harness) Presses(keys ...string) *Harness {
	h.T.Helper()
	for _, key := range keys {
		if code, named := namedKeys[key]; named {
			h.Send(tea.KeyPressMsg{Code: code})
			continue
		}
		for _, letter := range key {
			h.Send(tea.KeyPressMsg{Code: letter, Text: string(letter)})
		}
	}
	return h
}

func (h *Harness) Text() string { return ansi.Strip(h.Frame) }

func (h *Harness) Sees(texts ...string) *Harness {
	h.T.Helper()
	for _, text := range texts {
		if !strings.Contains(h.Text(), text) {
			h.T.Fatalf("%q is not on the screen:\n%s", text, h.Text())
		}
	}
	return h
}

func (h *Harness) SeesNo(texts ...string) *Harness {
	h.T.Helper()
	for _, text := range texts {
		if strings.Contains(h.Text(), text) {
			h.T.Fatalf("%q is on the screen:\n%s", text, h.Text())
		}
	}
	return h
}

// Path names a file of the project, from whichever package a test runs in.
func Path(names ...string) string {
	top := "."
	for range 5 {
		if _, err := os.Stat(filepath.Join(top, "go.mod")); err == nil {
			break
		}
		top = filepath.Join(top, "..")
	}
	return filepath.Join(append([]string{top}, names...)...)
}

// ExploreStacks opens a repository.
func ExploreStacks(t testing.TB, request repo.Request) *Harness {
	return Start(t, shell.Options{Stacks: func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
		return repo.Open(ctx, request, progress)
	}})
}

// Awaits handles what comes in, such as a save, until a text is on screen.
func (h *Harness) Awaits(text string) *Harness {
	h.T.Helper()
	for patience := time.After(20 * time.Second); !strings.Contains(h.Text(), text); {
		select {
		case call := <-h.Calls:
			h.Send(call)
		case <-patience:
			h.T.Fatalf("never saw %q in\n%s", text, h.Text())
		}
	}
	return h
}

// Types answers the prompt of the selected input.
func (h *Harness) Types(value string) *Harness {
	h.T.Helper()
	return h.Presses("enter").Send(tea.KeyPressMsg{Code: 'u', Mod: tea.ModCtrl}).Presses(value, "enter")
}

// Demo opens a built-in example.
func Demo(t *testing.T, name string) *Harness {
	input, err := loader.LoadExample(t.Context(), assets.Demo(name), ".")
	if err != nil {
		t.Fatal(err)
	}
	input.Name = "demo " + name
	return Explore(t, AnalyseSince(t, input, ""))
}
