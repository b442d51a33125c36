// Package expandview steps from a block to its instances.
package expandview

import (
	"context"
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/expansion"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyExpandNext = shell.Key("n", "next", "Next step: the expression, what it reads, its result, then each instance")
	keyExpandBack = shell.Key("p", "previous", "Previous step")
	keyShowChange = shell.Key("enter", shell.SeeChange, "See the instance's change; on a block, go to its steps")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"n", "Step from the count or for_each to what it reads, its result, and each instance.",
		"E", "Try another count or for_each, in memory.",
		"o", "List the variables that switch the block on or off.",
	),
	Marks: shell.Explain(
		"reads  gives", "A value that the expression reads; what the expression comes to",
		"was  now", "An instance's value in the state, and in the plan",
		"slid from", "The value has moved here from another index",
		"→", "What an argument comes to for that instance",
	),
}

const (
	findJob   = "Finding repeated blocks"
	expandJob = "Expanding"
)

// expandView steps from a repeated block to its instances.
type expandView struct {
	shell shell.Host
	// all belongs to the analysis in of. Blocks is the part of it that matches the search.
	all, blocks []expansion.Repeater
	of          *analysis.Analysis
	expansion   *expansion.Expansion
	arguments   argumentPages
	list, steps widget.List
	// totals has an entry for each resource that has instances.
	totals map[model.Resource]*shell.Counts
	source widget.Source
	// followed is the selection that the view last saw or set.
	followed shell.Selection
	// unrepeated names the selection when no repeated block lies behind it.
	unrepeated display.Text
}

func New(s shell.Host) *expandView {
	v := &expandView{shell: s}
	v.list.OnMove = func() {
		v.choose(v.blocks[v.list.Cursor()].Owner)
		v.steps.SetCursor(0)
		v.expand()
	}
	v.steps.OnMove = func() {
		v.choose(v.target())
		v.showSource()
	}
	return v
}

func (v *expandView) choose(target model.Target) {
	v.followed, v.unrepeated = shell.Selection{Target: target}, display.Text{}
	v.shell.Select(v.followed)
}

func (v *expandView) Load() {
	s, a := v.shell, v.shell.Analysis()
	if v.of == a {
		v.narrow()
		return
	}
	s.Cancel(expandJob)
	s.Background(findJob, func(context.Context, func(string)) func() {
		all, totals := expansion.Repeaters(a.Stack), shell.TallyByResource(a.Plan.Changes)
		// Most blocks of a registry module have no instances, so those go last.
		var filled, empty []expansion.Repeater
		for _, block := range all {
			if hasNoInstances(block, totals) {
				empty = append(empty, block)
			} else {
				filled = append(filled, block)
			}
		}
		all = slices.Concat(filled, empty)
		return func() {
			if s.Analysis() == a {
				v.all, v.totals, v.of = all, totals, a
				s.Refresh(shell.ExpandKey)
			}
		}
	})
}

func hasNoInstances(block expansion.Repeater, totals map[model.Resource]*shell.Counts) bool {
	return !block.Owner.IsModule && totals[block.Owner.Resource] == nil
}

func (v *expandView) narrow() {
	v.blocks = shell.Matching(v.shell, v.all, func(block expansion.Repeater) string { return v.name(block).String() })
	v.list.SetLen(len(v.blocks))
	v.find()
}

func (v *expandView) Reveal() {
	switch {
	case v.of != v.shell.Analysis():
		if !v.shell.Working(findJob) { // The user cancelled it.
			v.Load()
		}
	case v.followed != v.shell.Selection():
		v.steps.SetCursor(0)
		v.find()
	}
}

// find goes to the innermost repeated block that the selection is, or lies in.
func (v *expandView) find() {
	want := v.shell.Selection()
	v.followed, v.unrepeated = want, display.Text{}
	owners := []model.Target{shell.SelectInstance(want.Instance.Resource.Instance(model.NoKey)).Target}
	for module := want.Module; !module.IsRoot(); module = module.Parent() {
		owners = append(owners, shell.SelectModule(module.Parent().Child(module.Name(), model.NoKey)).Target)
	}
	found := len(v.blocks) > 0 && v.blocks[v.list.Cursor()].Owner == owners[0]
	for _, owner := range owners {
		if i := slices.IndexFunc(v.blocks, func(r expansion.Repeater) bool { return r.Owner == owner }); i >= 0 && !found {
			v.list.SetCursor(i)
			found = true
		}
	}
	if !found && want != (shell.Selection{}) && v.shell.Query() == "" {
		v.unrepeated = v.shell.Label(want)
	}
	v.expand()
}

