package report

import (
	"encoding/json"

	"planwalk/display"
	"planwalk/inspect/console"
)

// This file prints the answers of a console that reads a pipe.

// ConsoleLines spells an answer's value on one line, below its steps if they are wanted.
func ConsoleLines(answer *console.Answer, withSteps bool) (lines []string) {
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

// ConsoleDocument is the JSON of all answers.
type ConsoleDocument struct {
	FormatVersion string              `json:"format_version"`
	Results       []consoleResultJSON `json:"results"`
	Gaps          []gapJSON           `json:"gaps"`
}

type consoleResultJSON struct {
	Expression string            `json:"expression"`
	Value      json.RawMessage   `json:"value,omitempty"`
	Type       string            `json:"type,omitempty"`
	Known      bool              `json:"known"`
	Doubt      string            `json:"doubt,omitempty"`
	Error      string            `json:"error,omitempty"`
	Steps      []consoleStepJSON `json:"steps"`
}

type consoleStepJSON struct {
	Expression string `json:"expression"`
	Loop       string `json:"loop,omitempty"`
	Value      string `json:"value"`
}

// NewConsoleDocument has no results yet.
func NewConsoleDocument(gaps []gapJSON) *ConsoleDocument {
	return &ConsoleDocument{formatVersion, []consoleResultJSON{}, gaps}
}

// Add appends an answer.
func (d *ConsoleDocument) Add(answer *console.Answer, withSteps bool) {
	const widestValue = 400
	result := consoleResultJSON{Expression: answer.Source, Doubt: answer.Doubt, Steps: []consoleStepJSON{}}
	if answer.Err != nil {
		result.Error = answer.Err.Error()
	} else {
		result.Value, result.Type, result.Known = display.JSON(answer.Value), answer.Type, answer.Value.IsWhollyKnown()
	}
	for _, step := range answer.Steps {
		if withSteps {
			result.Steps = append(result.Steps, consoleStepJSON{step.Text, step.Loop, answer.Outcome(step, widestValue)})
		}
	}
	d.Results = append(d.Results, result)
}
