package graphview

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/graph/layout"
	"planwalk/internal/diagram"
	"planwalk/tui/widget"
)

const layoutJob = "Laying out the graph"

// graphSheet is a window onto a picture's drawing.
type graphSheet struct {
	picture *diagram.Picture
	// implied holds the picture's redundant arrows.
	implied map[*diagram.Arrow]bool
	// drawing is nil until it is laid out, and if err says why there is none.
	drawing  *layout.Drawing
	err      error
	arranged arrangement
	window   layout.Rect
	// follow has the next frame scroll to the selected box.
	follow bool
	// fresh has it centre on that box, since the drawing is new.
	fresh bool
}

// arrangement is all that a picture's drawing depends on.
type arrangement struct {
	picture      *diagram.Picture
	width, spare int
	redundant    bool
}

func (s *graphSheet) set(picture *diagram.Picture) {
	s.picture, s.drawing, s.arranged, s.implied = picture, nil, arrangement{}, map[*diagram.Arrow]bool{}
	for i, arrow := range picture.Arrows {
		if picture.Redundant[i] {
			s.implied[arrow] = true
		}
	}
}

func (s *graphSheet) drawnFirst(arrows []*diagram.Arrow) []*diagram.Arrow {
	var drawn, implied []*diagram.Arrow
	for _, arrow := range arrows {
		if s.implied[arrow] {
			implied = append(implied, arrow)
		} else {
			drawn = append(drawn, arrow)
		}
	}
	return append(drawn, implied...)
}

// Move implements widget.Scroller.
func (s *graphSheet) Move(rows int) { s.window.Y += rows }

// PageSize implements widget.Scroller.
func (s *graphSheet) PageSize() int { return s.window.Height }

func (s *graphSheet) pan(columns int) { s.window.X += columns }

func (s *graphSheet) place(box *diagram.Box) layout.Rect {
	return s.drawing.Places[s.picture.Index(box)]
}

// length is how far apart an arrow's ends are drawn. One that is redundant or not drawn is longer than any other.
func (s *graphSheet) length(arrow *diagram.Arrow) int {
	if s.drawing == nil || !s.picture.Has(arrow.From) || !s.picture.Has(arrow.To) || s.implied[arrow] {
		return math.MaxInt
	}
	const rowWeight = 16
	from, to := s.place(arrow.From).Centre(), s.place(arrow.To).Centre()
	return max(from.X-to.X, to.X-from.X) + rowWeight*max(from.Y-to.Y, to.Y-from.Y)
}

func (s *graphSheet) readingOrder() []*diagram.Box {
	if s.drawing == nil {
		return s.picture.Boxes
	}
	return slices.SortedFunc(slices.Values(s.picture.Boxes), func(a, b *diagram.Box) int {
		return cmp.Or(cmp.Compare(s.place(a).Y, s.place(b).Y), cmp.Compare(s.place(a).X, s.place(b).X))
	})
}

// arrange lays the picture out, unless that is done or under way. A small one is quick enough to do within the frame.
func (v *graphView) arrange(want arrangement) {
	s := &v.sheet
	if s.arranged == want {
		return
	}
	s.arranged, s.drawing, s.err = want, nil, nil
	work := func(context.Context, func(string)) func() {
		drawing, err := want.picture.Draw(want.width, want.spare, want.redundant)
		return func() {
			if s.arranged == want {
				s.drawing, s.err, s.fresh = drawing, err, true
			}
		}
	}
	if len(want.picture.Boxes) <= LargeGraph {
		work(v.Ctx, nil)()
	} else {
		v.Background(layoutJob, work)
	}
}

