package inputs_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/inspect/inputs"
	"planwalk/loader"
	"planwalk/model"
)

func inputNamed(t *testing.T, a *analysis.Analysis, module model.Module, name string) *inputs.Input {
	t.Helper()
	all := inputs.Describe(a.Stack, module).Inputs
	at := slices.IndexFunc(all, func(input *inputs.Input) bool { return input.Name == name })
	if at < 0 {
		t.Fatalf("there is no input %s", name)
	}
	return all[at]
}

func sketchInput(input *inputs.Input) string {
	facts := append([]string{input.Spelled(40) + " from " + input.Origin}, input.Flags()...)
	for _, block := range input.Switches {
		facts = append(facts, "switches "+block.Address+": "+block.State())
	}
	for _, use := range input.Unswitched() {
		facts = append(facts, fmt.Sprint(use.Address, use.Arguments))
	}
	return strings.Join(append(facts, input.Outputs...), "; ")
}

func TestInputsSayWhatTheyControl(t *testing.T) {
	a := analysistest.OpenRequest(t, loader.Request{Input: "testdata/inputs", Environ: []string{"TF_VAR_名前=x"}}, analysis.Options{})
	for name, want := range map[string]string{
		"create":       "true from default; switches terraform_data.disk: 2 instances; switches terraform_data.node: 2 instances",
		"queues":       `["orders"] from default; switches module.queue: 1 instance; module.queue.terraform_data.shard[]`,
		"tags":         `{ team = "shop" } from terraform.tfvars:2; conflict; terraform_data.disk[]; terraform_data.node[input]`,
		"password":     "(sensitive) from default; sensitive; terraform_data.disk[]; terraform_data.node[triggers_replace]; password",
		"名前":           `"x" from TF_VAR_名前; required; terraform_data.disk[]; terraform_data.node[input]`,
		"forgotten":    "1 from default; unused",
		"only_checked": "true from default",
	} {
		if got := sketchInput(inputNamed(t, a, model.Root, name)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestInputsOpenNestedObjects(t *testing.T) {
	input := inputNamed(t, analysistest.OpenRequest(t, loader.Request{Input: "testdata/inputs"}, analysis.Options{}), model.Root, "writeConnectionSecretToRef")
	var got []string
	for _, field := range input.Nested() {
		row := strings.TrimPrefix(field.Path, input.Name) + " " + field.Outline
		if !field.Required {
			row += " or " + display.Value(field.Default)
		}
		if field.Value != cty.NilVal {
			row += " = " + display.Value(field.Value)
		}
		got = append(got, row)
	}
	want := []string{".keys list(object) or [] = []", ".keys[*].path string", `.name string = "db"`, `.namespace string or "default" = "default"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestInputsOfAChildModule(t *testing.T) {
	a := analysistest.OpenRequest(t, loader.Request{Input: "testdata/inputs", Variables: []loader.VariableFlag{{Text: `queues=["a","b"]`}}}, analysis.Options{})
	module, err := inputs.FindModule(a.Stack, `module.queue["b"]`)
	if err != nil {
		t.Fatal(err)
	}
	if got := sketchInput(inputNamed(t, a, module, "name")); !strings.HasPrefix(got, `"b" from main.tf:`) {
		t.Errorf("name: %s", got)
	}
	if got := sketchInput(inputNamed(t, a, module, "shards")); !strings.HasSuffix(got, "shard: 3 instances") {
		t.Errorf("shards counts the instances of other modules: %s", got)
	}
	if first, _ := inputs.FindModule(a.Stack, "queue"); first.String() != `module.queue["a"]` {
		t.Errorf("queue is %s", first)
	}
	for _, wrong := range []string{"que", `queue["c"]`, "[["} {
		if _, err := inputs.FindModule(a.Stack, wrong); err == nil {
			t.Errorf("%s was found", wrong)
		}
	}
}

func TestInputOriginIsThePlanWhereTheFilesDisagree(t *testing.T) {
	dir := filepath.Join("../..", "testdata", "cases", "template-dir")
	for folder, want := range map[string]string{"after": "terraform.tfvars:1", "before": "the plan"} {
		a := analysistest.OpenRequest(t, loader.Request{Input: filepath.Join(dir, "plan.json"), ConfigDir: filepath.Join(dir, folder)}, analysis.Options{})
		if input := inputNamed(t, a, model.Root, "replicas"); input.Origin != want || input.Spelled(9) != "5" {
			t.Errorf("with %s: %s", folder, sketchInput(input))
		}
	}
}

func TestConflictNotesAreRead(t *testing.T) {
	all := map[string]*inputs.Input{"name": {}, "type": {}, "name_prefix": {}}
	for description, want := range map[string]string{
		"Conflicts with `a` and `b`. See `c`":          "a b",
		"conflicts with name":                          "name",
		"Mutually exclusive with the name_prefix type": "name_prefix",
		"Cannot be used with var.type.":                "type",
		"Avoids conflicts with any other name":         "",
		"Does not conflict with `name`":                "",
	} {
		if got := strings.Join(inputs.ConflictingNames(description, all), " "); got != want {
			t.Errorf("%q: got %q, want %q", description, got, want)
		}
	}
}

func TestTypedValuesAreReadAsTheyAreOffered(t *testing.T) {
	a := analysistest.OpenRequest(t, loader.Request{Input: "testdata/inputs"}, analysis.Options{})
	for _, test := range [][3]string{
		{"名前", "two words", `"two words"`}, {"名前", `"null"`, `"null"`}, {"名前", `"a\nb"`, `"a\nb"`}, {"名前", "${x}", `"$${x}"`},
		{"tags", `{ a = [1] }`, `{ a = [1] }`}, {"size", "3", "3"}, {"queues", `["x"]`, `["x"]`}, {"create", "false", "false"},
	} {
		value, err := inputNamed(t, a, model.Root, test[0]).Parse(test[1])
		if err != nil {
			t.Fatal(err)
		}
		supposed, err := a.WhatIf(analysis.Edit{}.With(value))
		if err != nil {
			t.Fatal(err)
		}
		if input := inputNamed(t, supposed, model.Root, test[0]); input.Spelled(40) != test[2] || input.Editable() != test[1] || !input.Supposed() {
			t.Errorf("%q gave %s, offered again as %q", test[1], sketchInput(input), input.Editable())
		}
	}
}

func TestAnUneditedPredictionAddsNothingToItsPlan(t *testing.T) {
	plans, _ := filepath.Glob("../../testdata/cases/*/plan.json")
	if len(plans) == 0 {
		t.Fatal("no cases")
	}
	for _, plan := range plans {
		opened := analysistest.OpenRequest(t, loader.Request{Input: plan, ConfigDir: filepath.Join(filepath.Dir(plan), "after")}, analysis.Options{})
		again, err := opened.Reload(t.Context())
		if err == nil {
			again, err = again.WhatIf(opened.Premise())
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, difference := range changes.Differences(again, opened) {
			t.Errorf("%s: %s differs", plan, difference.Change().Label())
		}
	}
}
