// Package course shows lessons and questions beside the explorer's views.
package course

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/internal/schedule"
	"planwalk/learn"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

// Options says what Learn opens. With no Lesson, Exam or Own, that is the list of lessons.
type Options struct {
	Lessons  []*learn.Lesson
	Progress *learn.Progress
	// Notice is trouble with the progress file, or nil.
	Notice error
	// Seed gives the seed of each round of questions.
	Seed   func() uint32
	Lesson *learn.Lesson
	Exam   bool
	// Own draws questions about the learner's own configuration.
	Own func(ctx context.Context, seed uint32) ([]*learn.Question, error)
}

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
	Menu *menuView
}

func New(ctx context.Context, options Options, registry func(*shell.Shell) []*shell.Tab, post func(func())) *Course {
	c := &Course{Shell: shell.New(ctx, shell.Options{}, registry, post), Options: options}
	c.Menu = newMenuView(c)
	return c
}

// Init implements tea.Model.
func (c *Course) Init() tea.Cmd {
	switch {
	case c.Own != nil:
		c.startRound(&round{title: "Your code", draw: c.Own, end: func(*round) error { return nil }})
	case c.Exam:
		c.startExam()
	case c.Lesson != nil:
		c.startLesson(c.Lesson)
	default:
		// The shell takes no keys until it has an analysis.
		prepare(c, c.Lessons[0].Open, func(opened *analysis.Analysis) {
			c.Swap(opened)
			c.showMenu()
		})
	}
	return tea.RequestBackgroundColor
}

// Update implements tea.Model.
func (c *Course) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, pressed := msg.(tea.KeyPressMsg); pressed && c.Heading != "" && key.String() == shell.KeyDestroy.Keys {
		return c, nil
	}
	_, command := c.Shell.Update(msg)
	return c, command
}

// prepare evaluates in the background. It uses the shell's context, since an analysis outlives the job that opens it.
func prepare[T any](c *Course, work func(context.Context) (T, error), then func(T)) {
	c.Background("Loading", func(context.Context, func(string)) func() {
		result, err := work(c.Ctx)
		if err != nil {
			return func() { c.Fail(err) }
		}
		return func() { then(result) }
	})
}

// alone shows one of the course's views, and no other.
func (c *Course) alone(a *analysis.Analysis, heading, name string, only shell.View) {
	c.Heading, c.Side, c.History, c.Selection = heading, nil, nil, shell.Selection{}
	c.Tab = &shell.Tab{Key: courseKey, Name: name, View: only}
	c.Tabs = []*shell.Tab{c.Tab}
	c.Swap(a)
}

// explore opens an analysis in fresh views, so that nothing that was tried on one page is left for the next.
func (c *Course) explore(a *analysis.Analysis, name string, own shell.View, side *shell.SidePanel, at learn.Place) {
	c.Heading, c.Side, c.History, c.Filter = "", side, nil, shell.NoFilter
	c.Cancel(shell.Simulating)
	c.Playback, c.Shell.Options.Scenario = shell.Playback{Shell: c.Shell}, schedule.Scenario{}
	c.Tab, c.Selection = &shell.Tab{Key: courseKey, Name: name, View: own}, shell.Selection{Target: at.Target}
	c.Tabs = append(c.Registry(c.Shell), c.Tab)
	if shown := c.FindTab(ViewKeys[at.View]); shown != nil {
		c.Tab = shown
	}
	c.Swap(a)
}

var ViewKeys = map[learn.View]string{
	learn.Code: courseKey, learn.Changes: shell.ChangesKey, learn.Why: shell.WhyKey, learn.Graph: shell.GraphKey,
	learn.Expand: shell.ExpandKey, learn.Apply: shell.ApplyKey, learn.Inputs: shell.InputsKey, learn.Templates: shell.TemplatesKey, learn.Problems: shell.ProblemsKey,
}

func (c *Course) showMenu() {
	finished := 0
	for _, lesson := range c.Lessons {
		if _, has := c.Progress.Lessons[lesson.ID]; has {
			finished++
		}
	}
	c.alone(c.WhatIf.Opened, fmt.Sprintf("%d of %d lessons finished", finished, len(c.Lessons)), "Lessons", c.Menu)
}

func (c *Course) startLesson(lesson *learn.Lesson) {
	c.Menu.list.SetCursor(slices.Index(c.Lessons, lesson))
	prepare(c, lesson.Open, func(opened *analysis.Analysis) { c.showPage(lesson, opened, 0) })
}

func (c *Course) showPage(lesson *learn.Lesson, opened *analysis.Analysis, index int) {
	page := lesson.Pages[index]
	next := keyOnward.Does(func() { c.showPage(lesson, opened, index+1) }).Hinted("next page")
	if index+1 == len(lesson.Pages) {
		next = keyOnward.Does(func() {
			c.startRound(&round{
				title: lesson.Title, draw: lesson.Questions,
				end:    func(r *round) error { return c.Progress.FinishLesson(lesson.ID, r.score) },
				reread: func() { c.showPage(lesson, opened, index) },
			})
		}).Hinted("questions")
	}
	side := &shell.SidePanel{Title: fmt.Sprintf("%d/%d %s", index+1, len(lesson.Pages), page.Title), Actions: func() []shell.Action {
		return []shell.Action{next, keyPageBack.Does(func() { c.showPage(lesson, opened, index-1) }).When(index > 0), keyLessons.Does(c.showMenu)}
	}}
	side.Text.Set(func(width int) []widget.Line { return PageLines(page, width) })
	c.explore(opened, "Code", &codeView{shell: c.Shell}, side, page.Show)
}

func (c *Course) startExam() {
	c.startRound(&round{
		title: "Exam",
		draw: func(ctx context.Context, seed uint32) ([]*learn.Question, error) {
			return learn.Exam(ctx, c.Lessons, seed)
		},
		end: func(r *round) error { return c.Progress.FinishExam(learn.ExamResult{Seed: r.seed, Score: r.score}) },
	})
}
