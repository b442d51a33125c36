package eval

import (
	"context"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/eval/funcs"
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

// restored gives a recorded object what JSON and older providers leave out: its sets, and attributes added since.
func restored(object cty.Value, schema *catalog.Schema) cty.Value {
	if schema == nil || object.IsMarked() || !model.HasElements(object) || !model.IsMapping(object.Type()) {
		return object
	}
	attributes := attributesOf(object)
	for name, field := range schema.Fields {
		value, present := attributes[name]
		switch {
		case !present && !isOpen(object.Type()):
			attributes[name] = model.Null
		case present && field.Block == nil && field.Type.IsSetType():
			attributes[name] = converted(value, field.Type)
		}
	}
	return cty.ObjectVal(attributes)
}

// attributesOf copies an object's attributes. It is empty for anything else.
func attributesOf(object cty.Value) map[string]cty.Value {
	attributes := map[string]cty.Value{}
	for key, value := range model.Elements(object) {
		if name, ok := key.Name(); ok {
			attributes[name] = value
		}
	}
	return attributes
}

// converted gives a value its provider's type where that can be done.
func converted(value cty.Value, want cty.Type) cty.Value {
	if want == cty.DynamicPseudoType {
		return value
	}
	if typed, err := funcs.Convert(value, want); err == nil {
		return typed
	}
	return value
}
