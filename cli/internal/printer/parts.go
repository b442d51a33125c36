package printer

import (
	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain"
	"planwalk/model"
)

// This file offers parts of one stack's answer to the printer of many stacks.

// The parts of JSON documents.
type (
	GapJSON        = gapJSON
	CauseJSON      = causeJSON
	DiagnosticJSON = diagnosticJSON
)

// FormatVersion is in every JSON document.
const FormatVersion = formatVersion

// GapsJSON needs the analysis only for gaps that have a reach.
func GapsJSON(a *analysis.Analysis, gaps []model.Gap) []GapJSON { return gapsJSON(a, gaps) }

// Causes draws groups of causes one after another, and says nothing twice.
type Causes struct {
	out   *Output
	trees *causeTrees
	told  remarks
}

// NewCauses starts afresh, for text or Markdown.
func NewCauses(out *Output, mask display.Masker) *Causes {
	if out.Format == Markdown {
		return &Causes{out, newCauseTrees(&Output{}, mask), remarks{}}
	}
	return &Causes{out, newCauseTrees(out, mask), remarks{}}
}

// Lines draws a cause with its chain and its warnings, after an empty line.
func (c *Causes) Lines(group *explain.Group) []string {
	brief := *group
	brief.Advice, brief.Notes = nil, nil
	if c.out.Format == Markdown {
		return causeMarkdown(&brief, c.trees, c.told)
	}
	return append(append([]string{""}, c.trees.draw(&brief)...), remarkLines(c.out, &brief, c.told)...)
}

// Hanging wraps a sentence under its bullet.
func Hanging(bullet, text string, style func(string) string) []string {
	return hanging(bullet, text, style)
}

// Tinted gives text the colour of an action.
func (o *Output) Tinted(actions model.Actions, text string) string { return o.tinted(actions, text) }

// NodeLabel quotes lines of users' text for DOT or Mermaid.
func NodeLabel(format Format, lines ...string) string {
	if format == DOT {
		return dotString(lines...)
	}
	return mermaidString(lines...)
}

// NodeFill is the colour of a node whose gravest action is the verb, or "".
func NodeFill(verb string) string { return verbColours[verb] }
