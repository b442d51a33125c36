package applyview

import (
	"cmp"
	"slices"
	"time"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// The columns of a timeline's row, around its bar.
const (
	foldCells   = 2
	stateCells  = 11
	lengthCells = 8
	paceCells   = 16
)

// markGlyphs has each mark as it looks before the clock reaches it, and after.
var markGlyphs = [...]struct{ ahead, past display.Text }{
	schedule.Idle: {display.Lit(" "), display.Lit(" ")}, schedule.AwaitingSlot: {display.Lit("·"), display.Lit("·")}, schedule.Working: {display.Lit("░"), display.Lit("▇")},
	schedule.Provisioning: {display.Lit("▒"), display.Lit("▄")}, schedule.Failing: {display.Lit("✗"), display.Lit("✗")},
}

// timeline has a row and a bar for each operation, in the order in which they start.
type timeline struct {
	*replay
	tree widget.Tree[*applyRow]
	// unfolded holds the folds that the user has changed, so that they outlast a new simulation.
	unfolded   map[applyRowID]bool
	labelWidth int
}

// current is the selected row, or nil.
func (t *timeline) current() *applyRow {
	if node := t.tree.Current(); node != nil && t.shown != nil {
		return node.Item
	}
	return nil
}

// timelineColumns are the widths of a row's parts. A narrow one has no length.
type timelineColumns struct{ label, bar, length int }

func (t *timeline) columns(width int) timelineColumns {
	const lengthFrom, nestedLabel = 90, 20
	columns := timelineColumns{label: min(max(t.labelWidth, nestedLabel)+foldCells+1, width/2)}
	if width >= lengthFrom {
		columns.length = lengthCells
	}
	if t.progress() != nil {
		columns.length = paceCells
	}
	columns.bar = max(0, width-columns.label-stateCells-columns.length)
	return columns
}

func (t *timeline) draw(c widget.Canvas) {
	s, width := t.shell, c.Width()-2
	columns, rows := t.columns(width), c
	if c.Height() > 2 {
		rows = c.Sub(0, 1, c.Width(), c.Height()-2)
		axis := c.Sub(1+columns.label, 0, columns.bar, 1)
		t.drawAxis(axis)
		if count := len(notices(t.shell.Mask(), t.shown)); count > 0 {
			c.Sub(1, 0, columns.label-1, 1).Put(0, 0, widget.Warning.Line(display.Format("! %s: press s", display.Quantity(count, "notice"))))
		}
		c.Sub(1, c.Height()-1, width, 1).Put(0, 0, t.eventLine().Truncate(width))
	}
	t.tree.Draw(rows, s.Focused() == &t.tree, func(node *widget.Node[*applyRow], room int) widget.Line {
		row, indent := node.Item, width-room
		if room > width { // The list asks for the whole address.
			return t.label(row)
		}
		room = max(0, columns.label-indent-1)
		line := t.label(row).Fit(room).Add(widget.Plain, display.Lit(" ")).Join(t.bar(row, columns.bar))
		length, state := t.figures(row)
		return line.Join(widget.Spread(nil, widget.Muted.Line(t.shell.Mask().Text(length)), columns.length).Fit(columns.length), widget.Plain.Line(display.Lit(" ")), state)
	})
}

// playhead is the cell that the clock is in.
func (t *timeline) playhead(width int) int {
	return min(t.shown.Schedule.Cell(t.playback.Clock(), width), width-1)
}

// drawAxis shows the clock between the start and the end. A click moves it.
func (t *timeline) drawAxis(c widget.Canvas) {
	played, width := t.shown.Schedule, c.Width()
	c.Put(0, 0, widget.Border.Line(display.Repeat("─", width)))
	end := display.Format(" %s", t.shell.Mask().Text(played.Time(played.Total)))
	if at := t.playhead(width); at < width-end.Width() {
		c.Put(width-end.Width(), 0, widget.Muted.Line(end))
	}
	c.Put(t.playhead(width), 0, (widget.Accent | widget.Bold).Line(display.Lit("▼")))
	if t.progress() != nil {
		return
	}
	c.OnClick(func(x, _ int) {
		t.playback.Seek(played.StepAt(played.Total * time.Duration(x) / time.Duration(max(1, width-1))))
	})
}

// eventLine tells of the latest event or, before the first, of what starts at once.
func (t *timeline) eventLine() widget.Line {
	played, step := t.shown.Schedule, t.playback.Step()
	if step == 0 {
		return t.firstLine()
	}
	event := played.Events[step-1]
	what := map[apply.Status]display.Text{
		apply.Running: display.Lit("starts"), apply.Done: display.Lit("is done"), apply.Failed: display.Lit("fails"),
		apply.Skipped: display.Lit("is skipped"), apply.Unknown: display.Lit("has no end in the log"),
	}[event.Status]
	if event.Provisioner != nil {
		what = display.Format("runs %s", t.shell.Mask().Name(event.Provisioner.Type))
	}
	lead := display.Format("Event %d of %d: ", step, len(played.Events))
	if t.progress() != nil {
		lead = display.Lit("Latest: ")
	}
	return widget.Muted.Line(lead).Join(t.operation(event.Run)).Add(shell.StatusStyles[event.Status], display.Format(" %s", what))
}

func (t *timeline) operation(run *apply.Run) widget.Line {
	verb, address, _ := t.shell.Mask().Text(t.shown.Schedule.Label(run.Operation)).Cut(" ")
	return widget.Plain.Line(display.Format("%s ", verb)).Add(widget.Address, address)
}

// firstLine names what runs first. Of several that start together, it names the one that the end waits for.
func (t *timeline) firstLine() widget.Line {
	var first []*apply.Run
	for _, event := range t.shown.Schedule.Events {
		if event.Status != apply.Running || len(first) > 0 && event.Run.Start > first[0].Start {
			break
		}
		if event.Provisioner == nil || event.Provisioner == event.Run.Segments[0].Provisioner && !slices.Contains(first, event.Run) {
			first = append(first, event.Run)
		}
	}
	if len(first) == 0 {
		return nil
	}
	lead := display.Lit("Runs first")
	if len(first) > 1 {
		lead = display.Format("%s, with %s", lead, display.Quantity(len(first)-1, "other"))
	}
	return widget.Muted.Line(display.Format("%s: ", lead)).Join(t.operation(first[max(0, slices.IndexFunc(first, func(run *apply.Run) bool { return run.Critical }))]))
}

func (t *timeline) label(row *applyRow) widget.Line {
	mask := t.shell.Mask()
	if p := row.provisioner(); p != nil {
		return widget.Muted.Line(display.Format(" %d ", row.number)).Add(widget.Keyword, mask.Name(p.Type))
	}
	star, name := display.Lit(" "), mask.Text(row.Label)
	if row.Critical {
		star = display.Lit("*")
	}
	if change := row.Runs[0].Change; row.nested && change.Address.Resource == row.Block && change.Address.Key != model.NoKey {
		if before, keys, found := name.Cut(mask.Text(row.Block.String()).String()); found && before.IsZero() {
			name = keys
		}
	}
	signs := widget.Warning.Line(star).Add(widget.ActionStyle(model.Actions{row.Action})|widget.Bold, display.Format("%s ", mask.Text(row.Symbol())))
	return signs.Add(widget.Address, name)
}

func (t *timeline) bar(row *applyRow, width int) widget.Line {
	played, p := t.shown.Schedule, t.playback
	if len(row.track) != width && row.segment != nil {
		row.track = make(schedule.Track, width)
		played.Paint(row.track, *row.segment)
	} else if len(row.track) != width {
		row.track = played.Track(width, row.Runs...)
	}
	colour := widget.ActionStyle(model.Actions{row.Action})
	styles := [...]widget.Style{schedule.AwaitingSlot: widget.Muted, schedule.Working: colour, schedule.Provisioning: widget.Keyword, schedule.Failing: widget.Failure | widget.Bold}
	playhead, past := t.playhead(width), played.Cell(p.Clock(), width)
	if p.Step() > 0 && p.Clock() >= row.End {
		past = width
	}
	line := make(widget.Line, width)
	for x, mark := range row.track {
		// The playhead hides no cell that would be missed.
		spare := mark <= schedule.AwaitingSlot || x > 0 && row.track[x-1] == mark && mark != schedule.Failing
		switch {
		case x == playhead && spare && p.Step() > 0 && p.Step() < len(played.Events):
			line[x] = widget.Span{Text: display.Lit("│"), Style: widget.Accent}
		case x < past:
			line[x] = widget.Span{Text: markGlyphs[mark].past, Style: styles[mark]}
		default:
			line[x] = widget.Span{Text: markGlyphs[mark].ahead, Style: styles[mark]}
		}
	}
	return joinRuns(line)
}

// joinRuns makes one span, in place, of each run of equal ones. A bar has a few runs and a hundred cells.
func joinRuns(cells widget.Line) widget.Line {
	runs := cells[:0]
	for len(cells) > 0 {
		run, length := cells[0], 1
		for length < len(cells) && cells[length] == run {
			length++
		}
		run.Text = run.Text.Repeat(length)
		runs, cells = append(runs, run), cells[length:]
	}
	return runs
}

// figures are how long a row takes, and its state now.
func (t *timeline) figures(row *applyRow) (length string, state widget.Line) {
	played, step := t.shown.Schedule, t.playback.Step()
	if row.segment != nil {
		status := played.SegmentStatus(row.Runs[0], row.segment, step, t.playback.Clock())
		if t.progress() != nil {
			status = played.SegmentStatusNow(*row.segment)
		}
		if row.segment.Status != apply.Skipped {
			length = played.SegmentLength(*row.segment)
		}
		return length, shell.StatusStyles[status].Line(t.shell.Mask().Text(status.String()))
	}
	if slices.ContainsFunc(row.Runs, schedule.Starts) {
		length = played.Length(row.End-row.Start, row.Runs...)
	}
	if t.progress() != nil {
		length = cmp.Or(played.Pace(t.speaker(row)), length)
	}
	return length, shell.StateLine(schedule.TallyOf(row.Runs, step))
}
