package shell

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/analysis/rewrite"
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/model"
)

var (
	keyReplace = Key("r", "try replace", "Suppose that the selected instance is replaced; again to take that back")
	KeyDestroy = Key("D", "", "Suppose a destroy; again to take that back")
	keyUndo    = Key("u", "undo", "Undo the last what-if")
)

const PredictingJob = "Predicting"

// WhatIf is what is supposed on top of the input, and how the input's files have changed since it was opened.
type WhatIf struct {
	shell  *Shell
	opened *analysis.Analysis
	// shown is the step that is on screen, and pending the one that is being predicted.
	shown, pending step
	forecast       forecast
	// refusal says why the value that is being typed again was not taken.
	refusal display.Text
	watcher watcher
	// turn lets one prediction run at a time, so that those which go stale while they wait are never made.
	turn sync.Mutex
}

// step is an edit, and the edits that undoing goes back through.
type step struct {
	Edit   analysis.Edit
	before []analysis.Edit
	// retry is set for a value that was typed. If that brings an error it is refused, and retry is called.
	retry func(refusal display.Text)
}

// forecast is a prediction with all that is shown about it, worked out off the UI goroutine.
type forecast struct {
	analysis     *analysis.Analysis
	suppositions []string
	differences  []changes.Difference
	// reread says that it comes from the files as they were saved since.
	reread bool
}

// adopt takes an analysis that is not one of its own predictions for a newly opened input, and watches its files.
func (w *WhatIf) adopt(opened *analysis.Analysis) {
	s := w.shell
	if opened == w.forecast.analysis {
		return
	}
	s.Cancel(PredictingJob)
	if w.watcher.stop != nil {
		w.watcher.stop()
	}
	w.opened, w.shown, w.forecast, w.watcher = opened, step{Edit: opened.Premise()}, forecast{analysis: opened}, watcher{}
	if s.Playback.Live() { // The plan that is being applied stays as it is.
		s.Playback.follow()
	} else if s.Stacks.set == nil { // A set of stacks is watched as a whole.
		w.startWatching(opened)
	}
}

// Active reports whether anything but the input as it was opened is on screen.
func (w *WhatIf) Active() bool { return w.forecast.analysis != w.opened }

// Opened is the input as it was opened.
func (w *WhatIf) Opened() *analysis.Analysis { return w.opened }

// Differences are what the what-if adds to the plan, takes from it and alters.
func (w *WhatIf) Differences() []changes.Difference { return w.forecast.differences }

// Edit is all that is supposed, with what is still being predicted.
func (w *WhatIf) Edit() analysis.Edit { return w.latest().Edit }

// Ask opens a prompt for something to suppose. Above it stands the reason why the last text was refused, if it was.
func (w *WhatIf) Ask(prompt *Prompt, text string, refusal display.Text) {
	accept := prompt.Accept
	if w.refusal = refusal; !refusal.IsZero() {
		w.refusal = display.Format("Not taken: %s", refusal)
	}
	prompt.Dismiss = func() { w.refusal = display.Text{} }
	prompt.Accept = func(text string) {
		w.refusal = display.Text{}
		accept(text)
	}
	w.shell.Ask(prompt, text)
}

// latest is what the next step builds on, so that keys pressed during a prediction add up.
func (w *WhatIf) latest() step {
	if w.shell.Working(PredictingJob) {
		return w.pending
	}
	return w.shown
}

func (w *WhatIf) actions() []Action {
	if w.shell.Playback.Live() {
		return nil
	}
	latest, chosen := w.latest(), w.shell.selection
	isResource := chosen != (Selection{}) && !chosen.IsModule && chosen.Mode == model.Managed
	// These views may be on something else while a resource is selected.
	inSight := !slices.Contains([]string{InputsKey, TemplatesKey, ProblemsKey}, w.shell.Tab.Key) && w.shell.Heading.IsZero()
	return []Action{
		keyUndo.Does(w.undo).When(len(latest.before) > 0),
		keyRewrite.Does(w.chooseArgument).When(inSight && rewrite.IsBlock(w.shell.analysis.Config, chosen.Target) && chosen.Name == ""),
		keyReplace.Does(w.toggleReplace).When(isResource && inSight),
		KeyDestroy.Does(func() {
			latest.Edit.Destroy = !latest.Edit.Destroy
			w.Suppose(latest.Edit, nil)
		}),
	}
}

func (w *WhatIf) toggleReplace() {
	s, edit := w.shell, w.Edit()
	var instances []*model.Change
	for _, change := range s.analysis.Plan.Changes {
		if change.Deposed == "" && s.selection.Covers(change.Address) {
			instances = append(instances, change)
		}
	}
	if len(instances) != 1 {
		s.Complain(display.Format("Select one instance to replace: this has %s.", display.Quantity(len(instances), "instance")))
		return
	}
	change := instances[0]
	if change.Actions.Is(model.Delete) && !edit.Destroy && !slices.Contains(edit.Replace, change.Address) {
		s.Complain(display.Lit("It is deleted, so it cannot be replaced."))
		return
	}
	w.Suppose(edit.Toggling(change.Address), nil)
}

func (w *WhatIf) undo() {
	before := w.latest().before
	w.predict(step{Edit: before[len(before)-1], before: before[:len(before)-1]})
}

func (w *WhatIf) Suppose(edit analysis.Edit, retry func(display.Text)) {
	if latest := w.latest(); !edit.Equal(latest.Edit) {
		w.predict(step{edit, append(slices.Clip(latest.before), latest.Edit), retry})
	}
}

func (w *WhatIf) predict(next step) {
	w.pending = next
	from, opened, reread := w.forecast, w.opened, w.watcher.saved
	w.shell.Background(PredictingJob, func(ctx context.Context, _ func(string)) func() {
		w.turn.Lock()
		defer w.turn.Unlock()
		if ctx.Err() != nil {
			return func() {}
		}
		var saved *reading
		if reread {
			if saved = readAgain(ctx, from.analysis); saved.fault.IsZero() {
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
			case refusal.IsZero():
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
func (o forecast) under(ctx context.Context, edit analysis.Edit, opened *analysis.Analysis, strict bool) (forecast, display.Text) {
	next, refusal := o.analysis, display.Text{}
	switch {
	case edit.Equal(opened.Premise()) && !o.reread:
		return forecast{analysis: opened}, display.Text{}
	case !edit.Equal(next.Premise()):
		supposed, err := next.WhatIf(edit)
		if err == nil && supposed.Plan == opened.Plan { // No edit at all gives the real plan back, with its -destroy or -replace.
			supposed, err = supposed.Reload(ctx)
		}
		if err != nil {
			refusal = next.Masker().Text(err.Error())
		} else if fault := supposed.Objection(next); fault != nil && strict {
			refusal = FaultText(supposed, fault)
		} else {
			next = supposed
		}
	}
	if next == opened {
		return o, refusal
	}
	return forecast{next, next.Suppositions(), changes.Differences(next, opened), o.reread}, refusal
}

func (w *WhatIf) show(result forecast) {
	if w.forecast = result; result.analysis != w.shell.analysis {
		w.shell.Swap(result.analysis)
	}
}

// FaultText spells a diagnostic on one line, after its place.
func FaultText(a *analysis.Analysis, fault *hcl.Diagnostic) display.Text {
	text := a.Masker().Block(fault.Summary + ": " + fault.Detail).OneLine()
	if place := a.Masker().Location(*fault.Subject); !place.IsZero() {
		return display.Format("%s: %s", place, text)
	}
	return text
}
