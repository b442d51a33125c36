// Package widget holds the parts that the explorer's views are drawn from. It knows nothing of terminals' input.
package widget

import (
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"planwalk/display"
)

// Screen is one frame: its cells, and what the mouse does over them.
type Screen struct {
	width, height  int
	cells          []cell
	clicks, wheels []zone
}

// cell holds one character. The second half of a wide one has no text.
type cell struct {
	text  string
	style Style
}

type zone struct {
	area   image.Rectangle
	handle func(at image.Point, lines int)
}

// Reset blanks the screen at a size, and returns all of it to draw on.
func (s *Screen) Reset(width, height int) Canvas {
	s.width, s.height, s.clicks, s.wheels = width, height, nil, nil
	s.cells = slices.Grow(s.cells[:0], width*height)[:width*height]
	whole := Canvas{s, image.Rect(0, 0, width, height)}
	whole.Clear()
	return whole
}

// Render spells the screen for a terminal.
func (s *Screen) Render(theme *Theme) string {
	var out strings.Builder
	out.Grow(2 * len(s.cells))
	for y := range s.height {
		if y > 0 {
			out.WriteByte('\n')
		}
		style := Plain
		for _, cell := range s.cells[y*s.width : (y+1)*s.width] {
			if cell.style != style {
				style = cell.style
				out.WriteString(theme.sequence(style))
			}
			out.WriteString(cell.text)
		}
		if style != Plain {
			out.WriteString(ansi.ResetStyle)
		}
	}
	return out.String()
}

// Click tells every handler under the pointer, in the order of drawing.
func (s *Screen) Click(x, y int) { dispatch(s.clicks, image.Pt(x, y), 0) }

// Wheel is Click for the wheel, turned by some lines: down if positive.
func (s *Screen) Wheel(x, y, lines int) { dispatch(s.wheels, image.Pt(x, y), lines) }

func dispatch(zones []zone, at image.Point, lines int) {
	for _, zone := range zones {
		if at.In(zone.area) {
			zone.handle(at.Sub(zone.area.Min), lines)
		}
	}
}

// Canvas is a rectangle of a screen. Whatever falls outside it is dropped, so any size is safe to draw at.
type Canvas struct {
	screen *Screen
	area   image.Rectangle
}

// Width is the number of columns, which may be zero.
func (c Canvas) Width() int { return c.area.Dx() }

// Height is the number of rows, which may be zero.
func (c Canvas) Height() int { return c.area.Dy() }

// Sub is a rectangle within the canvas.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	corner := c.area.Min.Add(image.Pt(x, y))
	return Canvas{c.screen, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, height))}.Intersect(c.area)}
}

// CutTop divides the canvas below its first rows.
func (c Canvas) CutTop(rows int) (top, rest Canvas) {
	return c.Sub(0, 0, c.Width(), rows), c.Sub(0, rows, c.Width(), c.Height()-rows)
}

// CutLeft divides the canvas after its first columns.
func (c Canvas) CutLeft(columns int) (left, rest Canvas) {
	return c.Sub(0, 0, columns, c.Height()), c.Sub(columns, 0, c.Width()-columns, c.Height())
}

// OnClick has clicks on the canvas reported in its own coordinates, until the next frame.
func (c Canvas) OnClick(handle func(x, y int)) {
	c.screen.clicks = append(c.screen.clicks, zone{c.area, func(at image.Point, _ int) { handle(at.X, at.Y) }})
}

// OnWheel has turns of the wheel over the canvas reported, until the next frame.
func (c Canvas) OnWheel(handle func(lines int)) {
	c.screen.wheels = append(c.screen.wheels, zone{c.area, func(_ image.Point, lines int) { handle(lines) }})
}

// Modal makes the mouse ignore all that has been drawn so far.
func (c Canvas) Modal() { c.screen.clicks, c.screen.wheels = nil, nil }

// Clear blanks the canvas.
func (c Canvas) Clear() {
	for y := range c.Height() {
		for x := range c.Width() {
			c.set(x, y, cell{text: " "})
		}
	}
}

// Put draws a line from column x, which may be negative, and returns the column after it.
// A line that does not fit ends in an ellipsis. Control characters never get through.
func (c Canvas) Put(x, y int, line Line) int {
	if y < 0 || y >= c.Height() || x >= c.Width() {
		return x
	}
	for _, span := range line {
		for text := display.Safe(span.Text); text != ""; {
			character, size := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
			text = text[len(character):]
			if x+size > c.Width() {
				c.set(c.Width()-1, y, cell{"…", span.Style})
				return c.Width()
			}
			if x >= 0 && size > 0 {
				c.place(x, y, cell{character, span.Style}, size)
			}
			x += size
		}
	}
	return x
}

// Lines draws lines from the top.
func (c Canvas) Lines(lines []Line) {
	for y, line := range lines[:min(len(lines), c.Height())] {
		c.Put(0, y, line)
	}
}

// emphasise adds an emphasis to every cell.
func (c Canvas) emphasise(emphasis Style) {
	for y := range c.Height() {
		for x := range c.Width() {
			row, at := c.locate(x, y)
			row[at].style |= emphasis
		}
	}
}

func (c Canvas) locate(x, y int) (row []cell, at int) {
	start := (c.area.Min.Y + y) * c.screen.width
	return c.screen.cells[start : start+c.screen.width], c.area.Min.X + x
}

func (c Canvas) place(x, y int, character cell, size int) {
	for i := range size {
		c.set(x+i, y, cell{" ", character.style})
	}
	row, at := c.locate(x, y)
	for i := range size {
		row[at+i].text = ""
	}
	row[at] = character
}

// set writes a narrow character. Half of a wide one cannot be shown, so its other half is blanked.
func (c Canvas) set(x, y int, character cell) {
	if x < 0 {
		return
	}
	row, at := c.locate(x, y)
	if row[at].text == "" && at > 0 {
		row[at-1].text = " "
	}
	if at+1 < len(row) && row[at+1].text == "" {
		row[at+1].text = " "
	}
	row[at] = character
}
