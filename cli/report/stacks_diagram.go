package report

import (
	"fmt"
	"strings"

	"planwalk/display"
	"planwalk/repo/stackset"
)

// notation is how DOT or Mermaid spells each part of a graph. Nodes go by number, so that no user's text is ever an identifier.
type notation struct{ start, node, fill, edge, comment, end string }

var notations = map[Format]notation{
	DOT: {
		"digraph stacks {\n" + `  node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"];`,
		"  n%d [label=%s];", `  n%d [fillcolor="%s"];`, "  n%d -> n%d;", "  // %s", "}",
	},
	Mermaid: {"flowchart TD", "  n%d(%s)", "  style n%d fill:%s,color:#000", "  n%d --> n%d", "  %%%% %s", ""},
}

// stacksDiagram has an arrow from each stack to those that depend on it.
func stacksDiagram(format Format, set *stackset.Set) []string {
	spell, number := notations[format], map[string]int{}
	lines := []string{spell.start}
	for i, stack := range set.Stacks {
		label := []string{display.Safe(stack.Name), stack.Summary()}
		if gaps := stack.Gaps(); len(gaps) > 0 {
			label = append(label, display.Count(len(gaps), "gap"))
		}
		number[stack.Name], lines = i, append(lines, fmt.Sprintf(spell.node, i, nodeLabel(format, label...)))
		if colour := stackFill(stack); colour != "" {
			lines = append(lines, fmt.Sprintf(spell.fill, i, colour))
		}
	}
	comment := func(text string) {
		lines = append(lines, fmt.Sprintf(spell.comment, strings.ReplaceAll(text, "%", "%\u200b")))
	}
	for i, stack := range set.Stacks {
		for _, name := range stack.DependsOn {
			if from, shown := number[name]; shown {
				lines = append(lines, fmt.Sprintf(spell.edge, from, i))
			}
		}
		for _, gap := range stack.Gaps() {
			comment("Gap in " + display.Safe(stack.Name) + ": " + gap.String())
		}
	}
	for _, cycle := range set.Cycles {
		comment("Cycle: " + stackset.CycleText(cycle) + ".")
	}
	if spell.end != "" {
		lines = append(lines, spell.end)
	}
	return lines
}

// stackFill is the colour of a stack's most destructive action, or "".
func stackFill(stack *stackset.Stack) string {
	for kind, count := range stack.Counts() {
		if colour := nodeFill(display.ChangeKind(kind).Verb()); count > 0 && colour != "" {
			return colour
		}
	}
	return ""
}
