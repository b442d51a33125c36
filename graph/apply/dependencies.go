package apply

import (
	"slices"

	"planwalk/graph"
	"planwalk/model"
)

// dependencyFinder tells which blocks an object depends on when the apply starts.
type dependencyFinder struct {
	*builder
	// orphans lists, by module, the blocks that have objects to remove and no configuration.
	orphans map[model.Module][]model.Resource
	known   map[dependencyQuery][]model.Resource
}

type dependencyQuery struct {
	block       model.Resource
	withOrphans bool
}

func (b *builder) newDependencyFinder() dependencyFinder {
	f := dependencyFinder{b, map[model.Module][]model.Resource{}, map[dependencyQuery][]model.Resource{}}
	for resource := range byResource(b.removals) {
		if block := resource.Block(); b.config.Resource(block) == nil {
			f.orphans[block.Module] = append(f.orphans[block.Module], block)
		}
	}
	return f
}

// of goes by the current object at the change's address, even for a deposed one, and by the configuration for a new one.
func (f dependencyFinder) of(change *model.Change) []model.Resource {
	object := f.current(change)
	switch {
	case object == nil && change.Deposed != "":
		return nil
	case object == nil:
		return f.configured(dependencyQuery{block: change.Address.Block()})
	case f.plan.Source == model.FromPrediction:
		return f.refreshed(object, f.currentChange(change).Actions)
	}
	return object.Dependencies
}

func (f dependencyFinder) currentChange(change *model.Change) *model.Change {
	if change.Deposed == "" {
		return change
	}
	first, found := slices.BinarySearchFunc(f.plan.Changes, change.Address, func(c *model.Change, address model.Instance) int {
		return c.Address.Compare(address)
	})
	if !found {
		return change
	}
	return f.plan.Changes[first]
}

// refreshed does for a prediction what planning does to a real plan's prior state. An unchanged object takes the
// configuration's dependencies, a changed one has both the old and the new, and one that goes keeps the old.
func (f dependencyFinder) refreshed(object *model.Object, actions model.Actions) []model.Resource {
	if (actions.Is(model.Delete) || actions.Is(model.Forget)) && !f.plan.Destroy {
		return object.Dependencies
	}
	configured := f.configured(dependencyQuery{object.Address.Block(), true})
	if actions.Is(model.NoOp) || slices.Equal(object.Dependencies, configured) {
		return configured
	}
	return distinct(slices.Concat(object.Dependencies, configured))
}

// configured can add the blocks that have left a module: while planning, to depend on all of it is to depend on them too.
func (f dependencyFinder) configured(query dependencyQuery) []model.Resource {
	blocks, done := f.known[query]
	if done {
		return blocks
	}
	for _, node := range f.graph.Upstream(graph.BlockNode(query.block)) {
		if node.Kind == graph.Resource {
			blocks = append(blocks, node.Block())
		} else if node.Kind == graph.ModuleClose && query.withOrphans {
			blocks = append(blocks, f.orphans[node.Module]...)
		}
	}
	f.known[query] = distinct(blocks)
	return f.known[query]
}

func distinct(blocks []model.Resource) []model.Resource {
	slices.SortFunc(blocks, model.Resource.Compare)
	return slices.Compact(blocks)
}
