package report

import (
	"cmp"
	"time"

	"planwalk/course"
	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/display"
)

type objectiveJSON struct {
	ID        display.Text   `json:"id"`
	Title     display.Text   `json:"title"`
	Domain    display.Text   `json:"domain"`
	Lessons   []display.Text `json:"lessons"`
	Questions int            `json:"questions"`
	Known     int            `json:"known"`
}

type lessonJSON struct {
	Name      display.Text    `json:"name"`
	Title     display.Text    `json:"title"`
	Objective display.Text    `json:"objective"`
	Questions int             `json:"questions"`
	Known     int             `json:"known"`
	Mastered  bool            `json:"mastered"`
	Best      *progress.Score `json:"best,omitempty"`
}

type exerciseJSON struct {
	Name      display.Text `json:"name"`
	Title     display.Text `json:"title"`
	Objective display.Text `json:"objective"`
	Solved    bool         `json:"solved"`
}

type contentsJSON struct {
	Version    version         `json:"format_version"`
	Objectives []objectiveJSON `json:"objectives"`
	Lessons    []lessonJSON    `json:"lessons"`
	Exercises  []exerciseJSON  `json:"exercises"`
	ShortPath  []display.Text  `json:"short_path"`
	Due        int             `json:"due"`
}

func contentsDocument(s *course.Syllabus, p *progress.Store, lessons []*lesson.Lesson) contentsJSON {
	list := contentsJSON{Version: formatVersion, ShortPath: public.Texts(s.ShortNames), Due: len(s.Due(p, time.Now()))}
	for _, o := range s.Objectives() {
		entry := objectiveJSON{public.Text(o.ID), public.Text(o.Title), public.Text(o.Domain.Title), public.Texts(o.LessonNames), len(o.QuestionIDs()), 0}
		for _, lesson := range o.Lessons {
			entry.Known += course.Known(p, lesson).Right
		}
		list.Objectives = append(list.Objectives, entry)
	}
	for _, lesson := range lessons {
		known := course.Known(p, lesson)
		entry := lessonJSON{
			public.Text(lesson.ID), public.Text(lesson.Title), public.Text(cmp.Or(s.ObjectiveOf(lesson), &course.Objective{}).ID),
			known.Asked, known.Right, course.Mastered(p, lesson), nil,
		}
		if best, finished := p.Lessons[lesson.ID]; finished {
			entry.Best = &best
		}
		list.Lessons = append(list.Lessons, entry)
	}
	for _, e := range s.Exercises {
		list.Exercises = append(list.Exercises, exerciseJSON{public.Text(e.Name), public.Text(e.Title), public.Text(e.Objective), !p.Exercises[e.Name].Solved.IsZero()})
	}
	return list
}

// Contents writes the lessons, of the whole course or of the shorter path, and the exercises, with the learner's progress.
func Contents(out *Output, s *course.Syllabus, p *progress.Store, short bool) error {
	lessons := s.Lessons
	if short {
		lessons = s.Short
	}
	list, ticks := contentsDocument(s, p, lessons), map[bool]display.Text{true: display.Lit("✓"), false: space}
	if out.Format == JSON {
		return out.WriteJSON(list)
	}
	rows := [][]display.Text{{blank, display.Lit("LESSON"), display.Lit("BEST"), display.Lit("TITLE")}}
	for _, lesson := range list.Lessons {
		best := display.Lit("-")
		if lesson.Best != nil {
			best = public.Text(lesson.Best.String())
		}
		rows = append(rows, []display.Text{display.Format("%s %s", ticks[lesson.Mastered], lesson.Objective), lesson.Name, best, lesson.Title})
	}
	out.Line(append(display.Columns(rows), blank)...)
	if !short {
		rows = [][]display.Text{{blank, display.Lit("EXERCISE"), display.Lit("TITLE")}}
		for _, e := range list.Exercises {
			rows = append(rows, []display.Text{display.Format("%s %s", ticks[e.Solved], e.Objective), e.Name, e.Title})
		}
		out.Line(append(display.Columns(rows), blank)...)
	}
	if taken := len(p.Exams); taken > 0 {
		out.Line(display.Format("Last exam: %s, with --seed %s.", public.Text(p.Exams[taken-1].String()), display.Int(p.Exams[taken-1].Seed)))
	}
	if taken := len(p.Mocks); taken > 0 {
		out.Line(display.Format("Last mock exam: %s, with --seed %s.", public.Text(p.Mocks[taken-1].String()), display.Int(p.Mocks[taken-1].Seed)))
	}
	if list.Due > 0 {
		out.Line(display.Format("Due for planwalk learn --review: %d.", list.Due))
	}
	next := display.Lit("--mock")
	if lesson := course.Next(p, lessons); lesson != nil {
		next = public.Text(lesson.ID)
	}
	out.Line(display.Format("Next, in a terminal: planwalk learn %s", next))
	return nil
}
