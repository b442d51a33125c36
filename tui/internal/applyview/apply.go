// Package applyview shows the apply as a timeline that can be played and stepped through.
package applyview

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"planwalk/graph/apply"
	"planwalk/internal/schedule"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

var (
	keyFailRun    = shell.Key("x", "fail", "Fail the selected operation or provisioner; again to undo")
	keyFailNone   = shell.Key("X", "", "Undo every failure")
	keyMoreSlots  = shell.Key("+ =", "more", "Raise the parallelism")
	keyFewerSlots = shell.Key("-", "fewer", "Lower the parallelism")
	keySummary    = shell.Key("s", "summary", "Critical path, parallelism, downtime and what a failure leaves")
	keyBlocker    = shell.Key("enter", "blocker", "Go to what it waits for last")
)

// applyView is the timeline of the apply, with the selected operation and a summary of the whole below it.
type applyView struct {
	shell            *shell.Shell
	tree             widget.Tree[*applyRow]
	details, summary widget.Text
	// shown is the simulation that the rows were built from, and step the one that the details were laid out at.
	shown *shell.Simulation
	step  int
	// unfolded holds the folds that the user has changed, so that they outlast a new simulation.
	unfolded   map[applyRowID]bool
	labelWidth int
	// faulted is the simulation whose error the details hold.
	faulted *shell.Simulation
	// steered says that the user has moved the cursor, which otherwise goes along with an apply that is followed.
	steered bool
	// detailed is the row that the details are of, and layout lays them out.
	detailed applyRowID
	layout   func(width int) []widget.Line
	// resolved are the provisioners of resolvedFor.
	resolved    []schedule.Provisioner
	resolvedFor *apply.Operation
}

func New(s *shell.Shell) *applyView {
	v := &applyView{shell: s, unfolded: map[applyRowID]bool{}}
	v.summary.Set(v.summaryLines)
	v.tree.OnMove = v.moved
	v.tree.OnFold = func(node *widget.Node[*applyRow]) {
		if v.unfolded[node.Item.id()] = node.Open; node.Open && len(node.Children) < len(node.Item.Runs) && len(node.Item.Runs) > 1 {
			v.shown = nil // Its rows were left for now.
		}
	}
	return v
}

func (v *applyView) Load() {
	v.shown = nil
	if sim := v.shell.Playback.Simulation; sim == nil || sim.Analysis != v.shell.Analysis {
		v.shell.Playback.WithSchedule(func() {})
	}
}

// sync builds the rows again if the shell has another simulation, and reports whether there is a schedule.
func (v *applyView) sync() bool {
	s := v.shell
	if s.Playback.Current() == nil {
		v.shown = nil
		return false
	}
	if sim := s.Playback.Simulation; v.shown != sim {
		was := v.tree.Current()
		v.shown = sim
		v.tree.SetRoots(v.rows())
		if was != nil {
			id := was.Item.id()
			v.tree.Reveal(func(row *applyRow) bool { return row.id() == id })
		}
		v.summary.Refresh()
		v.weigh(sim)
		v.track()
		v.showSelection()
	}
	return true
}

