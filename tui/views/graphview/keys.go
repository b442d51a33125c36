package graphview

import (
	"cmp"
	"slices"

	"planwalk/display"
	"planwalk/inspect/diagram"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyEnter       = shell.Key("enter", "go in", "Go into a module or a group; on a block, see its change; in the list of edges, go to the other end")
	keyWalkUp      = shell.Key("up k", "follow a line", "Walk an edge to what the box needs")
	keyWalkDown    = shell.Key("down j", "", "Walk an edge to what needs the box")
	keyNextBox     = shell.Key("right", "next box", "The next box; in a search, the next match")
	keyLastBox     = shell.Key("left", "", "The previous box or match")
	keyGoIn        = shell.Key("l", "", "Go into a module or a group")
	keyGoOut       = shell.Key("h", "", "Go out of a module or a group, as esc does")
	keyCompact     = shell.Key("C", "as a list", "Draw one line for each block, or boxes")
	keyBetween     = shell.Key("b", "find a path", "Show the path between this box and another")
	keyDependents  = shell.Key("d", "dependents", "List all that depends on the box")
	keyEverything  = shell.Key("a", "all blocks", "Draw every block with nothing folded, or the overview")
	keyNearby      = shell.Key("z", "nearby", "Draw what is near the box, or the overview")
	keyWider       = shell.Key("+ =", "", "Draw more of what is near")
	keyNarrower    = shell.Key("-", "", "Draw less of what is near")
	keyNamedValues = shell.Key("t", "variables", "Show or hide variables, locals, outputs, and provider, close and root nodes")
	keyEmptyBlocks = shell.Key("i", "", "Show or hide blocks with no instances")
	keyRedundant   = shell.Key("R", "", "Show or hide edges that a longer path implies")
	keyMap         = shell.Key("M", "", "Show or hide the mini-map of a drawing that does not fit")
	keyPanUp       = shell.Key("K shift+up", "", "Pan up")
	keyPanDown     = shell.Key("J shift+down", "", "Pan down")
	keyPanLeft     = shell.Key("H shift+left", "", "Pan left")
	keyPanRight    = shell.Key("L shift+right", "", "Pan right")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"enter", "Go into a module or a group. esc comes out again.",
		"d", "List all that depends on the selected box.",
		"b", "Show the path between the selected box and another.",
	),
	Marks: shell.Explain(
		"─▼  ┄▽", "An arrow leads to what depends on a box: by a reference, or by depends_on alone",
		"▲ △", "An arrow that leads up, since two boxes each need something in the other",
		"╰▶  ╰▷", "The same in the compact form: the row needs the row at which the line starts",
		"├ ┬ ┼  ─│─", "Lines that join; lines that only cross",
		"▸ Buckets", "A module or a group of related blocks, with its changes counted",
		"›", "The way in from the overview",
		"↑ ↓", "The selected box needs this; it is needed by this",
		"╭┄╮ ┆", "A block with no instances, or a module that is not installed",
		"+?  ×?", "The action, or the number of instances, is not certain",
		"name …", "The box has edges beyond those that are drawn",
		"↻", "On a cycle, which Terraform refuses",
		"implied", "A longer path joins the same two boxes, so the edge is not drawn",
		"● ▪ ░", "On the mini-map: the selected box, other boxes, and what is in sight",
	),
}

func (v *graphView) Actions() []shell.Action {
	const panRows, panColumns = 4, 12
	s, b, box := &v.scope, &v.board, v.scope.box
	some := box != nil
	if !some {
		box = &diagram.Box{}
	}
	onBoard, drawn := some && v.shell.Focused() == b, some && !b.compact
	hinted := func(a shell.Action, applies bool, hint string) shell.Action {
		if applies {
			return a.Hinted(hint)
		}
		return a
	}
	rescope := func(key shell.Binding, change func()) shell.Action {
		return key.Does(func() { change(); v.show(s.focus) }).When(some)
	}
	pan := func(key shell.Binding, columns, rows int) shell.Action {
		return key.Does(func() { b.sheet.pan(columns, rows) }).When(drawn)
	}
	rebuild := func(key shell.Binding, option *bool) shell.Action {
		return key.Does(func() { *option = !*option; v.build() })
	}
	// Of the clock's keys, the footer has room only for the first until the apply is under way.
	clock := v.playback.Actions()
	for i := range clock {
		clock[i] = hinted(clock[i].When(some), i > 0 && !v.playback.Applying(), "")
	}
	return slices.Concat([]shell.Action{
		v.enterAction(box),
		keyWalkUp.Does(func() { v.walk(box.In) }).When(onBoard && drawn),
		keyWalkDown.Does(func() { v.walk(box.Out) }).When(onBoard && drawn),
		keyDependents.Does(func() { v.listDependents(v.shell.Mask().Text(addressOf(box)), nodesOf(box.Parts())) }).When(some),
		hinted(keyCompact.Does(b.toggleForm).When(some), b.compact, "as boxes"),
		keyBetween.Does(func() { askPath(v) }).When(some),
		hinted(keyNextBox.Does(func() { v.step(1) }).When(onBoard), b.compact, ""),
		keyLastBox.Does(func() { v.step(-1) }).When(onBoard),
	}, clock, []shell.Action{
		rescope(keyGoIn, s.in).When(onBoard && box.Opens()),
		rescope(keyGoOut, s.out).When(onBoard && !s.isTop()),
		hinted(rescope(keyEverything, func() { s.toggle(everything) }), s.extent == everything, "overview"),
		hinted(rescope(keyNearby, func() { s.toggle(nearby) }), s.extent == nearby, "overview"),
		rescope(keyWider, func() {
			if !s.widen(1) {
				v.shell.Say(display.Lit("Nothing more is joined to it. Press a to draw every block."))
			}
		}).When(s.extent == nearby),
		rescope(keyNarrower, func() { s.widen(-1) }).When(s.extent == nearby),
		hinted(rebuild(keyNamedValues, &v.shows.Full), v.shows.Full, "no variables"),
		rebuild(keyEmptyBlocks, &v.shows.Empty),
		keyRedundant.Does(func() { b.redundant = !b.redundant }).When(some),
		keyMap.Does(func() { b.sheet.mapHidden = !b.sheet.mapHidden }).When(drawn),
		pan(keyPanUp, 0, -panRows), pan(keyPanDown, 0, panRows), pan(keyPanLeft, -panColumns, 0), pan(keyPanRight, panColumns, 0),
	})
}

