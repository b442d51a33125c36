package shell

import (
	"time"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/tui/widget"
)

// liveEvery is the pause between two timelines of an apply that is followed. A large one takes longer than that to work out.
const liveEvery = 100 * time.Millisecond

// Live reports whether the clock is that of a real apply, which cannot be played or varied.
func (p *Playback) Live() bool { return p.shell.Options.Live != nil }

// follow works the timeline out anew, off the UI goroutine, until the apply is over. It is no job, which esc would cancel.
func (p *Playback) follow() {
	s, a := p.shell, p.shell.WhatIf.opened
	s.Workers.Go(func() {
		defer s.report(nil)
		s.post(liveSimulated{simulate(a, s.Options.Live())})
	})
}

func (p *Playback) showLive(sim *Simulation) {
	if p.sim = sim; sim.Err == nil {
		p.step, p.clock = sim.Schedule.Step(), sim.Scenario.Progress.Now
	}
	if !sim.Scenario.Progress.Closed {
		p.shell.after(liveEvery, liveDue{})
	}
}

// liveLine says where a followed apply stands: "0:48 · ~1m20s left · 3 running, 4 done · applying".
func (p *Playback) liveLine(width int) widget.Line {
	played, outcome := p.sim.Schedule, p.sim.Scenario.Progress.Outcome
	style := map[schedule.Outcome]widget.Style{schedule.Applying: widget.Accent, schedule.Complete: widget.Create}[outcome]
	if style == widget.Plain {
		style = widget.Failure
	}
	line := (style | widget.Bold).Line(p.shell.Mask().Text(outcome.Words())).Add(widget.Plain, display.Format(" · %s", clockTime(p.clock, played.Total)))
	if !outcome.Over() {
		line = line.Add(widget.Bold, display.Format(" · ~%s left", display.Elapsed(played.Left())))
	}
	separator := display.Lit(" · ")
	for _, count := range played.Tally(p.step).Words(apply.Failed, apply.Running, apply.Done, apply.Skipped, apply.Queued, apply.Waiting) {
		if longer := line.Add(widget.Plain, display.Concat(separator, p.shell.Mask().Text(count))); longer.Width() <= width {
			line, separator = longer, display.Lit(", ")
		}
	}
	return line
}