// settle sizes the window and keeps it on the drawing. A new drawing is centred on the selected box.
func (s *graphSheet) settle(width, height int, selected *diagram.Box) {
	fresh := s.fresh
	s.fresh = false
	w, place := &s.window, s.place(selected)
	if fresh {
		w.X, w.Y = place.Centre().X-width/2, place.Centre().Y-height/2
	}
	if fresh || s.follow || w.Height != height {
		const marginColumns, marginRows = 6, 4
		w.X = scrollTo(w.X, width, place.X, place.Width, marginColumns)
		w.Y = scrollTo(w.Y, height, place.Y, place.Height, marginRows)
	}
	*w, s.follow = layout.Rect{X: confine(w.X, width, s.drawing.Width), Y: confine(w.Y, height, s.drawing.Height), Width: width, Height: height}, false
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

func (v *graphView) drawSheet(c widget.Canvas) {
	s := &v.sheet
	legend := widget.Plain.Line("─▼").Add(widget.Muted, " reference  ").Add(widget.Plain, "┄▽").Add(widget.Muted, " depends_on")
	title, spare := v.sheetTitle(), 0
	if v.Playback.Applying() {
		title, legend, spare = v.Playback.ClockLine(c.Width()-4), nil, 1
	}
	inside := v.Pane(c, s, title, legend)
	paper, _ := inside.CutLeft(inside.Width() - 1)
	if v.arrange(arrangement{s.picture, paper.Width(), spare, v.redundant}); s.drawing == nil {
		why := "The graph is not laid out yet."
		if s.err != nil {
			why = s.err.Error() + "."
		}
		widget.Empty(inside, why, "Press z or - to draw less, or tab to follow an edge from the list.")
		return
	}
	s.settle(paper.Width(), paper.Height(), v.box)
	v.progressOf = map[*diagram.Box]widget.Line{}
	picked := slices.Index(s.picture.Arrows, v.edges.picked().arrow)
	cells := s.drawing.Window(s.window, layout.Look{Box: v.boxLook, Emphasis: func(edge int) layout.Emphasis { return v.emphasis(edge, picked) }})
	for y, row := range cells {
		// Styles are looked up once for a run of cells that show the same thing.
		for x := 0; x < len(row); {
			var text strings.Builder
			start := x
			for ; x < len(row) && row[x].Kind == row[start].Kind && row[x].Index == row[start].Index; x++ {
				text.WriteString(row[x].Text)
			}
			paper.Put(start, y, v.cellStyle(row[start], picked).Line(text.String()))
		}
	}
	widget.Scrollbar(inside, s.window.Y, s.drawing.Height)
	if inside != c {
		c.Sub(2, c.Height()-1, c.Width()-4, 1).Put(0, 0, v.sheetFacts())
	}
	paper.OnClick(func(x, y int) { v.click(cells[y][x], x, y) })
}

func (v *graphView) sheetTitle() widget.Line {
	picture, noun := v.sheet.picture, "block"
	if v.shows.Full {
		noun = "node"
	}
	count := display.Count(len(v.diagram.Boxes), noun)
	if v.near {
		count = strings.Fields(display.Count(len(picture.Boxes), noun))[0] + " of " + count
	}
	title := widget.Bold.Line(count)
	if !picture.Module.IsRoot() {
		title = title.Add(widget.Bold, " in "+v.Analysis.Text(picture.Module.String()))
	}
	if cycles := len(v.diagram.Cycles); cycles > 0 {
		title = title.Add(widget.Failure|widget.Bold, " ↻ "+display.Count(cycles, "cycle"))
	}
	if v.Tab.Query != "" {
		title = title.Join(v.Narrowing()).Add(widget.Muted, fmt.Sprintf(" finds %d", len(v.matches)))
	}
	return title
}

// sheetFacts says what is not in view, with the keys that bring it in.
func (v *graphView) sheetFacts() widget.Line {
	var line widget.Line
	add := func(keys, fact string) { line = line.Add(widget.Accent, " "+keys).Add(widget.Muted, " "+fact+" ") }
	s := &v.sheet
	if s.drawing.Width > s.window.Width {
		add("H L", "pan")
	}
	if v.near {
		add("+ -", "within "+display.Count(v.depth, "edge")+", … has more")
	}
	if v.diagram.LeftOut > 0 {
		add("i", display.Count(v.diagram.LeftOut, "empty block")+" hidden")
	}
	if count := len(s.implied); count > 0 && !v.redundant {
		add(keyRedundant.Keys, display.Count(count, "implied edge")+" hidden")
	}
	return line
}

// click selects a box or picks an edge. On blank paper it brings that spot to the middle.
func (v *graphView) click(cell layout.Cell, x, y int) {
	s := &v.sheet
	switch cell.Kind {
	case layout.Blank:
		s.pan(x - s.window.Width/2)
		s.Move(y - s.window.Height/2)
	case layout.Line:
		arrow := s.picture.Arrows[cell.Index]
		if arrow.From != v.box {
			v.choose(arrow.To)
		}
		v.pick(func(row graphEdge) bool { return row.arrow == arrow })
	default:
		v.choose(s.picture.Boxes[cell.Index])
	}
	s.follow = false
}
