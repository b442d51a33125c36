package shell

import (
	"fmt"
	"strings"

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
	alert := func(text string) {
		const mostLines = 3
		wrapped := widget.Hang((widget.Failure | widget.Bold).Line("! "), widget.Failure, text, width)
		lines = append(lines, wrapped[:min(len(wrapped), mostLines)]...)
	}
	switch {
	case w.refusal != "":
		alert(w.refusal)
	case w.watcher.fault != "":
		alert("Showing the last good version. " + w.watcher.fault)
	case w.watcher.saved && !w.shell.Working(PredictingJob):
		alert("The files have changed since this was worked out. Save one to predict again.")
	}
	banner, rest := c.CutTop(min(len(lines), c.Height()/3))
	banner.Sub(1, 0, width, banner.Height()).Lines(lines)
	banner.OnClick(func(int, int) { w.shell.Open(WhatIfKey) })
	return rest
}

func (w *WhatIf) bannerLines(width int) []widget.Line {
	supposed := (widget.Warning | widget.Reverse | widget.Bold).Line(" what-if ").Add(widget.Plain, " "+strings.Join(w.Supposed(), " · "))
	effect, hint := w.effect(), widget.Accent.Line("  "+WhatIfKey).Add(widget.Muted, " details")
	if w.Imagines() {
		effect = effect.Add(widget.Muted, " after an imagined apply")
	}
	if supposed.Width()+effect.Width()+hint.Width()+2 > width {
		return []widget.Line{supposed, widget.Spread(effect, hint, width)}
	}
	return []widget.Line{widget.Spread(supposed, effect.Join(hint), width)}
}

func (w *WhatIf) Supposed() []string {
	if w.forecast.reread {
		return append([]string{"files as saved"}, w.forecast.suppositions...)
	}
	if len(w.forecast.suppositions) == 0 {
		return []string{"no destroy, and nothing marked for replacement"}
	}
	return w.forecast.suppositions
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
			line = line.Add(widget.Muted, " · ")
		}
		if counts != nil {
			line = line.Add(widget.Plain, []string{"adds ", "removes ", "alters "}[i]).Join(counts)
		}
	}
	if line == nil {
		line = widget.Plain.Line("adds and removes nothing")
	}
	return line
}

// tallyWords spells counts out, since "adds -4" would read as a negative number.
func tallyWords(counts display.Tally) widget.Line {
	var line widget.Line
	for k := display.Replaced; k < display.ChangeKinds; k++ {
		if counts[k] > 0 && line != nil {
			line = line.Add(widget.Plain, ", ")
		}
		if counts[k] > 0 {
			line = line.Add(Styles[k], fmt.Sprintf("%d to %s", counts[k], k.Verb()))
		}
	}
	return line
}

func (w *WhatIf) DifferenceLine(difference changes.Difference) widget.Line {
	change, verb, was := difference.Change(), "adds", widget.Line(nil)
	switch {
	case difference.Now == nil:
		verb = "removes"
	case difference.Alters():
		verb = "alters"
	case difference.Was != nil:
		was = widget.Muted.Line("  in place of ").Join(Sign(difference.Was))
	}
	return widget.Muted.Line(display.Pad(verb, 8)).Join(Sign(change).Fit(4), widget.Address.Line(w.shell.analysis.Label(change)), was)
}

// Imagines reports whether the plan as it was opened is taken to have been applied.
func (w *WhatIf) Imagines() bool { return w.forecast.analysis.Imagined() && !w.opened.Imagined() }
