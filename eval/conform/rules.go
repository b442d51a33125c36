package conform

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// This file applies the rules of single types, which package provider holds, to values.

func FirstSet(values ...cty.Value) cty.Value {
	return values[slices.IndexFunc(values, func(value cty.Value) bool { return !IsUnset(value) })]
}

// Normalise rewrites arguments as their provider does before it compares them.
func Normalise(known *provider.Type, schema *catalog.Schema, values map[string]cty.Value) {
	on := cty.True
	for _, name := range slices.Backward(known.OneSwitch) {
		on = FirstSet(values[name], on)
	}
	for _, name := range known.OneSwitch {
		values[name] = on
	}
	for name, fallback := range known.Defaults {
		editArgument(schema, values, name, func(value cty.Value) cty.Value { return FirstSet(value, cty.StringVal(fallback)) })
	}
	for name, spelling := range known.Spelling {
		editArgument(schema, values, name, func(value cty.Value) cty.Value {
			if text, ok := model.TextOf(eval.Converted(FirstSet(value, cty.DynamicVal), cty.String)); ok && !term.InText(text) {
				return cty.StringVal(spelling.Apply(text)).WithSameMarks(value)
			}
			return value
		})
	}
}

// editArgument rewrites an argument, or for a name such as "ingress.protocol" the argument in each of those blocks.
func editArgument(schema *catalog.Schema, values map[string]cty.Value, name string, edit func(cty.Value) cty.Value) {
	block, inner, nested := strings.Cut(name, ".")
	if !nested {
		if edited := edit(values[name]); edited != cty.NilVal {
			values[name] = edited
		}
	} else if !IsUnset(values[block]) && (schema == nil || schema.Fields[block] != nil) {
		values[block] = EachBlock(catalog.List, values[block], func(_ model.Key, one map[string]cty.Value) { editArgument(nil, one, inner, edit) })
	}
}

// ForcingFor settles, from the two values, whether a change of a top-level argument forces replacement.
func ForcingFor(resourceType, name string, given, was cty.Value) (catalog.Forcing, bool) {
	switch known := provider.Facts(resourceType); {
	case !given.IsWhollyKnown() || !was.IsWhollyKnown() || term.Of(given) != nil || term.Of(was) != nil:
	case name == known.TakesNulls:
		return catalog.InPlace, onlyAddsNulls(given, was)
	case name == known.ForcesUnlessEmpty:
		return catalog.Forces, (!model.IsBlank(given) || !model.IsBlank(was)) && !model.Same(given, was)
	case resourceType == provider.Builtin:
		return catalog.InPlace, given.IsNull() && was.IsNull()
	}
	return catalog.Unprobed, false
}

func onlyAddsNulls(given, was cty.Value) bool {
	now := eval.AttributesOf(given)
	for key, old := range eval.AttributesOf(was) {
		if value, kept := now[key]; !kept || !model.Same(value, old) {
			return false
		}
		delete(now, key)
	}
	for _, added := range now {
		if !added.IsNull() {
			return false
		}
	}
	return true
}

// Translated is an object after a move from one type to another. It reports false if only its provider can tell.
func Translated(object cty.Value, from, to string) (cty.Value, bool) {
	triggers := provider.Facts(from).BecomesBuiltin
	if triggers == "" || to != provider.Builtin {
		return object, from == to
	}
	return BareData(model.Attribute("id").In(object), model.Attribute(triggers).In(object)), true
}

// BareData is a terraform_data with no input, as a move or an import leaves it.
func BareData(id, triggers cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"id": id, "input": model.Null, "output": model.Null, "triggers_replace": triggers})
}

// Fill gives a value to the field at a dotted path, wherever it is not written. An unknown value fills nothing.
func Fill(schema *catalog.Schema, values map[string]cty.Value, path string, value cty.Value) {
	name, rest, nested := strings.Cut(path, ".")
	switch field := schema.Fields[name]; {
	case field == nil || !value.IsKnown():
	case nested && field.Block != nil && !IsUnset(values[name]):
		values[name] = EachBlock(field.Nesting, values[name], func(_ model.Key, block map[string]cty.Value) { Fill(field.Block, block, rest, value) })
	case nested:
	case field.Block == nil && IsUnset(values[name]):
		values[name] = eval.Converted(value, field.Type)
	case field.Block != nil && (IsUnset(values[name]) || model.IsBlank(values[name])):
		values[name] = value
	}
}

// Planned gives a value that was worked out from arguments the type of its field, and keeps it secret if any of them is.
func Planned(value cty.Value, field *catalog.Field, from map[string]cty.Value) cty.Value {
	value = eval.Converted(value, field.Type)
	if cty.ObjectVal(from).HasMarkDeep(model.Sensitive) {
		return value.Mark(model.Sensitive)
	}
	return value
}
