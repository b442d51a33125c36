package courseview

import (
	"context"
	"slices"
	"time"

	"planwalk/course"
	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyBegin    = shell.Key("enter", "begin", "Start the clock")
	keyAnswerOn = shell.Key("enter", "answer", "Take the selected answer, or those that are ticked, and go on")
	keyFlag     = shell.Key("f", "flag", "Flag the question, to come back to it")
	keyOverview = shell.Key("o", "overview", "List all questions, and hand in from there")
	keyOpen     = shell.Key("enter", "open", "Go to the selected question")
	keyNextOpen = shell.Key("n", "next open", "Select the next question that is flagged or unanswered")
	keyHandIn   = shell.Key("H", "hand in", "End the exam, and see the score")
	keyAbandon  = shell.Key("q", "", "Leave the exam")
)

// sitting is a mock exam under way.
type sitting struct {
	course  *Course
	paper   *course.Paper
	started time.Time
	over    bool
	// where is the part of the heading before the clock.
	where display.Text
}

// notice is a screen of prose.
type notice struct {
	*exhibitPane
	actions func() []shell.Action
}

func (n *notice) Load()                    {}
func (n *notice) Reveal()                  {}
func (n *notice) Panes() []widget.Scroller { return []widget.Scroller{&n.text} }
func (n *notice) Actions() []shell.Action  { return n.actions() }
func (n *notice) Subject() shell.Subject   { return shell.Subject{} }

func (n *notice) Draw(c widget.Canvas) {
	c, _ = c.CutLeft(min(widest, c.Width()))
	c, _ = c.CutTop(min(c.Height(), n.height(c.Width())))
	n.exhibitPane.Draw(c)
}

func prose(width int, paragraphs ...display.Text) []widget.Line {
	var parts [][]widget.Line
	for _, paragraph := range paragraphs {
		parts = append(parts, WrapStyled(WithCode(widget.Plain, paragraph), width))
	}
	return shell.Paragraphs(parts...)
}

var passMarkWords = display.Format("The pass mark of %d%% is planwalk's own, and not the real exam's.", course.PassMark)

// offerMock gives the rules. The clock starts only when the learner is ready.
func offerMock(c *Course) {
	seed := c.Syllabus.FreshSeed(c.Progress, c.Seed)
	prepare(c, func(ctx context.Context) (*course.Paper, error) { return c.Syllabus.Mock(ctx, seed) }, func(paper *course.Paper) {
		rules := newPane(c.Shell, display.Lit("Before you begin"), func(width int) []widget.Line {
			return prose(width,
				display.Format("There are %d questions over all %d domains, and you have %d minutes. Nothing is marked until you hand in, or the time is up.",
					len(paper.Items), len(c.Syllabus.Domains), int(course.MockTime.Minutes())),
				display.Lit("`enter` answers and goes on. Where a question asks for several answers, tick them with `space` first; only all of them together count. "+
					"`]` and `[` move without answering, `f` flags a question, and `o` lists them all."),
				display.Format("The questions are planwalk's own, and none is from the real exam. %s", passMarkWords))
		})
		begin := func() {
			s := &sitting{course: c, paper: paper, started: c.Now()}
			s.show(0)
			s.tick()
		}
		c.alone(c.WhatIf.Opened(), display.Lit("Mock exam"), display.Lit("Mock exam"), &notice{rules, func() []shell.Action {
			return []shell.Action{keyBegin.Does(begin), keyLessons.Does(c.showMenu)}
		}})
	})
}

func (s *sitting) left() time.Duration { return course.MockTime - s.course.Now().Sub(s.started) }

func (s *sitting) heading() display.Text {
	seconds := int(max(0, s.left()).Round(time.Second).Seconds())
	return display.Format("Mock exam · %s · %s left", s.where, display.Format("%d:%02d", seconds/60, seconds%60))
}

// tick keeps the clock in the heading, and hands in when the time is up.
func (s *sitting) tick() {
	switch c := s.course; {
	case s.over || c.Ctx.Err() != nil:
	case s.left() <= 0:
		s.handIn()
	default:
		c.Heading = s.heading()
		time.AfterFunc(time.Second-c.Now().Sub(s.started)%time.Second, func() { c.post(examTick{s}) })
	}
}

