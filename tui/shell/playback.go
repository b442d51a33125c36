package shell

import (
	"context"
	"slices"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/tui/widget"
)

const (
	Simulating = "Simulating"
	// An apply of any length plays in playFrames frames.
	playFrames = 200
	playEvery  = 60 * time.Millisecond
)

var (
	keyPlay      = Key("space", "play", "Play or pause the apply")
	keyNextEvent = Key("n", "next", "Step to the next event")
	keyLastEvent = Key("p", "previous", "Step back one event")
	keyRewind    = Key("0", "", "Go back to before the apply")
	keyFinish    = Key("$", "", "Go to the end of the apply")
)

// Playback is the apply and its clock. The shell keeps it, so that any view can show operations changing state.
type Playback struct {
	shell *Shell
	sim   *Simulation
	// wanted is the scenario that is being simulated, while that job runs.
	wanted schedule.Scenario
	// step is the number of events that have happened. While playing, the clock also runs between them.
	step  int
	clock time.Duration
	// player identifies the chain of ticks that is playing. It is nil while paused.
	player *int
}

// Simulation is one schedule, and what is worked out from it. Without a schedule, Err says why.
type Simulation struct {
	Analysis *analysis.Analysis
	Scenario schedule.Scenario
	Schedule *schedule.Schedule
	Err      error
	// Dropped says why the scenario's failures were left out.
	Dropped error

	Lanes           map[model.Resource][]*schedule.Lane
	Windows         map[*model.Change]apply.Window
	Leftovers       map[*model.Change]apply.Leftover
	Outages         []schedule.Outage
	Aftermath       []schedule.Remains
	Clashes, Losses []string
	// Curve and Costs take many more simulations, so they arrive later.
	Curve []apply.Point
	Costs []string
}

func simulate(a *analysis.Analysis, scenario schedule.Scenario) *Simulation {
	sim := &Simulation{Analysis: a, Scenario: scenario}
	if sim.Schedule, sim.Err = schedule.Play(a, scenario); sim.Err != nil && len(scenario.Fail) > 0 {
		// A what-if may have removed the operation that was to fail.
		sim.Dropped, sim.Scenario.Fail = sim.Err, nil
		sim.Schedule, sim.Err = schedule.Play(a, sim.Scenario)
	}
	if sim.Err != nil {
		return sim
	}
	sim.Lanes, sim.Windows, sim.Leftovers = map[model.Resource][]*schedule.Lane{}, map[*model.Change]apply.Window{}, map[*model.Change]apply.Leftover{}
	for _, lane := range sim.Schedule.Lanes {
		sim.Lanes[lane.Block] = append(sim.Lanes[lane.Block], lane)
	}
	for _, window := range sim.Schedule.Windows() {
		sim.Windows[window.Change] = window
	}
	for _, leftover := range sim.Schedule.Leftovers() {
		sim.Leftovers[leftover.Change] = leftover
	}
	sim.Clashes, sim.Losses = sim.Schedule.ClashWords(), sim.Schedule.LossWords()
	sim.Outages, sim.Aftermath = sim.Schedule.Outages(), sim.Schedule.Aftermath()
	return sim
}

// Simulation is the last that was made, which may be of an earlier analysis. It is nil before the first.
func (p *Playback) Simulation() *Simulation { return p.sim }

// Step is the number of events that have happened.
func (p *Playback) Step() int { return p.step }

// Clock is how far into the apply it is.
func (p *Playback) Clock() time.Duration { return p.clock }

// Playing reports whether the clock runs by itself.
func (p *Playback) Playing() bool { return p.player != nil }

// Current is the apply of the analysis that is shown. It is nil until that has been simulated, and if it cannot be.
func (p *Playback) Current() *schedule.Schedule {
	if sim := p.sim; sim != nil && sim.Analysis == p.shell.analysis {
		return sim.Schedule
	}
	return nil
}

// Latest is the latest that was asked for.
func (p *Playback) Latest() schedule.Scenario {
	switch {
	case p.shell.Working(Simulating):
		return p.wanted
	case p.sim != nil:
		return p.sim.Scenario
	}
	return p.shell.Options.Scenario
}

// WithSchedule calls use once the analysis that is shown has a schedule, which may be at once.
func (p *Playback) WithSchedule(use func()) {
	if p.Live() {
		return
	}
	if sim := p.sim; sim == nil || sim.Analysis != p.shell.analysis {
		p.step, p.clock, p.player = 0, 0, nil
		p.Resimulate(p.Latest(), use)
	} else if sim.Err != nil {
		p.shell.Complain(display.Lit("This plan cannot be applied. Press " + ApplyKey + " to see why."))
	} else {
		use()
	}
}

// Resimulate puts another scenario on the clock, at the same time or at its end, and then calls use.
func (p *Playback) Resimulate(scenario schedule.Scenario, use func()) {
	a := p.shell.analysis
	p.wanted = scenario
	p.shell.Background(Simulating, func(context.Context, func(string)) func() {
		sim := simulate(a, scenario)
		return func() {
			started, ended := p.step > 0, p.step > 0 && p.step == len(p.sim.Schedule.Events)
			p.sim, p.step = sim, 0
			if sim.Err == nil && started {
				if p.clock = min(p.clock, sim.Schedule.Total); ended {
					p.clock = sim.Schedule.Total
				}
				p.step = sim.Schedule.StepAt(p.clock)
			}
			if p.Current() != nil {
				use()
			}
		}
	})
}

