package report

import (
	"cmp"
	"strconv"
	"time"

	"planwalk/course"
	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/display"
)

type objectiveJSON struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"`
	Domain    string   `json:"domain"`
	Lessons   []string `json:"lessons"`
	Questions int      `json:"questions"`
	Known     int      `json:"known"`
}

type lessonJSON struct {
	Name      string          `json:"name"`
	Title     string          `json:"title"`
	Objective string          `json:"objective"`
	Questions int             `json:"questions"`
	Known     int             `json:"known"`
	Mastered  bool            `json:"mastered"`
	Best      *progress.Score `json:"best,omitempty"`
}

type exerciseJSON struct {
	Name      string `json:"name"`
	Title     string `json:"title"`
	Objective string `json:"objective"`
	Solved    bool   `json:"solved"`
}

type contentsJSON struct {
	Version    string          `json:"format_version"`
	Objectives []objectiveJSON `json:"objectives"`
	Lessons    []lessonJSON    `json:"lessons"`
	Exercises  []exerciseJSON  `json:"exercises"`
	ShortPath  []string        `json:"short_path"`
	Due        int             `json:"due"`
}

func contentsDocument(s *course.Syllabus, p *progress.Store, lessons []*lesson.Lesson) contentsJSON {
	list := contentsJSON{Version: formatVersion, ShortPath: s.ShortNames, Due: len(s.Due(p, time.Now()))}
	for _, o := range s.Objectives() {
		entry := objectiveJSON{o.ID, o.Title, o.Domain.Title, o.LessonNames, len(o.QuestionIDs()), 0}
		for _, lesson := range o.Lessons {
			entry.Known += course.Known(p, lesson).Right
		}
		list.Objectives = append(list.Objectives, entry)
	}
	for _, lesson := range lessons {
		known := course.Known(p, lesson)
		entry := lessonJSON{lesson.ID, lesson.Title, cmp.Or(s.ObjectiveOf(lesson), &course.Objective{}).ID, known.Asked, known.Right, course.Mastered(p, lesson), nil}
		if best, finished := p.Lessons[lesson.ID]; finished {
			entry.Best = &best
		}
		list.Lessons = append(list.Lessons, entry)
	}
	for _, e := range s.Exercises {
		list.Exercises = append(list.Exercises, exerciseJSON{e.Name, e.Title, e.Objective, !p.Exercises[e.Name].Solved.IsZero()})
	}
	return list
}

// Contents writes the lessons, of the whole course or of the shorter path, and the exercises, with the learner's progress.
func Contents(out *Output, s *course.Syllabus, p *progress.Store, short bool) error {
	lessons := s.Lessons
	if short {
		lessons = s.Short
	}
	list, ticks := contentsDocument(s, p, lessons), map[bool]string{true: "✓", false: " "}
	if out.Format == JSON {
		return out.WriteJSON(list)
	}
	rows := [][]string{{"", "LESSON", "BEST", "TITLE"}}
	for _, lesson := range list.Lessons {
		best := "-"
		if lesson.Best != nil {
			best = lesson.Best.String()
		}
		rows = append(rows, []string{ticks[lesson.Mastered] + " " + lesson.Objective, lesson.Name, best, lesson.Title})
	}
	out.Line(append(display.Table(rows), "")...)
	if !short {
		rows = [][]string{{"", "EXERCISE", "TITLE"}}
		for _, e := range list.Exercises {
			rows = append(rows, []string{ticks[e.Solved] + " " + e.Objective, e.Name, e.Title})
		}
		out.Line(append(display.Table(rows), "")...)
	}
	if taken := len(p.Exams); taken > 0 {
		out.Linef("Last exam: %s, with --seed %d.", p.Exams[taken-1].Score, p.Exams[taken-1].Seed)
	}
	if taken := len(p.Mocks); taken > 0 {
		out.Linef("Last mock exam: %s, with --seed %d.", p.Mocks[taken-1].Score, p.Mocks[taken-1].Seed)
	}
	if list.Due > 0 {
		out.Line("Due for planwalk learn --review: " + strconv.Itoa(list.Due) + ".")
	}
	next := "--mock"
	if lesson := course.Next(p, lessons); lesson != nil {
		next = lesson.ID
	}
	out.Line("Next, in a terminal: planwalk learn " + next)
	return nil
}
