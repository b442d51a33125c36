package templatesview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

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

var seeCommand = widget.Muted.Line("… planwalk render prints the rest")

func renderingLines(a *analysis.Analysis, address string, renderings []templates.Rendering, width int) []widget.Line {
	var lines []widget.Line
	for _, rendering := range renderings {
		if rendering.Block != address {
			lines = append(lines, (widget.Accent|widget.Bold).Wrap(rendering.Title(), width)...)
		}
		for _, fact := range rendering.Facts() {
			lines = append(lines, widget.Plain.Wrap(fact, width)...)
		}
		for _, document := range rendering.Documents {
			if len(lines) > mostRenderedLines {
				return append(lines, seeCommand)
			}
			if document.Name != "" {
				lines = append(lines, widget.Accent.Line("── "+document.Name))
			}
			lines = append(append(lines, documentLines(a, document, width)...), nil)
		}
	}
	return lines
}

// documentLines puts the template beside its text where there is room, and otherwise below it.
func documentLines(a *analysis.Analysis, document render.Document, width int) []widget.Line {
	const besideFrom, gap = 72, 2
	beside, column := width >= besideFrom && document.Source != "", width
	if beside {
		column = (width - gap) / 2
	}
	var source, variables []widget.Line
	if document.Source != "" {
		heading := widget.Bold.Line("Template ").Add(widget.Muted, a.Text(document.File))
		source = append([]widget.Line{heading}, numberedLines(document.Source, faultLine(document), column)...)
	}
	for i, variable := range templates.TemplateVariables(document, 4*width) {
		variables = append(variables, shell.FactLines([]string{"Variables", ""}[min(i, 1)], widget.Plain, variable, width)...)
	}
	text := resultLines(a, document, column)
	if !beside {
		return slices.Concat(text, variables, source)
	}
	lines := make([]widget.Line, max(len(source), len(text)))
	copy(lines, source)
	for i, line := range text {
		lines[i] = lines[i].Fit(column).Add(widget.Plain, strings.Repeat(" ", gap)).Join(line)
	}
	const fewVariables = 4
	if len(variables) > fewVariables {
		return append(lines, variables...)
	}
	return append(variables, lines...)
}

func resultLines(a *analysis.Analysis, document render.Document, width int) []widget.Line {
	if !document.Faults.HasErrors() {
		return append([]widget.Line{widget.Bold.Line(templates.RenderedHeading(document))}, numberedLines(document.Text, 0, width)...)
	}
	lines := []widget.Line{(widget.Failure | widget.Bold).Line("! Not rendered")}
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
func numberedLines(text string, marked, width int) []widget.Line {
	var lines []widget.Line
	shown := text[:min(len(text), mostDocumentBytes)]
	texts := strings.Split(strings.TrimSuffix(display.SafeLines(shown), "\n"), "\n")
	digits := len(fmt.Sprint(len(texts)))
	for i, line := range texts {
		gutter := widget.Muted.Line(fmt.Sprintf("%*d│ ", digits, i+1))
		if i+1 == marked {
			gutter = (widget.Failure | widget.Bold).Line(fmt.Sprintf("%*d▶ ", digits, i+1))
		}
		for piece := range strings.SplitSeq(ansi.Hardwrap(line, max(1, width-gutter.Width()), true), "\n") {
			lines = append(lines, gutter.Join(markPlaceholders(piece)))
			gutter = widget.Muted.Line(strings.Repeat(" ", digits) + "│ ")
		}
	}
	if len(shown) < len(text) {
		lines = append(lines, seeCommand)
	}
	return lines
}

func markPlaceholders(text string) widget.Line {
	for _, placeholder := range []string{display.Unknown, display.Sensitive} {
		if before, after, found := strings.Cut(text, placeholder); found {
			return markPlaceholders(before).Add(widget.Warning, placeholder).Join(markPlaceholders(after))
		}
	}
	return widget.Plain.Line(text)
}
