package courseview

import (
	"slices"
	"strconv"

	"planwalk/analysis"
	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/inspect/schedule"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyTick       = shell.Key("space x", "tick", "Tick or untick an answer. Its digit does the same.")
	keyExplore    = shell.Key("v", "explore", "Open the view that shows why, for the selected answer")
	keyEvidence   = shell.Key(courseKey, "code", "Switch between the evidence and the code")
	keyTaught     = shell.Key("T", "lesson page", "Open the page that teaches this")
	keyTaughtBack = shell.Key("T", "back to question", "Back to the question")
	keyQuestion   = shell.Key(courseKey, "question", "Back to the question, with its answers marked")
)

// Sheet is one question, over the code that it is about. Once it is marked it explains every option, over the evidence.
type Sheet struct {
	course   *Course
	Question *lesson.Question
	ticked   []bool
	marked   bool
	// heading and keys are those of whatever set the question. Its keys may give the sheet's own.
	heading display.Text
	keys    func() []shell.Action

	choice choice
	code   codeView
	// pane, if it is set, is shown in the place of the configuration. wantsCode puts the code back after marking.
	pane      *exhibitPane
	wantsCode bool
}

// choice is the cursor among the options.
type choice struct {
	cursor, count int
	moved         func()
}

func (c *choice) PageSize() int { return c.count }

func (c *choice) Move(rows int) {
	c.cursor = max(0, min(c.count-1, c.cursor+rows))
	c.moved()
}

// newSheet keeps the answer in ticked, which has a place for "None of these" too where any number of options may hold.
func newSheet(c *Course, question *lesson.Question, ticked []bool, heading display.Text) *Sheet {
	s := &Sheet{course: c, Question: question, ticked: ticked, heading: heading, code: codeView{shell: c.Shell}}
	s.choice = choice{max(0, slices.Index(ticked, true)), len(ticked), func() {
		if s.marked && s.place() != (lesson.Place{}) {
			s.Reveal()
		}
	}}
	return s
}

func (s *Sheet) show() { s.course.alone(s.Question.Analysis, s.heading, display.Lit("Question"), s) }

// mask hides the secrets of the learner's own code, where the question is about that.
func (s *Sheet) mask() display.Masker {
	if s.course.Own != nil && s.Question.Lesson == nil {
		return s.Question.Analysis.Masker()
	}
	return ownWords
}

func (s *Sheet) Load() { s.code.Load() }

// place is where the selected option can be seen. It is zero for one that no view shows.
func (s *Sheet) place() lesson.Place {
	return s.Question.Options[min(s.choice.cursor, len(s.Question.Options)-1)].Show
}

func (s *Sheet) Reveal() {
	q, block := s.Question, s.Question.About.Resource
	s.pane = nil
	if s.marked {
		block = s.place().Target.Resource
	}
	if s.marked && !s.wantsCode {
		s.pane = s.evidence()
	}
	if s.pane == nil {
		s.pane = exhibitOf(s.course.Shell, q.Code)
	}
	s.code.showPlace(q.At, block)
}

func (s *Sheet) evidence() *exhibitPane {
	if s.Question.Evidence != nil {
		return exhibitOf(s.course.Shell, s.Question.Evidence)
	}
	return evidenceAt(s.course.Shell, s.place())
}

func (s *Sheet) hasCode() bool { return s.Question.Code == nil || s.Question.Code.Text != "" }

func (s *Sheet) isSingle() bool {
	return s.Question.Form == lesson.TrueOrFalse || s.Question.Form == lesson.OneAnswer
}

func (s *Sheet) tick() {
	row, none := s.choice.cursor, len(s.Question.Options)
	on := !s.ticked[row] || s.isSingle()
	if row == none || s.isSingle() {
		clear(s.ticked)
	}
	clear(s.ticked[none:])
	s.ticked[row] = on
}

