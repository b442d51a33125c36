package analysis

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/rewrite"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/risk"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
)

// forecast predicts another version of the configuration, under all that this plan was made with.
func (a *Analysis) forecast(c *config.Config) (cure.Forecast, error) {
	snapshot, plan, dependencies := a.predicted, a.Plan, a.Graph()
	if c != a.Config {
		dependencies = graph.Build(c)
	}
	if c != a.Config || snapshot == nil {
		inputs := a.inputs()
		inputs.Config = c
		snapshot, plan = predict.Predict(a.ctx, inputs, a.prediction(a.Premise(), dependencies))
	}
	faults := map[string]int{}
	for _, fault := range slices.Concat(c.Diagnostics, dependencies.Diagnostics(), snapshot.Diagnostics()) {
		if fault.Severity == hcl.DiagError {
			faults[fault.Summary]++
		}
	}
	return cure.Forecast{Plan: plan, Config: c, Errors: faults}, cmp.Or(a.ctx.Err(), snapshot.Err())
}

// Prove gives the cures that hold when they are made together.
func (a *Analysis) Prove(cures []*cure.Cure) (proven []*cure.Cure) {
	a.exclusively(func(*eval.Snapshot) { proven, _ = a.prover.Prove(cures) })
	return proven
}

// Effect is what cures do to the plan, though they may be those of another stack in the same folder.
func (a *Analysis) Effect(cures []*cure.Cure) (outcome cure.Outcome, isHarmless bool) {
	a.exclusively(func(*eval.Snapshot) { outcome, isHarmless = a.prover.Effect(cures) })
	return outcome, isHarmless
}

// Arrivals pairs what other stacks delete with what this one creates, where they are the same thing.
func (a *Analysis) Arrivals(deletes []*model.Change) []risk.Pair {
	plan := *a.Plan
	plan.Changes = slices.Concat(deletes, slices.DeleteFunc(slices.Clone(plan.Changes), func(change *model.Change) bool { return change.Actions.Is(model.Delete) }))
	var pairs []risk.Pair
	a.exclusively(func(*eval.Snapshot) {
		pairs = (&risk.RenameFinder{Plan: &plan, Config: a.Config, Catalog: a.catalog, Suppose: a.suppose}).Find()
	})
	return pairs
}

// Tried is advice that a what-if follows.
type Tried struct {
	cause.Advice
	// Patch is for `git apply`.
	Patch string
	// sources are the files that its patch is for.
	sources map[string][]byte
}

// Trying is the what-if that follows a piece of advice.
func (a *Analysis) Trying(advice cause.Advice) (Edit, error) {
	if advice.Cure == nil {
		return Edit{}, errors.New("planwalk has no patch for this advice")
	} else if a.input != a.unedited {
		return Edit{}, errors.New("another edit is being tried, so undo that first")
	}
	diffs, err := rewrite.Diff(a.Stack, advice.Cure.Patch, rewrite.CheckoutOf(a.Dir))
	edit := a.Premise()
	edit.Cure = &Tried{Advice: advice, sources: a.Config.Sources}
	for _, diff := range diffs {
		edit.Cure.Patch += diff.Text
	}
	return edit, err
}

// fits is false once a file has been saved, which may well have made the cure.
func (t *Tried) fits(c *config.Config) bool {
	return t != nil && maps.EqualFunc(t.sources, c.Sources, bytes.Equal)
}
