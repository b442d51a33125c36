package graphview

import (
	"image"
	"testing"

	"planwalk/graph/layout"
)

func TestTheMapTakesOnlyACornerWithNoBox(t *testing.T) {
	s := sheet{drawing: &layout.Drawing{}, window: layout.Rect{X: 100, Y: 50, Width: 60, Height: 20}}
	for _, want := range []image.Point{image.Pt(50, 0), image.Pt(0, 0), image.Pt(50, 15), image.Pt(0, 15)} {
		if got := s.freeCorner(image.Pt(10, 5)); got.Empty() || got.Min != want {
			t.Fatalf("it is at %v, not %v", got, want)
		}
		s.drawing.Places = append(s.drawing.Places, layout.Rect{X: 100 + want.X + 9, Y: 50 + want.Y + 4, Width: 8, Height: 3})
	}
	if got := s.freeCorner(image.Pt(10, 5)); !got.Empty() {
		t.Errorf("it covers a box at %v", got)
	}
}
