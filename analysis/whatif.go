package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"planwalk/analysis/gaps"
	"planwalk/analysis/rewrite"
	"planwalk/analysis/stack"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/eval/recorded"
	"planwalk/graph"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/abridged"

	"github.com/hashicorp/hcl/v2"
)

// Edit is a what-if: all that is supposed on top of the input.
type Edit struct {
	// Values outrank every other value of a root variable.
	Values  []config.Assignment
	Replace []model.Instance
	Destroy bool
	// Assume is no change, but a fact: it holds for the imagined apply too.
	Assume []eval.Assumption
	// Rewrites are edits of the source that exist only in memory.
	Rewrites []rewrite.Rewrite
	// Cure is advice that is being tried, or nil. It is made before the rewrites.
	Cure *Tried
}

// isEmpty reports whether nothing is supposed.
func (e Edit) isEmpty() bool {
	return len(e.Values) == 0 && len(e.Replace) == 0 && len(e.Rewrites) == 0 && !e.Destroy && e.Cure == nil
}

var errNeedsHCL = errors.New("a prediction needs the configuration, and only the plan is at hand: pass --config DIR")

// WhatIf predicts the plan under an edit, which takes the place of the analysis's own.
func (a *Analysis) WhatIf(edit Edit) (*Analysis, error) { return a.analyse(a.unedited, edit) }

// Reload predicts the plan from the files as they are now.
func (a *Analysis) Reload(ctx context.Context) (*Analysis, error) {
	input, err := a.input.Reload(ctx)
	if err != nil {
		return nil, err
	}
	if abridged.Is(input.Plan) { // What was filled in is how things were, which an edit does not alter.
		input = withPlan(input, a.opened.Plan)
	}
	return a.analyse(input, a.edit)
}

func (a *Analysis) inputs() eval.Inputs {
	inputs := a.inputsOf(a.Config, slices.Concat(a.input.Values, a.edit.Values))
	inputs.Assumptions = a.edit.Assume
	if plan := a.input.Plan; plan != nil {
		inputs.Fixed = maps.Clone(plan.Variables)
		for _, name := range a.reassigned() {
			delete(inputs.Fixed, name)
		}
	}
	return inputs
}

