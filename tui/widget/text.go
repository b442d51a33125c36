package widget

// Text is lines that scroll. They are laid out when first drawn, and again only when the width changes or the screen is invalidated.
type Text struct {
	layout             func(width int) []Line
	lines              []Line
	width, top, height int
	edition            int
}

// Set replaces the content and goes back to the top.
func (t *Text) Set(layout func(width int) []Line) {
	*t = Text{layout: layout, height: t.height, edition: t.edition}
}

// Refresh lays the content out again, and keeps the place in it.
func (t *Text) Refresh() { t.width = 0 }

// Len is the number of lines that the content takes on a canvas of some width.
func (t *Text) Len(width int) int {
	if width = max(1, width-2); t.layout != nil && width != t.width {
		t.lines, t.width = t.layout(width), width
	}
	return len(t.lines)
}

// Move implements Scroller.
func (t *Text) Move(rows int) { t.top = max(0, t.top+rows) }

// PageSize implements Scroller.
func (t *Text) PageSize() int { return t.height }

// Draw shows the lines in view, with a margin of one column on each side.
func (t *Text) Draw(c Canvas) {
	if t.edition != c.screen.edition {
		t.edition = c.screen.edition
		t.Refresh()
	}
	t.height = c.Height()
	t.top = clamp(t.top, t.Len(c.Width())-max(1, t.height))
	c.Sub(1, 0, c.Width()-2, t.height).Lines(t.lines[t.top:])
	Scrollbar(c, t.top, len(t.lines))
}
