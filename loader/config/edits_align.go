package config

import "slices"

func alignByPosition(now, was [][]Expression) []row {
	rows := make([]row, max(len(now), len(was)))
	for i, element := range now {
		rows[i].now = element
	}
	for i, element := range was {
		rows[i].was = element
	}
	return rows
}

// alignByKey pairs the items of two objects. A new key in the very place of one that is gone is an edit of it.
func alignByKey(now, was [][]Expression) []row {
	index, taken := map[string]int{}, make([]bool, len(was))
	for i, item := range slices.Backward(was) {
		index[fingerprint(item[0])] = i
	}
	rows := alignByPosition(now, nil)
	for i, item := range now {
		if old, ok := index[fingerprint(item[0])]; ok && !taken[old] {
			rows[i].was, taken[old] = was[old], true
		}
	}
	for i, item := range was {
		switch {
		case taken[i]:
		case i < len(now) && rows[i].was == nil:
			rows[i].was = item
		default:
			rows = append(rows, row{was: item})
		}
	}
	return rows
}

// alignByLikeness pairs the elements of two sequences in order, so that the pairs have the most in common.
func alignByLikeness(now, was [][]Expression) []row {
	const mostPairs = 250_000
	nowLeaves, wasLeaves := leavesOfEach(now), leavesOfEach(was)
	head, tail, shorter := 0, 0, min(len(now), len(was))
	for head < shorter && slices.Equal(nowLeaves[head], wasLeaves[head]) {
		head++
	}
	for head+tail < shorter && slices.Equal(nowLeaves[len(now)-1-tail], wasLeaves[len(was)-1-tail]) {
		tail++
	}
	n, w := len(now)-tail, len(was)-tail
	rows := alignByPosition(now[:head], was[:head])
	if (n-head)*(w-head) > mostPairs {
		rows = append(rows, alignByPosition(now[head:n], was[head:w])...)
	} else {
		rows = append(rows, bestPairs(now[head:n], was[head:w], func(i, j int) int { return likeness(nowLeaves[head+i], wasLeaves[head+j]) })...)
	}
	return append(rows, alignByPosition(now[n:], was[w:])...)
}

func bestPairs(now, was [][]Expression, score func(i, j int) int) []row {
	// best[i][j] is the highest score that now[i:] and was[j:] can reach.
	best := make([][]int, len(now)+1)
	for i := len(now); i >= 0; i-- {
		best[i] = make([]int, len(was)+1)
		for j := len(was) - 1; j >= 0 && i < len(now); j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+score(i, j))
		}
	}
	var rows []row
	for i, j := 0, 0; i < len(now) || j < len(was); {
		switch {
		case i < len(now) && j < len(was) && best[i][j] == best[i+1][j+1]+score(i, j):
			rows, i, j = append(rows, row{now[i], was[j]}), i+1, j+1
		case i < len(now) && best[i][j] == best[i+1][j]:
			rows, i = append(rows, row{now: now[i]}), i+1
		default:
			rows, j = append(rows, row{was: was[j]}), j+1
		}
	}
	return rows
}

// likeness scores two sorted lists of leaves. It is never zero, since an edit is likelier than a removal and an addition.
func likeness(a, b []string) int {
	shared, total := 0, len(a)+len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			shared, a, b = shared+1, a[1:], b[1:]
		case a[0] < b[0]:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return 1 + 200*shared/total
}

func leavesOfEach(elements [][]Expression) [][]string {
	all := make([][]string, len(elements))
	for i, element := range elements {
		all[i] = appendLeaves(nil, element[0])
		slices.Sort(all[i])
	}
	return all
}

func appendLeaves(leaves []string, expression Expression) []string {
	shape, parts := dissect(Unwrap(expression))
	if len(parts) == 0 {
		return append(leaves, shape)
	}
	for _, part := range parts {
		leaves = appendLeaves(leaves, part)
	}
	return leaves
}
