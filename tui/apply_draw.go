package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/model"
	"planwalk/tui/widget"
)

// The columns of a timeline's row, around its bar.
const (
	foldCells   = 2
	stateCells  = 11
	lengthCells = 8
)

// markGlyphs has each mark as it looks before the clock reaches it, and after.
var markGlyphs = [...]struct{ ahead, past string }{
	analysis.Idle: {" ", " "}, analysis.AwaitingSlot: {"·", "·"}, analysis.Working: {"░", "▇"},
	analysis.Provisioning: {"▒", "▄"}, analysis.Failing: {"✗", "✗"},
}

func (v *applyView) draw(c widget.Canvas) {
	s := v.shell
	if !v.sync() || v.current() == nil {
		v.drawEmpty(s.pane(c, &v.details, widget.Bold.Line("Apply").Join(s.narrowing()), nil))
		return
	}
	if v.step != s.playback.step {
		v.step = s.playback.step
		v.details.Refresh()
	}
	const frameAndRules = 4
	timeline, below := c.CutTop(min(max(v.tree.Len(), c.Height()/5)+frameAndRules, max(frameAndRules+1, c.Height()*11/20)))
	v.drawTimeline(s.pane(timeline, &v.tree, s.clockLine(timeline.Width()-4-s.narrowing().Width()).Join(s.narrowing()), nil))

	details, summary := below.CutLeft(below.Width() / 2)
	if below.Stacks() {
		details, summary = below, below
	}
	if !below.Stacks() || s.focused() == &v.summary {
		v.summary.Draw(s.pane(summary, &v.summary, widget.Bold.Line("Summary"), nil))
	}
	if !below.Stacks() || s.focused() != &v.summary {
		v.details.Draw(s.pane(details, &v.details, v.title(), widget.Muted.Line(display.Location(v.subject().at))))
	}
}

// fault says why the analysis that is shown has no schedule, if it has been simulated.
func (v *applyView) fault() error {
	if sim := v.shell.playback.simulation; sim != nil && sim.analysis == v.shell.analysis {
		return sim.err
	}
	return nil
}

func (v *applyView) drawEmpty(c widget.Canvas) {
	switch s, err := v.shell, v.fault(); {
	case err != nil:
		if v.faulted != s.playback.simulation {
			v.faulted = s.playback.simulation
			v.details.Set(func(width int) []widget.Line {
				return widget.Plain.Wrap(strings.ToUpper(err.Error()[:1])+err.Error()[1:], width)
			})
		}
		v.details.Draw(c)
	case s.working(simulating):
	case v.shown == nil:
		widget.Empty(c, "The simulation was cancelled.", "Press space to run it.")
	case len(v.shown.schedule.Lanes) == 0 || !s.drawNoMatch(c):
		widget.Empty(c, v.shell.analysis.NothingToApply(), "To see an apply, open it with --replace ADDRESS or --destroy.")
	}
}

func (v *applyView) title() widget.Line {
	row := v.current()
	title := widget.ActionStyle(model.Actions{row.Action}).Line(string(row.Action) + " ").Join(addressTitle(row.Label))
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
		if count := len(v.shown.notices()); count > 0 {
			c.Sub(1, 0, columns.label-1, 1).Put(0, 0, widget.Warning.Line("! "+display.Count(count, "notice")+": press s"))
		}
		c.Sub(1, c.Height()-1, width, 1).Put(0, 0, v.eventLine())
	}
	v.tree.Draw(rows, s.focused() == &v.tree, func(node *widget.Node[*applyRow], room int) widget.Line {
		row, indent := node.Item, width-room
		room = max(0, columns.label-indent-1)
		line := v.label(row).Fit(room).Add(widget.Plain, " ").Join(v.bar(row, columns.bar))
		length, state := v.figures(row)
		return line.Join(widget.Spread(nil, widget.Muted.Line(length), columns.length).Fit(columns.length), widget.Plain.Line(" "), state)
	})
}

// playhead is the cell that the clock is in.
func (v *applyView) playhead(width int) int {
	return min(v.shown.schedule.Cell(v.shell.playback.clock, width), width-1)
}

