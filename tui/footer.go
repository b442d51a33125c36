package tui

import (
	"slices"

	"planwalk/tui/widget"
)

// lastHints end the footer, in this order.
var lastHints = []binding{keyNextPane, keyFilter, keyReplace, keyEdit, keyCopy, keyHelp, keyQuit}

func (s *shell) drawFooter(c widget.Canvas) {
	var message widget.Line
	switch {
	case s.prompt != nil:
		field, hints := c.CutLeft(max(c.Width()*2/3, c.Width()-27))
		_, field = field.CutLeft(field.Put(1, 0, (widget.Accent | widget.Bold).Line(s.prompt.label+" ")))
		s.prompt.input.Draw(field)
		s.drawHints(hints)
		return
	case s.status != nil:
		message = *s.status
	case s.analysis != nil && len(s.jobs) > 0 && s.jobs[len(s.jobs)-1].shown:
		message = s.spinner(s.jobs[len(s.jobs)-1])
	}
	if message != nil {
		_, c = c.CutLeft(c.Put(1, 0, message) + 1)
	}
	s.drawHints(c)
}

// drawHints shows as many keys as fit. The last two, which lead to help and out, are the last to go.
func (s *shell) drawHints(c widget.Canvas) {
	var shown []action
	for _, a := range s.actions() {
		if a.hint != "" && !slices.ContainsFunc(shown, func(earlier action) bool { return earlier.keys == a.keys }) {
			shown = append(shown, a)
		}
	}
	slices.SortStableFunc(shown, func(a, b action) int { return slices.Index(lastHints, a.binding) - slices.Index(lastHints, b.binding) })
	hint := func(a action) widget.Line {
		return widget.Accent.Line(" "+a.labels()[0]).Add(widget.Muted, " "+a.hint+" ")
	}
	width := 0
	for _, a := range shown {
		width += hint(a).Width()
	}
	for width > c.Width() {
		drop := len(shown) - 3
		if drop < 0 {
			drop = len(shown) - 1
		}
		width -= hint(shown[drop]).Width()
		shown = slices.Delete(shown, drop, drop+1)
	}
	x := 0
	for _, a := range shown {
		c.Sub(x, 0, hint(a).Width(), 1).OnClick(func(int, int) { a.run() })
		x = c.Put(x, 0, hint(a))
	}
}
