package cli

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/tui"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what one plan does that another does not",
		Long: `Show what is new in a plan, what is gone from it, and what it changes differently, with what is newly destroyed first.
Each side is a plan in any form, a log with several plans, or a folder to predict. --fail-on looks only at what is new.`,
		Example: `  planwalk diff approved.tfplan tfplan --exit-code
  planwalk diff first-push.log second-push.log --fail-on delete,replace`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("diff needs two plans or folders, OLD and NEW. To compare this folder with a branch, run `planwalk review --before BRANCH`")
			}
			return nil
		},
	}
	exitCode := cmd.Flags().Bool("exit-code", false, "exit 2 if the plans differ, or may")
	explores := cmd.Flags().Bool("explore", false, "open the new plan in the explorer, with the differences as its list of changes")
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sets, err := flags.openBoth(cmd.Context(), args)
		for _, set := range sets {
			if set != nil {
				defer set.Close()
			}
		}
		if err != nil {
			return err
		}
		compared, err := untilInterrupted(cmd.Context(), func() ([]stackset.Compared, error) { return stackset.Compare(sets[0], sets[1]), nil })
		if out := report.New(stream.Stdout(cmd), flags.format); err == nil && *explores && stream.OutIsTerminal() {
			err = exploreDifferences(cmd.Context(), compared)
		} else if err == nil {
			_, err = untilInterrupted(cmd.Context(), func() (*report.Output, error) {
				return out, errors.Join(report.Diff(out, sets[0], sets[1], compared), out.Flush())
			})
		}
		if err != nil {
			return err
		}
		for _, stack := range compared {
			if objection := flags.objectionToNew(stack.Comparison, stack.NewGaps); !objection.IsZero() {
				stream.Tell(cmd, display.Format("planwalk: --fail-on %s", objection))
				err = exitStatus(exitFailOn)
			}
		}
		if *exitCode && slices.ContainsFunc(compared, func(c stackset.Compared) bool { return len(c.Differences)+len(c.Others)+len(c.Gaps) > 0 }) {
			return exitStatus(exitFailOn)
		}
		return err
	}
	return cmd
}

func exploreDifferences(ctx context.Context, compared []stackset.Compared) error {
	if len(compared) != 1 || compared[0].Was == nil || compared[0].Now == nil {
		return errors.New("--explore shows one stack that both sides have. Name it with --stack")
	}
	return tui.Run(ctx, tui.Options{
		Load:     func(context.Context, func(string)) (*analysis.Analysis, error) { return compared[0].Now, nil },
		Compared: compared[0].Comparison,
	})
}

// openBoth reads the two inputs side by side.
func (f *inputFlags) openBoth(ctx context.Context, names []string) (sets [2]*stackset.Set, err error) {
	if names[0] == loader.Stdin && names[1] == loader.Stdin || f.request.StateFile == loader.Stdin {
		return sets, errors.New("standard input can be read only once. Put the other in a file")
	}
	if _, err := f.analysisOptions(); err != nil {
		return sets, err
	}
	sets, err = f.openSideBySide(ctx, names)
	if err != nil || f.options.Before != "" || !isConfiguration(names[0]) || !isConfiguration(names[1]) || startsFromNothing(sets[0]) == startsFromNothing(sets[1]) {
		return sets, err
	}
	// One folder has found a state or a commit to start from, and the other has only creates. Such plans have nothing in common.
	for _, set := range sets {
		set.Close()
	}
	f.options.Before = names[0]
	return f.openSideBySide(ctx, names)
}

func startsFromNothing(set *stackset.Set) bool {
	isManaged := func(object *model.Object) bool { return object.Address.Mode == model.Managed }
	return set.Against == "" && !slices.ContainsFunc(set.Stacks, func(s *stackset.Stack) bool {
		return s.Analysis != nil && slices.ContainsFunc(s.Analysis.Plan.Prior.Objects, isManaged)
	})
}

func (f *inputFlags) openSideBySide(ctx context.Context, names []string) (sets [2]*stackset.Set, err error) {
	var failures [2]error
	var both sync.WaitGroup
	for i, name := range names {
		own := *f
		both.Go(func() { sets[i], failures[i] = own.openAny(ctx, name) })
	}
	both.Wait()
	return sets, errors.Join(failures[:]...)
}

// openAny opens any input as a set of stacks.
func (f *inputFlags) openAny(ctx context.Context, name string) (*stackset.Set, error) {
	set, err := f.asStacks(ctx, []string{name}, repo.Request{}, nil)
	if set != nil || err != nil {
		return set, err
	}
	return f.openAlone(ctx, []string{name})
}
