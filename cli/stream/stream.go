// Package stream owns standard output and standard error. It lends no io.Writer and takes no string, so whatever a command
// prints has been through a masker, or is a constant. A test keeps all other packages away from the streams.
package stream

import (
	"bufio"
	"io"
	"os"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"planwalk/display"
)

// Attach gives the commands the process's streams, each behind a guard. Call flush after the last write.
func Attach(root *cobra.Command) (flush func()) {
	stdout, stderr := display.NewGuard(os.Stdout), display.NewGuard(os.Stderr)
	root.SetOut(stdout)
	root.SetErr(stderr)
	return func() { _, _ = stdout.Flush(), stderr.Flush() }
}

// OutIsTerminal reports whether standard output is a terminal.
func OutIsTerminal() bool { return term.IsTerminal(os.Stdout.Fd()) }

// ErrIsTerminal reports whether standard error is a terminal.
func ErrIsTerminal() bool { return term.IsTerminal(os.Stderr.Fd()) }

// Columns is the width of standard output, or zero if that is no terminal.
func Columns() int {
	width, _, err := term.GetSize(os.Stdout.Fd())
	if err != nil {
		return 0
	}
	return width
}

// Out is a command's standard output. A failed write shows when it is flushed.
type Out struct {
	buffer *bufio.Writer
	to     io.Writer
	colour bool
}

// Stdout opens a command's standard output.
func Stdout(cmd *cobra.Command) *Out {
	to := cmd.OutOrStdout()
	return &Out{bufio.NewWriterSize(to, 64<<10), to, OutIsTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Line writes lines, without the spaces at their ends.
func (o *Out) Line(lines ...display.Text) {
	for _, line := range lines {
		if line = line.TrimRight(" "); o.colour {
			_, _ = o.buffer.WriteString(line.Coloured())
		} else {
			_, _ = o.buffer.WriteString(line.String())
		}
		_ = o.buffer.WriteByte('\n')
	}
}

// Command writes a line that a CI runner is meant to obey. No other line can be one.
func (o *Out) Command(line display.Text) {
	if guard, ok := o.to.(*display.Guard); !ok || o.Flush() != nil || guard.Command(line.String()) != nil {
		o.Line(line)
	}
}

// Exact gives a pipe each character as it is, and a terminal nothing that it would obey.
func (o *Out) Exact(text display.Verbatim) {
	if OutIsTerminal() {
		_, _ = o.buffer.WriteString(text.Block().String())
	} else {
		_, _ = o.buffer.WriteString(text.String())
	}
}

// Flush writes what is held, and gives the first failure.
func (o *Out) Flush() error { return o.buffer.Flush() }

// Now writes a line to standard output at once.
func Now(cmd *cobra.Command, line display.Text) {
	_, _ = io.WriteString(cmd.OutOrStdout(), line.String()+"\n")
}

// Tell writes lines to standard error.
func Tell(cmd *cobra.Command, lines ...display.Text) {
	for _, line := range lines {
		_, _ = io.WriteString(cmd.ErrOrStderr(), line.String()+"\n")
	}
}

// Redraw writes over the last line of standard error, which must be a terminal.
func Redraw(cmd *cobra.Command, line display.Text) {
	_, _ = io.WriteString(cmd.ErrOrStderr(), "\r"+line.String()+ansi.EraseLineRight)
}
