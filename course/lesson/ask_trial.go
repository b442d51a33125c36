package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/console"
	"planwalk/loader/config"
	"planwalk/model"
)

// trial makes a question by trying each of a recipe's inputs, where a kind reads a plan.
type trial func(a *analysis.Analysis, r recipe, about string) (*Question, error)

var trials = map[string]trial{
	"value": tryValue, "valid": tryValid, "sensitive": trySensitive, "accepted": tryAccepted,
	"provider-version": tryVersions, "module-version": tryVersions, "formatted": tryFormat,
}

// subjects lists what a question may be about. For a value, that is any of its expressions.
func (r recipe) subjects() []string {
	if r.Kind == "value" && r.About == nil {
		return r.Among
	}
	return r.About
}

// evaluate tries each expression in the console. It refuses an answer that planwalk is not sure of.
func (r recipe) evaluate(a *analysis.Analysis) (answers []*console.Answer, err error) {
	module := model.Root
	if r.In != "" {
		if module, err = model.ParseModule(r.In); err != nil {
			return nil, err
		}
	}
	for _, source := range r.Among {
		answer := console.Console{Stack: a.Stack, In: model.ModuleTarget(module)}.Evaluate(source)
		if answer.Doubt != "" {
			return nil, fmt.Errorf("%s is not certain: %s", source, answer.Doubt)
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

const anError = "An error"

func outcome(answer *console.Answer) string {
	if answer.Err != nil {
		return anError
	}
	return "`" + answer.Lines(true)[0] + "`"
}

func outcomeWords(answer *console.Answer) string {
	if answer.Err != nil {
		summary, _, _ := strings.Cut(answer.Err.Error(), ":")
		return "it fails with “" + summary + "”"
	}
	return "it gives " + outcome(answer)
}

// tryValue takes its wrong options from the other expressions, so that each is what a near miss would give.
func tryValue(a *analysis.Analysis, r recipe, about string) (*Question, error) {
	answers, err := r.evaluate(a)
	at := slices.Index(r.Among, about)
	if err != nil || at < 0 {
		return nil, cmp.Or(err, fmt.Errorf("%q is not among its expressions", about))
	}
	q := &Question{Prompt: "What does `" + about + "` give?", Evidence: &Exhibit{"console", "Console", about}}
	q.Options = []Option{{Text: outcome(answers[at]), Right: true, why: because(cmp.Or(r.Rule, outcomeWords(answers[at])))}}
	for _, other := range answers {
		if !slices.ContainsFunc(q.Options, func(option Option) bool { return option.Text == outcome(other) }) {
			q.Options = append(q.Options, Option{Text: outcome(other), why: because("that comes from `" + other.Source + "`")})
		}
	}
	if q.At = firstDefinition(a.Config.Root, about); q.At.Filename == "" {
		q.Code = &Exhibit{}
	}
	return q, nil
}

// firstDefinition is the earliest place of a variable, a local or a resource that an expression reads.
func firstDefinition(module *config.Module, source string) (first hcl.Range) {
	expression, _ := config.ParseExpression([]byte(source), "", hcl.InitialPos)
	for _, ref := range config.References(expression) {
		var at hcl.Range
		switch {
		case ref.Kind == config.ToVariable && module.Variables[ref.Name] != nil:
			at = module.Variables[ref.Name].Range
		case ref.Kind == config.ToLocal && module.Locals[ref.Name] != nil:
			at = module.Locals[ref.Name].Range
		case ref.Kind == config.ToResource && module.Resources[ref.Resource] != nil:
			at = module.Resources[ref.Resource].Range
		default:
			continue
		}
		if first.Filename == "" || at.Start.Byte < first.Start.Byte {
			first = at
		}
	}
	return first
}

func tryValid(a *analysis.Analysis, r recipe, _ string) (*Question, error) {
	answers, err := r.evaluate(a)
	place := "the root module"
	if r.In != "" {
		place = "`" + r.In + "`"
	}
	q := &Question{Prompt: "Which of these are valid in " + place + "?", claim: "… is valid in " + place + "."}
	for _, answer := range answers {
		q.Options = append(q.Options, Option{Text: "`" + answer.Source + "`", Right: answer.Err == nil, why: because(outcomeWords(answer))})
	}
	if module, _ := model.ParseModule(r.In); !module.IsRoot() && a.Config.Module(module) != nil {
		q.At.Filename = a.Config.Module(module).Dir + "/main.tf"
	}
	return q, err
}

func trySensitive(a *analysis.Analysis, r recipe, _ string) (*Question, error) {
	answers, err := r.evaluate(a)
	q := &Question{Prompt: "Which of these does Terraform treat as sensitive?", claim: "Terraform treats … as sensitive."}
	for _, answer := range answers {
		option := Option{Text: "`" + answer.Source + "`", Right: answer.Value.ContainsMarked(), why: because("nothing sensitive goes into it, and " + outcomeWords(answer))}
		if i := slices.IndexFunc(answer.Steps, func(step console.Step) bool { return step.Value.IsMarked() }); option.Right && i >= 0 && answer.Steps[i].Text != answer.Source {
			option.why = because("it is made from `" + answer.Steps[i].Text + "`, which is sensitive")
		} else if option.Right {
			option.why = because("it is marked as sensitive")
		}
		q.Options, err = append(q.Options, option), cmp.Or(err, answer.Err)
	}
	return q, err
}

// tryAccepted gives a root variable each value in turn, as a variable file would.
func tryAccepted(a *analysis.Analysis, r recipe, name string) (*Question, error) {
	variable := a.Config.Root.Variables[name]
	if variable == nil {
		return nil, fmt.Errorf("there is no variable %q", name)
	}
	q := &Question{Prompt: "Which of these values does `var." + name + "` accept?", claim: "`var." + name + "` accepts ….", At: variable.Range}
	for _, source := range r.Among {
		value, faults := config.ParseExpression([]byte(source), "the value", hcl.InitialPos)
		if faults.HasErrors() {
			return nil, faults
		}
		tried, err := a.WhatIf(analysis.Edit{Values: []config.Assignment{{Name: name, Value: value, Origin: "the question"}}})
		if err != nil {
			return nil, err
		}
		option := Option{Text: "`" + source + "`", Right: true}
		if fault := tried.Objection(a); fault != nil {
			// The detail names the variable and the file first, and ends in the reason.
			reason, _, _ := strings.Cut(fault.Detail, "\n")
			if _, last, found := strings.Cut(reason, ": "); found {
				reason = last
			}
			option.Right, option.why = false, because(reason)
		} else {
			option.why = because("inside the module it is `" + display.Value(valueOf(tried, name)) + "`")
		}
		q.Options = append(q.Options, option)
	}
	return q, nil
}

func tryVersions(_ *analysis.Analysis, r recipe, constraint string) (*Question, error) {
	q := &Question{Prompt: "Which one does a first `terraform init` install?", Code: &Exhibit{}, Evidence: &Exhibit{Kind: "text", Title: "Resolving " + constraint}}
	what, resolved := strings.TrimSuffix(r.Kind, "-version"), constraint
	if what == "provider" {
		resolved = config.ProviderConstraint(constraint)
	}
	verdicts, err := config.ResolveVersions(resolved, r.Among)
	var allowed []string
	for _, verdict := range verdicts {
		q.Options = append(q.Options, Option{Text: verdict.Version, Right: verdict.Chosen, why: because(verdict.Why)})
		if verdict.Allowed {
			allowed = append(allowed, verdict.Version)
		}
	}
	q.Premise = fmt.Sprintf("A %s has `version = %q`. Its releases are %s.", what, constraint, display.List(r.Among, len(r.Among)))
	q.Evidence.Text = "It allows " + display.List(allowed, len(allowed)) + "."
	if allowed == nil {
		err = cmp.Or(err, fmt.Errorf("%s allows no version", constraint))
	}
	return q, err
}

// tryFormat relies on fmt keeping each line on its line, and leaves out those that are too short to ask about.
func tryFormat(a *analysis.Analysis, _ recipe, file string) (*Question, error) {
	before, after := strings.Split(string(a.Config.Sources[file]), "\n"), strings.Split(string(hclwrite.Format(a.Config.Sources[file])), "\n")
	if len(before) != len(after) || len(before) == 1 {
		return nil, fmt.Errorf("%s cannot be compared line by line", file)
	}
	q := &Question{Prompt: "Which lines of `" + file + "` does `terraform fmt` change?", claim: "`terraform fmt` changes ….", At: hcl.Range{Filename: file}}
	q.Evidence = &Exhibit{"hcl", file + " after fmt", strings.TrimSpace(strings.Join(after, "\n"))}
	for i, line := range before {
		option := Option{Text: fmt.Sprintf("line %d", i+1), Right: line != after[i], why: because("its indent and spacing are canonical already")}
		if option.Right {
			option.why = because("it becomes `" + strings.TrimSpace(after[i]) + "`")
		}
		if option.Right && strings.TrimSpace(line) == strings.TrimSpace(after[i]) {
			option.why = because("each level of nesting is indented by two spaces")
		}
		if len(strings.TrimSpace(line)) > 1 {
			q.Options = append(q.Options, option)
		}
	}
	return q, nil
}
