package graphview

import (
	"math"
	"slices"

	"planwalk/graph"
	"planwalk/inspect/diagram"
	"planwalk/model"
)

// extent is the rule by which boxes get into the picture.
type extent uint8

const (
	overview extent = iota
	everything
	nearby
	dependents
	between
)

// scope decides which boxes are in the picture, and which is selected.
type scope struct {
	diagram *diagram.Diagram
	extent  extent
	// chosen says that the user asked for the extent, and cameForIt that they did so from another view.
	chosen, cameForIt bool
	// depth is how many levels of the overview lie above the picture, on the way to the focus. crumbs name the way.
	depth  int
	crumbs []string
	// most is the number of boxes that a level may have, unless it fits the screen as it is.
	most int
	fits func(*diagram.Picture) bool
	// radius is how many arrows a neighbourhood reaches.
	radius int
	// ends are what a question is about, and names spell them. Nodes outlast a new diagram.
	ends  [2][]graph.Node
	names [2]string
	// downstream counts the boxes that depend on the first end.
	downstream int
	graph      *graph.Graph

	picture *diagram.Picture
	// implied holds the picture's redundant arrows, and arrows all of them by their ends.
	implied map[*diagram.Arrow]bool
	arrows  map[[2]*diagram.Box]*diagram.Arrow
	// focus is one of the diagram's own boxes, and box is what holds it in the picture. Both are nil if the diagram is empty.
	focus, box *diagram.Box
}

func newScope() scope {
	const firstRadius, firstMost = 2, 12
	return scope{diagram: &diagram.Diagram{}, radius: firstRadius, most: firstMost}
}

func (s *scope) holds(box *diagram.Box) bool { return s.picture != nil && s.picture.Has(box) }

func (s *scope) isTop() bool { return s.extent == overview && s.depth == 0 }

// moveTo sets the focus. A picture that lacks it gives way to one that has it.
func (s *scope) moveTo(focus *diagram.Box) {
	if s.focus = focus; !s.holds(focus) {
		s.frame()
	}
	if !s.holds(focus) {
		s.switchTo(overview)
	}
	s.box = s.picture.Holder(focus)
}

func (s *scope) switchTo(next extent) {
	s.extent, s.chosen, s.cameForIt = next, true, s.cameForIt && next == dependents
	s.frame()
}

// toggle switches to an extent, or from it back to the overview.
func (s *scope) toggle(next extent) {
	if s.extent == next {
		next = overview
	}
	s.switchTo(next)
}

// frame makes the picture anew.
func (s *scope) frame() {
	switch d := s.diagram; s.extent {
	case overview:
		s.descend(func(*diagram.Box) bool { return len(s.crumbs) < s.depth })
	case everything:
		s.set(d.Whole())
	case nearby:
		s.set(d.Around([]*diagram.Box{s.focus}, s.radius))
	case dependents:
		s.set(d.Only(s.findDependents()))
	case between:
		s.set(d.Between(s.boxesOf(s.ends[0]), s.boxesOf(s.ends[1])))
	}
}

// descend goes from the top of the overview towards the focus, into each box that is wanted.
func (s *scope) descend(wanted func(*diagram.Box) bool) {
	s.crumbs = nil
	picture := s.level(s.diagram.Boxes)
	for box := picture.Holder(s.focus); box.Opens() && wanted(box); box = picture.Holder(s.focus) {
		picture, s.crumbs = s.level(box.Members), append(s.crumbs, box.Name())
	}
	s.depth = len(s.crumbs)
	s.set(picture)
}

func (s *scope) level(boxes []*diagram.Box) *diagram.Picture {
	picture := s.diagram.Level(boxes, max(LargeGraph, s.most))
	if len(picture.Boxes) <= s.most || !slices.ContainsFunc(picture.Boxes, func(b *diagram.Box) bool { return b.Group != "" }) && s.fits(picture) {
		return picture
	}
	return s.diagram.Level(boxes, s.most)
}

func (s *scope) set(picture *diagram.Picture) {
	s.picture, s.implied, s.arrows = picture, map[*diagram.Arrow]bool{}, map[[2]*diagram.Box]*diagram.Arrow{}
	for i, arrow := range picture.Arrows {
		if s.arrows[[2]*diagram.Box{arrow.From, arrow.To}] = arrow; picture.Redundant[i] {
			s.implied[arrow] = true
		}
	}
}

// drawn is the picture's arrow for one of the diagram's, or nil.
func (s *scope) drawn(arrow *diagram.Arrow) *diagram.Arrow {
	if arrow == nil {
		return nil
	}
	return s.arrows[[2]*diagram.Box{s.picture.Holder(arrow.From), s.picture.Holder(arrow.To)}]
}

// refit groups the overview for another screen, and reports whether there is a new picture.
func (s *scope) refit(most int) bool {
	if s.most = most; s.extent == overview {
		s.frame()
	}
	return s.extent == overview
}

// in opens the selected box.
func (s *scope) in() {
	s.depth++
	s.frame()
}

// out goes up a level, or back to the overview.
func (s *scope) out() {
	if s.extent == overview {
		s.depth--
	}
	s.switchTo(overview)
}

// dive opens whatever hides the focus.
func (s *scope) dive() {
	if s.extent == everything || s.extent == nearby || s.holds(s.focus) && !s.picture.Holder(s.focus).Opens() {
		return
	}
	s.depth = math.MaxInt
	s.switchTo(overview)
}

// openAt goes to the level at which a module around the focus is one box.
func (s *scope) openAt(module model.Module) {
	s.extent = overview
	s.descend(func(box *diagram.Box) bool { return !box.Folded || box.Node.Module != module })
}

func (s *scope) boxesOf(nodes []graph.Node) (boxes []*diagram.Box) {
	for _, node := range nodes {
		if box := s.diagram.Find(node); box != nil {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// findDependents has the first end too, if that is one box.
func (s *scope) findDependents() map[*diagram.Box]bool {
	own := s.boxesOf(s.ends[0])
	starts := own
	if own == nil { // It has no box, as a variable has none.
		starts = s.boxesOf(s.graph.Downstream(s.ends[0][0]))
	}
	found := diagram.Reach(starts, (*diagram.Box).NeededBy, math.MaxInt)
	if s.downstream = len(found) - len(own); len(own) > 1 {
		for _, box := range own {
			delete(found, box)
		}
	}
	return found
}

// showDependents reports whether there is anything to show.
func (s *scope) showDependents(name string, nodes []graph.Node, g *graph.Graph) bool {
	s.names[0], s.ends[0], s.graph = name, nodes, g
	if s.switchTo(dependents); len(s.picture.Boxes) == 0 {
		s.switchTo(overview)
		return false
	}
	if !s.holds(s.focus) {
		s.focus = s.picture.Boxes[0]
	}
	return true
}

func (s *scope) showPath(from, to *diagram.Box) {
	s.ends, s.names = [2][]graph.Node{nodesOf(from.Parts()), nodesOf(to.Parts())}, [2]string{addressOf(from), addressOf(to)}
	s.switchTo(between)
}

// widen changes the radius, and reports whether that made a difference or was a step inwards.
func (s *scope) widen(by int) bool {
	before := len(s.diagram.Around([]*diagram.Box{s.focus}, s.radius).Boxes)
	s.radius = max(1, s.radius+by)
	if s.frame(); by > 0 && len(s.picture.Boxes) == before {
		s.radius -= by
		return false
	}
	return true
}
