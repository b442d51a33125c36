package tui

import (
	"context"
	"maps"
	"slices"
	"time"

	"planwalk/analysis"
)

// watcher is the state of watching the input's files.
type watcher struct {
	files []string
	stop  context.CancelFunc
	// saved says that a file has been saved since they were last read.
	saved bool
	// fault is why the files as they are now cannot be shown.
	fault string
}

// reading is the files as they are now. With a fault they cannot be shown, and the analysis may be nil.
type reading struct {
	analysis *analysis.Analysis
	fault    string
}

// watch follows the files that an analysis was read from, unless they are followed already.
func (w *whatIf) watch(a *analysis.Analysis) {
	s, files := w.shell, slices.Sorted(maps.Keys(a.Config.Sources))
	if stop := w.watcher.stop; stop != nil {
		if slices.Equal(files, w.watcher.files) {
			return
		}
		s.after(time.Second, stop) // It may be about to report a save that the new one is too late for.
	}
	ctx, stop := context.WithCancel(s.ctx)
	w.watcher.files, w.watcher.stop = files, stop
	saves := a.Watch(ctx)
	if saves == nil {
		return
	}
	go func() {
		for range saves {
			s.post(func() {
				w.watcher.saved = true
				w.predict(w.latest())
			})
		}
	}()
}

// readAgain takes files with bad syntax or a cycle to be half-typed, unless those on screen are no better.
func readAgain(ctx context.Context, last *analysis.Analysis) *reading {
	next, err := last.Reload(ctx)
	if err != nil {
		return &reading{fault: last.Text(err.Error())}
	}
	if fault := next.Objection(last); fault != nil && !next.Trusted() && last.Trusted() {
		return &reading{next, faultText(next, fault)}
	}
	return &reading{analysis: next}
}

func (w *whatIf) noteReading(saved *reading) {
	w.watcher.saved, w.watcher.fault = false, saved.fault
	if saved.analysis != nil {
		w.watch(saved.analysis)
	}
}
