package course

import (
	"cmp"
	"context"
	"slices"
	"time"

	"planwalk/course/lesson"
	"planwalk/course/progress"
)

// A mock exam has MockLength questions, and lasts MockTime. PassMark is in percent. It is planwalk's own, and not the real exam's.
const (
	MockLength = 55
	MockTime   = time.Hour
	PassMark   = 70
)

// draw takes one question from each objective, and the rest from all that are left.
func (s *Syllabus) draw(seed uint32) []string {
	random := newRandom(seed)
	var paper, rest []string
	for _, o := range s.Objectives() {
		if ids := shuffled(random, o.QuestionIDs()); len(ids) > 0 {
			paper, rest = append(paper, ids[0]), append(rest, ids[1:]...)
		}
	}
	paper = append(paper, shuffled(random, rest)...)
	return shuffled(random, paper[:min(len(paper), MockLength)])
}

// FreshSeed tries some seeds, and gives the one whose paper repeats the least of any of the learner's latest mock exams.
func (s *Syllabus) FreshSeed(p *progress.Store, seeds func() uint32) (best uint32) {
	const tries, remembered = 30, 4
	least := MockLength + 1
	for try := 0; try < tries && least > 0; try++ {
		seed, most := seeds(), 0
		for _, earlier := range p.Mocks[max(0, len(p.Mocks)-remembered):] {
			repeated := slices.DeleteFunc(s.draw(seed), func(id string) bool { _, asked := earlier.Answers[id]; return !asked })
			most = max(most, len(repeated))
		}
		if most < least {
			best, least = seed, most
		}
	}
	return best
}

// Paper is one mock exam, with the learner's answers so far.
type Paper struct {
	Seed  uint32
	Items []*Item

	syllabus *Syllabus
}

// Item is a question on a paper.
type Item struct {
	*lesson.Question
	Objective *Objective
	Ticked    []bool
	Flagged   bool
}

// Answered reports whether as many options are ticked as the question asks for.
func (i *Item) Answered() bool {
	return len(slices.DeleteFunc(slices.Clone(i.Ticked), func(ticked bool) bool { return !ticked })) == len(i.Holding())
}

// Right gives no credit for part of an answer.
func (i *Item) Right() bool { return len(i.Mistakes(i.Ticked)) == 0 }

// Mock draws a paper. The same seed gives the same one.
func (s *Syllabus) Mock(ctx context.Context, seed uint32) (*Paper, error) {
	questions, err := s.Ask(ctx, s.draw(seed), seed)
	paper := &Paper{Seed: seed, syllabus: s}
	for _, question := range questions {
		paper.Items = append(paper.Items, &Item{Question: question, Objective: s.ObjectiveOf(question.Lesson), Ticked: make([]bool, len(question.Options))})
	}
	return paper, err
}

// Score counts the items that a function picks.
func (p *Paper) Score(counts func(*Item) bool) (score progress.Score) {
	for _, item := range p.Items {
		if counts(item) {
			if score.Asked++; item.Right() {
				score.Right++
			}
		}
	}
	return score
}

// Total is the score on the whole paper.
func (p *Paper) Total() progress.Score { return p.Score(func(*Item) bool { return true }) }

// In is the score in one domain.
func (p *Paper) In(domain *Domain) progress.Score {
	return p.Score(func(item *Item) bool { return item.Objective.Domain == domain })
}

// Percent rounds down, so that a score never looks like a pass that it is not.
func Percent(score progress.Score) int { return 100 * score.Right / max(1, score.Asked) }

// Missed lists the items that are wrong or unanswered.
func (p *Paper) Missed() []*Item { return slices.DeleteFunc(slices.Clone(p.Items), (*Item).Right) }

// ToStudy lists the lessons behind the mistakes: those with the most first, and among equals those of the weakest domain.
func (p *Paper) ToStudy() []*lesson.Lesson {
	misses := map[*lesson.Lesson]int{}
	for _, item := range p.Missed() {
		misses[item.Lesson]++
	}
	strength := func(lesson *lesson.Lesson) int { return Percent(p.In(p.syllabus.ObjectiveOf(lesson).Domain)) }
	lessons := slices.DeleteFunc(slices.Clone(p.syllabus.Lessons), func(lesson *lesson.Lesson) bool { return misses[lesson] == 0 })
	slices.SortStableFunc(lessons, func(a, b *lesson.Lesson) int { return cmp.Or(misses[b]-misses[a], strength(a)-strength(b)) })
	return lessons
}

// HandIn records the paper, and puts its mistakes up for review.
func (p *Paper) HandIn(saved *progress.Store, now time.Time, took time.Duration) error {
	domains, answers := map[string]progress.Score{}, map[string]bool{}
	for _, item := range p.Items {
		domains[item.Objective.Domain.ID], answers[item.ID] = p.In(item.Objective.Domain), item.Right()
	}
	return saved.FinishMock(p.Seed, now, took, domains, answers)
}
