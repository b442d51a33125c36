package differential

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"slices"
	"testing"

	"planwalk/graph"
	"planwalk/graph/apply"
	"planwalk/loader"
	"planwalk/model"
)

func compareOrder(t *testing.T, r recording) {
	if !r.has("plan.json") || r.cycleInConfiguration(t) {
		compareCycleWithoutPlan(t, r)
		return
	}
	input := r.load(t, "plan.json")
	r.expectOrder(t, apply.Build(graph.Build(input.Config), input.Plan, input.State))
}

// compareCycleWithoutPlan expects a cycle in the configuration or, under -destroy, among the deletes.
func compareCycleWithoutPlan(t *testing.T, r recording) {
	input := r.load(t, "after")
	plan := &model.Plan{Source: model.FromPrediction, Prior: input.State, Destroy: slices.Contains(r.PlanArgs, "-destroy")}
	if plan.Destroy {
		for _, object := range input.State.Objects {
			plan.Changes = append(plan.Changes, &model.Change{Address: object.Address, Deposed: object.Deposed, Actions: model.Actions{model.Delete}})
		}
	}
	r.expectOrder(t, apply.Build(graph.Build(input.Config), plan, input.State))
}

// compareUnrefreshed orders the engine's actions as a prediction must: from the dependencies that were stored.
// It leaves out -destroy, whose refresh depends on actions that its plan does not show.
func compareUnrefreshed(t *testing.T, r recording) {
	if !r.has("state.json") || !r.has("order.json") || slices.Contains(r.PlanArgs, "-destroy") {
		return
	}
	input := r.load(t, "plan.json")
	plan := &model.Plan{Source: model.FromPrediction, Changes: input.Plan.Changes, Prior: &model.State{Raw: true}}
	movedTo := map[model.Instance]model.Instance{}
	for _, change := range plan.Changes {
		if change.MovedFrom != nil {
			movedTo[*change.MovedFrom] = change.Address
		}
	}
	for _, object := range input.State.Objects {
		moved := *object
		moved.Address = cmp.Or(movedTo[object.Address], object.Address)
		plan.Prior.Objects = append(plan.Prior.Objects, &moved)
	}
	r.expectOrder(t, apply.Build(graph.Build(input.Config), plan, nil))
}

func (r recording) expectOrder(t *testing.T, got *apply.Order) {
	if found := got.Diagnostics.HasErrors(); found || r.cycle() {
		if found != r.cycle() {
			t.Errorf("%s: planwalk finds %q, and the engine %q", r.dir, got.Diagnostics.Error(), r.Refusal)
		}
		return
	}
	var want order
	readJSON(t, r.path("order.json"), &want)
	have := orderOf(got)
	if lacks, excess := difference(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(have))); len(lacks)+len(excess) > 0 {
		t.Fatalf("%s: operations: lacks %q, has in excess %q", r.dir, lacks, excess)
	}
	// The operation with the fewest waits is the likeliest to be where a difference starts.
	for _, id := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(want))), func(a, b string) int { return len(want[a]) - len(want[b]) }) {
		if lacks, excess := difference(want[id], have[id]); len(lacks)+len(excess) > 0 {
			t.Fatalf("%s: %s: lacks waits for %q, has in excess %q", r.dir, id, lacks, excess)
		}
	}
}

// compareWithPartialInput takes away the state, and then the configuration too. The order may then differ,
// but only under a notice, and a plan that the engine accepts never has a cycle.
func compareWithPartialInput(t *testing.T, r recording) {
	if r.cycle() {
		return
	}
	var want order
	readJSON(t, r.path("order.json"), &want)
	plan, err := os.ReadFile(r.path("plan.json"))
	must(t, err)
	for _, dir := range []string{r.path("after"), ""} {
		input, err := loader.Load(t.Context(), loader.Request{Input: loader.Stdin, Stdin: bytes.NewReader(plan), ConfigDir: dir, Engine: r.Engine})
		must(t, err)
		got := apply.Build(graph.Build(input.Config), input.Plan, nil)
		exact := maps.EqualFunc(want, orderOf(got), slices.Equal)
		t.Logf("sketch %t, exact %t", input.Config.Sketch, exact)
		if got.Diagnostics.HasErrors() || !exact && len(got.Notices) == 0 {
			t.Errorf("%s, sketch %t: notices %q, %v", r.dir, input.Config.Sketch, got.Notices, got.Diagnostics)
		}
	}
}

// cycleInConfiguration reports whether a cycle stopped the engine before it planned any change.
func (r recording) cycleInConfiguration(t *testing.T) bool {
	if !r.cycle() {
		return false
	}
	plan, err := os.ReadFile(r.path("plan.json"))
	must(t, err)
	return len(plannedOperations(t, plan)) == 0
}

func orderOf(o *apply.Order) order {
	edges, names := map[string][]string{}, map[string]string{}
	for _, op := range o.Operations {
		edges[op.ID] = nil
		for _, wait := range op.WaitsFor {
			edges[op.ID] = append(edges[op.ID], wait.On.ID)
		}
		if ordered(string(op.Action)) {
			names[op.ID] = op.ID
		}
	}
	return closure(edges, func(node string) string { return names[node] })
}

func difference(want, have []string) (lacks, excess []string) {
	without := func(all, some []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(some, id) })
	}
	return without(want, have), without(have, want)
}
