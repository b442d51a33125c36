package conform

import (
	"maps"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// Question is an object as it was and as it is to be, in the form that a provider's rules read.
type Question struct {
	variables map[string]cty.Value
}

// NewQuestion takes the arguments that are written, and the old object, which is null for a create.
func NewQuestion(schema *catalog.Schema, given map[string]cty.Value, before cty.Value) *Question {
	written := map[string]cty.Value{}
	for name := range schema.Fields {
		written[name] = cty.BoolVal(!IsUnset(given[name]) && !given[name].RawEquals(cty.EmptyTupleVal))
	}
	return &Question{map[string]cty.Value{
		"old": effective(schema, eval.AttributesOf(before), before, false), "new": effective(schema, given, before, true), "written": cty.ObjectVal(written),
	}}
}

// With gives the rules one more variable to read.
func (q *Question) With(name string, value cty.Value) *Question {
	q.variables[name] = value
	return q
}

// Ask works out a rule about the field at a dotted path.
func (q *Question) Ask(rule provider.Rule, path string) cty.Value {
	variables := maps.Clone(q.variables)
	variables["from"], variables["to"] = throughFirst(variables["old"], path), throughFirst(variables["new"], path)
	return rule.Value(variables)
}

// Holds works out the rule for a path, or for a block around it, whose answer is yes or no. It is cty.NilVal if there is no rule.
func Holds(rules map[string]provider.Rule, path string, question func() *Question) cty.Value {
	rule, at, found := provider.Nearest(rules, path)
	if !found {
		return cty.NilVal
	}
	return question().Ask(rule, at)
}

func throughFirst(value cty.Value, path string) cty.Value {
	for name := range strings.SplitSeq(path, ".") {
		if blocks := BlockList(value); len(blocks) > 0 {
			value = blocks[0]
		}
		value = model.Attribute(name).In(value)
	}
	return value
}

// effective is a block as its provider sees it: with its defaults, with what is computed as it was, and with zero for the rest.
func effective(schema *catalog.Schema, values map[string]cty.Value, before cty.Value, defaults bool) cty.Value {
	members := map[string]cty.Value{}
	for name, field := range schema.Fields {
		value, was := FirstSet(values[name], cty.EmptyTupleVal), model.Attribute(name).In(before)
		unset := IsUnset(values[name]) || field.Block != nil && model.IsBlank(value)
		switch {
		case unset && defaults && field.Default != cty.NilVal:
			value = field.Default
		case unset && field.Computed && !was.IsNull():
			value = was
		case unset && field.Block == nil:
			value = unsetValue(field.ValueType(), true)
		}
		// A provider is not told what cty knows of an unknown value, such as that the result of jsonencode is not empty.
		if value, _ = value.UnmarkDeep(); !value.IsKnown() {
			value = cty.UnknownVal(value.Type())
		}
		if text, _ := model.TextOf(value); !provider.IsDocument(text) && (field.Block == nil || term.Of(value) != nil) {
			value = term.Forget(value)
		}
		if field.Block != nil && value.IsKnown() {
			var blocks []cty.Value
			old := BlockList(was)
			for i, block := range BlockList(value) {
				if block.IsKnown() {
					block = effective(field.Block, eval.AttributesOf(block), append(old, model.Null)[min(i, len(old))], defaults)
				}
				blocks = append(blocks, block)
			}
			value = cty.TupleVal(blocks)
		}
		members[name] = value
	}
	return cty.ObjectVal(members)
}
