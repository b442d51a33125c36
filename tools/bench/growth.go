//go:build unix

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// mostGrowth is how many times the cost an input of ten times the size may take.
const mostGrowth = 12

// commandsFor lists what can be asked of a shape. INPUT stands for its folder.
func commandsFor(s shape) []string {
	switch s.name {
	case "flat-plan", "modular-plan":
		return []string{"list INPUT/plan.json", "list INPUT/plan.json --format json", "why INPUT/plan.json", "review INPUT/plan.json", "simulate INPUT/plan.json",
			"graph INPUT/plan.json", "diff INPUT/plan.json INPUT/plan.json"}
	case "stacks", "units-that-share-yaml":
		return []string{"stacks INPUT --before HEAD", "review INPUT --before HEAD", "check INPUT", "find terraform_data INPUT"}
	}
	return []string{"list INPUT --before HEAD", "why INPUT --before HEAD", "fix INPUT --before HEAD", "review INPUT --before HEAD", "simulate INPUT --before HEAD", "stacks INPUT --before HEAD",
		"graph INPUT", "check INPUT", "inputs INPUT", "diff INPUT INPUT"}
}

// growth runs every command on each shape at two sizes, and prints the worst ratios. It goes by processor time, so a second core hides nothing.
func (b *bench) growth(shown int) {
	type result struct {
		work         string
		small, large cost
		ratio        float64
	}
	var results []result
	for _, s := range shapes {
		for _, line := range commandsFor(s) {
			at := func(size int) command {
				return b.planwalk(strings.Fields(strings.ReplaceAll(line, "INPUT", b.path(s.folder(size))))...)
			}
			costs := b.inTurns(at(s.size), at(10*s.size))
			name, _, _ := strings.Cut(line, " ")
			results = append(results, result{fmt.Sprintf("`%s`, %d %s", name, 10*s.size, s.name), costs[0], costs[1], costs[1].busy.Seconds() / costs[0].busy.Seconds()})
		}
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(b.ratio, a.ratio) })
	for _, r := range results[:min(shown, len(results))] {
		b.row(r.work, r.large, "A tenth of that: "+r.small.String(), r.ratio, fmt.Sprintf("at most %d× the processor time", mostGrowth), r.ratio <= mostGrowth)
	}
}

func (s shape) folder(size int) string { return s.name + "-" + strconv.Itoa(size) }
