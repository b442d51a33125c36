// Package tui is the explorer: a shell that holds what the views share, and a file for each view.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/display"
)

// Options says what the explorer opens.
type Options struct {
	// Load runs while the explorer shows the last text given to progress. It must return soon after ctx ends.
	Load func(ctx context.Context, progress func(string)) (*analysis.Analysis, error)
	// Scenario is the apply to start from. One with a failure or a replay opens on the Apply view.
	Scenario analysis.Scenario
}

// Run shows the explorer until the user quits. It returns once the terminal is restored and Load has returned.
// Quitting before it has loaded gives context.Canceled, and so does any signal but a plain request to terminate.
func Run(ctx context.Context, options Options) error {
	var s *shell
	err := show(ctx, func(ctx context.Context, post func(func())) (tea.Model, *shell) {
		s = newShell(ctx, options, post)
		return s, s
	})
	if err == nil && s.analysis == nil {
		return context.Canceled
	}
	return err
}

// show runs a root model that is built around a shell, and returns once all of the shell's work has stopped.
func show(ctx context.Context, build func(ctx context.Context, post func(func())) (tea.Model, *shell)) error {
	// Bubble Tea itself catches SIGINT and SIGTERM, and opens the terminal when standard input is a pipe.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	var program *tea.Program
	root, s := build(ctx, func(call func()) { program.Send(callMsg(call)) })
	program = tea.NewProgram(root, tea.WithContext(ctx))
	_, err := program.Run()
	interrupted := errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil
	stop()
	// Terraform may take many seconds to stop and to release its lock.
	slow := time.AfterFunc(time.Second/2, func() { fmt.Fprintln(os.Stderr, "Waiting for the work under way to stop…") })
	stopped := make(chan struct{})
	go func() { s.workers.Wait(); close(stopped) }()
	var patience <-chan time.Time
	if s.analysis != nil { // Only loading runs the engine. Other work holds nothing, and can be left behind.
		patience = time.After(time.Second / 3)
	}
	select {
	case <-stopped:
	case <-patience:
	}
	slow.Stop()
	switch {
	case s.err != nil:
		return s.err
	case interrupted:
		return context.Canceled
	}
	return err
}

// crashed shows a panic in place of the view that it struck, and leaves the others alive. With no view yet, it ends the explorer.
func (s *shell) crashed(cause any, stack []byte) {
	text := fmt.Sprint(cause)
	if s.analysis != nil {
		text = s.analysis.Secrets.Scrub(text)
	}
	report := fmt.Errorf("planwalk crashed, which is a bug. Please report it with the output of `planwalk version`, "+
		"the last keys you pressed, and this trace:\n\n%s\n\n%s", display.Safe(text), stack)
	if _, already := s.tab.view.(*failedView); already || s.analysis == nil {
		s.fail(report)
		return
	}
	s.prompt, s.help, s.tab.focus, s.tab.loaded = nil, nil, 0, true
	s.tab.view = newFailedView(s, s.tab, report.Error())
}

// guard must be deferred by whatever runs on the UI goroutine.
func (s *shell) guard() {
	if cause := recover(); cause != nil {
		s.crashed(cause, debug.Stack())
	}
}

// fail ends the explorer. Run returns the first such error.
func (s *shell) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.quit()
}
