package applyview

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/internal/schedule"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

// mostListed is the most entries that one list in the details or the summary has.
const mostListed = 30

func (v *applyView) showDetails() {
	row, a := v.current(), v.shell.Analysis
	if row == nil {
		return
	}
	run := v.speaker(row)
	var provisioners []schedule.Provisioner
	// The same row of an apply that is followed keeps its place, and does not blink while its provisioners are resolved again.
	again := v.progress() != nil && v.detailed == row.id() && v.layout != nil
	if again && v.resolvedFor == run.Operation {
		provisioners = v.resolved
	} else if len(schedule.ProvisionersOf(run)) > 0 {
		v.shell.Background("Resolving provisioners", func(context.Context, func(string)) func() {
			resolved := a.Provisioners(run)
			return func() {
				provisioners, v.resolved, v.resolvedFor = resolved, resolved, run.Operation
				v.details.Refresh()
			}
		})
	}
	blockers := sync.OnceValue(func() []schedule.Blocker { return v.shown.Schedule.Blockers(run.Operation) })
	v.detailed, v.layout = row.id(), func(width int) []widget.Line {
		if row.segment != nil && len(provisioners) >= row.number {
			return shell.Paragraphs(v.outputLines(run, true, width), v.provisionerDetails(run, provisioners[row.number-1], width))
		}
		var errors []widget.Line
		if run.Status == apply.Failed {
			errors = v.diagnosticLines(false, width)
		}
		return shell.Paragraphs(
			slices.Concat(v.laneLines(row, run, width), v.outcomeLines(run, width), errors, v.paceLines(run, width), v.outputLines(run, false, width), v.waitLines(run, blockers(), width)),
			v.timingLines(run, width), v.provisionerList(run, provisioners, width),
		)
	}
	if v.details.Refresh(); !again {
		v.details.Set(func(width int) []widget.Line { return v.layout(width) })
	}
}

func (v *applyView) laneLines(row *applyRow, run *apply.Run, width int) []widget.Line {
	if len(row.Runs) == 1 {
		return nil
	}
	counts := schedule.TallyOf(row.Runs, v.step).Words(apply.Failed, apply.Running, apply.Done, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting)
	return widget.Muted.Wrap(fmt.Sprintf("%s; l unfolds them. This is %s:", strings.Join(counts, ", "), v.shell.Analysis.Label(run.Change)), width)
}

// waitLines say what the run waits for now or, once that is over, what it waited for.
func (v *applyView) waitLines(run *apply.Run, blockers []schedule.Blocker, width int) []widget.Line {
	played, status := v.shown.Schedule, run.StatusAfter(v.step)
	verb, step := "Waited for ", 0
	var lines []widget.Line
	switch {
	case run.StoppedBy != nil:
		verb = "Needs "
	case status == apply.Waiting:
		verb, step = "Waits for ", v.step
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
func (v *applyView) outcomeLines(run *apply.Run, width int) []widget.Line {
	leftover, left := v.shown.Leftovers[run.Change]
	if !left {
		return nil
	}
	words := v.shown.Schedule.LeftoverWords(leftover)
	if run.StoppedBy != nil {
		words = "Skipped, because " + v.shown.Schedule.Label(run.StoppedBy) + " fails. " + words
	}
	return widget.Hang(widget.Failure.Line("✗ "), widget.Plain, words, width)
}

func (v *applyView) timingLines(run *apply.Run, width int) []widget.Line {
	played := v.shown.Schedule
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
	if own := schedule.SegmentOf(run, nil); own != nil && own.Status != apply.Skipped && (v.progress() == nil || own.End > v.progress().Now) {
		lines = append(lines, field("Provider", played.SegmentLength(*own)+", "+own.Source.String())...)
	}
	slack := played.Time(run.Slack) + ": it could take that much longer at no cost"
	if run.Critical {
		slack = "none: it is on the critical path"
	} else if run.Slack == 0 {
		slack = "none: any delay puts off the end"
	}
	lines = append(lines, field("Slack", slack)...)
	if window, has := v.shown.Windows[run.Change]; has {
		lines = append(lines, field("Object", played.WindowWords(window))...)
	}
	return lines
}

func (v *applyView) provisionerList(run *apply.Run, provisioners []schedule.Provisioner, width int) []widget.Line {
	if len(provisioners) == 0 {
		return nil
	}
	lines := []widget.Line{widget.Bold.Line("Provisioners")}
	for _, p := range provisioners {
		lines = append(lines, v.provisionerLines(run, p, width)...)
	}
	if slices.ContainsFunc(provisioners, schedule.Provisioner.Partial) {
		lines = append(lines, widget.Muted.Wrap(schedule.PartialNote, width)...)
	}
	return lines
}

func (v *applyView) provisionerLines(run *apply.Run, p schedule.Provisioner, width int) []widget.Line {
	name := widget.Muted.Line(fmt.Sprintf("%d ", p.Number)).Add(widget.Keyword, v.shell.Analysis.Text(p.Type)+"  ")
	lines := widget.Hang(name, widget.Muted, v.shown.Schedule.ProvisionerOutcome(run, p.Provisioner), width)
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

func (v *applyView) provisionerDetails(run *apply.Run, p schedule.Provisioner, width int) []widget.Line {
	notes := "It runs because " + v.shell.Analysis.Text(p.Why) + "."
	if segment := schedule.SegmentOf(run, p.Provisioner); segment.Status != apply.Skipped {
		notes += " Its time is " + segment.Source.String() + "."
	} else {
		notes = "It would run because " + v.shell.Analysis.Text(p.Why) + "."
	}
	if p.ContinueOnFailure {
		notes += " It has on_failure = continue."
	}
	if p.Partial() {
		notes += " " + schedule.PartialNote
	}
	return shell.Paragraphs(slices.Concat(v.provisionerLines(run, p, width), v.outcomeLines(run, width)), widget.Muted.Wrap(notes, width))
}
