package shell

import (
	"slices"

	"planwalk/tui/widget"
)

// lastHints end the footer, in this order.
var lastHints = []Binding{KeyNextPane, keyFilter, keyReplace, keyEdit, KeyCopy, keyHelp, keyQuit}

func drawFooter(s *Shell, c widget.Canvas) {
	var message widget.Line
	switch {
	case s.prompt != nil:
		field, hints := c.CutLeft(max(c.Width()*2/3, c.Width()-27))
		_, field = field.CutLeft(field.Put(1, 0, (widget.Accent | widget.Bold).Line(s.prompt.Label+" ")))
		s.prompt.Input.Draw(field)
		drawHints(s, hints)
		return
	case s.status != nil:
		message = *s.status
	case s.IsLoaded() && len(s.Jobs) > 0 && s.Jobs[len(s.Jobs)-1].shown:
		message = spinner(s, s.Jobs[len(s.Jobs)-1])
	}
	if message != nil {
		_, c = c.CutLeft(c.Put(1, 0, message) + 1)
	}
	drawHints(s, c)
}

// drawHints shows as many keys as fit. The last two, which lead to help and out, are the last to go.
func drawHints(s *Shell, c widget.Canvas) {
	var shown []Action
	for _, a := range liveActions(s) {
		if a.Hint != "" && !slices.ContainsFunc(shown, func(earlier Action) bool { return earlier.Keys == a.Keys }) {
			shown = append(shown, a)
		}
	}
	slices.SortStableFunc(shown, func(a, b Action) int { return slices.Index(lastHints, a.Binding) - slices.Index(lastHints, b.Binding) })
	hint := func(a Action) widget.Line {
		return widget.Accent.Line(" "+a.Labels()[0]).Add(widget.Muted, " "+a.Hint+" ")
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
		c.Sub(x, 0, hint(a).Width(), 1).OnClick(func(int, int) { a.Run() })
		x = c.Put(x, 0, hint(a))
	}
}
