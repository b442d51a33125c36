package predict

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// witness says whether a recorded case bears on a rule, and if so whether it agrees.
type witness func(c recording.Case, path string, answer cty.Value) (bears, agrees bool)

func changes(c recording.Case, path string) bool {
	return !reflect.DeepEqual(c.Before.At(path), c.After.At(path)) && !conform.SameLaxly(recording.Value(c.After.At(path)), recording.Value(c.Prior.At(path)), false)
}

func isUnedited(c recording.Case, path string) bool {
	return len(c.Set) == 0 && !c.Derived && c.Config.At(path) == nil
}

// holds reports whether what is known of a value is as stored.
func holds(value, stored cty.Value) bool {
	if !model.HasElements(value) || !model.HasElements(stored) || value.LengthInt() == 0 {
		return !value.IsKnown() || conform.SameLaxly(value, stored, false)
	}
	for key, element := range model.Elements(value) {
		inStored := func(other cty.Value) bool { return holds(element, other) }
		if model.IsMapping(value.Type()) && !inStored(model.Path{key}.In(stored)) || model.IsSequence(value.Type()) && !slices.ContainsFunc(conform.BlockList(stored), inStored) {
			return false
		}
	}
	return model.IsMapping(value.Type()) || value.LengthInt() == stored.LengthInt()
}

var witnesses = map[string]witness{
	"replaces": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		agrees := (c.Plan == recording.Replace) == (answer == cty.True)
		return changes(c, path) && c.Plan != recording.NoOp && (agrees || len(c.Set) == 1), agrees
	},
	"ignores": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		return changes(c, path) && len(c.Set) == 1 && answer == cty.True && (c.Set[path] != nil || c.Plan == recording.NoOp), c.Plan == recording.NoOp
	},
	"fills": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		return isUnedited(c, path) && c.Applied, holds(answer, recording.Value(c.State.At(path)))
	},
	"may_fill": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		return c.Applied && len(c.Set) == 1 && c.Before.At(path) == nil && c.After.At(path) != nil && answer == cty.False, c.Plan != recording.NoOp
	},
	"drifts": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		return isUnedited(c, path) && c.Applied, slices.Contains(c.Drifted, path) == (answer == cty.True)
	},
	"plans": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		return isUnedited(c, path), holds(answer, recording.Value(c.Planned[path]))
	},
	"recomputes": func(c recording.Case, path string, answer cty.Value) (bool, bool) {
		return c.Plan == recording.Update && len(c.Set) == 1, slices.Contains(c.Recomputed, path) == (answer == cty.True)
	},
	"plain_json": func(c recording.Case, path string, _ cty.Value) (bool, bool) {
		text, _ := c.Set[path].(string)
		return strings.Contains(text, `"extra"`), c.Plan != recording.NoOp
	},
}

// TestEveryRuleHasARecording wants, for each rule in provider/rules, a recorded plan or state that shows it and none that gainsays it.
func TestEveryRuleHasARecording(t *testing.T) {
	objects, err := recordings()
	if err != nil {
		t.Fatal(err)
	}
	for _, typeName := range provider.TypesWithRules() {
		schema := provider.Refined(typeName, catalog.Builtin().Schema(model.Managed, typeName))
		for kind, rules := range provider.RulesOf(typeName).ByKind() {
			for path, rule := range *rules {
				shown := false
				for c := range casesOf(objects, typeName) {
					touches := slices.ContainsFunc(slices.Collect(maps.Keys(c.Set)), func(set string) bool { return strings.HasPrefix(set+".", path+".") })
					if !touches && (len(c.Set) > 0 || c.Derived) && (kind != "recomputes" || c.Derived) {
						continue
					}
					answer := questionOf(schema, c).Ask(rule, path)
					if bears, agrees := witnesses[kind](c, path, answer); answer.IsKnown() && bears {
						if shown = true; !agrees {
							t.Errorf("%s.%s: %s %s gives %#v, but %.200v is %s and the state has %.200v", typeName, c.Name, kind, path, answer, c.Set, c.Plan, c.Prior.At(path))
							break
						}
					}
				}
				if !shown {
					t.Errorf("%s: no recording shows %s %s", typeName, kind, path)
				}
			}
		}
	}
}

func casesOf(objects []*recording.Object, typeName string) func(func(recording.Case) bool) {
	return func(yield func(recording.Case) bool) {
		for _, object := range objects {
			if object.Type != typeName {
				continue
			}
			for c := range object.Cases() {
				if !yield(c) {
					return
				}
			}
		}
	}
}

func questionOf(schema *catalog.Schema, c recording.Case) *conform.Question {
	given, before := eval.AttributesOf(recording.Value(c.After)), recording.Value(c.Prior)
	conform.To(schema, given)
	var changed []cty.Value
	for path := range c.Set {
		name, _, _ := strings.Cut(path, ".")
		changed = append(changed, cty.StringVal(name))
	}
	if len(c.Set) == 0 {
		before = cty.DynamicVal
	}
	return conform.NewQuestion(schema, given, before).With("declared", cty.EmptyTupleVal).With("changed", cty.TupleVal(changed))
}
