package layout

import (
	"cmp"
	"slices"
)

// route gives every node its row and every link its corners. A channel has as many rows as its stretches need.
func (p *part) route(fewestRows int) {
	for rank, layer := range p.layers {
		height := 0
		for _, n := range layer {
			height = max(height, n.height)
		}
		for _, n := range layer {
			n.y, n.height = len(p.reach), height
		}
		last := layer[len(layer)-1]
		p.reach = append(p.reach, slices.Repeat([]int{last.x + last.width}, height)...)
		if rank < len(p.layers)-1 {
			c := newChannel(layer, len(p.reach))
			p.reach = append(p.reach, slices.Repeat([]int{c.right + 1}, max(c.rows, fewestRows))...)
		}
	}
	for _, l := range p.links {
		l.trace()
	}
}

func (l *link) trace() {
	var x int
	for rank := l.upper.rank; rank < l.lower.rank; rank++ {
		s := l.bundle.stretches[rank-l.bundle.first]
		from := pinOf(l.at(rank).bottom, s).x
		x = pinOf(l.at(rank+1).top, s).x
		if rank == l.upper.rank {
			l.corners = append(l.corners, Point{from, l.upper.y + l.upper.height - 1})
		}
		if s.entry != s.exit {
			l.corners = append(l.corners, Point{from, s.entry}, Point{s.jog, s.entry}, Point{s.jog, s.exit}, Point{x, s.exit})
		} else if from != x {
			l.corners = append(l.corners, Point{from, s.entry}, Point{x, s.entry})
		}
	}
	l.corners = append(l.corners, Point{x, l.lower.y})
}

// channel is the rows between two layers.
type channel struct {
	y, rows, right int
	// topAt is the stretch that comes down each column, and taken holds every column with a vertical line.
	topAt map[int]*stretch
	taken map[int]bool
	state map[*stretch]progress
	runs  []run
}

// run is a horizontal line in a channel.
type run struct{ left, right, row int }

type progress uint8

const (
	waiting progress = iota
	started
	halved
	laid
)

func newChannel(above []*node, y int) *channel {
	c := &channel{y: y, topAt: map[int]*stretch{}, taken: map[int]bool{}, state: map[*stretch]progress{}}
	var bent []*stretch
	for _, n := range above {
		for _, top := range n.bottom {
			s := top.stretch
			c.right = max(c.right, top.x)
			c.topAt[top.x], c.taken[top.x] = s, true
			if top != s.tops[0] {
				continue
			}
			for _, bottom := range s.bottoms {
				c.taken[bottom.x] = true
			}
			if len(s.tops)+len(s.bottoms) > 2 || top.x != s.bottoms[0].x {
				bent = append(bent, s)
			}
		}
	}
	slices.SortStableFunc(bent, func(a, b *stretch) int { return cmp.Compare(a.precedence(), b.precedence()) })
	for _, s := range bent {
		c.lay(s)
	}
	return c
}

// precedence puts first, and so highest, the stretch that leads the way among those that head to one side.
// In that order they do not cross.
func (s *stretch) precedence() int {
	topLeft, topRight := extent(s.tops)
	bottomLeft, bottomRight := extent(s.bottoms)
	if topLeft+topRight < bottomLeft+bottomRight {
		return -topRight
	}
	return topLeft
}

func extent(pins []*pin) (left, right int) {
	left, right = pins[0].x, pins[0].x
	for _, p := range pins {
		left, right = min(left, p.x), max(right, p.x)
	}
	return left, right
}

// lay finds a stretch its row. A stretch that comes down a column must end before another goes on down it,
// so it is laid first. Where two would each have to be first, one is halved: its tops are joined at once.
func (c *channel) lay(s *stretch) {
	switch c.state[s] {
	case started:
		c.halve(s)
		return
	case halved, laid:
		return
	}
	c.state[s] = started
	for _, bottom := range s.bottoms {
		if earlier := c.topAt[bottom.x]; earlier != nil && earlier != s {
			c.lay(earlier)
		}
	}
	left, right := extent(s.bottoms)
	if c.state[s] == halved {
		s.exit = c.addRun(min(left, s.jog), max(right, s.jog))
	} else {
		topLeft, topRight := extent(s.tops)
		s.exit = c.addRun(min(left, topLeft), max(right, topRight))
		s.entry = s.exit
	}
	c.state[s] = laid
}

func (c *channel) halve(s *stretch) {
	left, right := extent(s.tops)
	s.jog = (left + s.bottoms[0].x) / 2
	for c.taken[s.jog] {
		s.jog++
	}
	c.taken[s.jog], c.state[s] = true, halved
	s.entry = c.addRun(min(left, s.jog), max(right, s.jog))
}

// addRun puts a run below all that it would touch, and returns its row in the drawing.
func (c *channel) addRun(left, right int) int {
	row := 0
	for _, other := range c.runs {
		if other.left <= right+1 && left <= other.right+1 {
			row = max(row, other.row+1)
		}
	}
	c.runs, c.rows, c.right = append(c.runs, run{left, right, row}), max(c.rows, row+1), max(c.right, right)
	return c.y + row
}
