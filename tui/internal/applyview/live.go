package applyview

import (
	"slices"

	"planwalk/graph/apply"
	"planwalk/internal/schedule"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

var keyTrack = shell.Key("c", "current", "While following an apply: keep the cursor on what runs")

// progress is nil unless a real apply is shown.
func (v *applyView) progress() *schedule.Progress { return v.shown.Schedule.Progress }

// track moves to what has failed or else to what runs, on the critical path if any does, until the user moves.
func (v *applyView) track() {
	if v.progress() == nil || v.steered {
		return
	}
	step := v.shell.Playback.Step
	has := func(status apply.Status, critical bool) func(*applyRow) bool {
		return func(row *applyRow) bool {
			return !row.nested && slices.ContainsFunc(row.Runs, func(run *apply.Run) bool { return (run.Critical || !critical) && run.StatusAfter(step) == status })
		}
	}
	for _, wanted := range []func(*applyRow) bool{has(apply.Failed, false), has(apply.Running, true), has(apply.Running, false)} {
		if v.tree.Reveal(wanted) {
			v.shell.Selection = v.current().selection()
			return
		}
	}
}

// speaker is the run of a lane that the details are about.
func (v *applyView) speaker(row *applyRow) *apply.Run {
	step := v.shell.Playback.Step
	for _, telling := range []func(*apply.Run) bool{
		func(r *apply.Run) bool { return r.Status == apply.Failed },
		func(r *apply.Run) bool { return v.progress() != nil && r.StatusAfter(step) == apply.Running },
		func(r *apply.Run) bool { return r.Critical },
	} {
		if i := slices.IndexFunc(row.Runs, telling); i >= 0 {
			return row.Runs[i]
		}
	}
	return row.Runs[0]
}

// outputLines are the last that the run's provisioners have printed: all that is kept if a provisioner is selected.
func (v *applyView) outputLines(run *apply.Run, all bool, width int) []widget.Line {
	const latest = 5
	if v.progress() == nil || len(v.progress().Output[run.Index]) == 0 {
		return nil
	}
	output := v.progress().Output[run.Index]
	if !all {
		output = output[max(0, len(output)-latest):]
	}
	var lines []widget.Line
	for _, text := range output {
		lines = append(lines, widget.Hang(widget.Muted.Line("> "), widget.Quoted, text, width)...)
	}
	return lines
}

// diagnosticLines are the apply's errors, and its warnings too if those are wanted.
func (v *applyView) diagnosticLines(withWarnings bool, width int) (lines []widget.Line) {
	if v.progress() == nil {
		return nil
	}
	all := slices.DeleteFunc(slices.Clone(v.progress().Diagnostics), func(d schedule.Diagnostic) bool { return !d.IsError && !withWarnings })
	for _, d := range all[:min(len(all), mostListed)] {
		style := widget.Warning | widget.Bold
		if d.IsError {
			style = widget.Failure | widget.Bold
		}
		for _, text := range d.Lines[:min(len(d.Lines), mostListed)] {
			lines, style = append(lines, style.Wrap(text, width)...), widget.Plain
		}
	}
	return append(lines, unlisted(len(all)-mostListed, "more message")...)
}

// paceLines say how long a followed run has taken, against what was expected.
func (v *applyView) paceLines(run *apply.Run, width int) []widget.Line {
	if v.progress() == nil || v.shown.Schedule.Pace(run) == "" {
		return nil
	}
	verb := "Took "
	if run.StatusAfter(v.step) == apply.Running {
		verb = "Has run for "
	}
	return widget.Plain.Wrap(verb+v.shown.Schedule.Pace(run)+" expected.", width)
}
