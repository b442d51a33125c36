package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/inspect/follow"
	"planwalk/inspect/schedule"
	"planwalk/loader"
	"planwalk/tui"
)

// watch is one run of follow. One goroutine reads the log from start to end, and never waits for the view.
type watch struct {
	cmd      *cobra.Command
	flags    *followFlags
	ctx      context.Context
	analysis *analysis.Analysis
	apply    *follow.Apply
	log      io.Reader
	// piped says that the log is a pipe. pipe is standard input if that is one, whether or not it is the log.
	piped bool
	pipe  *follow.Pipe

	mu sync.Mutex
	// closeView is nil unless the view has the screen. Meanwhile, held collects the lines that it does not show.
	closeView context.CancelFunc
	held      []string
}

// mostHeld is how many lines may wait for the view to close. More than that closes it.
const mostHeld = 100_000

// giveUp passes on whatever is piped in, and then returns the fault that kept it from being followed.
func (w *watch) giveUp(fault error) error {
	switch {
	case w.piped:
		return relay(w.cmd, w.log, fault)
	case w.pipe != nil && (w.pipe.HasSpoken() || !w.pipe.HasEnded()):
		return relay(w.cmd, w.pipe, fault)
	}
	return fault
}

// outlastPipe waits for the apply to close standard input. A pipe that stays silent beside a log with text in it is not
// the one that writes the log, but only what a script or ssh gives every command.
func (w *watch) outlastPipe(opened time.Time) {
	if w.logHasText() {
		w.pipe.Outlast(opened.Add(15 * time.Second))
	} else {
		_, _ = io.Copy(io.Discard, w.pipe)
	}
}

func (w *watch) logHasText() bool {
	info, err := os.Stat(w.flags.log)
	return w.flags.log != loader.Stdin && err == nil && (info.Size() > 0 || !info.Mode().IsRegular())
}

func (w *watch) run(file *os.File) error {
	reading, stopReading := context.WithCancel(w.ctx)
	defer stopReading()
	if !w.piped && w.flags.log != loader.Stdin {
		if w.pipe != nil {
			go func() { _, _ = io.Copy(io.Discard, w.pipe) }()
		}
		w.log = &follow.Growing{File: file, Ctx: reading, Patience: w.patience}
	}
	viewing, closeView := context.WithCancel(w.ctx)
	defer closeView()
	hasView := stream.OutIsTerminal() && !w.cmd.Flags().Changed("format")
	if hasView {
		w.closeView = closeView
	}
	read := make(chan error, 1)
	go func() { read <- w.read() }()
	if hasView {
		w.show(viewing)
		if !w.piped {
			stopReading() // Nothing depends on a file being read.
		}
	}
	return w.conclude(<-read)
}

// patience is how long a file may be silent. Planning and the wait for "yes" print nothing for long.
func (w *watch) patience() time.Duration {
	switch pipe := w.pipe; {
	case pipe != nil && !pipe.HasEnded() && (pipe.HasSpoken() || !w.logHasText()):
		return math.MaxInt64
	case pipe != nil && pipe.HasSpoken(), w.flags.format == report.JSON:
		return 0
	case w.apply.Concluded():
		return min(time.Second, w.flags.patience)
	case !w.apply.Begun() && !w.cmd.Flags().Changed("patience"):
		return 10 * time.Minute
	}
	return w.flags.patience
}

func (w *watch) read() (fault error) {
	for line, err := range follow.Lines(w.log) {
		if fault = err; err == nil {
			w.say(w.apply.Read(line))
		}
	}
	w.apply.Close()
	w.mu.Lock()
	defer w.mu.Unlock()
	// After a failure the view stays, to be looked at.
	if w.closeView != nil && w.piped && w.apply.Scenario().Progress.Outcome == schedule.Complete {
		w.closeView()
	}
	return fault
}

func (w *watch) say(said follow.Report) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case len(said.Lines) == 0 || said.Tracked && (w.closeView != nil || w.flags.format != report.Text):
	case w.closeView != nil:
		if w.held = append(w.held, said.Lines...); len(w.held) > mostHeld || w.apply.Fault() != nil {
			w.closeView()
		}
	case w.flags.format == report.Text:
		stream.Now(w.cmd, w.masked(said.Lines))
	default:
		stream.Tell(w.cmd, w.masked(said.Lines))
	}
}

func (w *watch) masked(lines []string) display.Text {
	return w.analysis.Masker().Block(strings.Join(lines, "\n"))
}

// show runs the view until the user leaves it, and then hands the screen to the lines.
func (w *watch) show(ctx context.Context) {
	defer func() {
		bug := recover()
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.closeView = nil; bug != nil {
			notify(w.cmd, display.Format("The view crashed, which is a bug: %s", messageOf(w.cmd, fmt.Sprint(bug))))
		}
		if w.piped && !w.apply.Live().Progress.Outcome.Over() {
			notify(w.cmd, display.Lit("The apply goes on, and planwalk with it. ctrl+c interrupts Terraform."))
		}
		if len(w.held) > 0 {
			stream.Now(w.cmd, w.masked(w.held))
		}
	}()
	load := func(context.Context, func(string)) (*analysis.Analysis, error) { return w.analysis, nil }
	if err := tui.Follow(ctx, tui.Options{Load: load, Live: w.apply.Live}); err != nil && !errors.Is(err, context.Canceled) {
		notify(w.cmd, messageOf(w.cmd, err.Error()))
	}
}

// conclude prints the apply's warnings and errors before anything that could fail, and then how it stands.
func (w *watch) conclude(readFault error) error {
	scenario := w.apply.Scenario()
	for _, diagnostic := range scenario.Progress.Diagnostics {
		stream.Tell(w.cmd, display.Text{}, w.masked(diagnostic.Lines))
	}
	if err := errors.Join(readFault, w.apply.Fault()); err != nil {
		return fmt.Errorf("%s: %w. How the apply ended is not known here: see its output above", scenario.Progress.Log.Name, err)
	}
	played, err := schedule.Play(w.analysis, scenario)
	if err != nil {
		return err
	}
	out := report.New(stream.Stdout(w.cmd), w.flags.format)
	out.Gaps = w.analysis.Gaps
	passOn(w.cmd, w.analysis.Masker(), played.Notices)
	err = withGaps(w.cmd, out, w.analysis, func(out *report.Output, a *analysis.Analysis) error {
		if out.Format == report.JSON {
			return report.FollowJSON(out, a, played)
		}
		report.FollowSummary(out, a.Masker(), played)
		return nil
	})
	if err = errors.Join(err, out.Flush()); err != nil {
		return err
	}
	switch outcome := scenario.Progress.Outcome; {
	case outcome == schedule.Failed:
		return errors.New("the apply failed")
	case outcome == schedule.OfAnotherPlan:
		return fmt.Errorf("the log is not the apply of this plan: %s", w.apply.Discrepancy())
	case outcome == schedule.Complete:
		return w.flags.verdict(w.cmd, w.analysis)
	case w.apply.MayLackErrors():
		return errors.New("the log ends before the apply does. Without -json, errors go to standard error: add 2>&1 to have them here")
	}
	return errors.New("the log ends before the apply does, so how that ended is not known")
}
