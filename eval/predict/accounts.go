package predict

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// AccountsFor reports whether applying a block could have left what an object holds at a path, given what the block writes for
// that path's top-level argument. Its provider may have filled in a default, or stored the value in another form:
//
//	no path            accounts for path = "/"
//	name = "a.com."    accounts for name = "a.com"
func AccountsFor(address model.Instance, schema *catalog.Schema, path model.Path, written, object cty.Value) bool {
	name, _ := path[0].Name()
	if schema == nil || schema.Fields[name] == nil || !model.IsCloud(address.Type) || !written.IsWhollyKnown() {
		return false
	}
	written, _ = written.UnmarkDeep()
	p := &proposal{address: address, schema: schema}
	stored, _ := conform.Restored(object, schema).UnmarkDeep()
	argument := map[string]cty.Value{name: written}
	conform.To(schema, argument)
	given := eval.AttributesOf(stored)
	given[name] = argument[name]
	c := comparison{resourceType: address.Type, observed: p.observations(), rules: p.rules(), cloud: true}
	all := c.field(schema, path[:1], cmp.Or(given[name], model.Null), path[:1].In(stored))
	all = p.applyRules(all, func() *conform.Question { return conform.NewQuestion(schema, given, stored) })
	return !slices.ContainsFunc(all, func(found finding) bool {
		return !found.suspect && !found.marksOnly && (found.path.Overlaps(path) || schema.Fields[name].Nesting == catalog.Set)
	})
}
