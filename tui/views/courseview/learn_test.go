package courseview_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"planwalk/assets"
	"planwalk/course"
	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/display"
	"planwalk/tui"
	"planwalk/tui/shell"
	"planwalk/tui/views/courseview"
	"planwalk/tui/widget"
)

// learner drives a course as a terminal would, and waits for its work after each key.
type learner struct {
	*courseview.Course
	t     *testing.T
	posts chan tea.Msg
}

var builtin = sync.OnceValues(func() ([]*lesson.Lesson, error) { return lesson.Read(assets.Lessons()) })

func newLearner(t *testing.T, progressFile string, choose func(*courseview.Options)) *learner {
	lessons, err := builtin()
	if err != nil {
		t.Fatal(err)
	}
	options := courseview.Options{Lessons: lessons, Seed: func() uint32 { return 3 }}
	options.Progress, options.Notice = progress.Open(progressFile)
	choose(&options)
	l := &learner{t: t, posts: make(chan tea.Msg, 1000)}
	l.Course = courseview.New(t.Context(), options, tui.NewTabs, func(call tea.Msg) { l.posts <- call })
	l.Init()
	l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return l
}

func (l *learner) send(msg tea.Msg) {
	for l.Update(msg); len(l.Jobs) > 0 && l.Err == nil; {
		l.Update(<-l.posts)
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

func (l *learner) sheet() *courseview.Sheet { return l.Tab.View.(*courseview.Sheet) }

// answers ticks what holds or, for a wrong answer, as many options with a wrong one among them.
func (l *learner) answers(rightly bool) *lesson.Question {
	question := l.sheet().Question
	var right, wrong []string
	for i, option := range question.Options {
		if option.Right {
			right = append(right, fmt.Sprint(i+1))
		} else {
			wrong = append(wrong, fmt.Sprint(i+1))
		}
	}
	if !rightly {
		right[0] = wrong[0]
	}
	l.types(strings.Join(right, "") + "\r")
	return question
}

// seesWhole looks for text that may be wrapped, framed or styled.
func (l *learner) seesWhole(what, text string) {
	l.t.Helper()
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n`┃│▌▐", r) }), "")
	}
	if screen := ansi.Strip(l.Frame); !strings.Contains(bare(screen), bare(text)) {
		l.t.Errorf("%s: %q is not whole on the screen:\n%s", what, text, screen)
	}
}

func (l *learner) seesExhibit(what string, exhibit *lesson.Exhibit) {
	l.t.Helper()
	if exhibit != nil && exhibit.Kind != "file" {
		for _, line := range courseview.ExhibitLines(l.Analysis(), exhibit, 76) {
			l.seesWhole(what, line.String())
		}
	}
}

func TestEveryPageAndEveryExplanationFits(t *testing.T) {
	// With no file, nothing waits for the disk.
	l := newLearner(t, "", func(*courseview.Options) {})
	for _, lesson := range l.Syllabus.Lessons {
		l.types("\r")
		for _, page := range lesson.Pages {
			if lines := courseview.PageLines(page, 76); len(lines) > 6 {
				t.Errorf("%s, %q: %d lines do not fit 80×24", lesson.ID, page.Title, len(lines))
			}
			if l.sees(page.Title); l.Tab.Key != courseview.ViewKeys[page.Show.View] {
				t.Errorf("%s, %q: shows %s", lesson.ID, page.Title, l.Tab.Name)
			}
			l.seesExhibit(lesson.ID, page.Exhibit)
			l.types("]")
		}
		for l.Tab.View != l.Menu {
			question := l.sheet().Question
			l.seesExhibit(question.ID, question.Code)
			l.answers(false)
			l.Notice = nil
			l.types("k")
			l.sees("Not quite")
			for _, option := range question.Options {
				l.seesWhole(question.ID, question.Why(option))
			}
			l.seesWhole(question.ID, question.Docs)
			l.seesExhibit(question.ID, question.Evidence)
			if question.Docs == "" && question.Evidence == nil && !regexp.MustCompile(`╭.*\n│.*\n`).MatchString(ansi.Strip(l.Frame)) {
				t.Errorf("%s leaves no room for evidence:\n%s", question.ID, ansi.Strip(l.Frame))
			}
			l.types("]")
		}
		l.sees(lesson.Title + ": 0 of")
	}
	if l.sees("0 of"); strings.Contains(ansi.Strip(l.Frame), "✓") {
		t.Errorf("no right answer earns a tick:\n%s", ansi.Strip(l.Frame))
	}
}

func lessonCalled(name string) func(*courseview.Options) {
	return func(c *courseview.Options) { c.Lesson, _ = lesson.Find(c.Lessons, name) }
}

func TestAComputedAnswerLeadsToItsViewAndBack(t *testing.T) {
	l := newLearner(t, "", lessonCalled("graph"))
	l.types("]]]")
	l.answers(true)
	l.types("]")
	question := l.answers(false)
	if l.types("v"); l.Tab.Key != shell.ApplyKey || len(l.Playback.Current().Failures) != 1 {
		t.Errorf("%s shows %s", question.Prompt, l.Tab.Name)
	}
	l.types("c")
	l.sees("Not quite", "computed")
}

func TestAWrongAnswerOpensItsPageAndComesBack(t *testing.T) {
	l := newLearner(t, "", func(c *courseview.Options) { c.Exam = true })
	for range lesson.ExamLength {
		if l.types("T"); l.Side != nil {
			t.Fatal("a page opened before the answer")
		}
		question := l.answers(false)
		l.sees("T opens the page")
		l.types("T")
		l.sees(question.Lesson.Pages[question.Page].Title, "back to question")
		if l.types("]T"); l.sheet().Question != question {
			t.Fatal("another question came back")
		}
		l.sees("Not quite")
		l.types("]")
	}
	l.sees("Exam: 0 of 10")
}

func TestTheKeyThatATryNamesDoesSomething(t *testing.T) {
	named := regexp.MustCompile("[Pp]ress `(.|space)`")
	for _, taken := range newLearner(t, "", func(*courseview.Options) {}).Lessons {
		l := newLearner(t, "", lessonCalled(taken.ID))
		for i, page := range taken.Pages {
			for _, paragraph := range page.Paragraphs {
				key := named.FindStringSubmatch(paragraph.Text)
				if paragraph.Callout != lesson.Try || key == nil || key[1] == "space" || key[1] == "=" {
					continue // The one starts a clock, and the other takes every later key as text.
				}
				before := l.Frame
				if key[1] == "]" && i+1 == len(taken.Pages) {
					t.Errorf("%s, %q: no page follows to check a prediction on", taken.ID, page.Title)
				} else if key[1] != "]" {
					if l.types(key[1]); l.Frame == before {
						t.Errorf("%s, %q: %s does nothing", taken.ID, page.Title, key[1])
					}
				}
			}
			l.types("]")
		}
	}
}

func TestALessonsGraphIsWhollyInSight(t *testing.T) {
	l := newLearner(t, "", lessonCalled("dependencies"))
	l.types("]")
	for _, change := range l.Analysis().Plan.Changes {
		l.sees("+ " + change.Address.String())
	}
}

func TestExamIsScoredAndItsMistakeComesBack(t *testing.T) {
	file := filepath.Join(t.TempDir(), "progress.json")
	l := newLearner(t, file, func(c *courseview.Options) { c.Exam = true })
	asked := l.Analysis()
	l.types("D")
	if l.sees("Exam · question 1 of 10"); l.Analysis() != asked {
		t.Error("a what-if ran during a question")
	}
	var missed *lesson.Question
	for i := range lesson.ExamLength {
		if question := l.answers(i != 4); i == 4 {
			missed = question
		}
		l.types("]")
	}
	l.sees("Exam: 9 of 10 right", "--seed 3", "missed in the exam", "▌✗ ", missed.Lesson.Title)

	review := func(c *courseview.Options) { c.Review = true }
	again := newLearner(t, file, review)
	if again.sees("Review · question 1 of 1"); again.answers(true).ID != missed.ID {
		t.Error("another question came back")
	}
	again.types("]")
	again.sees("Review: 1 of 1 right", "Nothing is due")
	newLearner(t, file, review).sees("Nothing is due for review until", "last time 9 of 10")
}

func TestAMockExamGivesNothingAwayUntilItsEnd(t *testing.T) {
	l := newLearner(t, filepath.Join(t.TempDir(), "progress.json"), func(c *courseview.Options) { c.Mock = true })
	l.sees("55 questions", "planwalk's own")
	l.types("\r")
	first := l.sheet().Question
	l.types("f]")
	for i := 1; i < course.MockLength; i++ {
		if screen := ansi.Strip(l.Frame); strings.ContainsAny(screen, "✓✗") || strings.Contains(screen, "Docs:") {
			t.Fatalf("it gives something away:\n%s", screen)
		}
		l.answers(i > 2)
	}
	l.sees("overview", "1 unanswered · 1 flagged")
	if l.types("n\r"); l.sheet().Question != first || len(l.Progress.Questions) > 0 {
		t.Fatal("the flagged question is not the first, or an answer is saved early")
	}
	l.sees("flagged")
	l.answers(true)
	l.types("oHn\r")
	l.sees("0 unanswered")
	l.types("Hy\r")
	l.sees("53 of 55 right, 96%: a pass", "planwalk's own", "8 HCP Terraform", "Study next", "--seed 3")
	l.types("\r")
	l.sees("Mistake 1 of 2", "Not quite")
	l.types("]]m")
	l.sees("missed in the exam")
	l.types("g")
	l.sees("last time 53 of 55", "2 due")
}

func TestAMockExamEndsWhenTheTimeIsUp(t *testing.T) {
	l := newLearner(t, filepath.Join(t.TempDir(), "progress.json"), func(c *courseview.Options) { c.Mock = true })
	l.types("\r")
	l.answers(true)
	l.types("qy") // It is left at the question whether to quit.
	l.Now = func() time.Time { return time.Now().Add(course.MockTime) }
	for len(l.Progress.Mocks) == 0 {
		l.send(<-l.posts)
	}
	l.types("\r")
	l.sees("the time is up", "1 of 55 right, 1%: not a pass", "Each mistake will come back")
}

func TestProgressThatCannotBeSavedIsTold(t *testing.T) {
	inTheWay := filepath.Join(t.TempDir(), "planwalk")
	if err := os.WriteFile(inTheWay, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	l := newLearner(t, filepath.Join(inTheWay, "progress.json"), lessonCalled("duplicate-name"))
	l.types("]]")
	l.answers(true)
	l.sees("progress is not saved")
	l.types("]")
	l.sees("learn  1 of", "progress is not saved", "✓ 3c")
}

func TestTheShorterPath(t *testing.T) {
	l := newLearner(t, "", func(c *courseview.Options) { c.Short = true })
	l.sees(fmt.Sprintf("0 of %d lessons mastered", len(l.Syllabus.Short)), "▌  "+l.Syllabus.Short[0].Title)
	l.types("s")
	l.sees("1 Infrastructure as code", "Exercise: ")
	l.types("k")
	l.sees("▌  Review")
}

func TestCourseSurvivesAnySize(t *testing.T) {
	l := newLearner(t, "", func(*courseview.Options) {})
	for _, keys := range []string{"", "\r", "]]", "]", "12\r", "c", "mg\r", "\r", "o", "Hy\r", "\r"} {
		l.types(keys)
		for _, size := range []int{0, 1, 3, 9, 200} {
			l.send(tea.WindowSizeMsg{Width: size, Height: size / 2})
		}
	}
	l.sees("Mistake 1 of 55", "Not answered")
}

func TestWrappingKeepsCodeStyled(t *testing.T) {
	var code []string
	for _, line := range courseview.WrapStyled(courseview.WithCode(widget.Plain, display.Lit("so `a = b` or `count` é a")), 6) {
		for _, span := range line {
			if span.Style != widget.Plain {
				code = append(code, span.Text.String())
			}
		}
	}
	if got := strings.Join(code, "|"); got != "a =|b|count" {
		t.Errorf("got %s", got)
	}
}
