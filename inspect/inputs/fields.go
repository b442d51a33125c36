package inputs

import (
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/model"
)

// Field is a variable, or an attribute of an object somewhere in its type.
type Field struct {
	// Path starts at the variable, with [*] for the elements of a collection: "disks[*].size".
	Name, Path string
	// Type is written as in HCL. Outline leaves out the attributes of objects.
	Type, Outline string
	Required      bool
	kind          cty.Type
	// Default is cty.NilVal where there is none. So is Value for an attribute within a collection, which has many.
	Default, Value cty.Value
	Fields         []*Field
}

// Nested lists the fields below this one, each before its own.
func (f *Field) Nested() []*Field {
	var nested []*Field
	for _, field := range f.Fields {
		nested = append(append(nested, field), field.Nested()...)
	}
	return nested
}

// open gives a field its type, and a field for each attribute within that.
func open(a *stack.Stack, field *Field, kind cty.Type, defaults *typeexpr.Defaults, sensitive bool) {
	field.kind = kind
	field.Type, field.Outline = a.Text(display.Type(kind, true)), display.Type(kind, false)
	path, value := field.Path, field.Value
	for kind.IsCollectionType() {
		kind, defaults, path, value = kind.ElementType(), innerDefaults(defaults, ""), path+"[*]", cty.NilVal
	}
	if !kind.IsObjectType() {
		return
	}
	for name, inner := range config.ByName(kind.AttributeTypes()) {
		child := &Field{Name: a.Text(name), Path: path + a.Text(model.Attribute(name).Suffix()), Required: !kind.AttributeOptional(name)}
		if !child.Required {
			child.Default = model.Null
			if defaults != nil && defaults.DefaultValues[name] != cty.NilVal {
				child.Default = masked(a, defaults.DefaultValues[name], sensitive)
			}
		}
		if model.HasElements(value) {
			child.Value = model.Attribute(name).In(value)
		}
		open(a, child, inner, innerDefaults(defaults, name), sensitive)
		field.Fields = append(field.Fields, child)
	}
}

func innerDefaults(defaults *typeexpr.Defaults, name string) *typeexpr.Defaults {
	if defaults == nil {
		return nil
	}
	return defaults.Children[name]
}
