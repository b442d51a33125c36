package shell

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"planwalk/display"
	"planwalk/tui/widget"
)

// ownWords is for the names of keys, signs and states, which come from no input. To hide one that a secret happens to spell would
// only give the secret away.
var ownWords display.Masker

// Binding is a key, with a word or two for the footer as its Help. One with no such hint is only in the help and the palette.
// Those and docs/keys.md are all made from it.
type Binding struct {
	key.Binding
	// About says what it does.
	About string
}

// Key makes a binding. Its keys are Bubble Tea's names, separated by spaces.
func Key(keys, hint, about string) Binding {
	names := strings.Fields(keys)
	return Binding{key.NewBinding(key.WithKeys(names...), key.WithHelp(keyLabel(names[0]), hint)), about}
}

// Action is a binding at work. Without Run it does nothing just now, and the footer leaves it out.
type Action struct {
	Binding
	Run func()
}

func (b Binding) Does(run func()) Action { return Action{b, run} }

// Is reports whether two are the same binding, whatever their hints.
func (b Binding) Is(other Binding) bool { return b.About == other.About && b.Label() == other.Label() }

// Label spells the first key for a reader.
func (b Binding) Label() string { return b.Help().Key }

// Labels spells all the keys.
func (b Binding) Labels() (labels []string) {
	for _, name := range b.Keys() {
		labels = append(labels, keyLabel(name))
	}
	return labels
}

var keySigns = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

func keyLabel(name string) string { return cmp.Or(keySigns[name], name) }

func (a Action) When(possible bool) Action {
	if !possible {
		a.Run = nil
	}
	return a
}

func (a Action) Hinted(hint string) Action {
	a.SetHelp(a.Label(), hint)
	return a
}

// The hints of actions that several views have, so that each has one name.
const (
	SeeChange = "see change"
	Fold      = "fold"
)

var (
	keyDown     = Key("j down", "", "Move down")
	keyUp       = Key("k up", "", "Move up")
	keyHalfDown = Key("ctrl+d", "", "Half a page down")
	keyHalfUp   = Key("ctrl+u", "", "Half a page up")
	keyPageDown = Key("pgdown ctrl+f", "", "A page down")
	keyPageUp   = Key("pgup ctrl+b", "", "A page up")
	keyTop      = Key("g home", "", "Go to the top")
	keyBottom   = Key("G end", "", "Go to the bottom")
	keyFold     = Key("h left", "", "Fold, or go to the parent; in source, scroll left")
	keyUnfold   = Key("l right", "", "Unfold; in source, scroll right")
	KeyNextPane = Key("tab", "next pane", "Next pane")
	keyLastPane = Key("shift+tab", "", "Previous pane")

	keyBack    = Key("esc", "back", "Cancel work, clear the search or filter, go out of a module or a stack, or go back")
	keySearch  = Key("/", "search", "Search this view, loosely if nothing has the very words")
	keyFilter  = Key("f", "filter", "Filter by action, or in Inputs by kind of input; again for the next one")
	keyEdit    = Key("e", "edit", "Open $VISUAL or $EDITOR at the line shown")
	KeyCopy    = Key("y", "copy", "Copy what is selected")
	keySuspend = Key("ctrl+z", "", "Suspend")
	keyHelp    = Key("?", "help", "Show what to try here, what the marks mean, and the keys")
	keyQuit    = Key("q ctrl+c", "quit", "Quit")

	// These two are here so that they can give way to the questions in the footer.
	KeySource    = Key("s", "source", "Show the source in place of the diff, or the diff again")
	KeyUnchanged = Key("a", "unchanged", "Show or hide unchanged attributes")

	keyCloseHelp = Key("esc ? q", "close", "Close the help")
	keyAccept    = Key("enter", "accept", "Accept")
	keyDismiss   = Key("esc ctrl+c", "cancel", "Cancel")
)

const movingTitle = "Moving"

// KeyGroup is a heading of the help.
type KeyGroup struct {
	Title   string
	Actions []Action
}

// SharedKeys are the keys of every view.
func (s *Shell) SharedKeys() []KeyGroup {
	var views, questions, whatIf []Action
	if s.Stacks.onTop() {
		views = s.Stacks.actions()
	} else {
		questions, whatIf = questionActions(s), s.WhatIf.actions()
		for _, t := range s.Tabs {
			if t.Key != OriginKey && t.Key != UsesKey { // These are among the questions.
				views = append(views, Key(t.Key, "", t.Name.String()).Does(func() { s.Open(t.Key) }))
			}
		}
	}
	panes, shown := panesOf(s), s.Tab.View.Subject()
	backHint, back := wayBack(s)
	return []KeyGroup{
		{"Views", views},
		{movingTitle, append(movement(s.Focused()),
			KeyNextPane.Does(func() { s.Tab.Focus = (s.Tab.Focus + 1) % len(panes) }).When(len(panes) > 1),
			keyLastPane.Does(func() { s.Tab.Focus = (s.Tab.Focus + len(panes) - 1) % len(panes) }).When(len(panes) > 1),
		)},
		{"Questions", questions},
		{"What if", whatIf},
		{"Everywhere", []Action{
			keyBack.Does(back).Hinted(backHint),
			keyPalette.Does(func() { openPalette(s) }).When(s.Heading.IsZero()),
			keySearch.Does(func() { askSearch(s) }).When(s.Tab.Searches),
			keyFilter.Does(tabFilter(s).NextFilter).When(s.Tab.Filters),
			keyEdit.Does(func() { openEditor(s, shown.At) }).When(shown.At.Filename != ""),
			KeyCopy.Does(func() { copyText(s, shown) }).When(shown != Subject{At: shown.At}),
			fetchAction(s),
			askProvidersAction(s),
			keySuspend.Does(func() { s.do(tea.Suspend) }),
			keyHelp.Does(func() { s.help = newHelp(s) }),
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
	case s.isBlank():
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

func press(s *Shell, pressed tea.KeyPressMsg) {
	s.status, s.onIdle = nil, nil
	for _, a := range liveActions(s) {
		if key.Matches(pressed, a.Binding.Binding) {
			a.Run()
			return
		}
	}
	if s.prompt != nil {
		s.prompt.edit(pressed.String(), pressed.Text)
	}
}
