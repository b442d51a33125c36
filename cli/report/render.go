package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/eval/render"
	"planwalk/inspect/templates"
)

func RenderText(out *Output, a *analysis.Analysis, results []Rendered) {
	for i, result := range results {
		if i > 0 {
			out.Line("")
		}
		out.Line(out.Bold(result.title()) + "  " + out.Faint(a.Text(display.Location(result.Range))))
		for _, fact := range result.Facts() {
			out.Line("  " + fact)
		}
		for _, document := range result.Documents {
			documentText(out, a, document)
		}
	}
}

func documentText(out *Output, a *analysis.Analysis, document render.Document) {
	if document.Name != "" {
		out.Line("", out.Bold("── "+document.Name))
	}
	if variables := templates.TemplateVariables(document, inputsWidth); variables != nil {
		out.Line("", out.Faint("Variables"))
		for _, line := range variables {
			out.Line("  " + line)
		}
	}
	if document.Source != "" {
		out.Line("", out.Faint(strings.TrimSpace("Template "+a.Text(document.File))))
		printNumbered(out, document.Source)
	}
	for _, fault := range document.Faults {
		out.Line("", "Not rendered: "+a.Text(display.Location(*fault.Subject)+": "+fault.Summary))
	}
	if !document.Faults.HasErrors() {
		out.Line("", out.Faint(templates.RenderedHeading(document)))
		printNumbered(out, document.Text)
	}
}

func printNumbered(out *Output, text string) {
	for i, line := range strings.Split(strings.TrimSuffix(display.SafeLines(text), "\n"), "\n") {
		out.Line(out.Faint(fmt.Sprintf("%4d │", i+1)) + " " + line)
	}
}

func RenderMarkdown(out *Output, a *analysis.Analysis, results []Rendered) {
	for i, result := range results {
		if i > 0 {
			out.Line("")
		}
		out.Line("### " + display.MarkdownCode(result.title()))
		for j, fact := range result.Facts() {
			if j == 0 {
				out.Line("")
			}
			out.Line("- " + display.MarkdownText(fact))
		}
		for _, document := range result.Documents {
			documentMarkdown(out, a, document)
		}
	}
}

func documentMarkdown(out *Output, a *analysis.Analysis, document render.Document) {
	fenced := func(heading, language, text string) {
		out.Line("", heading, "", display.MarkdownFence(language, strings.TrimSuffix(display.SafeLines(text), "\n")))
	}
	if document.Name != "" {
		out.Line("", "#### "+display.MarkdownText(document.Name))
	}
	if variables := templates.TemplateVariables(document, inputsWidth); variables != nil {
		fenced("Variables", "hcl", strings.Join(variables, "\n"))
	}
	if document.Source != "" {
		fenced("Template "+display.MarkdownCode(a.Text(document.File)), "", document.Source)
	}
	for _, fault := range document.Faults {
		fenced("Error", "", a.Excerpt(fault))
	}
	if !document.Faults.HasErrors() {
		fenced(templates.RenderedHeading(document), "", document.Text)
	}
}

type renderJSON struct {
	FormatVersion string         `json:"format_version"`
	Templates     []templateJSON `json:"templates"`
	Gaps          []gapJSON      `json:"gaps"`
}

type templateJSON struct {
	Address   string                 `json:"address"`
	Argument  string                 `json:"argument,omitempty"`
	Kind      string                 `json:"kind"`
	Block     string                 `json:"block,omitempty"`
	File      string                 `json:"file,omitempty"`
	Line      int                    `json:"line,omitempty"`
	Encoded   json.RawMessage        `json:"encoded,omitempty"`
	Consumers []string               `json:"consumers"`
	Documents []templateDocumentJSON `json:"documents"`
}

type templateDocumentJSON struct {
	Name      string              `json:"name,omitempty"`
	File      string              `json:"file,omitempty"`
	Source    string              `json:"source"`
	Variables json.RawMessage     `json:"variables"`
	Rendered  string              `json:"rendered"`
	Partial   bool                `json:"partial"`
	Errors    []templateErrorJSON `json:"errors"`
}

type templateErrorJSON struct {
	Summary string `json:"summary"`
	Detail  string `json:"detail"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

func RenderDocument(a *analysis.Analysis, results []Rendered) renderJSON {
	whole := renderJSON{FormatVersion: formatVersion, Gaps: GapsJSON(a, a.Gaps)}
	for _, result := range results {
		entry := templateJSON{
			Address: result.Address, Argument: result.Argument, Kind: result.Kind, Block: result.Block, File: result.Range.Filename,
			Line: result.Range.Start.Line, Consumers: orEmpty(result.Consumers), Documents: []templateDocumentJSON{},
		}
		if !result.Encoded.IsNull() {
			entry.Encoded = knownJSON(result.Encoded)
		}
		for _, document := range result.Documents {
			faults := []templateErrorJSON{}
			for _, fault := range document.Faults {
				faults = append(faults, templateErrorJSON{fault.Summary, fault.Detail, a.Secrets.Scrub(fault.Subject.Filename), fault.Subject.Start.Line})
			}
			entry.Documents = append(entry.Documents, templateDocumentJSON{
				document.Name, a.Secrets.Scrub(document.File), document.Source, display.JSON(document.Variables), document.Text, document.Partial, faults,
			})
		}
		whole.Templates = append(whole.Templates, entry)
	}
	return whole
}

// Rendered is one template of one of the things that an address names.
type Rendered struct {
	Address string
	templates.Rendering
}

func (r Rendered) title() string {
	if r.Block == r.Address {
		return r.Address
	}
	return r.Address + ": " + r.Title()
}
