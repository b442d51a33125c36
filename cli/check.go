package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find errors in a configuration or in every stack below a folder, with no init; exit 1 if there are any",
		Args:  cobra.MaximumNArgs(1),
	}
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args = append(args, ".")
		set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) {
			return flags.asStacks(cmd.Context(), args, repo.Request{All: true, Alone: true}, progress)
		})
		if err != nil {
			return err
		} else if set != nil && !set.IsOne {
			defer set.Close()
			return flags.checkStacks(cmd, set)
		}
		a, err := flags.analysisOf(cmd.Context(), set, flags.named(args))
		if err != nil {
			return err
		}
		defer a.Close()
		out := report.New(stream.Stdout(cmd), flags.format)
		out.Gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool { return !isUnchecked(gap) })
		// Of the gaps, only a real plan's failure is passed on as a notice.
		a.Gaps = slices.DeleteFunc(a.Gaps, func(gap model.Gap) bool { return gap.Kind != model.GapFailed || a.Plan.Source != model.FromPlan })
		if err := withGaps(cmd, out, a, report.Diagnostics); err != nil {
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

// isUnchecked picks the gaps of what was not read, and so not checked. The others are about changes, which check does not list.
func isUnchecked(gap model.Gap) bool {
	return slices.Contains([]model.GapKind{model.GapVariable, model.GapModule, model.GapFile, model.GapConfiguration, model.GapCommand, model.GapStack}, gap.Kind)
}

func (f *inputFlags) checkStacks(cmd *cobra.Command, set *stackset.Set) error {
	passOn(cmd, f.options.Masker(), set.Notices)
	out := report.New(stream.Stdout(cmd), f.format)
	faults, err := report.CheckStacks(out, set, isUnchecked)
	if err = errors.Join(err, out.Flush()); err != nil {
		return err
	} else if faults > 0 {
		return exitStatus(exitError)
	}
	return f.stacksVerdict(cmd, set)
}
