package predict

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// blocks compares all the nested blocks of one type.
func (c comparison) blocks(field *catalog.Field, lax bool, path model.Path, given, was cty.Value) []finding {
	whole := finding{path: path, forcing: field.Replace}
	now, old := conform.BlockList(given), conform.BlockList(was)
	unwritten := len(now) == 0 && given.IsKnown()
	if unwritten && (len(old) == 0 || field.Computed || c.keepsUnwritten(path)) {
		return nil
	}
	learned, _ := c.learned(path)
	switch {
	case !given.IsKnown():
		return []finding{whole.withAnyOf(field)}
	case !was.IsKnown():
		return c.overUnknown(field, whole, now)
	case unwritten && learned.Implied:
		return c.implied(field, whole, old)
	case unwritten && !learned.Removable && lax && c.cloud && !c.exact:
		return whole.unlikely("no %s block is written: it was removed, or its provider fills it in")
	case len(now) != len(old):
		return c.recounted(field, whole, now, old)
	case field.Nesting == catalog.Set:
		return c.blockSet(field, whole, now, old)
	}
	return c.pairs(field, path, now, old)
}

// blockTerms compares dynamic blocks whose number turns on a token. Where they are the same ones as before, what is in them tells
// whether a change could force replacement.
func (c comparison) blockTerms(field *catalog.Field, lax bool, path model.Path, given, was cty.Value) []finding {
	whole, compared := finding{path: path, forcing: field.Replace}, term.Compare(given, was)
	if compared.Verdict == term.Same {
		return nil
	}
	inside := []finding{whole.withAnyOf(field)}
	now, listed := term.Possible(given)
	if old, wasListed := term.Possible(was); listed && wasListed && isSame(term.Outline(given), term.Outline(was)) {
		values := map[string]cty.Value{"now": now, "old": old}
		conform.To(&catalog.Schema{Fields: map[string]*catalog.Field{"now": field, "old": field}}, values)
		old = conform.EachBlock(field.Nesting, values["old"], func(_ model.Key, block map[string]cty.Value) { conform.FillUnset(field.Block, block) })
		inside = c.blocks(field, lax, path, values["now"], old)
	}
	for i := range inside {
		if compared.Verdict == term.Unsure && inside[i].doubt == "" {
			inside[i] = inside[i].undecided(compared)[0]
		}
	}
	return inside
}

func (c comparison) keepsUnwritten(path model.Path) bool {
	return slices.Contains(provider.Facts(c.resourceType).KeepsUnwritten, path.String())
}

// withAnyOf is a finding about blocks, any part of which may have changed.
func (f finding) withAnyOf(field *catalog.Field) finding {
	if f.forcing == catalog.InPlace && holdsForcing(field.Block) {
		f.forcing = catalog.Depends
	}
	return f
}

// pairs compares blocks by position. One that has no partner is compared with an empty one, as the old SDK does.
func (c comparison) pairs(field *catalog.Field, path model.Path, now, old []cty.Value) (all []finding) {
	for i := range max(len(now), len(old)) {
		inner, given, was := path, cty.EmptyObjectVal, cty.EmptyObjectVal
		if field.Nesting != catalog.Single {
			inner = path.Join(model.IntKey(i))
		}
		if i < len(now) {
			given = now[i]
		}
		if i < len(old) {
			was = old[i]
		}
		all = append(all, c.block(field.Block, inner, given, was)...)
	}
	return all
}

// recounted weighs blocks that are added or removed.
func (c comparison) recounted(field *catalog.Field, whole finding, now, old []cty.Value) []finding {
	learned, tried := c.learned(whole.path)
	const filledIn = "its provider may have filled in a %s block"
	switch mayBeFilled := c.exact && c.cloud && len(old) == 0 && field.Block.Legacy; {
	case mayBeFilled && (c.keepsUnwritten(whole.path) || (learned.Implied || !learned.Removable) && c.holdsDefaults(field, now)):
		return whole.withAnyOf(field).likely(filledIn)
	case learned.Erratic, learned.IgnoresBare && len(old) == 0 && c.holdsDefaults(field, now):
		return whole.withAnyOf(field).likely("its provider disregards some changes of %s")
	case mayBeFilled && learned.Implied:
		whole.doubt = fmt.Sprintf(filledIn, whole.path)
	}
	if !tried || !field.Block.Legacy || field.Nesting == catalog.Set {
		return []finding{whole.withAnyOf(field)}
	}
	// What is in the blocks can only add to what their number does.
	all := []finding{whole}
	for _, found := range c.pairs(field, whole.path, now, old) {
		if found.forcing != catalog.InPlace || whole.doubt != "" {
			all = append(all, found)
		}
	}
	return all
}

// holdsDefaults reports whether blocks hold nothing but defaults, and unknown values, which the old SDK takes for zeros.
func (c comparison) holdsDefaults(field *catalog.Field, blocks []cty.Value) bool {
	return !slices.ContainsFunc(blocks, func(block cty.Value) bool {
		for name, value := range eval.AttributesOf(block) {
			if inner := field.Block.Fields[name]; value.IsKnown() && !model.IsBlank(value) && (inner == nil || inner.Default == cty.NilVal || !model.Same(inner.Default, value)) {
				return true
			}
		}
		return false
	})
}

// implied weighs a stored block that is not written, which the provider takes for one that is written empty.
func (c comparison) implied(field *catalog.Field, whole finding, old []cty.Value) []finding {
	all := c.pairs(field, whole.path, nil, old)
	if learned, _ := c.learned(whole.path); !learned.Erratic && len(old) == 1 && (all == nil || learned.Removable && field.Nesting != catalog.Set) {
		return all
	}
	return whole.withAnyOf(field).likely("no %s block is written: it was removed, or its provider fills it in")
}

// overUnknown weighs blocks that are written where an imagined apply left them to the provider.
func (c comparison) overUnknown(field *catalog.Field, whole finding, now []cty.Value) []finding {
	all := append([]finding{whole.withAnyOf(field)}, c.pairs(field, whole.path, now, nil)...)
	for i := range all {
		all[i].doubt, all[i].overFill = fmt.Sprintf("what %s was is not known", whole.path), true
	}
	return all
}

func (c comparison) block(schema *catalog.Schema, path model.Path, given, was cty.Value) []finding {
	if !given.IsKnown() {
		return []finding{{path: path, forcing: catalog.Depends}}
	}
	var all []finding
	attributes := eval.AttributesOf(given)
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
