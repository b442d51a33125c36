package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph/apply"
	"planwalk/loader/config"
	"planwalk/model"
)

// recipe is a question block: a kind of question, and the ways in which it may vary.
type recipe struct {
	Kind string `hcl:"kind,label"`
	// Name is what progress is kept under. It defaults to the kind, numbered from its second use on.
	Name string `hcl:"name,optional"`
	// Page is the title of the page that teaches the answer.
	Page string `hcl:"page,optional"`
	// About lists the subjects to choose from, for a kind that has one.
	About   []string  `hcl:"about,optional"`
	Set     cty.Value `hcl:"set,optional"`
	Replace []string  `hcl:"replace,optional"`
	Fail    []string  `hcl:"fail,optional"`
	Destroy bool      `hcl:"destroy,optional"`
	// Among lists what a trial tries: expressions, values or versions. In is the module to evaluate in, and Rule says what decides the answer.
	Among []string `hcl:"among,optional"`
	In    string   `hcl:"in,optional"`
	Rule  string   `hcl:"rule,optional"`
}

// scenario is what a question supposes.
type scenario struct {
	set     map[string]cty.Value
	replace string
	destroy bool
	fail    string
}

func (r recipe) scenarios() []scenario {
	var all []scenario
	if r.Set != cty.NilVal {
		for _, values := range model.Elements(r.Set) {
			all = append(all, scenario{set: values.AsValueMap()})
		}
	}
	for _, address := range r.Replace {
		all = append(all, scenario{replace: address})
	}
	for _, failure := range r.Fail {
		all = append(all, scenario{fail: failure})
	}
	if r.Destroy || all == nil {
		all = append(all, scenario{destroy: r.Destroy})
	}
	return all
}

// changes reports whether the scenario starts from a configuration that has been applied.
func (s scenario) changes() bool { return len(s.set) > 0 || s.replace != "" || s.destroy }

// scene is a scenario as the engine works it out.
type scene struct {
	*analysis.Analysis
	scenario
	premise string
	failure apply.Failure
}

func stage(base *analysis.Analysis, s scenario) (staged *scene, err error) {
	staged = &scene{Analysis: base, scenario: s, premise: "Nothing exists yet, and this is the first apply."}
	if s.changes() {
		if err := staged.suppose(base); err != nil {
			return nil, err
		}
	}
	if s.fail != "" {
		if staged.failure, err = staged.Order().Failure(s.fail); err != nil {
			return nil, err
		}
		staged.premise += " " + staged.failureWords()
	}
	return staged, nil
}

func (s *scene) suppose(base *analysis.Analysis) (err error) {
	edit := analysis.Edit{Destroy: s.destroy}
	var steps []string
	for name, value := range config.ByName(s.set) {
		edit.Values = append(edit.Values, config.Assignment{Name: name, Value: &hclsyntax.LiteralValueExpr{Val: value}, Origin: "the question"})
		steps = append(steps, fmt.Sprintf("`%s` goes from `%s` to `%s`", name, display.Value(valueOf(base, name)), display.Value(value)))
	}
	if s.replace != "" {
		address, err := model.ParseInstance(s.replace)
		if err != nil {
			return err
		}
		edit.Replace = []model.Instance{address}
		steps = append(steps, "you apply with `-replace="+base.Address(address)+"`")
	}
	if s.destroy {
		steps = append(steps, "you run `terraform destroy`")
	}
	s.premise = "The code has been applied. Then " + strings.Join(steps, ", and ") + "."
	s.Analysis, err = base.WhatIf(edit)
	return err
}

func valueOf(a *analysis.Analysis, variable string) (value cty.Value) {
	a.Evaluate(func(snapshot *eval.Snapshot) { value = snapshot.Variable(model.Root, variable) })
	return a.Secrets.Mask(value)
}

func (s *scene) failureWords() string {
	op, p := s.failure.Operation, s.failure.Provisioner
	switch {
	case op == nil:
		return ""
	case p == nil:
		return "In it, `" + s.name(op) + "` fails."
	}
	return fmt.Sprintf("In it, the provisioner on line %d, of `%s`, fails.", p.Range.Start.Line, s.Label(op.Change))
}

func (s *scene) name(op *apply.Operation) string { return string(op.Action) + " " + s.Label(op.Change) }

// sure reports whether a change is a fact about one instance.
func sure(change *model.Change) bool {
	return change.Certain() && change.Deposed == "" && !change.Address.StandsForMany()
}

// plans reports whether Terraform would get as far as a plan that can be applied.
func (s *scene) plans() bool {
	return s.Trusted() && !s.Diagnostics.HasErrors() && !s.Order().Diagnostics.HasErrors()
}

// orderIsSure is strict, since one doubtful change or missing module can put any two operations in order.
func (s *scene) orderIsSure() bool {
	return len(s.Order().Notices) == 0 && len(s.Placeholders()) == 0 &&
		!slices.ContainsFunc(s.Plan.Changes, func(change *model.Change) bool { return !sure(change) })
}

// operations leaves out the joins.
func (s *scene) operations() []*apply.Operation {
	return slices.DeleteFunc(slices.Clone(s.Order().Operations), (*apply.Operation).IsJoin)
}

func (s *scene) simulate() *apply.Timeline {
	var options apply.Options
	if s.failure.Operation != nil {
		options.Fail = []apply.Failure{s.failure}
	}
	return apply.Simulate(s.Order(), options)
}
