package applyview

import (
	"context"
	"fmt"
	"slices"
	"strings"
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
	return widget.Muted.Wrap(fmt.Sprintf("%s; l unfolds them. This is %s:", strings.Join(counts, ", "), d.shell.Analysis().Label(run.Change)), width)
}

// waitLines say what the run waits for now or, once that is over, what it waited for.
func (d *runPane) waitLines(run *apply.Run, blockers []schedule.Blocker, width int) []widget.Line {
	played, status := d.shown.Schedule, run.StatusAfter(d.step)
	verb, step := "Waited for ", 0
	var lines []widget.Line
	switch {
	case run.StoppedBy != nil:
		verb = "Needs "
	case status == apply.Waiting:
		verb, step = "Waits for ", d.step
	case status == apply.Queued && run.WaitedForSlot():
		lines = widget.Plain.Wrap(fmt.Sprintf("Ready, but waits for a free slot until %s, at %s.", played.Time(run.Start), played.Slots()), width)
	}
	if step > 0 {
		blockers = slices.DeleteFunc(slices.Clone(blockers), func(b schedule.Blocker) bool {
			return schedule.TallyOf(b.Runs, step)[apply.Done] == len(b.Runs)
		})
	}
	if len(blockers) == 0 && len(lines) == 0 {
		return widget.Plain.Wrap("Waits for no other operation.", width)
	}
	for _, blocker := range blockers[:min(len(blockers), mostListed)] {
		lines = slices.Concat(lines, widget.Hang(widget.Plain.Line(verb), widget.Bold, played.Pending(blocker, step), width),
			widget.Hang(widget.Plain.Line("  "), widget.Plain, blocker.Why, width))
	}
	return append(lines, unlisted(len(blockers)-mostListed, "more block")...)
}

func unlisted(count int, noun string) []widget.Line {
	if count <= 0 {
		return nil
	}
	return []widget.Line{widget.Muted.Line("…and " + display.Count(count, noun))}
}

// outcomeLines say what a failure leaves of the run's object.
func (d *runPane) outcomeLines(run *apply.Run, width int) []widget.Line {
	leftover, left := d.shown.Leftovers[run.Change]
	if !left {
		return nil
	}
	words := d.shown.Schedule.LeftoverWords(leftover)
	if run.StoppedBy != nil {
		words = "Skipped, because " + d.shown.Schedule.Label(run.StoppedBy) + " fails. " + words
	}
	return widget.Hang(widget.Failure.Line("✗ "), widget.Plain, words, width)
}

func (d *runPane) timingLines(run *apply.Run, width int) []widget.Line {
	played := d.shown.Schedule
	if !schedule.Starts(run) {
		if run.Status == apply.Unknown {
			return widget.Warning.Wrap("The log does not have it.", width)
		}
		return nil
	}
	field := func(name, text string) []widget.Line {
		return widget.Hang(widget.Muted.Line(display.Pad(name, 10)), widget.Plain, text, width)
	}
	lines := field("Runs", fmt.Sprintf("from %s to %s", played.Time(run.Start), played.Time(run.End)))
	if own := schedule.SegmentOf(run, nil); own != nil && own.Status != apply.Skipped && (d.progress() == nil || own.End > d.progress().Now) {
		lines = append(lines, field("Provider", played.SegmentLength(*own)+", "+own.Source.String())...)
	}
	spare := "up to " + played.Time(run.Slack) + " without putting off the end"
	if run.Critical {
		spare = "no: it is on the critical path"
	} else if run.Slack == 0 {
		spare = "no: any delay puts off the end"
	}
	lines = append(lines, field("Can slip", spare)...)
	if window, has := d.shown.Windows[run.Change]; has {
		lines = append(lines, field("Object", played.WindowWords(window))...)
	}
	return lines
}

func (d *runPane) provisionerList(run *apply.Run, provisioners []schedule.Provisioner, width int) []widget.Line {
	if len(provisioners) == 0 {
		return nil
	}
	lines := []widget.Line{widget.Bold.Line("Provisioners")}
	for _, p := range provisioners {
		lines = append(lines, d.provisionerLines(run, p, width)...)
	}
	if slices.ContainsFunc(provisioners, schedule.Provisioner.Partial) {
		lines = append(lines, widget.Muted.Wrap(schedule.PartialNote, width)...)
	}
	return lines
}

func (d *runPane) provisionerLines(run *apply.Run, p schedule.Provisioner, width int) []widget.Line {
	name := widget.Muted.Line(fmt.Sprintf("%d ", p.Number)).Add(widget.Keyword, d.shell.Analysis().Text(p.Type)+"  ")
	lines := widget.Hang(name, widget.Muted, d.shown.Schedule.ProvisionerOutcome(run, p.Provisioner), width)
	settings, column := p.Settings(), 0
	for _, setting := range settings {
		column = max(column, display.Width(setting.Name))
	}
	for _, setting := range settings {
		label := setting.Name
		for _, line := range setting.Lines {
			lines = append(lines, widget.Hang(widget.Muted.Line("  "+display.Pad(label, column+2)), widget.Quoted, line, width)...)
			label = ""
		}
	}
	return lines
}

func (d *runPane) provisionerDetails(run *apply.Run, p schedule.Provisioner, width int) []widget.Line {
	notes := "It runs because " + d.shell.Analysis().Text(p.Why) + "."
	if segment := schedule.SegmentOf(run, p.Provisioner); segment.Status != apply.Skipped {
		notes += " Its time is " + segment.Source.String() + "."
	} else {
		notes = "It would run because " + d.shell.Analysis().Text(p.Why) + "."
	}
	if p.ContinueOnFailure {
		notes += " It has on_failure = continue."
	}
	if p.Partial() {
		notes += " " + schedule.PartialNote
	}
	return shell.Paragraphs(slices.Concat(d.provisionerLines(run, p, width), d.outcomeLines(run, width)), widget.Muted.Wrap(notes, width))
}
