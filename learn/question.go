package learn

import (
	"math/rand/v2"
	"slices"

	"planwalk/analysis"
	"planwalk/model"
)

const mostOptions = 5

// Question asks which of some options hold: any number may, or none. Its text is safe to show.
type Question struct {
	// Premise and Prompt have code between backticks.
	Premise, Prompt string
	Options         []Option
	// About is the block whose code to start from, or zero for the top of the first file.
	About model.Target
	// Analysis is what the answers were computed from, and Fail is the failure that is supposed, as --fail spells it.
	Analysis *analysis.Analysis
	Fail     string
	// Lesson teaches the answer. It is nil for a question about the learner's own code.
	Lesson *Lesson
}

// Option is one thing that may hold.
type Option struct {
	Text  string
	Right bool
	// Show is where the learner can see why.
	Show Place

	why func() string
}

// Why says why the option holds, or why it does not.
func (q *Question) Why(option Option) string { return q.Analysis.Text(option.why()) }

// Mistakes lists the options that were ticked and do not hold, or hold and were not ticked.
func (q *Question) Mistakes(ticked []bool) []Option {
	var mistakes []Option
	for i, option := range q.Options {
		if option.Right != ticked[i] {
			mistakes = append(mistakes, option)
		}
	}
	return mistakes
}

// kind gives a prompt, and every option that the engine is certain of.
type kind func(s *scene, about string) (prompt string, options []Option)

var kinds = map[string]kind{
	"addresses":    askAddresses,
	"created":      askAction("create", "Which are created, with no old object at their address?"),
	"updated":      askAction("update", "Which are updated in place?"),
	"replaced":     askAction("replace", "Which are replaced?"),
	"destroyed":    askAction("delete", "Which are destroyed, with no new object at their address?"),
	"deferred":     askDeferred,
	"unknown":      askUnknown,
	"provider":     askProvider,
	"errors":       askErrors,
	"waits":        askWaits,
	"together":     askTogether,
	"skipped":      askSkipped,
	"provisioners": askProvisioners,
}

// ask gives a question with all of its options, or nil if the engine is certain of too little.
func (s *scene) ask(kind, about string) *Question {
	if kind != "errors" && !s.plans() {
		return nil
	}
	prompt, options := kinds[kind](s, about)
	// Hiding a secret key can make two options read alike.
	alike := map[string]int{}
	for i := range options {
		options[i].Text = s.Text(options[i].Text)
		alike[options[i].Text]++
	}
	options = slices.DeleteFunc(options, func(option Option) bool { return alike[option.Text] > 1 })
	if len(options) < 2 {
		return nil
	}
	return &Question{Premise: s.Text(s.premise), Prompt: s.Text(prompt), Options: options, Analysis: s.Analysis, Fail: s.fail}
}

// narrow keeps a few options, in their order, with some that hold and some that do not where there are both.
func (q *Question) narrow(random *rand.Rand) {
	var right, wrong []int
	for _, i := range random.Perm(len(q.Options)) {
		if q.Options[i].Right {
			right = append(right, i)
		} else {
			wrong = append(wrong, i)
		}
	}
	rights := min(len(right), max(1+random.IntN(mostOptions-1), mostOptions-len(wrong)))
	kept := slices.Concat(right[:rights], wrong[:min(len(wrong), mostOptions-rights)])
	slices.Sort(kept)
	all := q.Options
	q.Options = nil
	for _, i := range kept {
		q.Options = append(q.Options, all[i])
	}
}

// Holding lists the options that hold.
func (q *Question) Holding() []Option { return q.Mistakes(make([]bool, len(q.Options))) }

func because(text string) func() string { return func() string { return text } }
