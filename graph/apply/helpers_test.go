package apply

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/graph"
	"planwalk/loader"
	"planwalk/loader/applylog"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

func casePath(name, file string) string { return filepath.Join("../../testdata/cases", name, file) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func recorded(t *testing.T, name string) *Order {
	request := loader.Request{Input: casePath(name, "plan.json"), ConfigDir: casePath(name, "after")}
	if _, err := os.Stat(casePath(name, "state.json")); err == nil {
		request.StateFile = casePath(name, "state.json")
	}
	input := must(loader.Load(t.Context(), request))
	return Build(graph.Build(input.Config), input.Plan, input.State)
}

func recordedLog(name string) *applylog.Log {
	return must(applylog.Load(casePath(name, "apply.jsonl")))
}

func textLog(text string) *applylog.Log {
	return must(applylog.Read("apply.log", strings.NewReader(text)))
}

func configured(text string) *graph.Graph {
	return graph.Build(must(config.Load(files.New(fstest.MapFS{"main.tf": {Data: []byte(text)}}, ".", "/project"), model.Terraform, config.Surroundings{})))
}

// planned takes lines of "ACTIONS ADDRESS DEPENDENCY...". All but a plain create have an object in the prior state.
func planned(lines ...string) *model.Plan {
	plan := &model.Plan{Source: model.FromPlan, Prior: &model.State{Raw: true}}
	for _, line := range lines {
		fields := strings.Fields(line)
		change := &model.Change{Address: must(model.ParseInstance(fields[1]))}
		for action := range strings.SplitSeq(fields[0], ",") {
			change.Actions = append(change.Actions, model.Action(action))
		}
		plan.Changes = append(plan.Changes, change)
		if !change.Actions.Is(model.Create) {
			object := &model.Object{Address: change.Address}
			for _, dependency := range fields[2:] {
				object.Dependencies = append(object.Dependencies, must(model.ParseInstance(dependency)).Resource)
			}
			plan.Prior.Objects = append(plan.Prior.Objects, object)
		}
	}
	return plan
}

func (o *Order) named(id string) *Operation { return must(o.find(id)) }

func (o *Order) blockers(id string) string {
	var lines []string
	for _, wait := range o.named(id).Blockers() {
		lines = append(lines, wait.On.ID+": "+wait.Why())
	}
	return strings.Join(lines, "\n")
}

func ids(operations []*Operation) string {
	var names []string
	for _, op := range operations {
		names = append(names, op.ID)
	}
	return strings.Join(names, ", ")
}
