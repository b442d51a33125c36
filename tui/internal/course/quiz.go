package course

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"planwalk/internal/schedule"
	"planwalk/learn"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

var (
	keyTick     = shell.Key("space x", "tick", "Tick or untick an answer")
	keyAnswer   = shell.Key("enter", "answer", "Hand in the answers that are ticked")
	keyQuestion = shell.Binding{Keys: courseKey, Hint: "see answers", Help: "Back to the question, with its answers marked"}
)

// round is some questions, and how the learner is doing.
type round struct {
	title string
	draw  func(ctx context.Context, seed uint32) ([]*learn.Question, error)
	// end saves the result. reread goes back to the lesson, and is nil if there is none.
	end    func(*round) error
	reread func()

	seed      uint32
	questions []*learn.Question
	score     learn.Score
	missed    []*learn.Question
}

func (r *round) over() bool { return r.score.Asked == len(r.questions) }

func (c *Course) startRound(r *round) {
	r.seed = c.Seed()
	prepare(c, func(ctx context.Context) ([]*learn.Question, error) { return r.draw(ctx, r.seed) }, func(questions []*learn.Question) {
		r.questions = questions
		c.advance(r)
	})
}

// advance shows the next question, or else the result.
func (c *Course) advance(r *round) {
	if r.over() {
		c.Menu.result = fmt.Sprintf("%s: %s right.", r.title, r.score)
		if r.reread == nil {
			c.Menu.result += fmt.Sprintf(" For the same questions again, add `--seed %d`.", r.seed)
			c.Menu.review(r.missed)
		} else {
			c.Menu.result += " Press `enter` to go on."
			c.Menu.skipFinished()
		}
		c.showMenu()
		return
	}
	question := r.questions[r.score.Asked]
	v := &QuizView{course: c, round: r, Question: question, code: codeView{shell: c.Shell}, ticked: make([]bool, len(question.Options)+1)}
	v.list.SetLen(len(v.ticked))
	c.alone(question.Analysis, fmt.Sprintf("%s · question %d of %d", r.title, r.score.Asked+1, len(r.questions)), "Question", v)
}

// QuizView is one question beside the code that it is about. Its last row is "None of these".
type QuizView struct {
	course   *Course
	round    *round
	Question *learn.Question
	ticked   []bool
	answered bool
	list     widget.List
	code     codeView
}

func (v *QuizView) Load() { v.code.Load() }
func (v *QuizView) Reveal() {
	v.code.showBlock(cmp.Or(v.course.Selection.Resource, v.Question.About.Resource))
}

func (v *QuizView) tick() {
	row, none := v.list.Cursor(), len(v.ticked)-1
	on := !v.ticked[row]
	if row == none {
		clear(v.ticked)
	}
	v.ticked[none], v.ticked[row] = false, on
}

func (v *QuizView) answer() {
	c, r := v.course, v.round
	if !slices.Contains(v.ticked, true) {
		c.Complain("Tick with space first.")
		return
	}
	mistakes := v.Question.Mistakes(v.ticked)
	v.answered = true
	r.score.Asked++
	side, place, explained := &shell.SidePanel{Title: "✓ Right"}, learn.Place{View: learn.Code}, v.Question.Holding()
	if len(mistakes) == 0 {
		r.score.Right++
	} else {
		side.Title, place, explained = "✗ Not quite", mistakes[0].Show, mistakes
		r.missed = append(r.missed, v.Question)
	}
	next := keyOnward.Does(func() { c.advance(r) }).Hinted("next question")
	if r.over() {
		next = next.Hinted("finish")
		c.Notice = r.end(r)
	}
	side.Actions = func() []shell.Action {
		return []shell.Action{next, keyQuestion.Does(func() { c.Open(courseKey) }).When(c.Tab.Key != courseKey), keyLessons.Does(c.showMenu)}
	}
	side.Text.Set(func(width int) []widget.Line { return v.verdictLines(explained, len(mistakes) == 0, width) })
	c.explore(v.Question.Analysis, "Quiz", v, side, place)
	v.supposeFailure()
}

