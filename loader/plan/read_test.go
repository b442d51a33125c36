package plan

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/loader/rawjson"
	"planwalk/loader/state"
	"planwalk/model"
)

func readPlanJSON(t *testing.T, text string) (*model.Plan, *Outline) {
	t.Helper()
	pool, d := rawjson.NewPool(), rawjson.NewDecoder([]byte(text))
	reader := NewReader(pool, state.NewReader(pool))
	if err := rawjson.Members(d, func(name string) error { return reader.ReadMember(name, d) }); err != nil {
		t.Fatal(err)
	}
	plan, outline, err := reader.Finish(true)
	if err != nil {
		t.Fatal(err)
	}
	return plan, outline
}

func TestAChangeKeepsItsMoveReasonAndMasks(t *testing.T) {
	plan, _ := readPlanJSON(t, `{"resource_changes":[{"address":"a_b.new","previous_address":"a_b.old","action_reason":"replace_because_cannot_update",
		"change":{"actions":["delete","create"],"before":{"pw":"one"},"after":{"pw":"two"},"after_unknown":{"id":true},
		"before_sensitive":{"pw":true},"after_sensitive":{"pw":true},"replace_paths":[["disk",0,"size"]]}}]}`)
	change := plan.Changes[0]
	if change.MovedFrom.String() != "a_b.old" || change.Reason != "replace_because_cannot_update" || change.ReplacePaths[0].String() != "disk[0].size" {
		t.Errorf("got %+v", change)
	}
	if got := display.Value(change.After.Get()); got != "{ id = (known after apply), pw = (sensitive) }" || !slices.Equal(plan.Secrets, []string{"one", "two"}) {
		t.Errorf("got %s with the secrets %q", got, plan.Secrets)
	}
}

func TestWhatAPlanLacksIsAGap(t *testing.T) {
	for text, want := range map[string]model.GapKind{
		`{"errored":true}`:   model.GapFailed,
		`{"complete":false}`: model.GapPartial,
		`{"deferred_changes":[{"resource_change":{"address":"a.b","change":{"actions":["create"]}}}]}`: model.GapPartial,
		`{"resource_changes":[{"address":"a.b","change":{"actions":["melt"]}}]}`:                       model.GapUnsupported,
		`{"newer_changes":[{"actions":["delete"]}]}`:                                                   model.GapUnsupported,
	} {
		if plan, _ := readPlanJSON(t, text); len(plan.Gaps) != 1 || plan.Gaps[0].Kind != want || plan.Gaps[0].Hides != model.AnyVerb {
			t.Errorf("%s: got %+v", text, plan.Gaps)
		}
	}
	if plan, _ := readPlanJSON(t, `{"complete":true,"newer_changes":[]}`); len(plan.Gaps) > 0 {
		t.Errorf("a whole plan has %+v", plan.Gaps)
	}
}

func TestOnlyADeleteWithNoReasonShowsADestroy(t *testing.T) {
	for reason, want := range map[string]bool{"": true, "delete_because_no_resource_config": false} {
		plan, _ := readPlanJSON(t, `{"resource_changes":[{"address":"a.b","action_reason":"`+reason+`","change":{"actions":["delete"]}}]}`)
		if plan.Destroy != want {
			t.Errorf("%q: got %v", reason, plan.Destroy)
		}
	}
}

func TestWrittenHCLIsHeldAgainstTheSketch(t *testing.T) {
	plan, outline := readPlanJSON(t, `{"configuration":{"root_module":{"variables":{"n":{"default":1},"m":{}},"resources":[{"address":"a_b.c","provider_config_key":"a",
		"count_expression":{"references":["var.n"]},"expressions":{"name":{"constant_value":"x"},"disk":[{"size":{"constant_value":1}}]}}]}}}`)
	sketch := outline.Sketch(plan, model.Terraform)
	const planned = "resource \"a_b\" \"c\" {\n count = var.n\n name = \"x\"\n disk { size = 1 }\n}\n"
	for _, c := range []struct{ from, to, want string }{
		{"", "", ""},
		{`"x"`, `"y"`, "a_b.c.name (main.tf:3) differs"},
		{"var.n", "var.m", "a_b.c.count (main.tf:2) differs"},
		{"size = 1", "size = 2", "a_b.c.disk.size (main.tf:4) differs"},
		{`"c"`, `"d"`, "a_b.c is only in the plan; a_b.d (main.tf:1) is not in the plan"},
	} {
		written, err := config.Load(files.New(fstest.MapFS{"main.tf": {Data: []byte(strings.Replace(planned, c.from, c.to, 1))}}, ".", "/"), model.Terraform, config.Surroundings{})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(Mismatches(written, sketch), "; "); got != c.want {
			t.Errorf("with %s: got %q, want %q", c.to, got, c.want)
		}
		if got := Declares(written, sketch, plan); got != (c.to != `"d"`) {
			t.Errorf("with %s: Declares gives %v", c.to, got)
		}
	}
}
