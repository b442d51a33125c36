// Package shell is what all views of the explorer share: the tabs, the one selection, the keys, background jobs, the what-if and
// the clock of the apply. It knows a view only as a View. All but a job's work runs on the UI goroutine.
package shell

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/tui/widget"
)

// Shell is the root model. Views read analysis and filter, read and set selection, and call its methods.
type Shell struct {
	runner
	terminal
	Options Options
	// Registry makes a fresh set of views.
	Registry func(*Shell) []*Tab

	// Analysis is nil until it has loaded, and while the stacks are on screen. None of the Tabs is loaded or drawn then.
	Analysis  *analysis.Analysis
	totals    Counts
	Selection Selection
	Filter    filter
	WhatIf    whatIf
	Tracing   tracing
	Playback  Playback
	Stacks    Stacks

	Tabs    []*Tab
	Tab     *Tab
	History []visit

	Side *SidePanel
	// Heading stands in for the header while there are no views to go to. In a quiz, the header would give answers away.
	Heading string
	help    *helpPage
	prompt  *Prompt
	status  *widget.Line
	places  places

	Err error
}

// visit is a place to go back to.
type visit struct {
	tab       *Tab
	selection Selection
}

type CallMsg func()

// New returns an explorer that has yet to load.
func New(ctx context.Context, options Options, registry func(*Shell) []*Tab, post func(func())) *Shell {
	s := &Shell{Options: options, Registry: registry}
	s.Ctx, s.post, s.crash = ctx, post, func(cause any, stack []byte) { crashed(s, cause, stack) }
	s.SetLook(Look{})
	s.Playback.Shell, s.Stacks.shell, s.Tabs = s, s, registry(s)
	s.Tab = s.Tabs[0]
	if options.Scenario.Replay != nil || len(options.Scenario.Fail) > 0 || options.Live != nil {
		s.Tab = s.FindTab(ApplyKey)
	}
	if options.Console != nil {
		s.Tab, s.Selection = s.FindTab(ConsoleKey), Selection{Target: *options.Console}
	}
	return s
}

// Init implements tea.Model.
func (s *Shell) Init() tea.Cmd {
	s.Background("Loading", func(_ context.Context, progress func(string)) func() { return load(s, progress) })
	return s.AskBackground()
}

// Update implements tea.Model. It draws too, so that one guard covers all that a view does.
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	s.commands = nil
	func() {
		defer s.guard()
		handle(s, msg)
	}()
	for range 2 { // If the view crashes, the second round draws what stands in for it.
		if render(s) {
			break
		}
	}
	return s, tea.Batch(s.commands...)
}

func render(s *Shell) (done bool) {
	defer s.guard()
	s.paint(func(c widget.Canvas) { drawShell(s, c) })
	return true
}

func handle(s *Shell, msg tea.Msg) {
	switch msg := msg.(type) {
	case CallMsg:
		msg()
	case tea.KeyPressMsg:
		press(s, msg)
	case tea.PasteMsg:
		if s.prompt != nil {
			s.prompt.edit("", msg.Content)
		}
	default:
		s.notice(msg)
	}
}

// SetLook takes effect at the next frame.
func (s *Shell) SetLook(look Look) {
	if s.look, s.spinner = look, spinner.New(spinner.WithSpinner(spinner.MiniDot)); look.ASCII {
		s.spinner.Spinner = spinner.Line
	}
}

// Swap puts another analysis in every view, and keeps the selection.
func (s *Shell) Swap(next *analysis.Analysis) {
	s.WhatIf.adopt(s, next)
	s.Analysis, s.totals = next, Counts{}
	for _, change := range next.Plan.Changes {
		s.totals.Add(change)
	}
	for _, t := range s.Tabs {
		t.loaded = false
	}
	s.enter(s.Tab)
}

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
func (s *Shell) Open(key string) { s.Follow(key, s.Selection) }

// Follow shows a selection in a view, so that esc comes back to here.
func (s *Shell) Follow(key string, to Selection) {
	const longestHistory = 100
	from, next := visit{s.Tab, s.Selection}, s.FindTab(key)
	if next == nil || from == (visit{next, to}) {
		return
	}
	s.History = append(s.History[max(0, len(s.History)-longestHistory):], from)
	s.Selection = to
	s.enter(next)
}

// GoBack undoes the last Follow, if there was one.
func (s *Shell) GoBack() {
	if len(s.History) > 0 {
		last := s.History[len(s.History)-1]
		s.History, s.Selection = s.History[:len(s.History)-1], last.selection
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
	case s.Tab.Query != "":
		return "clear search", func() { setQuery(s, "") }
	case tabFilter(s).Only() != "":
		return "clear filter", tabFilter(s).ClearFilter
	case isNested && nested.WayOut() != nil:
		return "go out", nested.WayOut()
	case len(s.History) > 0:
		return "back", s.GoBack
	case s.Tab.Focus > 0:
		return "back", func() { s.Tab.Focus = 0 }
	case s.Stacks.wayOut() != nil:
		return "stacks", s.Stacks.wayOut()
	}
	return "back", nil
}
