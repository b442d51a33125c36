package report

import (
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/model"
)

// markdownValueWidth keeps a table's cell readable.
const markdownValueWidth = 80

func InputsMarkdown(out *Output, title string, described *inputs.Interface) {
	out.Line("### " + display.MarkdownText(title))
	if len(described.Inputs) > 0 {
		out.Line("", "| Input | Description | Type | Default | Value | Controls |", "| --- | --- | --- | --- | --- | --- |")
	}
	for _, input := range described.Inputs {
		value := ""
		if input.Given {
			value = display.MarkdownCodeCell(input.Spelled(markdownValueWidth)) + " from " + display.MarkdownCell(input.Origin)
		}
		out.Linef("| %s | %s | %s | %s | %s | %s |", markdownName(input.Name, input.Sensitive), display.MarkdownCell(input.Description),
			display.MarkdownCodeCell(input.Outline), markdownDefault(&input.Field), value, markdownControls(input))
		for _, field := range input.Nested() {
			if value = ""; input.Given && field.Value != cty.NilVal && field.Fields == nil {
				value = markdownValue(field.Value)
			}
			out.Linef("| %s | | %s | %s | %s | |", display.MarkdownCodeCell(field.Path), display.MarkdownCodeCell(field.Outline), markdownDefault(field), value)
		}
	}
	if len(described.Outputs) > 0 {
		out.Line("", "| Output | Description | Value |", "| --- | --- | --- |")
	}
	for _, output := range described.Outputs {
		out.Linef("| %s | %s | %s |", markdownName(output.Name, output.Sensitive), display.MarkdownCell(output.Description), markdownValue(output.Value))
	}
}

func markdownName(name string, sensitive bool) string {
	if sensitive {
		return display.MarkdownCodeCell(name) + " (sensitive)"
	}
	return display.MarkdownCodeCell(name)
}

func markdownValue(value cty.Value) string {
	return display.MarkdownCodeCell(display.Short(value, markdownValueWidth))
}

func markdownDefault(field *inputs.Field) string {
	if field.Required {
		return "**required**"
	}
	return markdownValue(field.Default)
}

func markdownControls(input *inputs.Input) string {
	const mostNames = 6
	var lines, switched, reached []string
	if input.Unused {
		lines = append(lines, "**Unused**")
	}
	for _, block := range input.Switches {
		switched = append(switched, display.MarkdownCodeCell(block.Address)+" ("+block.State()+")")
	}
	for _, reach := range input.Unswitched() {
		reached = append(reached, display.MarkdownCodeCell(reach.Address))
	}
	if reached == nil {
		for _, name := range input.Outputs {
			reached = append(reached, display.MarkdownCodeCell("output."+name))
		}
	}
	if switched != nil {
		lines = append(lines, "Switches "+display.List(switched, mostNames))
	}
	if reached != nil {
		lines = append(lines, "Reaches "+display.List(reached, mostNames))
	}
	for _, conflict := range input.Conflicts {
		line := "Conflicts with " + display.MarkdownCodeCell(conflict.With)
		if conflict.BothSet {
			line += ", and **both are set**"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "<br>")
}

type inputsJSON struct {
	FormatVersion string             `json:"format_version"`
	Module        string             `json:"module"`
	Inputs        []inputJSON        `json:"inputs"`
	Outputs       []moduleOutputJSON `json:"outputs"`
	Gaps          []gapJSON          `json:"gaps"`
}

type inputFieldJSON struct {
	Name     string          `json:"name"`
	Type     string          `json:"type"`
	Required bool            `json:"required"`
	Default  json.RawMessage `json:"default"`
	// Value is left out where it is not known.
	Value json.RawMessage `json:"value,omitempty"`
}

type inputJSON struct {
	inputFieldJSON
	Description    string           `json:"description"`
	Sensitive      bool             `json:"sensitive"`
	Origin         string           `json:"origin,omitempty"`
	Fields         []inputFieldJSON `json:"fields"`
	Switches       []string         `json:"switches"`
	Reaches        []string         `json:"reaches"`
	ReachesOutputs []string         `json:"reaches_outputs"`
	Unused         bool             `json:"unused"`
	Conflicts      []conflictJSON   `json:"conflicts"`
	File           string           `json:"file,omitempty"`
	Line           int              `json:"line,omitempty"`
}

type conflictJSON struct {
	With    string `json:"with"`
	BothSet bool   `json:"both_set"`
}

type moduleOutputJSON struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Sensitive   bool            `json:"sensitive"`
	Value       json.RawMessage `json:"value,omitempty"`
	File        string          `json:"file,omitempty"`
	Line        int             `json:"line,omitempty"`
}

func InputsDocument(a *analysis.Analysis, described *inputs.Interface, gaps []model.Gap) inputsJSON {
	document := inputsJSON{formatVersion, a.Text(described.Module.String()), []inputJSON{}, []moduleOutputJSON{}, GapsJSON(a, gaps)}
	for _, input := range described.Inputs {
		entry := inputJSON{
			inputFieldJSON: fieldEntry(&input.Field), Description: input.Description, Sensitive: input.Sensitive, Origin: input.Origin,
			Fields: []inputFieldJSON{}, Switches: []string{}, Reaches: []string{}, ReachesOutputs: orEmpty(input.Outputs),
			Unused: input.Unused, Conflicts: []conflictJSON{}, File: input.Range.Filename, Line: input.Range.Start.Line,
		}
		for _, field := range input.Nested() {
			entry.Fields = append(entry.Fields, fieldEntry(field))
		}
		for _, block := range input.Switches {
			entry.Switches = append(entry.Switches, block.Address)
		}
		for _, reach := range input.Reaches {
			entry.Reaches = append(entry.Reaches, reach.Address)
		}
		for _, conflict := range input.Conflicts {
			entry.Conflicts = append(entry.Conflicts, conflictJSON(conflict))
		}
		document.Inputs = append(document.Inputs, entry)
	}
	for _, output := range described.Outputs {
		document.Outputs = append(document.Outputs, moduleOutputJSON{
			output.Name, output.Description, output.Sensitive, knownJSON(output.Value), output.Range.Filename, output.Range.Start.Line,
		})
	}
	return document
}

func fieldEntry(field *inputs.Field) inputFieldJSON {
	return inputFieldJSON{field.Path, field.Type, field.Required, knownJSON(field.Default), knownJSON(field.Value)}
}

func knownJSON(value cty.Value) json.RawMessage {
	if value == cty.NilVal || !value.IsKnown() {
		return nil
	}
	return display.JSON(value)
}
