// Package progress keeps what the learner has done in one file, and says when a missed question is due again.
// docs/development/course.md describes the file, which every later release must open whole.
package progress

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// version is the format that this release writes. Any change to record needs a new one, and a migration in read.
const version = 2

const (
	resultsKept = 100
	day         = 24 * time.Hour
)

// intervals are the waits after each right review of a missed question. After the last, it does not come back.
var intervals = []time.Duration{day, 3 * day, 7 * day, 21 * day}

// Score is how a round of questions went.
type Score struct {
	Right int `json:"right"`
	Asked int `json:"asked"`
}

func (s Score) String() string { return fmt.Sprintf("%d of %d", s.Right, s.Asked) }

// ExamResult is one exam that was taken to its end.
type ExamResult struct {
	Seed uint32 `json:"seed"`
	Score
}

// Answers is the history of one question.
type Answers struct {
	Score
	// Streak counts the right answers since the last wrong one, and Reviews those of them that came when it was due.
	Streak  int       `json:"streak"`
	Reviews int       `json:"reviews"`
	Last    time.Time `json:"last"`
	// Due is zero for a question that is not up for review.
	Due time.Time `json:"due,omitzero"`
}

// Mock is one mock exam that was handed in.
type Mock struct {
	Seed uint32 `json:"seed"`
	Score
	Finished time.Time        `json:"finished"`
	Seconds  int              `json:"seconds"`
	Domains  map[string]Score `json:"domains"`
	// Answers says of each question on the paper whether it was answered rightly.
	Answers map[string]bool `json:"answers"`
}

// Attempt is the work on one exercise.
type Attempt struct {
	// Hints is the most hints that were ever shown.
	Hints  int       `json:"hints"`
	Solved time.Time `json:"solved,omitzero"`
}

// record is the content of the file. Names that this release lacks are kept.
type record struct {
	Version int `json:"version"`
	// Lessons holds the best score of each finished lesson.
	Lessons   map[string]Score   `json:"lessons"`
	Exams     []ExamResult       `json:"exams"`
	Questions map[string]Answers `json:"questions"`
	Mocks     []Mock             `json:"mocks"`
	Exercises map[string]Attempt `json:"exercises"`
}

func newRecord() record {
	return record{version, map[string]Score{}, []ExamResult{}, map[string]Answers{}, []Mock{}, map[string]Attempt{}}
}

// Store is the record, and the file behind it.
type Store struct {
	record
	file string
	// unsaved are the changes that the file lacks, because a save has failed.
	unsaved []func(*record)
}

// Open reads the file. The store is always usable; an error is for the learner to read.
func Open(file string) (*Store, error) {
	stored, err := read(file)
	s := &Store{record: stored, file: file}
	if errors.Is(err, errDamaged) {
		return s, s.save()
	}
	return s, notSaved(err)
}

// FinishLesson records a lesson's score, unless an earlier one was better.
func (s *Store) FinishLesson(id string, score Score) error {
	return s.update(func(r *record) {
		if best := r.Lessons[id]; score.Right*best.Asked >= best.Right*score.Asked {
			r.Lessons[id] = score
		}
	})
}

// FinishExam records an exam's result.
func (s *Store) FinishExam(result ExamResult) error {
	return s.update(func(r *record) { r.Exams = appendLatest(r.Exams, result) })
}

// Answer records one answer. A wrong one puts the question up for review at once.
func (s *Store) Answer(question string, right bool, now time.Time) error {
	return s.update(func(r *record) { r.answer(question, right, now) })
}

// FinishMock records a mock exam and each of its answers.
func (s *Store) FinishMock(seed uint32, now time.Time, took time.Duration, domains map[string]Score, answers map[string]bool) error {
	mock := Mock{Seed: seed, Finished: stamp(now), Seconds: int(took.Seconds()), Domains: domains, Answers: answers}
	for _, score := range domains {
		mock.Right, mock.Asked = mock.Right+score.Right, mock.Asked+score.Asked
	}
	return s.update(func(r *record) {
		r.Mocks = appendLatest(r.Mocks, mock)
		for question, right := range answers {
			r.answer(question, right, now)
		}
	})
}

// Practise records how far the work on an exercise has come. One that was solved stays so.
func (s *Store) Practise(exercise string, hints int, solved bool, now time.Time) error {
	return s.update(func(r *record) {
		attempt := r.Exercises[exercise]
		if attempt.Hints = max(attempt.Hints, hints); solved && attempt.Solved.IsZero() {
			attempt.Solved = stamp(now)
		}
		r.Exercises[exercise] = attempt
	})
}

// Due lists the questions that are up for review at some time, the longest overdue first.
func (s *Store) Due(now time.Time) (questions []string) {
	for question, answers := range s.Questions {
		if answers.isDue(now) {
			questions = append(questions, question)
		}
	}
	slices.SortFunc(questions, func(a, b string) int {
		return cmp.Or(s.Questions[a].Due.Compare(s.Questions[b].Due), cmp.Compare(a, b))
	})
	return questions
}

func (a Answers) isDue(now time.Time) bool { return !a.Due.IsZero() && !a.Due.After(now) }

func (r *record) answer(question string, right bool, now time.Time) {
	a := r.Questions[question]
	a.Asked, a.Last = a.Asked+1, stamp(now)
	if right {
		a.Right, a.Streak = a.Right+1, a.Streak+1
	}
	switch {
	case !right:
		a.Streak, a.Reviews, a.Due = 0, 0, a.Last
	case !a.isDue(now):
	case a.Reviews < len(intervals):
		a.Reviews, a.Due = a.Reviews+1, a.Last.Add(intervals[max(0, a.Reviews)])
	default:
		a.Reviews, a.Due = a.Reviews+1, time.Time{}
	}
	r.Questions[question] = a
}

func stamp(now time.Time) time.Time { return now.UTC().Truncate(time.Second) }

func appendLatest[T any](results []T, result T) []T {
	return append(results[max(0, len(results)+1-resultsKept):], result)
}

func (s *Store) update(change func(*record)) error {
	change(&s.record)
	s.unsaved = append(s.unsaved, change)
	return s.save()
}

func (s *Store) save() error {
	stored, notice, err := rewrite(s.file, s.unsaved)
	if err == nil {
		s.record, s.unsaved = stored, nil
	}
	return errors.Join(notice, notSaved(err))
}

func notSaved(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("progress is not saved: %w", cause)
}
