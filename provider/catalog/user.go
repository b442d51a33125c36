package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// With returns the catalog with the providers in the UTF-8 output of `terraform providers schema -json` added. Each
// stands in for a provider of the same name, and keeps the probed facts of the fields whose names agree.
func (c *Catalog) With(schemaJSON io.Reader) (*Catalog, error) {
	providers, err := Parse(schemaJSON)
	if err != nil {
		return nil, err
	}
	for i, p := range providers {
		providers[i].FromUser = true
		for name, schema := range p.Types[model.Managed] {
			c.Adopt(p.Provider, name, schema)
		}
	}
	return &Catalog{user: providers, base: c}, nil
}

// WithLazy is With for a provider whose schemas are read only as they are needed.
func (c *Catalog) WithLazy(p Provider, types map[model.Mode][]string, read func(model.Mode, string) *Schema) *Catalog {
	p.FromUser = true
	contents := Contents{Provider: p, Types: map[model.Mode]map[string]*Schema{}, read: read}
	for mode, names := range types {
		contents.Types[mode] = map[string]*Schema{}
		for _, name := range names {
			contents.Types[mode][name] = nil
		}
	}
	return &Catalog{user: []Contents{contents}, base: c}
}

// IsForeign reports whether a provider's publisher is not the catalog's. Its types are other implementations, whatever their names.
func (c *Catalog) IsForeign(p Provider) bool {
	builtin, _ := c.Provider(p.Name)
	return !slices.Contains([]string{builtin.Namespace, "hashicorp", "opentofu", "builtin"}, p.Namespace)
}

// Adopt writes into a user's schema of a resource type what the catalog has probed of it.
func (c *Catalog) Adopt(p Provider, typeName string, schema *Schema) {
	if known := c.Schema(model.Managed, typeName); c.IsForeign(p) {
		schema.Foreign = true
	} else if known != nil {
		schema.inherit(known)
	}
}

func (s *Schema) inherit(known *Schema) {
	s.Legacy = known.Legacy
	for name, f := range s.Fields {
		k := known.Fields[name]
		switch {
		case k == nil || (f.Block == nil) != (k.Block == nil):
			if f.Block != nil {
				f.Block.inherit(&Schema{Legacy: known.Legacy})
			}
		case f.Block != nil:
			f.Replace, f.Computed = k.Replace, k.Computed
			f.Block.inherit(k.Block)
		default:
			f.Replace = k.Replace
			f.Preset, f.Stable, f.Derived = k.Preset && f.Computed, k.Stable && f.Computed, k.Derived && f.Computed
			if f.Type.Equals(k.Type) {
				f.Default = k.Default
			}
		}
	}
}

type providerJSON struct {
	Managed   map[string]blockTypeJSON `json:"resource_schemas"`
	Data      map[string]blockTypeJSON `json:"data_source_schemas"`
	Ephemeral map[string]blockTypeJSON `json:"ephemeral_resource_schemas"`
	Settings  blockTypeJSON            `json:"provider"`
}

type blockTypeJSON struct {
	Nesting  string `json:"nesting_mode"`
	MinItems int    `json:"min_items"`
	Block    struct {
		Attributes map[string]attributeJSON
		Blocks     map[string]blockTypeJSON `json:"block_types"`
	}
}

type attributeJSON struct {
	Type   typeJSON
	Nested *struct {
		Nesting    string `json:"nesting_mode"`
		Attributes map[string]attributeJSON
	} `json:"nested_type"`
	Required, Optional, Computed, Sensitive bool
	WriteOnly                               bool `json:"write_only"`
}

type typeJSON struct{ cty.Type }

// UnmarshalJSON turns cty's panic at an optional attribute that its object type lacks into an error.
func (t *typeJSON) UnmarshalJSON(text []byte) (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("invalid type: %v", problem)
		}
	}()
	return t.Type.UnmarshalJSON(text)
}

