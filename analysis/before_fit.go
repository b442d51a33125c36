package analysis

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/eval/recorded"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/trace"
	"planwalk/loader/config"
	"planwalk/model"
)

// earlier is the configuration that was last applied. Its snapshot is nil if none was found.
type earlier struct {
	snapshot *eval.Snapshot
	blame    func(*cause.Root) string
	basis    string
}

const namingHelps = "--before DIR or --before GIT_REF would settle them."

func (a *Analysis) findEarlier(inputs facts.Inputs, objects oldObjects) (earlier, error) {
	switch {
	case a.imagined:
		return earlier{snapshot: a.from.snapshot, basis: "Compared with an imagined apply of " + a.from.name + "."}, nil
	case a.Config.Sketch:
		return earlier{basis: "Only the plan is at hand, so causes reach as far as the references that it records. --config DIR would give more."}, nil
	case a.namesBefore():
		before, err := a.namedBefore()
		if err != nil {
			return earlier{}, err
		}
		snapshot, share := a.bestFit(inputs, objects, before)
		basis := "Compared with the earlier configuration."
		if a.options.Before != "" {
			basis = "Compared with --before " + a.options.Before + "."
		}
		if share < 1 {
			basis += " Some of the plan's old values do not follow from it, so it may not be exactly what was last applied."
		}
		return earlier{snapshot: snapshot, basis: basis}, nil
	}
	best := earlier{basis: "The configuration that was last applied is not at hand, so edits are only possible causes. " + namingHelps}
	_, toBeat := a.bestFit(inputs, objects, a.inputs())
	if opened := a.openedInputs(); a.input != a.opened || len(a.edit.Values) > 0 || a.input.Plan == nil {
		if snapshot, fit := a.bestFit(inputs, objects, opened); fit > toBeat || fit == 1 {
			best, toBeat = earlier{snapshot: snapshot, basis: "Compared with the configuration as it was opened."}, fit
		}
	}
	// A first apply has no earlier version, and the search for one would take all the time that it is given.
	if toBeat < 1 && len(objects.recorded) > 0 && a.options.Before != NoBefore && a.Dir != "" {
		if found := a.searchHistory(inputs, objects, toBeat); found.snapshot != nil || found.basis != "" && best.snapshot == nil {
			return found, nil
		}
	}
	if best.snapshot == nil && toBeat == 1 && len(inputs.Lacking) == 0 {
		best.basis = "Today's configuration gives the old values, so no edit to it is a cause."
	}
	return best, nil
}

// openedInputs is the configuration as it was opened, before any what-if or --var.
func (a *Analysis) openedInputs() eval.Inputs {
	if a.opened.Plan != nil {
		inputs := a.inputsOf(a.opened.Config, a.opened.Values)
		inputs.Fixed = a.opened.Plan.Variables
		return inputs
	}
	if a.input == a.opened && len(a.edit.Values) == 0 && a.opened.Config.Files != nil {
		if inputs, err := a.earlierInputs(a.opened.Config.Files); err == nil {
			return inputs
		}
	}
	return a.inputsOf(a.opened.Config, a.opened.Values)
}

// maxPassed is how many variables of unknown past are tried both ways.
const maxPassed = 8

// bestFit evaluates a version with the old objects, and says what share of the plan's old values it gives.
// A variable that was passed in some way that files do not show is tried both at today's value and at its filed one.
func (a *Analysis) bestFit(inputs facts.Inputs, objects oldObjects, version eval.Inputs) (best *eval.Snapshot, bestShare float64) {
	try := func(fixed map[string]cty.Value) {
		version.Fixed = fixed
		snapshot, share := objects.under(a, version), 1.0
		if reproduced, total := trace.Reproduced(inputs, snapshot); total > 0 {
			share = float64(reproduced) / float64(total)
		}
		if best == nil || share > bestShare {
			best, bestShare = snapshot, share
		}
	}
	if version.Fixed != nil {
		try(version.Fixed)
		return best, bestShare
	}
	fixed, passed := a.unfiledVariables(inputs.Now, version)
	without := func(fixed map[string]cty.Value, names ...string) map[string]cty.Value {
		fixed = maps.Clone(fixed)
		maps.DeleteFunc(fixed, func(name string, _ cty.Value) bool { return slices.Contains(names, name) })
		return fixed
	}
	try(fixed)
	for _, name := range passed[:min(len(passed), maxPassed)] {
		if bestShare < 1 {
			try(without(best.Fixed, name))
		}
	}
	if bestShare < 1 && len(passed) > 1 {
		try(without(fixed, passed...))
	}
	return best, bestShare
}

// unfiledVariables gives today's value of each variable that no file sets as it is today, or that a version leaves unset.
// passed names those for which the version has a value of its own.
func (a *Analysis) unfiledVariables(now *eval.Snapshot, version eval.Inputs) (values map[string]cty.Value, passed []string) {
	filed := recorded.Applied(a.ctx, a.inputsOf(a.Config, a.Config.Values), nil, nil)
	then := recorded.Applied(a.ctx, version, nil, nil)
	values = map[string]cty.Value{}
	for name := range config.ByName(a.Config.Root.Variables) {
		today, filedToday, filedThen := now.Variable(model.Root, name), filed.Variable(model.Root, name), then.Variable(model.Root, name)
		if !filedThen.IsKnown() {
			values[name] = today
		} else if !conform.Alike(filedToday, today) && model.Same(filedThen, filedToday) {
			values[name], passed = today, append(passed, name)
		}
	}
	return values, passed
}
