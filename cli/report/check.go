package report

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
)

type checkJSON struct {
	FormatVersion string           `json:"format_version"`
	Diagnostics   []diagnosticJSON `json:"diagnostics"`
	Gaps          []gapJSON        `json:"gaps"`
}

type diagnosticJSON struct {
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
	Detail   string `json:"detail"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

func Diagnostics(out *Output, a *analysis.Analysis) error {
	errors := len(a.Diagnostics.Errs())
	tally := fmt.Sprintf("%s: %s, %s", a.Text(a.Name), display.Count(errors, "error"), display.Count(len(a.Diagnostics)-errors, "warning")) + gapCount(out.Gaps)
	switch out.Format {
	case JSON:
		document := checkJSON{formatVersion, []diagnosticJSON{}, GapsJSON(a, out.Gaps)}
		for _, d := range a.Diagnostics {
			severity := map[hcl.DiagnosticSeverity]string{hcl.DiagError: "error", hcl.DiagWarning: "warning"}[d.Severity]
			document.Diagnostics = append(document.Diagnostics, diagnosticJSON{severity, d.Summary, d.Detail, d.Subject.Filename, d.Subject.Start.Line})
		}
		return out.WriteJSON(document)
	case Markdown:
		out.Line("### " + display.MarkdownText(tally))
		for _, diagnostic := range a.Diagnostics {
			out.Line("", display.MarkdownFence("text", a.Excerpt(diagnostic)))
		}
	default:
		for _, diagnostic := range a.Diagnostics {
			out.Line(a.Excerpt(diagnostic), "")
		}
		out.Line(out.Bold(tally))
	}
	return nil
}