// Actions are the keys of the clock, for each view that shows it.
func (p *Playback) Actions() []Action {
	does := func(b Binding, run func()) Action { return b.Does(func() { p.WithSchedule(run) }) }
	seek := func(b Binding, step func() int) Action { return does(b, func() { p.Seek(step()) }) }
	play := does(keyPlay, p.toggle)
	if p.player != nil {
		play = play.Hinted("pause")
	}
	if p.Live() {
		return nil
	}
	return []Action{
		play,
		seek(keyNextEvent, func() int { return p.step + 1 }),
		seek(keyLastEvent, func() int { return p.step - 1 }).When(p.Applying()),
		seek(keyRewind, func() int { return 0 }).When(p.Applying()),
		seek(keyFinish, func() int { return len(p.sim.Schedule.Events) }),
	}
}

func (p *Playback) Seek(step int) {
	p.step = max(0, min(step, len(p.sim.Schedule.Events)))
	p.clock, p.player = p.sim.Schedule.TimeAt(p.step), nil
}

func (p *Playback) toggle() {
	if p.player != nil {
		p.player = nil
		return
	}
	if p.step == len(p.sim.Schedule.Events) {
		p.Seek(0)
	}
	p.player = new(int)
	p.advance(p.player)
}

func (p *Playback) advance(player *int) {
	if p.player != player {
		return
	}
	if p.Current() == nil {
		p.player = nil
		return
	}
	if p.clock += p.sim.Schedule.Total/playFrames + 1; p.clock >= p.sim.Schedule.Total {
		p.Seek(len(p.sim.Schedule.Events))
		return
	}
	p.step = p.sim.Schedule.StepAt(p.clock)
	p.shell.after(playEvery, frameDue{player})
}

// Applying reports whether the clock has left the start.
func (p *Playback) Applying() bool { return p.Current() != nil && p.step > 0 }

// Progress counts a block's operations by their state now. It is empty before the apply starts.
func (p *Playback) Progress(block model.Resource) schedule.Tally {
	var all schedule.Tally
	if p.Applying() {
		for _, lane := range p.sim.Lanes[block] {
			for status, count := range schedule.TallyOf(lane.Runs, p.step) {
				all[status] += count
			}
		}
	}
	return all
}

var StatusStyles = [...]widget.Style{
	apply.Waiting: widget.Muted, apply.Queued: widget.Muted, apply.Running: widget.Accent | widget.Bold, apply.Done: widget.Create,
	apply.Failed: widget.Failure | widget.Bold, apply.Skipped: widget.Warning, apply.Unknown: widget.Warning,
}

// StateLine names the state that matters most among some operations, with a count unless they all have it.
func StateLine(t schedule.Tally) widget.Line {
	total := t.Total()
	for _, status := range []apply.Status{apply.Failed, apply.Running, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting, apply.Done} {
		if t[status] == total && total > 0 {
			return StatusStyles[status].Line(ownWords.Text(schedule.StatusWord(status)))
		} else if t[status] > 0 {
			return StatusStyles[status].Line(ownWords.Text(t.Words(status)[0]))
		}
	}
	return nil
}

// ClockLine says where the apply stands, in as many words as fit: "0:48 of ~2:05 · parallelism 10 · 3 running".
func (p *Playback) ClockLine(width int) widget.Line {
	mask := p.shell.Mask()
	if p.Live() {
		return p.liveLine(width)
	}
	total := clockTime(p.sim.Schedule.Total, p.sim.Schedule.Total)
	if p.sim.Schedule.Guessed {
		total = display.Format("~%s", total)
	}
	line := widget.Bold.Line(display.Format("%s of %s", clockTime(p.clock, p.sim.Schedule.Total), total)).Add(widget.Plain, display.Format(" · %s", mask.Text(p.sim.Schedule.Slots())))
	caveat := widget.Muted.Line(display.Format(" · %s", mask.Text(p.sim.Schedule.Caveat())))
	counts := p.sim.Schedule.Tally(p.step).Words(apply.Failed, apply.Running, apply.Skipped, apply.Unknown, apply.Queued, apply.Waiting, apply.Done)
	for n := range slices.Backward(counts) {
		if full := line.Add(widget.Plain, display.Format(" · %s", display.Join(mask.Texts(counts[:n+1]), ", "))).Join(caveat); full.Width() <= width {
			return full
		}
	}
	return line.Join(caveat)
}

// clockTime spells a moment as a stopwatch does, with tenths if the whole apply is short.
func clockTime(at, total time.Duration) display.Text {
	if total < 30*time.Second {
		return display.Format("0:%04.1f", at.Seconds())
	}
	whole := int(at.Round(time.Second) / time.Second)
	if total < time.Hour {
		return display.Format("%d:%02d", whole/60, whole%60)
	}
	return display.Format("%d:%02d:%02d", whole/3600, whole/60%60, whole%60)
}