func (v *expandView) expand() {
	if len(v.blocks) == 0 {
		return
	}
	a, block, want := v.of, v.blocks[v.list.Cursor()], v.shell.Selection()
	v.shell.Background(expandJob, func(context.Context, func(string)) func() {
		expanded := expansion.Expand(a.Stack, block, want.Key)
		first := argumentsOf(expanded, 0)
		return func() {
			v.expansion, v.arguments = expanded, argumentPages{0: first}
			v.steps.SetLen(v.firstMember() + len(expanded.Members))
			member := slices.IndexFunc(expanded.Members, func(m expansion.Member) bool { return m.Address == want.Target })
			if member >= 0 && len(block.Nesting) == 0 && want.Target != block.Owner {
				v.steps.SetCursor(v.firstMember() + member)
			}
			v.showSource()
		}
	})
}

// firstMember is the step of the first instance. Before it come the expression, what it reads, and the result.
func (v *expandView) firstMember() int { return len(v.expansion.Reads) + 2 }

// member is the index of a step's instance, or negative.
func (v *expandView) member(step int) int { return step - v.firstMember() }

func (v *expandView) showSource() {
	const longest = 60
	e, step := v.expansion, v.steps.Cursor()
	var operands []expansion.Operand
	switch member := v.member(step); {
	case member >= 0:
		operands = v.argumentsAt(member)
	case member == -1:
		operands = []expansion.Operand{{Value: e.Value, Range: e.Expression.Range()}}
	case step > 0:
		operands = e.Reads[step-1 : step]
	}
	at, marks := e.Expression.Range(), map[int]widget.Mark{}
	if len(operands) > 0 {
		at = operands[0].Range
	}
	for _, operand := range slices.Backward(operands) {
		if operand.Range.Filename == at.Filename {
			marks[operand.Range.Start.Line] = widget.Mark{Text: v.shell.Mask().Short(operand.Value, longest), Style: widget.Accent}
		}
	}
	v.source.Show(v.of.Masker(), v.of.Source(at.Filename), at, marks)
}

func (v *expandView) name(r expansion.Repeater) display.Text {
	name, lead := v.shell.Label(shell.Selection{Target: r.Owner}), display.Lit(" dynamic ")
	for _, block := range r.Nesting {
		name, lead = display.Concat(name, lead, v.shell.Mask().Name(block.Type)), display.Lit(".")
	}
	return name
}

func (v *expandView) ready() bool { return len(v.blocks) > 0 && v.expansion != nil }

func (v *expandView) Panes() []widget.Scroller {
	if !v.ready() {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.steps, &v.source}
}

func (v *expandView) Actions() []shell.Action {
	s, ready := v.shell, v.ready()
	step := func(by int) func() {
		return func() {
			s.Focus(&v.steps)
			v.steps.Move(by)
		}
	}
	enter := keyShowChange.Does(func() { s.Follow(shell.ChangesKey, v.followed) }).When(ready)
	if ready && s.Focused() == &v.list {
		enter = keyShowChange.Does(step(0)).Hinted("steps")
	}
	return []shell.Action{
		keyExpandNext.Does(step(1)).When(ready && v.steps.Cursor() < v.steps.Len()-1),
		keyExpandBack.Does(step(-1)).When(ready && v.steps.Cursor() > 0),
		enter,
	}
}

func (v *expandView) Subject() shell.Subject {
	if !v.ready() {
		return shell.Subject{}
	}
	return shell.Subject{At: v.source.At(), Text: v.shell.Label(shell.Selection{Target: v.target()})}
}

// target is the address of the current step.
func (v *expandView) target() model.Target {
	if member := v.member(v.steps.Cursor()); member >= 0 {
		return v.expansion.Members[member].Address
	}
	return v.expansion.Owner
}
