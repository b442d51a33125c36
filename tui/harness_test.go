package tui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/tui/shell"
)

// harness drives the shell without a terminal. Each step waits for background work to end.
type harness struct {
	*shell.Shell
	t     testing.TB
	calls chan tea.Msg
}

func analyse(t testing.TB, input *loader.Input, err error) *analysis.Analysis {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return analyseSince(t, input, analysis.NoBefore)
}

func analyseSince(t testing.TB, input *loader.Input, before string) *analysis.Analysis {
	t.Helper()
	a, err := analysis.Open(t.Context(), input, analysis.Options{Before: before})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// recorded is a case's plan with its configuration.
func recorded(t testing.TB, name string) *analysis.Analysis {
	t.Helper()
	dir := filepath.Join("..", "testdata", "cases", name)
	input, err := loader.Load(t.Context(), loader.Request{Input: filepath.Join(dir, "plan.json"), ConfigDir: filepath.Join(dir, "after")})
	return analyse(t, input, err)
}

// predicted is the prediction for one file of HCL, with no state.
func predicted(t testing.TB, text string) *analysis.Analysis {
	t.Helper()
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{"after/main.tf": {Data: []byte(text)}}, ".")
	return analyse(t, input, err)
}

// edited is the prediction for one file of HCL, after an imagined apply of another.
func edited(t testing.TB, before, after string) *analysis.Analysis {
	t.Helper()
	input, err := loader.LoadExample(t.Context(), fstest.MapFS{"after/main.tf": {Data: []byte(after)}}, ".")
	if err != nil {
		t.Fatal(err)
	}
	earlier := t.TempDir()
	if err := os.WriteFile(filepath.Join(earlier, "main.tf"), []byte(before), 0o600); err != nil {
		t.Fatal(err)
	}
	return analyseSince(t, input, earlier)
}

func explore(t testing.TB, a *analysis.Analysis) *harness {
	return start(t, shell.Options{Load: func(context.Context, func(string)) (*analysis.Analysis, error) { return a, nil }})
}

func start(t testing.TB, options shell.Options) *harness {
	h := &harness{t: t, calls: make(chan tea.Msg)}
	ctx := t.Context()
	h.Shell = newShell(ctx, options, func(call tea.Msg) {
		select {
		case h.calls <- call:
		case <-ctx.Done():
		}
	})
	h.SetLook(shell.LookFromEnvironment())
	h.Init()
	return h.resize(160, 48)
}

func (h *harness) send(msg tea.Msg) *harness {
	h.t.Helper()
	h.Update(msg)
	for len(h.Jobs) > 0 && h.Err == nil {
		h.Update(<-h.calls)
	}
	if h.Err != nil {
		h.t.Fatal(h.Err)
	}
	return h
}

func (h *harness) resize(width, height int) *harness {
	h.t.Helper()
	return h.send(tea.WindowSizeMsg{Width: width, Height: height})
}

var namedKeys = map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace, "space": tea.KeySpace}

// presses sends keys by name. Anything else is typed letter by letter.
func (h *harness) presses(keys ...string) *harness {
	h.t.Helper()
	for _, key := range keys {
		if code, named := namedKeys[key]; named {
			h.send(tea.KeyPressMsg{Code: code})
			continue
		}
		for _, letter := range key {
			h.send(tea.KeyPressMsg{Code: letter, Text: string(letter)})
		}
	}
	return h
}

func (h *harness) text() string { return ansi.Strip(h.Frame) }

func (h *harness) sees(texts ...string) *harness {
	h.t.Helper()
	for _, text := range texts {
		if !strings.Contains(h.text(), text) {
			h.t.Fatalf("%q is not on the screen:\n%s", text, h.text())
		}
	}
	return h
}

func (h *harness) seesNo(texts ...string) *harness {
	h.t.Helper()
	for _, text := range texts {
		if strings.Contains(h.text(), text) {
			h.t.Fatalf("%q is on the screen:\n%s", text, h.text())
		}
	}
	return h
}
