package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"planwalk/cli/internal/printer"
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
		out := printer.New(cmd.OutOrStdout(), flags.format)
		// What was not read was not checked. The other gaps are about changes, which check does not list.
		out.Gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool {
			return !slices.Contains([]model.GapKind{model.GapVariable, model.GapModule, model.GapFile, model.GapConfiguration}, gap.Kind)
		})
		a.Notices = a.NoticesBesides(slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool { return gap.Kind == model.GapFailed && a.Plan.Source == model.FromPlan }))
		if err := withGaps(cmd, out, a, printer.Diagnostics); err != nil {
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
