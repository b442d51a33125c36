package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"planwalk/cli/report"
)

// stamped is set by the linker in a release build.
var stamped string

func version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "(development build)"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := report.New(cmd.OutOrStdout(), report.Text)
			out.Line("planwalk " + version())
			return out.Flush()
		},
	}
}
