package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/assets"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/tui"
)

func exploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "planwalk [INPUT]",
		Short: "A debugger for Terraform and OpenTofu plans",
		Long: `planwalk names the line that causes each change in a Terraform or OpenTofu plan, shows the order
in which it will run, and answers "what if" with no cloud. It never applies, and changes no file.

INPUT is a configuration folder (default .), a saved plan, the output of terraform show -json,
a plan's text, a state file, or - for standard input. A repository's root opens all its stacks.`,
		Example: `  planwalk demo                          a built-in example
  planwalk plan                          run terraform plan here, and explore it
  terraform show -json tfplan | planwalk
  planwalk why --before main             what this branch changes, and why`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addExploreFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := mistypedCommand(cmd, args); err != nil {
			return err
		}
		flags.stacks = func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
			return flags.asStacks(ctx, args, repo.Request{Trace: !stream.OutIsTerminal()}, progress)
		}
		return flags.explore(cmd, flags.named(args))
	}
	return cmd
}

func mistypedCommand(root *cobra.Command, args []string) error {
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && display.Nearest(arg, names) != "" {
			return fmt.Errorf("%q is neither a command nor a file.%s", arg, config.DidYouMean(arg, names))
		}
	}
	return nil
}

// exploreFlags are the flags of every command that opens the explorer.
type exploreFlags struct {
	*inputFlags
	*applyFlags
	// stacks, if it is set, opens the input as a repository. It gives nil for an input that is none.
	stacks func(context.Context, stackset.Progress) (*stackset.Set, error)
	// intro is a demo's first line.
	intro string
}

func addExploreFlags(cmd *cobra.Command) exploreFlags {
	return exploreFlags{inputFlags: addInputFlags(cmd), applyFlags: addApplyFlags(cmd)}
}

// explore opens the explorer. With no terminal to draw on, or with --format, it prints the list.
func (f exploreFlags) explore(cmd *cobra.Command, read source) error {
	scenario, err := f.scenario()
	if err != nil {
		return err
	}
	if !stream.OutIsTerminal() || cmd.Flags().Changed("format") {
		return f.print(cmd, read)
	}
	var opened *analysis.Analysis
	var set *stackset.Set
	options := tui.Options{Scenario: scenario, Intro: f.intro, Load: func(ctx context.Context, progress func(string)) (a *analysis.Analysis, err error) {
		opened, err = f.open(ctx, read, progress)
		return opened, err
	}}
	if f.stacks != nil {
		options.Stacks = func(ctx context.Context, progress stackset.Progress) (_ *stackset.Set, err error) {
			set, err = f.stacks(ctx, progress)
			return set, err
		}
		options.Fetch = func(ctx context.Context, progress func(string)) (*analysis.Analysis, error) {
			f.request.FetchModules = true
			return f.open(ctx, read, progress)
		}
		options.AskProviders = func(ctx context.Context, progress func(string)) (*analysis.Analysis, error) {
			f.options.Providers.Allow()
			return f.open(ctx, read, progress)
		}
	}
	if err = tui.Run(cmd.Context(), options); set != nil {
		defer set.Close()
		if err == nil {
			return f.stacksVerdict(cmd, set)
		}
	}
	if opened == nil {
		return err
	}
	defer opened.Close()
	if err != nil {
		return err
	}
	return f.verdict(cmd, opened)
}

// print is what stands in for the explorer: the stacks of a repository, and otherwise the list.
func (f exploreFlags) print(cmd *cobra.Command, read source) error {
	if f.stacks == nil {
		return f.report(cmd, read, report.List)
	}
	set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) { return f.stacks(cmd.Context(), progress) })
	switch {
	case err != nil:
		return err
	case set != nil && !set.IsOne:
		defer set.Close()
		return f.reportStacks(cmd, set)
	case set != nil:
		read = onlyStack(set)
	}
	return f.report(cmd, read, report.List)
}

func planCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "plan [DIR] [-- ARGS]",
		Short:   "Run terraform plan into a private temporary file, and open the result",
		Example: "  planwalk plan -- -refresh=false -target=module.app",
	}
	flags := addExploreFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var passed []string
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, passed = slices.Clip(args[:dash]), args[dash:]
		}
		if len(args) > 1 {
			return fmt.Errorf("plan takes one folder. Arguments for Terraform go after --, as in `planwalk plan %s -- %s`", args[0], args[1])
		}
		// These two go to the engine, so that the result is a real plan and not a prediction.
		for _, address := range flags.options.Replace {
			passed = append(passed, "-replace="+address.String())
		}
		if flags.options.Destroy {
			passed = append(passed, "-destroy")
		}
		flags.options.Replace, flags.options.Destroy = nil, false
		return flags.explore(cmd, func(ctx context.Context, progress func(string)) (*loader.Input, error) {
			request := flags.requestFor(args, progress)
			if dir := append(args, ".")[0]; flags.stack != "" || request.Binary == "" && repo.IsUnit(dir) {
				var err error
				if request.Stack, err = flags.locate(ctx, dir); err != nil {
					return nil, err
				}
			}
			return loader.RunPlan(ctx, request, passed)
		})
	}
	return cmd
}

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo [NAME]",
		Short: "Open a built-in example",
		Long:  "Open a built-in example. It needs no file, no Terraform and no network.\n",
		Args:  cobra.MaximumNArgs(1),
	}
	for _, demo := range append(slices.Clone(assets.Demos), assets.StacksDemo) {
		cmd.ValidArgs = append(cmd.ValidArgs, demo.Name)
		cmd.Long += fmt.Sprintf("\n  %-10s %s", demo.Name, demo.About)
	}
	flags := addExploreFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name := append(args, assets.Demos[0].Name)[0]
		if err := oneOf(name, cmd.ValidArgs...); err != nil {
			return fmt.Errorf("there is no demo %q: %w", name, err)
		}
		flags.intro = assets.DemoIntro(name)
		if name == assets.StacksDemo.Name {
			flags.stacks = func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
				return flags.openStacks(ctx, repo.Request{Example: assets.Demo(name), Stack: flags.stack}, progress)
			}
		}
		return flags.explore(cmd, func(ctx context.Context, _ func(string)) (*loader.Input, error) {
			return loader.LoadExample(ctx, assets.Demo(name), "demo "+name)
		})
	}
	return cmd
}
