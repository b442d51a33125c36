package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"planwalk/analysis"
	"planwalk/graph/apply"
	"planwalk/tui/widget"
)

var (
	keyFailRun    = binding{"x", "fail", "Fail the selected operation or provisioner; again to undo"}
	keyFailNone   = binding{"X", "", "Undo every failure"}
	keyMoreSlots  = binding{"+ =", "more", "Raise the parallelism"}
	keyFewerSlots = binding{"-", "fewer", "Lower the parallelism"}
	keySummary    = binding{"s", "summary", "Critical path, parallelism, downtime and what a failure leaves"}
	keyBlocker    = binding{"enter", "blocker", "Go to what it waits for last"}
)

// applyView is the timeline of the apply, with the selected operation and a summary of the whole below it.
type applyView struct {
	shell            *shell
	tree             widget.Tree[*applyRow]
	details, summary widget.Text
	// shown is the simulation that the rows were built from, and step the one that the details were laid out at.
	shown *simulation
	step  int
	// unfolded holds the folds that the user has changed, so that they outlast a new simulation.
	unfolded   map[applyRowID]bool
	labelWidth int
	// faulted is the simulation whose error the details hold.
	faulted *simulation
}

func newApplyView(s *shell) *applyView {
	v := &applyView{shell: s, unfolded: map[applyRowID]bool{}}
	v.summary.Set(v.summaryLines)
	v.tree.OnMove = v.moved
	v.tree.OnFold = func(node *widget.Node[*applyRow]) { v.unfolded[node.Item.id()] = node.Open }
	return v
}

func (v *applyView) load() {
	v.shown = nil
	if sim := v.shell.playback.simulation; sim == nil || sim.analysis != v.shell.analysis {
		v.shell.withSchedule(func() {})
	}
}

// sync builds the rows again if the shell has another simulation, and reports whether there is a schedule.
func (v *applyView) sync() bool {
	s := v.shell
	if s.schedule() == nil {
		v.shown = nil
		return false
	}
	if sim := s.playback.simulation; v.shown != sim {
		was := v.tree.Current()
		v.shown = sim
		v.tree.SetRoots(v.rows())
		if was != nil {
			id := was.Item.id()
			v.tree.Reveal(func(row *applyRow) bool { return row.id() == id })
		}
		v.summary.Refresh()
		v.weigh(sim)
		v.showSelection()
	}
	return true
}

// weigh fills in the parts of the summary that take many more simulations.
func (v *applyView) weigh(sim *simulation) {
	if sim.curve != nil {
		return
	}
	v.shell.background("Trying other parallelisms", func(context.Context, func(string)) func() {
		curve, costs := sim.schedule.Curve(), sim.schedule.Costs()
		return func() {
			sim.curve, sim.costs = curve, costs
			v.summary.Refresh()
		}
	})
}

func (v *applyView) reveal() {
	if v.sync() {
		v.showSelection()
	}
}

// showSelection moves to the shell's selection. Of a replacement's two rows, it keeps the one that it is on.
func (v *applyView) showSelection() {
	chosen := v.shell.selection
	exact := func(row *applyRow) bool { return row.selection() == chosen }
	within := func(row *applyRow) bool {
		return slices.ContainsFunc(row.Runs, func(run *apply.Run) bool { return chosen.Covers(run.Change.Address) })
	}
	if row := v.current(); row != nil && chosen.name == "" && chosen != (selection{}) && !exact(row) && !v.tree.Reveal(exact) {
		v.tree.Reveal(within)
	}
	v.showDetails()
}

func (v *applyView) moved() {
	v.shell.selection = v.current().selection()
	v.showDetails()
}

// current is the selected row, or nil.
func (v *applyView) current() *applyRow {
	if node := v.tree.Current(); node != nil && v.shown != nil {
		return node.Item
	}
	return nil
}

func (v *applyView) panes() []widget.Scroller {
	if v.current() == nil {
		return []widget.Scroller{&v.details}
	}
	return []widget.Scroller{&v.tree, &v.details, &v.summary}
}

