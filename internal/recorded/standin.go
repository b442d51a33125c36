package recorded

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/internal/abridged"
	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/loader/config"
	"planwalk/model"
)

// withStandIns gives a text to each attribute that a plan's text hides. Such an attribute does not change, and were it unknown,
// "${aws_vpc.main.id}-${var.name}" would be unknown under both the old and the new name, and prove nothing.
func withStandIns(object cty.Value, address model.Instance, block *config.Resource, schema *catalog.Schema) cty.Value {
	if abridged.Hidden(object) == 0 {
		return object
	}
	attributes := lang.AttributesOf(object)
	standIn := func(name string) {
		if _, shown := attributes[name]; !shown {
			attributes[name] = lang.StandIn(fmt.Sprintf("%s of %s", name, address))
		}
	}
	if schema == nil {
		for _, name := range provider.AssignedOnCreate {
			standIn(name)
		}
		return cty.ObjectVal(attributes)
	}
	for name, field := range schema.Fields {
		if field.Type == cty.String && (field.Computed || block.Body.Sets(name)) {
			standIn(name)
		}
	}
	return cty.ObjectVal(attributes)
}
