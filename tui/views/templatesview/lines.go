package templatesview

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/eval/render"
	"planwalk/inspect/templates"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// The most of a rendering that is laid out. The command prints all of it.
const (
	mostDocumentBytes = 128 << 10
	mostRenderedLines = 10_000
)

var seeCommand = widget.Muted.Line(display.Lit("… planwalk render prints the rest"))

func renderingLines(a *analysis.Analysis, address string, renderings []templates.Rendering, width int) []widget.Line {
	mask := a.Masker()
	var lines []widget.Line
	for _, rendering := range renderings {
		if rendering.Block != address {
			lines = append(lines, (widget.Accent|widget.Bold).Wrap(mask.Block(rendering.Title()), width)...)
		}
		for _, fact := range rendering.Facts() {
			lines = append(lines, widget.Plain.Wrap(mask.Block(fact), width)...)
		}
		for _, document := range rendering.Documents {
			if len(lines) > mostRenderedLines {
				return append(lines, seeCommand)
			}
			if document.Name != "" {
				lines = append(lines, widget.Accent.Line(display.Format("── %s", mask.Text(document.Name))))
			}
			lines = append(append(lines, documentLines(a, document, width)...), nil)
		}
	}
	return lines
}

// documentLines puts the template beside its text where there is room, and otherwise below it.
func documentLines(a *analysis.Analysis, document render.Document, width int) []widget.Line {
	mask := a.Masker()
	const besideFrom, gap = 72, 2
	beside, column := width >= besideFrom && document.Source != "", width
	if beside {
		column = (width - gap) / 2
	}
	var source, variables []widget.Line
	if document.Source != "" {
		heading := widget.Bold.Line(display.Lit("Template ")).Add(widget.Muted, mask.Text(document.File))
		source = append([]widget.Line{heading}, numberedLines(mask, document.Source, faultLine(document), column)...)
	}
	for i, variable := range templates.TemplateVariables(document, 4*width) {
		variables = append(variables, shell.FactLines([]display.Text{display.Lit("Variables"), {}}[min(i, 1)], widget.Plain, mask.Block(variable), width)...)
	}
	text := resultLines(a, document, column)
	if !beside {
		return slices.Concat(text, variables, source)
	}
	lines := make([]widget.Line, max(len(source), len(text)))
	copy(lines, source)
	for i, line := range text {
		lines[i] = lines[i].Fit(column).Add(widget.Plain, display.Repeat(" ", gap)).Join(line)
	}
	const fewVariables = 4
	if len(variables) > fewVariables {
		return append(lines, variables...)
	}
	return append(variables, lines...)
}

func resultLines(a *analysis.Analysis, document render.Document, width int) []widget.Line {
	if !document.Faults.HasErrors() {
		return append([]widget.Line{widget.Bold.Line(a.Masker().Text(templates.RenderedHeading(document)))}, numberedLines(a.Masker(), document.Text, 0, width)...)
	}
	lines := []widget.Line{(widget.Failure | widget.Bold).Line(display.Lit("! Not rendered"))}
	for _, fault := range document.Faults {
		lines = append(lines, widget.Failure.Wrap(shell.FaultText(a, fault), width)...)
	}
	return lines
}

// faultLine is the line of the template that its first error is at, or zero.
func faultLine(document render.Document) int {
	if len(document.Faults) == 0 || document.File != "" && document.Faults[0].Subject.Filename != document.File {
		return 0
	}
	return document.Faults[0].Subject.Start.Line
}

// numberedLines breaks long lines at the edge, since spaces matter in a script.
func numberedLines(mask display.Masker, text string, marked, width int) []widget.Line {
	var lines []widget.Line
	shown := text[:min(len(text), mostDocumentBytes)]
	texts := mask.Block(strings.TrimSuffix(strings.TrimSuffix(shown, "\n"), "\r")).Lines()
	digits := len(fmt.Sprint(len(texts)))
	for i, line := range texts {
		gutter := widget.Muted.Line(display.Format("%*d│ ", digits, i+1))
		if i+1 == marked {
			gutter = (widget.Failure | widget.Bold).Line(display.Format("%*d▶ ", digits, i+1))
		}
		for _, piece := range line.Break(max(1, width-gutter.Width())) {
			lines = append(lines, gutter.Join(markPlaceholders(piece)))
			gutter = widget.Muted.Line(display.Format("%s│ ", display.Repeat(" ", digits)))
		}
	}
	if len(shown) < len(text) {
		lines = append(lines, seeCommand)
	}
	return lines
}

func markPlaceholders(text display.Text) widget.Line {
	for _, placeholder := range []display.Text{display.Lit(display.Unknown), display.Lit(display.Sensitive)} {
		if before, after, found := text.Cut(placeholder.String()); found {
			return markPlaceholders(before).Add(widget.Warning, placeholder).Join(markPlaceholders(after))
		}
	}
	return widget.Plain.Line(text)
}
