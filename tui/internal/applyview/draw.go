package applyview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/internal/schedule"
	"planwalk/model"
	"planwalk/tui/internal/shell"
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
var markGlyphs = [...]struct{ ahead, past string }{
	schedule.Idle: {" ", " "}, schedule.AwaitingSlot: {"·", "·"}, schedule.Working: {"░", "▇"},
	schedule.Provisioning: {"▒", "▄"}, schedule.Failing: {"✗", "✗"},
}

func (v *applyView) Draw(c widget.Canvas) {
	s := v.shell
	if !v.sync() || v.current() == nil {
		v.drawEmpty(s.Pane(c, &v.details, widget.Bold.Line("Apply").Join(s.Narrowing()), nil))
		return
	}
	if v.step != s.Playback.Step {
		v.step = s.Playback.Step
		v.details.Refresh()
	}
	const frameAndRules = 4
	timeline, below := c.CutTop(min(max(v.tree.Len(), c.Height()/5)+frameAndRules, max(frameAndRules+1, c.Height()*11/20)))
	v.drawTimeline(s.Pane(timeline, &v.tree, s.Playback.ClockLine(timeline.Width()-4-s.Narrowing().Width()).Join(s.Narrowing()), nil))

	details, summary := below.CutLeft(below.Width() / 2)
	if below.Stacks() {
		details, summary = below, below
	}
	if !below.Stacks() || s.Focused() == &v.summary {
		v.summary.Draw(s.Pane(summary, &v.summary, widget.Bold.Line("Summary"), nil))
	}
	if !below.Stacks() || s.Focused() != &v.summary {
		v.details.Draw(s.Pane(details, &v.details, v.title(), widget.Muted.Line(display.Location(v.Subject().At))))
	}
}

// fault says why the analysis that is shown has no schedule, if it has been simulated.
func (v *applyView) fault() error {
	if sim := v.shell.Playback.Simulation; sim != nil && sim.Analysis == v.shell.Analysis {
		return sim.Err
	}
	return nil
}

func (v *applyView) drawEmpty(c widget.Canvas) {
	switch s, err := v.shell, v.fault(); {
	case err != nil:
		if v.faulted != s.Playback.Simulation {
			v.faulted = s.Playback.Simulation
			v.details.Set(func(width int) []widget.Line {
				return widget.Plain.Wrap(strings.ToUpper(err.Error()[:1])+err.Error()[1:], width)
			})
		}
		v.details.Draw(c)
	case s.Working(shell.Simulating), v.shown == nil && s.Playback.Live():
	case v.shown == nil:
		widget.Empty(c, "The simulation was cancelled.", "Press space to run it.")
	case len(v.shown.Schedule.Lanes) == 0 || !s.DrawNoMatch(c):
		widget.Empty(c, v.shell.Analysis.NothingToApply(), "To see an apply, open it with --replace ADDRESS or --destroy.")
	}
}

func (v *applyView) title() widget.Line {
	row := v.current()
	title := widget.ActionStyle(model.Actions{row.Action}).Line(string(row.Action) + " ").Join(shell.AddressTitle(row.Label))
	if p := row.provisioner(); p != nil {
		return title.Add(widget.Plain, fmt.Sprintf(" · provisioner %d", row.number))
	}
	return title
}

// timelineColumns are the widths of a row's parts. A narrow one has no length.
type timelineColumns struct{ label, bar, length int }

func (v *applyView) columns(width int) timelineColumns {
	const lengthFrom, nestedLabel = 90, 20
	columns := timelineColumns{label: min(max(v.labelWidth, nestedLabel)+foldCells+1, width/2)}
	if width >= lengthFrom {
		columns.length = lengthCells
	}
	if v.progress() != nil {
		columns.length = paceCells
	}
	columns.bar = max(0, width-columns.label-stateCells-columns.length)
	return columns
}

func (v *applyView) drawTimeline(c widget.Canvas) {
	s, width := v.shell, c.Width()-2
	columns, rows := v.columns(width), c
	if c.Height() > 2 {
		rows = c.Sub(0, 1, c.Width(), c.Height()-2)
		axis := c.Sub(1+columns.label, 0, columns.bar, 1)
		v.drawAxis(axis)
		if count := len(notices(v.shown)); count > 0 {
			c.Sub(1, 0, columns.label-1, 1).Put(0, 0, widget.Warning.Line("! "+display.Count(count, "notice")+": press s"))
		}
		c.Sub(1, c.Height()-1, width, 1).Put(0, 0, v.eventLine())
	}
	v.tree.Draw(rows, s.Focused() == &v.tree, func(node *widget.Node[*applyRow], room int) widget.Line {
		row, indent := node.Item, width-room
		room = max(0, columns.label-indent-1)
		line := v.label(row).Fit(room).Add(widget.Plain, " ").Join(v.bar(row, columns.bar))
		length, state := v.figures(row)
		return line.Join(widget.Spread(nil, widget.Muted.Line(length), columns.length).Fit(columns.length), widget.Plain.Line(" "), state)
	})
}

