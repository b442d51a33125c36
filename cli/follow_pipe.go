package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/inspect/follow"
)

// This file keeps an apply's pipe open, since closing it would kill Terraform.

// hasThePipe is the annotation by which follow says that it got as far as reading standard input itself.
const hasThePipe = "has the pipe"

// afterFollow reads a piped apply to its end if follow was meant and never ran: the apply has started before a slip in
// the command line shows. An unknown flag before "follow" takes that word for its value, and leaves the root command to fail.
func afterFollow(ran *cobra.Command, args []string, fault error) error {
	if ran == nil || ran.Annotations[hasThePipe] != "" || !isPipe(os.Stdin) {
		return fault
	}
	root := ran.Root()
	root.SuggestionsMinimumDistance = 2
	resemblesFollow := func(arg string) bool {
		return len(arg) >= len("folo") && slices.Contains(root.SuggestionsFor(arg), "follow")
	}
	if ran.Name() != "follow" && (ran != root || fault == nil || !slices.ContainsFunc(args, resemblesFollow)) {
		return fault
	}
	defer outlastSignals(ran)()
	pipe := follow.Drain(os.Stdin)
	if fault == nil { // It was asked for help, which must not hang on the idle pipe that a script may give it.
		pipe.Outlast(time.Now().Add(2 * time.Second))
		return nil
	}
	return relay(ran, pipe, fault)
}

func relay(cmd *cobra.Command, log io.Reader, fault error) error {
	stream.Tell(cmd, display.Format("planwalk: %s\nThe apply is not followed. Its output is passed on until it ends.", messageOf(cmd, fault.Error())))
	for line := range follow.Lines(log) {
		stream.Tell(cmd, messageOf(cmd, follow.Relayed(line)))
	}
	return fault
}

// openBeside opens a log, and waits for one that `tee` has yet to make while the pipe, which may be nil, is open.
func openBeside(name string, pipe *follow.Pipe) (*os.File, error) {
	for deadline := time.Now().Add(2 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		isLast := pipe == nil || pipe.HasEnded() || time.Now().After(deadline)
		if file, err := os.Open(name); isLast || !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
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
				notify(cmd, display.Lit("planwalk goes on reading until the apply has stopped."))
			}
		}
	}()
	return func() { signal.Stop(signals); close(signals) }
}
