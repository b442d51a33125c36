package widget

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"planwalk/display"
)

// stackBelow is the width under which panes stand one above the other.
const stackBelow = 100

// Stacks reports whether Split would put one pane above the other.
func (c Canvas) Stacks() bool { return c.Width() < stackBelow }

// Split lays out two panes: side by side with the first taking some columns, or stacked with it taking some rows.
func (c Canvas) Split(columns, rows int) (first, second Canvas) {
	if c.Stacks() {
		return c.CutTop(rows)
	}
	return c.CutLeft(columns)
}

// Frame draws a border with a title at its left and a note at its right, and returns the inside.
// The frame that has the keys is drawn in heavy lines. Where there is no room for a border there is none.
func Frame(c Canvas, title, note Line, focused bool) Canvas {
	width, height := c.Width(), c.Height()
	if width < 8 || height < 3 {
		return c
	}
	style, side := Border, display.Lit("│")
	top, bottom := display.Format("╭%s╮", display.Repeat("─", width-2)), display.Format("╰%s╯", display.Repeat("─", width-2))
	if focused {
		style, side = Accent, display.Lit("┃")
		top, bottom = display.Format("┏%s┓", display.Repeat("━", width-2)), display.Format("┗%s┛", display.Repeat("━", width-2))
	}
	c.Put(0, 0, style.Line(top))
	c.Put(0, height-1, style.Line(bottom))
	edge := style.Line(side)
	for y := 1; y < height-1; y++ {
		c.Put(0, y, edge)
		c.Put(width-1, y, edge)
	}
	space, room := Plain.Line(display.Lit(" ")), width-4
	if size := note.Width(); size > 0 && size <= width/2 {
		c.Put(width-size-3, 0, space.Join(note, space))
		room -= size + 3
	}
	if title.Width() > 0 {
		title = slices.Clone(title.Truncate(room))
		if last := len(title) - 1; last >= 0 { // A shortened address is padded, to stand in a column.
			title[last].Text = title[last].Text.TrimRight(" ")
		}
		c.Put(1, 0, space.Join(title, space))
	}
	return c.Sub(1, 1, width-2, height-2)
}

// Empty says why there is nothing to show, and what to do.
func Empty(c Canvas, why, next display.Text) {
	const widest, aThirdDown = 64, lipgloss.Position(2.0 / 3)
	width := min(c.Width()-2, widest)
	var rows []string
	for _, line := range append(Bold.Wrap(why, width), Muted.Wrap(next, width)...) {
		rows = append(rows, line.Gloss())
	}
	c.Lines(FromGloss(maskedAlready, lipgloss.Place(c.Width(), c.Height(), lipgloss.Center, aThirdDown, strings.Join(rows, "\n"))))
}

// Caption writes on the lower border of a frame that was drawn on c.
func Caption(c Canvas, line Line) {
	if c.Width() >= 8 && c.Height() >= 3 {
		c.Sub(2, c.Height()-1, c.Width()-4, 1).Put(0, 0, line)
	}
}

// Scrollbar shows, in the last column, which of some rows are in view. It draws nothing if all are.
func Scrollbar(c Canvas, top, total int) {
	height := c.Height()
	if total <= height || height == 0 {
		return
	}
	size := max(1, height*height/total)
	start := (height - size) * top / (total - height)
	for y := range size {
		c.Put(c.Width()-1, start+y, Muted.Line(display.Lit("▐")))
	}
}
