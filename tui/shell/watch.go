package shell

import (
	"context"
	"slices"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/templates"
)

// watcher is the state of watching the input's files.
type watcher struct {
	files []string
	stop  context.CancelFunc
	// saved says that a file has been saved since they were last read.
	saved bool
	// fault is why the files as they are now cannot be shown.
	fault display.Text
}

// reading is the files as they are now. With a fault they cannot be shown, and there is no analysis.
type reading struct {
	analysis *analysis.Analysis
	files    []string
	fault    display.Text
}

// startWatching follows the configuration at once, and its templates when evaluation has named them.
func (w *WhatIf) startWatching(a *analysis.Analysis) {
	if a.Dir == "" {
		return
	}
	w.watch(a, nil)
	w.shell.Background("Looking for files to watch", func(context.Context, func(string)) func() {
		files := templates.Files(a.Stack)
		return func() { w.watch(a, files) }
	})
}

// watch follows an analysis's files, unless they are followed already.
func (w *WhatIf) watch(a *analysis.Analysis, files []string) {
	s := w.shell
	if stop := w.watcher.stop; stop != nil {
		if slices.Equal(files, w.watcher.files) {
			return
		}
		time.AfterFunc(time.Second, stop) // It may be about to report a save that the new one is too late for.
	}
	ctx, stop := context.WithCancel(s.Ctx)
	w.watcher.files, w.watcher.stop = files, stop
	saves := a.Watch(ctx, files)
	if saves == nil {
		return
	}
	go func() {
		for range saves {
			s.post(filesSaved{})
		}
	}()
}

// readAgain takes files with bad syntax or a cycle to be half-typed, unless those on screen are no better.
func readAgain(ctx context.Context, last *analysis.Analysis) *reading {
	next, err := last.Reload(ctx)
	if err != nil {
		return &reading{fault: last.Masker().Text(err.Error())}
	}
	if fault := next.Objection(last); fault != nil && !next.Trusted() && last.Trusted() {
		return &reading{fault: FaultText(next, fault)}
	}
	return &reading{analysis: next, files: templates.Files(next.Stack)}
}

func (w *WhatIf) noteReading(saved *reading) {
	w.watcher.saved, w.watcher.fault = false, saved.fault
	if saved.analysis != nil {
		w.watch(saved.analysis, saved.files)
	}
}
