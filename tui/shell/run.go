package shell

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
	"planwalk/inspect/changes"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// Options says what the explorer opens.
type Options struct {
	// Load runs while the explorer shows the last text given to progress. It must return soon after ctx ends.
	Load func(ctx context.Context, progress func(string)) (*analysis.Analysis, error)
	// Stacks, if it is set, is tried before Load. It gives nil for an input that is not many stacks.
	Stacks func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error)
	// Fetch, if it is set, is Load with the modules fetched that are not installed.
	Fetch func(ctx context.Context, progress func(string)) (*analysis.Analysis, error)
	// Compared, if it is set, holds what Load gave against an earlier plan. Its differences take the place of the list of changes.
	Compared *changes.Comparison
	// AskProviders, if it is set, is Load with leave to start the installed providers.
	AskProviders func(ctx context.Context, progress func(string)) (*analysis.Analysis, error)
	// Intro is a line for the first screen, which says what it shows and which key to press first.
	Intro string
	// Scenario is the apply to start from. One with a failure or a replay opens on the Apply view.
	Scenario schedule.Scenario
	// Console, if it is set, opens the console in that module or instance.
	Console *model.Target
	// Live, if it is set, gives a real apply as it stands now, and takes the place of Scenario. It is called off the UI goroutine.
	Live func() schedule.Scenario
}

// Show runs a root model that is built around a shell, and returns once all of the shell's work has stopped.
func Show(ctx context.Context, build func(ctx context.Context, post func(tea.Msg)) (tea.Model, *Shell)) error {
	// Bubble Tea itself catches SIGINT and SIGTERM, and opens the terminal when standard input is a pipe.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	var program *tea.Program
	root, s := build(ctx, func(msg tea.Msg) { program.Send(msg) })
	s.SetLook(LookFromEnvironment())
	program = tea.NewProgram(root, tea.WithContext(ctx))
	_, err := program.Run()
	interrupted := errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil
	stop()
	// Terraform may take many seconds to stop and to release its lock.
	slow := time.AfterFunc(time.Second/2, func() { fmt.Fprintln(os.Stderr, "Waiting for the work under way to stop…") })
	stopped := make(chan struct{})
	go func() { s.Workers.Wait(); close(stopped) }()
	var patience <-chan time.Time
	if s.IsLoaded() && !s.Working(fetchingJob) { // Only loading and fetching run the engine. Other work holds nothing, and can be left behind.
		patience = time.After(time.Second / 3)
	}
	select {
	case <-stopped:
	case <-patience:
	}
	slow.Stop()
	switch {
	case s.Err != nil:
		return s.Err
	case interrupted:
		return context.Canceled
	}
	return err
}

// crashed shows a panic in place of the view that it struck, and leaves the others alive. With no view yet, it ends the explorer.
func crashed(s *Shell, cause any, stack []byte) {
	text := fmt.Sprint(cause)
	if s.analysis != nil {
		text = s.analysis.Secrets.Scrub(text)
	}
	report := fmt.Errorf("planwalk crashed, which is a bug. Please report it with the output of `planwalk version`, "+
		"the last keys you pressed, and this trace:\n\n%s\n\n%s", display.Safe(text), stack)
	if _, already := s.Tab.View.(*failedView); already || !s.IsLoaded() {
		s.Fail(report)
		return
	}
	s.prompt, s.help, s.Tab.Focus, s.Tab.loaded = nil, nil, 0, true
	s.Tab.View = newFailedView(s, s.Tab, report.Error())
}

// guard must be deferred by whatever runs on the UI goroutine.
func (s *Shell) guard() {
	if cause := recover(); cause != nil {
		crashed(s, cause, debug.Stack())
	}
}

// Fail ends the explorer. Run returns the first such error.
func (s *Shell) Fail(err error) {
	if s.Err == nil {
		s.Err = err
	}
	s.quit()
}
