package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/internal/conform"
	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/model"
)

// comparison holds what a configuration is compared with its state by.
type comparison struct {
	resourceType string
	// exact says that the state is imagined, so it holds arguments just as they were written.
	exact bool
	// cloud says that the provider may store a value in another spelling.
	cloud bool
	// data says that it is a data source, whose defaults the catalog does not hold.
	data bool
}

func (c comparison) names(schema *catalog.Schema, given map[string]cty.Value, before cty.Value) []string {
	names := slices.Collect(maps.Keys(given))
	if schema != nil {
		names = slices.AppendSeq(names, maps.Keys(schema.Fields))
	} else if c.exact {
		names = slices.AppendSeq(names, maps.Keys(lang.AttributesOf(before)))
		names = slices.DeleteFunc(names, func(name string) bool { return name == "id" || name == model.OpenAttribute })
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// field compares the last step of path, which is one of schema's fields.
func (c comparison) field(schema *catalog.Schema, path model.Path, given, was cty.Value) []finding {
	var field *catalog.Field
	if name, _ := path[len(path)-1].Name(); schema != nil {
		field = schema.Fields[name]
	}
	found := finding{path: path, forcing: forcingOf(field)}
	lax := schema == nil || schema.Legacy || c.data
	switch {
	case field != nil && field.WriteOnly:
		return nil
	case field != nil && field.Block != nil:
		return c.blocks(field, lax, path, cmp.Or(given, model.Null), was)
	case conform.IsUnset(given):
		return c.unset(field, lax, found, was)
	case !given.IsWhollyKnown():
	case !was.IsWhollyKnown():
		found.doubt = fmt.Sprintf("what %s was is not known", path)
	case model.Same(given, was), lax && conform.SameLaxly(given, was, field == nil && !c.exact):
		if field != nil && field.Sensitive || lang.SameMarks(given, was) {
			return nil
		}
		found.forcing, found.marksOnly = catalog.InPlace, true
	case lax && !c.exact && field != nil && field.IsBlockLike() && conform.SameLaxly(given, was, true):
		found.doubt, found.suspect = fmt.Sprintf("a part of %s is not written: it was removed, or its provider fills it in", path), true
	case lax && provider.IsPolicy(c.resourceType, path) && conform.SameJSON(given, was):
		return nil
	case c.cloud && !c.exact && conform.MayBeRespelled(given, was):
		found.doubt, found.suspect = fmt.Sprintf("its provider may take the two spellings of %s for the same", path), true
	case c.cloud && conform.IsJSON(given) && conform.IsJSON(was):
		found.doubt = fmt.Sprintf("its provider may take the two documents in %s for the same", path)
	}
	return []finding{found}
}

func (c comparison) unset(field *catalog.Field, lax bool, found finding, was cty.Value) []finding {
	hasDefault := field != nil && field.Default != cty.NilVal
	switch {
	case hasDefault && (model.Same(field.Default, was) || lax && conform.SameLaxly(field.Default, was, false)):
		return nil
	case !hasDefault && (was.IsNull() || lax && conform.IsEmpty(was) || field != nil && field.Computed):
		return nil
	case !c.exact && (c.cloud || c.data || field == nil):
		found.doubt = fmt.Sprintf("%s is not written: it was removed, or its provider fills it in", found.path)
		found.suspect = was.IsNull() || field == nil || c.data
	}
	return []finding{found}
}

func (c comparison) blocks(field *catalog.Field, lax bool, path model.Path, given, was cty.Value) []finding {
	whole := finding{path: path, forcing: field.Replace}
	now, old := conform.BlockList(given), conform.BlockList(was)
	switch {
	case len(now) == 0 && given.IsKnown() && (field.Computed || !was.IsKnown() || slices.Contains(provider.Of(c.resourceType).KeepsUnwritten, path.String())):
		return nil
	case len(now) == 0 && given.IsKnown() && len(old) > 0 && lax && c.cloud && !c.exact:
		whole.doubt, whole.suspect = fmt.Sprintf("no %s block is written: it was removed, or its provider fills it in", path), true
		return []finding{whole}
	case !given.IsKnown() || len(now) != len(old):
		if whole.forcing == catalog.InPlace && holdsForcing(field.Block) {
			whole.forcing = catalog.Depends
		}
		return []finding{whole}
	case field.Nesting == catalog.Set:
		return c.blockSet(field, whole, now, old)
	}
	var all []finding
	for i := range now {
		inner := path
		if field.Nesting != catalog.Single {
			inner = path.Join(model.IntKey(i))
		}
		all = append(all, c.block(field.Block, inner, now[i], old[i])...)
	}
	return all
}

func (c comparison) block(schema *catalog.Schema, path model.Path, given, was cty.Value) []finding {
	if !given.IsKnown() {
		return []finding{{path: path, forcing: catalog.Depends}}
	}
	var all []finding
	attributes := lang.AttributesOf(given)
	for _, name := range c.names(schema, attributes, was) {
		all = append(all, c.field(schema, path.Join(model.StringKey(name)), attributes[name], model.Attribute(name).In(was))...)
	}
	return all
}

// blockSet pairs each block with an old one that it equals. A set has no order, so what is left over is added and removed.
func (c comparison) blockSet(field *catalog.Field, whole finding, now, old []cty.Value) []finding {
	var doubts []finding
	for _, block := range now {
		i := slices.IndexFunc(old, func(was cty.Value) bool {
			found := c.block(field.Block, whole.path, block, was)
			matches := !slices.ContainsFunc(found, func(f finding) bool { return f.doubt == "" })
			if matches {
				doubts = append(doubts, found...)
			}
			return matches
		})
		if i < 0 {
			if holdsForcing(field.Block) != (whole.forcing == catalog.Forces) {
				whole.forcing = catalog.Depends
			}
			return []finding{whole}
		}
		old = slices.Delete(old, i, i+1)
	}
	return doubts
}

func holdsForcing(schema *catalog.Schema) bool {
	for _, field := range schema.Fields {
		if field.Replace == catalog.Forces || field.Replace == catalog.Depends || field.Block != nil && holdsForcing(field.Block) {
			return true
		}
	}
	return false
}
