package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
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

func versionText() display.Text { return display.Masker{}.Text(version()) }

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := report.New(stream.Stdout(cmd), report.Text)
			out.Line(display.Format("planwalk %s", versionText()))
			return out.Flush()
		},
	}
}
