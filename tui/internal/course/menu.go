package course

import (
	"fmt"
	"slices"
	"strconv"

	"planwalk/display"
	"planwalk/learn"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

var keyStart = shell.Key("enter", "start", "Start the lesson, or the exam")

const welcome = "Each lesson opens a small Terraform configuration in planwalk's own views, and ends in questions. " +
	"Nothing is applied. Choose with `j` and `k`, start with `enter`, and turn the pages with `]`. The last row is an exam, " +
	"and `planwalk learn --from DIR` asks about your own code."

// menuView lists the lessons, and after them the exam.
type menuView struct {
	course *Course
	list   widget.List
	about  widget.Text
	// result tells of the round that has just ended.
	result string
	// missed has the lessons whose question the last exam got wrong.
	missed map[*learn.Lesson]bool
}

func newMenuView(c *Course) *menuView {
	v := &menuView{course: c}
	v.list.SetLen(len(c.Lessons) + 1)
	v.skipFinished()
	return v
}

func (v *menuView) Load() {}

// skipFinished moves down to a lesson that is still to do, or else to the exam.
func (v *menuView) skipFinished() {
	c := v.course
	if next := c.Progress.Next(c.Lessons[v.list.Cursor():]); next != nil {
		v.list.SetCursor(slices.Index(c.Lessons, next))
	} else {
		v.list.SetCursor(len(c.Lessons))
	}
}

// review marks the lessons behind an exam's wrong answers, and moves to the first of them.
func (v *menuView) review(missed []*learn.Question) {
	v.missed = map[*learn.Lesson]bool{}
	for _, question := range missed {
		v.missed[question.Lesson] = true
	}
	var numbers []string
	for row, lesson := range v.course.Lessons {
		if !v.missed[lesson] {
			continue
		}
		if numbers = append(numbers, strconv.Itoa(row+1)); len(numbers) == 1 {
			v.list.SetCursor(row)
		}
	}
	if len(numbers) > 0 {
		v.result += " Lessons to take again: " + display.List(numbers, len(numbers)) + "."
	}
}

// lesson is nil on the exam's row.
func (v *menuView) lesson(row int) *learn.Lesson {
	if row == len(v.course.Lessons) {
		return nil
	}
	return v.course.Lessons[row]
}

func (v *menuView) Reveal() { v.about.Set(v.aboutLines) }

func (v *menuView) aboutLines(width int) []widget.Line {
	lines := WrapStyled(WithCode(widget.Plain, welcome), width)
	if v.result != "" {
		lines = WrapStyled(WithCode(widget.Bold, v.result), width)
	}
	return append(lines, v.course.noticeLines(width)...)
}

func (c *Course) noticeLines(width int) []widget.Line {
	if c.Notice == nil {
		return nil
	}
	return widget.Hang(widget.Warning.Line("! "), widget.Warning, c.Notice.Error(), width)
}

func (v *menuView) row(index, width int) widget.Line {
	progress, lesson := v.course.Progress, v.lesson(index)
	if lesson == nil {
		var last widget.Line
		if taken := len(progress.Exams); taken > 0 {
			last = widget.Muted.Line("last time " + progress.Exams[taken-1].String())
		}
		return widget.Spread(widget.Bold.Line("      Exam: "+display.Count(learn.ExamLength, "question")+" from all lessons"), last, width)
	}
	mark, score := widget.Plain.Line("  "), widget.Line(nil)
	if best, finished := progress.Lessons[lesson.ID]; finished {
		mark, score = widget.Create.Line("✓ "), widget.Muted.Line(best.String()+" right")
	}
	if v.missed[lesson] {
		mark, score = widget.Failure.Line("✗ "), widget.Failure.Line("missed in the exam")
	}
	return widget.Spread(mark.Add(widget.Muted, fmt.Sprintf("%2d  ", index+1)).Add(widget.Plain, lesson.Title), score, width)
}

func (v *menuView) Draw(c widget.Canvas) {
	const widest = 100
	c, _ = c.CutLeft(min(widest, c.Width()))
	about, list := c.CutTop(min(v.about.Len(c.Width()-2)+2, c.Height()/2))
	list, _ = list.CutTop(min(list.Height(), v.list.Len()+2))
	v.about.Draw(widget.Frame(about, nil, nil, false))
	v.list.Draw(v.course.Pane(list, &v.list, widget.Bold.Line("Lessons"), nil), true, v.row)
}

func (v *menuView) Panes() []widget.Scroller { return []widget.Scroller{&v.list} }

func (v *menuView) Actions() []shell.Action {
	return []shell.Action{keyStart.Does(func() {
		v.result = ""
		if lesson := v.lesson(v.list.Cursor()); lesson != nil {
			delete(v.missed, lesson)
			v.course.startLesson(lesson)
		} else {
			v.course.startExam()
		}
	})}
}

func (v *menuView) Subject() shell.Subject { return shell.Subject{} }
