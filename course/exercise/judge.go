package exercise

import (
	"cmp"
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// Status is how a goal stands, as JSON spells it.
type Status string

// Unknown is for a goal that turns on something which planwalk cannot predict. It is never counted as met.
const (
	Met     Status = "met"
	Unmet   Status = "unmet"
	Unknown Status = "unknown"
)

// Sign is the mark beside a goal.
func (s Status) Sign() string { return map[Status]string{Met: "✓", Unmet: "·", Unknown: "?"}[s] }

// Result is one goal's status. Note, which is fit to show, may say what was tried and what came of it.
type Result struct {
	*Goal
	Status Status
	Note   string
}

// Report is how the learner's files stand.
type Report struct {
	// Analysis is the plan with no goal's suppositions.
	Analysis *analysis.Analysis
	Results  []Result
}

// Met counts the goals that are.
func (r *Report) Met() int {
	return len(slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return result.Status != Met }))
}

// Solved reports whether every goal is met.
func (r *Report) Solved() bool { return r.Met() == len(r.Results) }

// Fault is the first error in the code, or nil.
func (r *Report) Fault() *hcl.Diagnostic {
	if i := slices.IndexFunc(r.Analysis.Diagnostics, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError }); i >= 0 {
		return r.Analysis.Diagnostics[i]
	}
	return nil
}

// scenario is one plan that a goal asks for. The zero value is the learner's plain plan.
type scenario struct {
	given                  map[string]cty.Value
	later, destroy, unseen bool
}

func (g *Goal) scenarios() (all []scenario) {
	if g.Given == cty.NilVal {
		return []scenario{{nil, g.Later, g.Destroy, false}}
	}
	for _, values := range model.Elements(g.Given) {
		all = append(all, scenario{values.AsValueMap(), g.Later, g.Destroy, false})
	}
	if g.Unseen != cty.NilVal {
		for _, values := range model.Elements(g.Unseen) {
			all = append(all, scenario{values.AsValueMap(), g.Later, g.Destroy, true})
		}
	}
	return all
}

func (s scenario) String() string {
	var words []string
	for name, value := range config.ByName(s.given) {
		words = append(words, name+" = "+display.Value(value))
	}
	if s.destroy {
		words = append(words, "destroy")
	}
	return strings.Join(words, ", ")
}

// Judge predicts the plan of the files in a folder, and holds each goal against it. It sets aside any state there and
// the environment's variables. The context bounds all later evaluation too.
func (e *Exercise) Judge(ctx context.Context, dir string) (*Report, error) {
	input, err := loader.Load(ctx, loader.Request{Input: dir, Engine: model.Terraform})
	if err != nil {
		return nil, err
	}
	// With no folder, nothing looks into git history, and the explorer does not watch the files a second time.
	input.Name, input.Dir, input.State, input.Before = e.Name, "", nil, files.New(embed.FS{}, ".", "/")
	if e.Applied {
		input.Before = files.New(e.folder, e.earlier(), "/")
	}
	base, err := analysis.Open(ctx, input, analysis.Options{})
	if err != nil {
		return nil, err
	}
	applied, err := analysis.Open(ctx, input, analysis.Options{Before: analysis.NoBefore})
	if err != nil {
		return nil, err
	}
	results := e.judge(base.Config, func(s scenario) *outcome {
		if s.later {
			return predict(applied, s)
		}
		return predict(base, s)
	})
	base.Dir = dir // For the editor.
	for i := range results {
		results[i].Note = base.Text(results[i].Note)
	}
	return &Report{base, results}, ctx.Err()
}

func predict(from *analysis.Analysis, s scenario) *outcome {
	edit := analysis.Edit{Destroy: s.destroy}
	for name, value := range config.ByName(s.given) {
		edit.Values = append(edit.Values, config.Assignment{Name: name, Value: &hclsyntax.LiteralValueExpr{Val: value}, Origin: "the goal"})
	}
	supposed, err := from.WhatIf(edit)
	if err != nil {
		return &outcome{hidden: model.AnyVerb, doubt: err.Error()}
	}
	return outcomeOf(supposed)
}

// judge takes its plans from a function, so that a test can hand it Terraform's own. Code with an error meets no goal:
// it would be refused whatever it was given.
func (e *Exercise) judge(code *config.Config, plan func(scenario) *outcome) (results []Result) {
	plain := plan(scenario{})
	for _, goal := range e.Goals {
		result := Result{goal, Unmet, ""}
		if plain.fault == "" {
			result.Status, result.Note = goal.judge(code, plain, plan)
		}
		results = append(results, result)
	}
	// ignore_changes makes any plan look quiet, so it counts only where the task needs it.
	if report := (Report{Results: results}); report.Solved() && ignoresChanges(code) && !strings.Contains(e.Solution(), "ignore_changes") {
		last := &results[len(results)-1]
		last.Status, last.Note = Unmet, "`ignore_changes` only hides a change. Do the task without it."
	}
	return results
}

func ignoresChanges(code *config.Config) bool {
	for _, module := range code.Modules() {
		if slices.ContainsFunc(module.SortedResources(), func(r *config.Resource) bool { return r.IgnoreAll || len(r.IgnoreChanges) > 0 }) {
			return true
		}
	}
	return false
}

func (g *Goal) judge(code *config.Config, plain *outcome, plan func(scenario) *outcome) (Status, string) {
	for _, s := range g.scenarios() {
		for name := range config.ByName(s.given) {
			if code.Root.Variables[name] == nil {
				return Unmet, "There is no variable `" + name + "`."
			}
		}
		planned, lead := plain, ""
		if s.String() != "" {
			planned, lead = plan(s), "With `"+s.String()+"`: "
		}
		switch status := g.status(code, s, plain, planned); {
		case status == Unknown && s.unseen:
			return status, "planwalk cannot tell whether it holds for values other than the examples."
		case status == Unmet && s.unseen:
			return status, "It holds for the examples, but not for other values. Write the rule, and not the cases."
		case status == Unknown:
			return status, lead + "planwalk cannot tell: " + strings.TrimSuffix(cmp.Or(planned.doubt, "a value is not known"), ".") + "."
		case status == Unmet && lead == "":
			return status, ""
		case status == Unmet && g.Refused:
			return status, lead + "the plan goes through."
		case status == Unmet:
			return status, lead + cmp.Or(planned.fault, planned.summary) + "."
		}
	}
	return Met, ""
}

func (g *Goal) status(code *config.Config, s scenario, plain, planned *outcome) Status {
	switch {
	case g.Refused && planned.fault != "":
		return Met
	case g.Refused && planned.hidden == model.AnyVerb:
		return Unknown
	case g.Refused || planned.fault != "":
		return Unmet
	}
	// An expression that fails has looked for something that the learner's code lacks.
	switch holds, faults := g.Holds.Value(scope(code, s, plain, planned)); {
	case faults.HasErrors():
		return Unmet
	case !holds.IsKnown():
		return Unknown
	case holds.IsNull() || holds.RawEquals(cty.True):
		return Met
	}
	return Unmet
}
