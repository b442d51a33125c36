package layout

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"planwalk/display"
)

// randomGraph has mostly short edges, as configurations do. With loops, some lead backwards.
func randomGraph(seed uint64, size int, loops bool) ([]Box, []Edge) {
	r := rand.New(rand.NewPCG(seed, 1))
	boxes, name := make([]Box, size), r.Perm(size)
	var edges []Edge
	for i := range boxes {
		boxes[i].Lines = []string{fmt.Sprint(strings.Repeat([]string{"x", "東", "e\u0301"}[r.IntN(3)], r.IntN(16)), i)}
		if r.IntN(5) == 0 {
			boxes[i].Lines = append(boxes[i].Lines, "more")
		}
		for range min(i, r.IntN(4)) {
			from := i - 1 - r.IntN(min(i, []int{10, 40, size}[r.IntN(3)]))
			if loops && r.IntN(4) == 0 {
				from = r.IntN(size)
			}
			if !slices.ContainsFunc(edges, func(e Edge) bool { return e.From == name[from] && e.To == name[i] }) {
				edges = append(edges, Edge{From: name[from], To: name[i], Dashed: r.IntN(5) == 0})
			}
		}
	}
	return boxes, edges
}

func eachDrawing(t *testing.T, check func(t *testing.T, d *Drawing, edges []Edge)) {
	for seed := range uint64(300) {
		boxes, edges := randomGraph(seed, 1+int(seed%40), seed%3 == 0)
		d := Arrange(boxes, edges, []int{0, 60, 100, 400}[seed/3%4])
		if check(t, d, edges); t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, d)
		}
	}
}

func (d *Drawing) whole() Rect { return Rect{0, 0, d.Width, d.Height} }

// walk lists the cells of a route, with the sides that it leaves each by.
func walk(t *testing.T, corners []Point) map[Point]sides {
	cells := map[Point]sides{}
	for i, to := range corners[1:] {
		at := corners[i]
		if at.X != to.X && at.Y != to.Y || to.Y < at.Y {
			t.Fatalf("%v to %v is slanted or climbs", at, to)
		}
		for at != to {
			next, out, in := Point{at.X, at.Y + 1}, south, north
			if to.X > at.X {
				next, out, in = Point{at.X + 1, at.Y}, east, west
			} else if to.X < at.X {
				next, out, in = Point{at.X - 1, at.Y}, west, east
			}
			cells[at] |= out
			cells[next] |= in
			at = next
		}
	}
	return cells
}

func TestBoxesKeepApartAndInside(t *testing.T) {
	eachDrawing(t, func(t *testing.T, d *Drawing, _ []Edge) {
		for i, place := range d.Places {
			if place.X < 0 || place.Y < 0 || place.right() > d.Width || place.bottom() > d.Height {
				t.Errorf("box %d at %v is outside", i, place)
			}
			if j := slices.IndexFunc(d.Places[:i], place.overlaps); j >= 0 {
				t.Errorf("boxes %d and %d overlap", i, j)
			}
		}
	})
}

func TestEdgesJoinTheirEndsAndAvoidBoxes(t *testing.T) {
	eachDrawing(t, func(t *testing.T, d *Drawing, edges []Edge) {
		cells := d.Window(d.whole(), Look{})
		for i, edge := range edges {
			r := d.routes[i]
			if edge.From == edge.To {
				continue
			}
			tail, head := r.corners[0], r.corners[len(r.corners)-1]
			if r.bundle.style.upward {
				tail, head = head, tail
			}
			if got := cells[head.Y][head.X].Text; got != r.bundle.style.arrowhead() || r.bundle.style.dashed != edge.Dashed {
				t.Errorf("edge %d ends in %q", i, got)
			}
			for at := range walk(t, r.corners) {
				want, cell := none, Rect{at.X, at.Y, 1, 1}
				switch at {
				case tail:
					want = edge.From
				case head:
					want = edge.To
				}
				if got := slices.IndexFunc(d.Places, cell.overlaps); got != want || !cell.overlaps(d.whole()) {
					t.Errorf("edge %d is in box %d at %v, want %d", i, got, at, want)
				}
			}
		}
	})
}

func TestLinesMergeOnlyWithACommonEnd(t *testing.T) {
	eachDrawing(t, func(t *testing.T, d *Drawing, edges []Edge) {
		type visit struct {
			edge  int
			sides sides
		}
		visits, members := map[Point][]visit{}, map[*bundle][]Edge{}
		for i, r := range d.routes {
			if r.corners == nil {
				continue
			}
			members[r.bundle] = append(members[r.bundle], edges[i])
			for at, own := range walk(t, r.corners) {
				for _, other := range visits[at] {
					crosses := own^other.sides == north|south|west|east && (own == north|south || own == west|east)
					if d.routes[other.edge].bundle != r.bundle && !crosses {
						t.Errorf("edges %d and %d merge at %v", i, other.edge, at)
					}
				}
				visits[at] = append(visits[at], visit{i, own})
			}
		}
		for _, shared := range members {
			if slices.ContainsFunc(shared, func(e Edge) bool { return e.From != shared[0].From }) &&
				slices.ContainsFunc(shared, func(e Edge) bool { return e.To != shared[0].To }) {
				t.Errorf("%v share a line but no end", shared)
			}
		}
	})
}

