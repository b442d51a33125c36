package tui

import (
	"fmt"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

var keyShowDifference = binding{"enter", "show", "Show the change"}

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

// imagines reports whether the plan as it was opened is taken to have been applied.
func (w *whatIf) imagines() bool { return w.forecast.analysis.Imagined() && !w.opened.Imagined() }

func (w *whatIf) differenceLine(difference analysis.Difference) widget.Line {
	change, verb, was := difference.Change(), "adds", widget.Line(nil)
	switch {
	case difference.Now == nil:
		verb = "removes"
	case difference.Alters():
		verb = "alters"
	case difference.Was != nil:
		was = widget.Muted.Line("  in place of ").Join(sign(difference.Was))
	}
	return widget.Muted.Line(display.Pad(verb, 8)).Join(sign(change).Fit(4), widget.Plain.Line(w.shell.analysis.Label(change)), was)
}

// whatIfView lists what the what-if adds to the plan and removes from it.
type whatIfView struct {
	shell   *shell
	rows    []analysis.Difference
	list    widget.List
	details widget.Text
}

func newWhatIfView(s *shell) *whatIfView {
	v := &whatIfView{shell: s}
	v.list.OnMove = v.choose
	return v
}

func (v *whatIfView) load() {
	s, all := v.shell, v.shell.whatIf.forecast.differences
	v.rows = nil
	for _, i := range s.search(len(all), func(i int) string { return strings.ToLower(s.analysis.Label(all[i].Change())) }) {
		if s.filter.admits(all[i].Change()) {
			v.rows = append(v.rows, all[i])
		}
	}
	v.list.SetLen(len(v.rows))
}

func (v *whatIfView) reveal() {
	for i, row := range v.rows {
		if selectChange(row.Change()) == v.shell.selection {
			v.list.SetCursor(i)
		}
	}
	v.choose()
}

func (v *whatIfView) choose() {
	if len(v.rows) == 0 {
		return
	}
	row := v.rows[v.list.Cursor()]
	v.shell.selection = selectChange(row.Change())
	v.details.Set(func(width int) []widget.Line { return v.detailLines(row, width) })
}

func (v *whatIfView) detailLines(row analysis.Difference, width int) []widget.Line {
	w, a := &v.shell.whatIf, v.shell.analysis
	action := func(change *model.Change) string {
		if change == nil {
			return "no change"
		}
		return strings.TrimSuffix(kinds[kindOf(change)].verb+"; "+a.Note(change), "; ")
	}
	was := "As opened"
	if w.imagines() {
		was = "Without it"
	}
	lines := append(factLines(was, widget.Plain, action(row.Was), width), factLines("Supposing", widget.Plain, strings.Join(w.supposed(), "\n"), width)...)
	lines = append(append(lines, factLines("Predicted", widget.Bold, action(row.Now), width)...), nil)
	before, after := a.Values(row.Change())
	if row.Alters() {
		_, before = a.Values(row.Was)
		lines = append(lines, widget.Muted.Line("What was planned → what is predicted now"))
	} else if row.Now == nil {
		lines = append(lines, widget.Muted.Line("What no longer happens"))
	}
	return append(lines, widget.Diff(display.Diff(before, after, row.Change().ReplacePaths, false), width)...)
}

func (v *whatIfView) draw(c widget.Canvas) {
	s := v.shell
	title := widget.Bold.Line("Against the input as opened").Join(s.narrowing())
	if len(v.rows) == 0 {
		switch inside := s.pane(c, &v.list, title, nil); {
		case !s.whatIf.active():
			widget.Empty(inside, "Nothing is supposed yet.", "Edit a variable in 6 Inputs, press r on an instance to replace it, press D for a destroy, or save a file.")
		case !s.drawNoMatch(inside):
			widget.Empty(inside, "The what-if adds nothing to the plan, and removes nothing.", "Suppose something else, or save a file.")
		}
		return
	}
	list, details := splitList(c, len(v.rows))
	v.list.Draw(s.pane(list, &v.list, title, nil), s.focused() == &v.list, func(index, _ int) widget.Line {
		return s.whatIf.differenceLine(v.rows[index])
	})
	v.details.Draw(s.pane(details, &v.details, widget.Bold.Line(v.subject().text), nil))
}

func (v *whatIfView) panes() []widget.Scroller {
	if len(v.rows) == 0 {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.details}
}

func (v *whatIfView) actions() []action {
	return []action{keyShowDifference.does(func() { v.shell.open(changesKey) }).when(len(v.rows) > 0)}
}

func (v *whatIfView) subject() subject {
	if len(v.rows) == 0 {
		return subject{}
	}
	a, change := v.shell.analysis, v.rows[v.list.Cursor()].Change()
	return subject{a.Declaration(change.Address.Resource), a.Label(change)}
}