// weigh fills in the parts of the summary that take many more simulations.
func (v *applyView) weigh(sim *shell.Simulation) {
	if sim.Curve != nil || v.shell.Playback.Live() {
		return
	}
	v.shell.Background("Trying other parallelisms", func(context.Context, func(string)) func() {
		curve, costs := sim.Schedule.Curve(), sim.Schedule.Costs()
		return func() {
			sim.Curve, sim.Costs = curve, costs
			v.summary.Refresh()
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
	chosen := v.shell.Selection
	exact := func(row *applyRow) bool { return row.selection() == chosen }
	within := func(row *applyRow) bool {
		return slices.ContainsFunc(row.Runs, func(run *apply.Run) bool { return chosen.Covers(run.Change.Address) })
	}
	if row := v.current(); row != nil && chosen.Name == "" && chosen != (shell.Selection{}) && !exact(row) && !v.tree.Reveal(exact) {
		v.tree.Reveal(within)
	}
	v.showDetails()
}

func (v *applyView) moved() {
	if v.current() == nil {
		return
	}
	v.shell.Selection, v.steered = v.current().selection(), true
	v.showDetails()
}

// current is the selected row, or nil.
func (v *applyView) current() *applyRow {
	if node := v.tree.Current(); node != nil && v.shown != nil {
		return node.Item
	}
	return nil
}

func (v *applyView) Panes() []widget.Scroller {
	if v.current() == nil {
		return []widget.Scroller{&v.details}
	}
	return []widget.Scroller{&v.tree, &v.details, &v.summary}
}

func (v *applyView) Subject() shell.Subject {
	row := v.current()
	if row == nil {
		return shell.Subject{}
	}
	shown := shell.Subject{At: v.shell.Analysis.Declaration(row.Block), Text: v.shown.Schedule.Label(row.Runs[0].Operation)}
	if len(row.Runs) > 1 {
		shown.Text = v.shell.Analysis.Text(row.Block.String())
	}
	if p := row.provisioner(); p != nil {
		shown = shell.Subject{At: p.Range, Text: fmt.Sprintf("%s:%d", shown.Text, row.number)}
	}
	return shown
}

func (v *applyView) Actions() []shell.Action {
	s, row := v.shell, v.current()
	varies := row != nil && !v.shown.Schedule.Replayed && !s.Playback.Live()
	clock, fail := s.Playback.Actions(), keyFailRun.Does(v.toggleFailure).When(varies)
	if varies && slices.ContainsFunc(v.shown.Schedule.Failures, row.holds) {
		fail = fail.Hinted("undo fail")
	}
	for i := range clock {
		clock[i] = clock[i].When(row != nil || s.Playback.Current() == nil && v.fault() == nil)
	}
	summary := keySummary.Does(func() { s.Focus(&v.summary) })
	if s.Focused() == &v.summary {
		summary = keySummary.Does(func() { s.Focus(&v.tree) }).Hinted("timeline")
	}
	return append(clock, fail, summary.When(row != nil),
		keyMoreSlots.Does(func() { v.changeSlots(1) }).When(varies),
		keyFewerSlots.Does(func() { v.changeSlots(-1) }).When(varies && s.Playback.Latest().Parallelism != 1),
		keyBlocker.Does(v.goToBlocker).When(row != nil && len(row.Runs[0].WaitsFor) > 0),
		keyTrack.Does(func() { v.steered, v.shown = false, nil }).When(s.Playback.Live() && v.steered),
		keyFailNone.Does(func() { v.fail(nil, "Nothing fails now.") }).When(varies && len(s.Playback.Latest().Fail) > 0),
	)
}

// changeSlots goes one step up or down, and the steps grow with the number.
func (v *applyView) changeSlots(direction int) {
	scenario := v.shell.Playback.Latest()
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
	v.shell.Playback.Resimulate(scenario, func() {})
}

// holds reports whether a failure is that of the row, or of something in it.
func (r *applyRow) holds(failure apply.Failure) bool {
	return (r.segment == nil || failure.Provisioner == r.provisioner()) &&
		slices.ContainsFunc(r.Runs, func(run *apply.Run) bool { return run.Operation == failure.Operation })
}

func (v *applyView) toggleFailure() {
	row, sim := v.current(), v.shown
	var kept []string
	for i, failure := range sim.Schedule.Failures {
		if !row.holds(failure) {
			kept = append(kept, sim.Scenario.Fail[i])
		}
	}
	if len(kept) < len(sim.Scenario.Fail) {
		v.fail(kept, "It no longer fails.")
		return
	}
	reached := slices.IndexFunc(row.Runs, schedule.Starts)
	if reached < 0 || row.segment != nil && row.segment.Status == apply.Skipped {
		v.shell.Complain("It is skipped, so it cannot fail. X undoes every failure.")
		return
	}
	op := row.Runs[reached].Operation
	target, message := op.ID, sim.Schedule.Label(op)+" fails."
	if row.segment != nil {
		target, message = fmt.Sprintf("%s:%d", op.ID, row.number), fmt.Sprintf("Provisioner %d fails.", row.number)
	}
	v.fail(append(kept, target), message)
}

// fail goes to the end of the apply, where all that follows from the failures shows, unless it is playing.
func (v *applyView) fail(targets []string, message string) {
	s, scenario := v.shell, v.shell.Playback.Latest()
	scenario.Fail = targets
	s.Playback.Resimulate(scenario, func() {
		if p := &s.Playback; p.Player == nil {
			p.Seek(len(p.Schedule.Events))
		}
		s.Say(message)
	})
}

func (v *applyView) goToBlocker() {
	blockers := v.shown.Schedule.Blockers(v.current().Runs[0].Operation)
	if len(blockers) == 0 {
		return
	}
	on := blockers[0].Last
	if v.tree.Reveal(func(row *applyRow) bool { return len(row.Runs) == 1 && row.Runs[0] == on }) {
		v.moved()
	} else {
		v.shell.Complain(v.shown.Schedule.Label(on.Operation) + " is hidden by the search or the filter.")
	}
}
