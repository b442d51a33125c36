package widget

import (
	"planwalk/display"
)

// Scroller is what the movement keys and the wheel drive.
type Scroller interface {
	// Move goes down by some rows, or up if negative, and stops at the ends.
	Move(rows int)
	// PageSize is the number of rows that were last in view.
	PageSize() int
}

// List is a cursor over rows that are made only when they are in view.
type List struct {
	// OnMove is called when the user has moved the cursor.
	OnMove func()

	count, cursor, top, height int
}

// Len is the number of rows.
func (l *List) Len() int { return l.count }

// SetLen changes the number of rows, and keeps the cursor within them.
func (l *List) SetLen(count int) {
	l.count = count
	l.SetCursor(l.cursor)
}

// Cursor is the index of the selected row. It is zero in an empty list.
func (l *List) Cursor() int { return l.cursor }

// SetCursor selects a row without calling OnMove.
func (l *List) SetCursor(row int) { l.cursor = clamp(row, l.count-1) }

// Move implements Scroller.
func (l *List) Move(rows int) {
	l.SetCursor(l.cursor + rows)
	if l.OnMove != nil && l.count > 0 {
		l.OnMove()
	}
}

// PageSize implements Scroller.
func (l *List) PageSize() int { return l.height }

// Visible scrolls the cursor into a view of some height, and returns the rows in it, up to but not including end.
func (l *List) Visible(height int) (start, end int) {
	margin := clamp((height-1)/2, 2)
	l.height = height
	l.top = clamp(max(min(l.top, l.cursor-margin), l.cursor+margin-height+1), l.count-height)
	return l.top, min(l.count, l.top+height)
}

// Unbounded is the width at which a list asks for a row again, to learn its whole address.
const Unbounded = 1000

// Draw shows the rows in view. The first column holds the cursor's mark and the last the scrollbar.
// Addresses that would look alike once they are shortened keep the part in which they differ.
func (l *List) Draw(c Canvas, focused bool, row func(index, width int) Line) {
	start, end := l.Visible(c.Height())
	inside := c.Sub(1, 0, c.Width()-2, c.Height())
	var lines []Line
	for index := start; index < end; index++ {
		lines = append(lines, row(index, inside.Width()).shortenAddress(inside.Width()))
	}
	keepApart(lines, func(i int) Line { return row(start+i, Unbounded) })
	inside.Lines(lines)
	if l.count > 0 {
		emphasis := Shaded
		if focused {
			emphasis = Selected
			c.PlaceCaret(0, l.cursor-start)
		}
		c.Put(0, l.cursor-start, Accent.Line(display.Lit("▌")))
		c.Sub(0, l.cursor-start, c.Width(), 1).emphasise(emphasis)
	}
	Scrollbar(c, start, l.count)
	c.Sub(0, 0, c.Width(), end-start).OnClick(func(_, y int) { l.Move(start + y - l.cursor) })
}

// clamp keeps n between zero and most. If most is negative, zero wins.
func clamp(n, most int) int { return max(0, min(n, most)) }
