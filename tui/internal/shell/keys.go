package shell

import (
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"planwalk/tui/widget"
)

// Binding is a key and its help. The footer, the help overlay and docs/keys.md are all made from it.
type Binding struct {
	// Keys are Bubble Tea's names, separated by spaces.
	Keys string
	// Hint is a word or two for the footer. A binding with none is only in the help.
	Hint string
	Help string
}

// Action is a binding at work. Without run it does nothing just now, and the footer leaves it out.
type Action struct {
	Binding
	Run func()
}

func (b Binding) Does(run func()) Action { return Action{b, run} }

func (a Action) When(possible bool) Action {
	if !possible {
		a.Run = nil
	}
	return a
}

func (a Action) Hinted(hint string) Action {
	a.Hint = hint
	return a
}

var keySigns = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// Labels spells the keys for a reader.
func (b Binding) Labels() []string {
	labels := strings.Fields(b.Keys)
	for i, name := range labels {
		if sign, has := keySigns[name]; has {
			labels[i] = sign
		}
	}
	return labels
}

var (
	keyDown     = Binding{"j down", "", "Move down"}
	keyUp       = Binding{"k up", "", "Move up"}
	keyHalfDown = Binding{"ctrl+d", "", "Half a page down"}
	keyHalfUp   = Binding{"ctrl+u", "", "Half a page up"}
	keyPageDown = Binding{"pgdown ctrl+f", "", "A page down"}
	keyPageUp   = Binding{"pgup ctrl+b", "", "A page up"}
	keyTop      = Binding{"g home", "", "Go to the top"}
	keyBottom   = Binding{"G end", "", "Go to the bottom"}
	keyFold     = Binding{"h left", "", "Fold, or go to the parent; in source, scroll left"}
	keyUnfold   = Binding{"l right", "", "Unfold; in source, scroll right"}
	KeyNextPane = Binding{"tab", "pane", "Next pane"}
	keyLastPane = Binding{"shift+tab", "", "Previous pane"}

	keyBack    = Binding{"esc", "back", "Cancel work, clear the search or filter, or go back: from a stack, to all of them"}
	keySearch  = Binding{"/", "search", "Fuzzy search"}
	keyFilter  = Binding{"f", "filter", "Filter by action, or in Inputs by kind of input; again for the next one"}
	keyEdit    = Binding{"e", "edit", "Open $VISUAL or $EDITOR at the line shown"}
	KeyCopy    = Binding{"y", "copy", "Copy what is selected"}
	keySuspend = Binding{"ctrl+z", "", "Suspend"}
	keyHelp    = Binding{"?", "help", "Show the keys"}
	keyQuit    = Binding{"q ctrl+c", "quit", "Quit"}

	keyCloseHelp = Binding{"esc ? q", "close", "Close the help"}
	keyAccept    = Binding{"enter", "accept", "Accept"}
	keyDismiss   = Binding{"esc ctrl+c", "cancel", "Cancel"}
)

// KeyGroup is a heading of the help.
type KeyGroup struct {
	Title   string
	Actions []Action
}

// SharedKeys are the keys of every view.
func (s *Shell) SharedKeys() []KeyGroup {
	var views, whatIf []Action
	if !s.Stacks.onTop() {
		whatIf = s.WhatIf.actions()
		for _, t := range s.Tabs {
			views = append(views, Binding{t.Key, "", t.Name}.Does(func() { s.Open(t.Key) }))
		}
	}
	panes, shown := panesOf(s), s.Tab.View.Subject()
	backHint, back := wayBack(s)
	return []KeyGroup{
		{"Views", views},
		{"Moving", append(movement(s.Focused()),
			KeyNextPane.Does(func() { s.Tab.Focus = (s.Tab.Focus + 1) % len(panes) }).When(len(panes) > 1),
			keyLastPane.Does(func() { s.Tab.Focus = (s.Tab.Focus + len(panes) - 1) % len(panes) }).When(len(panes) > 1),
		)},
		{"What if", whatIf},
		{"Everywhere", []Action{
			keyBack.Does(back).Hinted(backHint),
			keySearch.Does(s.askSearch).When(s.Tab.Searches),
			keyFilter.Does(tabFilter(s).NextFilter).When(s.Tab.Filters),
			keyEdit.Does(func() { openEditor(s, shown.At) }).When(shown.At.Filename != ""),
			KeyCopy.Does(func() { copyText(s, shown.Text) }).When(shown.Text != ""),
			fetchAction(s),
			keySuspend.Does(func() { s.do(tea.Suspend) }),
			keyHelp.Does(s.showHelp),
			keyQuit.Does(s.quit),
		}},
	}
}

// movement drives a pane, which may be nil.
func movement(pane widget.Scroller) []Action {
	const far, panStep = math.MaxInt32 / 2, 8
	page := 2
	if pane != nil {
		page = max(page, pane.PageSize())
	}
	by := func(b Binding, rows int) Action { return b.Does(func() { pane.Move(rows) }).When(pane != nil) }
	var left, right func()
	switch pane := pane.(type) {
	case folder:
		left, right = pane.Fold, pane.Unfold
	case panner:
		left, right = func() { pane.Pan(-panStep) }, func() { pane.Pan(panStep) }
	}
	return []Action{
		by(keyDown, 1), by(keyUp, -1), by(keyHalfDown, page/2), by(keyHalfUp, -page/2),
		by(keyPageDown, page), by(keyPageUp, -page), by(keyTop, -far), by(keyBottom, far),
		keyFold.Does(left), keyUnfold.Does(right),
	}
}

type folder interface {
	Fold()
	Unfold()
}

type panner interface{ Pan(columns int) }

// liveActions lists the keys that work now. Where two share a key, the first wins.
func liveActions(s *Shell) []Action {
	var all []Action
	switch {
	case !s.IsLoaded():
		all = []Action{keyQuit.Does(s.quit).Hinted("cancel"), keyBack.Does(s.quit).Hinted("")}
	case s.prompt != nil:
		all = promptActions(s)
	case s.help != nil:
		all = append(movement(s.help), keyCloseHelp.Does(func() { s.help = nil }), keyQuit.Does(s.quit).Hinted(""))
	default:
		all = slices.Concat(s.Side.keys(), s.Tab.View.Actions())
		for _, group := range s.SharedKeys() {
			all = append(all, group.Actions...)
		}
	}
	return slices.DeleteFunc(all, func(a Action) bool { return a.Run == nil })
}

func press(s *Shell, key tea.KeyPressMsg) {
	s.status = nil
	for _, a := range liveActions(s) {
		if slices.Contains(strings.Fields(a.Keys), key.String()) {
			a.Run()
			return
		}
	}
	if s.prompt != nil {
		s.prompt.edit(key.String(), key.Text)
	}
}

// Key is a binding.
func Key(keys, hint, help string) Binding { return Binding{keys, hint, help} }
