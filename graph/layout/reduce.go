package layout

import (
	"math/big"

	"planwalk/graph"
)

// Redundant marks each edge whose ends a longer path joins as well. Without them, every box still leads to the same
// boxes. An edge that lies on a loop is never marked.
func Redundant(boxes int, edges []Edge) []bool {
	next := make([][]int, boxes)
	for _, edge := range edges {
		next[edge.From] = append(next[edge.From], edge.To)
	}
	component := graph.Components(next)
	leaving := make([][]int, boxes)
	for i, edge := range edges {
		if from := component[edge.From]; from != component[edge.To] {
			leaving[from] = append(leaving[from], i)
		}
	}
	redundant := make([]bool, len(edges))
	// A component leads only to lower numbers, so those are complete by its turn. beyond holds them as bits.
	beyond := make([]big.Int, boxes)
	for from, out := range leaving {
		reached := &beyond[from]
		for _, i := range out {
			reached.Or(reached, &beyond[component[edges[i].To]])
		}
		for _, i := range out {
			redundant[i] = reached.Bit(component[edges[i].To]) == 1
		}
		for _, i := range out {
			reached.SetBit(reached, component[edges[i].To], 1)
		}
	}
	return redundant
}