// supposeFailure has the Apply view play the failure that the question supposes.
func (v *QuizView) supposeFailure() {
	if c := v.course; v.Question.Fail != "" {
		c.Playback.Resimulate(schedule.Scenario{Fail: []string{v.Question.Fail}}, func() { c.Playback.Seek(len(c.Playback.Current().Events)) })
	}
}

func (v *QuizView) verdictLines(options []learn.Option, right bool, width int) []widget.Line {
	if len(options) == 0 {
		options = v.Question.Options
	}
	var lines []widget.Line
	if v.round.over() {
		lines = v.course.noticeLines(width)
	}
	for _, option := range options {
		lead, link := widget.Muted.Line("· "), ": "
		switch {
		case right:
		case option.Right:
			lead = (widget.Failure | widget.Bold).Line("You missed ")
		default:
			lead, link = (widget.Failure | widget.Bold).Line("You ticked "), ", but "
		}
		lines = append(lines, WrapStyled(lead.Add(widget.Literal|widget.Bold, option.Text).Add(widget.Plain, link+v.Question.Why(option)+"."), width)...)
	}
	return lines
}

func (v *QuizView) row(index, width int) widget.Line {
	text, right := "None of these", len(v.Question.Holding()) == 0
	if index < len(v.Question.Options) {
		text, right = v.Question.Options[index].Text, v.Question.Options[index].Right
	}
	line := widget.Muted.Line("[ ] ")
	if v.ticked[index] {
		line = (widget.Accent | widget.Bold).Line("[x] ")
	}
	var mark widget.Line
	switch {
	case !v.answered:
	case right && v.ticked[index]:
		mark = widget.Create.Line("✓")
	case right:
		mark = widget.Failure.Line("✗ missed")
	case v.ticked[index]:
		mark = widget.Failure.Line("✗ wrong")
	}
	return widget.Spread(line.Add(widget.Plain, text), mark, width)
}

func (v *QuizView) words(width int) []widget.Line {
	var lines []widget.Line
	if v.Question.Premise != "" {
		lines = WrapStyled(WithCode(widget.Plain, v.Question.Premise), width)
	}
	return append(lines, WrapStyled(WithCode(widget.Bold, v.Question.Prompt), width)...)
}

func (v *QuizView) Draw(c widget.Canvas) {
	const besideFrom, margins = 150, 4
	question, code := c.CutLeft(c.Width() / 2)
	if c.Width() < besideFrom {
		question, code = c.CutTop(min(c.Height(), len(v.words(c.Width()-margins))+v.list.Len()+2))
	}
	inside := v.course.Pane(question, &v.list, widget.Bold.Line("Question"), widget.Muted.Line("tick all that apply"))
	words := v.words(inside.Width() - 2)
	top, options := inside.CutTop(min(len(words), max(0, inside.Height()-2)))
	top.Sub(1, 0, top.Width()-2, top.Height()).Lines(words)
	v.list.Draw(options, v.course.Focused() == &v.list, v.row)
	if !v.answered {
		options.Sub(0, 0, options.Width(), min(options.Height(), v.list.Len())).OnClick(func(int, int) { v.tick() })
	}
	v.code.Draw(code)
}

func (v *QuizView) Panes() []widget.Scroller { return []widget.Scroller{&v.list, &v.code.source} }

func (v *QuizView) Actions() []shell.Action {
	c := v.course
	if v.answered {
		return append(v.code.Actions(), shell.Binding{Keys: "enter", Hint: "", Help: keyOnward.Help}.Does(func() { c.advance(v.round) }))
	}
	return slices.Concat(
		[]shell.Action{
			keyTick.Does(v.tick), keyAnswer.Does(v.answer),
			shell.KeyNextPane.Does(func() { c.Tab.Focus = 1 - c.Tab.Focus }).Hinted([]string{"scroll code", "answers"}[c.Tab.Focus]),
		},
		v.code.Actions(),
		[]shell.Action{keyPageBack.Does(v.round.reread).Hinted("reread"), keyLessons.Does(c.showMenu)},
	)
}

func (v *QuizView) Subject() shell.Subject { return shell.Subject{} }
