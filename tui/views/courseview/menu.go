package courseview

import (
	"cmp"
	"slices"

	"planwalk/course"
	"planwalk/course/exercise"
	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyStart = shell.Key("enter", "start", "Start what is selected")
	keyPath  = shell.Key("s", "shorter path", "Switch between the whole course and the shorter path")
)

const welcome = "Each lesson shows a little Terraform at work, and ends in questions. Turn its pages with `]`. " +
	"A ✓ means mastered: your latest answer to each of its questions was right."

// entry is a row of the menu. One that starts nothing is a heading.
type entry struct {
	left, right widget.Line
	start       func()
	lesson      *lesson.Lesson
	// about takes the place of the welcome while it is selected.
	about display.Text
}

// menuView lists the exams, and then the lessons and exercises of each domain.
type menuView struct {
	course  *Course
	entries []entry
	list    widget.List
	// last is where the cursor was, which tells the way to step over a heading.
	last  int
	about widget.Text
	// result tells of the round that has just ended.
	result display.Text
	// missed has the lessons whose question the last exam got wrong.
	missed map[*lesson.Lesson]bool
}

func newMenuView(c *Course) *menuView {
	v := &menuView{course: c}
	v.list.OnMove = func() {
		if row := v.list.Cursor(); v.entries[row].start == nil {
			v.list.SetCursor(row + map[bool]int{true: -1, false: 1}[row < v.last])
		}
		v.result = display.Text{}
		v.Reveal()
	}
	v.Load()
	v.moveTo(course.Next(c.Progress, v.lessons()))
	return v
}

func (v *menuView) lessons() []*lesson.Lesson {
	if v.course.Short {
		return v.course.Syllabus.Short
	}
	return v.course.Syllabus.Lessons
}

func (v *menuView) heading() display.Text {
	c := v.course
	mastered := slices.DeleteFunc(slices.Clone(v.lessons()), func(lesson *lesson.Lesson) bool { return !course.Mastered(c.Progress, lesson) })
	heading := display.Format("%d of %d lessons mastered", len(mastered), len(v.lessons()))
	if c.Short {
		return display.Format("%s · the shorter path", heading)
	}
	solved := slices.DeleteFunc(slices.Clone(c.Syllabus.Exercises), func(e *exercise.Exercise) bool { return c.Progress.Exercises[e.Name].Solved.IsZero() })
	return display.Format("%s · %s of %s exercises solved", heading, display.Int(len(solved)), display.Int(len(c.Syllabus.Exercises)))
}

func (v *menuView) Load() {
	c := v.course
	v.entries = v.exams()
	var domain *course.Domain
	for _, lesson := range v.lessons() {
		objective := c.Syllabus.ObjectiveOf(lesson)
		if objective == nil || c.Short {
			v.entries = append(v.entries, v.lessonEntry(lesson, display.Text{}))
			continue
		}
		if objective.Domain != domain {
			domain = objective.Domain
			v.entries = append(v.entries, entry{left: (widget.Accent | widget.Bold).Line(display.Format("%s %s", ownWords.Text(domain.ID), ownWords.Text(domain.Title)))})
		}
		if v.entries = append(v.entries, v.lessonEntry(lesson, display.Format("%s  ", ownWords.Text(objective.ID)))); lesson == objective.Lessons[len(objective.Lessons)-1] {
			for _, e := range objective.Exercises {
				v.entries = append(v.entries, v.exerciseEntry(e))
			}
		}
	}
	v.list.SetLen(len(v.entries))
}

func (v *menuView) exams() []entry {
	c, p := v.course, v.course.Progress
	row := func(title, note display.Text, start func()) entry {
		return entry{left: widget.Bold.Line(display.Format("  %s", title)), right: widget.Muted.Line(note), start: start}
	}
	var lastMock, lastExam display.Text
	if taken := len(p.Mocks); taken > 0 {
		lastMock = display.Format("last time %s", ownWords.Text(p.Mocks[taken-1].String()))
	}
	if taken := len(p.Exams); taken > 0 {
		lastExam = display.Format("last time %s", ownWords.Text(p.Exams[taken-1].String()))
	}
	rows := []entry{
		row(display.Format("Mock exam: %d questions in an hour", course.MockLength), lastMock, func() { offerMock(c) }),
		row(display.Format("Exam: %s, each marked at once", display.Quantity(lesson.ExamLength, "question")), lastExam, c.startExam),
		row(display.Lit("Review what you missed"), display.Format("%d due", len(c.Syllabus.Due(p, c.Now()))), c.startReview),
	}
	if c.Tour != nil {
		rows = append(rows, row(display.Format("The tour of %s", ownWords.Text(c.Tour.Name)), display.Text{}, func() { showStop(c, 0) }))
	}
	return rows
}

func tickIf(done bool) widget.Line {
	if done {
		return widget.Create.Line(display.Lit("✓ "))
	}
	return widget.Plain.Line(display.Lit("  "))
}

