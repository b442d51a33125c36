package shell

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"planwalk/display"
	"planwalk/repo/stackset"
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
	// isQuiet says that the header tells of it. It stays out of the footer, and esc leaves it alone.
	isQuiet bool
}

// runner does slow work off the UI goroutine.
type runner struct {
	Ctx     context.Context
	Jobs    []*job
	Workers sync.WaitGroup
	// post sends a message to the UI goroutine. It is for other goroutines only.
	post func(tea.Msg)
	// onIdle, if it is set, is called when the last job has finished.
	onIdle  func()
	spinner spinner.Model
	ticking bool
}

// Background runs work off the UI goroutine, under a spinner with its name. Work must not touch the shell or a view:
// it returns a function that does, which is dropped if the job was cancelled by esc or by a newer one of the same name.
func (r *runner) Background(name string, work func(ctx context.Context, progress func(string)) func()) {
	r.Cancel(name)
	ctx, cancel := context.WithCancel(r.Ctx)
	j := &job{name: name, cancel: cancel, started: time.Now()}
	r.Jobs = append(r.Jobs, j)
	r.Workers.Go(func() {
		defer r.report(j)
		r.post(jobDone{j, work(ctx, func(text string) { j.progress.Store(&text) })})
	})
	r.tick()
}

// report must be deferred by whatever runs off the UI goroutine. The job may be nil.
func (r *runner) report(j *job) {
	if cause := recover(); cause != nil {
		r.post(workCrashed{j, cause, debug.Stack()})
	}
}

func (r *runner) finish(done jobDone) {
	if r.Ctx.Err() == nil && slices.Contains(r.Jobs, done.job) {
		r.Cancel(done.job.name)
		done.finish()
		r.whenIdle(r.onIdle)
	}
}

// whenIdle calls a function, which may be nil, now or when the jobs have finished. A key press drops it.
func (r *runner) whenIdle(call func()) {
	if r.onIdle = call; call != nil && len(r.Jobs) == 0 {
		r.onIdle = nil
		call()
	}
}

// Working reports whether a job of that name is running.
func (r *runner) Working(name string) bool {
	return slices.ContainsFunc(r.Jobs, func(j *job) bool { return j.name == name })
}

func (r *runner) Cancel(name string) {
	r.Jobs = slices.DeleteFunc(r.Jobs, func(j *job) bool {
		if j.name == name {
			j.cancel()
		}
		return j.name == name
	})
}

func (r *runner) keepQuiet(name string) {
	for _, j := range r.Jobs {
		if j.name == name {
			j.isQuiet, j.shown = true, false
		}
	}
}

// after sends a message once some time has passed.
func (r *runner) after(delay time.Duration, msg tea.Msg) {
	time.AfterFunc(delay, func() { r.post(msg) })
}

func (r *runner) tick() {
	if r.ticking || len(r.Jobs) == 0 {
		return
	}
	r.ticking = true
	r.after(tickEvery, spinnerDue{})
}

func (r *runner) spin() {
	r.ticking = false
	r.spinner, _ = r.spinner.Update(r.spinner.Tick())
	for _, j := range r.Jobs {
		j.shown = !j.isQuiet && time.Since(j.started) >= tickEvery
	}
	r.tick()
}

func (r *runner) jobLine(mask display.Masker, j *job) widget.Line {
	text := display.Format("%s…", mask.Text(j.name))
	if progress := j.progress.Load(); progress != nil {
		text = mask.Text(*progress)
	}
	return widget.Accent.Line(display.Format("%s ", ownWords.Text(r.spinner.View()))).Add(widget.Plain, text)
}

// withBar spells the progress of many stacks for a job.
func withBar(report func(string)) stackset.Progress {
	return func(step string, done, total int) { report(stackset.Bar(step, done, total)) }
}

// Say shows a message in the footer for a few seconds, or until the next key.
func (s *Shell) Say(text display.Text) { setStatus(s, widget.Accent.Line(text)) }

// Complain is Say for something that did not work.
func (s *Shell) Complain(text display.Text) {
	setStatus(s, widget.Warning.Line(display.Format("! %s", text)))
}

func setStatus(s *Shell, line widget.Line) {
	s.status = &line
	s.after(statusFor, statusExpired{&line})
}
