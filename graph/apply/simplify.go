package apply

import (
	"cmp"
	"slices"
	"strconv"

	"planwalk/graph"
)

func successors(operations []*Operation) [][]int {
	next := make([][]int, len(operations))
	for i, op := range operations {
		next[i] = make([]int, len(op.WaitsFor))
		for j, wait := range op.WaitsFor {
			next[i][j] = wait.On.Index
		}
	}
	return next
}

// earliestFirst puts each operation after all that it waits for, cycles aside, and numbers the components by index.
func earliestFirst(operations []*Operation) (sorted []*Operation, component []int) {
	sorted, component = slices.Clone(operations), graph.Components(successors(operations))
	slices.SortFunc(sorted, func(x, y *Operation) int {
		return cmp.Or(cmp.Compare(component[x.Index], component[y.Index]), cmp.Compare(x.Index, y.Index))
	})
	return sorted, component
}

func (b *builder) dropYieldingLoops() {
	component := graph.Components(successors(b.operations))
	for _, op := range b.operations {
		op.WaitsFor = slices.DeleteFunc(op.WaitsFor, func(w Wait) bool { return w.yielding && component[w.On.Index] == component[op.Index] })
	}
}

// simplify removes the joins that wait for nothing, that only pass one wait on, or that nothing waits for.
func (b *builder) simplify() {
	sorted, component := earliestFirst(b.operations)
	// position holds where each operation stands in the waits of the one in hand, if it is there at all.
	position := make([]int, len(b.operations))
	for _, op := range sorted {
		var waits []Wait
		for _, wait := range op.WaitsFor {
			if on := wait.On; on.IsJoin() && component[on.Index] != component[op.Index] {
				if len(on.WaitsFor) == 0 {
					continue
				} else if len(on.WaitsFor) == 1 && (!wait.telling() || !on.WaitsFor[0].telling()) {
					wait = wait.then(on.WaitsFor[0])
				}
			}
			if at := position[wait.On.Index]; at >= len(waits) || waits[at].On != wait.On {
				position[wait.On.Index], waits = len(waits), append(waits, wait)
			} else if waits[at].dependsOn() {
				waits[at] = wait // The wait would stay without the depends_on.
			}
		}
		op.WaitsFor = waits
	}
	b.keepNeeded()
}

func (b *builder) keepNeeded() {
	needed := make([]bool, len(b.operations))
	kept := slices.DeleteFunc(b.operations, (*Operation).IsJoin)
	firstJoin := len(kept)
	for i := 0; i < len(kept); i++ {
		for _, wait := range kept[i].WaitsFor {
			if wait.On.IsJoin() && !needed[wait.On.Index] {
				needed[wait.On.Index], kept = true, append(kept, wait.On)
			}
		}
	}
	for i, op := range kept {
		if op.Index = i; i >= firstJoin {
			op.ID, op.Change = "join "+strconv.Itoa(i-firstJoin+1), nil
		}
	}
	b.operations = kept
}