func (v *menuView) lessonEntry(lesson *lesson.Lesson, label display.Text) entry {
	c := v.course
	mark, note := tickIf(course.Mastered(c.Progress, lesson)), widget.Line(nil)
	switch best, finished := c.Progress.Lessons[lesson.ID]; {
	case v.missed[lesson]:
		mark, note = widget.Failure.Line(display.Lit("✗ ")), widget.Failure.Line(display.Lit("missed in the exam"))
	case course.Known(c.Progress, lesson).Right > 0:
		note = widget.Muted.Line(display.Format("%s known", ownWords.Text(course.Known(c.Progress, lesson).String())))
	case finished:
		note = widget.Muted.Line(display.Format("best %s", ownWords.Text(best.String())))
	}
	return entry{left: mark.Add(widget.Muted, label).Add(widget.Plain, ownWords.Text(lesson.Title)), right: note, lesson: lesson, start: func() {
		delete(v.missed, lesson)
		c.startLesson(lesson)
	}}
}

// exerciseEntry only gives the command, since nothing but --practice may write files.
func (v *menuView) exerciseEntry(e *exercise.Exercise) entry {
	c := v.course
	return entry{
		left:  tickIf(!c.Progress.Exercises[e.Name].Solved.IsZero()).Add(widget.Muted, display.Format("    Exercise: %s", ownWords.Text(e.Title))),
		about: display.Format("This is done in your own editor. To begin, with a new folder in the place of DIR, run `planwalk learn --practice %s DIR`.", ownWords.Text(e.Name)),
		start: func() { c.Say(display.Lit("Quit, and run the command above.")) },
	}
}

// moveTo selects a lesson, or the first row if that is not listed.
func (v *menuView) moveTo(lesson *lesson.Lesson) {
	v.list.SetCursor(slices.IndexFunc(v.entries, func(e entry) bool { return e.lesson == lesson }))
}

// markMissed marks the lessons behind an exam's wrong answers, and moves to the first of them.
func (v *menuView) markMissed(lessons []*lesson.Lesson) {
	v.missed = map[*lesson.Lesson]bool{}
	for _, lesson := range slices.Backward(lessons) {
		v.missed[lesson] = true
		v.moveTo(lesson)
	}
}

// conclude tells how a round went, and moves to what comes next.
func (v *menuView) conclude(r *round) {
	c := v.course
	v.result = display.Format("%s: %s right.", r.title, ownWords.Text(r.score.String()))
	switch due := len(c.Syllabus.Due(c.Progress, c.Now())); {
	case r.isReview && due > 0:
		v.result = display.Format("%s %s still due.", v.result, display.Int(due))
	case r.isReview:
		v.result = display.Format("%s %s", v.result, ownWords.Text(c.Syllabus.NothingDue(c.Progress, c.Now())))
	case r.reread == nil:
		v.result = display.Format("%s For the same questions again, add `--seed %s`.", v.result, display.Int(r.seed))
		v.markMissed(r.missed)
	default:
		if r.missed != nil {
			v.result = display.Format("%s What you missed is up for review.", v.result)
		}
		lessons := v.lessons()
		v.result = display.Format("%s Press `enter` to go on.", v.result)
		v.moveTo(course.Next(c.Progress, slices.Concat(lessons[1+slices.Index(lessons, v.entries[v.list.Cursor()].lesson):], lessons)))
	}
}

func (v *menuView) Reveal() {
	v.last = v.list.Cursor()
	text := WithCode(widget.Plain, cmp.Or(v.entries[v.last].about, display.Lit(welcome)))
	if !v.result.IsZero() {
		text = WithCode(widget.Bold, v.result)
	}
	v.about.Set(func(width int) []widget.Line { return append(WrapStyled(text, width), v.course.noticeLines(width)...) })
}

func (c *Course) noticeLines(width int) []widget.Line {
	if c.Notice == nil {
		return nil
	}
	return widget.Hang(widget.Warning.Line(display.Lit("! ")), widget.Warning, ownWords.Block(c.Notice.Error()), width)
}

func (v *menuView) Draw(c widget.Canvas) {
	const usualLines = 3
	c, _ = c.CutLeft(min(widest, c.Width()))
	about, list := c.CutTop(min(max(usualLines, v.about.Len(c.Width()-2))+2, c.Height()/2))
	list, _ = list.CutTop(min(list.Height(), v.list.Len()+2))
	v.about.Draw(widget.Frame(about, nil, nil, false))
	v.list.Draw(v.course.Pane(list, &v.list, widget.Bold.Line(display.Lit("Lessons")), nil), true, func(index, width int) widget.Line {
		return widget.Spread(v.entries[index].left, v.entries[index].right, width)
	})
}

func (v *menuView) Panes() []widget.Scroller { return []widget.Scroller{&v.list} }

func (v *menuView) Actions() []shell.Action {
	c, start := v.course, v.entries[v.list.Cursor()].start
	return []shell.Action{
		keyStart.Does(func() { v.result = display.Text{}; start() }).When(start != nil),
		keyPath.Does(func() {
			c.Short = !c.Short
			v.Load()
			v.moveTo(course.Next(c.Progress, v.lessons()))
			c.showMenu()
		}).Hinted(map[bool]string{false: "shorter path", true: "whole course"}[c.Short]),
	}
}

func (v *menuView) Subject() shell.Subject { return shell.Subject{} }
