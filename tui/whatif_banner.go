package tui

import (
	"fmt"
	"strings"

	"planwalk/tui/widget"
)

// drawBanner says under the header what is supposed, what comes of it and what went wrong. It returns what is left.
func (w *whatIf) drawBanner(c widget.Canvas) widget.Canvas {
	width := c.Width() - 2
	var lines []widget.Line
	if w.active() {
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
	case w.watcher.saved && !w.shell.working(predictingJob):
		alert("The files have changed since this was worked out. Save one to predict again.")
	}
	banner, rest := c.CutTop(min(len(lines), c.Height()/3))
	banner.Sub(1, 0, width, banner.Height()).Lines(lines)
	banner.OnClick(func(int, int) { w.shell.open(whatIfKey) })
	return rest
}

func (w *whatIf) bannerLines(width int) []widget.Line {
	supposed := (widget.Warning | widget.Reverse | widget.Bold).Line(" what-if ").Add(widget.Plain, " "+strings.Join(w.supposed(), " · "))
	effect, hint := w.effect(), widget.Accent.Line("  "+whatIfKey).Add(widget.Muted, " details")
	if w.imagines() {
		effect = effect.Add(widget.Muted, " after an imagined apply")
	}
	if supposed.Width()+effect.Width()+hint.Width()+2 > width {
		return []widget.Line{supposed, widget.Spread(effect, hint, width)}
	}
	return []widget.Line{widget.Spread(supposed, effect.Join(hint), width)}
}

func (w *whatIf) supposed() []string {
	if w.forecast.reread {
		return append([]string{"files as saved"}, w.forecast.suppositions...)
	}
	if len(w.forecast.suppositions) == 0 {
		return []string{"no destroy, and nothing marked for replacement"}
	}
	return w.forecast.suppositions
}

// effect counts what the what-if does to the plan, as in "adds 3 to replace · removes 1 to update".
func (w *whatIf) effect() widget.Line {
	var added, removed, altered tally
	for _, difference := range w.forecast.differences {
		if difference.Alters() {
			altered.add(difference.Now)
			continue
		}
		if difference.Now != nil {
			added.add(difference.Now)
		}
		if difference.Was != nil {
			removed.add(difference.Was)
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
func tallyWords(counts tally) widget.Line {
	var line widget.Line
	for k := replaced; k < kindCount; k++ {
		if counts[k] > 0 && line != nil {
			line = line.Add(widget.Plain, ", ")
		}
		if counts[k] > 0 {
			line = line.Add(kinds[k].style, fmt.Sprintf("%d to %s", counts[k], kinds[k].verb))
		}
	}
	return line
}
