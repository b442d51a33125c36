package tui

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
)

var (
	keyReplace = binding{"r", "try replace", "Suppose that the selected instance is replaced; again to take that back"}
	keyDestroy = binding{"D", "", "Suppose a destroy; again to take that back"}
	keyUndo    = binding{"u", "undo", "Undo the last what-if"}
)

const predictingJob = "Predicting"

// whatIf is what is supposed on top of the input, and how the input's files have changed since it was opened.
type whatIf struct {
	shell  *shell
	opened *analysis.Analysis
	// shown is the step that is on screen, and pending the one that is being predicted.
	shown, pending step
	forecast       forecast
	// refusal says why the value that is being typed again was not taken.
	refusal string
	watcher watcher
	// turn lets one prediction run at a time, so that those which go stale while they wait are never made.
	turn sync.Mutex
}

// step is an edit, and the edits that undoing goes back through.
type step struct {
	edit   analysis.Edit
	before []analysis.Edit
	// retry is set for a value that was typed. If that brings an error it is refused, and retry is called.
	retry func(refusal string)
}

// forecast is a prediction with all that is shown about it, worked out off the UI goroutine.
type forecast struct {
	analysis     *analysis.Analysis
	suppositions []string
	differences  []analysis.Difference
	// reread says that it comes from the files as they were saved since.
	reread bool
}

// adopt takes an analysis that is not one of its own predictions for a newly opened input, and watches its files.
func (w *whatIf) adopt(s *shell, opened *analysis.Analysis) {
	if opened == w.forecast.analysis {
		return
	}
	s.cancel(predictingJob)
	if w.watcher.stop != nil {
		w.watcher.stop()
	}
	w.shell, w.opened, w.shown, w.forecast, w.watcher = s, opened, step{edit: opened.Premise()}, forecast{analysis: opened}, watcher{}
	w.startWatching(opened)
}

// active reports whether anything but the input as it was opened is on screen.
func (w *whatIf) active() bool { return w.forecast.analysis != w.opened }

// latest is what the next step builds on, so that keys pressed during a prediction add up.
func (w *whatIf) latest() step {
	if w.shell.working(predictingJob) {
		return w.pending
	}
	return w.shown
}

func (w *whatIf) actions() []action {
	latest, chosen := w.latest(), w.shell.selection
	isResource := chosen != (selection{}) && !chosen.IsModule && chosen.Mode == model.Managed
	// These views may be on something else while a resource is selected.
	inSight := !slices.Contains([]string{inputsKey, templatesKey, problemsKey}, w.shell.tab.key)
	return []action{
		keyUndo.does(w.undo).when(len(latest.before) > 0),
		keyReplace.does(w.toggleReplace).when(isResource && inSight),
		keyDestroy.does(func() {
			latest.edit.Destroy = !latest.edit.Destroy
			w.suppose(latest.edit, nil)
		}),
	}
}

func (w *whatIf) toggleReplace() {
	s, edit := w.shell, w.latest().edit
	var instances []*model.Change
	for _, change := range s.analysis.Plan.Changes {
		if change.Deposed == "" && s.selection.Covers(change.Address) {
			instances = append(instances, change)
		}
	}
	if len(instances) != 1 {
		s.complain("Select one instance to replace: this has " + display.Count(len(instances), "instance") + ".")
		return
	}
	change := instances[0]
	if change.Actions.Is(model.Delete) && !edit.Destroy && !slices.Contains(edit.Replace, change.Address) {
		s.complain("It is deleted, so it cannot be replaced.")
		return
	}
	w.suppose(edit.Toggling(change.Address), nil)
}

func (w *whatIf) undo() {
	before := w.latest().before
	w.predict(step{edit: before[len(before)-1], before: before[:len(before)-1]})
}

func (w *whatIf) suppose(edit analysis.Edit, retry func(string)) {
	if latest := w.latest(); !edit.Equal(latest.edit) {
		w.predict(step{edit, append(slices.Clip(latest.before), latest.edit), retry})
	}
}

func (w *whatIf) predict(next step) {
	w.pending = next
	from, opened, reread := w.forecast, w.opened, w.watcher.saved
	w.shell.background(predictingJob, func(ctx context.Context, _ func(string)) func() {
		w.turn.Lock()
		defer w.turn.Unlock()
		if ctx.Err() != nil {
			return func() {}
		}
		var saved *reading
		if reread {
			if saved = readAgain(ctx, from.analysis); saved.fault == "" {
				from = forecast{analysis: saved.analysis, reread: true}
			}
		}
		result, refusal := from.under(ctx, next.edit, opened, next.retry != nil)
		return func() {
			if saved != nil {
				w.noteReading(saved)
			}
			w.show(result)
			switch {
			case refusal == "":
				w.shown = step{edit: next.edit, before: next.before}
			case next.retry != nil && w.shell.prompt == nil:
				next.retry(refusal)
			default:
				w.shell.complain(refusal)
			}
		}
	})
}

// under predicts an edit. If that is refused, it gives the forecast as it is, and the reason.
func (o forecast) under(ctx context.Context, edit analysis.Edit, opened *analysis.Analysis, strict bool) (forecast, string) {
	next, refusal := o.analysis, ""
	switch {
	case edit.Equal(opened.Premise()) && !o.reread:
		return forecast{analysis: opened}, ""
	case !edit.Equal(next.Premise()):
		supposed, err := next.WhatIf(edit)
		if err == nil && supposed.Plan == opened.Plan { // No edit at all gives the real plan back, with its -destroy or -replace.
			supposed, err = supposed.Reload(ctx)
		}
		if err != nil {
			refusal = next.Text(err.Error())
		} else if fault := supposed.Objection(next); fault != nil && strict {
			refusal = faultText(supposed, fault)
		} else {
			next = supposed
		}
	}
	if next == opened {
		return o, refusal
	}
	return forecast{next, next.Suppositions(), next.Differences(opened), o.reread}, refusal
}

func (w *whatIf) show(result forecast) {
	if w.forecast = result; result.analysis != w.shell.analysis {
		w.shell.swap(result.analysis)
	}
}

func faultText(a *analysis.Analysis, fault *hcl.Diagnostic) string {
	text := strings.Join(strings.Fields(fault.Summary+": "+fault.Detail), " ")
	if place := display.Location(*fault.Subject); place != "" {
		text = place + ": " + text
	}
	return a.Text(text)
}
