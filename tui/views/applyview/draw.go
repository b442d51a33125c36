package applyview

import (
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *applyView) Draw(c widget.Canvas) {
	s := v.shell
	if !v.sync() || v.timeline.current() == nil {
		v.drawEmpty(s.Pane(c, &v.details.text, widget.Bold.Line(display.Lit("Apply")).Join(s.Narrowing()), nil))
		return
	}
	if v.step != v.playback.Step() {
		v.step = v.playback.Step()
		v.details.text.Refresh()
	}
	const frameAndRules = 4
	timeline, below := c.CutTop(min(max(v.timeline.tree.Len(), c.Height()/5)+frameAndRules, max(frameAndRules+1, c.Height()*11/20)))
	v.timeline.draw(s.Pane(timeline, &v.timeline.tree, v.playback.ClockLine(timeline.Width()-4-s.Narrowing().Width()).Join(s.Narrowing()), nil))
	widget.Caption(timeline, widget.Muted.Line(display.Lit(" ░ provider  ▒ provisioner  · no free slot  * critical path  ~ estimate ")))

	details, summary := below.CutLeft(below.Width() / 2)
	if below.Stacks() {
		details, summary = below, below
	}
	if !below.Stacks() || s.Focused() == &v.summary.text {
		v.summary.text.Draw(s.Pane(summary, &v.summary.text, widget.Bold.Line(display.Lit("Summary")), nil))
	}
	if !below.Stacks() || s.Focused() != &v.summary.text {
		v.details.text.Draw(s.Pane(details, &v.details.text, v.title(), widget.Muted.Line(v.shell.Mask().Location(v.Subject().At))))
	}
}

// fault says why the analysis that is shown has no schedule, if it has been simulated.
func (v *applyView) fault() error {
	if sim := v.playback.Simulation(); sim != nil && sim.Analysis == v.shell.Analysis() {
		return sim.Err
	}
	return nil
}

func (v *applyView) drawEmpty(c widget.Canvas) {
	mask := v.shell.Mask()
	switch s, err := v.shell, v.fault(); {
	case err != nil:
		if v.faulted != v.playback.Simulation() {
			v.faulted = v.playback.Simulation()
			v.details.text.Set(func(width int) []widget.Line {
				return widget.Plain.Wrap(mask.Block(err.Error()).Capitalized(), width)
			})
		}
		v.details.text.Draw(c)
	case s.Working(shell.Simulating), v.shown == nil && v.playback.Live():
	case v.shown == nil:
		widget.Empty(c, display.Lit("The simulation was cancelled."), display.Lit("Press space to run it."))
	case len(v.shown.Schedule.Lanes) == 0 || !s.DrawNoMatch(c):
		widget.Empty(c, mask.Block(v.shell.Analysis().NothingToApply()), nextStep(s))
	}
}

func (v *applyView) title() widget.Line {
	row := v.timeline.current()
	title := widget.ActionStyle(model.Actions{row.Action}).Line(display.Format("%s ", v.shell.Mask().Text(string(row.Action)))).
		Join(shell.AddressTitle(v.shell.Mask().Text(row.Label)))
	if p := row.provisioner(); p != nil {
		return title.Add(widget.Plain, display.Format(" · provisioner %d", row.number))
	}
	return title
}

func nextStep(s shell.Host) display.Text {
	if s.Analysis().Hidden() != 0 {
		return display.Lit("Press " + shell.ProblemsKey + " to see what planwalk lacks.")
	}
	return display.Lit("To see an apply, press r on an instance to replace it, or D for a destroy.")
}
