// Package shell is what all views of the explorer share: the tabs, the one selection, the keys, background jobs, the what-if and
// the clock of the apply. It knows a view only as a View, and a view knows it only as a Host. A view that needs more is also given
// the Tracer, the WhatIf, the Playback or the Stacks. All but a job's work runs on the UI goroutine, which others reach by a message.
package shell

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/tui/widget"
)

// Shell is the root model. Its exported fields are for whoever builds an explorer around it, and never for a view.
type Shell struct {
	runner
	terminal
	Options Options
	// registry makes a fresh set of views.
	registry func(*Shell) []*Tab

	// analysis is nil until it has loaded, and while the stacks are on screen. None of the Tabs is loaded or drawn then.
	analysis  *analysis.Analysis
	totals    Counts
	selection Selection
	filter    Filter
	WhatIf    WhatIf
	Tracer    Tracer
	Playback  Playback
	Stacks    Stacks

	Tabs    []*Tab
	Tab     *Tab
	history []visit

	Side *SidePanel
	// Heading stands in for the header while there are no views to go to. In a quiz, the header would give answers away.
	Heading display.Text
	help    *helpPage
	prompt  *Prompt
	status  *widget.Line
	places  places
	// secretsKnown is how many the last frame was masked for.
	secretsKnown int

	Err error
}

// visit is a place to go back to.
type visit struct {
	tab       *Tab
	selection Selection
}

// New returns an explorer that has yet to load.
func New(ctx context.Context, options Options, registry func(*Shell) []*Tab, post func(tea.Msg)) *Shell {
	s := &Shell{Options: options, registry: registry}
	s.Ctx, s.post = ctx, post
	s.SetLook(Look{})
	s.Playback.shell, s.Stacks.shell, s.Tracer.shell, s.WhatIf.shell = s, s, s, s
	s.Tabs = registry(s)
	s.Tab = s.Tabs[0]
	if options.Scenario.Replay != nil || len(options.Scenario.Fail) > 0 || options.Live != nil {
		s.Tab = s.FindTab(ApplyKey)
	}
	if options.Console != nil {
		s.Tab, s.selection = s.FindTab(ConsoleKey), Selection{Target: *options.Console}
	}
	return s
}

// Init implements tea.Model.
func (s *Shell) Init() tea.Cmd {
	s.Background(loadingJob, func(_ context.Context, progress func(string)) func() { return load(s, progress) })
	return s.AskBackground()
}

// Update implements tea.Model.
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	return s, s.Step(func() { handle(s, msg) })
}

// Step makes a change and draws the next frame, so that one guard covers all that a view does.
func (s *Shell) Step(change func()) tea.Cmd {
	s.commands = nil
	func() {
		defer s.guard()
		change()
	}()
	for range 2 { // If the view crashes, the second round draws what stands in for it.
		if render(s) {
			break
		}
	}
	return tea.Batch(s.commands...)
}

func render(s *Shell) (done bool) {
	defer s.guard()
	if known := s.Mask().Known(); known != s.secretsKnown { // Evaluation learns secrets late, and masked text is kept.
		s.secretsKnown, s.places = known, places{}
		s.screen.Invalidate()
	}
	s.paint(func(c widget.Canvas) { drawShell(s, c) })
	return true
}

// SetLook takes effect at the next frame.
func (s *Shell) SetLook(look Look) {
	if s.look, s.spinner = look, spinner.New(spinner.WithSpinner(spinner.MiniDot)); look.ASCII {
		s.spinner.Spinner = spinner.Line
	}
}

// Swap puts another analysis in every view, and keeps the selection.
func (s *Shell) Swap(next *analysis.Analysis) {
	s.WhatIf.adopt(next)
	s.analysis, s.totals = next, Counts{}
	for _, change := range next.Plan.Changes {
		s.totals.Add(change)
	}
	for _, t := range s.Tabs {
		t.loaded = false
	}
	s.enter(s.Tab)
}

// Restart shows an analysis in other tabs, from one of them, with nothing left of what the user did before.
func (s *Shell) Restart(a *analysis.Analysis, tabs []*Tab, first *Tab, selected Selection) {
	s.Cancel(Simulating)
	s.Tabs, s.Tab, s.selection, s.history, s.filter, s.Playback = tabs, first, selected, nil, NoFilter, Playback{shell: s}
	s.Swap(a)
}

// NewTabs makes a fresh set of views.
func (s *Shell) NewTabs() []*Tab { return s.registry(s) }

// Refresh has a view build its content again, now or when it is next shown.
func (s *Shell) Refresh(key string) {
	if t := s.FindTab(key); t != nil {
		if t.loaded = false; t == s.Tab {
			s.enter(t)
		}
	}
}

// FindTab is nil for a view that is not registered.
func (s *Shell) FindTab(key string) *Tab {
	if s.Stacks.onTop() && key == s.Tab.Key {
		return s.Tab
	}
	if i := slices.IndexFunc(s.Tabs, func(t *Tab) bool { return t.Key == key }); i >= 0 {
		return s.Tabs[i]
	}
	return nil
}

// Open switches to a view, keeping the selection.
func (s *Shell) Open(key string) { s.Follow(key, s.selection) }

// Follow shows a selection in a view, so that esc comes back to here.
func (s *Shell) Follow(key string, to Selection) {
	const longestHistory = 100
	from, next := visit{s.Tab, s.selection}, s.FindTab(key)
	if next == nil || from == (visit{next, to}) {
		return
	}
	s.history = append(s.history[max(0, len(s.history)-longestHistory):], from)
	s.selection = to
	s.enter(next)
}

// GoBack undoes the last Follow, if there was one.
func (s *Shell) GoBack() {
	if len(s.history) > 0 {
		last := s.history[len(s.history)-1]
		s.history, s.selection = s.history[:len(s.history)-1], last.selection
		s.enter(last.tab)
	}
}

func (s *Shell) enter(next *Tab) {
	s.Tab = next
	if !next.loaded {
		next.View.Load()
		next.loaded = true
	}
	next.View.Reveal()
}

// wayBack undoes the latest thing that esc can, and names it. It gives nil if there is none.
func wayBack(s *Shell) (string, func()) {
	nested, isNested := s.Tab.View.(Nested)
	switch {
	case len(s.Jobs) > 0 && s.Jobs[len(s.Jobs)-1].shown:
		return "cancel", func() { s.Cancel(s.Jobs[len(s.Jobs)-1].name) }
	case s.Tab.query != "":
		return "clear search", func() { setQuery(s, "") }
	case tabFilter(s).Only() != "":
		return "clear filter", tabFilter(s).ClearFilter
	case isNested && nested.WayOut() != nil:
		return "go out", nested.WayOut()
	case len(s.history) > 0:
		return "back", s.GoBack
	case s.Tab.Focus > 0:
		return "back", func() { s.Tab.Focus = 0 }
	case s.Stacks.wayOut() != nil:
		return "stacks", s.Stacks.wayOut()
	}
	return "back", nil
}
