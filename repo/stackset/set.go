// Package stackset holds a set of named stacks in the order to apply them, each with its analysis or the error that kept it from one.
// It does not say where they come from: package repo fills one from a repository's folders, and it can as well be filled from plans.
package stackset

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/model"
)

// Set is many stacks. It is not altered once it has been handed to a command or a view.
type Set struct {
	// Name is what to call it in a header, and Dir the folder that the stacks' folders are relative to, or "".
	Name, Dir string
	Source    model.Source
	// Against names the version that a prediction is compared with. It is "" if there is none.
	Against string
	// Stacks are in the order to apply them.
	Stacks []*Stack
	// IsOne says that one stack was asked for, and is alone in Stacks.
	IsOne bool
	// Cycles lists each loop of stacks, in which every one depends on the next and the last on the first.
	Cycles  [][]string
	Notices []string
	// Origin is nil if the stacks cannot be read again.
	Origin Origin

	byName map[string]*Stack
}

// Origin is what a set was read from.
type Origin interface {
	// Watch reports each time that a file is saved, until ctx ends. It is nil if there is nothing to watch.
	Watch(ctx context.Context) <-chan struct{}
	// Reload gives the set as the files are now.
	Reload(ctx context.Context, progress Progress) (*Set, error)
	// Fetch is Reload, once the user's engine has got the modules that are not installed.
	Fetch(ctx context.Context, progress Progress) (*Set, error)
	// AskProviders is Reload, with leave to start the installed providers.
	AskProviders(ctx context.Context, progress Progress) (*Set, error)
	Close()
}

// Progress is told how far a step has come, from any goroutine. The total is zero where that is not known.
type Progress func(step string, done, total int)

// New puts stacks in order, and finds their cycles. A dependency on a name that is not among them is kept, and orders nothing.
func New(name string, source model.Source, stacks []*Stack) *Set {
	s := &Set{Name: name, Source: source, byName: map[string]*Stack{}}
	names := make([]string, len(stacks))
	for i, stack := range stacks {
		names[i], s.byName[stack.Name] = stack.Name, stack
	}
	names, s.Cycles = Order(names, func(name string) []string { return s.byName[name].DependsOn })
	groups := map[string]int{}
	for _, name := range names {
		stack := s.byName[name]
		groups[name], s.Stacks = stack.Group, append(s.Stacks, stack)
		for _, other := range stack.DependsOn {
			if group, isEarlier := groups[other]; isEarlier {
				groups[name] = max(groups[name], group)
			}
		}
	}
	slices.SortStableFunc(s.Stacks, func(a, b *Stack) int { return cmp.Compare(groups[a.Name], groups[b.Name]) })
	return s
}

// Order sorts names so that each follows all that it depends on, and otherwise by the alphabet. The members of a cycle stand together.
func Order(names []string, dependsOn func(string) []string) (ordered []string, cycles [][]string) {
	names = slices.Sorted(slices.Values(names))
	next := make([][]int, len(names))
	for i, name := range names {
		for _, other := range dependsOn(name) {
			if at, found := slices.BinarySearch(names, other); found {
				next[i] = append(next[i], at)
			}
		}
	}
	for _, loop := range graph.Loops(next) {
		members := make([]string, len(loop))
		for i, at := range loop {
			members[i] = names[at]
		}
		cycles = append(cycles, members)
	}
	component, rank := graph.Components(next), map[string]int{}
	for i, name := range names {
		rank[name] = component[i]
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
	return names, cycles
}

// Named finds a stack, or nil.
func (s *Set) Named(name string) *Stack { return s.byName[name] }

// Close releases the origin and every analysis.
func (s *Set) Close() {
	if s.Origin != nil {
		s.Origin.Close()
	}
	for _, stack := range s.Stacks {
		if stack.Analysis != nil {
			stack.Analysis.Close()
		}
	}
}

// Facts sums the set up, in parts for a headline: "41 stacks", "prediction against main", "3 change", "1 gap".
func (s *Set) Facts() []string {
	var changing, open, broken, gaps int
	for _, stack := range s.Stacks {
		switch gaps += len(stack.Gaps()); stack.Status() {
		case Changes:
			changing++
		case Broken:
			broken++
		case Unknown, Removed:
			open++
		}
	}
	facts := []string{display.Count(len(s.Stacks), "stack"), string(s.Source)}
	if s.Against != "" {
		facts[1] += " against " + display.Safe(s.Against)
	}
	add := func(count int, one, many string) {
		if count == 1 {
			facts = append(facts, "1 "+one)
		} else if count > 1 {
			facts = append(facts, strings.Fields(display.Count(count, "stack"))[0]+" "+many)
		}
	}
	add(changing, "has changes", "change")
	add(open, "may change", "may change")
	add(broken, "is broken", "are broken")
	if changing+open+broken == 0 {
		facts = append(facts, "no changes")
	}
	add(len(s.Cycles), "cycle", "cycles")
	add(gaps, "gap", "gaps")
	return facts
}

// CycleText spells a loop of stacks.
func CycleText(cycle []string) string {
	return display.Safe(strings.Join(append(slices.Clone(cycle), cycle[0]), " → "))
}

// Bar spells how far a step has come, as in "Predicting ████░░░░ 250/500".
func Bar(step string, done, total int) string {
	const cells = 24
	if total == 0 {
		return step + "…"
	}
	filled := cells * min(done, total) / total
	return fmt.Sprintf("%s %s%s %d/%d", step, strings.Repeat("█", filled), strings.Repeat("░", cells-filled), done, total)
}
