// Package applyview shows the apply as a timeline that can be played and stepped through.
package applyview

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyFailRun    = shell.Key("x", "fail", "Fail the selected operation or provisioner; again to undo")
	keyFailNone   = shell.Key("X", "", "Undo every failure")
	keyMoreSlots  = shell.Key("+ =", "more slots", "Raise the parallelism")
	keyFewerSlots = shell.Key("-", "fewer", "Lower the parallelism")
	keySummary    = shell.Key("s", "summary", "Show the critical path, parallelism, downtime and what a failure leaves")
	keyBlocker    = shell.Key("enter", "waits for", "Go to what the operation waits for last")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"space", "Play the apply. n and p step through it, and g goes to what runs first.",
		"x", "Fail the selected operation, and see what is skipped and what is left behind.",
		"s", "Read the summary: the critical path, downtime, and what parallelism buys.",
	),
	Marks: shell.Explain(
		"░ ▇", "The provider at work: still to come, and done",
		"▒ ▄", "A provisioner at work: still to come, and done",
		"·", "Ready, but waiting for one of the slots that parallelism allows",
		"*", "On the critical path: any delay here puts off the end",
		"▼ │", "The clock",
		"~", "An estimate",
		"✗", "Where it fails",
		"█ ◀", "In the summary: the total time at each parallelism, and the one in use",
	),
}

// replay is what the view's panes share: the simulation that they were built from, and the step that they were laid out at.
type replay struct {
	shell    shell.Host
	playback *shell.Playback
	shown    *shell.Simulation
	step     int
}

// applyView is the timeline of the apply, with the selected operation and a summary of the whole below it.
type applyView struct {
	replay
	timeline timeline
	details  runPane
	summary  summaryPane
	// faulted is the simulation whose error the details hold.
	faulted *shell.Simulation
	// steered says that the user has moved the cursor, which otherwise goes along with an apply that is followed.
	steered bool
}

func New(s shell.Host, playback *shell.Playback) *applyView {
	v := &applyView{replay: replay{shell: s, playback: playback}}
	v.timeline.replay, v.details.replay, v.summary.replay = &v.replay, &v.replay, &v.replay
	v.timeline.unfolded = map[applyRowID]bool{}
	v.summary.text.Set(v.summary.lines)
	v.timeline.tree.OnMove = v.moved
	v.timeline.tree.OnFold = func(node *widget.Node[*applyRow]) {
		if v.timeline.unfolded[node.Item.id()] = node.Open; node.Open && len(node.Children) < len(node.Item.Runs) && len(node.Item.Runs) > 1 {
			v.shown = nil // Its rows were left for now.
		}
	}
	return v
}

func (v *applyView) Load() {
	v.shown = nil
	if sim := v.playback.Simulation(); sim == nil || sim.Analysis != v.shell.Analysis() {
		v.playback.WithSchedule(func() {})
	}
}

// sync builds the rows again if the shell has another simulation, and reports whether there is a schedule.
func (v *applyView) sync() bool {
	if v.playback.Current() == nil {
		v.shown = nil
		return false
	}
	if sim := v.playback.Simulation(); v.shown != sim {
		was := v.timeline.tree.Current()
		v.shown = sim
		v.timeline.tree.SetRoots(v.timeline.rows())
		if was != nil {
			id := was.Item.id()
			v.timeline.tree.Reveal(func(row *applyRow) bool { return row.id() == id })
		}
		v.summary.text.Refresh()
		v.weigh(sim)
		v.track()
		v.showSelection()
	}
	return true
}

// weigh fills in the parts of the summary that take many more simulations.
func (v *applyView) weigh(sim *shell.Simulation) {
	if sim.Curve != nil || v.playback.Live() {
		return
	}
	v.shell.Background("Trying other parallelisms", func(context.Context, func(string)) func() {
		curve, costs := sim.Schedule.Curve(), sim.Schedule.Costs()
		return func() {
			sim.Curve, sim.Costs = curve, costs
			v.summary.text.Refresh()
		}
	})
}

func (v *applyView) Reveal() {
	if v.sync() {
		v.showSelection()
	}
}

// showSelection moves to the shell's selection. Of a replacement's two rows, it keeps the one that it is on.
func (v *applyView) showSelection() {
	chosen := v.shell.Selection()
	exact := func(row *applyRow) bool { return row.selection() == chosen }
	within := func(row *applyRow) bool {
		return slices.ContainsFunc(row.Runs, func(run *apply.Run) bool { return chosen.Covers(run.Change.Address) })
	}
	if row := v.timeline.current(); row != nil && chosen.Name == "" && chosen != (shell.Selection{}) && !exact(row) && !v.timeline.tree.Reveal(exact) {
		v.timeline.tree.Reveal(within)
	}
	v.details.show(v.timeline.current())
}

func (v *applyView) moved() {
	if v.timeline.current() == nil {
		return
	}
	v.shell.Select(v.timeline.current().selection())
	v.steered = true
	v.details.show(v.timeline.current())
}

func (v *applyView) Panes() []widget.Scroller {
	if v.timeline.current() == nil {
		return []widget.Scroller{&v.details.text}
	}
	return []widget.Scroller{&v.timeline.tree, &v.details.text, &v.summary.text}
}

