package tui

import (
	"cmp"
	"slices"

	"planwalk/analysis"
	"planwalk/graph"
	"planwalk/model"
)

var (
	keyWalkUp       = binding{"up k", "needs", "Walk an edge to what the box depends on"}
	keyWalkDown     = binding{"down j", "needed by", "Walk an edge to what depends on the box"}
	keyNextBox      = binding{"right", "beside", "The next box; in a search, the next match"}
	keyLastBox      = binding{"left", "", "The previous box or match"}
	keyFollowEdge   = binding{"enter", "follow", "In the list of edges, go to the other end; on a box, show its changes"}
	keyFoldModule   = binding{"h", "fold", "Fold the module around the box"}
	keyUnfoldModule = binding{"l", "unfold", "Unfold the module"}
	keyFullGraph    = binding{"t", "full", "Add or remove variables, locals, outputs, and provider, close and root nodes"}
	keyNearby       = binding{"z", "", "Draw the box's neighbourhood, or everything"}
	keyWider        = binding{"+ =", "", "Widen the neighbourhood"}
	keyNarrower     = binding{"-", "", "Narrow the neighbourhood"}
	keyEmptyBlocks  = binding{"i", "", "Show or hide blocks with no instances"}
	keyRedundant    = binding{"R", "", "Show or hide edges that a longer path implies"}
	keyPanUp        = binding{"K shift+up", "", "Pan up"}
	keyPanDown      = binding{"J shift+down", "", "Pan down"}
	keyPanLeft      = binding{"H shift+left", "", "Pan left"}
	keyPanRight     = binding{"L shift+right", "", "Pan right"}
)

func (v *graphView) actions() []action {
	const panRows, panColumns = 4, 12
	box, some := v.box, v.box != nil
	if !some {
		box = &analysis.Box{}
	}
	onSheet := some && v.focused() == &v.sheet
	nearby, full := keyNearby.does(v.toggleNear).when(some), keyFullGraph.does(func() { v.toggle(&v.shows.Full) })
	if v.near {
		nearby = nearby.hinted("all")
	} else if len(v.diagram.Boxes) > largeGraph/4 {
		nearby = nearby.hinted("nearby")
	}
	if v.shows.Full {
		full = full.hinted("resources")
	}
	// Of the clock's keys, the footer has room only for the first until the apply is under way.
	clock := v.playbackActions()
	for i := range clock {
		if clock[i] = clock[i].when(some && clock[i].run != nil); i > 0 && !v.applying() {
			clock[i].hint = ""
		}
	}
	return slices.Concat([]action{
		keyWalkUp.does(func() { v.walk(box.In) }).when(onSheet),
		keyWalkDown.does(func() { v.walk(box.Out) }).when(onSheet),
		keyNextBox.does(func() { v.step(1) }).when(onSheet),
		keyLastBox.does(func() { v.step(-1) }).when(onSheet),
	}, clock, []action{
		full,
		nearby,
		v.enterAction(box),
		keyFoldModule.does(v.fold).when(onSheet && v.foldable() != model.Root),
		keyUnfoldModule.does(v.unfold).when(onSheet && box.Folded),
		keyWider.does(func() { v.setDepth(v.depth + 1) }).when(some && v.near),
		keyNarrower.does(func() { v.setDepth(v.depth - 1) }).when(some && v.near),
		keyEmptyBlocks.does(func() { v.toggle(&v.shows.Empty) }),
		keyRedundant.does(func() { v.redundant = !v.redundant }).when(some),
		keyPanUp.does(func() { v.sheet.Move(-panRows) }).when(some),
		keyPanDown.does(func() { v.sheet.Move(panRows) }).when(some),
		keyPanLeft.does(func() { v.sheet.pan(-panColumns) }).when(some),
		keyPanRight.does(func() { v.sheet.pan(panColumns) }).when(some),
	})
}

func (v *graphView) enterAction(box *analysis.Box) action {
	switch {
	case v.focused() == &v.edges.list:
		return keyFollowEdge.does(func() { v.cross(v.edges.picked().arrow, v.edges.picked().far) }).when(v.edges.list.Len() > 0)
	case box.Folded:
		return keyFollowEdge.does(v.unfold).hinted("")
	}
	return keyFollowEdge.does(func() { v.follow(changesKey, v.selection) }).hinted("changes").when(len(box.Changes) > 0)
}

// walk crosses one of some arrows: the picked one if it is among them, or else the drawn one with the nearest end.
func (v *graphView) walk(arrows []*analysis.Arrow) {
	if len(arrows) == 0 {
		return
	}
	arrow := v.edges.picked().arrow
	if !v.edges.deliberate || !slices.Contains(arrows, arrow) {
		arrow = slices.MinFunc(arrows, func(a, b *analysis.Arrow) int { return cmp.Compare(v.sheet.length(a), v.sheet.length(b)) })
	}
	v.cross(arrow, arrow.Far(v.box))
}

// cross selects the box at one end of an arrow, and picks the arrow there.
func (v *graphView) cross(arrow *analysis.Arrow, to *analysis.Box) {
	v.choose(to)
	if picture := v.sheet.picture; v.near && (picture.Beyond(to) > 0 || len(picture.Boxes) > largeGraph) {
		v.frame()
		v.listEdges()
	}
	v.pick(func(row graphEdge) bool { return row.arrow == arrow })
}

// step moves through the matches, or else through the boxes as they are read. It keeps to the edges of the box
// that was walked from, where it can.
func (v *graphView) step(by int) {
	boxes := v.matches
	if len(boxes) == 0 {
		boxes = v.sheet.readingOrder()
	}
	origin, deliberate := v.edges.picked().far, v.edges.deliberate
	v.choose(boxes[(max(0, slices.Index(boxes, v.box))+by+len(boxes))%len(boxes)])
	if deliberate {
		v.pick(func(row graphEdge) bool { return row.far == origin })
	}
}

func (v *graphView) toggle(option *bool) {
	*option = !*option
	v.build()
}

func (v *graphView) toggleNear() {
	v.near, v.chosen = !v.near, true
	v.frame()
}

func (v *graphView) setDepth(depth int) {
	before, shown := v.depth, len(v.diagram.Around([]*analysis.Box{v.box}, v.depth).Boxes)
	v.depth = max(1, depth)
	if v.frame(); depth > before && len(v.sheet.picture.Boxes) == shown {
		v.depth = before
		v.say("Nothing more is upstream or downstream. Press z to draw everything.")
	}
}

// foldable is the module that folding would close, or the root if there is none.
func (v *graphView) foldable() model.Module {
	if node := v.box.Node; !v.box.Folded && (node.Kind == graph.Module || node.Kind == graph.ModuleClose) {
		return node.Module
	}
	return v.box.Home()
}

func (v *graphView) fold() { v.setFolded(v.foldable(), true) }

func (v *graphView) unfold() { v.setFolded(v.box.Node.Module, false) }

func (v *graphView) setFolded(module model.Module, folded bool) {
	v.shows.Folded[module] = folded
	// Unfolding goes back to the block that is still selected in the other views.
	if !folded && !v.selection.IsModule && module.Contains(v.selection.Module.Static()) {
		v.published = selection{}
	}
	v.build()
}
