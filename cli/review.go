package cli

import (
	"errors"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/review"
)

func reviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [INPUT]",
		Short: "Write one complete report for a pull request",
		Long: `Write one complete report of a plan, a prediction or a whole repository: what is destroyed or down,
each cause with its line and its fix, every change with its attributes, and what the report lacks.

Markdown fits a pull request comment, and starts with a hidden marker by which a job can find it again.
--format github gives workflow annotations on the lines that cause the changes.`,
		Example: `  planwalk review tfplan --before origin/main --format markdown > comment.md
  planwalk review --format github --fail-on data-loss`,
		Args: cobra.MaximumNArgs(1),
	}
	var marker display.Text
	cmd.Flags().Func("marker", "a `name` for the hidden marker, to tell the comments of several jobs apart", func(name string) error {
		if marker = (display.Masker{}).Text(name); !regexp.MustCompile(`^(-?[\w./:]){1,100}$`).MatchString(name) {
			return errors.New("it takes up to 100 letters, digits, and the signs _ . / : and a single -")
		}
		return nil
	})
	address := cmd.Flags().String("repository", "", "the repository's web `address`, for links (default: from the CI system, or git's origin)")
	timing, flags := addTimingFlags(cmd), addInputFlags(cmd, report.GitHub)
	flags.isReview = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		scenario, err := timing.scenario()
		if err != nil {
			return err
		}
		options := func(dir string) review.Options {
			return review.Options{Scenario: scenario, Links: review.FindLinks(cmd.Context(), dir, *address, os.Getenv)}
		}
		set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) {
			return flags.asStacks(cmd.Context(), args, repo.Request{Trace: true}, progress)
		})
		if err != nil {
			return err
		}
		read := flags.named(args)
		if set != nil && !set.IsOne {
			return flags.reviewStacks(cmd, set, options(set.Dir), marker)
		} else if set != nil {
			read = onlyStack(set)
		}
		return flags.report(cmd, read, func(out *report.Output, a *analysis.Analysis) error {
			reviewed, err := review.OfOne(a, options(a.Dir))
			if err != nil {
				return err
			}
			out.HasGaps = true
			return report.Review(out, reviewed, marker)
		})
	}
	return cmd
}

func (f *inputFlags) reviewStacks(cmd *cobra.Command, set *stackset.Set, options review.Options, marker display.Text) error {
	defer set.Close()
	f.tellOfStacks(cmd, set)
	out := report.New(stream.Stdout(cmd), f.format)
	if _, err := untilInterrupted(cmd.Context(), func() (*review.Report, error) {
		reviewed, err := review.OfMany(set, options)
		if err != nil {
			return nil, err
		}
		return reviewed, errors.Join(report.Review(out, reviewed, marker), out.Flush())
	}); err != nil {
		return err
	}
	return f.stacksVerdict(cmd, set)
}
