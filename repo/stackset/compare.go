package stackset

import (
	"cmp"
	"slices"

	"planwalk/inspect/changes"
	"planwalk/model"
)

// Compared is one stack in two sets.
type Compared struct {
	// Name is "" where each set is one stack.
	Name string
	*changes.Comparison
	// NewGaps are those of Gaps that may hide something which only the newer plan does.
	NewGaps []model.Gap
}

// Compare holds each stack against the one of its name in an earlier set. Two sets of one stack each need no names.
func Compare(was, now *Set) (all []Compared) {
	if len(was.Stacks) == 1 && len(now.Stacks) == 1 {
		return []Compared{compare("", was.Stacks[0], now.Stacks[0])}
	}
	paired := map[*Stack]bool{}
	for _, stack := range now.Stacks {
		earlier := cmp.Or(was.Named(stack.Name), lone(was, now, stack))
		all, paired[earlier] = append(all, compare(stack.Name, earlier, stack)), true
	}
	for _, stack := range was.Stacks {
		if !paired[stack] {
			all = append(all, compare(stack.Name, stack, nil))
		}
	}
	return all
}

// lone pairs a plan that came alone, and so has no name, with the one stack of the other set that is in the same folder.
func lone(was, now *Set, stack *Stack) *Stack {
	inFolder := func(set *Set) []*Stack {
		return slices.DeleteFunc(slices.Clone(set.Stacks), func(other *Stack) bool { return other.Dir != stack.Dir })
	}
	if earlier := inFolder(was); stack.Dir != "" && min(len(was.Stacks), len(now.Stacks)) == 1 && len(earlier) == 1 && len(inFolder(now)) == 1 {
		return earlier[0]
	}
	return nil
}

func compare(name string, was, now *Stack) Compared {
	was, now = cmp.Or(was, &Stack{}), cmp.Or(now, &Stack{})
	result := Compared{Name: name, Comparison: changes.Compare(was.Analysis, now.Analysis)}
	if was.Err != nil || now.Err != nil { // What a plan that cannot be read does is neither new nor gone.
		result.Differences = slices.DeleteFunc(result.Differences, func(d changes.Difference) bool { return d.Now == nil })
		result.Others = nil
	}
	result.NewGaps = slices.Concat(hiding(now, " (the new plan)"), result.Gaps)
	result.Gaps = slices.Concat(result.NewGaps, hiding(was, " (the old plan)"))
	return result
}

func hiding(stack *Stack, side string) (gaps []model.Gap) {
	for _, gap := range stack.Gaps() {
		if gap.Detail += side; gap.Hides != 0 {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}
