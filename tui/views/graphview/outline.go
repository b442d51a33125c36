package graphview

import (
	"cmp"
	"slices"

	"planwalk/display"
	"planwalk/inspect/diagram"
	"planwalk/tui/widget"
)

// mostLanes is the most lines that run side by side. An edge that finds no room is only in the list of edges.
const mostLanes = 10

// outline is the compact form: a row for each box, after all that it needs, with the edges in lanes at the left.
// A lane starts at the row of a box, and has a branch for each row that needs it:
//
//	╭──── network
//	├─┬─▶ subnet
//	│ ╰─▶ server
//	╰───▶ gateway
type outline struct {
	scope *scope
	light *highlight
	list  widget.List

	rows  []outlineRow
	rowOf map[*diagram.Box]int
	// lanes holds, for each, the rows whose lines take it in turn.
	lanes [][]int
	// undrawn counts the edges that have no lane, or that lead up.
	undrawn int
}

type outlineRow struct {
	box *diagram.Box
	// needs are the arrows that are drawn to it. last is the last row that needs it, or zero.
	needs []*diagram.Arrow
	last  int
}

func (o *outline) set(picture *diagram.Picture, redundant bool) {
	var arrows []*diagram.Arrow
	for i, arrow := range picture.Arrows {
		if redundant || !picture.Redundant[i] {
			arrows = append(arrows, arrow)
		}
	}
	o.rows, o.rowOf, o.lanes, o.undrawn = nil, map[*diagram.Box]int{}, nil, 0
	for i, box := range inOrder(picture.Boxes, arrows) {
		o.rows, o.rowOf[box] = append(o.rows, outlineRow{box: box}), i
	}
	for _, arrow := range arrows {
		if from, to := o.rowOf[arrow.From], o.rowOf[arrow.To]; from < to {
			o.rows[from].last = max(o.rows[from].last, to)
		}
	}
	for i := range o.rows {
		o.takeLane(i)
	}
	for _, arrow := range arrows {
		if from, to := o.rowOf[arrow.From], o.rowOf[arrow.To]; from < to && o.rows[from].last > 0 {
			o.rows[to].needs = append(o.rows[to].needs, arrow)
		} else {
			o.undrawn++
		}
	}
	o.list.SetLen(len(o.rows))
}

func (o *outline) takeLane(row int) {
	switch free := slices.IndexFunc(o.lanes, func(owners []int) bool { return o.rows[owners[len(owners)-1]].last < row }); {
	case o.rows[row].last == 0:
	case free >= 0:
		o.lanes[free] = append(o.lanes[free], row)
	case len(o.lanes) < mostLanes:
		o.lanes = append(o.lanes, []int{row})
	default:
		o.rows[row].last = 0
	}
}

// inOrder lists each box after those that it needs, and as soon after them as it can, which keeps lanes short.
func inOrder(boxes []*diagram.Box, arrows []*diagram.Arrow) (order []*diagram.Box) {
	needs, neededBy, waiting := map[*diagram.Box][]*diagram.Box{}, map[*diagram.Box][]*diagram.Box{}, map[*diagram.Box]int{}
	for _, arrow := range arrows {
		needs[arrow.To], neededBy[arrow.From] = append(needs[arrow.To], arrow.From), append(neededBy[arrow.From], arrow.To)
	}
	for _, arrow := range arrows {
		if needs[arrow.From] != nil { // One that needs nothing is not waited for, but fetched.
			waiting[arrow.To]++
		}
	}
	seen := map[*diagram.Box]bool{}
	var place func(*diagram.Box, bool)
	place = func(box *diagram.Box, goesOn bool) {
		if seen[box] {
			return
		}
		seen[box] = true
		for _, need := range needs[box] {
			place(need, needs[need] != nil)
		}
		order = append(order, box)
		next := slices.SortedStableFunc(slices.Values(neededBy[box]), func(a, b *diagram.Box) int { return cmp.Compare(len(neededBy[a]), len(neededBy[b])) })
		for _, dependent := range next {
			if needs[box] != nil {
				waiting[dependent]--
			}
			if goesOn && waiting[dependent] == 0 {
				place(dependent, true)
			}
		}
	}
	for _, isJoined := range []bool{true, false} {
		for _, box := range boxes {
			if isJoined == (needs[box] != nil) {
				place(box, true)
			}
		}
	}
	return order
}

func (o *outline) boxes() (boxes []*diagram.Box) {
	for _, row := range o.rows {
		boxes = append(boxes, row.box)
	}
	return boxes
}

func (o *outline) draw(c widget.Canvas, focused bool) {
	o.list.SetCursor(o.rowOf[o.scope.box])
	spacious := 2*len(o.lanes) <= c.Width()/5
	o.list.Draw(c, focused, func(index, width int) widget.Line {
		box := o.rows[index].box
		label := o.scope.picture.Label(box)
		remarks := display.Join(label.Lines()[1:], ", ")
		if !label.Module.IsZero() { // The innermost module tells rows apart, and a plain cut would lose it.
			place := display.Join(append([]display.Text{label.Module}, label.Lines()[2:]...), ", ")
			remarks = display.Format("in %s", widget.Apart([]display.Text{place}, width*2/5)[0])
		}
		line := o.gutter(index, spacious).Add(o.light.textStyle(box)|widget.Address, label.Name).Add(widget.Muted, display.Format("  %s", remarks))
		note := o.light.progress(box)
		switch {
		case note != nil || box == o.scope.box:
		case o.light.upstream[box] && o.light.downstream[box]:
			note = upstreamStyle.Line(display.Lit("↑")).Add(downstreamStyle, display.Lit("↓"))
		case o.light.upstream[box]:
			note = upstreamStyle.Line(display.Lit("↑"))
		case o.light.downstream[box]:
			note = downstreamStyle.Line(display.Lit("↓"))
		}
		return widget.Spread(line, note, width)
	})
}

// junctions are by whether a lane comes from above, whether it goes on below, and whether the row's own line has begun.
var junctions = map[[3]bool]display.Text{
	{true, true, false}: display.Lit("├"), {true, true, true}: display.Lit("┼"), {true, false, false}: display.Lit("╰"), {true, false, true}: display.Lit("┴"),
	{false, true, false}: display.Lit("╭"), {false, true, true}: display.Lit("┬"),
}

func (o *outline) gutter(index int, spacious bool) (line widget.Line) {
	row, begun := o.rows[index], false
	rule, style := display.Lit(" "), o.light.frameStyle(row.box)&^widget.Bold
	for _, owners := range o.lanes {
		at, starts := slices.BinarySearch(owners, index)
		var owner outlineRow
		if starts {
			owner = row
		} else if at > 0 {
			owner = o.rows[owners[at-1]]
		}
		switch joins := starts || slices.ContainsFunc(row.needs, func(a *diagram.Arrow) bool { return a.From == owner.box }); {
		case joins:
			line = line.Add(o.light.frameStyle(owner.box)&^widget.Bold, junctions[[3]bool{!starts, owner.last > index, begun}])
			begun, rule = true, display.Lit("─")
		case owner.last > index:
			line = line.Add(o.light.frameStyle(owner.box)&^widget.Bold, display.Lit("│"))
		default:
			line = line.Add(style, rule)
		}
		if spacious {
			line = line.Add(style, rule)
		}
	}
	switch {
	case len(row.needs) == 0:
		return line.Add(style, display.Format("%s ", rule))
	case slices.ContainsFunc(row.needs, func(a *diagram.Arrow) bool { return !a.Explicit() }):
		return line.Add(style, display.Lit("▶ "))
	}
	return line.Add(style, display.Lit("▷ "))
}
