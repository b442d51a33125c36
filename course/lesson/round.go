package lesson

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
)

// ExamLength is the number of questions in an exam, and the most in a round about a folder.
const ExamLength = 10

func newRandom(seed uint32) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// pick gives the zero value for an empty list.
func pick[T any](random *rand.Rand, choices []T) (chosen T) {
	if len(choices) == 0 {
		return chosen
	}
	return choices[random.IntN(len(choices))]
}

// QuestionIDs names the lesson's questions: the computed ones, and then the written ones.
func (l *Lesson) QuestionIDs() (ids []string) {
	for _, r := range l.quiz.Questions {
		ids = append(ids, l.ID+"/"+r.Name)
	}
	for _, written := range l.written {
		ids = append(ids, l.ID+"/"+written.Name)
	}
	return ids
}

// Questions asks each of the lesson's questions, in one of its variations.
func (l *Lesson) Questions(ctx context.Context, seed uint32) ([]*Question, error) {
	var questions []*Question
	for _, id := range l.QuestionIDs() {
		question, err := l.Ask(ctx, id, seed)
		if err != nil {
			return nil, err
		}
		questions = append(questions, question)
	}
	return questions, nil
}

// Exam draws one question from each of some lessons. The same seed gives the same exam.
func Exam(ctx context.Context, lessons []*Lesson, seed uint32) ([]*Question, error) {
	random := newRandom(seed)
	var questions []*Question
	for _, i := range random.Perm(len(lessons))[:min(ExamLength, len(lessons))] {
		question, err := lessons[i].Ask(ctx, pick(random, lessons[i].QuestionIDs()), seed)
		if err != nil {
			return nil, err
		}
		questions = append(questions, question)
	}
	return questions, nil
}

// Ask draws one of the QuestionIDs, in the variation and the order of options that a seed gives.
func (l *Lesson) Ask(ctx context.Context, id string, seed uint32) (question *Question, err error) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(crc32.ChecksumIEEE([]byte(id)))))
	page := ""
	switch i := slices.Index(l.QuestionIDs(), id); {
	case i < 0:
		err = fmt.Errorf("there is no question %q", id)
	case i < len(l.quiz.Questions):
		page = l.quiz.Questions[i].Page
		question, err = l.compute(ctx, l.quiz.Questions[i], random)
	default:
		written := l.written[i-len(l.quiz.Questions)]
		page = written.Page
		question, err = l.present(ctx, written, random)
	}
	if err != nil {
		return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
	}
	question.Lesson, question.ID = l, id
	question.Page = slices.IndexFunc(l.Pages, func(p Page) bool { return p.Title == page })
	return question, nil
}

func (l *Lesson) compute(ctx context.Context, r recipe, random *rand.Rand) (*Question, error) {
	staged, err := l.stage(ctx, pick(random, r.scenarios()))
	if err != nil {
		return nil, err
	}
	question, err := staged.follow(r, pick(random, r.subjects()))
	if err != nil {
		return nil, err
	}
	question.shape(random)
	if question.Code == nil && question.At.Filename == "" {
		question.About = pick(random, question.Options).Show.Target
	}
	return question, nil
}

// follow gives a recipe's question with all of its options.
func (s *scene) follow(r recipe, about string) (*Question, error) {
	if try := trials[r.Kind]; try != nil {
		question, err := try(s.Analysis, r, about)
		if err != nil {
			return nil, fmt.Errorf("its %q question: %w", r.Name, err)
		}
		question.Analysis = s.Analysis
		return question, nil
	}
	if question := s.ask(r.Kind, about); question != nil {
		return question, nil
	}
	return nil, fmt.Errorf("too little is certain for its %q question", r.Name)
}

const docsRoot = "developer.hashicorp.com/terraform/"

func (l *Lesson) present(ctx context.Context, written *bankQuestion, random *rand.Rand) (*Question, error) {
	opened, err := l.Open(ctx)
	if err != nil {
		return nil, err
	}
	question := &Question{Prompt: written.Prompt, Form: TrueOrFalse, Analysis: opened, Docs: docsRoot + written.Docs, Code: &Exhibit{Kind: "hcl", Text: written.Code}}
	if strings.Contains(written.Code, ".tf\n") { // Where a comment starts a second file, the first needs its name too.
		question.Code.Text = "# main.tf\n" + written.Code
	}
	for _, option := range written.Options {
		question.Options = append(question.Options, Option{Text: option.Text, Right: option.Right, why: because(option.Why)})
	}
	if written.Run != "" {
		question.Evidence = runExhibit(written.Run)
	}
	if !written.IsTrueOrFalse() {
		question.shuffle(random)
	}
	return question, nil
}
