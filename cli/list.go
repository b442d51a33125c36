package cli

import (
	"github.com/spf13/cobra"

	"planwalk/cli/report"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [INPUT]",
		Short: "List every resource instance and its action",
		Args:  cobra.MaximumNArgs(1),
	}
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return flags.report(cmd, flags.named(args), report.List)
	}
	return cmd
}
