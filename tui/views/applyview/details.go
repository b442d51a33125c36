package applyview

import (
	"context"
	"slices"
	"sync"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// mostListed is the most entries that one list in the details or the summary has.
const mostListed = 30

// runPane tells of the selected operation.
type runPane struct {
	*replay
	text widget.Text
	// detailed is the row that the text is of, and layout lays it out.
	detailed applyRowID
	layout   func(width int) []widget.Line
	// resolved are the provisioners of resolvedFor.
	resolved    []schedule.Provisioner
	resolvedFor *apply.Operation
}

// show takes a row, which may be nil.
func (d *runPane) show(row *applyRow) {
	a := d.shell.Analysis()
	if row == nil {
		return
	}
	run := d.speaker(row)
	var provisioners []schedule.Provisioner
	// The same row of an apply that is followed keeps its place, and does not blink while its provisioners are resolved again.
	again := d.progress() != nil && d.detailed == row.id() && d.layout != nil
	if again && d.resolvedFor == run.Operation {
		provisioners = d.resolved
	} else if len(schedule.ProvisionersOf(run)) > 0 {
		d.shell.Background("Resolving provisioners", func(context.Context, func(string)) func() {
			resolved := schedule.Provisioners(a.Stack, run)
			return func() {
				provisioners, d.resolved, d.resolvedFor = resolved, resolved, run.Operation
				d.text.Refresh()
			}
		})
	}
	blockers := sync.OnceValue(func() []schedule.Blocker { return d.shown.Schedule.Blockers(run.Operation) })
	d.detailed, d.layout = row.id(), func(width int) []widget.Line {
		if row.segment != nil && len(provisioners) >= row.number {
			return shell.Paragraphs(d.outputLines(run, true, width), d.provisionerDetails(run, provisioners[row.number-1], width))
		}
		var errors []widget.Line
		if run.Status == apply.Failed {
			errors = d.diagnosticLines(false, width)
		}
		return shell.Paragraphs(
			slices.Concat(d.laneLines(row, run, width), d.outcomeLines(run, width), errors, d.paceLines(run, width), d.outputLines(run, false, width), d.waitLines(run, blockers(), width)),
			d.timingLines(run, width), d.provisionerList(run, provisioners, width),
		)
	}
	if d.text.Refresh(); !again {
		d.text.Set(func(width int) []widget.Line { return d.layout(width) })
	}
}

func (d *runPane) laneLines(row *applyRow, run *apply.Run, width int) []widget.Line {
	if len(row.Runs) == 1 {
		return nil
	}
	counts := schedule.TallyOf(row.Runs, d.step).Words(apply.Failed, apply.Running, apply.Done, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting)
	return widget.Muted.Wrap(display.Format("%s; l unfolds them. This is %s:", display.Join(d.shell.Mask().Texts(counts), ", "), d.shell.Mask().Label(run.Change)), width)
}

// waitLines say what the run waits for now or, once that is over, what it waited for.
func (d *runPane) waitLines(run *apply.Run, blockers []schedule.Blocker, width int) []widget.Line {
	mask := d.shell.Mask()
	played, status := d.shown.Schedule, run.StatusAfter(d.step)
	verb, step := display.Lit("Waited for "), 0
	var lines []widget.Line
	switch {
	case run.StoppedBy != nil:
		verb = display.Lit("Needs ")
	case status == apply.Waiting:
		verb, step = display.Lit("Waits for "), d.step
	case status == apply.Queued && run.WaitedForSlot():
		lines = widget.Plain.Wrap(display.Format("Ready, but waits for a free slot until %s, at %s.", mask.Block(played.Time(run.Start)), mask.Block(played.Slots())), width)
	}
	if step > 0 {
		blockers = slices.DeleteFunc(slices.Clone(blockers), func(b schedule.Blocker) bool {
			return schedule.TallyOf(b.Runs, step)[apply.Done] == len(b.Runs)
		})
	}
	if len(blockers) == 0 && len(lines) == 0 {
		return widget.Plain.Wrap(display.Lit("Waits for no other operation."), width)
	}
	for _, blocker := range blockers[:min(len(blockers), mostListed)] {
		lines = slices.Concat(lines, widget.Hang(widget.Plain.Line(verb), widget.Bold, mask.Block(played.Pending(blocker, step)), width),
			widget.Hang(widget.Plain.Line(display.Lit("  ")), widget.Plain, mask.Block(blocker.Why), width))
	}
	return append(lines, unlisted(len(blockers)-mostListed, display.Lit("more block"))...)
}

func unlisted(count int, noun display.Text) []widget.Line {
	if count <= 0 {
		return nil
	}
	return []widget.Line{widget.Muted.Line(display.Format("…and %s", noun.Counted(count)))}
}

// outcomeLines say what a failure leaves of the run's object.
func (d *runPane) outcomeLines(run *apply.Run, width int) []widget.Line {
	leftover, left := d.shown.Leftovers[run.Change]
	if !left {
		return nil
	}
	words := d.shell.Mask().Block(d.shown.Schedule.LeftoverWords(leftover))
	if run.StoppedBy != nil {
		words = display.Format("Skipped, because %s fails. %s", d.shell.Mask().Block(d.shown.Schedule.Label(run.StoppedBy)), words)
	}
	return widget.Hang(widget.Failure.Line(display.Lit("✗ ")), widget.Plain, words, width)
}

func (d *runPane) timingLines(run *apply.Run, width int) []widget.Line {
	mask := d.shell.Mask()
	played := d.shown.Schedule
	if !schedule.Starts(run) {
		if run.Status == apply.Unknown {
			return widget.Warning.Wrap(display.Lit("The log does not have it."), width)
		}
		return nil
	}
	field := func(name, text display.Text) []widget.Line {
		return widget.Hang(widget.Muted.Line(name.Pad(10)), widget.Plain, text, width)
	}
	lines := field(display.Lit("Runs"), display.Format("from %s to %s", mask.Block(played.Time(run.Start)), mask.Block(played.Time(run.End))))
	if own := schedule.SegmentOf(run, nil); own != nil && own.Status != apply.Skipped && (d.progress() == nil || own.End > d.progress().Now) {
		lines = append(lines, field(display.Lit("Provider"), display.Format("%s, %s", mask.Block(played.SegmentLength(*own)), mask.Block(own.Source.String())))...)
	}
	spare := display.Format("up to %s without putting off the end", mask.Block(played.Time(run.Slack)))
	if run.Critical {
		spare = display.Lit("no: it is on the critical path")
	} else if run.Slack == 0 {
		spare = display.Lit("no: any delay puts off the end")
	}
	lines = append(lines, field(display.Lit("Can slip"), spare)...)
	if window, has := d.shown.Windows[run.Change]; has {
		lines = append(lines, field(display.Lit("Object"), mask.Block(played.WindowWords(window)))...)
	}
	return lines
}

func (d *runPane) provisionerList(run *apply.Run, provisioners []schedule.Provisioner, width int) []widget.Line {
	if len(provisioners) == 0 {
		return nil
	}
	lines := []widget.Line{widget.Bold.Line(display.Lit("Provisioners"))}
	for _, p := range provisioners {
		lines = append(lines, d.provisionerLines(run, p, width)...)
	}
	if slices.ContainsFunc(provisioners, schedule.Provisioner.Partial) {
		lines = append(lines, widget.Muted.Wrap(display.Lit(schedule.PartialNote), width)...)
	}
	return lines
}

func (d *runPane) provisionerLines(run *apply.Run, p schedule.Provisioner, width int) []widget.Line {
	mask := d.shell.Mask()
	name := widget.Muted.Line(display.Format("%d ", p.Number)).Add(widget.Keyword, display.Format("%s  ", mask.Name(p.Type)))
	lines := widget.Hang(name, widget.Muted, mask.Block(d.shown.Schedule.ProvisionerOutcome(run, p.Provisioner)), width)
	settings, column := p.Settings(), 0
	for _, setting := range settings {
		column = max(column, display.Width(setting.Name))
	}
	for _, setting := range settings {
		label := setting.Name
		for _, line := range setting.Lines {
			lines = append(lines, widget.Hang(widget.Muted.Line(display.Format("  %s", mask.Text(label).Pad(column+2))), widget.Quoted, mask.Block(line), width)...)
			label = ""
		}
	}
	return lines
}

func (d *runPane) provisionerDetails(run *apply.Run, p schedule.Provisioner, width int) []widget.Line {
	mask := d.shell.Mask()
	notes := display.Format("It runs because %s.", mask.Text(p.Why))
	if segment := schedule.SegmentOf(run, p.Provisioner); segment.Status != apply.Skipped {
		notes = display.Format("%s Its time is %s.", notes, mask.Block(segment.Source.String()))
	} else {
		notes = display.Format("It would run because %s.", mask.Text(p.Why))
	}
	if p.ContinueOnFailure {
		notes = display.Format("%s It has on_failure = continue.", notes)
	}
	if p.Partial() {
		notes = display.Format("%s %s", notes, display.Lit(schedule.PartialNote))
	}
	return shell.Paragraphs(slices.Concat(d.provisionerLines(run, p, width), d.outcomeLines(run, width)), widget.Muted.Wrap(notes, width))
}
