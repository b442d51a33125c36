package analysis

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/gaps"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/eval/predict"
	"planwalk/eval/recorded"
	"planwalk/graph"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
)

// variableFile is a file of the repository that sets the root module's variables, and that nothing asked to be read.
type variableFile struct {
	name   string
	values []config.Assignment
}

// unreadFiles lists the variable files in which most of what is set is a variable of the root module.
func (f *shared) unreadFiles(input *loader.Input) (found []variableFile) {
	if len(input.Config.Root.Variables) == 0 {
		return nil
	}
	for _, name := range input.UnreadVariableFiles(f.ctx) {
		text, _ := input.Config.Files.ReadText(name)
		values := config.ParseValues(name, text)
		declared := slices.DeleteFunc(slices.Clone(values), func(a config.Assignment) bool { return input.Config.Root.Variables[a.Name] == nil })
		if 2*len(declared) > len(values) || len(declared) > 0 && filepath.IsLocal(name) {
			found = append(found, variableFile{name, declared})
		}
	}
	return found
}

// withPlannedFiles finds the variable files that a plan was made with. Plan JSON has only the values, so a file counts if
// the plan agrees with all that it sets, it accounts for a value that nothing else does, and no other file does just the same.
func (f *shared) withPlannedFiles(input *loader.Input) *loader.Input {
	if input.Plan == nil || input.Config.Sketch {
		return input
	}
	differing := func(values []config.Assignment) (names []string) {
		filed := recorded.Applied(f.ctx, eval.Inputs{Config: input.Config, Values: values, Catalog: f.catalog}, nil, nil)
		for name, planned := range config.ByName(input.Plan.Variables) {
			if input.Config.Root.Variables[name] != nil && !conform.Alike(filed.Variable(model.Root, name), planned) &&
				!conform.Alike(filed.Variable(model.Root, name), f.typed(input, name, planned)) {
				names = append(names, name)
			}
		}
		return names
	}
	open := differing(input.Values)
	if len(open) == 0 {
		return input
	}
	explains := map[string][]string{}
	for _, file := range f.unreadFiles(input) {
		left := differing(slices.Concat(input.Values, file.values))
		if !slices.ContainsFunc(file.values, func(a config.Assignment) bool { return slices.Contains(left, a.Name) }) {
			explains[file.name] = slices.DeleteFunc(slices.Clone(open), func(name string) bool { return slices.Contains(left, name) })
		}
	}
	chosen := cover(explains)
	if len(chosen) == 0 {
		return input
	}
	matched, err := input.WithVariableFiles(f.ctx, chosen)
	if err != nil {
		return input
	}
	f.matched = "The plan's variables match " + display.List(chosen, len(chosen)) + ", which is taken for its --var-file."
	matched.Notices = append(matched.Notices, f.matched)
	return matched
}

// typed is a plan's value for a variable, with the defaults of its type filled in.
func (f *shared) typed(input *loader.Input, name string, planned cty.Value) cty.Value {
	inputs := eval.Inputs{Config: input.Config, Fixed: map[string]cty.Value{name: planned}, Catalog: f.catalog}
	return recorded.Applied(f.ctx, inputs, nil, nil).Variable(model.Root, name)
}

// cover picks files, those that explain the most first, for as long as each adds something and has no equal.
func cover(explains map[string][]string) (chosen []string) {
	names := slices.Sorted(maps.Keys(explains))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(explains[b]), len(explains[a])) })
	covered := map[string]bool{}
	for _, name := range names {
		adds := slices.ContainsFunc(explains[name], func(variable string) bool { return !covered[variable] })
		rivalled := slices.ContainsFunc(names, func(other string) bool { return other != name && slices.Equal(explains[other], explains[name]) })
		if adds && !rivalled {
			chosen = append(chosen, name)
		}
		for _, variable := range explains[name] {
			covered[variable] = true
		}
	}
	return chosen
}

// maxTriedFiles is how many unread variable files a change is predicted under. Each costs two evaluations.
const maxTriedFiles = 12

// variableFileGaps predicts the change under each variable file that was not read, and reports those under which it does more.
// A --var-file picks one environment, so the others then count only while a variable still has no value.
func (a *Analysis) variableFileGaps() (found []model.Gap) {
	unset := gaps.Unset(a.predicted)
	picked := slices.ContainsFunc(a.input.Values, func(v config.Assignment) bool { return v.Value != nil && !slices.Contains(a.Config.Values, v) })
	if !a.imagined || !a.namesBefore() || a.from.snapshot.Config.Files == nil || a.Config.Broken || picked && len(unset) == 0 {
		return nil
	}
	tried, earlier := 0, a.from.snapshot.Config.Files
	for _, file := range a.unreadFiles(a.input) {
		text, _ := a.Config.Files.ReadText(file.name)
		old, err := earlier.ReadText(file.name)
		changed := !bytes.Equal(text, old)
		supplies := slices.ContainsFunc(file.values, func(v config.Assignment) bool { return slices.Contains(unset, v.Name) })
		if errors.Is(err, fs.ErrNotExist) && !supplies || picked && !supplies || !changed && (!a.isEdited() || !supplies && !filepath.IsLocal(file.name)) {
			continue
		}
		gap := model.Gap{Kind: model.GapVariableFile, Subject: file.name, Hides: model.AnyVerb, Detail: "it was not read", Next: "Pass --var-file " + file.name + "."}
		if changed {
			gap.Detail = "it changed, and was not read"
		}
		if tried++; tried <= maxTriedFiles && err == nil {
			gap = a.tryFile(gap, file.values, config.ParseValues(file.name, old))
		}
		if gap.Hides != 0 {
			found = append(found, gap)
		}
	}
	return found
}

