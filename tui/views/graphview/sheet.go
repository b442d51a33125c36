package graphview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"planwalk/graph/layout"
	"planwalk/inspect/diagram"
	"planwalk/tui/widget"
)

// sheet is a window onto a drawing of boxes.
type sheet struct {
	scope  *scope
	light  *highlight
	edges  *edgeList
	choose func(*diagram.Box)

	// drawing is nil until it is laid out. whole says that it was made to be seen all at once.
	drawing *layout.Drawing
	whole   bool
	window  layout.Rect
	// following has the next frame scroll to the selected box, and fresh has it centre on that, since the drawing is new.
	following, fresh bool
	mapHidden        bool
}

func (s *sheet) set(drawing *layout.Drawing, whole bool) {
	s.drawing, s.whole, s.fresh = drawing, whole, true
}

func (s *sheet) pan(columns, rows int) { s.window.X, s.window.Y = s.window.X+columns, s.window.Y+rows }

func (s *sheet) overflows() bool {
	return s.drawing != nil && (s.drawing.Width > s.window.Width || s.drawing.Height > s.window.Height)
}

func (s *sheet) place(box *diagram.Box) layout.Rect {
	return s.drawing.Places[s.scope.picture.Index(box)]
}

// length is how far apart an arrow's ends are drawn. One that is redundant or not drawn is longer than any other.
func (s *sheet) length(arrow *diagram.Arrow) int {
	if s.drawing == nil || s.scope.drawn(arrow) == nil || s.scope.implied[arrow] {
		return math.MaxInt
	}
	const rowWeight = 16
	from, to := s.place(arrow.From).Centre(), s.place(arrow.To).Centre()
	return max(from.X-to.X, to.X-from.X) + rowWeight*max(from.Y-to.Y, to.Y-from.Y)
}

func (s *sheet) readingOrder() []*diagram.Box {
	if s.drawing == nil {
		return s.scope.picture.Boxes
	}
	return slices.SortedFunc(slices.Values(s.scope.picture.Boxes), func(a, b *diagram.Box) int {
		return cmp.Or(cmp.Compare(s.place(a).Y, s.place(b).Y), cmp.Compare(s.place(a).X, s.place(b).X))
	})
}

// settle sizes the window and keeps it on the drawing. A new drawing is centred on the selected box.
func (s *sheet) settle(width, height int) {
	w, place := &s.window, s.place(s.scope.box)
	if s.fresh {
		w.X, w.Y = place.Centre().X-width/2, place.Centre().Y-height/2
	}
	if s.fresh || s.following || w.Height != height {
		const marginColumns, marginRows = 6, 4
		w.X = scrollTo(w.X, width, place.X, place.Width, marginColumns)
		w.Y = scrollTo(w.Y, height, place.Y, place.Height, marginRows)
	}
	*w = layout.Rect{X: confine(w.X, width, s.drawing.Width), Y: confine(w.Y, height, s.drawing.Height), Width: width, Height: height}
	s.following, s.fresh = false, false
}

// scrollTo moves a window as little as it takes to show a span, with a margin if there is room.
func scrollTo(start, size, at, length, margin int) int {
	margin = max(0, min(margin, (size-length)/2))
	return min(max(start, at+length+margin-size), at-margin)
}

// confine keeps a window within a total, or centres the total if it is the smaller.
func confine(start, size, total int) int {
	if total <= size {
		return (total - size) / 2
	}
	return max(0, min(start, total-size))
}

func (s *sheet) draw(c widget.Canvas) {
	paper, _ := c.CutLeft(c.Width() - 1)
	s.settle(paper.Width(), paper.Height())
	picked := slices.Index(s.scope.picture.Arrows, s.scope.drawn(s.edges.picked().arrow))
	cells := s.drawing.Window(s.window, layout.Look{Box: s.boxLook, Emphasis: func(edge int) layout.Emphasis { return s.emphasis(edge, picked) }})
	mask := s.light.shell.Mask()
	for y, row := range cells {
		// Styles are looked up once for a run of cells that show the same thing.
		for x := 0; x < len(row); {
			var text strings.Builder
			start := x
			for ; x < len(row) && row[x].Kind == row[start].Kind && row[x].Index == row[start].Index; x++ {
				text.WriteString(row[x].Text)
			}
			paper.Put(start, y, s.cellStyle(row[start], picked).Line(mask.Text(text.String())))
		}
	}
	selected := s.place(s.scope.box)
	paper.PlaceCaret(selected.X+1-s.window.X, selected.Y+1-s.window.Y)
	widget.Scrollbar(c, s.window.Y, s.drawing.Height)
	onMap := func(int, int) bool { return false }
	if s.overflows() && !s.mapHidden {
		onMap = s.drawMap(paper)
	}
	paper.OnClick(func(x, y int) {
		if !onMap(x, y) {
			s.click(cells[y][x])
		}
	})
	paper.OnDrag(func(columns, rows int) { s.pan(-columns, -rows) })
}

// click selects a box or picks an edge.
func (s *sheet) click(cell layout.Cell) {
	switch picture := s.scope.picture; cell.Kind {
	case layout.Blank:
	case layout.Line:
		arrow := picture.Arrows[cell.Index]
		if arrow.From != s.scope.box {
			s.choose(arrow.To)
		}
		s.edges.pickArrow(arrow)
	default:
		s.choose(picture.Boxes[cell.Index])
	}
	s.following = false
}

func (s *sheet) boxLook(index int) layout.Box {
	box := s.scope.picture.Boxes[index]
	look := layout.Box{Lines: s.scope.picture.Label(box).Strings()}
	if state := s.light.progress(box); state != nil {
		look.Lines = append(look.Lines, state.String())
	}
	switch {
	case box == s.scope.box && box.Faint():
		look.Border = layout.HeavyDashed
	case box == s.scope.box:
		look.Border = layout.Heavy
	case box.Faint():
		look.Border = layout.Dashed
	}
	return look
}

func (s *sheet) emphasis(edge, picked int) layout.Emphasis {
	switch {
	case edge == picked:
		return layout.Picked
	case s.light.arrowStyle(s.scope.picture.Arrows[edge]) != widget.Border:
		return layout.Lit
	}
	return layout.Normal
}

func (s *sheet) cellStyle(cell layout.Cell, picked int) widget.Style {
	switch picture := s.scope.picture; {
	case cell.Kind == layout.Blank:
		return widget.Plain
	case cell.Kind == layout.Line && cell.Index == picked:
		return s.light.arrowStyle(picture.Arrows[cell.Index]) | widget.Bold
	case cell.Kind == layout.Line:
		return s.light.arrowStyle(picture.Arrows[cell.Index])
	case cell.Kind == layout.Frame:
		return s.light.frameStyle(picture.Boxes[cell.Index])
	case picture.Boxes[cell.Index] == s.scope.box:
		return s.light.textStyle(s.scope.box) | widget.Selected
	}
	return s.light.textStyle(s.scope.picture.Boxes[cell.Index])
}
