package main

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
	"planwalk/provider/recording"
	"planwalk/tools/plugin"
	"planwalk/tools/samples"
)

// planner is the part of a provider that trials need.
type planner interface {
	Validate(typeName string, ty cty.Type, config cty.Value) ([]plugin.Objection, error)
	Plan(typeName string, ty cty.Type, prior, proposed, config cty.Value) (plugin.Answer, error)
}

// resourceType puts questions about one type to its provider.
type resourceType struct {
	provider planner
	name     string
	schema   *catalog.Schema
	kind     cty.Type
	crashes  int
	legacy   bool
}

// A provider takes seconds to start again, so a type that keeps crashing it is given up.
const maxCrashes = 10

func newResourceType(provider planner, name string, schema *catalog.Schema) *resourceType {
	return &resourceType{provider: provider, name: name, schema: schema, kind: schema.ObjectType()}
}

func (t *resourceType) objections(config recording.Block) []plugin.Objection {
	value, err := typed(t.schema, config)
	var found []plugin.Objection
	if err == nil {
		found, err = t.provider.Validate(t.name, t.kind, value)
	}
	if err != nil {
		return []plugin.Objection{{Text: err.Error()}}
	}
	return found
}

// plan plans a configuration. A nil state makes it a create.
func (t *resourceType) plan(config, state recording.Block) (answer plugin.Answer, action recording.Action, err error) {
	prior := cty.NullVal(t.kind)
	value, err := typed(t.schema, config)
	if state != nil && err == nil {
		prior, err = typed(t.schema, state)
	}
	if t.crashes >= maxCrashes {
		err = plugin.ErrCrashed
	}
	if err != nil {
		return answer, "", err
	}
	answer, err = t.provider.Plan(t.name, t.kind, prior, protocol.Propose(t.schema, prior, value), value)
	t.legacy = t.legacy || answer.Legacy
	if errors.Is(err, plugin.ErrCrashed) {
		t.crashes++
	}
	if err != nil || state == nil {
		return answer, "", err
	}
	// The old SDK plans null for some blocks, which Terraform takes for none.
	if answer.Planned, err = typed(t.schema, blockOf(answer.Planned)); err != nil {
		return answer, "", err
	}
	return answer, actionOf(prior, answer), nil
}

// actionOf decides as Terraform does, which disregards a forcing path whose value does not change.
func actionOf(prior cty.Value, answer plugin.Answer) recording.Action {
	for _, path := range answer.ForcingPaths {
		before, beforeErr := path.Apply(prior)
		after, afterErr := path.Apply(answer.Planned)
		switch {
		case beforeErr != nil && afterErr != nil, beforeErr != nil && after.IsNull(), afterErr != nil && before.IsNull():
		case beforeErr != nil || afterErr != nil || !before.RawEquals(after):
			return recording.Replace
		}
	}
	if prior.RawEquals(answer.Planned) {
		return recording.NoOp
	}
	return recording.Update
}

func blockOf(object cty.Value) recording.Block { return recording.First(recording.JSON(object)) }

// subject is a configuration with a state in which its provider finds nothing to change.
type subject struct {
	config, state recording.Block
	cloudRequests int64
}

// settle takes over what the provider plans for a configuration, until that is nothing.
func (t *resourceType) settle(config, state recording.Block) (*subject, error) {
	for range 3 {
		answer, action, err := t.plan(config, state)
		if err != nil {
			return nil, err
		} else if action == recording.NoOp {
			return &subject{config, state, answer.CloudRequests}, nil
		}
		state = t.applied(answer.Planned, state)
	}
	answer, _, _ := t.plan(config, state)
	return nil, fmt.Errorf("it changes in every plan: %v", slices.Sorted(maps.Keys(changesTo(state, blockOf(answer.Planned)))))
}

// applied imagines the state that a plan would leave. What is unknown stays as it was, or is empty.
func (t *resourceType) applied(planned cty.Value, was recording.Block) recording.Block {
	planned, _ = cty.Transform(planned, func(path cty.Path, value cty.Value) (cty.Value, error) {
		// Within a block, the old SDK stores zero for what is not set.
		if t.legacy && len(path) > 2 && value.IsNull() && (value.Type() == cty.Bool || value.Type() == cty.Number) {
			return recording.Value(zeroOf(value.Type())), nil
		}
		return value, nil
	})
	emptied, _ := cty.Transform(planned, func(_ cty.Path, value cty.Value) (cty.Value, error) {
		switch {
		case value.IsKnown():
			return value, nil
		case value.Type().IsCollectionType():
			return samples.Collection(value.Type(), nil), nil
		}
		return cty.NullVal(value.Type()), nil
	})
	return recording.First(resolve(recording.JSON(planned), map[string]any(was), recording.JSON(emptied)))
}

func resolve(planned, was, empty any) any {
	switch planned := planned.(type) {
	case map[string]any:
		old, _ := was.(map[string]any)
		for name, member := range planned {
			if planned[name] = resolve(member, old[name], recording.First(empty)[name]); planned[name] == nil {
				delete(planned, name)
			}
		}
	case []any:
		for i := range planned {
			planned[i] = resolve(planned[i], elementOf(was, i), elementOf(empty, i))
		}
		return slices.DeleteFunc(planned, func(element any) bool { return element == nil })
	case string:
		if planned == recording.Unknown && was != nil {
			return was
		} else if planned == recording.Unknown {
			return empty
		}
	}
	return planned
}

func elementOf(value any, i int) any {
	if list, _ := value.([]any); i < len(list) {
		return list[i]
	}
	return nil
}

// changesTo gives the top-level attributes that differ, with their new values.
func changesTo(was, now recording.Block) recording.Block {
	changes := recording.Block{}
	for _, side := range []recording.Block{was, now} {
		for name := range side {
			if !reflect.DeepEqual(was[name], now[name]) {
				changes[name] = now[name]
			}
		}
	}
	return changes
}
