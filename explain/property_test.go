package explain_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/model"
)

func seeds(t *testing.T) int {
	if os.Getenv("PLANWALK_SEEDS") == "" {
		return 50
	}
	count, err := strconv.Atoi(os.Getenv("PLANWALK_SEEDS"))
	must(t, err)
	return count
}

func TestRandomGraphsGiveExactCauses(t *testing.T) {
	for seed := range seeds(t) {
		g := generate(seed, seed%2 == 0)
		mutated := g.Perm(inputCount)[:1+g.IntN(3)]
		report := predicted(t, g.files(), g.files(mutated...))
		for address := range g.sinks {
			checkExact(t, report, address, g.causes(address, mutated), nil)
		}
		if t.Failed() {
			t.Fatalf("seed %d, with inputs %v changed:\n%s", seed, mutated, g.files()["main.tf"])
		}
	}
}

// stateOf is the state that a configuration of terraform_data resources with known strings would leave.
func stateOf(t *testing.T, files map[string]string) string {
	var resources []string
	for _, change := range open(t, loader.Request{Input: writeFiles(t, t.TempDir(), files)}, analysis.Options{}).Plan.Changes {
		resources = append(resources, fmt.Sprintf(`{"mode": "managed", "type": "terraform_data", "name": %q, "provider": "provider[\"terraform.io/builtin/terraform\"]",
			"instances": [{"attributes": {"id": "x", "input": null, "output": null, "triggers_replace": {"type": "string", "value": %q}}}]}`,
			change.Address.Name, model.Attribute("triggers_replace").In(change.After.Get()).AsString()))
	}
	return `{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "x", "resources": [` + strings.Join(resources, ",") + "]}"
}

func TestRandomGraphsGiveHonestGuesses(t *testing.T) {
	var led, total int
	for seed := range seeds(t) {
		g := generate(seed, false)
		mutated := g.Perm(inputCount)[:1+g.IntN(2)]
		files := g.files(mutated...)
		files["terraform.tfstate"] = stateOf(t, g.files())
		report := why(t, loader.Request{Input: writeFiles(t, t.TempDir(), files)}, analysis.Options{Before: analysis.NoBefore})
		for address := range g.sinks {
			want := g.causes(address, mutated)
			checkHonest(t, report, address, want, nil)
			if len(want) == 0 {
				continue
			}
			if total++; leads(report, address, want, nil) {
				led++
			}
		}
	}
	// The rest are behind hashes of several inputs, where the values give no hint.
	if t.Logf("the causes lead in %d of %d changes", led, total); led*100 < total*75 {
		t.Error("want at least three in four")
	}
}
