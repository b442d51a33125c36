package applyview

import (
	"slices"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var keyTrack = shell.Key("c", "current", "While following an apply: keep the cursor on what runs")

// progress is nil unless a real apply is shown.
func (r *replay) progress() *schedule.Progress { return r.shown.Schedule.Progress }

// track moves to what has failed or else to what runs, on the critical path if any does, until the user moves.
func (v *applyView) track() {
	if v.progress() == nil || v.steered {
		return
	}
	step := v.playback.Step()
	has := func(status apply.Status, critical bool) func(*applyRow) bool {
		return func(row *applyRow) bool {
			return !row.nested && slices.ContainsFunc(row.Runs, func(run *apply.Run) bool { return (run.Critical || !critical) && run.StatusAfter(step) == status })
		}
	}
	for _, wanted := range []func(*applyRow) bool{has(apply.Failed, false), has(apply.Running, true), has(apply.Running, false)} {
		if v.timeline.tree.Reveal(wanted) {
			v.shell.Select(v.timeline.current().selection())
			return
		}
	}
}

// speaker is the run of a lane that the details are about.
func (r *replay) speaker(row *applyRow) *apply.Run {
	step := r.playback.Step()
	for _, telling := range []func(*apply.Run) bool{
		func(run *apply.Run) bool { return run.Status == apply.Failed },
		func(run *apply.Run) bool { return r.progress() != nil && run.StatusAfter(step) == apply.Running },
		func(run *apply.Run) bool { return run.Critical },
	} {
		if i := slices.IndexFunc(row.Runs, telling); i >= 0 {
			return row.Runs[i]
		}
	}
	return row.Runs[0]
}

// outputLines are the last that the run's provisioners have printed: all that is kept if a provisioner is selected.
func (d *runPane) outputLines(run *apply.Run, all bool, width int) []widget.Line {
	const latest = 5
	if d.progress() == nil || len(d.progress().Output[run.Index]) == 0 {
		return nil
	}
	output := d.progress().Output[run.Index]
	if !all {
		output = output[max(0, len(output)-latest):]
	}
	var lines []widget.Line
	for _, text := range output {
		lines = append(lines, widget.Hang(widget.Muted.Line(display.Lit("> ")), widget.Quoted, d.shell.Mask().Block(text), width)...)
	}
	return lines
}

// diagnosticLines are the apply's errors, and its warnings too if those are wanted.
func (r *replay) diagnosticLines(withWarnings bool, width int) (lines []widget.Line) {
	if r.progress() == nil {
		return nil
	}
	all := slices.DeleteFunc(slices.Clone(r.progress().Diagnostics), func(d schedule.Diagnostic) bool { return !d.IsError && !withWarnings })
	for _, d := range all[:min(len(all), mostListed)] {
		style := widget.Warning | widget.Bold
		if d.IsError {
			style = widget.Failure | widget.Bold
		}
		for _, text := range d.Lines[:min(len(d.Lines), mostListed)] {
			lines, style = append(lines, style.Wrap(r.shell.Mask().Block(text), width)...), widget.Plain
		}
	}
	return append(lines, unlisted(len(all)-mostListed, display.Lit("more message"))...)
}

// paceLines say how long a followed run has taken, against what was expected.
func (d *runPane) paceLines(run *apply.Run, width int) []widget.Line {
	if d.progress() == nil || d.shown.Schedule.Pace(run) == "" {
		return nil
	}
	verb := display.Lit("Took ")
	if run.StatusAfter(d.step) == apply.Running {
		verb = display.Lit("Has run for ")
	}
	return widget.Plain.Wrap(display.Format("%s%s expected.", verb, d.shell.Mask().Block(d.shown.Schedule.Pace(run))), width)
}
