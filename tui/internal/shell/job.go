package shell

import (
	"context"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"planwalk/tui/widget"
)

const (
	tickEvery = 100 * time.Millisecond
	statusFor = 4 * time.Second
)

// job is slow work in progress. One that ends before the first tick is never shown.
type job struct {
	name     string
	cancel   context.CancelFunc
	progress atomic.Pointer[string]
	started  time.Time
	shown    bool
}

// Background runs work off the UI goroutine, under a spinner with its name. Work must not touch the shell or a view:
// it returns a function that does, which is dropped if the job was cancelled by esc or by a newer one of the same name.
func (s *Shell) Background(name string, work func(ctx context.Context, progress func(string)) func()) {
	s.Cancel(name)
	ctx, cancel := context.WithCancel(s.Ctx)
	j := &job{name: name, cancel: cancel, started: time.Now()}
	s.Jobs = append(s.Jobs, j)
	s.Workers.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				stack := debug.Stack()
				s.post(func() {
					s.Cancel(name)
					crashed(s, cause, stack)
				})
			}
		}()
		finish := work(ctx, func(text string) { j.progress.Store(&text) })
		s.post(func() {
			if ctx.Err() == nil {
				s.Cancel(name)
				finish()
			}
		})
	})
	tick(s)
}

// Working reports whether a job of that name is running.
func (s *Shell) Working(name string) bool {
	return slices.ContainsFunc(s.Jobs, func(j *job) bool { return j.name == name })
}

func (s *Shell) Cancel(name string) {
	s.Jobs = slices.DeleteFunc(s.Jobs, func(j *job) bool {
		if j.name == name {
			j.cancel()
		}
		return j.name == name
	})
}

// after runs a function on the UI goroutine once some time has passed.
func (s *Shell) after(delay time.Duration, call func()) {
	time.AfterFunc(delay, func() { s.post(call) })
}

func tick(s *Shell) {
	if s.ticking || len(s.Jobs) == 0 {
		return
	}
	s.ticking = true
	s.after(tickEvery, func() {
		s.ticking = false
		s.ticks++
		for _, j := range s.Jobs {
			j.shown = time.Since(j.started) >= tickEvery
		}
		tick(s)
	})
}

func spinner(s *Shell, j *job) widget.Line {
	frames := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	text := j.name + "…"
	if progress := j.progress.Load(); progress != nil {
		text = *progress
	}
	return widget.Accent.Line(string(frames[s.ticks%len(frames)])+" ").Add(widget.Plain, text)
}

// Say shows a message in the footer for a few seconds, or until the next key.
func (s *Shell) Say(text string) { setStatus(s, widget.Accent.Line(text)) }

// Complain is say for something that did not work.
func (s *Shell) Complain(text string) { setStatus(s, widget.Warning.Line("! "+text)) }

func setStatus(s *Shell, line widget.Line) {
	s.status = &line
	s.after(statusFor, func() {
		if s.status == &line {
			s.status = nil
		}
	})
}
