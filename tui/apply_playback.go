package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"planwalk/analysis"
	"planwalk/graph/apply"
	"planwalk/model"
	"planwalk/tui/widget"
)

const (
	simulating = "Simulating"
	// An apply of any length plays in playFrames frames.
	playFrames = 200
	playEvery  = 60 * time.Millisecond
)

var (
	keyPlay      = binding{"space", "play", "Play or pause the apply"}
	keyNextEvent = binding{"n", "next", "Step to the next event"}
	keyLastEvent = binding{"p", "prev", "Step back one event"}
	keyRewind    = binding{"0", "", "Go back to before the apply"}
	keyFinish    = binding{"$", "", "Go to the end of the apply"}
)

// playback is the apply and its clock. The shell keeps it, so that any view can show operations changing state.
type playback struct {
	*simulation
	// wanted is the scenario that is being simulated, while that job runs.
	wanted analysis.Scenario
	// step is the number of events that have happened. While playing, the clock also runs between them.
	step  int
	clock time.Duration
	// player identifies the chain of ticks that is playing. It is nil while paused.
	player *int
}

// simulation is one schedule, and what is worked out from it. Without a schedule, err says why.
type simulation struct {
	analysis *analysis.Analysis
	scenario analysis.Scenario
	schedule *analysis.Schedule
	err      error
	// dropped says why the scenario's failures were left out.
	dropped error

	lanes     map[model.Resource][]*analysis.Lane
	windows   map[*model.Change]apply.Window
	leftovers map[*model.Change]apply.Leftover
	outages   []analysis.Outage
	aftermath []analysis.Remains
	// curve and costs take many more simulations, so they arrive later.
	curve []apply.Point
	costs []string
}

func simulate(a *analysis.Analysis, scenario analysis.Scenario) *simulation {
	sim := &simulation{analysis: a, scenario: scenario}
	if sim.schedule, sim.err = a.Schedule(scenario); sim.err != nil && len(scenario.Fail) > 0 {
		// A what-if may have removed the operation that was to fail.
		sim.dropped, sim.scenario.Fail = sim.err, nil
		sim.schedule, sim.err = a.Schedule(sim.scenario)
	}
	if sim.err != nil {
		return sim
	}
	sim.lanes, sim.windows, sim.leftovers = map[model.Resource][]*analysis.Lane{}, map[*model.Change]apply.Window{}, map[*model.Change]apply.Leftover{}
	for _, lane := range sim.schedule.Lanes {
		sim.lanes[lane.Block] = append(sim.lanes[lane.Block], lane)
	}
	for _, window := range sim.schedule.Windows() {
		sim.windows[window.Change] = window
	}
	for _, leftover := range sim.schedule.Leftovers() {
		sim.leftovers[leftover.Change] = leftover
	}
	sim.outages, sim.aftermath = sim.schedule.Outages(), sim.schedule.Aftermath()
	return sim
}

// schedule is the apply of the analysis that is shown. It is nil until that has been simulated, and if it cannot be.
func (s *shell) schedule() *analysis.Schedule {
	if sim := s.playback.simulation; sim != nil && sim.analysis == s.analysis {
		return sim.schedule
	}
	return nil
}

// scenario is the latest that was asked for.
func (s *shell) scenario() analysis.Scenario {
	switch {
	case s.working(simulating):
		return s.playback.wanted
	case s.playback.simulation != nil:
		return s.playback.scenario
	}
	return s.options.Scenario
}

// withSchedule calls use once the analysis that is shown has a schedule, which may be at once.
func (s *shell) withSchedule(use func()) {
	if sim := s.playback.simulation; sim == nil || sim.analysis != s.analysis {
		s.playback.step, s.playback.clock, s.playback.player = 0, 0, nil
		s.resimulate(s.scenario(), use)
	} else if sim.err != nil {
		s.complain("This plan cannot be applied. Press " + applyKey + " to see why.")
	} else {
		use()
	}
}

// resimulate puts another scenario on the clock, at the same time or at its end, and then calls use.
func (s *shell) resimulate(scenario analysis.Scenario, use func()) {
	a, p := s.analysis, &s.playback
	p.wanted = scenario
	s.background(simulating, func(context.Context, func(string)) func() {
		sim := simulate(a, scenario)
		return func() {
			started, ended := p.step > 0, p.step > 0 && p.step == len(p.schedule.Events)
			p.simulation, p.step = sim, 0
			if sim.err == nil && started {
				if p.clock = min(p.clock, sim.schedule.Total); ended {
					p.clock = sim.schedule.Total
				}
				p.step = sim.schedule.StepAt(p.clock)
			}
			if s.schedule() != nil {
				use()
			}
		}
	})
}

