package report

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/model"
)

// markdownValueWidth keeps a table's cell readable.
const markdownValueWidth = 80

func InputsMarkdown(out *Output, mask display.Masker, title display.Text, described *inputs.Interface) {
	out.Line(display.Format("### %s", title.Markdown()))
	if len(described.Inputs) > 0 {
		out.Line(blank, display.Lit("| Input | Description | Type | Default | Value | Controls |"), display.Lit("| --- | --- | --- | --- | --- | --- |"))
	}
	for _, input := range described.Inputs {
		value := blank
		if input.Given {
			value = display.Format("%s from %s", inputValue(mask, input, markdownValueWidth).MarkdownCodeCell(), mask.Text(input.Origin).MarkdownCell())
		}
		out.Line(display.Format("| %s | %s | %s | %s | %s | %s |", markdownName(mask.Name(input.Name), input.Sensitive), mask.Block(input.Description).MarkdownCell(),
			mask.Name(input.Outline).MarkdownCodeCell(), markdownDefault(mask, &input.Field), value, markdownControls(mask, input)))
		for _, field := range input.Nested() {
			if value = blank; input.Given && field.Value != cty.NilVal && field.Fields == nil {
				value = markdownValue(mask, field.Value)
			}
			out.Line(display.Format("| %s | | %s | %s | %s | |", mask.Name(field.Path).MarkdownCodeCell(), mask.Name(field.Outline).MarkdownCodeCell(), markdownDefault(mask, field), value))
		}
	}
	if len(described.Outputs) > 0 {
		out.Line(blank, display.Lit("| Output | Description | Value |"), display.Lit("| --- | --- | --- |"))
	}
	for _, output := range described.Outputs {
		out.Line(display.Format("| %s | %s | %s |", markdownName(mask.Name(output.Name), output.Sensitive), mask.Block(output.Description).MarkdownCell(), markdownValue(mask, output.Value)))
	}
}

func markdownName(name display.Text, sensitive bool) display.Text {
	if sensitive {
		return display.Format("%s (sensitive)", name.MarkdownCodeCell())
	}
	return name.MarkdownCodeCell()
}

func markdownValue(mask display.Masker, value cty.Value) display.Text {
	return mask.Short(value, markdownValueWidth).MarkdownCodeCell()
}

func markdownDefault(mask display.Masker, field *inputs.Field) display.Text {
	if field.Required {
		return display.Lit("**required**")
	}
	return markdownValue(mask, field.Default)
}

func markdownControls(mask display.Masker, input *inputs.Input) display.Text {
	const mostNames = 6
	var lines, switched, reached []display.Text
	cell := func(text string) display.Text { return mask.Text(text).MarkdownCodeCell() }
	if input.Unused {
		lines = append(lines, display.Lit("**Unused**"))
	}
	for _, block := range input.Switches {
		switched = append(switched, display.Format("%s (%s)", cell(block.Address), public.Text(block.State())))
	}
	for _, reach := range input.Unswitched() {
		reached = append(reached, cell(reach.Address))
	}
	if reached == nil {
		for _, name := range input.Outputs {
			reached = append(reached, cell("output."+name))
		}
	}
	if switched != nil {
		lines = append(lines, display.Format("Switches %s", display.Listed(switched, mostNames)))
	}
	if reached != nil {
		lines = append(lines, display.Format("Reaches %s", display.Listed(reached, mostNames)))
	}
	for _, conflict := range input.Conflicts {
		line := display.Format("Conflicts with %s", mask.Name(conflict.With).MarkdownCodeCell())
		if conflict.BothSet {
			line = display.Format("%s, and **both are set**", line)
		}
		lines = append(lines, line)
	}
	return display.Join(lines, "<br>")
}

type inputsJSON struct {
	FormatVersion version            `json:"format_version"`
	Module        display.Text       `json:"module"`
	Inputs        []inputJSON        `json:"inputs"`
	Outputs       []moduleOutputJSON `json:"outputs"`
	Gaps          []gapJSON          `json:"gaps"`
}

type inputFieldJSON struct {
	Name     display.Text    `json:"name"`
	Type     display.Text    `json:"type"`
	Required bool            `json:"required"`
	Default  json.RawMessage `json:"default"`
	// Value is left out where it is not known.
	Value json.RawMessage `json:"value,omitempty"`
}

