// Package consoleprinter prints the answers of a console that reads a pipe.
package consoleprinter

import (
	"encoding/json"

	"planwalk/cli/internal/printer"
	"planwalk/display"
	"planwalk/internal/console"
)

// Lines spells an answer's value on one line, below its steps if they are wanted.
func Lines(answer *console.Answer, withSteps bool) (lines []string) {
	const widestPart, widestValue = 50, 60
	if withSteps {
		var rows [][]string
		for _, step := range answer.Steps {
			rows = append(rows, []string{"# " + display.Truncate(step.Text, widestPart), "→ " + answer.Outcome(step, widestValue), step.Loop})
		}
		if lines = display.Table(rows); answer.Omitted > 0 {
			lines = append(lines, "# "+display.Count(answer.Omitted, "more step")+" in loops are left out.")
		}
	}
	if answer.Err != nil {
		return lines
	}
	return append(lines, answer.Lines(true)...)
}

// Document is the JSON of all answers.
type Document struct {
	FormatVersion string            `json:"format_version"`
	Results       []resultJSON      `json:"results"`
	Gaps          []printer.GapJSON `json:"gaps"`
}

type resultJSON struct {
	Expression string          `json:"expression"`
	Value      json.RawMessage `json:"value,omitempty"`
	Type       string          `json:"type,omitempty"`
	Known      bool            `json:"known"`
	Doubt      string          `json:"doubt,omitempty"`
	Error      string          `json:"error,omitempty"`
	Steps      []stepJSON      `json:"steps"`
}

type stepJSON struct {
	Expression string `json:"expression"`
	Loop       string `json:"loop,omitempty"`
	Value      string `json:"value"`
}

// NewDocument has no results yet.
func NewDocument(gaps []printer.GapJSON) *Document {
	return &Document{printer.FormatVersion, []resultJSON{}, gaps}
}

// Add appends an answer.
func (d *Document) Add(answer *console.Answer, withSteps bool) {
	const widestValue = 400
	result := resultJSON{Expression: answer.Source, Doubt: answer.Doubt, Steps: []stepJSON{}}
	if answer.Err != nil {
		result.Error = answer.Err.Error()
	} else {
		result.Value, result.Type, result.Known = display.JSON(answer.Value), answer.Type, answer.Value.IsWhollyKnown()
	}
	for _, step := range answer.Steps {
		if withSteps {
			result.Steps = append(result.Steps, stepJSON{step.Text, step.Loop, answer.Outcome(step, widestValue)})
		}
	}
	d.Results = append(d.Results, result)
}
