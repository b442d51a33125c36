package eval

import (
	"cmp"
	"slices"

	"planwalk/loader/config"
	"planwalk/model"
)

// movedState is a state after moved blocks have been followed.
type movedState struct {
	objects []*model.Object
	current map[model.Instance]*model.Object
	origin  map[*model.Object]*model.Instance
}

// move is a moved block, and the static address of the module that holds it.
type move struct {
	*config.Moved
	owner []model.Module
}

func applyMoves(c *config.Config, state *model.State) *movedState {
	var moves []move
	for address, module := range c.Modules() {
		for _, moved := range module.Moved {
			moves = append(moves, move{moved, address.Lineage()})
		}
	}
	// What names an object most closely goes first: an instance before its resource, a resource before its module.
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.closeness(), a.closeness()) })

	occupied := map[model.Instance]bool{}
	for _, object := range state.Objects {
		occupied[object.Address] = true
	}
	moved := &movedState{current: map[model.Instance]*model.Object{}, origin: map[*model.Object]*model.Instance{}}
	for _, object := range state.Objects {
		if to := destination(c, moves, occupied, object.Address); to != object.Address {
			from, copied := object.Address, *object
			copied.Address, object = to, &copied
			moved.origin[object] = &from
		}
		moved.objects = append(moved.objects, object)
		if object.Deposed == "" {
			moved.current[object.Address] = object
		}
	}
	return moved
}

func (m move) closeness() int {
	closeness := 4 * (len(m.owner) + len(m.From.Module.Lineage()))
	if !m.From.IsModule {
		closeness += 2
	}
	if m.namesInstance() {
		closeness++
	}
	return closeness
}

// namesInstance reports whether the move is of one instance. Otherwise all instances move, and keep their keys.
func (m move) namesInstance() bool {
	if m.From.IsModule {
		return m.From.Module.Key() != model.NoKey || m.To.Module.Key() != model.NoKey
	}
	return m.From.Key != model.NoKey || m.To.Key != model.NoKey
}

// destination follows a chain of moves, each at most once. A move onto an object that exists does not happen.
func destination(c *config.Config, moves []move, occupied map[model.Instance]bool, address model.Instance) model.Instance {
	used := map[int]bool{}
	for i := 0; i < len(moves); i++ {
		if to, ok := moves[i].apply(address); ok && !used[i] && !occupied[to] {
			address, used[i], i = to, true, -1
		}
	}
	if to := impliedMove(c, address); len(used) == 0 && !occupied[to] && !slices.ContainsFunc(moves, func(m move) bool { return m.mentions(address) }) {
		return to
	}
	return address
}

// impliedMove is Terraform's own move between a.b and a.b[0] when count is added or taken away.
func impliedMove(c *config.Config, address model.Instance) model.Instance {
	switch block := c.Resource(address.Resource); {
	case block == nil || block.ForEach != nil:
	case block.Count != nil && address.Key == model.NoKey:
		address.Key = model.IntKey(0)
	case block.Count == nil && address.Key == model.IntKey(0):
		address.Key = model.NoKey
	}
	return address
}

// mentions reports whether the move names an instance of the address's resource, which turns the implied move off.
func (m move) mentions(address model.Instance) bool {
	owner, inside := m.ownerOf(address)
	return inside && !m.From.IsModule && m.namesInstance() &&
		(config.Within(owner, m.From).Resource == address.Resource || config.Within(owner, m.To).Resource == address.Resource)
}

// ownerOf finds the instance of the move's module that the address lies in.
func (m move) ownerOf(address model.Instance) (model.Module, bool) {
	if len(m.owner) == 0 {
		return model.Root, true
	}
	lineage := address.Module.Lineage()
	if len(lineage) < len(m.owner) {
		return model.Root, false
	}
	owner := lineage[len(m.owner)-1]
	return owner, owner.Static() == m.owner[len(m.owner)-1]
}

func (m move) apply(address model.Instance) (model.Instance, bool) {
	owner, inside := m.ownerOf(address)
	if !inside || !m.From.IsModule && m.From.ResourceName != address.ResourceName {
		return address, false
	}
	from, to := config.Within(owner, m.From), config.Within(owner, m.To)
	if !from.IsModule {
		if m.namesInstance() {
			return to.Instance, from.Instance == address
		}
		return to.Resource.Instance(address.Key), from.Resource == address.Resource
	}
	lineage, depth := address.Module.Lineage(), len(from.Module.Lineage())
	if len(lineage) < depth {
		return address, false
	}
	if key := lineage[depth-1].Key(); !m.namesInstance() {
		from.Module = from.Module.Parent().Child(from.Module.Name(), key)
		to.Module = to.Module.Parent().Child(to.Module.Name(), key)
	}
	matches := lineage[depth-1] == from.Module
	address.Module = to.Module
	for _, step := range lineage[depth:] {
		address.Module = address.Module.Child(step.Name(), step.Key())
	}
	return address, matches
}
