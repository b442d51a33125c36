// Package whatifview lists what a what-if adds to the plan, and takes from it.
package whatifview

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var keyShowDifference = shell.Key("enter", shell.SeeChange, "See the change among all the others")

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"E", "Try another count or argument for the selected resource.",
		"2", "See why each change follows.",
		"u", "Undo the last what-if.",
	),
	Marks: shell.Explain(
		"adds", "The what-if brings this change into the plan",
		"removes", "This change no longer happens",
		"alters", "The action is the same, with other values",
	),
}

// whatIfView lists what the what-if adds to the plan and removes from it.
type whatIfView struct {
	shell   shell.Host
	whatIf  *shell.WhatIf
	rows    []changes.Difference
	list    widget.List
	details widget.Text
}

func New(s shell.Host, whatIf *shell.WhatIf) *whatIfView {
	v := &whatIfView{shell: s, whatIf: whatIf}
	v.list.OnMove = v.choose
	return v
}

func (v *whatIfView) Load() {
	s, all := v.shell, v.whatIf.Differences()
	v.rows = shell.Matching(s, all, func(row changes.Difference) string { return s.Analysis().Label(row.Change()) })
	v.rows = slices.DeleteFunc(v.rows, func(row changes.Difference) bool { return !s.Filter().Admits(row.Change()) })
	v.list.SetLen(len(v.rows))
}

func (v *whatIfView) Reveal() {
	for i, row := range v.rows {
		if shell.SelectChange(row.Change()) == v.shell.Selection() {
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
	v.shell.Select(shell.SelectChange(row.Change()))
	v.details.Set(func(width int) []widget.Line { return v.detailLines(row, width) })
}

func (v *whatIfView) detailLines(row changes.Difference, width int) []widget.Line {
	w, a := v.whatIf, v.shell.Analysis()
	action := func(change *model.Change) display.Text { return v.shell.Mask().Block(changes.Doing(a, change)) }
	was := display.Lit("As opened")
	if w.Imagines() {
		was = display.Lit("Without it")
	}
	lines := append(shell.FactLines(was, widget.Plain, action(row.Was), width), shell.FactLines(display.Lit("Supposing"), widget.Plain, display.Join(w.Supposed(), "\n"), width)...)
	lines = append(append(lines, shell.FactLines(display.Lit("Predicted"), widget.Bold, action(row.Now), width)...), nil)
	if tried := w.Edit().Cure; tried != nil {
		lines = append(append(lines, patchLines(a.Masker().Block(tried.Patch), width)...), nil)
	}
	before, after := a.Values(row.Change())
	if row.Alters() {
		_, before = a.Values(row.Was)
		lines = append(lines, widget.Muted.Line(display.Lit("What was planned → what is predicted now")))
	} else if row.Now == nil {
		lines = append(lines, widget.Muted.Line(display.Lit("What no longer happens")))
	}
	return append(lines, widget.Diff(a.Masker().Diff(before, after, row.Change().ReplacePaths, false), width)...)
}

func patchLines(patch display.Text, width int) (lines []widget.Line) {
	for _, line := range patch.TrimRight("\n").Lines() {
		style := widget.Muted
		if strings.HasPrefix(line.String(), "+") {
			style = widget.Create
		} else if strings.HasPrefix(line.String(), "-") {
			style = widget.Delete
		}
		lines = append(lines, style.Line(line).Truncate(width))
	}
	return lines
}

func (v *whatIfView) Draw(c widget.Canvas) {
	s := v.shell
	title := widget.Bold.Line(display.Lit("Against the input as opened")).Join(s.Narrowing())
	if len(v.rows) == 0 {
		switch inside := s.Pane(c, &v.list, title, nil); {
		case !v.whatIf.Active():
			widget.Empty(inside, display.Lit("Nothing is supposed yet."),
				display.Lit("Press E on a resource to try an edit, r to replace it, or D for a destroy. Or edit a variable in 6 Inputs, or save a file."))
		case !s.DrawNoMatch(inside):
			widget.Empty(inside, display.Lit("The what-if adds nothing to the plan, and removes nothing."), display.Lit("Suppose something else, or save a file."))
		}
		return
	}
	list, details := shell.SplitList(c, len(v.rows))
	v.list.Draw(s.Pane(list, &v.list, title, nil), s.Focused() == &v.list, func(index, _ int) widget.Line {
		return shell.DifferenceLine(s.Mask().Label(v.rows[index].Change()), v.rows[index])
	})
	v.details.Draw(s.Pane(details, &v.details, shell.AddressTitle(v.Subject().Text), nil))
}

func (v *whatIfView) Panes() []widget.Scroller {
	if len(v.rows) == 0 {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.details}
}

func (v *whatIfView) Actions() []shell.Action {
	return []shell.Action{keyShowDifference.Does(func() { v.shell.Open(shell.ChangesKey) }).When(len(v.rows) > 0)}
}

func (v *whatIfView) Subject() shell.Subject {
	if len(v.rows) == 0 {
		return shell.Subject{}
	}
	a, change := v.shell.Analysis(), v.rows[v.list.Cursor()].Change()
	return shell.Subject{At: a.Declaration(change.Address.Resource), Text: a.Masker().Label(change)}
}
