package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Cycle is a loop of edges: each ends where the next starts, and the last ends at the first.
type Cycle struct{ Edges []Edge }

// Cycles gives the shortest loop of each component. A loop through the arguments of a module that is not installed
// is left out, since the module's text may well not close it.
func (g *Graph) Cycles() []Cycle {
	next := make([][]int, len(g.nodes))
	for from, node := range g.nodes {
		for i, one := range g.needs[from].all {
			if !(Edge{From: node, Reason: one.reason}).Assumed() {
				next[from] = append(next[from], g.up[from][i])
			}
		}
	}
	var cycles []Cycle
	for _, loop := range Loops(next) {
		var cycle Cycle
		for i, from := range loop {
			to := g.nodes[loop[(i+1)%len(loop)]]
			at := slices.IndexFunc(g.edgesFrom(from), func(e Edge) bool { return e.To == to && !e.Assumed() })
			cycle.Edges = append(cycle.Edges, g.edgesFrom(from)[at])
		}
		cycles = append(cycles, cycle)
	}
	return cycles
}

// Diagnostics reports each cycle as an error.
func (g *Graph) Diagnostics() hcl.Diagnostics {
	var diagnostics hcl.Diagnostics
	for _, cycle := range g.Cycles() {
		diagnostics = append(diagnostics, cycle.diagnostic())
	}
	return diagnostics
}

// Weakest is the edge that is likeliest to be the one to remove, and advice says how.
func (c Cycle) Weakest() (edge Edge, advice string) {
	for _, remedy := range remedies {
		if at := slices.IndexFunc(c.Edges, remedy.fits); at >= 0 {
			return c.Edges[at], fmt.Sprintf(remedy.advice, c.Edges[at].From, c.Edges[at].To)
		}
	}
	edge = c.Edges[max(0, slices.IndexFunc(c.Edges, func(e Edge) bool { return e.Reason == Reference }))]
	return edge, fmt.Sprintf("Remove one of these references: give %s the value another way, or move %s into a resource of its own.",
		edge.From, edge.Argument)
}

var remedies = []struct {
	fits   func(Edge) bool
	advice string
}{
	{func(e Edge) bool { return e.Reason == DependsOn }, "Take %[2]s out of the depends_on of %[1]s."},
	{func(e Edge) bool { return e.Reason == Validation }, "Check %s against %s in a precondition, not in a validation."},
	{
		func(e Edge) bool { return e.To.Kind == ModuleClose && e.Reason == Reference },
		"Have %s read a single output by name: as written, it waits for everything up to %s.",
	},
	{
		func(e Edge) bool { return e.From.Kind == Provider && e.Reason == Reference },
		"Configure %s without %s, or give what it reads a provider configuration of its own.",
	},
	{func(e Edge) bool { return e.Reason == ReplaceTriggeredBy }, "Take %[2]s out of the replace_triggered_by of %[1]s."},
}

// diagnostic gives the loop, the line behind each edge, and how to break it.
func (c Cycle) diagnostic() *hcl.Diagnostic {
	names, lines := make([]string, len(c.Edges)), make([]string, len(c.Edges))
	for i, edge := range c.Edges {
		names[i], lines[i] = edge.From.String(), edge.From.String()+": "+edge.Explain()
	}
	weakest, advice := c.Weakest()
	return CycleDiagnostic(names, lines, advice, weakest.Range)
}

// CycleDiagnostic words a loop of any graph, given its members and a line for each edge.
func CycleDiagnostic(names, lines []string, advice string, at hcl.Range) *hcl.Diagnostic {
	const longest = 8
	if len(names) > longest {
		names = append(names[:longest:longest], fmt.Sprintf("%d more", len(names)-longest))
	}
	diagnostic := &hcl.Diagnostic{
		Severity: hcl.DiagError,
		Summary:  "Cycle: " + strings.Join(names, " → ") + " → " + names[0],
		Detail:   strings.Join(lines, "\n") + "\n" + advice,
	}
	if at.Filename != "" {
		diagnostic.Subject = &at
	}
	return diagnostic
}