func (v *graphView) enterAction(box *diagram.Box) shell.Action {
	switch {
	case v.scope.box != nil && v.shell.Focused() == &v.edges.list:
		return keyEnter.Does(func() {
			row := v.edges.picked()
			v.goTo(row.far)
			v.edges.pick(func(other edgeRow) bool { return other.arrow == row.arrow })
		}).Hinted("go there").When(v.edges.list.Len() > 0)
	case box.Opens():
		return keyEnter.Does(func() {
			v.scope.in()
			v.choose(v.scope.picture.Holder(v.scope.focus))
		})
	}
	return keyEnter.Does(func() {
		v.publish(box)
		v.shell.Follow(shell.ChangesKey, v.shell.Selection())
	}).Hinted(shell.SeeChange).When(len(box.Changes) > 0)
}

// walk crosses one of some arrows: the picked one if it is among them, or else the drawn one with the nearest end.
func (v *graphView) walk(arrows []*diagram.Arrow) {
	if len(arrows) == 0 {
		return
	}
	s := &v.scope
	v.board.arrange()
	arrow := cmp.Or(s.drawn(v.edges.picked().arrow), v.edges.picked().arrow)
	if !v.edges.deliberate || !slices.Contains(arrows, arrow) {
		arrow = slices.MinFunc(arrows, func(a, b *diagram.Arrow) int { return cmp.Compare(v.board.sheet.length(a), v.board.sheet.length(b)) })
	}
	switch to := arrow.Far(s.box); {
	case s.extent == nearby && (!s.holds(to) || s.picture.Beyond(to) > 0 || len(s.picture.Boxes) > LargeGraph):
		s.focus = to
		s.frame()
		v.choose(to)
	case s.holds(to):
		v.choose(to)
	}
	v.edges.pickArrow(arrow)
}

// step moves through the matches, or else through the boxes as they are read. It keeps to the edges of the box
// that was walked from, where it can.
func (v *graphView) step(by int) {
	next := func(boxes []*diagram.Box, from *diagram.Box) *diagram.Box {
		return boxes[(max(0, slices.Index(boxes, from))+by+len(boxes))%len(boxes)]
	}
	origin, deliberate := v.edges.picked().far, v.edges.deliberate
	if len(v.light.matches) > 0 {
		v.goTo(next(v.light.matches, v.scope.focus))
	} else {
		v.choose(next(v.board.order(), v.scope.box))
	}
	if deliberate {
		v.edges.pick(func(row edgeRow) bool { return row.far == origin })
	}
}

// askPath offers only the boxes to which there is a path.
func askPath(v *graphView) {
	from, choices := v.scope.box, shell.Choices{}
	for _, to := range v.scope.diagram.Boxes {
		note := display.Lit("needs it")
		if v.light.needs[to] {
			note = display.Lit("is needed by it")
		} else if !v.light.neededBy[to] {
			continue
		}
		choices.Add(shell.Choice{Label: v.shell.Mask().Text(to.Node.String()), Note: note, IsAddress: true, Run: func() {
			if to := v.scope.diagram.Find(to.Node); to != nil { // A save may have brought another diagram meanwhile.
				v.scope.showPath(from, to)
				v.goTo(to)
			}
		}})
	}
	if name := v.shell.Mask().Text(addressOf(from)); choices.Len() == 0 {
		v.shell.Say(display.Format("No path leads to or from %s.", name))
	} else {
		v.shell.Pick(widget.Bold.Line(display.Lit("The path between ")).Join(shell.AddressTitle(name)).Add(widget.Bold, display.Lit(" and")), choices)
	}
}
