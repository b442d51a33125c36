// Package diffview takes the place of the list of changes while a plan is compared with an earlier one.
package diffview

import (
	"slices"

	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var keyWhy = shell.Key("enter", "why", "See why the new plan does this")

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain("enter", "See why the new plan does what is selected."),
	Marks: shell.Explain(
		"adds", "Only the new plan does this",
		"removes", "Only the old plan does this",
		"alters", "Both take the same action, with other values",
	),
}

type diffView struct {
	shell    shell.Host
	compared *changes.Comparison
	rows     []changes.Difference
	list     widget.List
	details  widget.Text
}

// New shows a comparison whose newer plan is the one that the explorer has open.
func New(s shell.Host, compared *changes.Comparison) shell.View {
	v := &diffView{shell: s, compared: compared}
	v.list.OnMove = v.choose
	return v
}

func (v *diffView) Load() {
	v.rows = shell.Matching(v.shell, v.compared.Differences, func(row changes.Difference) string { return v.compared.Label(row).String() })
	v.rows = slices.DeleteFunc(slices.Clone(v.rows), func(row changes.Difference) bool { return !v.shell.Filter().Admits(row.Change()) })
	v.list.SetLen(len(v.rows))
}

func (v *diffView) Reveal() {
	if at := slices.IndexFunc(v.rows, func(row changes.Difference) bool { return shell.SelectChange(row.Change()) == v.shell.Selection() }); at >= 0 {
		v.list.SetCursor(at)
	}
	v.choose()
}

func (v *diffView) choose() {
	if len(v.rows) == 0 {
		return
	}
	c, row := v.compared, v.rows[v.list.Cursor()]
	v.shell.Select(shell.SelectChange(row.Change()))
	v.details.Set(func(width int) []widget.Line {
		lines := slices.Concat(
			shell.FactLines(display.Lit("Old plan"), widget.Plain, c.Maskers().Text(changes.Doing(c.Was, row.Was)), width),
			shell.FactLines(display.Lit("New plan"), widget.Bold, c.Maskers().Text(changes.Doing(c.Now, row.Now)), width))
		return append(append(lines, nil), widget.Diff(c.Lines(row), width)...)
	})
}

func (v *diffView) Draw(c widget.Canvas) {
	s, compared := v.shell, v.compared
	title := widget.Bold.Line(display.Format("Against %s", s.Mask().Text(compared.Was.Name))).Join(s.Narrowing())
	if unlisted := len(compared.Others) + len(compared.Gaps); unlisted > 0 {
		title = title.Add(widget.Warning, display.Format(" · %d more in outputs or gaps, which diff prints without --explore", unlisted))
	}
	if len(v.rows) == 0 {
		if inside := s.Pane(c, &v.list, title, nil); !s.DrawNoMatch(inside) {
			widget.Empty(inside, display.Lit("No resource is seen to change differently."), display.Lit("The other views show the new plan."))
		}
		return
	}
	list, details := shell.SplitList(c, len(v.rows))
	v.list.Draw(s.Pane(list, &v.list, title, nil), s.Focused() == &v.list, func(index, _ int) widget.Line {
		return shell.DifferenceLine(compared.Label(v.rows[index]), v.rows[index])
	})
	v.details.Draw(s.Pane(details, &v.details, shell.AddressTitle(v.Subject().Text), nil))
}

func (v *diffView) Panes() []widget.Scroller {
	if len(v.rows) == 0 {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.details}
}

func (v *diffView) selected() *model.Change {
	if len(v.rows) == 0 {
		return nil
	}
	return v.rows[v.list.Cursor()].Now
}

func (v *diffView) Actions() []shell.Action {
	return []shell.Action{keyWhy.Does(func() { v.shell.Open(shell.WhyKey) }).When(v.selected() != nil)}
}

func (v *diffView) Subject() shell.Subject {
	if len(v.rows) == 0 {
		return shell.Subject{}
	}
	row := v.rows[v.list.Cursor()]
	return shell.Subject{At: v.shell.Analysis().Declaration(row.Change().Address.Resource), Text: v.compared.Label(row)}
}
