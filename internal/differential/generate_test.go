package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// scenario is all that a seed decides.
type scenario struct {
	Before, After map[string]string
	PlanArgs      []string
	// Taint and Depose pick objects of the applied state by position, modulo their number.
	Taint, Depose []int
}

type kind int

const (
	resource kind = iota
	local
	variable
	output
	call
)

type repetition int

const (
	single repetition = iota
	counted
	keyed
)

// module lists items that refer only to earlier ones, unless a link is marked as looking forward.
type module struct {
	items []*item
	// history holds moved and removed blocks.
	history []string
}

type item struct {
	kind kind
	// id outlasts a rename.
	id   int
	name string

	repetition  repetition
	size, first int

	input, trigger                   value
	dependsOn, triggeredBy, repeatOn []link
	conditions, provisions           []link
	createFirst                      *bool
	ignore                           string

	child *module
}

// value is a constant joined with what its links read. A child's variable holds the caller's argument as its input.
type value struct {
	version int
	links   []link
}

// link is a reference. It is left out of the text whenever its target is gone or out of reach.
type link struct {
	target     int
	form, pick int
	forward    bool
}

type generator struct {
	*rand.Rand
	ids int
}

func generate(seed int) scenario {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	root := g.module(0, nil)
	var s scenario
	if g.chance(88) {
		s.Before = render(root)
		g.edit(root, 0, nil)
	}
	if g.chance(12) {
		g.lookForward(root)
	}
	s.After = render(root)
	if s.Before == nil {
		return s
	}
	for g.chance(20) {
		s.Taint = append(s.Taint, g.IntN(1000))
	}
	if g.chance(10) {
		s.Depose = append(s.Depose, g.IntN(1000))
	}
	if g.chance(10) {
		s.PlanArgs = []string{"-destroy"}
	} else if all := instances(root, ""); len(all) > 0 && g.chance(25) {
		s.PlanArgs = []string{"-replace=" + all[g.IntN(len(all))]}
	}
	return s
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// module makes a module whose variables read from outer, the items that precede its call.
func (g *generator) module(depth int, outer []*item) *module {
	m := &module{}
	for range 1 + g.IntN(2) {
		m.items = append(m.items, g.item(variable, depth, nil, outer))
	}
	for range []int{4, 2, 1}[depth] + g.IntN(4-depth) {
		m.items = append(m.items, g.item(g.kind(depth), depth, m.items, outer))
	}
	for range 1 + g.IntN(2) {
		m.items = append(m.items, g.item(output, depth, m.items, outer))
	}
	return m
}

func (g *generator) kind(depth int) kind {
	switch roll := g.IntN(100); {
	case roll < 12:
		return local
	case roll < 16:
		return variable
	case roll < 36 && depth < 2:
		return call
	}
	return resource
}

func (g *generator) item(k kind, depth int, earlier, outer []*item) *item {
	g.ids++
	it := &item{kind: k, id: g.ids, name: fmt.Sprintf("%c%d", "rlvom"[k], g.ids)}
	if k == resource || k == call {
		g.repeat(it)
	}
	if k == call {
		it.child = g.module(depth+1, earlier)
	}
	if k == resource {
		g.setLifecycle(it)
	}
	g.wire(it, earlier, outer)
	return it
}

func (g *generator) repeat(it *item) {
	it.repetition = []repetition{single, single, counted, keyed}[g.IntN(4)]
	it.size, it.first = []int{0, 1, 1, 2, 2, 2, 2, 2, 3, 3}[g.IntN(10)], g.IntN(2)
}

func (g *generator) setLifecycle(it *item) {
	it.createFirst, it.ignore = nil, ""
	if g.chance(17) {
		it.createFirst = new(g.chance(80))
	}
	if g.chance(10) {
		it.ignore = []string{"[input]", "[triggers_replace]", "all"}[g.IntN(3)]
	}
}

func (g *generator) wire(it *item, earlier, outer []*item) {
	if it.kind == variable {
		it.input.links, it.conditions = g.links(outer, 75), g.links(earlier, 25)
		return
	}
	it.input.links, it.trigger.links = g.links(earlier, 65), g.links(earlier, 35)
	it.dependsOn, it.triggeredBy, it.repeatOn = g.links(earlier, 30), g.links(earlier, 20), g.links(earlier, 15)
	it.conditions, it.provisions = g.links(earlier, 8), g.links(earlier, 4)
}

func (g *generator) links(targets []*item, percent int) []link {
	var links []link
	for ; len(targets) > 0 && g.chance(percent); percent /= 2 {
		// The later of two picks makes for longer chains, and fewer references to variables.
		target := targets[max(g.IntN(len(targets)), g.IntN(len(targets)))]
		links = append(links, link{target: target.id, form: g.IntN(60), pick: g.IntN(60)})
	}
	return links
}

func (g *generator) edit(m *module, depth int, outer []*item) {
	if g.chance(20) {
		i, j := g.IntN(len(m.items)), g.IntN(len(m.items))
		m.items[i], m.items[j] = m.items[j], m.items[i]
		g.wire(m.items[max(i, j)], m.items[:max(i, j)], outer)
	}
	var kept []*item
	for _, it := range m.items {
		if g.chance(8) {
			kept = append(kept, g.item(g.kind(depth), depth, kept, outer))
		}
		if (it.kind == resource || it.kind == call) && g.chance(10) {
			g.drop(m, it)
			continue
		}
		g.editItem(m, it, kept, outer)
		if it.kind == call {
			g.edit(it.child, depth+1, kept)
		}
		kept = append(kept, it)
	}
	m.items = kept
}

func (g *generator) drop(m *module, it *item) {
	if g.chance(35) {
		m.history = append(m.history, fmt.Sprintf("removed {\n  from = %s\n  lifecycle {\n    destroy = %t\n  }\n}", it.address(), g.chance(40)))
	}
}

func (g *generator) editItem(m *module, it *item, earlier, outer []*item) {
	if g.chance(25) {
		it.input.version++
	}
	if g.chance(25) {
		it.trigger.version++
	}
	if g.chance(15) {
		g.wire(it, earlier, outer)
	}
	if it.kind == resource && g.chance(12) {
		g.setLifecycle(it)
	}
	if it.kind != resource && it.kind != call {
		return
	}
	from, keys := it.address(), it.keys()
	switch roll := g.IntN(100); {
	case roll < 15:
		it.size, it.first = g.IntN(4), g.IntN(2)
	case roll < 25:
		g.repeat(it)
		if now := it.keys(); len(keys) > 0 && len(now) > 0 && !slices.Contains(now, keys[0]) && !slices.Contains(keys, now[0]) && g.chance(50) {
			m.move(from+keys[0], from+now[0])
		}
	case roll < 33:
		it.name += "x"
		if g.chance(80) {
			m.move(from, it.address())
		}
	}
}

func (m *module) move(from, to string) {
	m.history = append(m.history, fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}", from, to))
}

// lookForward adds a reference against the order, which may or may not close a cycle.
func (g *generator) lookForward(m *module) {
	at := g.IntN(len(m.items))
	it, later := m.items[at], m.items[at+1:]
	if it.kind == call && g.chance(50) {
		g.lookForward(it.child)
		return
	}
	links := &it.input.links
	switch {
	case it.kind == call:
		// An argument may read its own module's output, as long as that does not come from the argument.
		if first := slices.IndexFunc(it.child.items, func(v *item) bool { return v.kind == variable }); first >= 0 {
			links, later = &it.child.items[first].input.links, m.items[at:]
		}
	case it.kind == variable:
		links = &it.conditions
	case g.chance(30):
		links = &it.dependsOn
	}
	for _, l := range g.links(later, 100) {
		l.forward = true
		*links = append(*links, l)
	}
}

func instances(m *module, prefix string) []string {
	var all []string
	for _, it := range m.items {
		for _, key := range it.keys() {
			switch it.kind {
			case resource:
				all = append(all, prefix+it.address()+key)
			case call:
				all = append(all, instances(it.child, prefix+it.address()+key+".")...)
			}
		}
	}
	return all
}
