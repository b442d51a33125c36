package cli

import (
	"github.com/spf13/cobra"

	"planwalk/cli/internal/printer"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [INPUT]",
		Short: "List every resource instance and its action",
		Args:  cobra.MaximumNArgs(1),
	}
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.format != printer.JSON {
			flags.ampleHeap = ampleForListing
		}
		return flags.report(cmd, flags.named(args), printer.List)
	}
	return cmd
}
