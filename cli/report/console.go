package report

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/console"
)

// This file prints the answers of a console that reads a pipe.

// ConsoleLines spells an answer's value on one line, below its steps if they are wanted.
func ConsoleLines(mask display.Masker, answer *console.Answer, withSteps bool) (lines []display.Text) {
	const widestPart, widestValue = 50, 60
	if withSteps {
		lines = display.Columns(each(answer.Steps, func(step console.Step) []display.Text {
			return []display.Text{display.Format("# %s", mask.Text(step.Text).Truncate(widestPart)), display.Format("→ %s", stepOutcome(mask, answer, step, widestValue)), mask.Text(step.Loop)}
		}))
		if answer.Omitted > 0 {
			lines = append(lines, display.Format("# %s in loops are left out.", display.Quantity(answer.Omitted, "more step")))
		}
	}
	switch {
	case answer.Err != nil:
		return lines
	case !answer.IsType && isNumberOrBool(answer.Value):
		return append(lines, mask.Value(answer.Value))
	}
	return append(lines, mask.Texts(answer.Lines(true))...)
}

// ConsoleDocument is the JSON of all answers.
type ConsoleDocument struct {
	FormatVersion version             `json:"format_version"`
	Results       []consoleResultJSON `json:"results"`
	Gaps          []gapJSON           `json:"gaps"`
}

type consoleResultJSON struct {
	Expression display.Verbatim  `json:"expression"`
	Value      json.RawMessage   `json:"value,omitempty"`
	Type       display.Verbatim  `json:"type,omitzero"`
	Known      bool              `json:"known"`
	Doubt      display.Verbatim  `json:"doubt,omitzero"`
	Error      display.Verbatim  `json:"error,omitzero"`
	Steps      []consoleStepJSON `json:"steps"`
}

type consoleStepJSON struct {
	Expression display.Verbatim `json:"expression"`
	Loop       display.Verbatim `json:"loop,omitzero"`
	Value      display.Text     `json:"value"`
}

// NewConsoleDocument has no results yet.
func NewConsoleDocument(a *analysis.Analysis) *ConsoleDocument {
	return &ConsoleDocument{formatVersion, []consoleResultJSON{}, gapsJSON(a.Masker(), a.Gaps)}
}

// Add appends an answer.
func (d *ConsoleDocument) Add(mask display.Masker, answer *console.Answer, withSteps bool) {
	const widestValue = 400
	result := consoleResultJSON{Expression: mask.Verbatim(answer.Source), Doubt: mask.Verbatim(answer.Doubt), Steps: []consoleStepJSON{}}
	if answer.Err != nil {
		result.Error = mask.Verbatim(answer.Err.Error())
	} else {
		result.Value, result.Type, result.Known = mask.JSON(answer.Value), mask.Verbatim(answer.Type), answer.Value.IsWhollyKnown()
	}
	if withSteps {
		result.Steps = each(answer.Steps, func(step console.Step) consoleStepJSON {
			return consoleStepJSON{mask.Verbatim(step.Text), mask.Verbatim(step.Loop), stepOutcome(mask, answer, step, widestValue)}
		})
	}
	d.Results = append(d.Results, result)
}

func stepOutcome(mask display.Masker, answer *console.Answer, step console.Step, width int) display.Text {
	if !step.Failed && isNumberOrBool(step.Value) {
		return mask.Short(step.Value, width)
	}
	return mask.Text(answer.Outcome(step, width))
}

// isNumberOrBool picks what must be masked as a value. As text, every true would be taken for the secret string "true".
func isNumberOrBool(value cty.Value) bool {
	return value.IsKnown() && (value.Type() == cty.Bool || value.Type() == cty.Number)
}