func (v *applyView) Subject() shell.Subject {
	row := v.timeline.current()
	if row == nil {
		return shell.Subject{}
	}
	shown := shell.Subject{At: v.shell.Analysis().Declaration(row.Block), Text: v.shell.Mask().Text(v.shown.Schedule.Label(row.Runs[0].Operation))}
	if len(row.Runs) > 1 {
		shown.Text = v.shell.Mask().Text(row.Block.String())
	}
	if p := row.provisioner(); p != nil {
		shown = shell.Subject{At: p.Range, Text: display.Format("%s:%s", shown.Text, display.Int(row.number))}
	}
	return shown
}

func (v *applyView) Actions() []shell.Action {
	s, row := v.shell, v.timeline.current()
	varies := row != nil && !v.shown.Schedule.Replayed && !v.playback.Live()
	clock, fail := v.playback.Actions(), keyFailRun.Does(v.toggleFailure).When(varies)
	if varies && slices.ContainsFunc(v.shown.Schedule.Failures, row.holds) {
		fail = fail.Hinted("undo fail")
	}
	for i := range clock {
		clock[i] = clock[i].When(row != nil || v.playback.Current() == nil && v.fault() == nil)
	}
	summary := keySummary.Does(func() { s.Focus(&v.summary.text) })
	if s.Focused() == &v.summary.text {
		summary = keySummary.Does(func() { s.Focus(&v.timeline.tree) }).Hinted("timeline")
	}
	return append(clock, fail, summary.When(row != nil),
		keyMoreSlots.Does(func() { v.changeSlots(1) }).When(varies),
		keyFewerSlots.Does(func() { v.changeSlots(-1) }).When(varies && v.playback.Latest().Parallelism != 1),
		keyBlocker.Does(v.goToBlocker).When(row != nil && len(row.Runs[0].WaitsFor) > 0),
		keyTrack.Does(func() { v.steered, v.shown = false, nil }).When(v.playback.Live() && v.steered),
		keyFailNone.Does(func() { v.fail(nil, display.Lit("Nothing fails now.")) }).When(varies && len(v.playback.Latest().Fail) > 0),
	)
}

// changeSlots goes one step up or down, and the steps grow with the number.
func (v *applyView) changeSlots(direction int) {
	scenario := v.playback.Latest()
	slots := cmp.Or(scenario.Parallelism, apply.DefaultParallelism)
	switch from := slots + min(0, direction); {
	case from >= 100:
		direction *= 50
	case from >= 30:
		direction *= 10
	case from >= 10:
		direction *= 5
	}
	scenario.Parallelism = max(1, slots+direction)
	v.playback.Resimulate(scenario, func() {})
}

// holds reports whether a failure is that of the row, or of something in it.
func (r *applyRow) holds(failure apply.Failure) bool {
	return (r.segment == nil || failure.Provisioner == r.provisioner()) &&
		slices.ContainsFunc(r.Runs, func(run *apply.Run) bool { return run.Operation == failure.Operation })
}

func (v *applyView) toggleFailure() {
	row, sim := v.timeline.current(), v.shown
	var kept []string
	for i, failure := range sim.Schedule.Failures {
		if !row.holds(failure) {
			kept = append(kept, sim.Scenario.Fail[i])
		}
	}
	if len(kept) < len(sim.Scenario.Fail) {
		v.fail(kept, display.Lit("It no longer fails."))
		return
	}
	reached := slices.IndexFunc(row.Runs, schedule.Starts)
	if reached < 0 || row.segment != nil && row.segment.Status == apply.Skipped {
		v.shell.Complain(display.Lit("It is skipped, so it cannot fail. X undoes every failure."))
		return
	}
	op := row.Runs[reached].Operation
	target, message := op.ID, display.Format("%s fails.", v.shell.Mask().Text(sim.Schedule.Label(op)))
	if row.segment != nil {
		target, message = fmt.Sprintf("%s:%d", op.ID, row.number), display.Format("Provisioner %d fails.", row.number)
	}
	v.fail(append(kept, target), message)
}

// fail goes to the end of the apply, where all that follows from the failures shows, unless it is playing.
func (v *applyView) fail(targets []string, message display.Text) {
	s, scenario := v.shell, v.playback.Latest()
	scenario.Fail = targets
	v.playback.Resimulate(scenario, func() {
		if p := v.playback; !p.Playing() {
			p.Seek(len(p.Current().Events))
		}
		s.Say(message)
	})
}

func (v *applyView) goToBlocker() {
	blockers := v.shown.Schedule.Blockers(v.timeline.current().Runs[0].Operation)
	if len(blockers) == 0 {
		return
	}
	on := blockers[0].Last
	if v.timeline.tree.Reveal(func(row *applyRow) bool { return len(row.Runs) == 1 && row.Runs[0] == on }) {
		v.moved()
	} else {
		v.shell.Complain(display.Format("%s is hidden by the search or the filter.", v.shell.Mask().Text(v.shown.Schedule.Label(on.Operation))))
	}
}
