package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
)

func findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find QUERY [DIR]",
		Short: "Find blocks, names and values in every stack",
		Long: `Find the blocks that have every word of QUERY: in an address, a type or the name of a service,
in a value as it is computed, or in the code as it is written. Case does not matter. Secrets are not searched.`,
		Example: `  planwalk find cloudfront
  planwalk find 10.1.0.0/16
  planwalk find "database orders" infra --format json`,
		Args: cobra.RangeArgs(1, 2),
	}
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		query := survey.ParseQuery(args[0])
		if len(query) == 0 {
			return errors.New("the query is empty. Give a word to find, as in `planwalk find database`")
		}
		set, err := flags.openAll(cmd, args[1:])
		if err != nil {
			return err
		}
		defer set.Close()
		return flags.reportSurvey(cmd, set, func(out *report.Output, all *survey.Survey) error { return report.Find(out, all, query) })
	}
	return cmd
}

// openAll opens a folder's stacks as they are now, or any other input as a set of one.
func (f *inputFlags) openAll(cmd *cobra.Command, args []string) (*stackset.Set, error) {
	ctx, dir := cmd.Context(), append(args, ".")[0]
	if f.options.Before == "" && !cmd.Flags().Changed("fail-on") {
		f.options.Before = analysis.NoBefore
	}
	set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) {
		if isFolder(dir) && f.request.StateFile+f.request.ConfigDir == "" {
			return f.openStacks(ctx, repo.Request{Dir: dir, Stack: f.stack, All: true}, progress)
		}
		return f.asStacks(ctx, []string{dir}, repo.Request{All: true, Alone: true}, progress)
	})
	if set != nil || err != nil && !errors.Is(err, repo.ErrNoStacks) {
		return set, err
	}
	a, err := f.open(ctx, f.named([]string{dir}), nil)
	if err != nil {
		return nil, err
	}
	return stackset.New(a.Name, model.FromPrediction, []*stackset.Stack{{Name: ".", Dir: ".", Analysis: a, Reached: true}}), nil
}

// reportSurvey prints an answer about all the stacks of a set.
func (f *inputFlags) reportSurvey(cmd *cobra.Command, set *stackset.Set, write func(*report.Output, *survey.Survey) error) error {
	f.tellOfStacks(cmd, set)
	out := report.New(stream.Stdout(cmd), f.format)
	if _, err := untilInterrupted(cmd.Context(), func() (*survey.Survey, error) {
		all, err := survey.Of(cmd.Context(), set, nil)
		if err != nil {
			return nil, err
		}
		return all, errors.Join(write(out, all), out.Flush())
	}); err != nil {
		return err
	}
	return f.stacksVerdict(cmd, set)
}
