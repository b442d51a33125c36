package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// This file makes the instances of a block whose count or for_each turns on a token. Those whose keys are known are made one by one,
// each with the condition under which it exists. Otherwise one instance, under model.AnyKey, stands for them all.
//
//	count    = ⟨prod⟩ ? 1 : 0       instance [0], where ⟨prod⟩ holds
//	for_each = toset(⟨subnets⟩)     instance [*], in which each.key is a token

// fillFromTerms reports false if no token decides the instances.
func (e *Expansion) fillFromTerms(argument string) bool {
	value, marks := e.Value.Unmark()
	isToken := term.Of(value) != nil
	if e.ForEach != nil && len(marks) > 0 && !isToken || !isToken && !term.HasTokenKeys(value) {
		return false
	}
	loop := fmt.Sprintf("a block %d modules deep", len(e.In.Address.Lineage()))
	var entries []term.Entry
	switch {
	case e.ForEach != nil:
		shape, all, _ := term.Entries(value, loop)
		for _, one := range all {
			if shape != term.Map && shape != term.Shapeless { // Only a set can be meant, in which the value is the key.
				one.Key, _ = Converted(one.Value, cty.String).Unmark()
			}
			if entries = append(entries, one); !one.Key.IsKnown() || one.Key.IsNull() || one.Key.Type() != cty.String {
				return false
			}
		}
	case e.Count != nil:
		entries = countedEntries(value, loop)
	default:
		entries = []term.Entry{{Key: model.Null, Value: cty.DynamicVal, When: term.If(value, cty.True, cty.False), Over: model.Null}}
	}
	if e.Entries = append([]term.Entry{}, entries...); !e.admits(int64(len(entries))) {
		return true
	}
	if slices.ContainsFunc(entries, func(one term.Entry) bool { return !one.IsNamed() }) {
		e.Unknown = argument + " is not known: it comes " + term.Origin(term.Outline(value))
		entries = []term.Entry{anyOf(entries, loop)}
	}
	for _, one := range entries {
		key, _ := model.KeyOf(one.Key)
		if !one.IsNamed() {
			key = model.AnyKey
		}
		if e.add(key, one.Value); !one.IsPlain() || key == model.AnyKey {
			e.Scope(key).entry = &one
		}
	}
	return true
}

// countedEntries has an entry for each index that some case of a choice reaches, or else one for them all.
func countedEntries(count cty.Value, loop string) []term.Entry {
	var indexes func(number []cty.Value) cty.Value
	indexes = func(number []cty.Value) cty.Value {
		if lifted, ok := term.Lift(number, indexes); ok {
			return lifted
		}
		key, _ := model.KeyOf(Converted(number[0], cty.Number))
		length, known := key.Index()
		if !known || length < 0 || length > maxFixedLength {
			return term.Applied("range", cty.DynamicPseudoType, term.NotNull, number[0])
		}
		return cty.TupleVal(slices.Repeat([]cty.Value{cty.True}, length))
	}
	_, entries, _ := term.Entries(cmp.Or(indexes([]cty.Value{count}), count), loop)
	return entries
}

// anyOf is one entry that stands for several. It is a choice by key, so that each is compared with the one that had its key.
func anyOf(entries []term.Entry, loop string) term.Entry {
	if len(entries) == 1 {
		return entries[0]
	}
	which := term.Term{Source: term.Iteration, Name: loop, Bound: true}.Value()
	keys, values := map[string]cty.Value{}, map[string]cty.Value{}
	for _, e := range entries {
		keys[textOf(e.Key)], values[textOf(e.Key)] = e.Key, e.Value
	}
	return term.Entry{
		Key: term.Choose(which, keys, cty.NilVal), Value: term.Choose(which, values, cty.NilVal),
		When: cty.True, Over: term.Outline(term.Collect(term.Map, entries)),
	}
}

// collectTerms is collect for the objects of such instances.
func (e *Expansion) collectTerms(objects []cty.Value) cty.Value {
	e.values = map[model.Key]cty.Value{}
	entries := make([]term.Entry, len(objects))
	for i, key := range e.Keys {
		e.values[key], entries[i] = objects[i], term.Single(key.Value(), objects[i])
		if own := e.Scope(key).entry; own != nil {
			entries[i].Key, entries[i].When, entries[i].Over = own.Key, own.When, own.Over
		}
	}
	switch {
	case e.Count != nil:
		return term.Collect(term.Indexed, entries)
	case e.ForEach != nil:
		return term.Collect(term.Map, entries)
	case len(entries) == 0:
		return model.Null
	}
	return term.If(entries[0].When, objects[0], model.Null)
}