// settle takes the selected option where there is one to choose, and reports whether the answer is complete.
func (s *Sheet) settle() bool {
	ticks := len(slices.DeleteFunc(slices.Clone(s.ticked), func(on bool) bool { return !on }))
	switch wanted := len(s.Question.Holding()); {
	case s.isSingle():
		s.tick()
	case s.Question.Form == lesson.SeveralAnswers && ticks != wanted:
		s.course.Complain(display.Format("Tick %d answers with space.", wanted))
		return false
	case ticks == 0:
		s.course.Complain(display.Lit("Tick with space first."))
		return false
	}
	return true
}

// mark shows the verdict, with the cursor on the first mistake.
func (s *Sheet) mark() {
	s.marked = true
	for i, option := range slices.Backward(s.Question.Options) {
		if option.Right != s.ticked[i] {
			s.choice.cursor = i
		}
	}
	s.show()
}

func (s *Sheet) explore() {
	c, q := s.course, s.Question
	option := q.Options[min(s.choice.cursor, len(q.Options)-1)]
	side := &shell.SidePanel{Title: display.Lit("Why"), Actions: func() []shell.Action { return append([]shell.Action{keyQuestion.Does(s.show)}, s.keys()[0]) }}
	side.Text.Set(func(width int) []widget.Line {
		return slices.Concat(WrapStyled(WithCode(widget.Bold, s.mask().Text(option.Text)), width), WrapStyled(WithCode(widget.Plain, s.mask().Text(q.Why(option))), width))
	})
	c.explore(q.Analysis, display.Lit("Question"), &codeView{shell: c.Shell}, side, option.Show)
	if q.Fail != "" {
		c.Playback.Resimulate(schedule.Scenario{Fail: []string{q.Fail}}, func() { c.Playback.Seek(len(c.Playback.Current().Events)) })
	}
}

func (s *Sheet) isTaught() bool { return s.Question.Lesson != nil && s.Question.Page >= 0 }

func (s *Sheet) lookUp() {
	q := s.Question
	prepare(s.course, q.Lesson.Open, func(opened *analysis.Analysis) { s.course.lookUp(q.Lesson, opened, q.Page, s.show) })
}

func (s *Sheet) Panes() []widget.Scroller {
	switch {
	case s.pane != nil:
		return []widget.Scroller{&s.choice, &s.pane.text}
	case s.Question.Code == nil:
		return []widget.Scroller{&s.choice, &s.code.source}
	}
	return []widget.Scroller{&s.choice}
}

func (s *Sheet) Actions() []shell.Action {
	c, actions := s.course, s.keys()
	if s.marked {
		actions = slices.Insert(actions, 1, keyTaught.Does(s.lookUp).When(s.isTaught()))
		actions = append(actions,
			keyExplore.Does(s.explore).When(s.place().View != "" && s.place().View != lesson.Code),
			keyEvidence.Does(func() { s.wantsCode = !s.wantsCode; s.Reveal() }).When(s.hasCode() && s.evidence() != nil).Hinted(map[bool]string{false: "code", true: "evidence"}[s.wantsCode]))
	} else {
		actions = slices.Insert(actions, 0, keyTick.Does(s.tick))
		for i := range s.ticked {
			actions = append(actions, shell.Key(strconv.Itoa(i+1), "", "").Does(func() { s.choice.cursor = i; s.tick() }))
		}
	}
	if s.pane == nil && s.Question.Code == nil {
		actions = append(actions, shell.Key("tab", []string{"scroll code", "answers"}[min(1, c.Tab.Focus)], shell.KeyNextPane.About).Does(func() { c.Tab.Focus = 1 - c.Tab.Focus }))
		actions = append(actions, s.code.Actions()...)
	}
	return actions
}

func (s *Sheet) Subject() shell.Subject {
	if !s.marked || s.Question.Docs == "" {
		return shell.Subject{}
	}
	return shell.Subject{Text: display.Format("https://%s", ownWords.Text(s.Question.Docs))}
}
