package differential

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"planwalk/graph"
	"planwalk/graph/apply"
	"planwalk/loader"
)

// comparisons all run on each recording.
var comparisons = []struct {
	name    string
	compare func(*testing.T, recording)
}{
	{"order", compareOrder},
}

func compareAll(t *testing.T, r recording) {
	if r.Refusal != "" && !r.cycle() {
		t.Skipf("%s refuses it: %s", r.Engine, r.Refusal)
	}
	for _, comparison := range comparisons {
		t.Run(comparison.name, func(t *testing.T) { comparison.compare(t, r) })
	}
}

func TestSeeds(t *testing.T) {
	first := setting(t, "PLANWALK_FIRST_SEED", 0)
	for i := range setting(t, "PLANWALK_SEEDS", 40) {
		t.Run(strconv.Itoa(first+i), func(t *testing.T) {
			t.Parallel()
			compareAll(t, record(t, first+i))
		})
	}
}

func setting(t *testing.T, name string, fallback int) int {
	if os.Getenv(name) == "" {
		return fallback
	}
	value, err := strconv.Atoi(os.Getenv(name))
	must(t, err)
	return value
}

// TestRecordedCases needs no engine. The cases beside it each hold one rule that a seed brought to light.
func TestRecordedCases(t *testing.T) {
	for _, pattern := range []string{"testdata/*/case.json", "../../testdata/cases/*/order.json"} {
		names, err := filepath.Glob(pattern)
		must(t, err)
		if len(names) == 0 {
			t.Errorf("no case at %s", pattern)
		}
		for _, name := range names {
			dir := filepath.Dir(name)
			t.Run(filepath.Base(dir), func(t *testing.T) { compareAll(t, open(t, dir)) })
		}
	}
}

// load reads the plan or the folder named input, with the configuration and state that go with it.
func (r recording) load(t *testing.T, input string) *loader.Input {
	request := loader.Request{Input: r.path(input), Engine: r.Engine}
	if input != "after" {
		request.ConfigDir = r.path("after")
	}
	if r.has("state.json") {
		request.StateFile = r.path("state.json")
	}
	loaded, err := loader.Load(t.Context(), request)
	must(t, err)
	return loaded
}

func compareOrder(t *testing.T, r recording) {
	if !r.has("plan.json") || r.cycleInConfiguration(t) {
		if len(graph.Build(r.load(t, "after").Config).Cycles()) == 0 {
			t.Errorf("%s: no cycle in the configuration, but %s", r.dir, r.Refusal)
		}
		return
	}
	input := r.load(t, "plan.json")
	got := apply.Build(graph.Build(input.Config), input.Plan, input.State)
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