// drawAxis shows the clock between the start and the end. A click moves it.
func (v *applyView) drawAxis(c widget.Canvas) {
	schedule, width := v.shown.schedule, c.Width()
	c.Put(0, 0, widget.Border.Line(strings.Repeat("─", width)))
	end := " " + schedule.Time(schedule.Total)
	if at := v.playhead(width); at < width-display.Width(end) {
		c.Put(width-display.Width(end), 0, widget.Muted.Line(end))
	}
	c.Put(v.playhead(width), 0, (widget.Accent | widget.Bold).Line("▼"))
	c.OnClick(func(x, _ int) {
		v.shell.playback.seek(schedule.StepAt(schedule.Total * time.Duration(x) / time.Duration(max(1, width-1))))
	})
}

// eventLine tells of the latest event or, before the first, says how to read the bars.
func (v *applyView) eventLine() widget.Line {
	schedule, step := v.shown.schedule, v.shell.playback.step
	if step == 0 {
		return widget.Muted.Line("░ provider   ▒ provisioner   · no free slot   * critical path   ~ a guess")
	}
	event := schedule.Events[step-1]
	what := map[apply.Status]string{
		apply.Running: "starts", apply.Done: "is done", apply.Failed: "fails", apply.Skipped: "is skipped", apply.Unknown: "has no end in the log",
	}[event.Status]
	if event.Provisioner != nil {
		what = "runs " + v.shell.analysis.Text(event.Provisioner.Type)
	}
	return widget.Muted.Line(fmt.Sprintf("Event %d of %d: ", step, len(schedule.Events))).
		Add(widget.Plain, schedule.Label(event.Run.Operation)+" ").Add(statusStyles[event.Status], what)
}

func (v *applyView) label(row *applyRow) widget.Line {
	if p := row.provisioner(); p != nil {
		return widget.Muted.Line(fmt.Sprintf(" %d ", row.number)).Add(widget.Keyword, v.shell.analysis.Text(p.Type))
	}
	star, name := " ", row.Label
	if row.Critical {
		star = "*"
	}
	if change := row.Runs[0].Change; row.nested && change.Address.Resource == row.Block && change.Address.Key != model.NoKey {
		name = strings.TrimPrefix(name, v.shell.analysis.Text(row.Block.String()))
	}
	signs := widget.Warning.Line(star).Add(widget.ActionStyle(model.Actions{row.Action})|widget.Bold, row.Symbol()+" ")
	return signs.Add(widget.Address, name)
}

func (v *applyView) bar(row *applyRow, width int) widget.Line {
	schedule, p := v.shown.schedule, &v.shell.playback
	if len(row.track) != width && row.segment != nil {
		row.track = make(analysis.Track, width)
		schedule.Paint(row.track, *row.segment)
	} else if len(row.track) != width {
		row.track = schedule.Track(width, row.Runs...)
	}
	colour := widget.ActionStyle(model.Actions{row.Action})
	styles := [...]widget.Style{analysis.AwaitingSlot: widget.Muted, analysis.Working: colour, analysis.Provisioning: widget.Keyword, analysis.Failing: widget.Failure | widget.Bold}
	playhead, past := v.playhead(width), schedule.Cell(p.clock, width)
	if p.step > 0 && p.clock >= row.End {
		past = width
	}
	line := make(widget.Line, width)
	for x, mark := range row.track {
		// The playhead hides no cell that would be missed.
		spare := mark <= analysis.AwaitingSlot || x > 0 && row.track[x-1] == mark && mark != analysis.Failing
		switch {
		case x == playhead && spare && p.step > 0 && p.step < len(schedule.Events):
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
	schedule, step := v.shown.schedule, v.shell.playback.step
	if row.segment != nil {
		status := schedule.SegmentStatus(row.Runs[0], row.segment, step, v.shell.playback.clock)
		if row.segment.Status != apply.Skipped {
			length = schedule.SegmentLength(*row.segment)
		}
		return length, statusStyles[status].Line(status.String())
	}
	if slices.ContainsFunc(row.Runs, analysis.Starts) {
		length = schedule.Length(row.End-row.Start, row.Runs...)
	}
	return length, stateLine(analysis.TallyOf(row.Runs, step))
}