// show goes to the overview after the last question.
func (s *sitting) show(index int) {
	if index == len(s.paper.Items) {
		s.overview(index - 1)
		return
	}
	item := s.paper.Items[index]
	if s.where = display.Format("question %d of %d", index+1, len(s.paper.Items)); item.Flagged {
		s.where = display.Format("%s ⚑ flagged", s.where)
	}
	sheet := newSheet(s.course, item.Question, item.Ticked, s.heading())
	sheet.keys = func() []shell.Action {
		return []shell.Action{
			keyAnswerOn.Does(func() {
				if sheet.settle() {
					s.show(index + 1)
				}
			}),
			keyFlag.Does(func() { item.Flagged = !item.Flagged; s.show(index) }),
			keyOverview.Does(func() { s.overview(index) }),
			keyOnward.Does(func() { s.show(index + 1) }).Hinted("skip"),
			keyPageBack.Does(func() { s.show(index - 1) }).When(index > 0).Hinted("back"),
			keyAbandon.Does(s.abandon),
		}
	}
	sheet.show()
}

// confirm asks a question in the footer that only a y passes.
func (s *sitting) confirm(question display.Text, then func()) {
	s.course.Ask(&shell.Prompt{Label: display.Format("%s Type y:", question), Accept: func(text string) {
		if (text == "y" || text == "Y" || text == "yes") && !s.over {
			then()
		}
	}}, "")
}

func (s *sitting) abandon() {
	s.confirm(display.Lit("Leave, and keep no result?"), func() {
		s.over = true
		s.course.showMenu()
	})
}

func (s *sitting) unanswered() int {
	return len(slices.DeleteFunc(slices.Clone(s.paper.Items), (*course.Item).Answered))
}

func (s *sitting) handIn() {
	c := s.course
	s.over = true
	took := min(course.MockTime, c.Now().Sub(s.started))
	c.Notice = s.paper.HandIn(c.Progress, c.Now(), took)
	c.Menu.markMissed(s.paper.ToStudy())
	showResult(c, s.paper, took)
}

// overviewView lists the questions of a sitting.
type overviewView struct {
	*sitting
	list widget.List
}

func (s *sitting) overview(index int) {
	v := &overviewView{sitting: s}
	v.list.SetLen(len(s.paper.Items))
	v.list.SetCursor(index)
	s.where = display.Lit("overview")
	s.course.alone(s.course.WhatIf.Opened(), s.heading(), display.Lit("Overview"), v)
}

func (v *overviewView) Load()                    {}
func (v *overviewView) Reveal()                  {}
func (v *overviewView) Panes() []widget.Scroller { return []widget.Scroller{&v.list} }
func (v *overviewView) Subject() shell.Subject   { return shell.Subject{} }

func (v *overviewView) Draw(c widget.Canvas) {
	flagged := v.paper.Score(func(item *course.Item) bool { return item.Flagged }).Asked
	note := widget.Muted.Line(display.Format("%d unanswered · %d flagged", v.unanswered(), flagged))
	v.list.Draw(v.course.Pane(c, &v.list, widget.Bold.Line(display.Lit("Questions")), note), true, func(index, width int) widget.Line {
		item, flag, state := v.paper.Items[index], display.Lit("  "), widget.Line(nil)
		if item.Flagged {
			flag = display.Lit("⚑ ")
		}
		if !item.Answered() {
			state = widget.Warning.Line(display.Lit("unanswered"))
		}
		return widget.Spread(widget.Warning.Line(flag).Add(widget.Muted, display.Format("%2d  ", index+1)).Join(WithCode(widget.Plain, ownWords.Text(item.Prompt))), state, width)
	})
}

func (v *overviewView) Actions() []shell.Action {
	items := v.paper.Items
	next := slices.IndexFunc(slices.Concat(items[v.list.Cursor()+1:], items), func(item *course.Item) bool { return item.Flagged || !item.Answered() })
	question := display.Lit("Hand in?")
	if open := v.unanswered(); open > 0 {
		question = display.Format("Hand in with %s open?", display.Quantity(open, "question"))
	}
	return []shell.Action{
		keyOpen.Does(func() { v.show(v.list.Cursor()) }),
		keyNextOpen.Does(func() { v.list.SetCursor((v.list.Cursor() + 1 + next) % len(items)) }).When(next >= 0),
		keyHandIn.Does(func() { v.confirm(question, v.handIn) }),
		keyAbandon.Does(v.abandon),
	}
}
