package differential

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"planwalk/loader"
)

// comparisons all run on each recording.
var comparisons = []struct {
	name    string
	compare func(*testing.T, recording)
}{
	{"order", compareOrder},
	{"unrefreshed", compareUnrefreshed},
	{"partial", compareWithPartialInput},
	{"prediction", comparePrediction},
	{"imagined", compareImagined},
	{"instances", compareInstances},
	{"text", compareText},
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
