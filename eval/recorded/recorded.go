// Package recorded evaluates a configuration whose objects need no predicting: those of a real plan, of a state, or none at all.
package recorded

import (
	"context"
	"slices"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Planned evaluates a configuration with each resource as a real plan will leave it.
func Planned(ctx context.Context, inputs eval.Inputs, plan *model.Plan) *eval.Snapshot {
	source := &objects{values: make(map[model.Instance]model.Lazy, len(plan.Changes))}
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
	return eval.New(ctx, inputs, source, eval.Planning)
}

// Applied evaluates a configuration with each resource as it was when that configuration had been applied.
// A data source that values lacks is computed if it is pure, and otherwise taken from assumed.
func Applied(ctx context.Context, inputs eval.Inputs, values, assumed map[model.Instance]model.Lazy) *eval.Snapshot {
	return eval.New(ctx, inputs, &objects{values: values, assumed: assumed}, eval.Past)
}

// Objects is the objects that have these values.
func Objects(values map[model.Instance]model.Lazy) eval.Objects { return &objects{values: values} }

// objects takes resources' values from a plan or a state.
type objects struct {
	values, assumed map[model.Instance]model.Lazy
	keys            map[blockInModule][]model.Key
}

// blockInModule names a resource or module block in one module instance.
type blockInModule struct {
	module model.Module
	name   string
}

func (r *objects) Object(instance model.Instance, block *config.Resource, scope *eval.Scope) eval.Result {
	schema := scope.In.Schema(block.ResourceName)
	if value, ok := r.values[instance]; ok {
		return eval.Result{Value: conform.Restored(withTerms(value.Get(), instance, block, schema), schema)}
	}
	if provider.IsPure(block.ResourceName) {
		if computed, ok := ComputeData(scope, block, scope.ArgumentsOf(block.Body)); ok {
			return eval.Result{Value: computed}
		}
	}
	if value, ok := r.assumed[instance]; ok {
		return eval.Result{Value: conform.Restored(withTerms(value.Get(), instance, block, schema), schema)}
	}
	return eval.UnknownBecause("%s is not in the plan", instance)
}

func (r *objects) RecordedKeys(parent model.Module, name string) []model.Key {
	if r.keys == nil {
		r.keys = map[blockInModule][]model.Key{}
		seen := map[model.Module]bool{model.Root: true}
		for instance := range r.values {
			block := blockInModule{instance.Module, instance.ResourceName.String()}
			r.keys[block] = append(r.keys[block], instance.Key)
			for module := instance.Module; !seen[module]; module = module.Parent() {
				seen[module] = true
				call := blockInModule{module.Parent(), eval.CallName(module.Name())}
				r.keys[call] = append(r.keys[call], module.Key())
			}
		}
	}
	keys := append([]model.Key{}, r.keys[blockInModule{parent, name}]...)
	slices.SortFunc(keys, model.Key.Compare)
	return keys
}
