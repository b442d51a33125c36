package graphview

import (
	"context"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/inspect/diagram"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

const layoutJob = "Laying out the graph"

// What a pane's border takes, and the fewest rows in which the list of edges is of use.
const frameRows, frameAndScrollbar, fewestEdgeRows = 2, 3, 4

// form is how a picture is drawn.
type form uint8

const (
	// fitting is boxes if all of them fit, and otherwise lines.
	fitting form = iota
	boxes
	lines
)

// board is the upper pane. It draws the picture on a sheet of boxes or as an outline of lines, and leaves the edges what it can.
type board struct {
	shell shell.Host
	scope *scope
	light *highlight
	edges *edgeList

	// wanted is the user's choice of form, and redundant says that implied edges are drawn.
	wanted    form
	redundant bool
	// columns and rows are the size of the whole view.
	columns, rows int
	arranged      arrangement
	compact       bool
	sheet         sheet
	outline       outline
}

// arrangement is all that the drawing of a picture depends on.
type arrangement struct {
	picture              *diagram.Picture
	columns, rows, spare int
	redundant            bool
	form                 form
}

func (b *board) init(s shell.Host, scope *scope, light *highlight, edges *edgeList, choose func(*diagram.Box)) {
	b.shell, b.scope, b.light, b.edges = s, scope, light, edges
	b.sheet = sheet{scope: scope, light: light, edges: edges, choose: choose}
	b.outline.scope, b.outline.light = scope, light
	b.outline.list.OnMove = func() { choose(b.outline.rows[b.outline.list.Cursor()].box) }
}

// Move implements widget.Scroller.
func (b *board) Move(rows int) {
	if b.compact {
		b.outline.list.Move(rows)
	} else {
		b.sheet.pan(0, rows)
	}
}

// PageSize implements widget.Scroller.
func (b *board) PageSize() int { return b.height() - frameRows }

// follow has the next frame scroll to the selected box.
func (b *board) follow() { b.sheet.following = true }

// resize reports whether the view has another size than it had.
func (b *board) resize(c widget.Canvas) bool {
	changed := b.columns != c.Width() || b.rows != c.Height()
	b.columns, b.rows = c.Width(), c.Height()
	return changed
}

// usualHeight does not depend on the selection, so that the drawing stays still.
func (b *board) usualHeight() int {
	const fewest, most, forCycle = 6, 14, 3
	edges := max(fewest, min(most, b.rows/4))
	if len(b.scope.diagram.Cycles) > 0 {
		edges += forCycle
	}
	return b.rows - min(edges, b.rows/2)
}

// tallest is the most rows that a picture may take to be seen whole. The top of an overview matters more than its edges.
func (b *board) tallest(picture *diagram.Picture) int {
	switch {
	case len(b.scope.diagram.Cycles) > 0 || b.shell.HasSidePanel():
		return b.usualHeight()
	case slices.ContainsFunc(picture.Boxes, func(box *diagram.Box) bool { return box.Folded }):
		return b.rows
	}
	return max(b.usualHeight(), b.rows-fewestEdgeRows)
}

// mostLines is the number of boxes that a level may have, so that as lines it is all in sight and can be taken in at a glance.
func (b *board) mostLines() int {
	const fewest, most = 4, 16
	return max(fewest, min(most, b.usualHeight()-frameRows))
}

// fits reports whether a picture can be seen whole as boxes.
func (b *board) fits(picture *diagram.Picture) bool {
	if len(picture.Boxes) > LargeGraph {
		return false
	}
	drawing, err := picture.DrawTight(b.columns-frameAndScrollbar, b.spare(), b.redundant)
	return err == nil && drawing.Width <= b.columns-frameAndScrollbar && drawing.Height+frameRows <= b.tallest(picture)
}

// spare is the number of lines that a box has for its progress.
func (b *board) spare() int {
	if b.light.playback.Applying() {
		return 1
	}
	return 0
}

// arrange lays the picture out, unless that is done or under way. A small one is quick enough to do within the frame.
func (b *board) arrange() {
	want := arrangement{b.scope.picture, b.columns, b.rows, b.spare(), b.redundant, b.wanted}
	// Beside a lesson, lines that are all in sight serve better than boxes that are not.
	if extent := b.scope.extent; want.form == fitting && (extent == everything || extent == nearby) && !b.shell.HasSidePanel() {
		want.form = boxes
	}
	if b.arranged == want {
		return
	}
	picture, width, room := want.picture, b.columns-frameAndScrollbar, b.usualHeight()-frameRows
	b.arranged, b.sheet.drawing = want, nil
	b.shell.Cancel(layoutJob)
	fits := want.form != lines && b.fits(picture)
	if b.compact = want.form == lines || want.form == fitting && !fits || picture.Drawable(want.redundant) != nil; b.compact {
		b.outline.set(picture, want.redundant)
		return
	}
	work := func() func() {
		drawing, _ := picture.Draw(width, want.spare, want.redundant)
		if fits && drawing.Height > room {
			drawing, _ = picture.DrawTight(width, want.spare, want.redundant)
		}
		return func() { b.sheet.set(drawing, fits) }
	}
	if len(picture.Boxes) <= LargeGraph {
		work()()
	} else {
		b.shell.Background(layoutJob, func(context.Context, func(string)) func() { return work() })
	}
}

// height is the number of rows that the board takes. The list of edges gets its own back when it has the keys.
func (b *board) height() int {
	if b.arrange(); b.compact || b.sheet.drawing == nil || !b.sheet.whole || b.shell.Focused() != b {
		return b.usualHeight()
	}
	if needed := max(b.usualHeight(), b.sheet.drawing.Height+frameRows); needed == b.usualHeight() || b.rows-needed >= fewestEdgeRows {
		return needed
	}
	return b.rows
}

func (b *board) toggleForm() {
	if b.wanted = lines; b.compact {
		b.wanted = boxes
	}
	if err := b.scope.picture.Drawable(b.redundant); err != nil {
		b.wanted = fitting
		b.shell.Say(display.Lit("There are too many to draw as boxes. Press esc for the overview, which folds them."))
	}
}

// order lists the boxes as they are read.
func (b *board) order() []*diagram.Box {
	if b.arrange(); b.compact {
		return b.outline.boxes()
	}
	return b.sheet.readingOrder()
}

func (b *board) draw(c widget.Canvas) {
	s := b.shell
	note := widget.Plain.Line(display.Lit("─▼")).Add(widget.Muted, display.Lit(" reference  ")).Add(widget.Plain, display.Lit("┄▽")).Add(widget.Muted, display.Lit(" depends_on"))
	if b.compact {
		note = widget.Plain.Line(display.Lit("╰▶")).Add(widget.Muted, display.Lit(" needs where the line starts"))
	}
	title := b.title()
	if b.light.playback.Applying() {
		title = b.light.playback.ClockLine(c.Width() - 4)
	}
	if title.Width()+note.Width()+8 > c.Width() {
		note = nil
	}
	inside := s.Pane(c, b, title, note)
	b.light.progressOf = map[*diagram.Box]widget.Line{}
	switch {
	case b.compact:
		b.outline.draw(inside, s.Focused() == b)
	case b.sheet.drawing == nil:
		widget.Empty(inside, display.Lit("The graph is not laid out yet."), display.Lit("Press C for a line for each block."))
	default:
		b.sheet.draw(inside)
	}
	widget.Caption(c, b.caption(c))
}

// title is a breadcrumb, or else the question that the picture answers.
func (b *board) title() widget.Line {
	mask := b.shell.Mask()
	s, noun := b.scope, display.Lit("block")
	if s.diagram.Full() {
		noun = display.Lit("node")
	}
	var title widget.Line
	switch count := noun.Counted(len(s.picture.Boxes)); s.extent {
	case overview:
		title = b.breadcrumb(noun)
	case everything:
		title = widget.Bold.Line(display.Format("All %s", count))
	case nearby:
		title = widget.Bold.Line(display.Format("Nearby: %s of %s", display.Int(len(s.picture.Boxes)), noun.Counted(len(s.diagram.Boxes))))
	case dependents:
		words := display.Format("%s depend on ", noun.Counted(s.downstream))
		switch s.downstream {
		case 0:
			words = display.Format("No %s is known to depend on ", noun)
		case 1:
			words = display.Format("1 %s depends on ", noun)
		}
		title = widget.Bold.Line(words).Join(shell.AddressTitle(mask.Text(s.names[0])))
	case between:
		title = widget.Bold.Line(display.Format("Path: %s between ", count)).Join(shell.AddressTitle(mask.Text(s.names[0] + " and " + s.names[1])))
	}
	if module := s.picture.Module; !module.IsRoot() && s.extent != overview {
		title = title.Add(widget.Muted, display.Format(", in %s", mask.Text(module.String())))
	}
	if cycles := len(s.diagram.Cycles); cycles > 0 {
		title = title.Add(widget.Failure|widget.Bold, display.Format(" ↻ %s", display.Quantity(cycles, "cycle")))
	}
	if b.shell.Query() != "" {
		title = title.Join(b.shell.Narrowing()).Add(widget.Muted, display.Format(" finds %d", len(b.light.matches)))
	}
	return title
}

func (b *board) breadcrumb(noun display.Text) widget.Line {
	s, count := b.scope, 0
	crumbs := append([]string{"Overview"}, s.crumbs...)
	// A module that holds nothing but another is passed through.
	if module := s.picture.Module; !module.IsRoot() && !slices.Contains(crumbs, "module."+module.Name()) {
		crumbs = append(crumbs, "module."+module.Name())
	}
	for len(crumbs) > 2 && display.Width(strings.Join(crumbs, " › ")) > b.columns-20 {
		crumbs = append([]string{"…"}, crumbs[2:]...)
	}
	for _, box := range s.picture.Boxes {
		count += len(box.Members)
	}
	return widget.Bold.Line(b.shell.Mask().Text(strings.Join(crumbs, " › "))).Add(widget.Muted, display.Format(" · %s", noun.Counted(count)))
}

// caption says what is not in view, with the keys that bring it in.
func (b *board) caption(c widget.Canvas) (line widget.Line) {
	add := func(applies bool, keys, fact display.Text) {
		if longer := line.Add(widget.Accent, display.Format(" %s", keys)).Add(widget.Muted, display.Format(" %s ", fact)); applies && longer.Width() <= c.Width()-4 {
			line = longer
		}
	}
	s := b.scope
	add(b.shell.Analysis().Config.Sketch && s.extent >= dependents, display.Lit("--config"), display.Lit("adds the edges that pass through locals"))
	add(c.Height() == b.rows, display.Lit("tab"), display.Lit("edges"))
	add(b.compact && b.outline.undrawn > 0, display.Lit("tab"), display.Format("%s only listed", display.Quantity(b.outline.undrawn, "edge")))
	add(!b.compact && b.sheet.overflows(), display.Lit("H J K L"), display.Lit("or drag to pan"))
	add(s.extent == nearby, display.Lit("+ -"), display.Format("within %s", display.Quantity(s.radius, "edge")))
	add(s.diagram.LeftOut > 0, b.shell.Mask().Text(keyEmptyBlocks.Label()), display.Format("%s hidden", display.Quantity(s.diagram.LeftOut, "empty block")))
	add(len(s.implied) > 0 && !b.redundant, b.shell.Mask().Text(keyRedundant.Label()), display.Format("%s hidden", display.Quantity(len(s.implied), "implied edge")))
	return line
}
