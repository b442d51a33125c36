package plugin

import (
	"encoding/json"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// description is all of a provider's schemas. A type's is read when it is needed, since there may be thousands.
type description struct {
	Provider                                                     json.RawMessage `json:",omitempty"`
	ResourceSchemas, DataSourceSchemas, EphemeralResourceSchemas map[string]json.RawMessage
}

func (d *description) types(mode model.Mode) map[string]json.RawMessage {
	return [...]map[string]json.RawMessage{model.Managed: d.ResourceSchemas, model.Data: d.DataSourceSchemas, model.Ephemeral: d.EphemeralResourceSchemas}[mode]
}

// blockType is the schema of a type, of a nested block or of a nested attribute.
type blockType struct {
	TypeName, Nesting string
	Version, MinItems int64 `json:",string"`
	Attributes        []attribute
	Block             struct {
		Attributes []attribute
		BlockTypes []blockType
	}
}

type attribute struct {
	Name       string
	Type       []byte
	NestedType *blockType

	Required, Optional, Computed, Sensitive, WriteOnly bool
}

var nestings = map[string]catalog.Nesting{"LIST": catalog.List, "SET": catalog.Set, "MAP": catalog.Map}

func readSchema(text json.RawMessage) (schema *catalog.Schema, version int64, err error) {
	defer func() {
		if problem := recover(); problem != nil { // cty panics at some types that make no sense.
			err = fmt.Errorf("its schema is invalid: %v", problem)
		}
	}()
	var block blockType
	if text != nil {
		if err := json.Unmarshal(text, &block); err != nil {
			return nil, 0, err
		}
	}
	field, err := block.field()
	return field.Block, block.Version, err
}

func (b blockType) field() (*catalog.Field, error) {
	fields := map[string]*catalog.Field{}
	whole := &catalog.Field{
		Block: &catalog.Schema{Fields: fields}, Nesting: nestings[b.Nesting], MinItems: int(b.MinItems), Required: b.MinItems > 0, Optional: b.MinItems <= 0,
	}
	var err error
	for _, a := range append(b.Attributes, b.Block.Attributes...) {
		if fields[a.Name], err = a.field(); err != nil {
			return whole, err
		}
	}
	for _, nested := range b.Block.BlockTypes {
		if fields[nested.TypeName], err = nested.field(); err != nil {
			return whole, err
		}
	}
	return whole, nil
}

func (a attribute) field() (field *catalog.Field, err error) {
	field = &catalog.Field{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly}
	if a.NestedType == nil {
		return field, field.Type.UnmarshalJSON(a.Type)
	}
	if field.Members, err = a.NestedType.field(); err != nil {
		return nil, err
	}
	members := map[string]cty.Type{}
	var optional []string
	for name, member := range field.Members.Block.Fields {
		members[name], field.Sensitive = member.Type, field.Sensitive || member.Sensitive
		if !member.Required {
			optional = append(optional, name)
		}
	}
	field.Type = field.Members.Nesting.Collect(cty.ObjectWithOptionalAttrs(members, optional))
	return field, nil
}
