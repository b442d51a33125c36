package plugin

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// Provider is an installed provider as one caller sees it. It is a protocol.Provider, and safe for concurrent use.
type Provider struct {
	*installed
	ctx context.Context
}

type typeKey struct {
	mode model.Mode
	name string
}

type resourceType struct {
	schema  *catalog.Schema
	kind    cty.Type
	version int64
}

func (p Provider) describe() error {
	if p.description == nil {
		p.description = cached[description](p.installed, "schemas")
	}
	if p.description != nil {
		return nil
	}
	return p.start(p.ctx)
}

// Types lists the names of its types.
func (p Provider) Types() (map[model.Mode][]string, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.describe(); err != nil {
		return nil, err
	}
	names := map[model.Mode][]string{}
	for _, mode := range []model.Mode{model.Managed, model.Data, model.Ephemeral} {
		names[mode] = slices.Sorted(maps.Keys(p.description.types(mode)))
	}
	return names, nil
}

// Trouble is why the provider was not started when it was needed, was given up on, or left a block unvalidated. It is nil if all is well so far.
func (p Provider) Trouble() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return cmp.Or(p.refusal, p.unvalidated)
}

func (p Provider) typeOf(mode model.Mode, name string) (*resourceType, error) {
	if t := p.types[typeKey{mode, name}]; t != nil {
		return t, nil
	}
	if err := p.describe(); err != nil {
		return nil, err
	}
	text := p.description.types(mode)[name]
	if text == nil {
		return nil, fmt.Errorf("it has no type %s", name)
	}
	schema, version, err := readSchema(text)
	if err != nil {
		return nil, err
	}
	p.types[typeKey{mode, name}] = &resourceType{schema, schema.ObjectType(), version}
	return p.types[typeKey{mode, name}], nil
}

// Schema is a type's schema as the provider states it.
func (p Provider) Schema(mode model.Mode, typeName string) (*catalog.Schema, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t, err := p.typeOf(mode, typeName)
	if err != nil {
		return nil, err
	}
	return t.schema, nil
}

// barePlan is the plan of a protocol.Bare configuration.
type barePlan struct {
	Planned *Packed
	Legacy  bool
}

// OwnSchema is a copy of a type's schema that the caller may change, or nil. If defaults are wanted, hasDefaults says whether they are in it.
func (p Provider) OwnSchema(mode model.Mode, typeName string, wantsDefaults bool) (schema *catalog.Schema, hasDefaults bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t, err := p.typeOf(mode, typeName)
	if err != nil {
		return nil, false
	}
	if schema, _, _ = readSchema(p.description.types(mode)[typeName]); !wantsDefaults {
		return schema, false
	}
	bare := cached[barePlan](p.installed, typeName)
	for _, depth := range []int{2, 0} { // It may refuse to have all of its blocks at once.
		if bare != nil || isFatal(err) {
			break
		}
		if bare, err = p.planBare(typeName, t, depth); err == nil {
			keep(p.installed, typeName, bare)
		}
	}
	if bare == nil {
		return schema, false
	}
	planned, err := bare.Planned.Value(t.kind)
	if err == nil {
		protocol.SetDefaults(schema, planned, bare.Legacy, provider.IsMadeUp)
	}
	return schema, err == nil
}

func (p Provider) planBare(typeName string, t *resourceType, depth int) (*barePlan, error) {
	config, err := protocol.Bare(t.schema, depth)
	if err != nil {
		return nil, err
	}
	answer, err := p.plan(typeName, t, nil, cty.NullVal(t.kind), config)
	if err != nil {
		return nil, err
	}
	packed, err := Pack(t.kind, answer.Planned)
	if err != nil {
		return nil, err
	}
	return &barePlan{packed[0], answer.Legacy}, nil
}

// Validate lists what the provider finds wrong with a block.
func (p Provider) Validate(mode model.Mode, typeName string, config cty.Value) (found []protocol.Objection, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t, err := p.typeOf(mode, typeName)
	if err != nil {
		return nil, err
	}
	err = p.ask(p.ctx, func(s *Session) (err error) {
		found, err = s.Validate(p.ctx, mode, typeName, t.kind, config)
		return err
	})
	if err != nil && p.ctx.Err() == nil && p.unvalidated == nil {
		p.unvalidated = fmt.Errorf("%w, so not every %s was validated", err, typeName)
	}
	return found, err
}

// Upgrade reads an object that was stored under a version of its type's schema.
func (p Provider) Upgrade(typeName string, version int64, stored cty.Value) (object cty.Value, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t, err := p.typeOf(model.Managed, typeName)
	if err != nil {
		return cty.NilVal, err
	} else if version > t.version {
		return cty.NilVal, fmt.Errorf("the state is from a newer version of it")
	}
	text, err := ctyjson.SimpleJSONValue{Value: stored}.MarshalJSON()
	if err != nil {
		return cty.NilVal, err
	}
	err = p.ask(p.ctx, func(s *Session) (err error) {
		object, err = s.upgrade(p.ctx, typeName, t.kind, version, text)
		return err
	})
	return object, err
}

// Plan asks for the plan of one object.
func (p Provider) Plan(typeName string, settings map[string]cty.Value, prior, config cty.Value) (protocol.Answer, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t, err := p.typeOf(model.Managed, typeName)
	if err != nil {
		return protocol.Answer{}, err
	}
	return p.plan(typeName, t, provider.Harmless(settings), prior, config)
}

func (p Provider) plan(typeName string, t *resourceType, settings map[string]cty.Value, prior, config cty.Value) (answer protocol.Answer, err error) {
	if err := p.configure(p.ctx, settings); err != nil {
		return answer, err
	}
	err = p.ask(p.ctx, func(s *Session) (err error) {
		answer, err = s.Plan(p.ctx, typeName, t.kind, prior, protocol.Propose(t.schema, prior, config), config)
		return err
	})
	return answer, err
}
