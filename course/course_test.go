package course

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"planwalk/assets"
	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/internal/must"
)

var builtin = sync.OnceValue(func() *Syllabus { return must.Get(Read(assets.Course(), must.Get(lesson.Read(assets.Lessons())))) })

func newProgress(t *testing.T) *progress.Store {
	return must.Get(progress.Open(filepath.Join(t.TempDir(), "progress.json")))
}

func TestEveryObjectiveIsTaughtAndEveryLessonHasOne(t *testing.T) {
	s, lessons, exercises := builtin(), 0, 0
	for _, o := range s.Objectives() {
		if len(o.Lessons) == 0 || len(o.Lessons) != len(o.LessonNames) || len(o.QuestionIDs()) < 8 {
			t.Errorf("%s has %d of the lessons %v, and %d questions", o.ID, len(o.Lessons), o.LessonNames, len(o.QuestionIDs()))
		}
		lessons, exercises = lessons+len(o.Lessons), exercises+len(o.Exercises)
	}
	if len(s.Objectives()) != 37 || lessons != len(must.Get(lesson.Read(assets.Lessons()))) || lessons != len(s.Lessons) || exercises != len(s.Exercises) || len(s.Short) != len(s.ShortNames) {
		t.Errorf("%d objectives name %d of %d lessons and %d of %d exercises", len(s.Objectives()), lessons, len(s.Lessons), exercises, len(s.Exercises))
	}
}

func overlap(a, b []string) int {
	return len(slices.DeleteFunc(slices.Clone(a), func(id string) bool { return !slices.Contains(b, id) }))
}

func TestMockExamsDiffer(t *testing.T) {
	var papers [][]string
	pairs, sum, tooAlike := 0, 0, 0
	for seed := range uint32(200) {
		paper := builtin().draw(seed)
		if len(slices.Compact(slices.Sorted(slices.Values(paper)))) != MockLength || !slices.Equal(paper, builtin().draw(seed)) {
			t.Fatalf("seed %d gives %v", seed, paper)
		}
		for other, earlier := range papers {
			shared := overlap(paper, earlier)
			if pairs, sum = pairs+1, sum+shared; 3*shared >= MockLength {
				if tooAlike++; seed <= 10 {
					t.Errorf("seeds %d and %d share %d questions", other, seed, shared)
				}
			}
		}
		papers = append(papers, paper)
	}
	if t.Logf("%d pairs share %.1f questions on average, and %d of them a third or more", pairs, float64(sum)/float64(pairs), tooAlike); tooAlike > pairs/1000 {
		t.Error("too many are alike")
	}
}

func TestFreshSeedsKeepFiveExamsInARowApart(t *testing.T) {
	s, p, random := builtin(), newProgress(t), rand.New(rand.NewPCG(1, 2))
	for range 12 {
		seed, answers := s.FreshSeed(p, random.Uint32), map[string]bool{}
		for _, id := range s.draw(seed) {
			answers[id] = true
		}
		for _, earlier := range p.Mocks[max(0, len(p.Mocks)-4):] {
			if shared := overlap(s.draw(seed), slices.Collect(maps.Keys(earlier.Answers))); 5*shared > MockLength {
				t.Errorf("seed %d repeats %d questions", seed, shared)
			}
		}
		must.Succeed(t, p.FinishMock(seed, time.Now(), 0, nil, answers))
	}
	if got := s.FreshSeed(p, func() uint32 { return p.Mocks[len(p.Mocks)-1].Seed }); got != p.Mocks[len(p.Mocks)-1].Seed {
		t.Errorf("a seed that is asked for became %d", got)
	}
}

func TestAPaperIsScoredByDomainAndFeedsTheReview(t *testing.T) {
	s, p, now := builtin(), newProgress(t), time.Now()
	paper, modules := must.Get(s.Mock(t.Context(), 7)), s.Domains[4]
	for _, item := range paper.Items {
		for i, option := range item.Options {
			item.Ticked[i] = option.Right && item.Objective.Domain != modules
		}
	}
	must.Succeed(t, paper.HandIn(p, now, time.Minute))
	missed := paper.In(modules).Asked
	for _, domain := range s.Domains {
		if score := p.Mocks[0].Domains[domain.ID]; score.Asked < len(domain.Objectives) || (score.Right == score.Asked) == (domain == modules) {
			t.Errorf("domain %s has %s", domain.ID, score)
		}
	}
	if p.Mocks[0].Score != paper.Total() || paper.Total().Right != MockLength-missed || len(paper.ToStudy()) != len(modules.Objectives) {
		t.Errorf("the score is %s, with %d lessons to study", paper.Total(), len(paper.ToStudy()))
	}
	must.Succeed(t, p.Answer("of-another-release/q", false, now))
	review := must.Get(s.Review(t.Context(), s.Due(p, now), 1))
	if len(review) != missed || slices.ContainsFunc(review, func(q *lesson.Question) bool { return s.ObjectiveOf(q.Lesson).Domain != modules }) {
		t.Errorf("%d are due, of %d missed", len(review), missed)
	}
}

func TestATickMeansMastered(t *testing.T) {
	p, lesson := newProgress(t), must.Get(lesson.Find(builtin().Lessons, "count"))
	ids := lesson.QuestionIDs()
	expect := func(when string, err error, want bool) {
		if must.Succeed(t, err); Mastered(p, lesson) != want {
			t.Errorf("%s: %s are known", when, Known(p, lesson))
		}
	}
	expect("finished with none right", p.FinishLesson("count", progress.Score{Asked: len(ids)}), false)
	expect("a full score on fewer questions", p.FinishLesson("count", progress.Score{Right: 1, Asked: 1}), false)
	expect("a full score from format 1", p.FinishLesson("count", progress.Score{Right: len(ids), Asked: len(ids)}), true)
	expect("missed since", p.Answer(ids[0], false, time.Now()), false)
	expect("put right", p.Answer(ids[0], true, time.Now()), true)
}
