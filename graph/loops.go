package graph

import "slices"

// Components numbers the strongly connected parts of a graph that is given as each node's successors.
// Two nodes lie on a common loop exactly when they get the same number, and a successor's is never higher.
func Components(next [][]int) []int {
	const open = -1
	component, entered, low := make([]int, len(next)), make([]int, len(next)), make([]int, len(next))
	type frame struct{ node, edge int }
	var calls []frame
	var pending []int
	clock, components := 0, 0
	enter := func(node int) {
		clock++
		entered[node], low[node], component[node] = clock, clock, open
		calls, pending = append(calls, frame{node: node}), append(pending, node)
	}
	for start := range next {
		if entered[start] == 0 {
			enter(start)
		}
		for len(calls) > 0 {
			top := &calls[len(calls)-1]
			node := top.node
			if top.edge < len(next[node]) {
				to := next[node][top.edge]
				if entered[to] == 0 {
					enter(to) // The same edge is looked at again on the way back.
					continue
				}
				if component[to] == open {
					low[node] = min(low[node], low[to])
				}
				top.edge++
				continue
			}
			calls = calls[:len(calls)-1]
			if low[node] == entered[node] {
				for component[node] == open {
					component[pending[len(pending)-1]], pending = components, pending[:len(pending)-1]
				}
				components++
			}
		}
	}
	return component
}

// loopSearchSteps bounds the search of one component. Past it, the shortest loop found so far is the answer.
const loopSearchSteps = 2_000_000

// Loops gives the shortest loop of each component, as its nodes in order. Edges from a node to itself do not count.
func Loops(next [][]int) [][]int {
	component := Components(next)
	sizes := make([]int, len(next))
	for _, number := range component {
		sizes[number]++
	}
	var loops [][]int
	position, spent := map[int]int{}, map[int]int{}
	for start, number := range component {
		if sizes[number] == 1 || spent[number] > loopSearchSteps {
			continue
		}
		loop, steps := loopThrough(start, next, component)
		spent[number] += steps
		if at, found := position[number]; !found {
			position[number], loops = len(loops), append(loops, loop)
		} else if loop != nil && len(loop) < len(loops[at]) {
			loops[at] = loop
		}
	}
	return loops
}

// loopThrough finds the shortest loop in which start is the lowest node, or nil.
func loopThrough(start int, next [][]int, component []int) (loop []int, steps int) {
	cameFrom := map[int]int{}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, to := range next[queue[0]] {
			steps++
			if to == start && queue[0] != start {
				for node := queue[0]; node != start; node = cameFrom[node] {
					loop = append(loop, node)
				}
				loop = append(loop, start)
				slices.Reverse(loop)
				return loop, steps
			}
			if _, seen := cameFrom[to]; !seen && to > start && component[to] == component[start] {
				cameFrom[to], queue = queue[0], append(queue, to)
			}
		}
	}
	return nil, steps
}
