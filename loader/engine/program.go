// Package engine runs the user's terraform or tofu, to make a plan or to print one. It never applies.
package engine

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"planwalk/display"
)

// patience is how long an interrupted program has to release its lock on the state before it is killed.
const patience = 2 * time.Minute

// Program is terraform, tofu, or a wrapper that takes their arguments.
type Program struct {
	Binary string
	Dir    string
	// From, if it is set, is where the program starts. It then goes to Dir by -chdir, which leaves path.cwd as it was.
	From string
	// Environ is the environment to run it in. Nil is planwalk's own.
	Environ []string
}

// Show hands the JSON of a saved plan to read, as it is printed.
func (p Program) Show(ctx context.Context, file string, read func(io.Reader) error) error {
	return p.ShowWith(ctx, file, nil, read)
}

// ShowWith is Show with more arguments, such as the -var that holds the key to an encrypted plan.
func (p Program) ShowWith(ctx context.Context, file string, args []string, read func(io.Reader) error) error {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	return p.run(ctx, slices.Concat([]string{"show", "-json", "-no-color"}, args, []string{absolute}), read)
}

// Plan saves a plan in file, and reports each step. A plan that stops at an error may still be saved.
func (p Program) Plan(ctx context.Context, file string, args []string, progress func(step string)) error {
	// Only the address and the step are passed on, since an id or the plan's text may hold a secret.
	step := regexp.MustCompile(`^(.{1,500}?: (Refreshing state|Reading|Preparing import|Opening)|(Acquiring|Releasing) state lock)\.`)
	err := p.run(ctx, slices.Concat([]string{"plan", "-input=false", "-no-color", "-out=" + file}, args), func(output io.Reader) error {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if match := step.FindSubmatch(lines.Bytes()); match != nil && match[1][0] != ' ' {
				progress(printable(string(match[1])))
			}
		}
		_, err := io.Copy(io.Discard, output)
		return err
	})
	const hasChanges = 2 // with -detailed-exitcode
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == hasChanges && exists(file) {
		return nil
	}
	return err
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// run gives the program no input and no terminal, so that it cannot prompt.
func (p Program) run(ctx context.Context, args []string, read func(io.Reader) error) error {
	binary, err := exec.LookPath(p.Binary)
	if err == nil {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be run (%w). Install it, or name the program with --binary", p.Binary, errors.Unwrap(err))
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	command := exec.CommandContext(running, binary, args...)
	command.Dir, command.Env = p.Dir, p.Environ
	if p.From != "" {
		command.Dir, command.Args = p.From, slices.Insert(command.Args, 1, "-chdir="+p.Dir)
	}
	command.Env = append(command.Environ(), "CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_IN_AUTOMATION=1")
	command.SysProcAttr = detached()
	command.Cancel = func() error { return interrupt(command.Process) }
	command.WaitDelay = patience
	output, input := io.Pipe()
	var complaints tail
	command.Stdout, command.Stderr = input, &complaints
	if err := command.Start(); err != nil {
		return fmt.Errorf("%s cannot be run: %w", p.Binary, err)
	}
	exited := make(chan error, 1)
	go func() {
		exited <- command.Wait()
		_ = input.Close()
	}()

	readErr := read(output)
	failedAlone := len(exited) > 0 || readErr == nil
	if !failedAlone {
		stop()
	}
	_, _ = io.Copy(io.Discard, output)
	switch err := <-exited; {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && failedAlone:
		return fmt.Errorf("`%s %s` failed (%w)%s", p.Binary, args[0], err, complaints.quote())
	}
	return readErr
}

// tail keeps the end of what a program writes.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const size = 8 << 10
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-size, 0):]
	return len(p), nil
}

func (t *tail) quote() string {
	var quoted strings.Builder
	for line := range strings.Lines(string(t.text)) {
		if line = strings.TrimRight(strings.TrimLeft(printable(line), "│╷╵"), " "); line != "" {
			quoted.WriteString("\n  " + line)
		}
	}
	return quoted.String()
}

// printable drops colour codes, and makes other control characters harmless.
func printable(line string) string {
	return display.Safe(strings.TrimRight(ansi.Strip(line), "\r\n"))
}

// Installed reports whether a program is on the PATH.
func Installed(binary string) bool {
	_, err := exec.LookPath(binary)
	return err == nil
}
