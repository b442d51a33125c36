package tui

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/learn"
	"planwalk/tui/widget"
)

// Course says what Learn opens. With no Lesson, Exam or Own, that is the list of lessons.
type Course struct {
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
	keyOnward   = binding{"]", "next", "Next page or question"}
	keyPageBack = binding{"[", "previous", "Previous page"}
	keyLessons  = binding{"m", "lessons", "Back to the list of lessons"}
)

// course is the explorer with one more view, and with a lesson or a verdict beside every view.
type course struct {
	*shell
	Course
	menu *menuView
}

// Learn shows lessons and questions until the user quits. It ends as Run does.
func Learn(ctx context.Context, options Course) error {
	return show(ctx, func(ctx context.Context, post func(func())) (tea.Model, *shell) {
		c := newCourse(ctx, options, post)
		return c, c.shell
	})
}

func newCourse(ctx context.Context, options Course, post func(func())) *course {
	c := &course{shell: newShell(ctx, Options{}, post), Course: options}
	c.menu = newMenuView(c)
	return c
}

// Init implements tea.Model.
func (c *course) Init() tea.Cmd {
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
			c.swap(opened)
			c.showMenu()
		})
	}
	return tea.RequestBackgroundColor
}

// Update implements tea.Model.
func (c *course) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, pressed := msg.(tea.KeyPressMsg); pressed && c.heading != "" && key.String() == keyDestroy.keys {
		return c, nil
	}
	_, command := c.shell.Update(msg)
	return c, command
}

// prepare evaluates in the background. It uses the shell's context, since an analysis outlives the job that opens it.
func prepare[T any](c *course, work func(context.Context) (T, error), then func(T)) {
	c.background("Loading", func(context.Context, func(string)) func() {
		result, err := work(c.ctx)
		if err != nil {
			return func() { c.fail(err) }
		}
		return func() { then(result) }
	})
}

// alone shows one of the course's views, and no other.
func (c *course) alone(a *analysis.Analysis, heading, name string, only view) {
	c.heading, c.side, c.history, c.selection = heading, nil, nil, selection{}
	c.tab = &tab{key: courseKey, name: name, view: only}
	c.tabs = []*tab{c.tab}
	c.swap(a)
}

// explore opens an analysis in fresh views, so that nothing that was tried on one page is left for the next.
func (c *course) explore(a *analysis.Analysis, name string, own view, side *sidePanel, at learn.Place) {
	c.heading, c.side, c.history, c.filter = "", side, nil, noFilter
	c.cancel(simulating)
	c.playback, c.options.Scenario = playback{}, analysis.Scenario{}
	c.tab, c.selection = &tab{key: courseKey, name: name, view: own}, selection{Target: at.Target}
	c.tabs = append(newTabs(c.shell), c.tab)
	if shown := c.findTab(viewKeys[at.View]); shown != nil {
		c.tab = shown
	}
	c.swap(a)
}

var viewKeys = map[learn.View]string{
	learn.Code: courseKey, learn.Changes: changesKey, learn.Why: whyKey, learn.Graph: graphKey,
	learn.Expand: expandKey, learn.Apply: applyKey, learn.Inputs: inputsKey, learn.Templates: templatesKey, learn.Problems: problemsKey,
}

func (c *course) showMenu() {
	finished := 0
	for _, lesson := range c.Lessons {
		if _, has := c.Progress.Lessons[lesson.ID]; has {
			finished++
		}
	}
	c.alone(c.whatIf.opened, fmt.Sprintf("%d of %d lessons finished", finished, len(c.Lessons)), "Lessons", c.menu)
}

func (c *course) startLesson(lesson *learn.Lesson) {
	c.menu.list.SetCursor(slices.Index(c.Lessons, lesson))
	prepare(c, lesson.Open, func(opened *analysis.Analysis) { c.showPage(lesson, opened, 0) })
}

func (c *course) showPage(lesson *learn.Lesson, opened *analysis.Analysis, index int) {
	page := lesson.Pages[index]
	next := keyOnward.does(func() { c.showPage(lesson, opened, index+1) }).hinted("next page")
	if index+1 == len(lesson.Pages) {
		next = keyOnward.does(func() {
			c.startRound(&round{
				title: lesson.Title, draw: lesson.Questions,
				end:    func(r *round) error { return c.Progress.FinishLesson(lesson.ID, r.score) },
				reread: func() { c.showPage(lesson, opened, index) },
			})
		}).hinted("questions")
	}
	side := &sidePanel{title: fmt.Sprintf("%d/%d %s", index+1, len(lesson.Pages), page.Title), actions: func() []action {
		return []action{next, keyPageBack.does(func() { c.showPage(lesson, opened, index-1) }).when(index > 0), keyLessons.does(c.showMenu)}
	}}
	side.text.Set(func(width int) []widget.Line { return pageLines(page, width) })
	c.explore(opened, "Code", &codeView{shell: c.shell}, side, page.Show)
}

func (c *course) startExam() {
	c.startRound(&round{
		title: "Exam",
		draw: func(ctx context.Context, seed uint32) ([]*learn.Question, error) {
			return learn.Exam(ctx, c.Lessons, seed)
		},
		end: func(r *round) error { return c.Progress.FinishExam(learn.ExamResult{Seed: r.seed, Score: r.score}) },
	})
}
