package plantext

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// entry is one resource of the text.
type entry struct {
	heading
	section section
	// values is nil if the text has the heading alone.
	values *term
}

// action is one action block of the text.
type action struct {
	model.Invocation
	values *term
}

func (a action) finish() model.Invocation {
	a.Arguments = model.Later(func() cty.Value {
		return model.Path{model.StringKey("config"), model.IntKey(0)}.In(reading{side: after}.term(a.values))
	})
	return a.Invocation
}

func (e *entry) schema() *catalog.Schema {
	return catalog.Builtin().Schema(e.change.Address.Mode, e.change.Address.Type)
}

// finish gives the change, whose values are built when they are first asked for.
func (e *entry) finish() *model.Change {
	change := e.change
	if e.values == nil {
		if e.values = (&term{kind: mapping}); change.Actions.Replaces() {
			change.Doubt = "the text does not show whether the new object comes first"
		}
	}
	if !change.Actions.Is(model.Create) && !change.Actions.Is(model.Read) {
		change.Before = model.Later(func() cty.Value { return e.value(before) })
	}
	if !change.Actions.Is(model.Delete) && !change.Actions.Is(model.Forget) {
		change.After = model.Later(func() cty.Value { return e.value(after) })
	}
	if change.Actions.Replaces() {
		change.ReplacePaths = slices.CompactFunc(forcing(e.values, nil, e.schema), slices.Equal)
	}
	// The text marks nothing in the built-in type, of which only this argument can force a replacement.
	triggers := slices.ContainsFunc(e.values.items, func(it *item) bool { return it.name == "triggers_replace" && it.sign != ' ' })
	if change.Address.Type == provider.Builtin && change.Reason == model.ReplaceCannotUpdate && triggers {
		change.ReplacePaths = []model.Path{model.Attribute("triggers_replace")}
	}
	return &change
}

var input, output = model.Attribute("input"), model.Attribute("output")

func (e *entry) value(on side) cty.Value {
	value := reading{side: on, schema: e.schema(), masked: e.values.has((*term).isMasked)}.term(e.values)
	if repeated := output.In(value); e.change.Address.Type != provider.Builtin || !repeated.IsKnown() || repeated.IsNull() {
		return value
	}
	// The built-in type's output repeats its input with the secrets in clear, even those that the text hides as unchanged.
	attributes := value.AsValueMap()
	if attributes["output"] = input.In(value); attributes["output"].IsNull() {
		attributes["output"] = notShown(false)
	}
	return cty.ObjectVal(attributes)
}

// secrets lists what the text gives away of the values that it calls sensitive.
func (e *entry) secrets() []string {
	if e.change.Address.Type != provider.Builtin || !e.values.has(func(t *term) bool { return t.kind == sensitive }) {
		return nil
	}
	value := reading{side: before}.term(e.values)
	return echoed(input.In(value), output.In(value))
}

func echoed(hidden, repeated cty.Value) (texts []string) {
	if hidden.IsMarked() && !abridged.IsNotShown(repeated) {
		return secret.InOutput(repeated)
	}
	for key, element := range model.Elements(hidden) {
		if !hidden.IsMarked() {
			texts = append(texts, echoed(element, model.Path{key}.In(repeated))...)
		}
	}
	return texts
}

// has reports whether the term, or any within it, passes the test.
func (t *term) has(test func(*term) bool) bool {
	return t != nil && (test(t) || slices.ContainsFunc(t.items, func(it *item) bool { return it.first.has(test) || it.second.has(test) }))
}

func (t *term) isMasked() bool {
	return abridged.IsMasked(t.text) || slices.ContainsFunc(t.items, func(it *item) bool { return abridged.IsMasked(it.name) }) ||
		slices.ContainsFunc(t.lines, func(line heredocLine) bool { return abridged.IsMasked(line.text) })
}

func outputOf(it *item) *model.OutputChange {
	change := &model.OutputChange{Name: it.name, Actions: signs[string(it.sign)]}
	if before.has(it.sign) {
		change.Before = model.Later(func() cty.Value { return reading{side: before}.item(it) })
	}
	if after.has(it.sign) {
		change.After = model.Later(func() cty.Value { return reading{side: after}.item(it) })
	}
	return change
}
