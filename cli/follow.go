package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/inspect/follow"
	"planwalk/inspect/schedule"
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
apply ends. It exits 1 if the apply failed, or its log ends early or is of another plan.`,
		Example: `  terraform apply -json tfplan | planwalk follow tfplan
  terraform apply tfplan 2>&1 | planwalk follow tfplan --durations last-apply.log
  planwalk follow tfplan --log apply.log`,
	}
	f := &followFlags{}
	cmd.Flags().StringVar(&f.log, "log", loader.Stdin, "the `file` that the apply writes to; - is standard input")
	cmd.Flags().DurationVar(&f.patience, "patience", 25*time.Second, "take a --log file to have ended once it is silent for this `time`; Terraform writes every 10s")
	f.applying, f.inputFlags = addTimingFlags(cmd), addInputFlags(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *followFlags) run(cmd *cobra.Command, args []string) (err error) {
	w := &watch{cmd: cmd, flags: f, ctx: cmd.Context(), log: os.Stdin}
	if isPipe(os.Stdin) {
		cmd.Annotations = map[string]string{hasThePipe: "yes"}
	}
	// The pipe is the apply's even beside --log, as in `terraform apply | tee apply.log | planwalk follow --log apply.log`.
	if isPipe(os.Stdin) && (f.log == loader.Stdin || !f.readsStdin(args)) {
		defer outlastSignals(cmd)()
		w.pipe = follow.Drain(os.Stdin)
		defer w.outlastPipe(time.Now()) // Whatever happens, even a panic.
	}
	name, file := "standard input", os.Stdin
	switch {
	case f.log != loader.Stdin:
		if file, err = openBeside(f.log, w.pipe); err != nil {
			return w.giveUp(err)
		}
		defer func() { _ = file.Close() }()
		if name, w.log = f.log, file; isPipe(file) {
			defer outlastSignals(cmd)()
			named := follow.Drain(file)
			w.log, w.piped = named, true
			defer func() { _, _ = io.Copy(io.Discard, named) }()
		}
	case w.pipe != nil:
		w.log, w.piped = w.pipe, true
	case term.IsTerminal(file.Fd()):
		return errors.New("there is no apply to follow. Pipe one in, as in `terraform apply -json tfplan | planwalk follow tfplan`, or name its log with --log FILE")
	}
	if w.piped {
		w.ctx = context.WithoutCancel(w.ctx)
	}
	var scenario schedule.Scenario
	if w.analysis, scenario, err = f.openPlan(w.ctx, args); err != nil {
		return w.giveUp(err)
	}
	defer w.analysis.Close()
	w.apply = follow.New(w.analysis, name, scenario)
	return w.run(file)
}

// readsStdin reports whether the plan or the state is to come from standard input.
func (f *followFlags) readsStdin(args []string) bool {
	return slices.Contains(args, loader.Stdin) || f.request.StateFile == loader.Stdin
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
	case f.log == loader.Stdin && f.readsStdin(args):
		return nil, scenario, errors.New("standard input holds the apply's log, so the plan and the state must be files")
	}
	scenario, logErr := f.applying.scenario()
	if logErr == nil {
		a, err = f.open(ctx, f.named(args), nil)
	}
	return a, scenario, cmp.Or(logErr, err)
}
