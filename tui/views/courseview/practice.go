package courseview

import (
	"context"

	"github.com/hashicorp/hcl/v2"

	"planwalk/course/exercise"
	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var keyHint = shell.Key("i", "hint", "Show the next hint, and after the last one a solution")

// practiceView shows an exercise's goals, and ticks them off as the learner saves.
type practiceView struct {
	course *Course
	report *exercise.Report
	// trouble is why the files as they are now cannot be read.
	trouble error
	// hints counts those shown. One more than there are stands for the solution.
	hints        int
	goals, below *exhibitPane
}

func startPractice(c *Course) {
	v := &practiceView{course: c}
	// Watching starts first, so that no save is missed.
	saves := exercise.Watch(c.Ctx, c.Dir)
	prepare(c, v.judge, func(report *exercise.Report) {
		v.take(report)
		c.explore(report.Analysis, display.Lit("Goals"), v, nil, lesson.Place{View: lesson.Code})
		if saves == nil {
			c.Complain(display.Lit("Saves cannot be watched here. Run the command again to be judged."))
			return
		}
		go func() {
			for range saves {
				c.post(exerciseSaved{v})
			}
		}()
	})
}

func (v *practiceView) judge(ctx context.Context) (*exercise.Report, error) {
	return v.course.Exercise.Judge(ctx, v.course.Dir)
}

func (v *practiceView) judgeAgain() {
	c := v.course
	c.Background("Judging", func(context.Context, func(string)) func() {
		report, err := v.judge(c.Ctx)
		return func() {
			if v.trouble = err; err != nil {
				v.Load()
				return
			}
			v.take(report)
			c.Swap(report.Analysis)
		}
	})
}

func (v *practiceView) take(report *exercise.Report) {
	if v.report = report; report.Solved() {
		v.save()
	}
}

func (v *practiceView) save() {
	c := v.course
	c.Notice = c.Progress.Practise(c.Exercise.Name, v.hints, v.report.Solved(), c.Now())
}

func (v *practiceView) Load() {
	c, a := v.course, v.report.Analysis
	v.goals = newPane(c.Shell, ownWords.Text(c.Exercise.Title), v.goalLines)
	switch {
	case v.trouble != nil:
		v.below = newPane(c.Shell, display.Lit("Your files"), func(width int) []widget.Line { return widget.Failure.Wrap(a.Masker().Text(v.trouble.Error()), width) })
	case v.hints > len(c.Exercise.Hints):
		v.below = exhibitOf(c.Shell, &lesson.Exhibit{Kind: "hcl", Title: "One solution", Text: c.Exercise.Solution()})
	case v.report.Fault() != nil:
		v.below = newPane(c.Shell, display.Lit("Errors"), func(width int) []widget.Line { return errorLines(a, width) })
	default:
		v.below = newPane(c.Shell, display.Lit("The predicted plan"), func(width int) []widget.Line { return planLines(a, lesson.Place{}, width) })
	}
}

func (v *practiceView) goalLines(width int) []widget.Line {
	c, e := v.course, v.course.Exercise
	var goals, hints []widget.Line
	for _, result := range v.report.Results {
		if v.trouble != nil {
			result.Status, result.Note = exercise.Unmet, ""
		}
		style := map[exercise.Status]widget.Style{exercise.Met: widget.Create, exercise.Unmet: widget.Muted, exercise.Unknown: widget.Warning}[result.Status]
		goals = append(goals, hang((style|widget.Bold).Line(display.Format("%s ", ownWords.Text(result.Status.Sign()))), widget.Plain.Line(ownWords.Text(result.Text)), width)...)
		if result.Note != "" {
			goals = append(goals, hang(widget.Plain.Line(display.Lit("  ")), WithCode(widget.Muted, v.report.Analysis.Masker().Text(result.Note)), width)...)
		}
	}
	for i, hint := range e.Hints[:min(v.hints, len(e.Hints))] {
		hints = append(hints, hang(widget.Accent.Line(display.Format("Hint %d ", i+1)), WithCode(widget.Plain, ownWords.Text(hint)), width)...)
	}
	if v.report.Solved() && v.trouble == nil {
		hints = (widget.Create | widget.Bold).Wrap(display.Lit("Solved. Every goal is met."), width)
	} else if hints == nil {
		hints = widget.Muted.Wrap(display.Format("Edit the files in %s with your own editor. Each save is judged.", ownWords.Text(c.Dir)), width)
	}
	return shell.Paragraphs(prose(width, ownWords.Text(e.Task)), goals, hints, c.noticeLines(width))
}

func (v *practiceView) Reveal() {}

func (v *practiceView) Draw(c widget.Canvas) {
	const besideFrom, fewestRows = 150, 4
	goals, below := c.CutTop(min(v.goals.height(c.Width()), max(0, c.Height()-fewestRows)))
	if c.Width() >= besideFrom {
		goals, below = c.CutLeft(c.Width() / 2)
	}
	v.goals.Draw(goals)
	v.below.Draw(below)
}

func (v *practiceView) Panes() []widget.Scroller {
	return []widget.Scroller{&v.goals.text, &v.below.text}
}

func (v *practiceView) Actions() []shell.Action {
	all := len(v.course.Exercise.Hints)
	if v.hints > all {
		return []shell.Action{keyHint.Does(func() { v.hints--; v.Load() }).Hinted("hide solution")}
	}
	hint := keyHint.Does(func() {
		if v.hints++; v.report.Solved() {
			v.hints = all + 1
		} else {
			v.save()
		}
		v.Load()
	})
	if v.hints == all || v.report.Solved() {
		hint = hint.Hinted("show a solution")
	}
	return []shell.Action{hint}
}

// Subject has the editor open at the first error, or else in main.tf.
func (v *practiceView) Subject() shell.Subject {
	if fault := v.report.Fault(); fault != nil && fault.Subject.Filename != "" {
		return shell.Subject{At: *fault.Subject}
	}
	return shell.Subject{At: hcl.Range{Filename: "main.tf"}}
}