var nestings = map[string]Nesting{"single": Single, "group": Single, "list": List, "set": Set, "map": Map}

// Parse reads the output of `terraform providers schema -json`, which holds no probed facts and no versions.
func Parse(schemaJSON io.Reader) ([]Contents, error) {
	var document struct {
		Providers map[string]providerJSON `json:"provider_schemas"`
	}
	const expected = "not the output of `terraform providers schema -json`"
	if err := json.NewDecoder(schemaJSON).Decode(&document); err != nil {
		return nil, fmt.Errorf("%s: %w", expected, err)
	}
	if document.Providers == nil {
		return nil, errors.New(expected + `: it has no "provider_schemas"`)
	}
	var providers []Contents
	for _, source := range sortedKeys(document.Providers) {
		p, err := document.Providers[source].contents(source)
		if err != nil {
			return nil, err
		}
		providers = append(providers, p)
	}
	return providers, nil
}

func (j providerJSON) contents(source string) (p Contents, err error) {
	p.Provider = Provider{Name: path.Base(source), Namespace: path.Base(path.Dir(source))}
	p.Types = map[model.Mode]map[string]*Schema{}
	for mode, types := range []map[string]blockTypeJSON{model.Managed: j.Managed, model.Data: j.Data, model.Ephemeral: j.Ephemeral} {
		schemas := make(map[string]*Schema, len(types))
		for _, name := range sortedKeys(types) {
			if schemas[name], err = types[name].schema(); err != nil {
				return p, fmt.Errorf("the schema of %q: %w", name, err)
			}
		}
		p.Types[model.Mode(mode)] = schemas
	}
	p.Settings, err = j.Settings.schema()
	return p, err
}

func (j blockTypeJSON) schema() (*Schema, error) {
	schema := &Schema{Fields: map[string]*Field{}}
	for _, name := range sortedKeys(j.Block.Attributes) {
		a := j.Block.Attributes[name]
		ty, err := a.ctyType(name)
		if err != nil {
			return nil, err
		}
		schema.Fields[name] = &Field{
			Type: ty, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
			Sensitive: a.holdsSensitive(), WriteOnly: a.WriteOnly,
		}
	}
	for _, name := range sortedKeys(j.Block.Blocks) {
		b := j.Block.Blocks[name]
		nesting, ok := nestings[b.Nesting]
		if !ok {
			return nil, fmt.Errorf("block %q has the unknown nesting %q", name, b.Nesting)
		}
		block, err := b.schema()
		if err != nil {
			return nil, err
		}
		schema.Fields[name] = &Field{
			Block: block, Nesting: nesting, MinItems: b.MinItems, Required: b.MinItems > 0, Optional: b.MinItems <= 0,
		}
	}
	return schema, nil
}

// holdsSensitive looks into nested attributes too: flattening loses their flags, and a secret must stay hidden.
func (a attributeJSON) holdsSensitive() bool {
	if a.Nested != nil {
		for _, member := range a.Nested.Attributes {
			if member.holdsSensitive() {
				return true
			}
		}
	}
	return a.Sensitive
}

func (a attributeJSON) ctyType(name string) (ty cty.Type, err error) {
	if a.Nested == nil {
		if a.Type.Type == cty.NilType {
			return ty, fmt.Errorf("attribute %q has no type", name)
		}
		return a.Type.Type, nil
	}
	members := map[string]cty.Type{}
	var optional []string
	for _, memberName := range sortedKeys(a.Nested.Attributes) {
		member := a.Nested.Attributes[memberName]
		if members[memberName], err = member.ctyType(memberName); err != nil {
			return ty, err
		}
		if !member.Required {
			optional = append(optional, memberName)
		}
	}
	nesting, ok := nestings[a.Nested.Nesting]
	if !ok {
		return ty, fmt.Errorf("attribute %q has the unknown nesting %q", name, a.Nested.Nesting)
	}
	return nesting.Collect(cty.ObjectWithOptionalAttrs(members, optional)), nil
}
