package widget

import (
	"slices"

	"planwalk/display"
)

// Span is text in one style. It takes only a display.Text, so a view cannot show what has not been masked.
type Span struct {
	Text  display.Text
	Style Style
}

// Line is one row of styled text.
type Line []Span

// Line starts a line with text in this style.
func (s Style) Line(text display.Text) Line { return Line(nil).Add(s, text) }

// Wrap breaks a paragraph in this style into lines of at most width cells.
func (s Style) Wrap(text display.Text, width int) []Line {
	var lines []Line
	for _, line := range text.Wrap(width) {
		lines = append(lines, s.Line(line))
	}
	return lines
}

// Add returns the line with more text, and leaves l as it is.
func (l Line) Add(style Style, text display.Text) Line {
	return append(slices.Clip(l), Span{text.Flat(), style})
}

// Join returns the line followed by others.
func (l Line) Join(others ...Line) Line { return slices.Concat(l, slices.Concat(others...)) }

// Width is the number of cells that the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += span.Text.Width()
	}
	return width
}

// Text is the line without its styles.
func (l Line) Text() display.Text {
	texts := make([]display.Text, len(l))
	for i, span := range l {
		texts[i] = span.Text
	}
	return display.Concat(texts...)
}

func (l Line) String() string { return l.Text().String() }

// Truncate cuts the line to at most width cells, with an ellipsis where anything is lost.
func (l Line) Truncate(width int) Line {
	if l = l.shortenAddress(width); l.Width() <= width {
		return l
	}
	for i, span := range l {
		size := span.Text.Width()
		if size >= width {
			return l[:i].Add(span.Style, display.Format("%s ", span.Text).Truncate(width))
		}
		width -= size
	}
	return l
}

// Fit cuts or pads the line to exactly width cells.
func (l Line) Fit(width int) Line {
	l = l.Truncate(width)
	return l.Add(Plain, display.Repeat(" ", max(0, width-l.Width())))
}

// Spread puts one line at the left and another at the right. The left one gives way.
func Spread(left, right Line, width int) Line {
	size := right.Width()
	if size == 0 || size+2 > width {
		return left
	}
	return left.Fit(width-size-1).Add(Plain, display.Lit(" ")).Join(right)
}

// Hang wraps text after a prefix, and indents the lines that continue it.
func Hang(prefix Line, style Style, text display.Text, width int) []Line {
	indent := Plain.Line(display.Repeat(" ", prefix.Width()))
	lines := style.Wrap(text, width-prefix.Width())
	for i := range lines {
		lines[i], prefix = prefix.Join(lines[i]), indent
	}
	return lines
}
