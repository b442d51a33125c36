package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"planwalk/analysis"
	"planwalk/learn"
	"planwalk/tui/widget"
)

var (
	keyTick     = binding{"space x", "tick", "Tick or untick an answer"}
	keyAnswer   = binding{"enter", "answer", "Hand in the answers that are ticked"}
	keyQuestion = binding{courseKey, "see answers", "Back to the question, with its answers marked"}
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

func (c *course) startRound(r *round) {
	r.seed = c.Seed()
	prepare(c, func(ctx context.Context) ([]*learn.Question, error) { return r.draw(ctx, r.seed) }, func(questions []*learn.Question) {
		r.questions = questions
		c.advance(r)
	})
}

// advance shows the next question, or else the result.
func (c *course) advance(r *round) {
	if r.over() {
		c.menu.result = fmt.Sprintf("%s: %s right.", r.title, r.score)
		if r.reread == nil {
			c.menu.result += fmt.Sprintf(" For the same questions again, add `--seed %d`.", r.seed)
			c.menu.review(r.missed)
		} else {
			c.menu.result += " Press `enter` to go on."
			c.menu.skipFinished()
		}
		c.showMenu()
		return
	}
	question := r.questions[r.score.Asked]
	v := &quizView{course: c, round: r, question: question, code: codeView{shell: c.shell}, ticked: make([]bool, len(question.Options)+1)}
	v.list.SetLen(len(v.ticked))
	c.alone(question.Analysis, fmt.Sprintf("%s · question %d of %d", r.title, r.score.Asked+1, len(r.questions)), "Question", v)
}

// quizView is one question beside the code that it is about. Its last row is "None of these".
type quizView struct {
	course   *course
	round    *round
	question *learn.Question
	ticked   []bool
	answered bool
	list     widget.List
	code     codeView
}

func (v *quizView) load() { v.code.load() }
func (v *quizView) reveal() {
	v.code.showBlock(cmp.Or(v.course.selection.Resource, v.question.About.Resource))
}

func (v *quizView) tick() {
	row, none := v.list.Cursor(), len(v.ticked)-1
	on := !v.ticked[row]
	if row == none {
		clear(v.ticked)
	}
	v.ticked[none], v.ticked[row] = false, on
}

func (v *quizView) answer() {
	c, r := v.course, v.round
	if !slices.Contains(v.ticked, true) {
		c.complain("Tick with space first.")
		return
	}
	mistakes := v.question.Mistakes(v.ticked)
	v.answered = true
	r.score.Asked++
	side, place, explained := &sidePanel{title: "✓ Right"}, learn.Place{View: learn.Code}, v.question.Holding()
	if len(mistakes) == 0 {
		r.score.Right++
	} else {
		side.title, place, explained = "✗ Not quite", mistakes[0].Show, mistakes
		r.missed = append(r.missed, v.question)
	}
	next := keyOnward.does(func() { c.advance(r) }).hinted("next question")
	if r.over() {
		next = next.hinted("finish")
		c.Notice = r.end(r)
	}
	side.actions = func() []action {
		return []action{next, keyQuestion.does(func() { c.open(courseKey) }).when(c.tab.key != courseKey), keyLessons.does(c.showMenu)}
	}
	side.text.Set(func(width int) []widget.Line { return v.verdictLines(explained, len(mistakes) == 0, width) })
	c.explore(v.question.Analysis, "Quiz", v, side, place)
	v.supposeFailure()
}

// supposeFailure has the Apply view play the failure that the question supposes.
func (v *quizView) supposeFailure() {
	if c := v.course; v.question.Fail != "" {
		c.resimulate(analysis.Scenario{Fail: []string{v.question.Fail}}, func() { c.playback.seek(len(c.schedule().Events)) })
	}
}

func (v *quizView) verdictLines(options []learn.Option, right bool, width int) []widget.Line {
	if len(options) == 0 {
		options = v.question.Options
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
		lines = append(lines, wrapStyled(lead.Add(widget.Literal|widget.Bold, option.Text).Add(widget.Plain, link+v.question.Why(option)+"."), width)...)
	}
	return lines
}

func (v *quizView) row(index, width int) widget.Line {
	text, right := "None of these", len(v.question.Holding()) == 0
	if index < len(v.question.Options) {
		text, right = v.question.Options[index].Text, v.question.Options[index].Right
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

func (v *quizView) words(width int) []widget.Line {
	var lines []widget.Line
	if v.question.Premise != "" {
		lines = wrapStyled(withCode(widget.Plain, v.question.Premise), width)
	}
	return append(lines, wrapStyled(withCode(widget.Bold, v.question.Prompt), width)...)
}

func (v *quizView) draw(c widget.Canvas) {
	const besideFrom, margins = 150, 4
	question, code := c.CutLeft(c.Width() / 2)
	if c.Width() < besideFrom {
		question, code = c.CutTop(min(c.Height(), len(v.words(c.Width()-margins))+v.list.Len()+2))
	}
	inside := v.course.pane(question, &v.list, widget.Bold.Line("Question"), widget.Muted.Line("tick all that apply"))
	words := v.words(inside.Width() - 2)
	top, options := inside.CutTop(min(len(words), max(0, inside.Height()-2)))
	top.Sub(1, 0, top.Width()-2, top.Height()).Lines(words)
	v.list.Draw(options, v.course.focused() == &v.list, v.row)
	if !v.answered {
		options.Sub(0, 0, options.Width(), min(options.Height(), v.list.Len())).OnClick(func(int, int) { v.tick() })
	}
	v.code.draw(code)
}

func (v *quizView) panes() []widget.Scroller { return []widget.Scroller{&v.list, &v.code.source} }

func (v *quizView) actions() []action {
	c := v.course
	if v.answered {
		return append(v.code.actions(), binding{"enter", "", keyOnward.help}.does(func() { c.advance(v.round) }))
	}
	return slices.Concat(
		[]action{
			keyTick.does(v.tick), keyAnswer.does(v.answer),
			keyNextPane.does(func() { c.tab.focus = 1 - c.tab.focus }).hinted([]string{"scroll code", "answers"}[c.tab.focus]),
		},
		v.code.actions(),
		[]action{keyPageBack.does(v.round.reread).hinted("reread"), keyLessons.does(c.showMenu)},
	)
}

func (v *quizView) subject() subject { return subject{} }
