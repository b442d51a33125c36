package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/internal/follow"
	"planwalk/internal/schedule"
	"planwalk/loader"
)

type followFlags struct {
	*inputFlags
	applying *applyFlags
	log      string
	patience time.Duration
}

func followCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "follow PLAN",
		Short: "Watch a running apply: what is done, what runs, and how long is left",
		Long: `Watch a running apply: what is done, what runs, what waits for what, and how long is left.
planwalk applies nothing. It reads what the apply prints, with or without -json.

It never closes the pipe. After q, or any fault of its own, it prints a line for each event until the
apply ends. It exits 1 if the apply failed or its log ends early.`,
		Example: `  terraform apply -json tfplan | planwalk follow tfplan
  terraform apply tfplan 2>&1 | planwalk follow tfplan --durations last-apply.log
  planwalk follow tfplan --log apply.log`,
	}
	f := &followFlags{}
	cmd.Flags().StringVar(&f.log, "log", loader.Stdin, "the `file` that the apply writes to; - is standard input")
	cmd.Flags().DurationVar(&f.patience, "patience", 25*time.Second, "take a --log file to have ended once it is silent for this `time`; Terraform writes every 10s")
	f.applying, f.inputFlags = addTimingFlags(cmd), addInputFlags(cmd)
	// Even a slip in the command line must not close the pipe, since the apply has started by then.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return f.relayAfter(cmd, cmd.Root().FlagErrorFunc()(cmd, err))
	})
	cmd.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if err := cmd.Root().PersistentPreRunE(cmd, args); err != nil {
			return f.relayAfter(cmd, err)
		}
		return nil
	}
	cmd.RunE = f.run
	return cmd
}

// relayAfter passes on whatever is piped in, and then returns the fault that kept it from being followed.
func (f *followFlags) relayAfter(cmd *cobra.Command, fault error) error {
	if f.log != loader.Stdin || !isPipe(os.Stdin) {
		return fault
	}
	defer outlastSignals(cmd)()
	return relay(cmd, os.Stdin, fault)
}

func relay(cmd *cobra.Command, log io.Reader, fault error) error {
	cmd.PrintErrf("planwalk: %s\nThe apply is not followed. Its output is passed on until it ends.\n", display.SafeLines(fault.Error()))
	for line := range follow.Lines(log) {
		cmd.PrintErrln(display.SafeLines(follow.Relayed(line)))
	}
	return fault
}

func isPipe(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// outlastSignals keeps planwalk reading through a signal that reaches the whole pipeline: Terraform then takes its time to stop,
// and must be able to write until it has. Only a second SIGTERM is obeyed.
func outlastSignals(cmd *cobra.Command) (release func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
	go func() {
		terminated := false
		for received := range signals {
			if received == syscall.SIGTERM && terminated {
				os.Exit(exitError)
			}
			if terminated = terminated || received == syscall.SIGTERM; received == os.Interrupt || received == syscall.SIGTERM {
				notify(cmd, "planwalk goes on reading until the apply has stopped.")
			}
		}
	}()
	return func() { signal.Stop(signals); close(signals) }
}

func (f *followFlags) run(cmd *cobra.Command, args []string) (err error) {
	file, name := os.Stdin, "standard input"
	if f.log != loader.Stdin {
		if file, err = os.Open(f.log); err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		name = f.log
	} else if term.IsTerminal(file.Fd()) {
		return errors.New("there is no apply to follow. Pipe one in, as in `terraform apply -json tfplan | planwalk follow tfplan`, or name its log with --log FILE")
	}
	w := &watch{cmd: cmd, flags: f, ctx: cmd.Context(), log: file, piped: isPipe(file)}
	if w.piped {
		defer outlastSignals(cmd)()
		w.ctx, w.log = context.WithoutCancel(w.ctx), follow.Drained(file)
		defer func() { _, _ = io.Copy(io.Discard, w.log) }() // Whatever happens, even a panic.
	}
	var scenario schedule.Scenario
	if w.analysis, scenario, err = f.openPlan(w.ctx, args); err != nil && w.piped {
		return relay(cmd, w.log, err)
	} else if err != nil {
		return err
	}
	defer w.analysis.Close()
	w.apply = follow.New(w.analysis, name, scenario)
	return w.run(file)
}

func (f *followFlags) openPlan(ctx context.Context, args []string) (a *analysis.Analysis, scenario schedule.Scenario, err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("the plan could not be opened, which is a bug. Please report it: %v", bug)
		}
	}()
	switch {
	case len(args) != 1:
		return nil, scenario, errors.New("follow takes the one plan that is being applied, as in `terraform apply -json tfplan | planwalk follow tfplan`")
	case f.log == loader.Stdin && (args[0] == loader.Stdin || f.request.StateFile == loader.Stdin):
		return nil, scenario, errors.New("standard input holds the apply's log, so the plan and the state must be files")
	}
	scenario, logErr := f.applying.scenario()
	if logErr == nil {
		a, err = f.open(ctx, f.named(args), nil)
	}
	return a, scenario, cmp.Or(logErr, err)
}
