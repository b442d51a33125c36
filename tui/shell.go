package tui

import (
	"context"
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"planwalk/analysis"
	"planwalk/tui/widget"
)

// shell is the root model. Views read analysis and filter, read and set selection, and call its methods.
type shell struct {
	ctx     context.Context
	options Options
	// post runs a function on the UI goroutine. It is for other goroutines only.
	post func(func())

	// analysis is nil until it has loaded. No view is loaded or drawn before then.
	analysis  *analysis.Analysis
	totals    tally
	selection selection
	filter    filter
	whatIf    whatIf
	tracing   tracing
	playback  playback

	tabs    []*tab
	tab     *tab
	history []visit

	side *sidePanel
	// heading stands in for the header while there are no views to go to. In a quiz, the header would give answers away.
	heading string
	help    *widget.Text
	prompt  *prompt
	status  *widget.Line

	jobs    []*job
	workers sync.WaitGroup
	ticks   int
	ticking bool

	width, height int
	light         bool
	profile       colorprofile.Profile
	screen        widget.Screen
	frame         string
	commands      []tea.Cmd
	err           error
}

// visit is a place to go back to.
type visit struct {
	tab       *tab
	selection selection
}

type callMsg func()

func newShell(ctx context.Context, options Options, post func(func())) *shell {
	s := &shell{ctx: ctx, options: options, post: post}
	s.tabs = newTabs(s)
	s.tab = s.tabs[0]
	if options.Scenario.Replay != nil || len(options.Scenario.Fail) > 0 {
		s.tab = s.findTab(applyKey)
	}
	return s
}

// Init implements tea.Model.
func (s *shell) Init() tea.Cmd {
	s.background("Loading", func(_ context.Context, progress func(string)) func() {
		// The analysis goes on using its context, so it gets the explorer's own and not the job's.
		loaded, err := s.options.Load(s.ctx, progress)
		if err != nil {
			return func() { s.fail(err) }
		}
		return func() { s.swap(loaded) }
	})
	return tea.RequestBackgroundColor
}

// Update implements tea.Model. It draws too, so that one guard covers all that a view does.
func (s *shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	s.commands = nil
	func() {
		defer s.guard()
		s.handle(msg)
	}()
	for range 2 { // If the view crashes, the second round draws what stands in for it.
		if s.render() {
			break
		}
	}
	return s, tea.Batch(s.commands...)
}

func (s *shell) render() (done bool) {
	defer s.guard()
	s.draw(s.screen.Reset(s.width, s.height))
	s.frame = s.screen.Render(s.theme())
	return true
}

// View implements tea.Model.
func (s *shell) View() tea.View {
	return tea.View{Content: s.frame, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}

func (s *shell) handle(msg tea.Msg) {
	switch msg := msg.(type) {
	case callMsg:
		msg()
	case tea.WindowSizeMsg:
		s.width, s.height = max(0, msg.Width), max(0, msg.Height)
	case tea.BackgroundColorMsg:
		s.light = !msg.IsDark()
	case tea.ColorProfileMsg:
		s.profile = msg.Profile
	case tea.KeyPressMsg:
		s.press(msg)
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

func (s *shell) theme() *widget.Theme {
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

func (s *shell) do(command tea.Cmd) { s.commands = append(s.commands, command) }

func (s *shell) quit() { s.do(tea.Quit) }

// swap puts another analysis in every view, and keeps the selection.
func (s *shell) swap(next *analysis.Analysis) {
	s.whatIf.adopt(s, next)
	s.analysis, s.totals = next, tally{}
	for _, change := range next.Plan.Changes {
		s.totals.add(change)
	}
	for _, t := range s.tabs {
		t.loaded = false
	}
	s.enter(s.tab)
}

// refresh has a view build its content again, now or when it is next shown.
func (s *shell) refresh(key string) {
	if t := s.findTab(key); t != nil {
		if t.loaded = false; t == s.tab {
			s.enter(t)
		}
	}
}

// findTab is nil for a view that is not registered.
func (s *shell) findTab(key string) *tab {
	if i := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.key == key }); i >= 0 {
		return s.tabs[i]
	}
	return nil
}

// open switches to a view, keeping the selection.
func (s *shell) open(key string) { s.follow(key, s.selection) }

// follow shows a selection in a view, so that esc comes back to here.
func (s *shell) follow(key string, to selection) {
	const longestHistory = 100
	from, next := visit{s.tab, s.selection}, s.findTab(key)
	if next == nil || from == (visit{next, to}) {
		return
	}
	s.history = append(s.history[max(0, len(s.history)-longestHistory):], from)
	s.selection = to
	s.enter(next)
}

func (s *shell) enter(next *tab) {
	s.tab = next
	if !next.loaded {
		next.view.load()
		next.loaded = true
	}
	next.view.reveal()
}

// back undoes the latest thing that esc can, and names it. It gives nil if there is none.
func (s *shell) back() (string, func()) {
	switch {
	case len(s.jobs) > 0 && s.jobs[len(s.jobs)-1].shown:
		return "cancel", func() { s.cancel(s.jobs[len(s.jobs)-1].name) }
	case s.tab.query != "":
		return "clear search", func() { s.setQuery("") }
	case s.tabFilter().only() != "":
		return "clear filter", s.tabFilter().clearFilter
	case len(s.history) > 0:
		return "back", func() {
			last := s.history[len(s.history)-1]
			s.history, s.selection = s.history[:len(s.history)-1], last.selection
			s.enter(last.tab)
		}
	case s.tab.focus > 0:
		return "back", func() { s.tab.focus = 0 }
	}
	return "back", nil
}
