package explain_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/loader"
	"planwalk/model"
)

// recorded is a case that real Terraform planned. Its causes and moves are model-labelled.
type recorded struct {
	dir    string
	Engine model.Engine
	Causes map[string][]string
	// Also are further causes that are fair to name. Hidden are addresses whose values give no hint of the cause.
	Also, Hidden []string
	Moved        map[string]string
	Secrets      []string
	PlanArgs     []string `json:"plan_args"`
	Setup        []string
	NeedsRefresh bool `json:"needs_refresh"`
}

func (r recorded) path(name string) string { return filepath.Join(r.dir, name) }

func (r recorded) plan() loader.Request {
	return loader.Request{Input: r.path("plan.json"), ConfigDir: r.path("after"), Engine: r.Engine}
}

func eachCase(t *testing.T, applies func(recorded) bool, test func(*testing.T, recorded)) {
	shared, _ := filepath.Glob("../testdata/cases/*/case.json")
	own, _ := filepath.Glob("testdata/*/case.json")
	ran := false
	for _, name := range append(shared, own...) {
		text, err := os.ReadFile(name)
		must(t, err)
		r := recorded{dir: filepath.Dir(name)}
		must(t, json.Unmarshal(text, &r))
		if applies(r) {
			ran = true
			t.Run(filepath.Base(r.dir), func(t *testing.T) { test(t, r) })
		}
	}
	if !ran {
		t.Error("no case applies")
	}
}

func hasCauses(r recorded) bool { return len(r.Causes) > 0 }

func (r recorded) checkExact(t *testing.T, request loader.Request) {
	report := why(t, request, analysis.Options{Before: r.path("before")})
	for address, want := range r.Causes {
		checkExact(t, report, address, want, r.Also)
	}
}

func TestCausesAreExactWithTheEarlierConfiguration(t *testing.T) {
	eachCase(t, hasCauses, func(t *testing.T, r recorded) {
		request := r.plan()
		r.checkExact(t, request)
		request.StateFile = r.path("state.json")
		r.checkExact(t, request)
	})
}

func TestCausesLeadWithoutIt(t *testing.T) {
	eachCase(t, hasCauses, func(t *testing.T, r recorded) {
		report := why(t, r.plan(), analysis.Options{Before: analysis.NoBefore})
		for address, want := range r.Causes {
			checkHonest(t, report, address, want, r.Also)
			if all, _ := causesOf(report, address); !slices.Contains(r.Hidden, address) && !leads(report, address, want, r.Also) {
				t.Errorf("%s: %q do not lead %q", address, want, all)
			}
		}
	})
}

func TestPlanJSONAloneCallsNothingWrongCertain(t *testing.T) {
	eachCase(t, hasCauses, func(t *testing.T, r recorded) {
		report := why(t, loader.Request{Input: r.path("plan.json")}, analysis.Options{})
		for address, want := range r.Causes {
			checkHonest(t, report, address, want, r.Also)
		}
		if !strings.Contains(report.Basis, "--config") {
			t.Errorf("the basis is %q", report.Basis)
		}
	})
}

func TestPredictionsHaveTheSameCauses(t *testing.T) {
	fromFilesAlone := func(r recorded) bool { return hasCauses(r) && !r.NeedsRefresh && len(r.PlanArgs)+len(r.Setup) == 0 }
	eachCase(t, fromFilesAlone, func(t *testing.T, r recorded) {
		t.Run("state", func(t *testing.T) {
			r.checkExact(t, loader.Request{Input: r.path("after"), StateFile: r.path("state.json"), Engine: r.Engine})
		})
		t.Run("imagined", func(t *testing.T) { r.checkExact(t, loader.Request{Input: r.path("after"), Engine: r.Engine}) })
	})
}

func TestMoves(t *testing.T) {
	eachCase(t, func(r recorded) bool { return r.Moved != nil }, func(t *testing.T, r recorded) {
		for _, before := range []string{analysis.NoBefore, r.path("before")} {
			got := map[string]string{}
			for _, move := range why(t, r.plan(), analysis.Options{Before: before}).Moves {
				got[move.From] = move.To
			}
			if !maps.Equal(got, r.Moved) {
				t.Errorf("--before %s: moves %v, want %v", before, got, r.Moved)
			}
		}
	})
}

// allText spells everything in a report that can be shown.
func allText(report *analysis.Why) string {
	var text strings.Builder
	values := func(before, after cty.Value) {
		fmt.Fprintln(&text, cause.Values(before, after, 1000), cause.Lines(display.Masker{}, before, after))
	}
	for _, e := range report.Changes {
		fmt.Fprintln(&text, e.Summary(), e.Warnings, e.Notes, e.Advice)
		for _, cause := range e.Causes {
			values(cause.Before, cause.After)
			for _, step := range cause.Chain() {
				fmt.Fprintln(&text, step.Subject)
				values(step.Before, step.After)
			}
		}
	}
	return text.String() + fmt.Sprint(report.Moves)
}

func TestSecretsStayHidden(t *testing.T) {
	eachCase(t, func(r recorded) bool { return r.Secrets != nil }, func(t *testing.T, r recorded) {
		folder := loader.Request{Input: r.path("after"), StateFile: r.path("state.json")}
		for _, request := range []loader.Request{r.plan(), {Input: r.path("plan.json")}, folder, {Input: r.path("after")}} {
			for _, before := range []string{analysis.NoBefore, r.path("before")} {
				text := allText(why(t, request, analysis.Options{Before: before}))
				for _, hidden := range r.Secrets {
					if strings.Contains(text, hidden) {
						t.Errorf("%s with --before %s shows %s", request.Input, before, hidden)
					}
				}
			}
		}
		revealed := allText(why(t, r.plan(), analysis.Options{Before: r.path("before"), ShowSensitive: true}))
		if !strings.Contains(revealed, r.Secrets[0]) {
			t.Errorf("--show-sensitive does not show %s", r.Secrets[0])
		}
	})
}

func TestRemarks(t *testing.T) {
	for name, want := range map[string]string{
		"two-causes":            "undoing one is not enough",
		"prevent-destroy":       "stops any plan that destroys it",
		"create-before-destroy": "inherits create_before_destroy from its dependent",
		"deferred-read":         "Narrow the depends_on of module.app",
		"edited-local":          "ignore_changes = [",
		"count-shift":           "for_each = toset(var.queues)",
	} {
		r := recorded{dir: filepath.Join("../testdata/cases", name)}
		if text := allText(why(t, r.plan(), analysis.Options{Before: r.path("before")})); !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, text)
		}
	}
}
