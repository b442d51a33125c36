package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/model"
	"planwalk/tui/widget"
)

// mostListed is the most entries that one list in the details or the summary has.
const mostListed = 30

func (v *applyView) showDetails() {
	row, a := v.current(), v.shell.analysis
	if row == nil {
		return
	}
	// A lane speaks through its most telling operation.
	run := row.Runs[max(0, slices.IndexFunc(row.Runs, func(r *apply.Run) bool { return r.Critical }))]
	if failed := slices.IndexFunc(row.Runs, func(r *apply.Run) bool { return r.Status == apply.Failed }); failed >= 0 {
		run = row.Runs[failed]
	}
	var provisioners []analysis.Provisioner
	if len(analysis.ProvisionersOf(run)) > 0 {
		v.shell.background("Resolving provisioners", func(context.Context, func(string)) func() {
			resolved := a.Provisioners(run)
			return func() {
				provisioners = resolved
				v.details.Refresh()
			}
		})
	}
	blockers := sync.OnceValue(func() []analysis.Blocker { return v.shown.schedule.Blockers(run.Operation) })
	v.details.Set(func(width int) []widget.Line {
		if row.segment != nil && provisioners != nil {
			return v.provisionerDetails(run, provisioners[row.number-1], width)
		}
		return paragraphs(
			slices.Concat(v.laneLines(row, run, width), v.outcomeLines(run, width), v.waitLines(run, blockers(), width)),
			v.timingLines(run, width), v.provisionerList(run, provisioners, width),
		)
	})
}

func (v *applyView) laneLines(row *applyRow, run *apply.Run, width int) []widget.Line {
	if len(row.Runs) == 1 {
		return nil
	}
	counts := analysis.TallyOf(row.Runs, v.step).Words(apply.Failed, apply.Running, apply.Done, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting)
	return widget.Muted.Wrap(fmt.Sprintf("%s; l unfolds them. This is %s:", strings.Join(counts, ", "), v.shell.analysis.Label(run.Change)), width)
}

