package report

import (
	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
)

type checkJSON struct {
	FormatVersion version          `json:"format_version"`
	Diagnostics   []diagnosticJSON `json:"diagnostics"`
	Gaps          []gapJSON        `json:"gaps"`
}

type diagnosticJSON struct {
	Severity severity         `json:"severity"`
	Summary  display.Verbatim `json:"summary"`
	Detail   display.Verbatim `json:"detail"`
	File     display.Verbatim `json:"file"`
	Line     int              `json:"line"`
}

func Diagnostics(out *Output, a *analysis.Analysis) error {
	mask, errors := a.Masker(), len(a.Diagnostics.Errs())
	tally := display.Format("%s: %s, %s%s", mask.Text(a.Name), display.Quantity(errors, "error"), display.Quantity(len(a.Diagnostics)-errors, "warning"), gapCount(len(out.Gaps)))
	switch out.Format {
	case JSON:
		diagnostics := each(a.Diagnostics, func(d *hcl.Diagnostic) diagnosticJSON { return diagnosticEntry(mask, d) })
		return out.WriteJSON(checkJSON{formatVersion, diagnostics, gapsJSON(mask, out.Gaps)})
	case Markdown:
		out.Line(display.Format("### %s", tally.Markdown()))
		for _, diagnostic := range a.Diagnostics {
			out.Line(blank, Excerpt(a, diagnostic).MarkdownFence("text"))
		}
	default:
		for _, diagnostic := range a.Diagnostics {
			out.Line(Excerpt(a, diagnostic), blank)
		}
		out.Line(tally.Bold())
	}
	return nil
}

// Excerpt spells a diagnostic with the source line that it is about.
func Excerpt(a *analysis.Analysis, diagnostic *hcl.Diagnostic) display.Text {
	return a.Masker().Diagnostic(diagnostic, a.Source(diagnostic.Subject.Filename))
}

type severity string

func severityOf(isError bool) severity {
	if isError {
		return "error"
	}
	return "warning"
}

func diagnosticEntry(mask display.Masker, d *hcl.Diagnostic) diagnosticJSON {
	return diagnosticJSON{severityOf(d.Severity != hcl.DiagWarning), mask.Verbatim(d.Summary), mask.Verbatim(d.Detail), public.Verbatim(d.Subject.Filename), d.Subject.Start.Line}
}
