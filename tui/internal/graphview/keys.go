package graphview

import (
	"cmp"
	"slices"

	"planwalk/graph"
	"planwalk/internal/diagram"
	"planwalk/model"
	"planwalk/tui/internal/shell"
)

var (
	keyWalkUp       = shell.Key("up k", "needs", "Walk an edge to what the box depends on")
	keyWalkDown     = shell.Key("down j", "needed by", "Walk an edge to what depends on the box")
	keyNextBox      = shell.Key("right", "beside", "The next box; in a search, the next match")
	keyLastBox      = shell.Key("left", "", "The previous box or match")
	keyFollowEdge   = shell.Key("enter", "follow", "In the list of edges, go to the other end; on a box, show its changes")
	keyFoldModule   = shell.Key("h", "fold", "Fold the module around the box")
	keyUnfoldModule = shell.Key("l", "unfold", "Unfold the module")
	keyFullGraph    = shell.Key("t", "full", "Add or remove variables, locals, outputs, and provider, close and root nodes")
	keyNearby       = shell.Key("z", "", "Draw the box's neighbourhood, or everything")
	keyWider        = shell.Key("+ =", "", "Widen the neighbourhood")
	keyNarrower     = shell.Key("-", "", "Narrow the neighbourhood")
	keyEmptyBlocks  = shell.Key("i", "", "Show or hide blocks with no instances")
	keyRedundant    = shell.Key("R", "", "Show or hide edges that a longer path implies")
	keyPanUp        = shell.Key("K shift+up", "", "Pan up")
	keyPanDown      = shell.Key("J shift+down", "", "Pan down")
	keyPanLeft      = shell.Key("H shift+left", "", "Pan left")
	keyPanRight     = shell.Key("L shift+right", "", "Pan right")
)

func (v *graphView) Actions() []shell.Action {
	const panRows, panColumns = 4, 12
	box, some := v.box, v.box != nil
	if !some {
		box = &diagram.Box{}
	}
	onSheet := some && v.Focused() == &v.sheet
	nearby, full := keyNearby.Does(v.toggleNear).When(some), keyFullGraph.Does(func() { v.toggle(&v.shows.Full) })
	if v.near {
		nearby = nearby.Hinted("all")
	} else if len(v.diagram.Boxes) > LargeGraph/4 {
		nearby = nearby.Hinted("nearby")
	}
	if v.shows.Full {
		full = full.Hinted("resources")
	}
	// Of the clock's keys, the footer has room only for the first until the apply is under way.
	clock := v.Playback.Actions()
	for i := range clock {
		if clock[i] = clock[i].When(some && clock[i].Run != nil); i > 0 && !v.Playback.Applying() {
			clock[i].Hint = ""
		}
	}
	return slices.Concat([]shell.Action{
		keyWalkUp.Does(func() { v.walk(box.In) }).When(onSheet),
		keyWalkDown.Does(func() { v.walk(box.Out) }).When(onSheet),
		keyNextBox.Does(func() { v.step(1) }).When(onSheet),
		keyLastBox.Does(func() { v.step(-1) }).When(onSheet),
	}, clock, []shell.Action{
		full,
		nearby,
		v.enterAction(box),
		keyFoldModule.Does(v.fold).When(onSheet && v.foldable() != model.Root),
		keyUnfoldModule.Does(v.unfold).When(onSheet && box.Folded),
		keyWider.Does(func() { v.setDepth(v.depth + 1) }).When(some && v.near),
		keyNarrower.Does(func() { v.setDepth(v.depth - 1) }).When(some && v.near),
		keyEmptyBlocks.Does(func() { v.toggle(&v.shows.Empty) }),
		keyRedundant.Does(func() { v.redundant = !v.redundant }).When(some),
		keyPanUp.Does(func() { v.sheet.Move(-panRows) }).When(some),
		keyPanDown.Does(func() { v.sheet.Move(panRows) }).When(some),
		keyPanLeft.Does(func() { v.sheet.pan(-panColumns) }).When(some),
		keyPanRight.Does(func() { v.sheet.pan(panColumns) }).When(some),
	})
}

func (v *graphView) enterAction(box *diagram.Box) shell.Action {
	switch {
	case v.Focused() == &v.edges.list:
		return keyFollowEdge.Does(func() { v.cross(v.edges.picked().arrow, v.edges.picked().far) }).When(v.edges.list.Len() > 0)
	case box.Folded:
		return keyFollowEdge.Does(v.unfold).Hinted("")
	}
	return keyFollowEdge.Does(func() { v.Follow(shell.ChangesKey, v.Selection) }).Hinted("changes").When(len(box.Changes) > 0)
}

// walk crosses one of some arrows: the picked one if it is among them, or else the drawn one with the nearest end.
func (v *graphView) walk(arrows []*diagram.Arrow) {
	if len(arrows) == 0 {
		return
	}
	arrow := v.edges.picked().arrow
	if !v.edges.deliberate || !slices.Contains(arrows, arrow) {
		arrow = slices.MinFunc(arrows, func(a, b *diagram.Arrow) int { return cmp.Compare(v.sheet.length(a), v.sheet.length(b)) })
	}
	v.cross(arrow, arrow.Far(v.box))
}

// cross selects the box at one end of an arrow, and picks the arrow there.
func (v *graphView) cross(arrow *diagram.Arrow, to *diagram.Box) {
	v.choose(to)
	if picture := v.sheet.picture; v.near && (picture.Beyond(to) > 0 || len(picture.Boxes) > LargeGraph) {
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
	before, shown := v.depth, len(v.diagram.Around([]*diagram.Box{v.box}, v.depth).Boxes)
	v.depth = max(1, depth)
	if v.frame(); depth > before && len(v.sheet.picture.Boxes) == shown {
		v.depth = before
		v.Say("Nothing more is upstream or downstream. Press z to draw everything.")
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
	if !folded && !v.Selection.IsModule && module.Contains(v.Selection.Module.Static()) {
		v.published = shell.Selection{}
	}
	v.build()
}
