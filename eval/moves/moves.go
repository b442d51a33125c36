// Package moves follows moved blocks, and the moves that the engines imply, through a state.
package moves

import (
	"slices"

	"planwalk/loader/config"
	"planwalk/model"
)

// State is a state after its moves have been followed.
type State struct {
	Objects []*model.Object
	Current map[model.Instance]*model.Object
	Origin  map[*model.Object]*model.Instance
}

// Apply follows moved blocks and implied moves. A destroy plan is made from the result of a normal one,
// so it follows them twice.
func Apply(c *config.Config, state *model.State, destroy bool) *State {
	addresses := make([]model.Instance, len(state.Objects))
	for i, object := range state.Objects {
		addresses[i] = object.Address
	}
	followMoves(c, addresses)
	if destroy {
		followMoves(c, addresses)
	}
	moved := &State{Current: map[model.Instance]*model.Object{}, Origin: map[*model.Object]*model.Instance{}}
	for i, object := range state.Objects {
		if addresses[i] != object.Address {
			from, copied := object.Address, *object
			copied.Address, object = addresses[i], &copied
			moved.Origin[object] = &from
		}
		moved.Objects = append(moved.Objects, object)
		if object.Deposed == "" {
			moved.Current[object.Address] = object
		}
	}
	return moved
}

// followMoves makes each move once, after those that lead up to it, in whatever order they are written:
//
//	moved { from = a.two  to = a.three }
//	moved { from = a.one  to = a.two }      an object at a.one ends at a.three
func followMoves(c *config.Config, addresses []model.Instance) {
	written := writtenMoves(c)
	moves := slices.Concat(written, impliedMoves(c, written, addresses))
	if len(moves) == 0 {
		return
	}
	begun, ends, objects := make([]bool, len(moves)), endsOf(moves), place(addresses)
	var follow func(int)
	follow = func(i int) {
		if begun[i] {
			return
		}
		begun[i] = true
		for _, j := range ends.overlapping(moves[i].from, moves[i].to) {
			if !begun[j] && moves[i].follows(moves[j]) {
				follow(j)
			}
		}
		moves[i].apply(objects)
	}
	for i := range moves {
		follow(i)
	}
}

// move takes all that lies at one place to another.
type move struct {
	from, to spot
	// depth is that of the module which holds the moved block.
	depth int
}

func endsOf(moves []move) *index {
	ends := &index{}
	for i, m := range moves {
		ends.add(m.from, i)
		ends.add(m.to, i)
	}
	return ends
}

func writtenMoves(c *config.Config) []move {
	var moves []move
	for address, module := range c.Modules() {
		owner := moduleSpot(address)
		for i := range owner {
			owner[i].key = model.AnyKey
		}
		for _, moved := range module.Moved {
			from, to := slices.Concat(owner, targetSpot(moved.From)), slices.Concat(owner, targetSpot(moved.To))
			if from.last().key == model.NoKey && to.last().key == model.NoKey { // All instances move, and keep their keys.
				from.last().key, to.last().key = model.AnyKey, model.AnyKey
			}
			moves = append(moves, move{from, to, len(owner)})
		}
	}
	return moves
}

// impliedMoves are those between a.b and a.b[0] when count is added or taken away, and no moved block names a.b.
// OpenTofu makes them for modules too, unless a moved block names anything directly in the module.
func impliedMoves(c *config.Config, written []move, addresses []model.Instance) []move {
	var moves []move
	ends := endsOf(written)
	imply := func(from, around spot, repetition config.Repetition, names func(end spot) bool) {
		key, ok := impliedKey(repetition, from.last().key)
		if ok && !slices.ContainsFunc(ends.overlapping(around), func(i int) bool { return names(written[i].from) || names(written[i].to) }) {
			to := slices.Clone(from)
			to.last().key = key
			moves = append(moves, move{from: from, to: to})
		}
	}
	seen := map[model.Module]bool{model.Root: true}
	for _, address := range addresses {
		if block := c.Resource(address.Resource); block != nil {
			if _, ok := impliedKey(block.Repetition, address.Key); ok {
				whole := instanceSpot(address.Instance(model.AnyKey))
				imply(instanceSpot(address), whole, block.Repetition, whole.is)
			}
		}
		if call := c.Call(address.Module); c.Engine == model.Tofu && !seen[address.Module] && call != nil {
			seen[address.Module] = true
			module := moduleSpot(address.Module)
			imply(module, module, call.Repetition, func(end spot) bool { return end.module().is(module) })
		}
	}
	return moves
}

func impliedKey(repetition config.Repetition, key model.Key) (model.Key, bool) {
	if repetition.Count != nil {
		return model.IntKey(0), key == model.NoKey
	}
	return model.NoKey, repetition.ForEach == nil && key == model.IntKey(0)
}

// follows reports whether the other move must be made first: it brings what this one takes on, makes the place
// that this one works in, or works in a place that this one takes away.
func (m move) follows(other move) bool {
	if m.from.is(other.to) && m.from.isWhole() == other.to.isWhole() {
		return true
	}
	nested := m.from.within(other.to) || m.to.within(other.to) || other.from.within(m.from) || other.to.within(m.from)
	// A moved block inside a module holds for every instance, so it follows a change of the module's keys.
	rekeys := m.from.last().module != "" && m.from.last().module == m.to.last().module
	return nested && (m.depth >= other.depth || !rekeys)
}

// apply makes the move, except onto what exists: a resource with any instance, or a module with a resource of its own.
func (m move) apply(objects *placed) {
	destinations := map[int]model.Instance{}
	for _, i := range objects.visited.overlapping(m.from) {
		if to, ok := m.destination(objects.addresses[i]); ok && objects.counts[m.unit(to)] == 0 {
			destinations[i] = to
		}
	}
	for i, to := range destinations {
		objects.move(i, to)
	}
}

func (m move) unit(address model.Instance) unit {
	switch units := unitsOf(address); {
	case m.from.last().module != "":
		return units[2]
	case m.from.isWhole():
		return units[1]
	default:
		return units[0]
	}
}

func (m move) destination(address model.Instance) (model.Instance, bool) {
	if name := m.from.last().resource; name != (model.ResourceName{}) && name != address.ResourceName {
		return address, false
	}
	at := instanceSpot(address)
	if !at.hasPrefix(m.from) {
		return address, false
	}
	to := slices.Concat(at[:m.depth], m.to[m.depth:])
	if to.isWhole() {
		to.last().key = at[len(m.from)-1].key
	}
	return append(to, at[len(m.from):]...).instance(), true
}
