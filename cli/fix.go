package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/fix"
	"planwalk/repo/stackset"
)

func fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix [INPUT [ADDRESS...]]",
		Short: "Print the edits that spare objects, as a patch for git apply",
		Long: `Print the edits that spare objects, as a patch for git apply: moved blocks, for_each in place of a count
that slid, a narrower depends_on, and removed and import blocks for what goes to another stack.
Each is proven first, by predicting the plan with it in place. planwalk writes no file.

With an ADDRESS, the patch is for that alone, and may have a cost: it may keep a change made
outside Terraform, or add ignore_changes or create_before_destroy.`,
		Example: "  planwalk fix tfplan | git apply\n  planwalk fix . aws_instance.web --before main",
	}
	flags := addInputFlags(cmd)
	flags.wantsBase = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input, addresses := slices.Clip(args[:min(1, len(args))]), args[min(1, len(args)):]
		set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) {
			return flags.asStacks(cmd.Context(), input, repo.Request{Trace: true}, progress)
		})
		if err != nil {
			return err
		}
		read := flags.named(input)
		if set != nil && !set.IsOne {
			defer set.Close()
			return flags.fixStacks(cmd, set, addresses)
		} else if set != nil {
			read = onlyStack(set)
		}
		return flags.report(cmd, read, func(out *report.Output, a *analysis.Analysis) error {
			out.Raw = true
			return writeFix(cmd, out, []fix.Stack{{Analysis: a}}, addresses)
		})
	}
	return cmd
}

func (f *inputFlags) fixStacks(cmd *cobra.Command, set *stackset.Set, addresses []string) error {
	f.tellOfStacks(cmd, set)
	changing := map[string]bool{}
	for _, stack := range set.Stacks {
		changing[stack.Dir] = changing[stack.Dir] || len(stack.Changes()) > 0
	}
	var stacks []fix.Stack
	for _, stack := range set.Stacks {
		if !changing[stack.Dir] || stack.Removed { // One that does not change counts too, if it reads the files of one that does.
			continue
		}
		a, err := stack.Open()
		if err != nil {
			return fmt.Errorf("%s: %w", stack.Name, err)
		}
		stacks = append(stacks, fix.Stack{Name: stack.Name, Analysis: a})
	}
	out := report.New(stream.Stdout(cmd), f.format)
	if _, err := untilInterrupted(cmd.Context(), func() (*report.Output, error) {
		return out, errors.Join(writeFix(cmd, out, stacks, addresses), out.Flush())
	}); err != nil {
		return err
	}
	return f.stacksVerdict(cmd, set)
}

func writeFix(cmd *cobra.Command, out *report.Output, stacks []fix.Stack, addresses []string) error {
	var named []model.Target
	for _, address := range addresses {
		target, err := model.ParseTarget(address)
		has := func(s fix.Stack) bool {
			return slices.ContainsFunc(s.Analysis.Plan.Changes, func(c *model.Change) bool { return target.Covers(c.Address) })
		}
		switch {
		case err == nil && slices.ContainsFunc(stacks, has):
			named = append(named, target)
		case len(stacks) == 1:
			return unknownAddress(stacks[0].Analysis, address)
		default:
			return fmt.Errorf("no stack that changes has %s. `planwalk stacks` shows their addresses", address)
		}
	}
	found, err := fix.Of(stacks, named)
	if err != nil {
		return err
	}
	var masks display.Maskers
	for _, s := range stacks {
		masks = append(masks, s.Analysis.Masker())
	}
	summary, err := report.Fix(out, masks, found)
	stream.Tell(cmd, summary...)
	return err
}
