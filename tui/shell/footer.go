package shell

import (
	"math"
	"slices"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"

	"planwalk/display"
	"planwalk/tui/widget"
)

// lastHints end the footer, in this order. Those from undo on, which lead to everything else and out, are the last to go.
var lastHints = []Binding{keyOrigin, keyDependents, keySwitches, keySearch, KeySource, keyUses, KeyUnchanged, keyRewrite, KeyNextPane, keyFilter, keyReplace, keyEdit, KeyCopy, keyUndo, keyBack, keyPalette, keyHelp, keyQuit}

func drawFooter(s *Shell, c widget.Canvas) {
	var message widget.Line
	switch {
	case s.prompt != nil && s.prompt.picker == nil:
		const hintsWidth = 27
		field, hints := c.CutLeft(c.Width() - hintsWidth)
		if s.prompt.rows(field.Width()) > 1 {
			s.prompt.draw(c)
			return
		}
		s.prompt.draw(field)
		drawHints(s, hints)
		return
	case s.status != nil:
		message = *s.status
	case s.IsLoaded() && len(s.Jobs) > 0 && s.Jobs[len(s.Jobs)-1].shown:
		message = s.jobLine(s.Mask(), s.Jobs[len(s.Jobs)-1])
	}
	if message != nil {
		_, c = c.CutLeft(c.Put(1, 0, message) + 1)
	}
	drawHints(s, c)
}

// footerRows is more than one only for a prompt whose text needs them.
func footerRows(s *Shell, c widget.Canvas) int {
	if s.prompt == nil || s.prompt.picker != nil {
		return 1
	}
	return max(1, min(s.prompt.rows(c.Width()), c.Height()/3))
}

// drawHints shows a few keys: those that matter most in the view, the way out, and the help, which has all the others.
// A lesson or a quiz is steered by keys of its own, so it gets as many as fit.
func drawHints(s *Shell, c widget.Canvas) {
	const separator = "  "
	most := 6
	if s.Side != nil || !s.Heading.IsZero() {
		most = math.MaxInt
	}
	var shown []Action
	for _, a := range liveActions(s) {
		if a.Help().Desc != "" && !slices.ContainsFunc(shown, func(earlier Action) bool { return earlier.Label() == a.Label() }) {
			shown = append(shown, a)
		}
	}
	rank := func(a Action) int { return slices.IndexFunc(lastHints, a.Is) }
	slices.SortStableFunc(shown, func(a, b Action) int { return rank(a) - rank(b) })
	size := func(a Action) int { return display.Width(a.Label()+" "+a.Help().Desc) + len(separator) }
	if len(shown) > most {
		canGoBack := slices.ContainsFunc(shown, func(a Action) bool { return a.Is(keyBack) })
		shown = slices.DeleteFunc(shown, func(a Action) bool { return a.Is(keyPalette) || canGoBack && a.Is(keyQuit) })
	}
	width, kept := 0, rank(keyUndo.Does(nil))
	for _, a := range shown {
		width += size(a)
	}
	for width > c.Width() || len(shown) > most {
		drop := len(shown) - 1
		for drop > 0 && rank(shown[drop]) >= kept {
			drop--
		}
		if rank(shown[drop]) >= kept {
			drop = max(0, slices.IndexFunc(shown, func(a Action) bool { return a.Is(keyPalette) }))
		}
		width -= size(shown[drop])
		shown = slices.Delete(shown, drop, drop+1)
	}
	x, bindings := 0, []key.Binding(nil)
	for _, a := range shown {
		c.Sub(x, 0, size(a), 1).OnClick(func(int, int) { a.Run() })
		x, bindings = x+size(a), append(bindings, a.Binding.Binding)
	}
	hints := help.Model{ShortSeparator: separator, Styles: help.Styles{ShortKey: widget.Accent.Gloss(), ShortDesc: widget.Muted.Gloss()}}
	c.Put(1, 0, widget.FromGloss(ownWords, hints.ShortHelpView(bindings))[0])
}
