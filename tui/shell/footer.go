package shell

import (
	"slices"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"

	"planwalk/display"
	"planwalk/tui/widget"
)

// lastHints end the footer, in this order. Those from esc on, which lead to everything else and out, are the last to go.
var lastHints = []Binding{keyUndo, keyDependents, keySwitches, KeyUnchanged, keySearch, keyRewrite, KeyNextPane, keyFilter, keyReplace, keyEdit, KeyCopy, keyBack, keyPalette, keyHelp, keyQuit}

func drawFooter(s *Shell, c widget.Canvas) {
	var message widget.Line
	switch {
	case s.prompt != nil && s.prompt.picker == nil:
		field, hints := c.CutLeft(max(c.Width()*2/3, c.Width()-27))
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

// drawHints shows as many keys as fit.
func drawHints(s *Shell, c widget.Canvas) {
	const separator = "  "
	var shown []Action
	for _, a := range liveActions(s) {
		if a.Help().Desc != "" && !slices.ContainsFunc(shown, func(earlier Action) bool { return earlier.Label() == a.Label() }) {
			shown = append(shown, a)
		}
	}
	rank := func(a Action) int { return slices.IndexFunc(lastHints, a.Is) }
	slices.SortStableFunc(shown, func(a, b Action) int { return rank(a) - rank(b) })
	size := func(a Action) int { return display.Width(a.Label()+" "+a.Help().Desc) + len(separator) }
	width, kept := 0, rank(keyBack.Does(nil))
	for _, a := range shown {
		width += size(a)
	}
	for width > c.Width() {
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
