package courseview

import (
	"cmp"
	"context"

	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/display"
	"planwalk/tui/shell"
)

var (
	keyAnswer = shell.Key("enter", "answer", "Hand in the selected answer, or those that are ticked")
	keyGoOn   = shell.Key("enter", "", "Next question")
)

// round is some questions, each marked as soon as it is answered, and how the learner is doing.
type round struct {
	title display.Text
	draw  func(ctx context.Context, seed uint32) ([]*lesson.Question, error)
	// end saves the result. reread goes back to the lesson, and is nil if there is none.
	end      func(*round) error
	reread   func()
	isReview bool

	seed      uint32
	questions []*lesson.Question
	score     progress.Score
	missed    []*lesson.Lesson
}

func (r *round) over() bool { return r.score.Asked == len(r.questions) }

func (c *Course) startRound(r *round) {
	r.seed = c.Seed()
	prepare(c, func(ctx context.Context) ([]*lesson.Question, error) { return r.draw(ctx, r.seed) }, func(questions []*lesson.Question) {
		r.questions = questions
		c.advance(r)
	})
}

// advance shows the next question, or else the result.
func (c *Course) advance(r *round) {
	if r.over() {
		c.Menu.conclude(r)
		c.showMenu()
		return
	}
	question := r.questions[r.score.Asked]
	rows := len(question.Options)
	if question.Form == lesson.AnyOf {
		rows++
	}
	sheet := newSheet(c, question, make([]bool, rows), display.Format("%s · question %s of %s", r.title, display.Int(r.score.Asked+1), display.Int(len(r.questions))))
	sheet.keys = func() []shell.Action {
		if !sheet.marked {
			return []shell.Action{keyAnswer.Does(func() { c.answer(r, sheet) }), keyPageBack.Does(r.reread).Hinted("reread"), keyLessons.Does(c.showMenu)}
		}
		next := func() { c.advance(r) }
		return []shell.Action{keyOnward.Does(next).Hinted(map[bool]string{false: "next", true: "finish"}[r.over()]), keyGoOn.Does(next), keyLessons.Does(c.showMenu)}
	}
	sheet.show()
}

func (c *Course) answer(r *round, sheet *Sheet) {
	if !sheet.settle() {
		return
	}
	question := sheet.Question
	right := len(question.Mistakes(sheet.ticked)) == 0
	if r.score.Asked++; right {
		r.score.Right++
	} else if question.Lesson != nil {
		r.missed = append(r.missed, question.Lesson)
	}
	var answered, ended error
	if question.ID != "" {
		answered = c.Progress.Answer(question.ID, right, c.Now())
	}
	if r.over() {
		ended = r.end(r)
	}
	c.Notice = cmp.Or(ended, answered)
	sheet.mark()
}
