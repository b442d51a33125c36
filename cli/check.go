package cli

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find errors in a configuration, with no init; exit 1 if there are any",
		Args:  cobra.MaximumNArgs(1),
	}
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a, err := flags.open(cmd.Context(), flags.named(append(args, ".")), nil)
		if err != nil {
			return err
		}
		defer a.Close()
		out := newOutput(cmd)
		// What was not read was not checked. The other gaps are about changes, which check does not list.
		out.gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool {
			return !slices.Contains([]model.GapKind{model.GapVariable, model.GapModule, model.GapFile, model.GapConfiguration}, gap.Kind)
		})
		a.Notices = a.NoticesBesides(slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool { return gap.Kind == model.GapFailed && a.Plan.Source == model.FromPlan }))
		if err := flags.withGaps(cmd, out, a, flags.printDiagnostics); err != nil {
			return err
		}
		if err := out.Flush(); err != nil {
			return err
		}
		if a.Diagnostics.HasErrors() {
			return exitStatus(exitError)
		}
		return flags.verdict(cmd, a)
	}
	return cmd
}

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

func (f *inputFlags) printDiagnostics(out *output, a *analysis.Analysis) error {
	errors := len(a.Diagnostics.Errs())
	tally := fmt.Sprintf("%s: %s, %s", a.Text(a.Name), display.Count(errors, "error"), display.Count(len(a.Diagnostics)-errors, "warning")) + gapCount(out.gaps)
	switch f.format {
	case formatJSON:
		document := checkJSON{formatVersion, []diagnosticJSON{}, gapsJSON(a, out.gaps)}
		for _, d := range a.Diagnostics {
			severity := map[hcl.DiagnosticSeverity]string{hcl.DiagError: "error", hcl.DiagWarning: "warning"}[d.Severity]
			document.Diagnostics = append(document.Diagnostics, diagnosticJSON{severity, d.Summary, d.Detail, d.Subject.Filename, d.Subject.Start.Line})
		}
		return out.json(document)
	case formatMarkdown:
		out.line("### " + display.MarkdownText(tally))
		for _, diagnostic := range a.Diagnostics {
			out.line("", display.MarkdownFence("text", a.Excerpt(diagnostic)))
		}
	default:
		for _, diagnostic := range a.Diagnostics {
			out.line(a.Excerpt(diagnostic), "")
		}
		out.line(out.bold(tally))
	}
	return nil
}
