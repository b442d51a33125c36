// Package widget holds the parts that the explorer's views are drawn from.
//
// Colours are Lip Gloss's, and the text field is that of Bubbles. The canvas, the list, the tree and the scrolling
// text are our own, because they draw only what is in sight: Bubbles renders every row to a string before it shows any, which
// takes 90 ms a key at 1,000 rows, and a graph is panned in both directions and clicked on, which needs cells.
package widget

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Screen is one frame: its cells, and what the mouse does over them.
type Screen struct {
	width, height  int
	cells          []cell
	clicks, wheels []zone
	drags          []zone
	// held is the zone in which the button went down, and pointer where it was last seen.
	held    *zone
	pointer image.Point
	// caret is where the user's attention is, for a screen reader.
	caret image.Point
	// edition counts the calls of Invalidate.
	edition int
	// sequences are those of theme, by style.
	theme     Theme
	sequences map[Style]string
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
	s.width, s.height, s.clicks, s.wheels, s.drags, s.caret = width, height, nil, nil, nil, image.Point{}
	s.cells = slices.Grow(s.cells[:0], width*height)[:width*height]
	for i := range s.cells {
		s.cells[i] = cell{text: " "}
	}
	return Canvas{s, image.Rect(0, 0, width, height)}
}

// Invalidate has each Text lay its lines out again when it is next drawn, as it must once there is more to hide.
func (s *Screen) Invalidate() { s.edition++ }

// Render spells the screen for a terminal.
func (s *Screen) Render(theme *Theme) string {
	if s.sequences == nil || s.theme != *theme {
		s.theme, s.sequences = *theme, map[Style]string{}
	}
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
				if s.sequences[style] == "" {
					s.sequences[style] = ansi.ResetStyle + theme.sequence(style)
				}
				out.WriteString(s.sequences[style])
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
func (s *Screen) Click(x, y int) {
	s.held, s.pointer = nil, image.Pt(x, y)
	for _, zone := range s.drags {
		if s.pointer.In(zone.area) {
			s.held = &zone
		}
	}
	dispatch(s.clicks, s.pointer, 0)
}

// Drag follows the pointer while its button is held. What was under it at the click is told, wherever it goes.
func (s *Screen) Drag(x, y int) {
	if s.held != nil {
		s.held.handle(image.Pt(x, y).Sub(s.pointer), 0)
	}
	s.pointer = image.Pt(x, y)
}

// Caret is the start of the selected row, or the cursor of a field that is being typed in.
func (s *Screen) Caret() (x, y int) { return s.caret.X, s.caret.Y }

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

// OnDrag has a drag that starts on the canvas reported, as the columns and rows that the pointer has moved.
func (c Canvas) OnDrag(handle func(columns, rows int)) {
	c.screen.drags = append(c.screen.drags, zone{c.area, func(by image.Point, _ int) { handle(by.X, by.Y) }})
}

// PlaceCaret says where the user's attention is. The last call of a frame counts.
func (c Canvas) PlaceCaret(x, y int) {
	if at := c.area.Min.Add(image.Pt(x, y)); at.In(c.area) {
		c.screen.caret = at
	}
}

// Modal makes the mouse ignore all that has been drawn so far.
func (c Canvas) Modal() { c.screen.clicks, c.screen.wheels, c.screen.drags = nil, nil, nil }

// Clear blanks the canvas.
func (c Canvas) Clear() {
	for y := range c.Height() {
		for x := range c.Width() {
			c.set(x, y, cell{text: " "})
		}
	}
}

// Put draws a line from column x, which may be negative, and returns the column after it.
// A line that does not fit ends in an ellipsis. Placeholders are dimmed, so that real values stand out.
func (c Canvas) Put(x, y int, line Line) int {
	if y < 0 || y >= c.Height() || x >= c.Width() {
		return x
	}
	for _, span := range line {
		for text, isPlaceholder := range span.Text.Flat().Stretches() {
			var fits bool
			style := span.Style
			if isPlaceholder {
				style = style.dimmed()
			}
			if x, fits = c.write(x, y, text, style); !fits {
				return x
			}
		}
	}
	return x
}

func (c Canvas) write(x, y int, text string, style Style) (end int, fits bool) {
	for text != "" {
		character, size := text[:1], 1
		if text[0] >= utf8.RuneSelf || len(text) > 1 && text[1] >= utf8.RuneSelf {
			character, size = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		}
		text = text[len(character):]
		if x+size > c.Width() {
			c.set(c.Width()-1, y, cell{"…", style})
			return c.Width(), false
		}
		if x >= 0 && size > 0 {
			c.place(x, y, cell{character, style}, size)
		}
		x += size
	}
	return x, true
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
