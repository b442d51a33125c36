package layout

import (
	"cmp"
	"math"
	"slices"
)

// pinPitch is the distance between the lines that meet one side of a box.
const pinPitch = 2

func (n *node) centre() int { return n.x + n.width/2 }

// span is the first and last column at which a line can meet the node.
func (n *node) span() (int, int) {
	if n.box == none {
		return n.x, n.x
	}
	return n.x + frame/2, n.x + n.width - 1 - frame/2
}

// place gives every node and pin its column, within room if the layers allow.
func (p *part) place(room int) {
	room = max(room, p.widestLayer())
	for _, n := range slices.Concat(p.layers...) {
		n.x = (room - n.width) / 2
	}
	for _, d := range []direction{downward, upward, downward, upward, downward} {
		p.sweep(d, func(layer []*node, d direction) { align(layer, d, room) })
	}
	for _, d := range []direction{upward, downward} {
		p.sweep(d, func(layer []*node, d direction) { straighten(layer, d, room) })
	}
	left := room
	for _, layer := range p.layers {
		left = min(left, layer[0].x)
	}
	nodes := slices.Concat(p.layers...)
	for _, n := range nodes {
		n.x -= left
	}
	for _, n := range nodes {
		n.spreadPins(n.top, upward)
		n.spreadPins(n.bottom, downward)
	}
	for _, n := range nodes {
		n.straightenPins(n.top, upward)
	}
	for _, n := range nodes {
		n.straightenPins(n.bottom, downward)
	}
}

// align moves each node as near to the middle of its guides as its neighbours allow. Nodes that would overlap
// are pooled, and a pool sits at the weighted mean of its members' wishes.
func align(layer []*node, d direction, room int) {
	type pool struct {
		start       int
		sum, weight float64
	}
	pools := make([]pool, 0, len(layer))
	offsets := make([]int, len(layer)+1)
	for i, n := range layer {
		offsets[i+1] = offsets[i] + n.width + gap
		centre, weight := n.pull(d)
		next := pool{i, (centre - float64(n.width/2+offsets[i])) * weight, weight}
		for len(pools) > 0 {
			last := pools[len(pools)-1]
			if last.sum/last.weight <= next.sum/next.weight {
				break
			}
			next, pools = pool{last.start, last.sum + next.sum, last.weight + next.weight}, pools[:len(pools)-1]
		}
		pools = append(pools, next)
	}
	slack, end := room+gap-offsets[len(layer)], len(layer)
	for _, pool := range slices.Backward(pools) {
		shift := min(max(0, int(math.Round(pool.sum/pool.weight))), slack)
		for i := pool.start; i < end; i++ {
			layer[i].x = shift + offsets[i]
		}
		end = pool.start
	}
}

// pull is where a node's centre would best be, and how much that matters: most for keeping a long line straight.
func (n *node) pull(d direction) (centre, weight float64) {
	guides := n.guides(d)
	if len(guides) == 0 {
		return float64(n.centre()), 1.0 / 16
	}
	sum := 0
	for _, guide := range guides {
		if n.box == none && guide.box == none {
			return float64(guide.x), 64
		}
		sum += guide.centre()
	}
	return float64(sum) / float64(len(guides)), 1
}

// straighten lines a passing bundle up with its spot in the layer before, pushing neighbours aside where there is room.
func straighten(layer []*node, d direction, room int) {
	after := -gap
	for _, n := range layer {
		after += n.width + gap
	}
	// settled is the first node that may still be pushed, and least the leftmost column that n could be given.
	settled, least := 0, 0
	for i, n := range layer {
		if x, ok := n.straightAt(d); ok && x >= least && x+after <= room {
			n.x = x
			for j := i - 1; j >= settled; j-- {
				layer[j].x = min(layer[j].x, layer[j+1].x-gap-layer[j].width)
			}
			settled, least = i+1, x
		} else if i > 0 {
			n.x = max(n.x, layer[i-1].x+layer[i-1].width+gap)
		}
		least, after = least+n.width+gap, after-n.width-gap
	}
}

func (n *node) straightAt(d direction) (int, bool) {
	for _, guide := range n.guides(d) {
		if n.box == none && guide.box == none {
			return guide.x, true
		}
	}
	return 0, false
}

// far lists the pins at the other side of the channel, which lies in direction d.
func (p *pin) far(d direction) []*pin {
	if d == downward {
		return p.stretch.bottoms
	}
	return p.stretch.tops
}

// spreadPins puts the pins of one side about its middle, in the order of where they lead.
func (n *node) spreadPins(pins []*pin, d direction) {
	for _, p := range pins {
		p.x = 0
		for _, far := range p.far(d) {
			p.x += far.node.centre()
		}
		p.x /= len(p.far(d))
	}
	slices.SortStableFunc(pins, func(a, b *pin) int { return cmp.Compare(a.x, b.x) })
	first, last := n.span()
	for i, p := range pins {
		p.x = (first+last+1)/2 - (len(pins)-1)*pinPitch/2 + i*pinPitch
	}
}

// straightenPins slides pins along a box's side to face a pin across the channel, where that keeps their order.
// A pin that forks to several stays central unless one of them is close.
func (n *node) straightenPins(pins []*pin, d direction) {
	first, last := n.span()
	settled := 0
	for i, p := range pins {
		nearest := slices.MinFunc(p.far(d), func(a, b *pin) int { return cmp.Compare(distance(a.x, p.x), distance(b.x, p.x)) })
		x, spare := nearest.x, (len(pins)-1-i)*pinPitch
		if x >= first && x+spare <= last && (len(p.far(d)) == 1 || distance(x, p.x) <= frame) {
			p.x = x
			for j := i - 1; j >= settled; j-- {
				pins[j].x = min(pins[j].x, pins[j+1].x-pinPitch)
			}
			settled, first = i+1, x
		} else if i > 0 {
			p.x = max(p.x, pins[i-1].x+pinPitch)
		}
		first += pinPitch
	}
}

func distance(a, b int) int { return max(a-b, b-a) }