// playhead is the cell that the clock is in.
func (v *applyView) playhead(width int) int {
	return min(v.shown.Schedule.Cell(v.shell.Playback.Clock, width), width-1)
}

// drawAxis shows the clock between the start and the end. A click moves it.
func (v *applyView) drawAxis(c widget.Canvas) {
	played, width := v.shown.Schedule, c.Width()
	c.Put(0, 0, widget.Border.Line(strings.Repeat("─", width)))
	end := " " + played.Time(played.Total)
	if at := v.playhead(width); at < width-display.Width(end) {
		c.Put(width-display.Width(end), 0, widget.Muted.Line(end))
	}
	c.Put(v.playhead(width), 0, (widget.Accent | widget.Bold).Line("▼"))
	if v.progress() != nil {
		return
	}
	c.OnClick(func(x, _ int) {
		v.shell.Playback.Seek(played.StepAt(played.Total * time.Duration(x) / time.Duration(max(1, width-1))))
	})
}

// eventLine tells of the latest event or, before the first, says how to read the bars.
func (v *applyView) eventLine() widget.Line {
	played, step := v.shown.Schedule, v.shell.Playback.Step
	if step == 0 {
		return widget.Muted.Line("░ provider   ▒ provisioner   · no free slot   * critical path   ~ a guess")
	}
	event := played.Events[step-1]
	what := map[apply.Status]string{
		apply.Running: "starts", apply.Done: "is done", apply.Failed: "fails", apply.Skipped: "is skipped", apply.Unknown: "has no end in the log",
	}[event.Status]
	if event.Provisioner != nil {
		what = "runs " + v.shell.Analysis.Text(event.Provisioner.Type)
	}
	lead := fmt.Sprintf("Event %d of %d: ", step, len(played.Events))
	if v.progress() != nil {
		lead = "Latest: "
	}
	return widget.Muted.Line(lead).Add(widget.Plain, played.Label(event.Run.Operation)+" ").Add(shell.StatusStyles[event.Status], what)
}

func (v *applyView) label(row *applyRow) widget.Line {
	if p := row.provisioner(); p != nil {
		return widget.Muted.Line(fmt.Sprintf(" %d ", row.number)).Add(widget.Keyword, v.shell.Analysis.Text(p.Type))
	}
	star, name := " ", row.Label
	if row.Critical {
		star = "*"
	}
	if change := row.Runs[0].Change; row.nested && change.Address.Resource == row.Block && change.Address.Key != model.NoKey {
		name = strings.TrimPrefix(name, v.shell.Analysis.Text(row.Block.String()))
	}
	signs := widget.Warning.Line(star).Add(widget.ActionStyle(model.Actions{row.Action})|widget.Bold, row.Symbol()+" ")
	return signs.Add(widget.Address, name)
}

func (v *applyView) bar(row *applyRow, width int) widget.Line {
	played, p := v.shown.Schedule, &v.shell.Playback
	if len(row.track) != width && row.segment != nil {
		row.track = make(schedule.Track, width)
		played.Paint(row.track, *row.segment)
	} else if len(row.track) != width {
		row.track = played.Track(width, row.Runs...)
	}
	colour := widget.ActionStyle(model.Actions{row.Action})
	styles := [...]widget.Style{schedule.AwaitingSlot: widget.Muted, schedule.Working: colour, schedule.Provisioning: widget.Keyword, schedule.Failing: widget.Failure | widget.Bold}
	playhead, past := v.playhead(width), played.Cell(p.Clock, width)
	if p.Step > 0 && p.Clock >= row.End {
		past = width
	}
	line := make(widget.Line, width)
	for x, mark := range row.track {
		// The playhead hides no cell that would be missed.
		spare := mark <= schedule.AwaitingSlot || x > 0 && row.track[x-1] == mark && mark != schedule.Failing
		switch {
		case x == playhead && spare && p.Step > 0 && p.Step < len(played.Events):
			line[x] = widget.Span{Text: "│", Style: widget.Accent}
		case x < past:
			line[x] = widget.Span{Text: markGlyphs[mark].past, Style: styles[mark]}
		default:
			line[x] = widget.Span{Text: markGlyphs[mark].ahead, Style: styles[mark]}
		}
	}
	return line
}

// figures are how long a row takes, and its state now.
func (v *applyView) figures(row *applyRow) (length string, state widget.Line) {
	played, step := v.shown.Schedule, v.shell.Playback.Step
	if row.segment != nil {
		status := played.SegmentStatus(row.Runs[0], row.segment, step, v.shell.Playback.Clock)
		if v.progress() != nil {
			status = played.SegmentStatusNow(*row.segment)
		}
		if row.segment.Status != apply.Skipped {
			length = played.SegmentLength(*row.segment)
		}
		return length, shell.StatusStyles[status].Line(status.String())
	}
	if slices.ContainsFunc(row.Runs, schedule.Starts) {
		length = played.Length(row.End-row.Start, row.Runs...)
	}
	if v.progress() != nil {
		length = cmp.Or(played.Pace(v.speaker(row)), length)
	}
	return length, shell.StateLine(schedule.TallyOf(row.Runs, step))
}
