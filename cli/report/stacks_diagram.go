package report

import (
	"planwalk/display"
	"planwalk/repo/stackset"
)

// stacksDiagram has an arrow from each stack to those that depend on it.
func stacksDiagram(format Format, set *stackset.Set) []display.Text {
	d, number := newDiagram(format, display.Lit("stacks")), map[string]int{}
	for i, stack := range set.Stacks {
		label := []display.Text{public.Text(stack.Name), summaryOf(stack)}
		if gaps := stack.Gaps(); len(gaps) > 0 {
			label = append(label, display.Quantity(len(gaps), "gap"))
		}
		number[stack.Name] = i
		d.node(i, label, nodeLook{})
		if colour := stackFill(stack); !colour.IsZero() {
			d.add(d.filling(i, colour))
		}
	}
	for i, stack := range set.Stacks {
		for _, name := range stack.DependsOn {
			if from, shown := number[name]; shown {
				d.edge(from, i, edgeLook{})
			}
		}
		for _, gap := range stack.Gaps() {
			d.comment(display.Format("Gap in %s: %s", public.Text(stack.Name), stack.Masker().Text(gap.String())))
		}
	}
	for _, cycle := range set.Cycles {
		d.comment(display.Format("Cycle: %s.", public.Text(stackset.CycleText(cycle))))
	}
	return d.done()
}

// stackFill is the colour of a stack's most destructive action, if it has one.
func stackFill(stack *stackset.Stack) display.Text {
	for kind, count := range stack.Counts() {
		if colour := verbFills[display.ChangeKind(kind).Verb()]; count > 0 && !colour.IsZero() {
			return colour
		}
	}
	return blank
}
