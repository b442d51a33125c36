package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/loader/applylog"
)

func simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate [INPUT]",
		Short: "Show the apply as a timeline, without applying",
		Long: `Show the apply as a timeline: what waits for what, how long it takes, what holds it up, what is down
meanwhile, and what a failure would leave. Nothing is applied, and no provisioner is run.

Terraform starts ready operations in no fixed order, so the schedule is one of several possible.
A time with ~ rests on a guess. Logs of earlier applies, plain or -json, give measured ones.`,
		Example: `  planwalk simulate plan.json --parallelism 3
  planwalk simulate plan.json --durations last-apply.log
  planwalk simulate plan.json --fail 'create aws_instance.node[0]'
  planwalk simulate plan.json --fail 'create null_resource.join:2'    its second provisioner
  planwalk simulate plan.json --replay apply.log`,
		Args: cobra.MaximumNArgs(1),
	}
	applying := addApplyFlags(cmd)
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		scenario, err := applying.scenario()
		if err != nil {
			return err
		}
		return flags.report(cmd, flags.named(args), func(out *report.Output, a *analysis.Analysis) error {
			schedule, err := schedule.Play(a, scenario)
			if err != nil {
				return err
			}
			passOn(cmd, a.Masker(), schedule.Notices)
			switch flags.format {
			case report.JSON:
				return out.WriteJSON(report.SimulateDocument(a, schedule))
			case report.Markdown:
				report.SimulateMarkdown(out, a, schedule)
				report.SectionsMarkdown(out, report.InvocationSections(a))
			default:
				report.SimulateText(out, a, schedule)
				report.SectionsText(out, report.InvocationSections(a))
			}
			return nil
		})
	}
	return cmd
}

// applyFlags are the flags that vary an apply, in simulate and in the explorer.
type applyFlags struct {
	parallelism     int
	durations, fail []string
	replay          string
}

// addTimingFlags adds those that bear on an apply that really runs, too.
func addTimingFlags(cmd *cobra.Command) *applyFlags {
	f := &applyFlags{}
	flags := cmd.Flags()
	flags.Func("parallelism", "run up to `N` operations at once (default "+strconv.Itoa(apply.DefaultParallelism)+")", func(text string) (err error) {
		if f.parallelism, err = strconv.Atoi(text); err != nil || f.parallelism < 1 {
			return errors.New("it must be a whole number, 1 or more")
		}
		return nil
	})
	flags.StringArrayVar(&f.durations, "durations", nil, "take durations from the `log` of an earlier apply; may be repeated")
	return f
}

func addApplyFlags(cmd *cobra.Command) *applyFlags {
	f, flags := addTimingFlags(cmd), cmd.Flags()
	flags.StringArrayVar(&f.fail, "fail", nil, "fail an `operation`, as 'create a.b', or its Nth provisioner, as 'create a.b:N'; may be repeated")
	flags.StringVar(&f.replay, "replay", "", "show what the `log` of an apply recorded, in place of a simulation")
	return f
}

// scenario reads the logs that the flags name.
func (f *applyFlags) scenario() (scenario schedule.Scenario, err error) {
	if f.replay != "" {
		if f.parallelism > 0 || len(f.durations) > 0 || len(f.fail) > 0 {
			return scenario, errors.New("--replay shows what happened, so it takes no --parallelism, --durations or --fail. To vary that apply, pass its log as --durations")
		}
		scenario.Replay, err = applylog.Load(f.replay)
		return scenario, err
	}
	logs := make([]*applylog.Log, len(f.durations))
	for i, name := range f.durations {
		if logs[i], err = applylog.Load(name); err != nil {
			return scenario, err
		}
	}
	return schedule.Scenario{Parallelism: f.parallelism, Durations: apply.NewDurations(logs...), Fail: f.fail}, nil
}
