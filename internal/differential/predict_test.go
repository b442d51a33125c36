package differential

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/model"
)

// comparePrediction predicts from the configuration and the state alone.
func comparePrediction(t *testing.T, r recording) {
	if r.Refusal != "" || r.NeedsRefresh {
		t.Skip("it has no plan, or its state does not tell enough")
	}
	a := r.predict(t, r.load(t, "after"), r.options(t))
	if a.Diagnostics.HasErrors() && !r.PlanFails {
		t.Errorf("%s: false error: %v", r.dir, a.Diagnostics.Errs())
	}
	r.expectChanges(t, a.Plan)
}

// compareImagined predicts from the two configurations alone.
func compareImagined(t *testing.T, r recording) {
	if r.Refusal != "" || r.NeedsRefresh || !r.has("before") || slices.ContainsFunc(r.load(t, "after").State.Objects, damaged) {
		t.Skip("its state is not that of a clean apply")
	}
	options := r.options(t)
	options.Before = r.path("before")
	r.expectChanges(t, r.predict(t, r.loadStateless(t), options).Plan)
}

func damaged(object *model.Object) bool { return object.Tainted || object.Deposed != "" }

// compareInstances expects a prediction from nothing to create the instances that the plan leaves.
func compareInstances(t *testing.T, r recording) {
	if r.Refusal != "" || r.PlanFails || slices.Contains(r.PlanArgs, "-destroy") {
		t.Skip("its plan does not have every instance")
	}
	instances := func(plan *model.Plan) (addresses []string) {
		for _, change := range plan.Changes {
			if change.Address.Mode == model.Managed && !change.Actions.Is(model.Delete) && !change.Actions.Is(model.Forget) {
				addresses = append(addresses, change.Label())
			}
		}
		return addresses
	}
	a := r.predict(t, r.loadStateless(t), analysis.Options{Before: analysis.NoBefore})
	if lacks, excess := difference(instances(r.load(t, "plan.json").Plan), instances(a.Plan)); len(lacks)+len(excess) > 0 {
		t.Errorf("%s: instances: lacks %q, has in excess %q", r.dir, lacks, excess)
	}
	if a.Diagnostics.HasErrors() {
		t.Errorf("%s: false error: %v", r.dir, a.Diagnostics.Errs())
	}
}

func (r recording) loadStateless(t *testing.T) *loader.Input {
	input, err := loader.Load(t.Context(), loader.Request{Input: r.path("after"), Engine: r.Engine})
	must(t, err)
	return input
}

func (r recording) options(t *testing.T) analysis.Options {
	options := analysis.Options{Before: analysis.NoBefore, Destroy: slices.Contains(r.PlanArgs, "-destroy")}
	for _, arg := range r.PlanArgs {
		if text, ok := strings.CutPrefix(arg, "-replace="); ok {
			address, err := model.ParseInstance(text)
			must(t, err)
			options.Replace = append(options.Replace, address)
		}
	}
	return options
}

func (r recording) predict(t *testing.T, input *loader.Input, options analysis.Options) *analysis.Analysis {
	a, err := analysis.Open(t.Context(), input, options)
	must(t, err)
	t.Cleanup(a.Close)
	return a
}

// expectChanges wants the engine's actions, marked certain, for all but the case's unsure addresses and what a provider imports.
// A wrong action that is marked certain fails even there.
func (r recording) expectChanges(t *testing.T, got *model.Plan) {
	want, have := changesOf(r.load(t, "plan.json").Plan), changesOf(got)
	all := maps.Clone(want)
	maps.Copy(all, have)
	for _, label := range slices.Sorted(maps.Keys(all)) {
		engine, predicted := want[label], have[label]
		switch {
		case got.Destroy && engine != nil && predicted != nil && predicted.Certain() && slices.Equal(engine.Actions, predicted.Actions):
			// The engine's destroy plan leaves out the moves that come before it.
		case predicted != nil && !predicted.Certain() && (slices.Contains(r.Unsure, label) || predicted.Importing && predicted.Address.Type != "terraform_data"):
		case predicted != nil && !predicted.Certain():
			t.Errorf("%s: %s: predicted %s, planned %s, with the doubt that %s", r.dir, label, spell(predicted), spell(engine), predicted.Doubt)
		case spell(predicted) != spell(engine):
			t.Errorf("%s: %s: predicted %s for certain, planned %s", r.dir, label, spell(predicted), spell(engine))
		}
	}
}

func changesOf(plan *model.Plan) map[string]*model.Change {
	changes := map[string]*model.Change{}
	for _, change := range plan.Changes {
		// A destroy plan lists data sources only to drop them from state.
		if change.Address.Mode == model.Managed || change.Actions.Is(model.Read) {
			changes[change.Label()] = change
		}
	}
	return changes
}

func spell(change *model.Change) string {
	if change == nil {
		return "nothing"
	}
	var words []string
	for _, action := range change.Actions {
		words = append(words, string(action))
	}
	if change.MovedFrom != nil {
		words = append(words, "from", change.MovedFrom.String())
	}
	return strings.Join(words, " ")
}
