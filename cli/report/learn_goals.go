package report

import (
	"planwalk/course/exercise"
	"planwalk/display"
)

const courseWidth = 80

type goalJSON struct {
	Text   string          `json:"text"`
	Status exercise.Status `json:"status"`
	Note   string          `json:"note,omitempty"`
}

// Goals writes an exercise's task, and how the learner's files stand.
func Goals(out *Output, e *exercise.Exercise, report *exercise.Report) error {
	document := struct {
		Version string     `json:"format_version"`
		Name    string     `json:"name"`
		Task    string     `json:"task"`
		Solved  bool       `json:"solved"`
		Goals   []goalJSON `json:"goals"`
		Error   string     `json:"error,omitempty"`
	}{Version: formatVersion, Name: e.Name, Task: e.Task, Solved: report.Solved()}
	for _, result := range report.Results {
		document.Goals = append(document.Goals, goalJSON{result.Text, result.Status, result.Note})
	}
	if fault := report.Fault(); fault != nil {
		document.Error = report.Analysis.Excerpt(fault)
	}
	if out.Format == JSON {
		return out.WriteJSON(document)
	}
	out.Line(out.Bold(e.Title))
	out.Line(append(display.Wrap(e.Task, courseWidth), "")...)
	for _, goal := range document.Goals {
		out.Line(goal.Status.Sign() + " " + goal.Text)
		indented(out, "    ", goal.Note)
	}
	if document.Error != "" {
		out.Line("", document.Error)
	}
	out.Linef("\nGoals met: %d of %d.", report.Met(), len(report.Results))
	return nil
}

func indented(out *Output, margin, text string) {
	if text != "" {
		for _, line := range display.Wrap(text, courseWidth-len(margin)) {
			out.Line(margin + line)
		}
	}
}
