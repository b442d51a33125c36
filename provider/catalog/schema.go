package catalog

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Schema describes a resource type, or a block within one. Schemas are shared: never change one.
type Schema struct {
	Fields map[string]*Field
	// Legacy marks the old provider SDK, which stores unset arguments as zero values and keeps computed ones on update.
	Legacy bool
	// Foreign marks a type from a user's schema whose publisher is not the catalog's. Nothing that is known of its name holds.
	Foreign bool
}

// Field is an attribute or, when Block is set, a nested block.
type Field struct {
	// Type is an attribute's type. A nested attribute type becomes an object type whose members are optional
	// unless required: convert to it as it is, but build values from its WithoutOptionalAttributesDeep.
	Type cty.Type
	// Members describes a nested attribute type as if it were a block. Only a schema that a running provider gave has it.
	Members *Field

	Block    *Schema
	Nesting  Nesting
	MinItems int

	// A block is Computed if the provider supplies one when none is written.
	Required, Optional, Computed, Sensitive, WriteOnly bool

	// Replace says what a change does. For a block, the change is adding or removing one.
	Replace Forcing
	// Default is what the provider plans when the argument is left out, or cty.NilVal.
	Default cty.Value
	// Preset marks a computed attribute that is already known in the plan of a create.
	Preset bool
	// Stable marks a computed attribute that stays known in the plan of an in-place update.
	Stable bool
	// Derived marks a computed attribute for which an in-place update may plan a new, known value, as for tags_all.
	Derived bool
}

// Nesting is how the blocks of one type are collected into a value.
type Nesting uint8

// The nestings of a block.
const (
	Single Nesting = iota
	List
	Set
	Map
)

// Forcing says whether a change forces replacement.
type Forcing uint8

// Only InPlace and Forces are certain.
const (
	Unprobed Forcing = iota
	InPlace
	Forces
	// Depends means that the answer turns on the values or on other arguments.
	Depends
)

func (f Forcing) String() string {
	return [...]string{"unprobed", "in place", "forces", "depends"}[f]
}

// Provider identifies a provider whose types the catalog holds.
type Provider struct {
	Name, Namespace string
	// Version is empty for a provider from the user's schema, which does not state one.
	Version  string
	FromUser bool `json:"-"`
}

// ObjectType is the type of the values that the schema describes.
func (s *Schema) ObjectType() cty.Type {
	members := make(map[string]cty.Type, len(s.Fields))
	for name, f := range s.Fields {
		members[name] = f.ValueType()
	}
	return cty.Object(members)
}

// ValueType is the type of an attribute's value, or of a block's collected values.
func (f *Field) ValueType() cty.Type {
	if f.Block != nil {
		return f.Nesting.Collect(f.Block.ObjectType())
	}
	return f.Type.WithoutOptionalAttributesDeep()
}

// Collect is the type of the collected elements.
func (n Nesting) Collect(element cty.Type) cty.Type {
	switch n {
	case List:
		return cty.List(element)
	case Set:
		return cty.Set(element)
	case Map:
		return cty.Map(element)
	default:
		return element
	}
}

// IsBlockLike reports whether an argument may be written as blocks, as a list of objects may.
func (f *Field) IsBlockLike() bool {
	return f.Type.IsCollectionType() && f.Type.ElementType().IsObjectType()
}

// IsSet reports whether the value at a path is a set, which JSON does not tell from a list. A nil schema knows of none.
func (s *Schema) IsSet(path model.Path) bool {
	field, rest := s.fieldOn(path)
	if field != nil && field.Block != nil {
		return field.Nesting == Set
	}
	return field != nil && isSetWithin(field.Type, rest)
}

// IsBlocks reports whether the value at a path holds the nested blocks of one type.
func (s *Schema) IsBlocks(path model.Path) bool {
	field, _ := s.fieldOn(path)
	return field != nil && field.Block != nil
}

// fieldOn follows a path through nested blocks, to those that it ends at, or to an argument and the steps within that.
func (s *Schema) fieldOn(path model.Path) (*Field, model.Path) {
	if s == nil || len(path) == 0 {
		return nil, nil
	}
	name, _ := path[0].Name()
	switch field := s.Fields[name]; {
	case field == nil || field.Block == nil || len(path) == 1:
		return field, path[1:]
	case field.Nesting == List || field.Nesting == Set || field.Nesting == Map:
		return field.Block.fieldOn(path[2:])
	default:
		return field.Block.fieldOn(path[1:])
	}
}

func isSetWithin(kind cty.Type, path model.Path) bool {
	for _, step := range path {
		switch name, _ := step.Name(); {
		case kind.IsCollectionType():
			kind = kind.ElementType()
		case kind.IsObjectType() && kind.HasAttribute(name):
			kind = kind.AttributeType(name)
		default:
			return false
		}
	}
	return kind.IsSetType()
}
