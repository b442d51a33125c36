package report

import (
	"planwalk/course/exercise"
	"planwalk/display"
)

const courseWidth = 80

type goalJSON struct {
	Text   display.Text    `json:"text"`
	Status exercise.Status `json:"status"`
	Note   display.Text    `json:"note,omitzero"`
}

// Goals writes an exercise's task, and how the learner's files stand.
func Goals(out *Output, e *exercise.Exercise, report *exercise.Report) error {
	document, mask := goalsJSON{Version: formatVersion, Name: public.Text(e.Name), Task: public.Block(e.Task), Solved: report.Solved()}, public
	if report.Analysis != nil {
		mask = report.Analysis.Masker()
	}
	for _, result := range report.Results {
		document.Goals = append(document.Goals, goalJSON{public.Block(result.Text), result.Status, mask.Block(result.Note)})
	}
	if fault := report.Fault(); fault != nil {
		document.Error = Excerpt(report.Analysis, fault)
	}
	if out.Format == JSON {
		return out.WriteJSON(document)
	}
	out.Line(public.Text(e.Title).Bold())
	out.Line(append(document.Task.Wrap(courseWidth), blank)...)
	for _, goal := range document.Goals {
		out.Line(display.Format("%s %s", public.Text(goal.Status.Sign()), goal.Text))
		indented(out, 4, goal.Note)
	}
	if !document.Error.IsZero() {
		out.Line(blank, document.Error)
	}
	out.Line(blank, display.Format("Goals met: %d of %d.", report.Met(), len(report.Results)))
	return nil
}

func indented(out *Output, margin int, text display.Text) {
	if !text.IsZero() {
		out.Line(indentedBy(margin, text.Wrap(courseWidth-margin)...)...)
	}
}

type goalsJSON struct {
	Version version      `json:"format_version"`
	Name    display.Text `json:"name"`
	Task    display.Text `json:"task"`
	Solved  bool         `json:"solved"`
	Goals   []goalJSON   `json:"goals"`
	Error   display.Text `json:"error,omitzero"`
}