func TestWithoutLoopsEveryArrowPointsDown(t *testing.T) {
	for seed := range uint64(100) {
		boxes, edges := randomGraph(seed, 30, false)
		d := Arrange(boxes, edges, 100)
		for _, edge := range edges {
			if d.Places[edge.From].bottom() >= d.Places[edge.To].Y {
				t.Fatalf("seed %d: %v does not point down", seed, edge)
			}
		}
		if again := Arrange(boxes, edges, 100); again.String() != d.String() {
			t.Fatalf("seed %d gives two drawings", seed)
		}
	}
}

func TestAWindowIsPartOfTheWhole(t *testing.T) {
	eachDrawing(t, func(t *testing.T, d *Drawing, _ []Edge) {
		whole, view := d.Window(d.whole(), Look{}), Rect{d.Width / 3, d.Height / 3, d.Width / 2, d.Height / 2}
		for y, row := range d.Window(view, Look{}) {
			var line strings.Builder
			for x, cell := range row {
				line.WriteString(cell.Text)
				want := whole[view.Y+y][view.X+x]
				if cut := (x == 0 || x == view.Width-1) && want.Kind == Text; cell != want && !cut {
					t.Errorf("cell %d,%d is %v, want %v", x, y, cell, want)
				}
			}
			if got := display.Width(line.String()); got != view.Width {
				t.Errorf("row %d is %d wide, want %d", y, got, view.Width)
			}
		}
	})
}

func reachable(from int, edges []Edge, skip func(edge int) bool) map[int]bool {
	seen := map[int]bool{from: true}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for i, edge := range edges {
			if edge.From == queue[0] && !skip(i) && !seen[edge.To] {
				seen[edge.To], queue = true, append(queue, edge.To)
			}
		}
	}
	return seen
}

func TestRedundantEdgesAreThoseThatAddNothing(t *testing.T) {
	for seed := range uint64(100) {
		loops := seed%2 == 0
		boxes, edges := randomGraph(seed, 20, loops)
		redundant := Redundant(len(boxes), edges)
		for box := range boxes {
			all := reachable(box, edges, func(int) bool { return false })
			if !reflect.DeepEqual(all, reachable(box, edges, func(i int) bool { return redundant[i] })) {
				t.Fatalf("seed %d: box %d lost a path", seed, box)
			}
		}
		for i, edge := range edges {
			if !loops && !redundant[i] && reachable(edge.From, edges, func(j int) bool { return j == i })[edge.To] {
				t.Fatalf("seed %d: %v is redundant", seed, edge)
			}
		}
	}
}

func named(names ...string) []Box {
	boxes := make([]Box, len(names))
	for i, name := range names {
		boxes[i].Lines = []string{name}
	}
	return boxes
}

func TestATreeHasNoCrossings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		var edges []Edge
		name := r.Perm(30)
		for i := 1; i < len(name); i++ {
			edges = append(edges, Edge{From: name[r.IntN(i)], To: name[i]})
		}
		p := split(make([]Box, len(name)), edges)[0]
		p.layer(1000)
		if p.untangle(); p.crossings() != 0 {
			t.Fatalf("%d crossings in %v", p.crossings(), edges)
		}
	}
}

func TestAWideLayerContinuesBelow(t *testing.T) {
	boxes := named(slices.Repeat([]string{"aws_subnet.private_database"}, 30)...)
	var edges []Edge
	for i := range boxes[1:] {
		edges = append(edges, Edge{From: 0, To: i + 1})
	}
	for width := 40; width < 160; width++ {
		if d := Arrange(boxes, edges, width); d.Width > width {
			t.Fatalf("%d wide in %d columns:\n%s", d.Width, width, d)
		}
	}
}

func TestDrawing(t *testing.T) {
	d := Arrange(named("network", "東京", "subnet", "client", "alone"),
		[]Edge{{From: 0, To: 1}, {From: 0, To: 2}, {From: 2, To: 3, Dashed: true}, {From: 0, To: 3, Hidden: true}}, 40)
	want := `
    ╭─────────╮ ╭───────╮
    │ network │ │ alone │
    ╰────┬────╯ ╰───────╯
    ╭────┴────╮
╭───▼──╮ ╭────▼───╮
│ 東京 │ │ subnet │
╰──────╯ ╰────┬───╯
              ┆
         ╭────▽───╮
         │ client │
         ╰────────╯
`
	if got := "\n" + d.String(); got != want {
		t.Errorf("got%swant%s", got, want)
	}
}

func BenchmarkArrange500(b *testing.B) {
	boxes, edges := randomGraph(1, 500, false)
	for b.Loop() {
		for i, redundant := range Redundant(len(boxes), edges) {
			edges[i].Hidden = redundant
		}
		Arrange(boxes, edges, 100)
	}
}

func BenchmarkWindow500(b *testing.B) {
	boxes, edges := randomGraph(1, 500, false)
	d := Arrange(boxes, edges, 100)
	for b.Loop() {
		d.Window(Rect{d.Width / 2, d.Height / 2, 160, 48}, Look{})
	}
}