// waitLines say what the run waits for now or, once that is over, what it waited for.
func (v *applyView) waitLines(run *apply.Run, blockers []analysis.Blocker, width int) []widget.Line {
	schedule, status := v.shown.schedule, run.StatusAfter(v.step)
	verb, step := "Waited for ", 0
	var lines []widget.Line
	switch {
	case run.StoppedBy != nil:
		verb = "Needs "
	case status == apply.Waiting:
		verb, step = "Waits for ", v.step
	case status == apply.Queued && run.WaitedForSlot():
		lines = widget.Plain.Wrap(fmt.Sprintf("Ready, but waits for a free slot until %s, at %s.", schedule.Time(run.Start), schedule.Slots()), width)
	}
	if step > 0 {
		blockers = slices.DeleteFunc(slices.Clone(blockers), func(b analysis.Blocker) bool {
			return analysis.TallyOf(b.Runs, step)[apply.Done] == len(b.Runs)
		})
	}
	if len(blockers) == 0 && len(lines) == 0 {
		return widget.Plain.Wrap("Waits for no other operation.", width)
	}
	for _, blocker := range blockers[:min(len(blockers), mostListed)] {
		lines = slices.Concat(lines, widget.Hang(widget.Plain.Line(verb), widget.Bold, schedule.Pending(blocker, step), width),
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
	leftover, left := v.shown.leftovers[run.Change]
	if !left {
		return nil
	}
	words := v.shown.schedule.LeftoverWords(leftover)
	if run.StoppedBy != nil {
		words = "Skipped, because " + v.shown.schedule.Label(run.StoppedBy) + " fails. " + words
	}
	return widget.Hang(widget.Failure.Line("✗ "), widget.Plain, words, width)
}

func (v *applyView) timingLines(run *apply.Run, width int) []widget.Line {
	schedule := v.shown.schedule
	if !analysis.Starts(run) {
		if run.Status == apply.Unknown {
			return widget.Warning.Wrap("The log does not have it.", width)
		}
		return nil
	}
	field := func(name, text string) []widget.Line {
		return widget.Hang(widget.Muted.Line(display.Pad(name, 10)), widget.Plain, text, width)
	}
	lines := field("Runs", fmt.Sprintf("from %s to %s", schedule.Time(run.Start), schedule.Time(run.End)))
	if own := analysis.SegmentOf(run, nil); own != nil && own.Status != apply.Skipped {
		lines = append(lines, field("Provider", schedule.SegmentLength(*own)+", "+own.Source.String())...)
	}
	slack := schedule.Time(run.Slack) + ": it could take that much longer at no cost"
	if run.Critical {
		slack = "none: it is on the critical path"
	} else if run.Slack == 0 {
		slack = "none: any delay puts off the end"
	}
	lines = append(lines, field("Slack", slack)...)
	if window, has := v.shown.windows[run.Change]; has {
		lines = append(lines, field("Object", schedule.WindowWords(window))...)
	}
	return lines
}

func (v *applyView) provisionerList(run *apply.Run, provisioners []analysis.Provisioner, width int) []widget.Line {
	if len(provisioners) == 0 {
		return nil
	}
	lines := []widget.Line{widget.Bold.Line("Provisioners")}
	for _, p := range provisioners {
		lines = append(lines, v.provisionerLines(run, p, width)...)
	}
	if slices.ContainsFunc(provisioners, analysis.Provisioner.Partial) {
		lines = append(lines, widget.Muted.Wrap(analysis.PartialNote, width)...)
	}
	return lines
}

func (v *applyView) provisionerLines(run *apply.Run, p analysis.Provisioner, width int) []widget.Line {
	name := widget.Muted.Line(fmt.Sprintf("%d ", p.Number)).Add(widget.Keyword, v.shell.analysis.Text(p.Type)+"  ")
	lines := widget.Hang(name, widget.Muted, v.shown.schedule.ProvisionerOutcome(run, p.Provisioner), width)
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

func (v *applyView) provisionerDetails(run *apply.Run, p analysis.Provisioner, width int) []widget.Line {
	notes := "It runs because " + v.shell.analysis.Text(p.Why) + "."
	if segment := analysis.SegmentOf(run, p.Provisioner); segment.Status != apply.Skipped {
		notes += " Its time is " + segment.Source.String() + "."
	} else {
		notes = "It would run because " + v.shell.analysis.Text(p.Why) + "."
	}
	if p.ContinueOnFailure {
		notes += " It has on_failure = continue."
	}
	if p.Partial() {
		notes += " " + analysis.PartialNote
	}
	return paragraphs(slices.Concat(v.provisionerLines(run, p, width), v.outcomeLines(run, width)), widget.Muted.Wrap(notes, width))
}

// provisionersThatRun names the provisioners that a change sets off, for the Changes view.
func (s *shell) provisionersThatRun(change *model.Change, width int) []widget.Line {
	var onDestroy, onCreate []string
	doubt := ""
	for _, op := range s.analysis.ProvisionedOperations(change) {
		for i, p := range op.Provisioners {
			name := fmt.Sprintf("%d %s", i+1, s.analysis.Text(p.Type))
			if p.Runs && !p.Certain {
				doubt = ", if none has when = destroy"
			}
			if p.Runs && op.Action == model.Delete {
				onDestroy = append(onDestroy, name)
			} else if p.Runs {
				onCreate = append(onCreate, name)
			}
		}
	}
	list := func(occasion string, names []string) []widget.Line {
		if len(names) == 0 {
			return nil
		}
		return widget.Hang(widget.Warning.Line("Provisioners that run"+occasion+":  "), widget.Plain, strings.Join(names, ", ")+doubt, width)
	}
	again := ""
	if change.Actions.Replaces() {
		again = " again"
	}
	return append(list(" on destroy", onDestroy), list(again, onCreate)...)
}
