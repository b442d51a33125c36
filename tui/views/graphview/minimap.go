package graphview

import (
	"image"
	"slices"

	"planwalk/display"
	"planwalk/graph/layout"
	"planwalk/tui/widget"
)

// freeCorner places a frame in a corner of the window where it covers no box. It is empty if there is none.
func (s *sheet) freeCorner(size image.Point) image.Rectangle {
	w := s.window
	right, bottom := w.Width-size.X, w.Height-size.Y
	for _, corner := range []image.Point{image.Pt(right, 0), image.Pt(0, 0), image.Pt(right, bottom), image.Pt(0, bottom)} {
		frame := image.Rectangle{Max: size}.Add(corner)
		if !slices.ContainsFunc(s.drawing.Places, func(box layout.Rect) bool {
			return frame.Overlaps(image.Rect(box.X, box.Y, box.X+box.Width, box.Y+box.Height).Sub(image.Pt(w.X, w.Y)))
		}) {
			return frame
		}
	}
	return image.Rectangle{}
}

// drawMap shows the whole drawing in small, if a corner is free for it. It returns a function that takes a click on the paper,
// goes to the spot if the click is on the map, and reports whether it is.
func (s *sheet) drawMap(paper widget.Canvas) func(x, y int) bool {
	const mostColumns, mostRows = 24, 12
	frame := s.freeCorner(image.Pt(min(mostColumns, paper.Width()/6)+2, min(mostRows, paper.Height()/3)+2))
	area := frame.Inset(1)
	if area.Dx() < 6 || area.Dy() < 2 {
		return func(int, int) bool { return false }
	}
	c := paper.Sub(frame.Min.X, frame.Min.Y, frame.Dx(), frame.Dy())
	c.Clear()
	c = widget.Frame(c, widget.Muted.Line(display.Lit("map")), nil, false)
	shrink := func(x, y int) image.Point { return image.Pt(x*area.Dx()/s.drawing.Width, y*area.Dy()/s.drawing.Height) }
	w := s.window
	inSight := image.Rectangle{Min: shrink(w.X, w.Y), Max: shrink(w.X+w.Width-1, w.Y+w.Height-1).Add(image.Pt(1, 1))}
	marks := map[image.Point]widget.Span{}
	for _, place := range s.drawing.Places {
		marks[shrink(place.Centre().X, place.Centre().Y)] = widget.Span{Text: display.Lit("▪"), Style: widget.Muted}
	}
	selected := s.place(s.scope.box).Centre()
	marks[shrink(selected.X, selected.Y)] = widget.Span{Text: display.Lit("●"), Style: widget.Accent}
	for y := range area.Dy() {
		for x := range area.Dx() {
			mark, marked := marks[image.Pt(x, y)]
			if image.Pt(x, y).In(inSight) {
				if !marked {
					mark = widget.Span{Text: display.Lit("░"), Style: widget.Border}
				}
				mark.Style |= widget.Shaded
			}
			c.Put(x, y, widget.Line{mark})
		}
	}
	return func(x, y int) bool {
		at := image.Pt(x, y)
		if at.In(area) {
			at = at.Sub(area.Min)
			s.window.X, s.window.Y = (2*at.X+1)*s.drawing.Width/(2*area.Dx())-w.Width/2, (2*at.Y+1)*s.drawing.Height/(2*area.Dy())-w.Height/2
		}
		return image.Pt(x, y).In(frame)
	}
}
