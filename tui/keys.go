package tui

import (
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"planwalk/tui/widget"
)

// binding is a key and its help. The footer, the help overlay and docs/keys.md are all made from it.
type binding struct {
	// keys are Bubble Tea's names, separated by spaces.
	keys string
	// hint is a word or two for the footer. A binding with none is only in the help.
	hint string
	help string
}

// action is a binding at work. Without run it does nothing just now, and the footer leaves it out.
type action struct {
	binding
	run func()
}

func (b binding) does(run func()) action { return action{b, run} }

func (a action) when(possible bool) action {
	if !possible {
		a.run = nil
	}
	return a
}

func (a action) hinted(hint string) action {
	a.hint = hint
	return a
}

var keySigns = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// labels spells the keys for a reader.
func (b binding) labels() []string {
	labels := strings.Fields(b.keys)
	for i, name := range labels {
		if sign, has := keySigns[name]; has {
			labels[i] = sign
		}
	}
	return labels
}

var (
	keyDown     = binding{"j down", "", "Move down"}
	keyUp       = binding{"k up", "", "Move up"}
	keyHalfDown = binding{"ctrl+d", "", "Half a page down"}
	keyHalfUp   = binding{"ctrl+u", "", "Half a page up"}
	keyPageDown = binding{"pgdown ctrl+f", "", "A page down"}
	keyPageUp   = binding{"pgup ctrl+b", "", "A page up"}
	keyTop      = binding{"g home", "", "Go to the top"}
	keyBottom   = binding{"G end", "", "Go to the bottom"}
	keyFold     = binding{"h left", "", "Fold, or go to the parent; in source, scroll left"}
	keyUnfold   = binding{"l right", "", "Unfold; in source, scroll right"}
	keyNextPane = binding{"tab", "pane", "Next pane"}
	keyLastPane = binding{"shift+tab", "", "Previous pane"}

	keyBack    = binding{"esc", "back", "Cancel work, clear the search or filter, or go back"}
	keySearch  = binding{"/", "search", "Fuzzy search"}
	keyFilter  = binding{"f", "filter", "Filter by action, or in Inputs by kind of input; again for the next one"}
	keyEdit    = binding{"e", "edit", "Open $VISUAL or $EDITOR at the line shown"}
	keyCopy    = binding{"y", "copy", "Copy what is selected"}
	keySuspend = binding{"ctrl+z", "", "Suspend"}
	keyHelp    = binding{"?", "help", "Show the keys"}
	keyQuit    = binding{"q ctrl+c", "quit", "Quit"}

	keyCloseHelp = binding{"esc ? q", "close", "Close the help"}
	keyAccept    = binding{"enter", "accept", "Accept"}
	keyDismiss   = binding{"esc ctrl+c", "cancel", "Cancel"}
)

// keyGroup is a heading of the help.
type keyGroup struct {
	title   string
	actions []action
}

// sharedKeys are the keys of every view.
func (s *shell) sharedKeys() []keyGroup {
	var views []action
	for _, t := range s.tabs {
		views = append(views, binding{t.key, "", t.name}.does(func() { s.open(t.key) }))
	}
	panes, shown := s.panes(), s.tab.view.subject()
	backHint, back := s.back()
	return []keyGroup{
		{"Views", views},
		{"Moving", append(movement(s.focused()),
			keyNextPane.does(func() { s.tab.focus = (s.tab.focus + 1) % len(panes) }).when(len(panes) > 1),
			keyLastPane.does(func() { s.tab.focus = (s.tab.focus + len(panes) - 1) % len(panes) }).when(len(panes) > 1),
		)},
		{"What if", s.whatIf.actions()},
		{"Everywhere", []action{
			keyBack.does(back).hinted(backHint),
			keySearch.does(s.askSearch).when(s.tab.searches),
			keyFilter.does(s.tabFilter().nextFilter).when(s.tab.filters),
			keyEdit.does(func() { s.edit(shown.at) }).when(shown.at.Filename != ""),
			keyCopy.does(func() { s.copy(shown.text) }).when(shown.text != ""),
			keySuspend.does(func() { s.do(tea.Suspend) }),
			keyHelp.does(s.showHelp),
			keyQuit.does(s.quit),
		}},
	}
}

// movement drives a pane, which may be nil.
func movement(pane widget.Scroller) []action {
	const far, panStep = math.MaxInt32 / 2, 8
	page := 2
	if pane != nil {
		page = max(page, pane.PageSize())
	}
	by := func(b binding, rows int) action { return b.does(func() { pane.Move(rows) }).when(pane != nil) }
	var left, right func()
	switch pane := pane.(type) {
	case folder:
		left, right = pane.Fold, pane.Unfold
	case panner:
		left, right = func() { pane.Pan(-panStep) }, func() { pane.Pan(panStep) }
	}
	return []action{
		by(keyDown, 1), by(keyUp, -1), by(keyHalfDown, page/2), by(keyHalfUp, -page/2),
		by(keyPageDown, page), by(keyPageUp, -page), by(keyTop, -far), by(keyBottom, far),
		keyFold.does(left), keyUnfold.does(right),
	}
}

type folder interface {
	Fold()
	Unfold()
}

type panner interface{ Pan(columns int) }

// actions lists the keys that work now. Where two share a key, the first wins.
func (s *shell) actions() []action {
	var all []action
	switch {
	case s.analysis == nil:
		all = []action{keyQuit.does(s.quit).hinted("cancel"), keyBack.does(s.quit).hinted("")}
	case s.prompt != nil:
		all = s.promptActions()
	case s.help != nil:
		all = append(movement(s.help), keyCloseHelp.does(func() { s.help = nil }), keyQuit.does(s.quit).hinted(""))
	default:
		all = slices.Concat(s.side.keys(), s.tab.view.actions())
		for _, group := range s.sharedKeys() {
			all = append(all, group.actions...)
		}
	}
	return slices.DeleteFunc(all, func(a action) bool { return a.run == nil })
}

func (s *shell) press(key tea.KeyPressMsg) {
	s.status = nil
	for _, a := range s.actions() {
		if slices.Contains(strings.Fields(a.keys), key.String()) {
			a.run()
			return
		}
	}
	if s.prompt != nil {
		s.prompt.edit(key.String(), key.Text)
	}
}
