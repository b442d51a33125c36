package graph

// Deprecated: use Components.
func Knots(next [][]int) []int { return Components(next) }
