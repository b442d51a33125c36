package shell

import (
	tea "charm.land/bubbletea/v2"

	"planwalk/display"
	"planwalk/tui/widget"
)

// The messages by which timers, watchers and workers reach the UI goroutine.
type (
	// jobDone carries the function that a job's work gave.
	jobDone struct {
		job    *job
		finish func()
	}
	// workCrashed is a panic off the UI goroutine. Its job is nil if it struck none.
	workCrashed struct {
		job   *job
		cause any
		stack []byte
	}
	// redraw asks only for the next frame.
	redraw        struct{}
	spinnerDue    struct{}
	statusExpired struct{ status *widget.Line }
	editorFailed  struct{ err error }
	// filesSaved is for the files of one input, and stacksSaved for those of a set.
	filesSaved  struct{}
	stacksSaved struct{}
	// frameDue moves on the apply that is playing, if that is still the same player's.
	frameDue struct{ player *int }
	// liveDue asks for a new timeline of an apply that is followed, and liveSimulated brings it.
	liveDue       struct{}
	liveSimulated struct{ sim *Simulation }
)

func handle(s *Shell, msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		press(s, msg)
	case tea.PasteMsg:
		if s.prompt != nil {
			s.prompt.edit("", msg.Content)
		}
	case jobDone:
		s.finish(msg)
	case workCrashed:
		if msg.job != nil {
			s.Cancel(msg.job.name)
		}
		crashed(s, msg.cause, msg.stack)
	case spinnerDue:
		s.spin()
		s.Stacks.catchUp()
	case statusExpired:
		if s.status == msg.status {
			s.status = nil
		}
	case editorFailed:
		s.Complain(display.Format("The editor failed: %s", s.Mask().Text(msg.err.Error())))
	case filesSaved:
		s.WhatIf.watcher.saved = true
		s.WhatIf.predict(s.WhatIf.latest())
	case stacksSaved:
		s.Stacks.reload(readingJob, s.Stacks.set.Origin.Reload)
	case frameDue:
		s.Playback.advance(msg.player)
	case liveDue:
		s.Playback.follow()
	case liveSimulated:
		s.Playback.showLive(msg.sim)
	default:
		s.notice(msg)
	}
}
