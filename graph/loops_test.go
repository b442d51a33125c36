package graph

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestComponentsAndLoopsAgreeWithAllPairsDistances(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 10).Draw(t, "nodes")
		next := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3), n, n).Draw(t, "edges")
		distance, component := distances(next), Components(next)
		shortest := map[int]int{}
		for i := range n {
			for j := range i {
				around := distance[i][j] + distance[j][i]
				if (around < far) != (component[i] == component[j]) {
					t.Fatalf("%d and %d: components %v", i, j, component)
				}
				if best, found := shortest[component[i]]; around < far && (!found || around < best) {
					shortest[component[i]] = around
				}
			}
		}
		loops := Loops(next)
		if len(loops) != len(shortest) {
			t.Fatalf("loops %v, want lengths %v", loops, shortest)
		}
		for _, loop := range loops {
			for i, node := range loop {
				if len(loop) != shortest[component[node]] || !slices.Contains(next[node], loop[(i+1)%len(loop)]) {
					t.Fatalf("%v is no shortest loop", loop)
				}
			}
		}
	})
}

const far = 1000

func distances(next [][]int) [][]int {
	distance := make([][]int, len(next))
	for i := range next {
		distance[i] = slices.Repeat([]int{far}, len(next))
		for _, j := range next[i] {
			distance[i][j] = 1
		}
	}
	for k := range next {
		for i := range next {
			for j := range next {
				distance[i][j] = min(distance[i][j], distance[i][k]+distance[k][j])
			}
		}
	}
	return distance
}

func TestLoopsCopeWithOneHugeRing(t *testing.T) {
	next := make([][]int, 100_000)
	for i := range next {
		next[i] = []int{(i + 1) % len(next)}
	}
	if loops := Loops(next); len(loops) != 1 || len(loops[0]) != len(next) {
		t.Errorf("%d loops", len(loops))
	}
}