func (v *applyView) subject() subject {
	row := v.current()
	if row == nil {
		return subject{}
	}
	shown := subject{v.shell.analysis.Declaration(row.Block), v.shown.schedule.Label(row.Runs[0].Operation)}
	if len(row.Runs) > 1 {
		shown.text = v.shell.analysis.Text(row.Block.String())
	}
	if p := row.provisioner(); p != nil {
		shown = subject{p.Range, fmt.Sprintf("%s:%d", shown.text, row.number)}
	}
	return shown
}

func (v *applyView) actions() []action {
	s, row := v.shell, v.current()
	varies := row != nil && !v.shown.schedule.Replayed
	clock, fail := s.playbackActions(), keyFailRun.does(v.toggleFailure).when(varies)
	if varies && slices.ContainsFunc(v.shown.schedule.Failures, row.holds) {
		fail = fail.hinted("undo fail")
	}
	for i := range clock {
		clock[i] = clock[i].when(row != nil || s.schedule() == nil && v.fault() == nil)
	}
	summary := keySummary.does(func() { s.focus(&v.summary) })
	if s.focused() == &v.summary {
		summary = keySummary.does(func() { s.focus(&v.tree) }).hinted("timeline")
	}
	return append(clock, fail, summary.when(row != nil),
		keyMoreSlots.does(func() { v.changeSlots(1) }).when(varies),
		keyFewerSlots.does(func() { v.changeSlots(-1) }).when(varies && s.scenario().Parallelism != 1),
		keyBlocker.does(v.goToBlocker).when(row != nil && len(row.Runs[0].WaitsFor) > 0),
		keyFailNone.does(func() { v.fail(nil, "Nothing fails now.") }).when(varies && len(s.scenario().Fail) > 0),
	)
}

// changeSlots goes one step up or down, and the steps grow with the number.
func (v *applyView) changeSlots(direction int) {
	scenario := v.shell.scenario()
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
	v.shell.resimulate(scenario, func() {})
}

// holds reports whether a failure is that of the row, or of something in it.
func (r *applyRow) holds(failure apply.Failure) bool {
	return (r.segment == nil || failure.Provisioner == r.provisioner()) &&
		slices.ContainsFunc(r.Runs, func(run *apply.Run) bool { return run.Operation == failure.Operation })
}

func (v *applyView) toggleFailure() {
	row, sim := v.current(), v.shown
	var kept []string
	for i, failure := range sim.schedule.Failures {
		if !row.holds(failure) {
			kept = append(kept, sim.scenario.Fail[i])
		}
	}
	if len(kept) < len(sim.scenario.Fail) {
		v.fail(kept, "It no longer fails.")
		return
	}
	reached := slices.IndexFunc(row.Runs, analysis.Starts)
	if reached < 0 || row.segment != nil && row.segment.Status == apply.Skipped {
		v.shell.complain("It is skipped, so it cannot fail. X undoes every failure.")
		return
	}
	op := row.Runs[reached].Operation
	target, message := op.ID, sim.schedule.Label(op)+" fails."
	if row.segment != nil {
		target, message = fmt.Sprintf("%s:%d", op.ID, row.number), fmt.Sprintf("Provisioner %d fails.", row.number)
	}
	v.fail(append(kept, target), message)
}

// fail goes to the end of the apply, where all that follows from the failures shows, unless it is playing.
func (v *applyView) fail(targets []string, message string) {
	s, scenario := v.shell, v.shell.scenario()
	scenario.Fail = targets
	s.resimulate(scenario, func() {
		if p := &s.playback; p.player == nil {
			p.seek(len(p.schedule.Events))
		}
		s.say(message)
	})
}

func (v *applyView) goToBlocker() {
	blockers := v.shown.schedule.Blockers(v.current().Runs[0].Operation)
	if len(blockers) == 0 {
		return
	}
	on := blockers[0].Last
	if v.tree.Reveal(func(row *applyRow) bool { return len(row.Runs) == 1 && row.Runs[0] == on }) {
		v.moved()
	} else {
		v.shell.complain(v.shown.schedule.Label(on.Operation) + " is hidden by the search or the filter.")
	}
}