type inputJSON struct {
	inputFieldJSON
	Description    display.Verbatim   `json:"description"`
	Sensitive      bool               `json:"sensitive"`
	Origin         display.Verbatim   `json:"origin,omitzero"`
	From           []hopJSON          `json:"from"`
	Fields         []inputFieldJSON   `json:"fields"`
	Switches       []display.Verbatim `json:"switches"`
	Reaches        []display.Verbatim `json:"reaches"`
	ReachesOutputs []display.Text     `json:"reaches_outputs"`
	Unused         bool               `json:"unused"`
	Conflicts      []conflictJSON     `json:"conflicts"`
	File           display.Verbatim   `json:"file,omitzero"`
	Line           int                `json:"line,omitempty"`
}

type hopJSON struct {
	Name display.Verbatim `json:"name"`
	File display.Verbatim `json:"file,omitzero"`
	Line int              `json:"line,omitempty"`
	Note display.Verbatim `json:"note,omitzero"`
}

type conflictJSON struct {
	With    display.Text `json:"with"`
	BothSet bool         `json:"both_set"`
}

type moduleOutputJSON struct {
	Name        display.Text     `json:"name"`
	Description display.Verbatim `json:"description"`
	Sensitive   bool             `json:"sensitive"`
	Value       json.RawMessage  `json:"value,omitempty"`
	File        display.Verbatim `json:"file,omitzero"`
	Line        int              `json:"line,omitempty"`
}

func InputsDocument(a *analysis.Analysis, described *inputs.Interface, gaps []model.Gap) inputsJSON {
	mask := a.Masker()
	document := inputsJSON{formatVersion, mask.Text(described.Module.String()), []inputJSON{}, []moduleOutputJSON{}, gapsJSON(mask, gaps)}
	for _, input := range described.Inputs {
		entry := inputJSON{
			inputFieldJSON: fieldEntry(mask, &input.Field), Description: mask.Verbatim(input.Description), Sensitive: input.Sensitive, Origin: mask.Verbatim(input.Origin),
			From: []hopJSON{}, Fields: []inputFieldJSON{}, Switches: []display.Verbatim{}, Reaches: []display.Verbatim{}, ReachesOutputs: each(input.Outputs, mask.Name),
			Unused: input.Unused, Conflicts: []conflictJSON{}, File: public.Verbatim(input.Range.Filename), Line: input.Range.Start.Line,
		}
		for _, hop := range input.From {
			entry.From = append(entry.From, hopJSON{mask.Verbatim(hop.Label), public.Verbatim(hop.At.Filename), hop.At.Start.Line, mask.Verbatim(hop.Note)})
		}
		for _, field := range input.Nested() {
			entry.Fields = append(entry.Fields, fieldEntry(mask, field))
		}
		for _, block := range input.Switches {
			entry.Switches = append(entry.Switches, mask.Verbatim(block.Address))
		}
		for _, reach := range input.Reaches {
			entry.Reaches = append(entry.Reaches, mask.Verbatim(reach.Address))
		}
		for _, conflict := range input.Conflicts {
			entry.Conflicts = append(entry.Conflicts, conflictJSON{mask.Name(conflict.With), conflict.BothSet})
		}
		document.Inputs = append(document.Inputs, entry)
	}
	for _, output := range described.Outputs {
		document.Outputs = append(document.Outputs, moduleOutputJSON{
			mask.Name(output.Name), mask.Verbatim(output.Description), output.Sensitive, knownJSON(mask, output.Value), public.Verbatim(output.Range.Filename), output.Range.Start.Line,
		})
	}
	return document
}

func fieldEntry(mask display.Masker, field *inputs.Field) inputFieldJSON {
	return inputFieldJSON{mask.Name(field.Path), mask.Name(field.Type), field.Required, knownJSON(mask, field.Default), knownJSON(mask, field.Value)}
}

func knownJSON(mask display.Masker, value cty.Value) json.RawMessage {
	if value == cty.NilVal || !value.IsKnown() {
		return nil
	}
	return mask.JSON(value)
}
