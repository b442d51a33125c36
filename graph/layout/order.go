package layout

import (
	"cmp"
	"slices"
)

// direction says which way a sweep goes, and so which neighbours a node is guided by.
type direction bool

const downward, upward direction = true, false

func (n *node) guides(d direction) []*node {
	if d == downward {
		return n.above
	}
	return n.below
}

func (p *part) sweep(d direction, visit func([]*node, direction)) {
	for i := range p.layers {
		if d == upward {
			i = len(p.layers) - 1 - i
		}
		visit(p.layers[i], d)
	}
}

// untangle orders each layer so that few lines cross, keeping the best of several sweeps.
func (p *part) untangle() {
	const sweeps = 8
	p.sweep(downward, number)
	var best [][]*node
	fewest := -1
	for i := 0; i < sweeps && fewest != 0; i++ {
		p.sweep(direction(i%2 == 0), sortByGuides)
		p.sweep(downward, swapNeighbours)
		if count := p.crossings(); fewest < 0 || count < fewest {
			fewest, best = count, best[:0]
			for _, layer := range p.layers {
				best = append(best, slices.Clone(layer))
			}
		}
	}
	p.layers = best
	p.sweep(downward, number)
}

func number(layer []*node, _ direction) {
	for i, n := range layer {
		n.order = i
	}
}

// sortByGuides sorts by the mean place of each node's guides. One that has none keeps its place.
func sortByGuides(layer []*node, d direction) {
	guided := make([]*node, 0, len(layer))
	for _, n := range layer {
		if guides := n.guides(d); len(guides) > 0 {
			sum := 0
			for _, guide := range guides {
				sum += guide.order
			}
			n.wish, guided = float64(sum)/float64(len(guides)), append(guided, n)
		}
	}
	slices.SortStableFunc(guided, func(a, b *node) int { return cmp.Compare(a.wish, b.wish) })
	for i, n := range layer {
		if len(n.guides(d)) > 0 {
			layer[i], guided = guided[0], guided[1:]
		}
	}
	number(layer, d)
}

func swapNeighbours(layer []*node, d direction) {
	for i := 1; i < len(layer); i++ {
		left, right := layer[i-1], layer[i]
		if swapGain(left.above, right.above)+swapGain(left.below, right.below) > 0 {
			layer[i-1], layer[i] = right, left
		}
	}
	number(layer, d)
}

// swapGain is how many fewer lines cross if two nodes with these neighbours change places.
func swapGain(left, right []*node) int {
	gain := 0
	for _, a := range left {
		for _, b := range right {
			gain += cmp.Compare(a.order, b.order)
		}
	}
	return gain
}

// crossings counts the pairs of lines that change sides between two layers.
func (p *part) crossings() int {
	count := 0
	for rank, layer := range p.layers[:len(p.layers)-1] {
		// ended is a Fenwick tree of the lines so far, by where they end, counted from the right.
		size := len(p.layers[rank+1])
		ended := make([]int, size+1)
		for _, n := range layer {
			for _, lower := range n.below {
				for i := size - lower.order - 1; i > 0; i -= i & -i {
					count += ended[i]
				}
			}
			for _, lower := range n.below {
				for i := size - lower.order; i <= size; i += i & -i {
					ended[i]++
				}
			}
		}
	}
	return count
}
