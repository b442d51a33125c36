package tui

import (
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

var keyShowDifference = binding{"enter", "show", "Show the change"}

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
	return widget.Muted.Line(display.Pad(verb, 8)).Join(sign(change).Fit(4), widget.Address.Line(w.shell.analysis.Label(change)), was)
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
	v.rows = matching(s, all, func(row analysis.Difference) string { return s.analysis.Label(row.Change()) })
	v.rows = slices.DeleteFunc(v.rows, func(row analysis.Difference) bool { return !s.filter.admits(row.Change()) })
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
	v.details.Draw(s.pane(details, &v.details, addressTitle(v.subject().text), nil))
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