// isEdited reports whether any file that the prediction reads differs from the earlier version.
func (a *Analysis) isEdited() bool {
	now, was := a.predicted, a.from.snapshot
	return !a.edit.isEmpty() || !maps.EqualFunc(now.Config.Sources, was.Config.Sources, bytes.Equal) || slices.ContainsFunc(now.FilesUsed(), func(use eval.FileUse) bool {
		return eval.FileChanged(now.ModuleScope(model.Root), was.ModuleScope(model.Root), use.Name)
	})
}

// tryFile has a gap hide what the change does under a file's old and new values, and not without them.
func (a *Analysis) tryFile(gap model.Gap, values, old []config.Assignment) model.Gap {
	then, now := a.from.snapshot.Inputs, a.inputs()
	then.Values, now.Values = slices.Concat(then.Values, old), slices.Concat(a.input.Values, values, a.edit.Values)
	gap, plan := a.tryInputs(gap, then, now)
	if plan != nil && display.PlanWords(plan, false) != "" {
		gap.Detail += "; with it there is " + display.PlanWords(plan, false)
	}
	return gap
}

// tryInputs has a gap hide what the change does under other inputs, and not under its own. The plan is nil if a limit is met.
func (a *Analysis) tryInputs(gap model.Gap, then, now eval.Inputs) (model.Gap, *model.Plan) {
	imagined, state := predict.Imagine(a.ctx, then, graph.Build(then.Config))
	snapshot, plan := predict.Predict(a.ctx, now, predict.Prediction{Prior: state, Imagined: imagined, Graph: a.Graph()})
	if snapshot.Err() != nil || imagined.Err() != nil {
		return gap, nil
	}
	listed := map[model.Instance]model.Verbs{}
	for _, change := range a.Plan.Changes {
		listed[change.Address] = model.VerbNamed(change.Actions.Verb()) | change.Could
	}
	gap.Hides = model.Hidden(plan.Gaps) &^ model.Hidden(a.Plan.Gaps)
	for _, change := range plan.Changes {
		if more := (model.VerbNamed(change.Actions.Verb()) | change.Could) &^ listed[change.Address]; more != 0 {
			gap.Hides, gap.Reach = gap.Hides|more, append(gap.Reach, model.Target{Instance: change.Address.Block().Instance(model.NoKey)})
		}
	}
	gap.Reach = slices.Compact(gap.Reach)
	return gap, plan
}

// switchGaps predicts the change with the root module's switches left open. While a required variable has no value, a real plan is given
// values from somewhere, and those may well turn on what a default turns off:
//
//	variable "flow_logs" { default = false }      an edit to a block with count = var.flow_logs ? 1 : 0 is no all-clear
func (a *Analysis) switchGaps() []model.Gap {
	if !a.imagined || !a.namesBefore() || a.Config.Broken || a.Config.Wrapper() != nil || len(gaps.Unset(a.predicted)) == 0 || !a.isEdited() {
		return nil
	}
	then, now := a.from.snapshot.Inputs, a.inputs()
	var switches []string
	for name, variable := range config.ByName(a.Config.Root.Variables) {
		_, assigned := a.predicted.Assignment(name)
		if value := a.predicted.Variable(model.Root, name); !assigned && variable.Default != nil && value.Type() == cty.Bool && value.RawEquals(a.from.snapshot.Variable(model.Root, name)) {
			switches = append(switches, name)
		}
	}
	if switches == nil {
		return nil
	}
	isSwitch := func(name string) bool { return slices.Contains(switches, name) }
	then.Config, now.Config = then.Config.WithoutDefaults(isSwitch), now.Config.WithoutDefaults(isSwitch)
	gap := model.Gap{Kind: model.GapVariable, Hides: model.AnyVerb, Detail: "it is taken to have its default, and with another value the change does more", Next: "Pass --var or --var-file."}
	gap, plan := a.tryInputs(gap, then, now)
	var open []string
	for _, change := range cmp.Or(plan, &model.Plan{}).Changes {
		for _, lack := range change.Lacks {
			if name, isVariable := strings.CutPrefix(lack.Subject, "var."); isVariable && isSwitch(name) && !slices.Contains(open, lack.Subject) {
				open = append(open, lack.Subject)
			}
		}
	}
	if gap.Subject = cmp.Or(display.List(open, 3), "var."+switches[0]); gap.Hides == 0 {
		return nil
	}
	return []model.Gap{gap}
}
