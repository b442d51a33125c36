// Package shell is what all views of the explorer share: the tabs, the one selection, the keys, background jobs, the what-if and
// the clock of the apply. It knows a view only as a View. All but a job's work runs on the UI goroutine.
package shell

import (
	"context"
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"planwalk/analysis"
	"planwalk/internal/tally"
	"planwalk/tui/widget"
)

// Shell is the root model. Views read analysis and filter, read and set selection, and call its methods.
type Shell struct {
	Ctx     context.Context
	Options Options
	// Registry makes a fresh set of views.
	Registry func(*Shell) []*Tab
	// post runs a function on the UI goroutine. It is for other goroutines only.
	post func(func())

	// Analysis is nil until it has loaded, and while the stacks are on screen. None of the Tabs is loaded or drawn then.
	Analysis  *analysis.Analysis
	totals    tally.Counts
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
	help    *widget.Text
	prompt  *Prompt
	status  *widget.Line

	Jobs    []*job
	Workers sync.WaitGroup
	ticks   int
	ticking bool

	width, height int
	light         bool
	profile       colorprofile.Profile
	screen        widget.Screen
	Frame         string
	commands      []tea.Cmd
	Err           error
}

// visit is a place to go back to.
type visit struct {
	tab       *Tab
	selection Selection
}

type CallMsg func()

// New returns an explorer that has yet to load.
func New(ctx context.Context, options Options, registry func(*Shell) []*Tab, post func(func())) *Shell {
	s := &Shell{Ctx: ctx, Options: options, Registry: registry, post: post}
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
	return tea.RequestBackgroundColor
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
	drawShell(s, s.screen.Reset(s.width, s.height))
	s.Frame = s.screen.Render(themeOf(s))
	return true
}

// View implements tea.Model.
func (s *Shell) View() tea.View {
	return tea.View{Content: s.Frame, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}

func handle(s *Shell, msg tea.Msg) {
	switch msg := msg.(type) {
	case CallMsg:
		msg()
	case tea.WindowSizeMsg:
		s.width, s.height = max(0, msg.Width), max(0, msg.Height)
	case tea.BackgroundColorMsg:
		s.light = !msg.IsDark()
	case tea.ColorProfileMsg:
		s.profile = msg.Profile
	case tea.KeyPressMsg:
		press(s, msg)
	case tea.PasteMsg:
		if s.prompt != nil {
			s.prompt.edit("", msg.Content)
		}
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft {
			s.screen.Click(msg.X, msg.Y)
		}
	case tea.MouseWheelMsg:
		if lines, vertical := wheelLines[msg.Button]; vertical {
			s.screen.Wheel(msg.X, msg.Y, lines)
		}
	}
}

var wheelLines = map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}

func themeOf(s *Shell) *widget.Theme {
	switch {
	case s.profile < colorprofile.ANSI:
		return &widget.Theme{}
	case s.profile == colorprofile.ANSI:
		return &widget.Basic
	case s.light:
		return &widget.Light
	}
	return &widget.Dark
}

func (s *Shell) do(command tea.Cmd) { s.commands = append(s.commands, command) }

func (s *Shell) quit() { s.do(tea.Quit) }

// Swap puts another analysis in every view, and keeps the selection.
func (s *Shell) Swap(next *analysis.Analysis) {
	s.WhatIf.adopt(s, next)
	s.Analysis, s.totals = next, tally.Counts{}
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
	switch {
	case len(s.Jobs) > 0 && s.Jobs[len(s.Jobs)-1].shown:
		return "cancel", func() { s.Cancel(s.Jobs[len(s.Jobs)-1].name) }
	case s.Tab.Query != "":
		return "clear search", func() { s.setQuery("") }
	case tabFilter(s).Only() != "":
		return "clear filter", tabFilter(s).ClearFilter
	case len(s.History) > 0:
		return "back", func() {
			last := s.History[len(s.History)-1]
			s.History, s.Selection = s.History[:len(s.History)-1], last.selection
			s.enter(last.tab)
		}
	case s.Tab.Focus > 0:
		return "back", func() { s.Tab.Focus = 0 }
	case s.Stacks.wayOut() != nil:
		return "stacks", s.Stacks.wayOut()
	}
	return "back", nil
}
