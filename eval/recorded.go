package eval

import (
	"context"
	"slices"

	"planwalk/loader/config"
	"planwalk/model"
)

// Planned evaluates a configuration with each resource as a real plan will leave it.
func Planned(ctx context.Context, inputs Inputs, plan *model.Plan) *Snapshot {
	source := &recorded{values: map[model.Instance]model.Lazy{}}
	for _, object := range plan.Prior.Objects {
		if object.Address.Mode == model.Data {
			source.values[object.Address] = object.Value
		}
	}
	for _, change := range plan.Changes {
		if change.Deposed == "" && !change.Actions.Is(model.Delete) && !change.Actions.Is(model.Forget) {
			source.values[change.Address] = change.After
		}
	}
	return newSnapshot(ctx, inputs, source)
}

// Applied evaluates a configuration with each resource as it was when that configuration had been applied.
// A data source that values lacks is computed if it is pure, and otherwise taken from assumed.
func Applied(ctx context.Context, inputs Inputs, values, assumed map[model.Instance]model.Lazy) *Snapshot {
	s := newSnapshot(ctx, inputs, &recorded{values: values, assumed: assumed})
	s.past = true
	return s
}

// recorded takes resources' values from a plan or a state.
type recorded struct {
	values, assumed map[model.Instance]model.Lazy
	keys            map[blockInModule][]model.Key
}

// blockInModule names a resource or module block in one module instance.
type blockInModule struct {
	module model.Module
	name   string
}

func (r *recorded) object(instance model.Instance, block *config.Resource, scope *Scope) result {
	schema := scope.module.schema(block.ResourceName)
	if value, ok := r.values[instance]; ok {
		return result{value: restored(value.Get(), schema)}
	}
	if IsPure(block.ResourceName) {
		if computed, ok := scope.computeData(block, scope.arguments(block.Body)); ok {
			return result{value: computed}
		}
	}
	if value, ok := r.assumed[instance]; ok {
		return result{value: restored(value.Get(), schema)}
	}
	return unknownBecause("%s is not in the plan", instance)
}

func (r *recorded) recordedKeys(parent model.Module, name string) []model.Key {
	if r.keys == nil {
		r.keys = map[blockInModule][]model.Key{}
		seen := map[model.Module]bool{model.Root: true}
		for instance := range r.values {
			block := blockInModule{instance.Module, instance.ResourceName.String()}
			r.keys[block] = append(r.keys[block], instance.Key)
			for module := instance.Module; !seen[module]; module = module.Parent() {
				seen[module] = true
				call := blockInModule{module.Parent(), callName(module.Name())}
				r.keys[call] = append(r.keys[call], module.Key())
			}
		}
	}
	keys := append([]model.Key{}, r.keys[blockInModule{parent, name}]...)
	slices.SortFunc(keys, model.Key.Compare)
	return keys
}
