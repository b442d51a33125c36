// Package courseview shows lessons, questions, exercises and the tour of a repository, beside the explorer's views.
package courseview

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/assets"
	"planwalk/course"
	"planwalk/course/exercise"
	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/course/tour"
	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// Options says what Learn opens. With nothing chosen, that is the list of lessons.
type Options struct {
	Lessons  []*lesson.Lesson
	Progress *progress.Store
	// Notice is trouble with the progress file, or nil.
	Notice error
	// Seed gives the seed of each round of questions.
	Seed               func() uint32
	Lesson             *lesson.Lesson
	Exam, Mock, Review bool
	// Short keeps the list of lessons to the shorter path.
	Short bool
	// Exercise is done in Dir. Tour is of Dir, and comes before the questions of Own.
	Exercise *exercise.Exercise
	Tour     *tour.Tour
	Dir      string
	// Own draws questions about the learner's own configuration.
	Own func(ctx context.Context, seed uint32) ([]*lesson.Question, error)
}

// ownWords is for lessons, and for what else the course says. It knows no secrets, since a lesson may quote those of its own example.
var ownWords display.Masker

const courseKey = "c"

var (
	keyOnward   = shell.Key("]", "next", "Next page or question")
	keyPageBack = shell.Key("[", "previous", "Previous page")
	keyLessons  = shell.Key("m", "lessons", "Back to the list of lessons")
)

// Course is the explorer with one more view, and with a lesson or a verdict beside every view.
type Course struct {
	*shell.Shell
	Options
	Menu     *menuView
	Syllabus *course.Syllabus
	Now      func() time.Time
	// post sends a message to the UI goroutine.
	post func(tea.Msg)
}

func New(ctx context.Context, options Options, registry func(*shell.Shell) []*shell.Tab, post func(tea.Msg)) *Course {
	c := &Course{Shell: shell.New(ctx, shell.Options{}, registry, post), Options: options, Now: time.Now, post: post}
	if c.Syllabus, c.Err = course.Read(assets.Course(), options.Lessons); c.Err == nil {
		c.Menu = newMenuView(c)
	}
	return c
}

// Init implements tea.Model.
func (c *Course) Init() tea.Cmd {
	switch {
	case c.Err != nil:
		return tea.Quit
	case c.Exercise != nil:
		startPractice(c)
	case c.Tour != nil:
		c.withAnyAnalysis(func() { showStop(c, 0) })
	case c.Own != nil:
		c.startOwn()
	case c.Mock:
		c.withAnyAnalysis(func() { offerMock(c) })
	case c.Review:
		c.withAnyAnalysis(c.startReview)
	case c.Exam:
		c.startExam()
	case c.Lesson != nil:
		c.startLesson(c.Lesson)
	default:
		c.withAnyAnalysis(c.showMenu)
	}
	return c.AskBackground()
}

// withAnyAnalysis is for a screen that needs none, since the shell takes no keys until it has one.
func (c *Course) withAnyAnalysis(show func()) {
	prepare(c, c.Syllabus.Lessons[0].Open, func(opened *analysis.Analysis) {
		c.Swap(opened)
		show()
	})
}

// The course's own messages: a second has passed in a mock exam, and a file of an exercise has been saved.
type (
	examTick      struct{ sitting *sitting }
	exerciseSaved struct{ view *practiceView }
)

// Update implements tea.Model.
func (c *Course) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case examTick:
		return c, c.Step(msg.sitting.tick)
	case exerciseSaved:
		return c, c.Step(msg.view.judgeAgain)
	case tea.KeyPressMsg:
		if !c.Heading.IsZero() && msg.String() == shell.KeyDestroy.Label() {
			return c, nil
		}
	}
	_, command := c.Shell.Update(msg)
	return c, command
}

// prepare evaluates in the background. It uses the shell's context, since an analysis outlives the job that opens it.
func prepare[T any](c *Course, work func(context.Context) (T, error), then func(T)) {
	c.Background("Loading", func(context.Context, func(string)) func() {
		result, err := work(c.Ctx)
		return func() {
			switch {
			case err == nil:
				then(result)
			case c.Tour != nil && c.IsLoaded(): // The tour is worth keeping, though its code may give no questions.
				c.Menu.result = display.Format("%s.", c.Mask().Text(err.Error()))
				c.showMenu()
			default:
				c.Fail(err)
			}
		}
	})
}

// alone shows one of the course's views, and no other.
func (c *Course) alone(a *analysis.Analysis, heading, name display.Text, only shell.View) {
	tab := &shell.Tab{Key: courseKey, Name: name, View: only}
	c.Heading, c.Side = heading, nil
	c.Restart(a, []*shell.Tab{tab}, tab, shell.Selection{})
}

