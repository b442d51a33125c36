package widget

import (
	"slices"
	"strings"

	"planwalk/display"
)

// Span is text in one style.
type Span struct {
	Text  string
	Style Style
}

// Line is one row of styled text.
type Line []Span

// Line starts a line with text in this style.
func (s Style) Line(text string) Line { return Line(nil).Add(s, text) }

// Wrap breaks a paragraph in this style into lines of at most width cells.
func (s Style) Wrap(text string, width int) []Line {
	var lines []Line
	for _, line := range display.Wrap(display.SafeLines(text), width) {
		lines = append(lines, s.Line(line))
	}
	return lines
}

// Add returns the line with more text, and leaves l as it is.
func (l Line) Add(style Style, text string) Line {
	return append(slices.Clip(l), Span{display.Safe(text), style})
}

// Join returns the line followed by others.
func (l Line) Join(others ...Line) Line { return slices.Concat(l, slices.Concat(others...)) }

// Width is the number of cells that the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += display.Width(span.Text)
	}
	return width
}

// String is the text without its styles.
func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Text)
	}
	return out.String()
}

// Truncate cuts the line to at most width cells, with an ellipsis where anything is lost.
func (l Line) Truncate(width int) Line {
	if l = l.shortenAddress(width); l.Width() <= width {
		return l
	}
	for i, span := range l {
		size := display.Width(span.Text)
		if size >= width {
			return l[:i].Add(span.Style, display.Truncate(span.Text+" ", width))
		}
		width -= size
	}
	return l
}

// Fit cuts or pads the line to exactly width cells.
func (l Line) Fit(width int) Line {
	l = l.Truncate(width)
	return l.Add(Plain, strings.Repeat(" ", max(0, width-l.Width())))
}

// Spread puts one line at the left and another at the right. The left one gives way.
func Spread(left, right Line, width int) Line {
	size := right.Width()
	if size == 0 || size+2 > width {
		return left
	}
	return left.Fit(width-size-1).Add(Plain, " ").Join(right)
}

// Hang wraps text after a prefix, and indents the lines that continue it.
func Hang(prefix Line, style Style, text string, width int) []Line {
	indent := Plain.Line(strings.Repeat(" ", prefix.Width()))
	lines := style.Wrap(text, width-prefix.Width())
	for i := range lines {
		lines[i], prefix = prefix.Join(lines[i]), indent
	}
	return lines
}
