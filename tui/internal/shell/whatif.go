package shell

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/internal/rewrite"
	"planwalk/model"
)

var (
	keyReplace = Key("r", "try replace", "Suppose that the selected instance is replaced; again to take that back")
	KeyDestroy = Key("D", "", "Suppose a destroy; again to take that back")
	keyUndo    = Key("u", "undo", "Undo the last what-if")
)

const PredictingJob = "Predicting"

// whatIf is what is supposed on top of the input, and how the input's files have changed since it was opened.
type whatIf struct {
	shell  *Shell
	Opened *analysis.Analysis
	// shown is the step that is on screen, and pending the one that is being predicted.
	shown, pending step
	Forecast       forecast
	// Refusal says why the value that is being typed again was not taken.
	Refusal string
	watcher watcher
	// turn lets one prediction run at a time, so that those which go stale while they wait are never made.
	turn sync.Mutex
}

// step is an edit, and the edits that undoing goes back through.
type step struct {
	Edit   analysis.Edit
	before []analysis.Edit
	// retry is set for a value that was typed. If that brings an error it is refused, and retry is called.
	retry func(refusal string)
}

// forecast is a prediction with all that is shown about it, worked out off the UI goroutine.
type forecast struct {
	analysis     *analysis.Analysis
	suppositions []string
	Differences  []analysis.Difference
	// reread says that it comes from the files as they were saved since.
	reread bool
}

// adopt takes an analysis that is not one of its own predictions for a newly opened input, and watches its files.
func (w *whatIf) adopt(s *Shell, opened *analysis.Analysis) {
	if opened == w.Forecast.analysis {
		return
	}
	s.Cancel(PredictingJob)
	if w.watcher.stop != nil {
		w.watcher.stop()
	}
	w.shell, w.Opened, w.shown, w.Forecast, w.watcher = s, opened, step{Edit: opened.Premise()}, forecast{analysis: opened}, watcher{}
	if s.Playback.Live() { // The plan that is being applied stays as it is.
		s.Playback.follow()
	} else if s.Stacks.Set == nil { // A set of stacks is watched as a whole.
		w.startWatching(opened)
	}
}

// Active reports whether anything but the input as it was opened is on screen.
func (w *whatIf) Active() bool { return w.Forecast.analysis != w.Opened }

// Latest is what the next step builds on, so that keys pressed during a prediction add up.
func (w *whatIf) Latest() step {
	if w.shell.Working(PredictingJob) {
		return w.pending
	}
	return w.shown
}

func (w *whatIf) actions() []Action {
	if w.shell.Playback.Live() {
		return nil
	}
	latest, chosen := w.Latest(), w.shell.Selection
	isResource := chosen != (Selection{}) && !chosen.IsModule && chosen.Mode == model.Managed
	// These views may be on something else while a resource is selected.
	inSight := !slices.Contains([]string{InputsKey, TemplatesKey, ProblemsKey}, w.shell.Tab.Key) && w.shell.Heading == ""
	return []Action{
		keyUndo.Does(w.undo).When(len(latest.before) > 0),
		keyRewrite.Does(w.chooseArgument).When(inSight && rewrite.IsBlock(w.shell.Analysis.Config, chosen.Target) && chosen.Name == ""),
		keyReplace.Does(w.toggleReplace).When(isResource && inSight),
		KeyDestroy.Does(func() {
			latest.Edit.Destroy = !latest.Edit.Destroy
			w.Suppose(latest.Edit, nil)
		}),
	}
}

func (w *whatIf) toggleReplace() {
	s, edit := w.shell, w.Latest().Edit
	var instances []*model.Change
	for _, change := range s.Analysis.Plan.Changes {
		if change.Deposed == "" && s.Selection.Covers(change.Address) {
			instances = append(instances, change)
		}
	}
	if len(instances) != 1 {
		s.Complain("Select one instance to replace: this has " + display.Count(len(instances), "instance") + ".")
		return
	}
	change := instances[0]
	if change.Actions.Is(model.Delete) && !edit.Destroy && !slices.Contains(edit.Replace, change.Address) {
		s.Complain("It is deleted, so it cannot be replaced.")
		return
	}
	w.Suppose(edit.Toggling(change.Address), nil)
}

func (w *whatIf) undo() {
	before := w.Latest().before
	w.predict(step{Edit: before[len(before)-1], before: before[:len(before)-1]})
}

func (w *whatIf) Suppose(edit analysis.Edit, retry func(string)) {
	if latest := w.Latest(); !edit.Equal(latest.Edit) {
		w.predict(step{edit, append(slices.Clip(latest.before), latest.Edit), retry})
	}
}

func (w *whatIf) predict(next step) {
	w.pending = next
	from, opened, reread := w.Forecast, w.Opened, w.watcher.saved
	w.shell.Background(PredictingJob, func(ctx context.Context, _ func(string)) func() {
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
		result, refusal := from.under(ctx, next.Edit, opened, next.retry != nil)
		return func() {
			if saved != nil {
				w.noteReading(saved)
			}
			w.show(result)
			switch {
			case refusal == "":
				w.shown = step{Edit: next.Edit, before: next.before}
			case next.retry != nil && w.shell.prompt == nil:
				next.retry(refusal)
			default:
				w.shell.Complain(refusal)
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
			refusal = FaultText(supposed, fault)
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
	if w.Forecast = result; result.analysis != w.shell.Analysis {
		w.shell.Swap(result.analysis)
	}
}

func FaultText(a *analysis.Analysis, fault *hcl.Diagnostic) string {
	text := strings.Join(strings.Fields(fault.Summary+": "+fault.Detail), " ")
	if place := display.Location(*fault.Subject); place != "" {
		text = place + ": " + text
	}
	return a.Text(text)
}
