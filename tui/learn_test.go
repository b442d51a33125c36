package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"planwalk/assets"
	"planwalk/learn"
	"planwalk/tui/internal/course"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

// learner drives a course as a terminal would, and waits for its work after each key.
type learner struct {
	*course.Course
	t     *testing.T
	posts chan func()
}

func newLearner(t *testing.T, progressFile string, choose func(*course.Options)) *learner {
	lessons, err := learn.Read(assets.Lessons())
	if err != nil {
		t.Fatal(err)
	}
	options := course.Options{Lessons: lessons, Seed: func() uint32 { return 3 }}
	options.Progress, options.Notice = learn.OpenProgress(progressFile)
	choose(&options)
	l := &learner{t: t, posts: make(chan func(), 1000)}
	l.Course = course.New(t.Context(), options, newTabs, func(call func()) { l.posts <- call })
	l.Init()
	l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return l
}

func (l *learner) send(msg tea.Msg) {
	for l.Update(msg); len(l.Jobs) > 0 && l.Err == nil; {
		l.Update(shell.CallMsg(<-l.posts))
	}
	if l.Err != nil {
		l.t.Fatal(l.Err)
	}
}

func (l *learner) types(keys string) {
	for _, key := range keys {
		if key == '\r' {
			l.send(tea.KeyPressMsg{Code: tea.KeyEnter})
		} else {
			l.send(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	}
}

func (l *learner) sees(texts ...string) {
	l.t.Helper()
	for _, text := range texts {
		if screen := ansi.Strip(l.Frame); !strings.Contains(screen, text) {
			l.t.Fatalf("%q is not on the screen:\n%s", text, screen)
		}
	}
}

// answers ticks what holds or, for a wrong answer, the opposite.
func (l *learner) answers(rightly bool) *learn.Question {
	question, ticked := l.Tab.View.(*course.QuizView).Question, false
	for _, option := range question.Options {
		if option.Right == rightly {
			l.types(" ")
			ticked = true
		}
		l.types("j")
	}
	if !ticked {
		l.types(" ")
	}
	l.types("\r")
	return question
}

func TestEveryLessonFitsAndLeadsToItsViews(t *testing.T) {
	l := newLearner(t, filepath.Join(t.TempDir(), "progress.json"), func(*course.Options) {})
	for _, lesson := range l.Lessons {
		l.types("\r")
		for _, page := range lesson.Pages {
			if lines := course.PageLines(page, 76); len(lines) > 6 {
				t.Errorf("%s, %q: %d lines do not fit 80×24", lesson.ID, page.Title, len(lines))
			}
			if l.sees(page.Title); l.Tab.Key != course.ViewKeys[page.Show.View] {
				t.Errorf("%s, %q: shows %s", lesson.ID, page.Title, l.Tab.Name)
			}
			l.types("]")
		}
		for l.Tab.View != l.Menu {
			l.sees("None of these")
			question := l.answers(false)
			if l.sees("Not quite"); l.Tab.Key != course.ViewKeys[question.Options[0].Show.View] {
				t.Errorf("%s, %q: a wrong answer shows %s", lesson.ID, question.Prompt, l.Tab.Name)
			}
			if question.Fail != "" && len(l.Playback.Current().Failures) != 1 {
				t.Errorf("%s, %q: nothing fails in the view", lesson.ID, question.Prompt)
			}
			l.types("]")
		}
		l.sees(lesson.Title + ": 0 of")
	}
	l.sees(fmt.Sprintf("%d of %[1]d lessons finished", len(l.Lessons)))
}

func TestExamIsScoredAndHidesTheViews(t *testing.T) {
	file := filepath.Join(t.TempDir(), "progress.json")
	l := newLearner(t, file, func(c *course.Options) { c.Exam = true })
	asked := l.Analysis
	l.types("1D\r")
	if l.sees("Exam · question 1 of 10", "Tick with space"); l.Analysis != asked {
		t.Error("a what-if ran during a question")
	}
	var missed *learn.Lesson
	for i := range learn.ExamLength {
		if question := l.answers(i != 4); i == 4 {
			missed = question.Lesson
			l.types("1")
			l.sees("c see answers")
			l.types("c")
			l.sees("None of these", "✗ ")
		}
		l.types("]")
	}
	l.sees("Exam: 9 of 10 right", "--seed 3", "missed in the exam", fmt.Sprintf("▌✗ %2d  %s", slices.Index(l.Lessons, missed)+1, missed.Title))
	again := newLearner(t, file, func(*course.Options) {})
	again.types("G")
	again.sees("last time 9 of 10")
}

func TestProgressThatCannotBeSavedIsTold(t *testing.T) {
	inTheWay := filepath.Join(t.TempDir(), "planwalk")
	if err := os.WriteFile(inTheWay, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	l := newLearner(t, filepath.Join(inTheWay, "progress.json"), func(c *course.Options) { c.Lesson = c.Lessons[1] })
	l.types("]]")
	l.answers(true)
	l.sees("progress is not saved")
	l.types("]")
	l.sees("learn  1 of", "progress is not saved", "▌   3")
}

func TestCourseSurvivesAnySize(t *testing.T) {
	l := newLearner(t, "", func(*course.Options) {})
	for _, keys := range []string{"", "\r", "]]]", " \r", "c"} {
		l.types(keys)
		for _, size := range []int{0, 1, 3, 9, 200} {
			l.send(tea.WindowSizeMsg{Width: size, Height: size / 2})
		}
	}
	l.sees("None of these")
}

func TestWrappingKeepsCodeStyled(t *testing.T) {
	var code []string
	for _, line := range course.WrapStyled(course.WithCode(widget.Plain, "so `a = b` or `count` é a"), 6) {
		for _, span := range line {
			if span.Style != widget.Plain {
				code = append(code, span.Text)
			}
		}
	}
	if got := strings.Join(code, "|"); got != "a =|b|count" {
		t.Errorf("got %s", got)
	}
}