// reassigned lists the variables whose values in a plan no longer hold: edited here, or in a file since it was opened.
func (a *Analysis) reassigned() []string {
	var names []string
	for _, assignment := range a.edit.Values {
		names = append(names, assignment.Name)
	}
	if a.input != a.opened {
		was := recorded.Applied(a.ctx, a.inputsOf(a.opened.Config, a.opened.Values), nil, nil)
		now := recorded.Applied(a.ctx, a.inputsOf(a.Config, a.input.Values), nil, nil)
		for name := range a.Config.Root.Variables {
			if !model.Same(was.Variable(model.Root, name), now.Variable(model.Root, name)) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (f *shared) inputsOf(c *config.Config, values []config.Assignment) eval.Inputs {
	return eval.Inputs{Config: c, Values: values, Catalog: f.catalog, Providers: f.installed.providers, Workspace: f.opened.Workspace, AnyWorkspace: f.opened.AnyWorkspace(), NotWorkspaces: f.options.NotWorkspaces,
		Cwd: f.opened.Cwd, Secrets: f.secrets, Upstream: f.options.Neighbours}
}

// predict fills in the plan and the snapshot, and returns the faults that evaluation met.
func (a *Analysis) predict() (hcl.Diagnostics, error) {
	if a.Config.Sketch {
		return nil, errNeedsHCL
	}
	if a.imagined {
		baseline, err := a.imagineBaseline(a.edit.Assume)
		if err != nil {
			return nil, err
		}
		a.from = baseline
		a.Notices = append(a.Notices, "There is no state, so this starts from an imagined apply of "+baseline.name+".")
	}
	for name, locked := range config.ByName(a.Config.LockedVersions()) {
		if known, _ := a.catalog.Provider(name); known.MajorsAhead(locked) != 0 {
			a.Notices = append(a.Notices, fmt.Sprintf("The lock file has %s %s, and this prediction goes by what %s does. --ask-providers asks the one that is installed.", name, locked, known.Version))
		}
	}
	snapshot, plan := predict.Predict(a.ctx, a.inputs(), a.prediction(a.edit, a.Graph()))
	if err := snapshot.Err(); err != nil {
		return nil, err
	}
	a.Plan, a.predicted = plan, snapshot
	stack.Settle(a.Stack, plan, func() *eval.Snapshot { return snapshot })
	faults := snapshot.Diagnostics()
	if faults.HasErrors() && len(gaps.Unset(snapshot)) > 0 {
		faults = a.softenedForDefaults(faults)
	}
	return faults, nil
}

// prediction is what every plan of this input starts from.
func (a *Analysis) prediction(edit Edit, dependencies *graph.Graph) predict.Prediction {
	prediction := predict.Prediction{Prior: a.input.State, Seen: a.input.Plan, Replace: edit.Replace, Destroy: edit.Destroy, Graph: dependencies}
	switch {
	case a.input.Plan != nil:
		prediction.Prior = a.input.Plan.Prior
	case a.imagined:
		prediction.Prior, prediction.Imagined = a.from.state, a.from.snapshot
	}
	if !a.imagined && a.namesBefore() {
		prediction.Earlier = sync.OnceValue(func() *config.Config {
			earlier, _ := a.namedBefore() // Tracing reports the error.
			return earlier.Config
		})
	}
	return prediction
}

// softenedForDefaults makes warnings of the errors that come from a default. While a required variable has no value,
// a real plan is given values from somewhere, and those may well include the optional ones.
func (a *Analysis) softenedForDefaults(faults hcl.Diagnostics) hcl.Diagnostics {
	inputs := a.inputs()
	inputs.Config = a.Config.WithoutDefaults(func(string) bool { return true })
	open, _ := predict.Predict(a.ctx, inputs, a.prediction(a.edit, a.Graph()))
	return softened(faults, " This comes from a variable's default, and the real plan may be given another value.", func(fault *hcl.Diagnostic) bool {
		return !predict.IsPrevention(fault) && !slices.ContainsFunc(open.Diagnostics(), func(other *hcl.Diagnostic) bool {
			return other.Severity == hcl.DiagError && other.Summary == fault.Summary && *other.Subject == *fault.Subject
		})
	})
}

func (f *shared) namesBefore() bool {
	return f.options.Before != NoBefore && (f.options.Before != "" || f.opened.Before != nil)
}

// baseline is the imagined apply that predictions start from when there is no state.
type baseline struct {
	name     string
	snapshot *eval.Snapshot
	state    *model.State
	// gaps are what the earlier version lacks.
	gaps []model.Gap
	// faults are the errors that it has.
	faults func() map[faultKey]bool
}

func (f *shared) imagineBaseline(assumptions []eval.Assumption) (*baseline, error) {
	if f.baseline != nil && sameAssumptions(f.baseline.snapshot.Assumptions, assumptions) {
		return f.baseline, nil
	}
	name, inputs := "the configuration as it was opened", f.inputsOf(f.opened.Config, f.opened.Values)
	if f.namesBefore() {
		var err error
		if inputs, err = f.namedBefore(); err != nil {
			return nil, err
		}
		name = cmp.Or(f.options.Before, "its earlier version")
	}
	inputs.Assumptions = assumptions
	snapshot, state := predict.Imagine(f.ctx, inputs, graph.Build(inputs.Config))
	if err := snapshot.Err(); err != nil {
		return nil, err
	}
	f.baseline = &baseline{name, snapshot, state, f.earlierGaps(inputs.Config), sync.OnceValue(func() map[faultKey]bool { return f.faultsOf(snapshot) })}
	return f.baseline, nil
}

// checkReplaceTargets catches a mistyped flag. A later edit or save may well remove an instance that is marked.
func (a *Analysis) checkReplaceTargets() error {
	for _, target := range a.edit.Replace {
		if a.predicted.InstanceScope(target) != nil {
			continue
		}
		var addresses []string
		for _, change := range a.Plan.Changes {
			addresses = append(addresses, a.Address(change.Address))
		}
		return fmt.Errorf("--replace: the configuration has no instance %s.%s", target, config.DidYouMean(target.String(), addresses))
	}
	return nil
}

// Watch reports each time that a file which the analysis was read from is saved, or one of those that Files has listed.
// It is nil if there is none on disk.
func (a *Analysis) Watch(ctx context.Context, names []string) <-chan struct{} {
	return loader.Watch(ctx, a.input, names)
}
