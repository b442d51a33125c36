package lesson

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/model"
)

// A question about the learner's own code has up to mostOptions, and one in the exam's forms up to examOptions.
const mostOptions, examOptions = 5, 4

// Form is the way in which a question is answered.
type Form uint8

// The forms. All but AnyOf, in which any number of options may hold or none, are the exam's.
const (
	AnyOf Form = iota
	TrueOrFalse
	OneAnswer
	SeveralAnswers
)

// Question asks which of some options hold. Its text is safe to show.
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
	// Page is the index of the lesson's page that teaches it, or -1 if the question names none.
	Page int
	// ID is "LESSON/NAME", and is the same for all variations of a question. It is empty where Lesson is nil.
	ID   string
	Form Form
	// Docs is the address of the official page that backs a written question. It is empty for a computed one.
	Docs string
	// At, if it is set, is the place in the code to start from. Code, if it is set, takes the place of the configuration, and
	// is empty for a question that needs none. Evidence is shown once it is answered, and may be nil.
	At             hcl.Range
	Code, Evidence *Exhibit

	// claim words the question as a statement about the option that stands for its "…".
	claim string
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

// wording is a question's prompt, and its claim.
type wording struct{ prompt, claim string }

// kind gives the words of a question about a plan, and every option that the engine is certain of.
type kind func(s *scene, about string) (wording, []Option)

var kinds = map[string]kind{
	"addresses":    askAddresses,
	"created":      askAction("create", "created (not replaced)"),
	"updated":      askAction("update", "updated in place"),
	"replaced":     askAction("replace", "replaced"),
	"destroyed":    askAction("delete", "destroyed (not replaced)"),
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
	words, options := kinds[kind](s, about)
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
	return &Question{Premise: s.Text(s.premise), Prompt: s.Text(words.prompt), claim: s.Text(words.claim), Options: options, Analysis: s.Analysis, Fail: s.fail}
}

// narrow keeps a few options, in their order, with some that hold and some that do not where there are both.
func (q *Question) narrow(random *rand.Rand, most int) {
	var right, wrong []int
	for _, i := range random.Perm(len(q.Options)) {
		if q.Options[i].Right {
			right = append(right, i)
		} else {
			wrong = append(wrong, i)
		}
	}
	rights := min(len(right), max(1+random.IntN(most-2), most-len(wrong)))
	kept := slices.Concat(right[:rights], wrong[:min(len(wrong), most-rights)])
	slices.Sort(kept)
	all := q.Options
	q.Options = nil
	for _, i := range kept {
		q.Options = append(q.Options, all[i])
	}
}

// explain makes a sentence of each reason, which the engine gives as a clause.
func (q *Question) explain(yes, no string) {
	for i, option := range q.Options {
		lead := no
		if option.Right {
			lead = yes
		}
		q.Options[i].why = func() string { return lead + strings.TrimSuffix(option.why(), ".") + "." }
	}
}

// shape puts a computed question in one of the exam's forms. Where there is little to choose between, it asks about one option.
func (q *Question) shape(random *rand.Rand) {
	q.narrow(random, examOptions)
	if holding := len(q.Holding()); q.claim == "" || holding > 0 && holding < len(q.Options) && len(q.Options) > 2 {
		q.explain("Yes: ", "No: ")
		q.shuffle(random)
		return
	}
	q.explain("True: ", "False: ")
	judged := pick(random, q.Options)
	q.Form, q.Prompt = TrueOrFalse, strings.Replace(q.claim, "…", judged.Text, 1)
	q.Options = []Option{{"True", judged.Right, judged.Show, judged.why}, {"False", !judged.Right, judged.Show, judged.why}}
}

// shuffle keeps an option's position from telling anything, and sets the form by how many hold.
func (q *Question) shuffle(random *rand.Rand) {
	random.Shuffle(len(q.Options), func(i, j int) { q.Options[i], q.Options[j] = q.Options[j], q.Options[i] })
	if q.Form = OneAnswer; len(q.Holding()) > 1 {
		q.Form = SeveralAnswers
	}
}

// Holding lists the options that hold.
func (q *Question) Holding() []Option { return q.Mistakes(make([]bool, len(q.Options))) }

func because(text string) func() string { return func() string { return text } }
