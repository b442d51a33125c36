package cli

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/display"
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
		notify(cmd, a.Notices...)
		out := newOutput(cmd)
		if err := flags.printDiagnostics(out, a); err != nil {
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
	tally := fmt.Sprintf("%s: %s, %s", a.Text(a.Name), display.Count(errors, "error"), display.Count(len(a.Diagnostics)-errors, "warning"))
	switch f.format {
	case formatJSON:
		document := checkJSON{formatVersion, []diagnosticJSON{}}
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