// explore opens an analysis in fresh views, so that nothing that was tried on one page is left for the next.
func (c *Course) explore(a *analysis.Analysis, name display.Text, own shell.View, side *shell.SidePanel, at lesson.Place) {
	first := &shell.Tab{Key: courseKey, Name: name, View: own}
	tabs := append(c.NewTabs(), first)
	for _, tab := range tabs {
		if tab.Key == ViewKeys[at.View] {
			first = tab
		}
	}
	c.Heading, c.Side = display.Text{}, side
	c.Restart(a, tabs, first, shell.Selection{Target: at.Target})
}

var ViewKeys = map[lesson.View]string{
	lesson.Code: courseKey, lesson.Changes: shell.ChangesKey, lesson.Why: shell.WhyKey, lesson.Graph: shell.GraphKey,
	lesson.Expand: shell.ExpandKey, lesson.Apply: shell.ApplyKey, lesson.Inputs: shell.InputsKey, lesson.Templates: shell.TemplatesKey, lesson.Problems: shell.ProblemsKey,
}

func (c *Course) showMenu() {
	c.alone(c.WhatIf.Opened(), c.Menu.heading(), display.Lit("Lessons"), c.Menu)
}

func (c *Course) startLesson(lesson *lesson.Lesson) {
	c.Menu.moveTo(lesson)
	prepare(c, lesson.Open, func(opened *analysis.Analysis) { c.showPage(lesson, opened, 0) })
}

func (c *Course) showPage(lesson *lesson.Lesson, opened *analysis.Analysis, index int) {
	next := keyOnward.Does(func() { c.showPage(lesson, opened, index+1) }).Hinted("next page")
	if index+1 == len(lesson.Pages) {
		next = keyOnward.Does(func() {
			c.startRound(&round{
				title: ownWords.Text(lesson.Title), draw: lesson.Questions,
				end:    func(r *round) error { return c.Progress.FinishLesson(lesson.ID, r.score) },
				reread: func() { c.showPage(lesson, opened, index) },
			})
		}).Hinted("questions")
	}
	c.openPage(lesson, opened, index, next, keyPageBack.Does(func() { c.showPage(lesson, opened, index-1) }).When(index > 0), keyLessons.Does(c.showMenu))
}

// lookUp shows a page in the middle of some questions, to which back returns.
func (c *Course) lookUp(lesson *lesson.Lesson, opened *analysis.Analysis, index int, back func()) {
	c.openPage(lesson, opened, index, keyTaughtBack.Does(back),
		keyOnward.Does(func() { c.lookUp(lesson, opened, index+1, back) }).When(index+1 < len(lesson.Pages)).Hinted("next page"),
		keyPageBack.Does(func() { c.lookUp(lesson, opened, index-1, back) }).When(index > 0))
}

func (c *Course) openPage(lesson *lesson.Lesson, opened *analysis.Analysis, index int, keys ...shell.Action) {
	page := lesson.Pages[index]
	side := &shell.SidePanel{
		Title:   display.Format("%s/%s %s", display.Int(index+1), display.Int(len(lesson.Pages)), ownWords.Text(page.Title)),
		Actions: func() []shell.Action { return keys },
	}
	side.Text.Set(func(width int) []widget.Line { return PageLines(page, width) })
	c.explore(opened, display.Lit("Code"), &pageView{codeView: codeView{shell: c.Shell}, page: page}, side, page.Show)
}

func (c *Course) startOwn() {
	c.startRound(&round{title: display.Lit("Your code"), draw: c.Own, end: func(*round) error { return nil }})
}

func (c *Course) startReview() {
	due := c.Syllabus.Due(c.Progress, c.Now())
	if len(due) == 0 {
		c.Menu.result = ownWords.Text(c.Syllabus.NothingDue(c.Progress, c.Now()))
		c.showMenu()
		return
	}
	c.startRound(&round{
		title: display.Lit("Review"), isReview: true, end: func(*round) error { return nil },
		draw: func(ctx context.Context, seed uint32) ([]*lesson.Question, error) {
			return c.Syllabus.Review(ctx, due, seed)
		},
	})
}

func (c *Course) startExam() {
	c.startRound(&round{
		title: display.Lit("Exam"),
		draw: func(ctx context.Context, seed uint32) ([]*lesson.Question, error) {
			return lesson.Exam(ctx, c.Lessons, seed)
		},
		end: func(r *round) error { return c.Progress.FinishExam(progress.ExamResult{Seed: r.seed, Score: r.score}) },
	})
}
