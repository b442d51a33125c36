package conform

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
)

// AsBlock describes an attribute that holds objects as the blocks that it may be written as, or is nil for any other.
// A schema tells nothing of the members but their types, so each is optional, and does what the whole does.
func AsBlock(field *catalog.Field, legacy bool) *catalog.Field {
	block, object := *field, field.Type
	switch {
	case field.Block != nil:
		return nil
	case object.IsObjectType():
		block.Nesting = catalog.Single
	case !field.IsBlockLike() || object.IsMapType():
		return nil
	case object.IsSetType():
		block.Nesting, object = catalog.Set, object.ElementType()
	default:
		block.Nesting, object = catalog.List, object.ElementType()
	}
	block.Type, block.Block = cty.NilType, &catalog.Schema{Fields: map[string]*catalog.Field{}, Legacy: legacy}
	for name, kind := range object.AttributeTypes() {
		block.Block.Fields[name] = &catalog.Field{Type: kind, Optional: true, Replace: field.Replace, Sensitive: field.Sensitive}
	}
	return &block
}
