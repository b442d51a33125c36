package provider

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"planwalk/model"
	"planwalk/provider/catalog"
)

func TestEveryRuleIsAboutARealArgument(t *testing.T) {
	for name, known := range types() {
		schema := cmp.Or(catalog.Builtin().Schema(model.Managed, name), catalog.Builtin().Schema(model.Data, name))
		if schema == nil || known.Seconds != nil && len(known.Seconds) != 3 {
			t.Errorf("%s is not in the catalog, or has %d durations", name, len(known.Seconds))
			continue
		}
		arguments := slices.Concat(slices.Collect(maps.Keys(known.Defaults)), slices.Collect(maps.Keys(known.Spelling)), known.OneSwitch, known.KeepsUnwritten,
			[]string{known.TakesNulls, known.ForcesUnlessEmpty, known.IDFrom, known.AllKnownGiven, known.BecomesBuiltin})
		for _, argument := range arguments {
			if top, _, _ := strings.Cut(argument, "."); top != "" && schema.Fields[top] == nil {
				t.Errorf("%s has no %s", name, top)
			}
		}
		for _, spelling := range known.Spelling {
			if normalForms[spelling] == nil {
				t.Errorf("%s: there is no spelling %q", name, spelling)
			}
		}
	}
}

func fieldAt(schema *catalog.Schema, path string) *catalog.Field {
	name, rest, nested := strings.Cut(path, ".")
	if field := schema.Fields[name]; field == nil || !nested || field.Block == nil {
		return field
	}
	return fieldAt(schema.Fields[name].Block, rest)
}

func TestRulesAndConditionalFieldsAreAboutRealFields(t *testing.T) {
	for _, name := range slices.Concat(TypesWithRules(), slices.Collect(maps.Keys(types()))) {
		paths := slices.Clone(Facts(name).Conditional)
		for _, rules := range RulesOf(name).ByKind() {
			paths = slices.AppendSeq(paths, maps.Keys(*rules))
		}
		for _, path := range paths {
			if fieldAt(catalog.Builtin().Schema(model.Managed, name), path) == nil {
				t.Errorf("%s has no %s", name, path)
			}
		}
	}
}

func TestLessonsRefineOnlyTheirOwnPublishersType(t *testing.T) {
	schema := catalog.Builtin().Schema(model.Managed, "aws_lambda_function")
	if got := Refined("aws_lambda_function", schema).Fields["package_type"].Default; got.IsNull() || got.AsString() != "Zip" {
		t.Errorf("got the default %#v", got)
	}
	namesake := &catalog.Schema{Fields: schema.Fields, Foreign: true}
	if Refined("aws_lambda_function", namesake) != namesake {
		t.Error("another publisher's type was refined")
	}
}

func BenchmarkFirstLookUp(b *testing.B) {
	for b.Loop() {
		observations.Clear()
		rules.Clear()
		ObservationsOf("aws_instance")
		RulesOf("aws_instance")
	}
}
