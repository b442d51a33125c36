package report

import (
	"encoding/json"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/eval/render"
	"planwalk/inspect/templates"
)

func RenderText(out *Output, a *analysis.Analysis, results []Rendered) {
	mask := a.Masker()
	for i, result := range results {
		if i > 0 {
			out.Line(blank)
		}
		out.Line(display.Format("%s  %s", mask.Text(result.title()).Bold(), mask.Location(result.Range).Faint()))
		out.Line(indentedBy(2, mask.Texts(result.Facts())...)...)
		for _, document := range result.Documents {
			documentText(out, mask, document)
		}
	}
}

func documentText(out *Output, mask display.Masker, document render.Document) {
	if document.Name != "" {
		out.Line(blank, display.Format("── %s", mask.Text(document.Name)).Bold())
	}
	if variables := templates.TemplateVariables(document, inputsWidth); variables != nil {
		out.Line(blank, display.Lit("Variables").Faint())
		out.Line(indentedBy(2, mask.Texts(variables)...)...)
	}
	if document.Source != "" {
		out.Line(blank, joined(space, display.Lit("Template"), mask.Text(document.File)).Faint())
		printNumbered(out, mask, document.Source)
	}
	for _, fault := range document.Faults {
		out.Line(blank, display.Format("Not rendered: %s: %s", mask.Location(*fault.Subject), mask.Text(fault.Summary)))
	}
	if !document.Faults.HasErrors() {
		out.Line(blank, public.Text(templates.RenderedHeading(document)).Faint())
		printNumbered(out, mask, document.Text)
	}
}

func printNumbered(out *Output, mask display.Masker, text string) {
	for i, line := range fileLines(mask, text) {
		out.Line(display.Format("%s %s", display.Format("%4d │", i+1).Faint(), line))
	}
}

func RenderMarkdown(out *Output, a *analysis.Analysis, results []Rendered) {
	for i, result := range results {
		if i > 0 {
			out.Line(blank)
		}
		out.Line(display.Format("### %s", a.Masker().Text(result.title()).MarkdownCode()))
		for j, fact := range a.Masker().Texts(result.Facts()) {
			if j == 0 {
				out.Line(blank)
			}
			out.Line(display.Format("- %s", fact.Markdown()))
		}
		for _, document := range result.Documents {
			documentMarkdown(out, a, document)
		}
	}
}

func documentMarkdown(out *Output, a *analysis.Analysis, document render.Document) {
	mask := a.Masker()
	file := func(heading display.Text, text string) {
		out.Line(blank, heading, blank, display.Join(fileLines(mask, text), "\n").MarkdownFence(""))
	}
	if document.Name != "" {
		out.Line(blank, display.Format("#### %s", mask.Text(document.Name).Markdown()))
	}
	if variables := templates.TemplateVariables(document, inputsWidth); variables != nil {
		out.Line(blank, display.Lit("Variables"), blank, display.Join(mask.Texts(variables), "\n").MarkdownFence("hcl"))
	}
	if document.Source != "" {
		file(display.Format("Template %s", mask.Text(document.File).MarkdownCode()), document.Source)
	}
	for _, fault := range document.Faults {
		out.Line(blank, display.Lit("Error"), blank, Excerpt(a, fault).MarkdownFence(""))
	}
	if !document.Faults.HasErrors() {
		file(public.Text(templates.RenderedHeading(document)), document.Text)
	}
}

type renderJSON struct {
	FormatVersion version        `json:"format_version"`
	Templates     []templateJSON `json:"templates"`
	Gaps          []gapJSON      `json:"gaps"`
}

type templateJSON struct {
	Address   display.Verbatim       `json:"address"`
	Argument  display.Verbatim       `json:"argument,omitzero"`
	Kind      display.Verbatim       `json:"kind"`
	Block     display.Verbatim       `json:"block,omitzero"`
	File      display.Verbatim       `json:"file,omitzero"`
	Line      int                    `json:"line,omitempty"`
	Encoded   json.RawMessage        `json:"encoded,omitempty"`
	Consumers []display.Verbatim     `json:"consumers"`
	Documents []templateDocumentJSON `json:"documents"`
}

type templateDocumentJSON struct {
	Name      display.Verbatim    `json:"name,omitzero"`
	File      display.Verbatim    `json:"file,omitzero"`
	Source    display.Verbatim    `json:"source"`
	Variables json.RawMessage     `json:"variables"`
	Rendered  display.Verbatim    `json:"rendered"`
	Partial   bool                `json:"partial"`
	Errors    []templateErrorJSON `json:"errors"`
}

type templateErrorJSON struct {
	Summary display.Verbatim `json:"summary"`
	Detail  display.Verbatim `json:"detail"`
	File    display.Verbatim `json:"file"`
	Line    int              `json:"line"`
}

func RenderDocument(a *analysis.Analysis, results []Rendered) renderJSON {
	mask := a.Masker()
	whole := renderJSON{FormatVersion: formatVersion, Gaps: gapsJSON(mask, a.Gaps)}
	for _, result := range results {
		entry := templateJSON{
			Address: mask.Verbatim(result.Address), Argument: mask.Verbatim(result.Argument), Kind: public.Verbatim(result.Kind), Block: mask.Verbatim(result.Block),
			File: public.Verbatim(result.Range.Filename), Line: result.Range.Start.Line, Consumers: each(result.Consumers, mask.Verbatim), Documents: []templateDocumentJSON{},
		}
		if !result.Encoded.IsNull() {
			entry.Encoded = knownJSON(mask, result.Encoded)
		}
		for _, document := range result.Documents {
			faults := []templateErrorJSON{}
			for _, fault := range document.Faults {
				faults = append(faults, templateErrorJSON{mask.Verbatim(fault.Summary), mask.Verbatim(fault.Detail), mask.Verbatim(fault.Subject.Filename), fault.Subject.Start.Line})
			}
			entry.Documents = append(entry.Documents, templateDocumentJSON{
				mask.Verbatim(document.Name), mask.Verbatim(document.File), mask.Verbatim(document.Source), mask.JSON(document.Variables),
				mask.Verbatim(document.Text), document.Partial, faults,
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

// fileLines takes a final line break for the end of the last line, and not for the start of another.
func fileLines(mask display.Masker, text string) []display.Text {
	lines := mask.Block(text).Lines()
	if last := len(lines) - 1; last > 0 && lines[last].IsZero() {
		return lines[:last]
	}
	return lines
}
