package shell

import (
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/tui/widget"
)

// drawBanner says under the header what is supposed, what comes of it and what went wrong. It returns what is left.
func (w *WhatIf) drawBanner(c widget.Canvas) widget.Canvas {
	width := c.Width() - 2
	var lines []widget.Line
	if w.Active() {
		lines = w.bannerLines(width)
	}
	alert := func(text display.Text) {
		const mostLines = 3
		wrapped := widget.Hang((widget.Failure | widget.Bold).Line(display.Lit("! ")), widget.Failure, text, width)
		lines = append(lines, wrapped[:min(len(wrapped), mostLines)]...)
	}
	switch {
	case !w.refusal.IsZero():
		alert(w.refusal)
	case !w.watcher.fault.IsZero():
		alert(display.Format("Showing the last good version. %s", w.watcher.fault))
	case w.watcher.saved && !w.shell.Working(PredictingJob):
		alert(display.Lit("The files have changed since this was worked out. Save one to predict again."))
	}
	banner, rest := c.CutTop(min(len(lines), c.Height()/3))
	banner.Sub(1, 0, width, banner.Height()).Lines(lines)
	banner.OnClick(func(int, int) { w.shell.Open(WhatIfKey) })
	return rest
}

func (w *WhatIf) bannerLines(width int) []widget.Line {
	supposed := (widget.Warning | widget.Reverse | widget.Bold).Line(display.Lit(" what-if ")).Add(widget.Plain, display.Format(" %s", display.Join(w.Supposed(), " · ")))
	effect, hint := w.effect(), widget.Accent.Line(display.Lit("  "+WhatIfKey)).Add(widget.Muted, display.Lit(" details"))
	if w.Imagines() {
		effect = effect.Add(widget.Muted, display.Lit(" after an imagined apply"))
	}
	if supposed.Width()+effect.Width()+hint.Width()+2 > width {
		return []widget.Line{supposed, widget.Spread(effect, hint, width)}
	}
	return []widget.Line{widget.Spread(supposed, effect.Join(hint), width)}
}

func (w *WhatIf) Supposed() []display.Text {
	if w.forecast.reread {
		return append([]display.Text{display.Lit("files as saved")}, w.shell.Mask().Texts(w.forecast.suppositions)...)
	}
	if len(w.forecast.suppositions) == 0 {
		return []display.Text{display.Lit("no destroy, and nothing marked for replacement")}
	}
	return w.shell.Mask().Texts(w.forecast.suppositions)
}

// effect counts what the what-if does to the plan, as in "adds 3 to replace · removes 1 to update".
func (w *WhatIf) effect() widget.Line {
	var added, removed, altered display.Tally
	for _, difference := range w.forecast.differences {
		if difference.Alters() {
			altered.Add(difference.Now)
			continue
		}
		if difference.Now != nil {
			added.Add(difference.Now)
		}
		if difference.Was != nil {
			removed.Add(difference.Was)
		}
	}
	var line widget.Line
	for i, counts := range []widget.Line{tallyWords(added), tallyWords(removed), tallyWords(altered)} {
		if counts != nil && line != nil {
			line = line.Add(widget.Muted, display.Lit(" · "))
		}
		if counts != nil {
			line = line.Add(widget.Plain, []display.Text{display.Lit("adds "), display.Lit("removes "), display.Lit("alters ")}[i]).Join(counts)
		}
	}
	if line == nil {
		line = widget.Plain.Line(display.Lit("adds and removes nothing"))
	}
	return line
}

// tallyWords spells counts out, since "adds -4" would read as a negative number.
func tallyWords(counts display.Tally) widget.Line {
	var line widget.Line
	for k := display.Replaced; k < display.ChangeKinds; k++ {
		if counts[k] > 0 && line != nil {
			line = line.Add(widget.Plain, display.Lit(", "))
		}
		if counts[k] > 0 {
			line = line.Add(Styles[k], display.Format("%s to %s", display.Int(counts[k]), ownWords.Text(k.Verb())))
		}
	}
	return line
}

// DifferenceLine says what one plan does to an object that another does not.
func DifferenceLine(label display.Text, difference changes.Difference) widget.Line {
	change, verb, was := difference.Change(), display.Lit("adds"), widget.Line(nil)
	switch {
	case difference.Now == nil:
		verb = display.Lit("removes")
	case difference.Alters():
		verb = display.Lit("alters")
	case difference.Was != nil:
		was = widget.Muted.Line(display.Lit("  in place of ")).Join(Sign(difference.Was))
	}
	return widget.Muted.Line(verb.Pad(8)).Join(Sign(change).Fit(4), widget.Address.Line(label), was)
}

// Imagines reports whether the plan as it was opened is taken to have been applied.
func (w *WhatIf) Imagines() bool { return w.forecast.analysis.Imagined() && !w.opened.Imagined() }
