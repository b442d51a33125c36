package applyview

import (
	"strings"

	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// applyRow is a lane, one operation, or one provisioner of an operation.
type applyRow struct {
	*schedule.Lane
	// segment is set for a provisioner, and number is its position in its block.
	segment *apply.Segment
	number  int
	// nested marks an instance below its lane.
	nested bool
	track  schedule.Track
}

// applyRowID tells a row from every other, in any simulation.
type applyRowID struct {
	action      model.Action
	selection   shell.Selection
	provisioner int
	lane        bool
}

func (r *applyRow) id() applyRowID {
	return applyRowID{r.Action, r.selection(), r.number, len(r.Runs) > 1}
}

func (r *applyRow) selection() shell.Selection {
	if len(r.Runs) > 1 {
		return shell.SelectInstance(r.Block.Instance(model.NoKey))
	}
	return shell.SelectChange(r.Runs[0].Change)
}

func (r *applyRow) provisioner() *apply.Provisioner {
	if r.segment == nil {
		return nil
	}
	return r.segment.Provisioner
}

func (t *timeline) rows() []*widget.Node[*applyRow] {
	// Provisioners show from the start where there is room for them.
	const roomyLanes, manyRows = 8, 2000
	lanes := t.narrowed()
	var roots []*widget.Node[*applyRow]
	t.labelWidth = 0
	for _, lane := range lanes {
		node := t.node(&applyRow{Lane: lane}, len(lanes) <= roomyLanes && len(lane.Runs) == 1)
		// A large apply that is followed gets new rows all the time, so a closed lane has only the one that gives it its arrow.
		sparing := t.progress() != nil && len(t.shown.Schedule.Runs) > manyRows && !node.Open
		for i, run := range lane.Runs {
			if len(lane.Runs) > 1 && (i == 0 || !sparing) {
				node.Children = append(node.Children, t.node(&applyRow{Lane: t.shown.Schedule.Lane(run), nested: true}, false))
			}
		}
		if roots = append(roots, node); len(roots) <= manyRows {
			t.labelWidth = max(t.labelWidth, t.label(node.Item).Width())
		}
	}
	return roots
}

// node gives one operation a child for each provisioner that it runs.
func (t *timeline) node(row *applyRow, open bool) *widget.Node[*applyRow] {
	node := &widget.Node[*applyRow]{Item: row, Open: open}
	if len(t.unfolded) > 0 {
		if chosen, changed := t.unfolded[row.id()]; changed {
			node.Open = chosen
		}
	}
	if run := row.Runs[0]; len(row.Runs) == 1 {
		for i, p := range schedule.ProvisionersOf(run) {
			if segment := schedule.SegmentOf(run, p); segment != nil {
				node.Add(&applyRow{Lane: row.Lane, segment: segment, number: i + 1}, false)
			}
		}
	}
	return node
}

// narrowed is the lanes, cut down to the operations that the filter and the search admit.
func (t *timeline) narrowed() []*schedule.Lane {
	s, schedule := t.shell, t.shown.Schedule
	if s.Narrowing() == nil {
		return schedule.Lanes
	}
	var runs []*apply.Run
	var labels []string
	for _, lane := range schedule.Lanes {
		for _, run := range lane.Runs {
			if s.Filter().Admits(run.Change) {
				runs, labels = append(runs, run), append(labels, strings.ToLower(schedule.Label(run.Operation)))
			}
		}
	}
	var found []*apply.Run
	for _, i := range s.Search(labels) {
		found = append(found, runs[i])
	}
	return schedule.LanesOf(found)
}
