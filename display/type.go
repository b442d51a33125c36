package display

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Type differs from typeexpr.TypeString in keeping optional().
func Type(kind cty.Type, attributes bool) string {
	var parts []string
	switch {
	case kind.IsCollectionType():
		collection, _, _ := strings.Cut(kind.FriendlyName(), " ")
		return collection + "(" + Type(kind.ElementType(), attributes) + ")"
	case kind.IsTupleType():
		for _, element := range kind.TupleElementTypes() {
			parts = append(parts, Type(element, attributes))
		}
		return "tuple([" + strings.Join(parts, ", ") + "])"
	case !kind.IsObjectType():
		return typeexpr.TypeString(kind)
	case !attributes:
		return "object"
	}
	for _, name := range slices.Sorted(maps.Keys(kind.AttributeTypes())) {
		if name == model.OpenAttribute {
			continue
		}
		spelled := Type(kind.AttributeType(name), true)
		if kind.AttributeOptional(name) {
			spelled = "optional(" + spelled + ")"
		}
		parts = append(parts, keyName(name)+" = "+spelled)
	}
	return "object({" + strings.Join(parts, ", ") + "})"
}
