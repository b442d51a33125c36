package tui

import (
	"context"
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

var (
	keyExpandNext = binding{"n", "next step", "Next step: the expression, what it reads, its result, then each instance"}
	keyExpandBack = binding{"p", "previous", "Previous step"}
	keyShowChange = binding{"enter", "change", "Show the instance in Changes; on a block, go to its steps"}
)

const (
	findJob   = "Finding repeated blocks"
	expandJob = "Expanding"
)

// expandView steps from a repeated block to its instances.
type expandView struct {
	shell *shell
	// all belongs to the analysis in of. Blocks is the part of it that matches the search.
	all, blocks []analysis.Repeater
	of          *analysis.Analysis
	expansion   *analysis.Expansion
	arguments   argumentPages
	list, steps widget.List
	// totals has an entry for each resource that has instances.
	totals map[model.Resource]*tally
	source widget.Source
	// followed is the selection that the view last saw or set.
	followed selection
	// unrepeated names the selection when no repeated block lies behind it.
	unrepeated string
}

func newExpandView(s *shell) *expandView {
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
	v.followed, v.unrepeated = selection{Target: target}, ""
	v.shell.selection = v.followed
}

func (v *expandView) load() {
	s, a := v.shell, v.shell.analysis
	if v.of == a {
		v.narrow()
		return
	}
	s.cancel(expandJob)
	s.background(findJob, func(context.Context, func(string)) func() {
		all, totals := a.Repeaters(), tallyByResource(a.Plan.Changes)
		// Most blocks of a registry module have no instances, so those go last.
		var filled, empty []analysis.Repeater
		for _, block := range all {
			if hasNoInstances(block, totals) {
				empty = append(empty, block)
			} else {
				filled = append(filled, block)
			}
		}
		all = slices.Concat(filled, empty)
		return func() {
			if s.analysis == a {
				v.all, v.totals, v.of = all, totals, a
				s.refresh(expandKey)
			}
		}
	})
}

func hasNoInstances(block analysis.Repeater, totals map[model.Resource]*tally) bool {
	return !block.Owner.IsModule && totals[block.Owner.Resource] == nil
}

func (v *expandView) narrow() {
	v.blocks = matching(v.shell, v.all, v.name)
	v.list.SetLen(len(v.blocks))
	v.find()
}

func (v *expandView) reveal() {
	switch {
	case v.of != v.shell.analysis:
		if !v.shell.working(findJob) { // The user cancelled it.
			v.load()
		}
	case v.followed != v.shell.selection:
		v.steps.SetCursor(0)
		v.find()
	}
}

// find goes to the innermost repeated block that the selection is, or lies in.
func (v *expandView) find() {
	want := v.shell.selection
	v.followed, v.unrepeated = want, ""
	owners := []model.Target{selectInstance(want.Instance.Resource.Instance(model.NoKey)).Target}
	for module := want.Module; !module.IsRoot(); module = module.Parent() {
		owners = append(owners, selectModule(module.Parent().Child(module.Name(), model.NoKey)).Target)
	}
	found := len(v.blocks) > 0 && v.blocks[v.list.Cursor()].Owner == owners[0]
	for _, owner := range owners {
		if i := slices.IndexFunc(v.blocks, func(r analysis.Repeater) bool { return r.Owner == owner }); i >= 0 && !found {
			v.list.SetCursor(i)
			found = true
		}
	}
	if !found && want != (selection{}) && v.shell.tab.query == "" {
		v.unrepeated = v.shell.label(want)
	}
	v.expand()
}

func (v *expandView) expand() {
	if len(v.blocks) == 0 {
		return
	}
	a, block, want := v.of, v.blocks[v.list.Cursor()], v.shell.selection
	v.shell.background(expandJob, func(context.Context, func(string)) func() {
		expansion := a.Expand(block, want.Key)
		first := argumentsOf(expansion, 0)
		return func() {
			v.expansion, v.arguments = expansion, argumentPages{0: first}
			v.steps.SetLen(v.firstMember() + len(expansion.Members))
			member := slices.IndexFunc(expansion.Members, func(m analysis.Member) bool { return m.Address == want.Target })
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
	var operands []analysis.Operand
	switch member := v.member(step); {
	case member >= 0:
		operands = v.argumentsAt(member)
	case member == -1:
		operands = []analysis.Operand{{Value: e.Value, Range: e.Expression.Range()}}
	case step > 0:
		operands = e.Reads[step-1 : step]
	}
	at, marks := e.Expression.Range(), map[int]widget.Mark{}
	if len(operands) > 0 {
		at = operands[0].Range
	}
	for _, operand := range slices.Backward(operands) {
		if operand.Range.Filename == at.Filename {
			marks[operand.Range.Start.Line] = widget.Mark{Text: display.Short(operand.Value, longest), Style: widget.Accent}
		}
	}
	v.source.Show(v.of.Source(at.Filename), at, marks)
}

func (v *expandView) name(r analysis.Repeater) string {
	name, lead := v.shell.label(selection{Target: r.Owner}), " dynamic "
	for _, block := range r.Nesting {
		name, lead = name+lead+block.Type, "."
	}
	return name
}

func (v *expandView) ready() bool { return len(v.blocks) > 0 && v.expansion != nil }

func (v *expandView) panes() []widget.Scroller {
	if !v.ready() {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.steps, &v.source}
}

func (v *expandView) actions() []action {
	s, ready := v.shell, v.ready()
	step := func(by int) func() {
		return func() {
			s.focus(&v.steps)
			v.steps.Move(by)
		}
	}
	enter := keyShowChange.does(func() { s.follow(changesKey, v.followed) }).when(ready)
	if ready && s.focused() == &v.list {
		enter = keyShowChange.does(step(0)).hinted("steps")
	}
	return []action{
		keyExpandNext.does(step(1)).when(ready && v.steps.Cursor() < v.steps.Len()-1),
		keyExpandBack.does(step(-1)).when(ready && v.steps.Cursor() > 0),
		enter,
	}
}

func (v *expandView) subject() subject {
	if !v.ready() {
		return subject{}
	}
	return subject{v.source.At(), v.shell.label(selection{Target: v.target()})}
}

// target is the address of the current step.
func (v *expandView) target() model.Target {
	if member := v.member(v.steps.Cursor()); member >= 0 {
		return v.expansion.Members[member].Address
	}
	return v.expansion.Owner
}
