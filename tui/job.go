package tui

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

// background runs work off the UI goroutine, under a spinner with its name. Work must not touch the shell or a view:
// it returns a function that does, which is dropped if the job was cancelled by esc or by a newer one of the same name.
func (s *shell) background(name string, work func(ctx context.Context, progress func(string)) func()) {
	s.cancel(name)
	ctx, cancel := context.WithCancel(s.ctx)
	j := &job{name: name, cancel: cancel, started: time.Now()}
	s.jobs = append(s.jobs, j)
	s.workers.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				stack := debug.Stack()
				s.post(func() {
					s.cancel(name)
					s.crashed(cause, stack)
				})
			}
		}()
		finish := work(ctx, func(text string) { j.progress.Store(&text) })
		s.post(func() {
			if ctx.Err() == nil {
				s.cancel(name)
				finish()
			}
		})
	})
	s.tick()
}

// working reports whether a job of that name is running.
func (s *shell) working(name string) bool {
	return slices.ContainsFunc(s.jobs, func(j *job) bool { return j.name == name })
}

func (s *shell) cancel(name string) {
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
		if j.name == name {
			j.cancel()
		}
		return j.name == name
	})
}

// after runs a function on the UI goroutine once some time has passed.
func (s *shell) after(delay time.Duration, call func()) {
	time.AfterFunc(delay, func() { s.post(call) })
}

func (s *shell) tick() {
	if s.ticking || len(s.jobs) == 0 {
		return
	}
	s.ticking = true
	s.after(tickEvery, func() {
		s.ticking = false
		s.ticks++
		for _, j := range s.jobs {
			j.shown = time.Since(j.started) >= tickEvery
		}
		s.tick()
	})
}

func (s *shell) spinner(j *job) widget.Line {
	frames := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	text := j.name + "…"
	if progress := j.progress.Load(); progress != nil {
		text = *progress
	}
	return widget.Accent.Line(string(frames[s.ticks%len(frames)])+" ").Add(widget.Plain, text)
}

// say shows a message in the footer for a few seconds, or until the next key.
func (s *shell) say(text string) { s.setStatus(widget.Accent.Line(text)) }

// complain is say for something that did not work.
func (s *shell) complain(text string) { s.setStatus(widget.Warning.Line("! " + text)) }

func (s *shell) setStatus(line widget.Line) {
	s.status = &line
	s.after(statusFor, func() {
		if s.status == &line {
			s.status = nil
		}
	})
}
