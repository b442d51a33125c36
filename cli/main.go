// Package cli holds the commands: flags go in, and an answer comes out through package report.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/internal/heap"
)

// The exit codes.
const (
	exitError  = 1
	exitFailOn = 2
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// startedIn is the working folder before -chdir. Like that folder, it belongs to the process.
var startedIn string

// commands lists every command, in the order of the help text.
var commands = []func() *cobra.Command{
	demoCommand,
	planCommand,
	listCommand,
	whyCommand,
	fixCommand,
	diffCommand,
	stacksCommand,
	findCommand,
	reviewCommand,
	checkCommand,
	simulateCommand,
	followCommand,
	graphCommand,
	inputsCommand,
	renderCommand,
	consoleCommand,
	learnCommand,
	versionCommand,
}

// Main runs the command line and returns the exit code.
func Main() int {
	heap.Pace()
	root := Command()
	defer stream.Attach(root)()
	return run(root, os.Args[1:])
}

// Command is the tree of all commands.
func Command() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := exploreCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = version(), true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. See `%s --help`", err, cmd.CommandPath())
	})
	dir := root.PersistentFlags().String("chdir", "", "work in this `folder`")
	root.PersistentFlags().Bool("no-color", false, "the same as NO_COLOR=1")
	root.PersistentFlags().Func("theme", "the explorer's `colours`: light, dark or auto (default: $PLANWALK_THEME, or auto)", func(theme string) error {
		return cmp.Or(oneOf(theme, "light", "dark", "auto"), os.Setenv("PLANWALK_THEME", theme))
	})
	root.PersistentFlags().BoolFunc("ascii", "draw the explorer without box characters; the same as PLANWALK_ASCII=1", func(on string) error {
		_, err := strconv.ParseBool(on)
		return cmp.Or(err, os.Setenv("PLANWALK_ASCII", on))
	})
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if plain, _ := cmd.Flags().GetBool("no-color"); plain {
			_ = os.Setenv("NO_COLOR", "1")
		}
		if *dir == "" {
			return nil
		}
		startedIn, _ = os.Getwd()
		return os.Chdir(*dir)
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

// withTwoDashes accepts Terraform's spelling of flags, -var-file=x. What follows "--" is Terraform's own.
func withTwoDashes(args []string) []string {
	spelled := make([]string, len(args))
	for i, arg := range args {
		if arg == "--" {
			return append(spelled[:i], args[i:]...)
		}
		spelled[i] = arg
		if name, _, _ := strings.Cut(arg, "="); len(name) > 2 && name[0] == '-' && name[1] >= 'a' && name[1] <= 'z' {
			spelled[i] = "-" + arg
		}
	}
	return spelled
}

func run(root *cobra.Command, args []string) (code int) {
	secrets := &learned{}
	defer func() {
		if fault := recover(); fault != nil {
			stream.Tell(root, display.Format("planwalk %s crashed: %s\n\n%s\nThis is a bug. Please report it with the command that you ran and the lines above.",
				versionText(), secrets.message(fmt.Sprint(fault)), secrets.message(string(debug.Stack()))))
			code = exitError
		}
	}()
	ctx, stop := signal.NotifyContext(context.WithValue(context.Background(), learnedKey{}, secrets), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	defer func() {
		if secrets.options != nil {
			secrets.options.Providers.Close()
		}
	}()
	context.AfterFunc(ctx, stop) // A second signal ends work that cannot be cancelled.

	root.SetArgs(withTwoDashes(args))
	ran, err := root.ExecuteContextC(ctx)
	err = afterFollow(ran, args, err)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		stream.Tell(root, display.Format("planwalk: %s", secrets.message(err.Error())))
		return exitError
	}
	return 0
}
