package cli

import (
	"errors"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/repo"
	"planwalk/repo/stackset"
)

func stacksCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stacks [DIR]",
		Short: "List every stack of a repository in the order to apply them, with what changes in each and why",
		Long: `List every root module, environment and Terragrunt unit under DIR, in the order to apply them.
Outputs flow from each stack into those that read it, so a cause may lie in another stack.
With no --before, it compares with the commit at which the branch left the main one.
In place of DIR it takes a log that holds several plans, or a folder of their JSON.`,
		Example: `  planwalk stacks --before main --fail-on delete,replace
  planwalk stacks --before none          what is in here
  planwalk stacks --format json | jq -c .matrix`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addInputFlags(cmd, report.DOT, report.Mermaid)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		isLog := len(args) == 1 && !isConfiguration(args[0]) && (args[0] == loader.Stdin || exists(args[0]))
		if !isLog && flags.stack == "" && flags.request.StateFile+flags.request.ConfigDir != "" {
			return errors.New("--state and --config are for one stack. Name it with --stack")
		}
		set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) {
			if isLog {
				return flags.openLog(cmd.Context(), args, progress)
			}
			return flags.openStacks(cmd.Context(), repo.Request{Dir: append(args, ".")[0], Stack: flags.stack, Trace: flags.format != report.DOT && flags.format != report.Mermaid}, progress)
		})
		if err != nil {
			return err
		}
		defer set.Close()
		return flags.reportStacks(cmd, set)
	}
	return cmd
}

// reportStacks prints a set, and sets the exit status. A broken stack is part of the answer, and no error.
func (f *inputFlags) reportStacks(cmd *cobra.Command, set *stackset.Set) error {
	f.tellOfStacks(cmd, set)
	out := report.New(stream.Stdout(cmd), f.format)
	if _, err := untilInterrupted(cmd.Context(), func() (*report.Output, error) { return out, errors.Join(report.Stacks(out, set), out.Flush()) }); err != nil {
		return err
	}
	return f.stacksVerdict(cmd, set)
}

func (f *inputFlags) tellOfStacks(cmd *cobra.Command, set *stackset.Set) {
	passOn(cmd, f.options.Masker(), set.Notices)
	var broken []display.Text
	for _, stack := range set.Stacks {
		if stack.Status() == stackset.Broken {
			broken = append(broken, f.options.Masker().Text(stack.Name))
		}
	}
	if broken != nil {
		notify(cmd, display.Format("Broken: %s. `planwalk check` shows the errors.", display.Listed(broken, 3)))
	}
}

// stacksVerdict applies --fail-on and --allow to every stack.
func (f *inputFlags) stacksVerdict(cmd *cobra.Command, set *stackset.Set) error {
	const shown = 10
	objections := 0
	for _, stack := range set.Stacks {
		if objection := f.objectionTo(stack.Analysis, stack.Gaps()); !objection.IsZero() {
			if objections++; objections <= shown {
				stream.Tell(cmd, display.Format("planwalk: %s: --fail-on %s", f.options.Masker().Text(stack.Name), objection))
			}
		}
	}
	if objections > shown {
		stream.Tell(cmd, display.Format("planwalk: …and %s", display.Quantity(objections-shown, "more stack")))
	}
	if objections > 0 {
		return exitStatus(exitFailOn)
	}
	return nil
}

// withProgressBar shows on a terminal how far slow work has come, and leaves no trace of that.
func withProgressBar[T any](cmd *cobra.Command, work func(stackset.Progress) (T, error)) (T, error) {
	if !stream.ErrIsTerminal() || os.Getenv("TERM") == "dumb" {
		return work(nil)
	}
	const every = 100 * time.Millisecond
	var mutex sync.Mutex
	next, isOver := time.Now().Add(every), false
	defer func() {
		mutex.Lock()
		defer mutex.Unlock()
		isOver = true
		stream.Redraw(cmd, display.Text{})
	}()
	return work(func(step string, done, total int) {
		mutex.Lock()
		defer mutex.Unlock()
		if !isOver && (total == 0 || time.Now().After(next)) {
			next = time.Now().Add(every)
			stream.Redraw(cmd, messageOf(cmd, stackset.Bar(step, done, total)))
		}
	})
}
