package layout

// bundle is the links of one style that leave one box, or that reach one box. They share their line.
type bundle struct {
	style style
	// stretches holds the bundle's piece of each channel, starting with the one below layer first.
	first, last int
	stretches   []*stretch
	// passes holds its spot in each layer between first and last.
	passes []*node
}

// stretch is a bundle's piece of the channel between two layers: lines from above and below, and a row that joins them.
type stretch struct {
	tops, bottoms []*pin
	// entry and exit are the rows that join the tops and the bottoms. If they differ, the line steps down at column jog.
	entry, exit, jog int
}

// pin is where a stretch meets a node.
type pin struct {
	node    *node
	stretch *stretch
	x       int
}

// layer puts every box in a layer, and every bundle in the layers that it passes. How much room those take
// is known only afterwards, so it tries again with less for the boxes.
func (p *part) layer(room int) {
	const tries = 3
	p.bundleLinks()
	budget := room
	for try := 1; ; try++ {
		p.rank(budget)
		excess := p.widestLayer() - room
		if excess <= 0 || try == tries || budget == room*2/3 {
			break
		}
		budget = max(room*2/3, budget-excess*try)
	}
	for _, l := range p.links {
		l.thread()
	}
}

// bundleLinks gives each link to the busier of its ends, and makes each box wide enough for its pins.
func (p *part) bundleLinks() {
	type side struct {
		node     *node
		incoming bool
		style    style
	}
	busy, bundles := map[side]int{}, map[side]*bundle{}
	for _, l := range p.links {
		busy[side{l.upper, false, l.style}]++
		busy[side{l.lower, true, l.style}]++
	}
	for _, l := range p.links {
		owner := side{l.upper, false, l.style}
		if lower := (side{l.lower, true, l.style}); busy[lower] > busy[owner] {
			owner = lower
		}
		if bundles[owner] == nil {
			bundles[owner] = &bundle{style: l.style}
		}
		l.bundle = bundles[owner]
	}
	for _, n := range p.nodes {
		n.width = max(n.textWidth, pinPitch*max(countBundles(n.in), countBundles(n.out))-1) + frame
	}
}

func countBundles(links []*link) int {
	bundles := map[*bundle]bool{}
	for _, l := range links {
		bundles[l.bundle] = true
	}
	return len(bundles)
}

// rank puts each box in the first layer with room below all that leads to it, then lowers those that shorten more
// links than they stretch.
func (p *part) rank(budget int) {
	used := make([]int, len(p.nodes))
	fits := func(n *node, rank int) bool { return used[rank] == 0 || used[rank]+n.width <= budget }
	depth := 0
	for _, n := range p.nodes {
		n.rank = 0
		for _, l := range n.in {
			n.rank = max(n.rank, l.upper.rank+1)
		}
		for !fits(n, n.rank) {
			n.rank++
		}
		used[n.rank] += n.width + gap
		depth = max(depth, n.rank+1)
	}
	for i := len(p.nodes) - 1; i >= 0; i-- {
		n, rank := p.nodes[i], depth
		if len(n.out) <= len(n.in) || used[n.rank] == n.width+gap {
			continue
		}
		for _, l := range n.out {
			rank = min(rank, l.lower.rank-1)
		}
		used[n.rank] -= n.width + gap
		for rank > n.rank && !fits(n, rank) {
			rank--
		}
		n.rank = rank
		used[n.rank] += n.width + gap
	}
	p.fillLayers(depth)
}

func (p *part) fillLayers(depth int) {
	p.layers = make([][]*node, depth)
	for _, n := range p.nodes {
		p.layers[n.rank] = append(p.layers[n.rank], n)
	}
	for _, l := range p.links {
		*l.bundle = bundle{style: l.style, first: depth}
	}
	for _, l := range p.links {
		l.bundle.first, l.bundle.last = min(l.bundle.first, l.upper.rank), max(l.bundle.last, l.lower.rank)
	}
	for _, l := range p.links {
		b := l.bundle
		for rank := b.first + 1 + len(b.passes); rank < b.last; rank++ {
			pass := &node{box: none, rank: rank, width: 1}
			b.passes, p.layers[rank] = append(b.passes, pass), append(p.layers[rank], pass)
		}
	}
}

func (p *part) widestLayer() int {
	widest := 0
	for _, layer := range p.layers {
		width := -gap
		for _, n := range layer {
			width += n.width + gap
		}
		widest = max(widest, width)
	}
	return widest
}

// at is the node that the link meets in a layer.
func (l *link) at(rank int) *node {
	switch rank {
	case l.upper.rank:
		return l.upper
	case l.lower.rank:
		return l.lower
	}
	return l.bundle.passes[rank-l.bundle.first-1]
}

// thread pins a link's bundle to each node on the link's way.
func (l *link) thread() {
	b := l.bundle
	for len(b.stretches) < b.last-b.first {
		b.stretches = append(b.stretches, &stretch{})
	}
	for rank := l.upper.rank; rank < l.lower.rank; rank++ {
		s, upper, lower := b.stretches[rank-b.first], l.at(rank), l.at(rank+1)
		top, bottom := pinOf(upper.bottom, s), pinOf(lower.top, s)
		if top == nil || bottom == nil {
			upper.below, lower.above = append(upper.below, lower), append(lower.above, upper)
		}
		if top == nil {
			top = &pin{node: upper, stretch: s}
			upper.bottom, s.tops = append(upper.bottom, top), append(s.tops, top)
		}
		if bottom == nil {
			bottom = &pin{node: lower, stretch: s}
			lower.top, s.bottoms = append(lower.top, bottom), append(s.bottoms, bottom)
		}
	}
}

func pinOf(pins []*pin, s *stretch) *pin {
	for _, p := range pins {
		if p.stretch == s {
			return p
		}
	}
	return nil
}