// playbackActions are the keys of the clock, for each view that shows it.
func (s *shell) playbackActions() []action {
	p := &s.playback
	does := func(b binding, run func()) action { return b.does(func() { s.withSchedule(run) }) }
	seek := func(b binding, step func() int) action { return does(b, func() { p.seek(step()) }) }
	play := does(keyPlay, s.togglePlay)
	if p.player != nil {
		play = play.hinted("pause")
	}
	return []action{
		play,
		seek(keyNextEvent, func() int { return p.step + 1 }),
		seek(keyLastEvent, func() int { return p.step - 1 }).when(s.applying()),
		seek(keyRewind, func() int { return 0 }).when(s.applying()),
		seek(keyFinish, func() int { return len(p.schedule.Events) }),
	}
}

func (p *playback) seek(step int) {
	p.step = max(0, min(step, len(p.schedule.Events)))
	p.clock, p.player = p.schedule.TimeAt(p.step), nil
}

func (s *shell) togglePlay() {
	p := &s.playback
	if p.player != nil {
		p.player = nil
		return
	}
	if p.step == len(p.schedule.Events) {
		p.seek(0)
	}
	p.player = new(int)
	s.advance(p.player)
}

func (s *shell) advance(player *int) {
	p := &s.playback
	if p.player != player {
		return
	}
	if s.schedule() == nil {
		p.player = nil
		return
	}
	if p.clock += p.schedule.Total/playFrames + 1; p.clock >= p.schedule.Total {
		p.seek(len(p.schedule.Events))
		return
	}
	p.step = p.schedule.StepAt(p.clock)
	s.after(playEvery, func() { s.advance(player) })
}

// applying reports whether the clock has left the start.
func (s *shell) applying() bool { return s.schedule() != nil && s.playback.step > 0 }

// progress counts a block's operations by their state now. It is empty before the apply starts.
func (s *shell) progress(block model.Resource) analysis.Tally {
	var all analysis.Tally
	if s.applying() {
		for _, lane := range s.playback.lanes[block] {
			for status, count := range analysis.TallyOf(lane.Runs, s.playback.step) {
				all[status] += count
			}
		}
	}
	return all
}

var statusStyles = [...]widget.Style{
	apply.Waiting: widget.Muted, apply.Queued: widget.Muted, apply.Running: widget.Accent | widget.Bold, apply.Done: widget.Create,
	apply.Failed: widget.Failure | widget.Bold, apply.Skipped: widget.Warning, apply.Unknown: widget.Warning,
}

// stateLine names the state that matters most among some operations, with a count unless they all have it.
func stateLine(t analysis.Tally) widget.Line {
	total := t.Total()
	for _, status := range []apply.Status{apply.Failed, apply.Running, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting, apply.Done} {
		if t[status] == total && total > 0 {
			return statusStyles[status].Line(analysis.StatusWord(status))
		} else if t[status] > 0 {
			return statusStyles[status].Line(t.Words(status)[0])
		}
	}
	return nil
}

// clockLine says where the apply stands, in as many words as fit: "0:48 of ~2:05 · parallelism 10 · 3 running".
func (s *shell) clockLine(width int) widget.Line {
	p := &s.playback
	total := clockTime(p.schedule.Total, p.schedule.Total)
	if p.schedule.Guessed {
		total = "~" + total
	}
	line := widget.Bold.Line(clockTime(p.clock, p.schedule.Total)+" of "+total).Add(widget.Plain, " · "+p.schedule.Slots())
	caveat := widget.Muted.Line(" · " + p.schedule.Caveat())
	counts := p.schedule.Tally(p.step).Words(apply.Failed, apply.Running, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting, apply.Done)
	for n := range slices.Backward(counts) {
		if full := line.Add(widget.Plain, " · "+strings.Join(counts[:n+1], ", ")).Join(caveat); full.Width() <= width {
			return full
		}
	}
	return line.Join(caveat)
}

// clockTime spells a moment as a stopwatch does, with tenths if the whole apply is short.
func clockTime(at, total time.Duration) string {
	if total < 30*time.Second {
		return fmt.Sprintf("0:%04.1f", at.Seconds())
	}
	whole := int(at.Round(time.Second) / time.Second)
	if total < time.Hour {
		return fmt.Sprintf("%d:%02d", whole/60, whole%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", whole/3600, whole/60%60, whole%60)
}
