package learn

import (
	"context"
	"fmt"
	"math/rand/v2"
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

// Questions asks each of the lesson's questions, in one of its variations.
func (l *Lesson) Questions(ctx context.Context, seed uint32) ([]*Question, error) {
	random := newRandom(seed)
	var questions []*Question
	for _, r := range l.quiz.Questions {
		question, err := l.draw(ctx, r, random)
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
		question, err := lessons[i].draw(ctx, pick(random, lessons[i].quiz.Questions), random)
		if err != nil {
			return nil, err
		}
		questions = append(questions, question)
	}
	return questions, nil
}

func (l *Lesson) draw(ctx context.Context, r recipe, random *rand.Rand) (*Question, error) {
	staged, err := l.stage(ctx, pick(random, r.scenarios()))
	if err != nil {
		return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
	}
	question := staged.ask(r.Kind, pick(random, r.About))
	if question == nil {
		return nil, fmt.Errorf("lesson %s: too little is certain for its %q question", l.ID, r.Kind)
	}
	question.Lesson = l
	question.narrow(random)
	return question, nil
}
