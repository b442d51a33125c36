// Package course puts the lessons and exercises in the exam's order, tells what the learner has mastered, and draws mock exams
// and reviews from all the questions.
// Package lesson reads the lessons and draws their questions, exercise judges an edit, and progress keeps the results.
package course

import (
	"context"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2/hclsimple"

	"planwalk/course/exercise"
	"planwalk/course/lesson"
	"planwalk/course/progress"
)

// Syllabus is the whole course.
type Syllabus struct {
	Domains    []*Domain `hcl:"domain,block"`
	ShortNames []string  `hcl:"short_path"`
	// Lessons are in the exam's order, and then come any that no objective names. Short is the shorter path.
	Lessons, Short []*lesson.Lesson
	Exercises      []*exercise.Exercise
}

// Domain is one of the exam's groups of objectives.
type Domain struct {
	ID         string       `hcl:"id,label"`
	Title      string       `hcl:"title"`
	Objectives []*Objective `hcl:"objective,block"`
}

// Objective is one thing that the exam tests.
type Objective struct {
	ID          string   `hcl:"id,label"`
	Title       string   `hcl:"title"`
	LessonNames []string `hcl:"lessons"`
	Domain      *Domain
	Lessons     []*lesson.Lesson
	Exercises   []*exercise.Exercise
}

// Read arranges some lessons by a course's syllabus.hcl, and reads its exercises. It passes over names that are not among the lessons.
func Read(course fs.FS, lessons []*lesson.Lesson) (*Syllabus, error) {
	text, err := fs.ReadFile(course, "syllabus.hcl")
	if err != nil {
		return nil, err
	}
	s := &Syllabus{}
	if err := hclsimple.Decode("syllabus.hcl", text, nil, s); err != nil {
		return nil, err
	}
	exercises, err := fs.Sub(course, "exercises")
	if err == nil {
		s.Exercises, err = exercise.Read(exercises)
	}
	if err != nil {
		return nil, err
	}
	s.Short = named(lessons, s.ShortNames)
	for _, domain := range s.Domains {
		for _, o := range domain.Objectives {
			o.Domain, o.Lessons = domain, named(lessons, o.LessonNames)
			o.Exercises = slices.DeleteFunc(slices.Clone(s.Exercises), func(e *exercise.Exercise) bool { return e.Objective != o.ID })
			s.Lessons = append(s.Lessons, o.Lessons...)
		}
	}
	for _, lesson := range lessons {
		if s.ObjectiveOf(lesson) == nil {
			s.Lessons = append(s.Lessons, lesson)
		}
	}
	return s, nil
}

func named(lessons []*lesson.Lesson, names []string) (found []*lesson.Lesson) {
	for _, name := range names {
		if i := slices.IndexFunc(lessons, func(lesson *lesson.Lesson) bool { return lesson.ID == name }); i >= 0 {
			found = append(found, lessons[i])
		}
	}
	return found
}

// Objectives lists those of all domains, in order.
func (s *Syllabus) Objectives() (all []*Objective) {
	for _, domain := range s.Domains {
		all = append(all, domain.Objectives...)
	}
	return all
}

// ObjectiveOf is nil for a lesson that the syllabus does not name.
func (s *Syllabus) ObjectiveOf(lesson *lesson.Lesson) *Objective {
	for _, o := range s.Objectives() {
		if slices.Contains(o.Lessons, lesson) {
			return o
		}
	}
	return nil
}

// QuestionIDs lists the questions of all its lessons.
func (o *Objective) QuestionIDs() (ids []string) {
	for _, lesson := range o.Lessons {
		ids = append(ids, lesson.QuestionIDs()...)
	}
	return ids
}

// lessonOf is nil for a question that this release lacks.
func (s *Syllabus) lessonOf(id string) *lesson.Lesson {
	name, _, _ := strings.Cut(id, "/")
	if found := named(s.Lessons, []string{name}); found != nil && slices.Contains(found[0].QuestionIDs(), id) {
		return found[0]
	}
	return nil
}

// Ask draws each of some questions.
func (s *Syllabus) Ask(ctx context.Context, ids []string, seed uint32) (questions []*lesson.Question, err error) {
	for _, id := range ids {
		question, err := s.lessonOf(id).Ask(ctx, id, seed)
		if err != nil {
			return nil, err
		}
		questions = append(questions, question)
	}
	return questions, nil
}

// Known counts the questions of a lesson whose latest answer was right.
func Known(p *progress.Store, lesson *lesson.Lesson) progress.Score {
	ids, best := lesson.QuestionIDs(), p.Lessons[lesson.ID]
	known := progress.Score{Asked: len(ids)}
	for _, id := range ids {
		// Format 1 kept no single answers, but a full score on the whole of a lesson vouches for each.
		if answers, has := p.Questions[id]; answers.Streak > 0 || !has && best.Right >= len(ids) {
			known.Right++
		}
	}
	return known
}

// Mastered reports whether the latest answer to each of a lesson's questions was right.
func Mastered(p *progress.Store, lesson *lesson.Lesson) bool {
	known := Known(p, lesson)
	return known.Right == known.Asked && known.Asked > 0
}

// Next is the first of some lessons that is still to be taken or, failing that, to be mastered. It is nil if there is none.
func Next(p *progress.Store, lessons []*lesson.Lesson) *lesson.Lesson {
	open := slices.DeleteFunc(slices.Clone(lessons), func(lesson *lesson.Lesson) bool { return Mastered(p, lesson) })
	if next := firstUnfinished(p, open); next != nil || len(open) == 0 {
		return next
	}
	return open[0]
}

// Due lists the missed questions that are up for review at some time, the longest overdue first.
func (s *Syllabus) Due(p *progress.Store, now time.Time) []string {
	return slices.DeleteFunc(p.Due(now), func(id string) bool { return s.lessonOf(id) == nil })
}

// NothingDue says why there is no review just now.
func (s *Syllabus) NothingDue(p *progress.Store, now time.Time) string {
	later := s.Due(p, now.AddDate(100, 0, 0))
	if len(later) == 0 {
		return "Nothing is up for review. A question comes here once you have missed it."
	}
	return "Nothing is due for review until " + p.Questions[later[0]].Due.Local().Format("Mon 2 Jan, 15:04") + "."
}

// Review draws the questions that are the most overdue, in a mixed order.
func (s *Syllabus) Review(ctx context.Context, due []string, seed uint32) ([]*lesson.Question, error) {
	const longest = 20
	return s.Ask(ctx, shuffled(newRandom(seed), due[:min(len(due), longest)]), seed)
}

func newRandom(seed uint32) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func shuffled(random *rand.Rand, ids []string) []string {
	ids = slices.Clone(ids)
	random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return ids
}

// firstUnfinished is nil if all the lessons are finished.
func firstUnfinished(p *progress.Store, lessons []*lesson.Lesson) *lesson.Lesson {
	for _, l := range lessons {
		if _, finished := p.Lessons[l.ID]; !finished {
			return l
		}
	}
	return nil
}
